//! Runs the instructions that keep the ledger and consult it.

use super::{Processor, Stack};
use crate::pascal::code::error::RunError;
use crate::pascal::code::memory::{self, Memory, Pointer};
use crate::pascal::code::program::{Op, Program, Register};
use crate::pascal::code::watch::{Guard, Watch};

impl Processor {
    /// It is kept out of the loop, which must be no slower for it.
    #[inline(never)]
    pub(super) fn watch(
        &self,
        watch: &Watch,
        stack: Stack,
        program: &Program,
        memory: &mut Memory,
    ) -> Result<(), RunError> {
        if let Watch::Entry = watch {
            self.note_entry(stack, program, memory);
        }
        let Some(ledger) = &mut memory.ledger else { return Ok(()) };
        let pointer_in = |register: Register| {
            Pointer::from(self.integers[usize::from(stack.window) + usize::from(register)])
        };

        match *watch {
            Watch::Write { slot, size } => {
                let address = slot.address(stack.frame().linear()) % memory::SIZE;
                ledger.note_write(address..address + usize::from(size));
            }
            Watch::WriteAt { pointer, offset, size } => {
                ledger.note_write(pointer_in(pointer).plus(offset).span(size));
            }
            Watch::Guard { pointer, guard } => match guard {
                Guard::Target => ledger.check_target(pointer_in(pointer).linear())?,
                Guard::Result(_) if self.is_result_discarded(program) => {}
                Guard::Value(size) | Guard::Result(size) => {
                    ledger.check_value(pointer_in(pointer).span(size))?;
                }
            },
            Watch::Entry | Watch::Discard => {}
        }
        Ok(())
    }

    fn note_entry(&self, stack: Stack, program: &Program, memory: &mut Memory) {
        let Some(call) = self.frames.iter().next_back() else { return };
        let routine = &program.routines[usize::from(call.routine.0)];
        let above = routine.argument_size.saturating_add(routine.return_size + 2);
        let text_result = memory.pointer(stack.frame().plus(above.wrapping_sub(4)));

        let Some(ledger) = &mut memory.ledger else { return };
        ledger.forget_values(stack.top().span(routine.frame_size));
        ledger.note_write(stack.frame().span(above));
        if routine.returns_string {
            ledger.forget_values(text_result.span(1));
        }
    }

    fn is_result_discarded(&self, program: &Program) -> bool {
        let after_call = self.frames.iter().next_back().map(|call| call.return_to as usize);
        matches!(after_call.and_then(|at| program.code.get(at)), Some(Op::Watch(Watch::Discard)))
    }
}
