//! The stack, and the calls that are open on it.

use crate::pascal::code::error::RunError;
use crate::pascal::code::instructions::{Callee, Target};
use crate::pascal::code::memory::{Memory, Pointer};
use crate::pascal::code::program::RoutineId;
use crate::pascal::code::slot::Register;

/// Turbo Pascal's stack check keeps this much free.
const RESERVE: u16 = 512;
/// More than a stack can hold. It matters where a wrong call leaves the stack higher than it was.
const MAX_CALLS: usize = (1 << 14) + 1;

/// The loop never copies it whole: a real processor stalls on reading at once what it wrote in parts.
#[derive(Clone, Copy)]
pub struct Stack {
    pub segment: u16,
    pub sp: u16,
    pub bp: u16,
    /// Where the current routine's registers start.
    pub window: u16,
}

impl Stack {
    pub fn new(segment: u16, size: u16) -> Self {
        Self { segment, sp: size, bp: size, window: 0 }
    }

    pub fn top(&self) -> Pointer {
        Pointer::new(self.segment, self.sp)
    }

    /// The arguments lie above this address, and the variables below.
    pub fn frame(&self) -> Pointer {
        Pointer::new(self.segment, self.bp)
    }

    /// Makes room, and returns its address.
    #[inline(always)]
    pub fn push(&mut self, size: u16) -> Pointer {
        self.sp = self.sp.wrapping_sub(size);
        self.top()
    }

    #[inline(always)]
    pub fn check_room(&self, size: u32) -> Result<(), RunError> {
        if u32::from(self.sp) < size + u32::from(RESERVE) {
            return Err(RunError::STACK_OVERFLOW);
        }
        Ok(())
    }
}

/// An open call. Where it returns to is kept here, so that no wild write can change that.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    pub routine: RoutineId,
    pub return_to: Target,
    caller_window: u16,
    pub caller_bp: u16,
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
        stack: &mut Stack,
        memory: &mut Memory,
        callee: &Callee,
        to: Register,
        return_to: Target,
    ) -> Result<(), RunError> {
        *self.all.get_mut(self.count).ok_or(RunError::STACK_OVERFLOW)? = Frame {
            routine: callee.routine,
            return_to,
            caller_window: stack.window,
            caller_bp: stack.bp,
            caller_sp: stack.sp.wrapping_add(callee.argument_size),
        };
        self.count += 1;

        stack.check_room(u32::from(callee.frame_size) + 6)?;
        stack.window = stack.window.checked_add(to.into()).ok_or(RunError::STACK_OVERFLOW)?;

        let saved_bp = stack.push(callee.return_size + 2);
        memory.set(saved_bp.linear(), stack.bp.to_le_bytes());
        stack.bp = stack.sp;
        stack.sp -= callee.frame_size;
        Ok(())
    }

    /// Closes the newest call, and returns the instruction to go on with.
    #[inline(always)]
    pub fn leave(&mut self, stack: &mut Stack) -> Result<Target, RunError> {
        let frame = self.all.get(self.count.wrapping_sub(1)).ok_or(RunError::WILD_CALL)?;
        self.count -= 1;

        stack.window = frame.caller_window;
        stack.bp = frame.caller_bp;
        stack.sp = frame.caller_sp;
        Ok(frame.return_to)
    }
}
