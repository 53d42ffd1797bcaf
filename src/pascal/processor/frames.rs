//! The calls that are open.

use crate::pascal::code::error::RunError;
use crate::pascal::code::instructions::{Callee, Target};
use crate::pascal::code::memory::Memory;
use crate::pascal::code::program::RoutineId;
use crate::pascal::code::slot::Register;
use crate::pascal::code::stack::Caller;

/// More than a stack can hold. It matters where a wrong call leaves the stack higher than it was.
const MAX_CALLS: usize = (1 << 14) + 1;

/// An open call. Where it returns to is kept here, so that no wild write can change that.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    pub routine: RoutineId,
    pub return_to: Target,
    pub caller: Caller,
    /// SP once the arguments are removed.
    caller_sp: u16,
}

/// The open calls, oldest first.
#[repr(C)]
pub struct Frames {
    count: usize,
    all: [Frame; MAX_CALLS],
}

impl Frames {
    pub fn new() -> Self {
        Self { all: [Frame::default(); MAX_CALLS], count: 0 }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Frame> {
        self.all[..self.count].iter()
    }

    pub fn clear(&mut self) {
        self.count = 0;
    }

    /// Opens a call, with a frame as Turbo Pascal lays it out: the arguments, room for a return
    /// address, the caller's BP, and the variables.
    #[inline(always)]
    pub fn enter(
        &mut self,
        memory: &mut Memory,
        callee: &Callee,
        to: Register,
        return_to: Target,
    ) -> Result<(), RunError> {
        let stack = &mut memory.stack;
        let (sp, caller_bp) = (stack.sp, stack.frame().offset);
        *self.all.get_mut(self.count).ok_or(RunError::STACK_OVERFLOW)? = Frame {
            routine: callee.routine,
            return_to,
            caller: stack.as_caller(),
            caller_sp: sp.wrapping_add(callee.argument_size),
        };
        self.count += 1;

        stack.check_room(u32::from(callee.frame_size) + 6)?;
        let bp = sp - callee.return_size - 2;
        stack.open_call(bp, to)?;
        stack.sp = bp - callee.frame_size;

        let saved_bp = stack.address_of(bp);
        memory.set(saved_bp, caller_bp.to_le_bytes());
        Ok(())
    }

    /// Closes the newest call, and returns the instruction to go on with.
    #[inline(always)]
    pub fn leave(&mut self, memory: &mut Memory) -> Result<Target, RunError> {
        let frame = self.all.get(self.count.wrapping_sub(1)).ok_or(RunError::WILD_CALL)?;
        self.count -= 1;
        memory.stack.return_to(frame.caller, frame.caller_sp);
        Ok(frame.return_to)
    }
}
