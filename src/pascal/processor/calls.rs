//! The instructions that call and return.

use super::operands::{LONG, widened, write_at};
use super::run::{Outcome, Run};
use super::{Pause, RunInPassing};
use crate::pascal::code::error::RunError;
use crate::pascal::code::instructions::{BuiltInCall, Call, Return, Ticks};
use crate::pascal::code::memory::Pointer;
use crate::pascal::code::operand::Operand;
use crate::pascal::code::slot::{Base, CELL, FIRST_REGISTER, Register, Slot};

impl<const IS_FAST: bool> Run<'_, IS_FAST> {
    #[inline(always)]
    pub fn push<const N: usize>(&mut self, from: &Operand, plus: u16) -> Outcome {
        let value = self.read::<N>(from)?.wrapping_add(plus.into());
        let top = self.frame.base(Base::Top).wrapping_sub(N as u32);
        write_at::<N>(self.memory, top as usize, value);
        // Last, unlike `Frame::grow`, so that a call which follows need not read it again.
        self.frame.set_base(Base::Top, top);
        Ok(())
    }

    #[inline(always)]
    pub fn call(&mut self, call: &Call) -> Outcome {
        self.spend(call.ticks.into());
        let entered = self.parts.stack.enter(
            &mut self.frame,
            self.memory,
            &call.callee,
            call.to,
            call.return_to,
        );
        self.attempt(entered)?;
        self.go_to(call.callee.entry)
    }

    #[inline(always)]
    pub fn call_address(&mut self, to: Register, ticks: Ticks) -> Outcome {
        self.spend(ticks.into());
        let address = self.read_slot::<LONG>(&Slot::register(to)).cast_signed().into();
        if self.parts.program.is_handler(address) {
            return self.pause(Pause::CallHandler(address));
        }

        let callee = self
            .parts
            .program
            .routine_at(address)
            .and_then(|routine| self.parts.program.callee(routine));
        let callee = self.attempt(callee.ok_or(RunError::WILD_CALL))?;
        self.call(&Call { callee, to, ticks: 0, return_to: self.here() + 1 })
    }

    /// An argument's operand uses no register below its own, so none is overwritten before it is read.
    #[inline(always)]
    pub fn call_built_in(
        &mut self,
        it: &BuiltInCall,
        run_in_passing: &mut impl RunInPassing,
    ) -> Outcome {
        let window = self.frame.base(Base::Window) as usize;
        let mut address = window + CELL * usize::from(it.first);
        for argument in it.arguments.iter().take(it.count.into()) {
            let value = self.read::<LONG>(argument)?;
            write_at::<LONG>(self.memory, address, value);
            address += CELL;
        }
        self.spend(it.ticks.into());

        let register = (window - FIRST_REGISTER) / CELL + usize::from(it.to);
        if self.parts.mailbox.has_no_pixels()
            && let Some((outcome, ticks_left)) =
                run_in_passing(it.number, register, self.memory, self.ticks_left)
        {
            self.ticks_left = ticks_left;
            return self.attempt(outcome);
        }
        self.pause(Pause::BuiltIn { number: it.number, register })
    }

    /// A table of virtual methods starts with the object's size and the negative of that.
    #[inline(always)]
    pub fn find_method(&mut self, to: Register, table_field: u16, entry: u16) -> Outcome {
        let object = self.memory.pointer(self.parts.stack.top_of(self.frame));
        let table = Pointer::global(self.memory.word(object.plus(table_field)));

        let size = self.memory.word(table);
        if size == 0 || self.memory.word(table.plus(2)) != size.wrapping_neg() {
            return self.pause(Pause::Error(RunError::OBJECT_NOT_INITIALIZED));
        }
        self.write_slot::<LONG>(
            &Slot::register(to),
            self.memory.long(table.plus(entry)).cast_unsigned(),
        );
        Ok(())
    }

    #[inline(always)]
    pub fn leave_with<const N: usize>(&mut self, it: &Return) -> Outcome {
        let result = widened(self.read_slot::<N>(&it.result), if N == LONG { 0 } else { it.sign });
        self.write_slot::<LONG>(&Slot::register(0), result);
        self.leave(it)
    }

    #[inline(always)]
    pub fn leave(&mut self, it: &Return) -> Outcome {
        self.spend(it.ticks.into());
        let ending = self.frame;
        self.frame = self.attempt(self.parts.stack.caller_of(ending).ok_or(RunError::WILD_CALL))?;
        self.set_next(ending.return_to());

        let is_last = ending.depth() <= self.parts.mailbox.first_depth;
        if is_last { self.pause_after_jump(Pause::Returned) } else { Ok(()) }
    }
}
