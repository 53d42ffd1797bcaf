//! The instructions that call and return.

use super::Pause;
use super::dispatch::Instruction;
use super::operands::Role::{First, Second, Third};
use super::run::{Left, Outcome, Run, State};
use crate::pascal::code::error::RunError;
use crate::pascal::code::instructions::{Callee, Size};
use crate::pascal::code::memory::Pointer;
use crate::pascal::code::slot::{Base, Register, Slot};

impl<'c> Run<'_, '_, 'c> {
    #[inline(always)]
    pub fn push(&mut self, plus: u16) -> Outcome {
        let plus = if self.size == Size::Word { plus.into() } else { 0 };
        let value = self.read(First)?.wrapping_add(plus);
        let top = self.frame.base(Base::Top).wrapping_sub(self.size as u32);
        self.size.width().store(self.memory, top as usize, value);
        // Last, unlike `Frame::grow`, so that a call which follows need not read it again.
        self.frame.set_base(Base::Top, top);
        Ok(())
    }

    #[inline(always)]
    pub fn call(&mut self, callee: &Callee, to: &Register, entry: &'c Instruction<'c>) -> Outcome {
        let (stack, return_to) = (self.state.stack, self.running.place + 1);
        let entered = stack.enter(&mut self.state.frame, self.memory, callee, *to, return_to);
        self.spend();
        self.attempt(entered)?;
        self.jump(entry)
    }

    #[inline(always)]
    pub fn call_address(&mut self) -> Outcome {
        let (address, program) = (self.read(First)?.into(), self.state.program);
        let routine = program.routine_at(address).filter(|_| !program.is_handler(address));
        let Some(callee) = routine.and_then(|routine| program.callee(routine)) else {
            self.spend();
            let is_handler = program.is_handler(address);
            return self.pause(if is_handler {
                Pause::CallHandler(address)
            } else {
                Pause::Error(RunError::WILD_CALL)
            });
        };

        let (to, entry) =
            (self.operand(First).0.slot.as_register(), self.instruction_at(callee.entry)?);
        self.call(&callee, &to.unwrap_or_default(), entry)
    }

    #[inline(always)]
    pub fn call_built_in(&mut self, number: &u16, to: &Register, first: &Register) -> Outcome {
        let arguments = [self.read(First)?, self.read(Second)?, self.read(Third)?];
        self.memory.set_registers(Slot::register(*first).address(self.frame), arguments);
        self.spend();

        let (number, register) = (*number, self.frame.window() + usize::from(*to));
        let State { run_in_passing, ticks_left, mailbox, .. } = self.state;
        if mailbox.video_writes.is_empty()
            && mailbox.pixels.is_empty()
            && let Some(outcome) = run_in_passing(number, register, self.memory, ticks_left)
        {
            return self.attempt(outcome);
        }
        self.pause(Pause::BuiltIn { number, register })
    }

    /// A table of virtual methods starts with the object's size and the negative of that.
    #[inline(always)]
    pub fn find_method(&mut self, table_field: u16, entry: u16) -> Outcome {
        let object = self.memory.pointer(self.frame.top_pointer());
        let table = Pointer::global(self.memory.word(object.plus(table_field)));

        let size = self.memory.word(table);
        if size == 0 || self.memory.word(table.plus(2)) != size.wrapping_neg() {
            return self.pause(Pause::Error(RunError::OBJECT_NOT_INITIALIZED));
        }
        self.write(self.memory.long(table.plus(entry)))
    }

    #[inline(always)]
    pub fn leave(&mut self) -> Outcome {
        self.spend();
        let next = self.instruction_at(self.frame.return_to())?;
        let caller = self.state.stack.caller_of(self.frame).ok_or(RunError::WILD_CALL);
        self.state.frame = self.attempt(caller)?;

        if self.frame.depth() <= self.state.first_depth {
            return self.pause_before(next, Pause::Returned);
        }
        self.hand_over(next);
        Err(Left)
    }
}
