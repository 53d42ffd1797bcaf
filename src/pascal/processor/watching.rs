//! Runs the instructions that keep the ledger and consult it.

use super::Processor;
use crate::pascal::code::error::RunError;
use crate::pascal::code::instructions::Op;
use crate::pascal::code::memory::{Memory, Pointer};
use crate::pascal::code::program::Program;
use crate::pascal::code::slot::Slot;
use crate::pascal::code::watch::{Guard, Watch};

impl Processor {
    /// It is kept out of the loop, which must be no slower for it.
    #[inline(never)]
    pub(super) fn watch(
        &self,
        watch: &Watch,
        program: &Program,
        memory: &mut Memory,
    ) -> Result<(), RunError> {
        if let Watch::Entry = watch {
            self.note_entry(program, memory);
        }
        let address = match *watch {
            Watch::Write { slot, .. } => slot.address(memory),
            Watch::WriteAt { pointer, .. } | Watch::Guard { pointer, .. } => Pointer::from(
                i32::from_le_bytes(memory.get(Slot::register(pointer).address(memory))),
            )
            .linear(),
            Watch::Entry | Watch::Discard => return Ok(()),
        };
        let span = |size: u16| address..address + usize::from(size);
        let Some(ledger) = &mut memory.ledger else { return Ok(()) };

        match *watch {
            Watch::Write { size, .. } | Watch::WriteAt { size, .. } => {
                ledger.note_write(span(size))
            }
            Watch::Guard { guard, .. } => match guard {
                Guard::Target => ledger.check_target(address)?,
                Guard::Result(_) if self.is_result_discarded(program) => {}
                Guard::Value(size) | Guard::Result(size) => {
                    ledger.check_value(span(size))?;
                }
            },
            Watch::Entry | Watch::Discard => {}
        }
        Ok(())
    }

    fn note_entry(&self, program: &Program, memory: &mut Memory) {
        let Some(call) = self.frames.iter().next_back() else { return };
        let stack = memory.stack;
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
