//! Runs the instructions that keep the ledger and consult it.

use crate::pascal::code::error::RunError;
use crate::pascal::code::instructions::Op;
use crate::pascal::code::memory::{Memory, Pointer};
use crate::pascal::code::program::Program;
use crate::pascal::code::slot::Slot;
use crate::pascal::code::stack::{Frame, Stack};
use crate::pascal::code::watch::{Guard, Watch};

impl Watch {
    /// It is kept out of the loop, which must be no slower for it.
    #[inline(never)]
    pub fn run(
        &self,
        program: &Program,
        memory: &mut Memory,
        stack: &Stack,
        frame: &Frame,
    ) -> Result<(), RunError> {
        if let Watch::Entry = self {
            Self::note_entry(program, memory, stack, frame);
        }
        let address = match *self {
            Watch::Write { slot, .. } => slot.address(frame),
            Watch::WriteAt { pointer, .. } | Watch::Guard { pointer, .. } => Pointer::from(
                i32::from_le_bytes(memory.get(Slot::register(pointer).address(frame))),
            )
            .linear(),
            Watch::Entry | Watch::Discard => return Ok(()),
        };
        let span = |size: u16| address..address + usize::from(size);
        let Some(ledger) = &mut memory.ledger else { return Ok(()) };

        match *self {
            Watch::Write { size, .. } | Watch::WriteAt { size, .. } => {
                ledger.note_write(span(size))
            }
            Watch::Guard { guard, .. } => match guard {
                Guard::Target => ledger.check_target(address)?,
                Guard::Result(_) if Self::is_result_discarded(program, frame) => {}
                Guard::Value(size) | Guard::Result(size) => {
                    ledger.check_value(span(size))?;
                }
            },
            Watch::Entry | Watch::Discard => {}
        }
        Ok(())
    }

    fn note_entry(program: &Program, memory: &mut Memory, stack: &Stack, frame: &Frame) {
        let routine = &program.routines[usize::from(frame.routine().0)];
        let above = routine.argument_size.saturating_add(routine.link_size());
        let text_result = memory.pointer(stack.base_of(frame).plus(above.wrapping_sub(4)));

        let Some(ledger) = &mut memory.ledger else { return };
        ledger.forget_values(stack.top_of(frame).span(routine.frame_size));
        ledger.note_write(stack.base_of(frame).span(above));
        if routine.returns_string {
            ledger.forget_values(text_result.span(1));
        }
    }

    fn is_result_discarded(program: &Program, frame: &Frame) -> bool {
        matches!(program.code.get(frame.return_to() as usize), Some(Op::Watch(Watch::Discard)))
    }
}
