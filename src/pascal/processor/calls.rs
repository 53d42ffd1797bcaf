//! The instructions that call and return.

use super::Pause;
use super::numbers::{BYTE, LONG, WORD, read_at, widened, write_at};
use super::run::{Outcome, Run};
use crate::pascal::code::error::RunError;
use crate::pascal::code::instructions::{BaseCase, Call, Callee, Return, Target, Ticks};
use crate::pascal::code::memory::Pointer;
use crate::pascal::code::slot::{Base, Register, Slot};

impl<'a, const IS_FAST: bool> Run<'a, IS_FAST> {
    #[inline(always)]
    pub fn push<const N: usize>(&mut self, from: &Slot, plus: u16) {
        let value = self.read::<N>(from).wrapping_add(plus.into());
        let top = self.frame.base(Base::Top).wrapping_sub(N as u32);
        write_at::<N>(self.memory, top as usize, value);
        // Last, unlike `Frame::grow`, so that a call which follows need not read it again.
        self.frame.set_base(Base::Top, top);
    }

    #[inline(always)]
    pub fn call(&mut self, call: &Call) -> Outcome {
        self.spend(call.ticks.into());
        if let Some(case) = self.base_case_met(&call.callee) {
            self.answer_for(call, case);
            return Ok(());
        }

        let return_to = self.next as Target;
        let entered =
            self.stack.enter(&mut self.frame, self.memory, &call.callee, call.to, return_to);
        self.attempt(entered)?;
        self.go_to(call.callee.entry)
    }

    /// Without room for its frame, even a base case must overflow the stack.
    #[inline(always)]
    fn base_case_met(&self, callee: &Callee) -> Option<&'a BaseCase> {
        let test = callee.base_test.as_ref()?;
        let top = self.frame.base(Base::Top);
        let argument = read_at::<WORD>(self.memory, top as usize + usize::from(test.offset)) as u16;
        let holds = argument.wrapping_sub(test.first) < test.count.get();
        if !holds || !self.stack.fits(top, callee) {
            return None;
        }
        self.program.routines[usize::from(callee.routine.0)].base_case.as_ref()
    }

    /// A procedure's result is never read.
    #[inline(always)]
    fn answer_for(&mut self, call: &Call, case: &BaseCase) {
        let result = match case.result_size.into() {
            BYTE => self.result::<BYTE>(&case.leave),
            WORD => self.result::<WORD>(&case.leave),
            _ => self.result::<LONG>(&case.leave),
        };
        self.frame.shrink(call.callee.argument_size);
        self.write::<LONG>(&Slot::register(call.to), result);
        self.spend_either(case.leave.ticks.into(), case.recorded_ticks);
    }

    #[inline(always)]
    pub fn call_address(&mut self, to: Register, ticks: Ticks) -> Outcome {
        self.spend(ticks.into());
        let address = self.read_pointer(&Slot::register(to));
        if self.program.is_handler(address) {
            return self.pause(Pause::CallHandler(address));
        }

        let callee =
            self.program.routine_at(address).and_then(|routine| self.program.callee(routine));
        let callee = self.attempt(callee.ok_or(RunError::WILD_CALL))?;
        self.call(&Call { callee, to, ticks: 0 })
    }

    /// A table of virtual methods starts with the object's size and the negative of that.
    #[inline(always)]
    pub fn find_method(&mut self, to: Register, table_field: u16, entry: u16) -> Outcome {
        let object = self.memory.pointer(self.stack.top_of(self.frame));
        let table = Pointer::global(self.memory.word(object.plus(table_field)));

        let size = self.memory.word(table);
        if size == 0 || self.memory.word(table.plus(2)) != size.wrapping_neg() {
            return self.pause(Pause::Error(RunError::OBJECT_NOT_INITIALIZED));
        }
        self.write_pointer(&Slot::register(to), self.memory.pointer(table.plus(entry)));
        Ok(())
    }

    #[inline(always)]
    fn result<const N: usize>(&self, it: &Return) -> u32 {
        widened(self.read::<N>(&it.result), if N == LONG { 0 } else { it.sign })
    }

    #[inline(always)]
    pub fn leave_with<const N: usize>(&mut self, it: &Return) -> Outcome {
        self.write::<LONG>(&Slot::register(0), self.result::<N>(it));
        self.leave(it)
    }

    #[inline(always)]
    pub fn leave_with_sum<const N: usize>(&mut self, it: &Return, plus: &Slot) -> Outcome {
        let sum = self.read::<N>(&it.result).wrapping_add(self.read::<N>(plus));
        let result = if N == LONG { sum } else { widened(u32::from(sum as u16), it.sign) };
        self.write::<LONG>(&Slot::register(0), result);
        self.leave(it)
    }

    #[inline(always)]
    pub fn leave(&mut self, it: &Return) -> Outcome {
        self.spend(it.ticks.into());
        self.next = self.frame.return_to() as usize;
        let is_last = self.frame.depth() <= self.mailbox.first_depth;
        self.frame = self.attempt(self.stack.caller_of(self.frame).ok_or(RunError::WILD_CALL))?;
        if is_last { self.pause(Pause::Returned) } else { Ok(()) }
    }
}
