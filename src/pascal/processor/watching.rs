//! Runs the instructions that keep the ledger and consult it.

use crate::pascal::code::error::RunError;
use crate::pascal::code::instructions::Detail;
use crate::pascal::code::memory::{Memory, Pointer};
use crate::pascal::code::program::Program;
use crate::pascal::code::slot::Slot;
use crate::pascal::code::stack::Frame;
use crate::pascal::code::watch::{Guard, Watch};

impl Watch {
    pub fn run(
        &self,
        program: &Program,
        memory: &mut Memory,
        frame: &Frame,
    ) -> Result<(), RunError> {
        if let Watch::Entry = self {
            Self::note_entry(program, memory, frame);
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

    fn note_entry(program: &Program, memory: &mut Memory, frame: &Frame) {
        let routine = &program.routines[usize::from(frame.routine().0)];
        let above = routine.argument_size.saturating_add(routine.link_size());
        let text_result = memory.pointer(frame.base_pointer().plus(above.wrapping_sub(4)));

        let Some(ledger) = &mut memory.ledger else { return };
        ledger.forget_values(frame.top_pointer().span(routine.frame_size));
        ledger.note_write(frame.base_pointer().span(above));
        if routine.returns_string {
            ledger.forget_values(text_result.span(1));
        }
    }

    fn is_result_discarded(program: &Program, frame: &Frame) -> bool {
        let following = program.code.get(frame.return_to() as usize);
        following.is_some_and(|op| matches!(op.detail, Detail::Watch(Watch::Discard)))
    }
}
