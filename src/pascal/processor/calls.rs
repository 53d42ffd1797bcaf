//! The instructions that call and return.

use super::Pause;
use super::numbers::{LONG, widened};
use super::run::{Outcome, Run};
use crate::pascal::code::error::RunError;
use crate::pascal::code::instructions::{Callee, Return, Target, Ticks};
use crate::pascal::code::memory::Pointer;
use crate::pascal::code::slot::{Register, Slot};

impl<const IS_FAST: bool> Run<'_, IS_FAST> {
    #[inline(always)]
    pub fn push<const N: usize>(&mut self, from: Slot, plus: u16) {
        let value = self.read::<N>(from).wrapping_add(plus.into());
        let top = self.memory.stack.push(N as u16).offset;
        self.write_at::<N>(self.memory.stack.address_of(top), value);
    }

    #[inline(always)]
    pub fn call(&mut self, callee: &Callee, to: Register, ticks: Ticks) -> Outcome {
        self.spend(ticks.into());
        let entered = self.processor.frames.enter(self.memory, callee, to, self.next as Target);
        self.attempt(entered)?;
        self.go_to(callee.entry)
    }

    #[inline(always)]
    pub fn call_address(&mut self, to: Register, ticks: Ticks) -> Outcome {
        self.spend(ticks.into());
        let address = self.read_pointer(Slot::register(to));
        if self.program.is_handler(address) {
            return self.pause(Pause::CallHandler(address));
        }

        let callee =
            self.program.routine_at(address).and_then(|routine| self.program.callee(routine));
        let callee = self.attempt(callee.ok_or(RunError::WILD_CALL))?;
        self.call(&callee, to, 0)
    }

    /// A table of virtual methods starts with the object's size and the negative of that.
    #[inline(always)]
    pub fn find_method(&mut self, to: Register, table_field: u16, entry: u16) -> Outcome {
        let object = self.memory.pointer(self.memory.stack.top());
        let table = Pointer::global(self.memory.word(object.plus(table_field)));

        let size = self.memory.word(table);
        if size == 0 || self.memory.word(table.plus(2)) != size.wrapping_neg() {
            return self.pause(Pause::Error(RunError::OBJECT_NOT_INITIALIZED));
        }
        self.write_pointer(Slot::register(to), self.memory.pointer(table.plus(entry)));
        Ok(())
    }

    #[inline(always)]
    pub fn leave_with<const N: usize>(&mut self, it: &Return) -> Outcome {
        let sign = if N == LONG { 0 } else { it.sign };
        self.write::<LONG>(Slot::register(0), widened(self.read::<N>(it.result), sign));
        self.leave(it)
    }

    #[inline(always)]
    pub fn leave(&mut self, it: &Return) -> Outcome {
        self.spend(it.ticks.into());
        let return_to = self.processor.frames.leave(self.memory);
        self.next = self.attempt(return_to)? as usize;
        if self.processor.frames.count() <= self.processor.floor {
            self.pause(Pause::Returned)
        } else {
            Ok(())
        }
    }
}
