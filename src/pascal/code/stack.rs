//! The calls that are open, each with its own SP, BP and window of registers.
//!
//! So a return has nothing to put back: it only goes on in the frame before. The processor holds on
//! to the running frame while it fills in the next, which is why their fields are cells.

use super::error::RunError;
use super::instructions::{Callee, Target};
use super::memory::{Memory, Pointer};
use super::program::RoutineId;
use super::slot::{Base, CELL, FIRST_REGISTER, Register, address_of_register};
use std::cell::Cell;

/// Turbo Pascal's stack check keeps this much free.
const RESERVE: u32 = 512;
/// A return address and the caller's BP.
const LEAST_LINK: u16 = 4;
const LONGEST_LINK: u32 = 6;

/// An open call. Where it returns to is kept here, so that no wild write can change that.
#[derive(Default)]
#[repr(align(32))]
pub struct Frame {
    /// For each [`Base`], as an address, since nearly every instruction needs one.
    bases: [Cell<u32>; 4],
    return_to: Cell<Target>,
    routine: Cell<RoutineId>,
    /// How many calls are open while it runs.
    depth: u32,
    /// SS.
    pub segment: u16,
}

impl Frame {
    #[inline(always)]
    pub fn base(&self, base: Base) -> u32 {
        self.bases[base as usize].get()
    }

    #[inline(always)]
    pub fn set_base(&self, base: Base, address: u32) {
        self.bases[base as usize].set(address);
    }

    #[inline(always)]
    pub fn depth(&self) -> usize {
        self.depth as usize
    }

    #[inline(always)]
    pub fn return_to(&self) -> Target {
        self.return_to.get()
    }

    /// The number of its first register.
    #[inline(always)]
    pub fn window(&self) -> usize {
        (self.base(Base::Window) as usize - FIRST_REGISTER) / CELL
    }

    pub fn routine(&self) -> RoutineId {
        self.routine.get()
    }

    #[inline(always)]
    fn bottom(&self) -> u32 {
        Pointer::new(self.segment, 0).linear() as u32
    }

    #[inline(always)]
    fn pointer_to(&self, base: Base) -> Pointer {
        Pointer::new(self.segment, self.base(base).wrapping_sub(self.bottom()) as u16)
    }

    /// SS:SP.
    #[inline(always)]
    pub fn top_pointer(&self) -> Pointer {
        self.pointer_to(Base::Top)
    }

    /// SS:BP. The arguments lie above this address, and the variables below.
    #[inline(always)]
    pub fn base_pointer(&self) -> Pointer {
        self.pointer_to(Base::Frame)
    }

    /// Whether so many bytes fit below that address.
    #[inline(always)]
    fn has_room(&self, top: u32, size: u32) -> bool {
        top.cast_signed() >= (self.bottom() + RESERVE + size).cast_signed()
    }

    /// Makes room on the stack, and returns its address.
    #[inline(always)]
    pub fn grow(&self, size: u16) -> usize {
        self.set_base(Base::Top, self.base(Base::Top).wrapping_sub(size.into()));
        self.base(Base::Top) as usize
    }
}

pub struct Stack {
    /// The first is for the time when no call is open.
    frames: Box<[Frame]>,
    /// That of the running frame. The processor tells it when it pauses.
    pub depth: usize,
    size: u16,
}

impl Stack {
    pub fn new(segment: u16, size: u16) -> Self {
        // These run out first only where a wrong call leaves the stack higher than it was.
        let depths = 0..=u32::from(size / LEAST_LINK) + 1;
        let frames = depths.map(|depth| Frame { depth, segment, ..Frame::default() }).collect();

        let mut stack = Self { frames, depth: 0, size };
        stack.close_all();
        stack
    }

    pub fn close_all(&mut self) {
        self.depth = 0;
        self.set_sp(self.size);
        self.running().set_base(Base::Frame, self.running().base(Base::Top));
        self.running().set_base(Base::Window, FIRST_REGISTER as u32);
    }

    pub fn size(&self) -> u16 {
        self.size
    }

    /// Oldest first.
    pub fn calls(&self) -> &[Frame] {
        &self.frames[1..=self.depth]
    }

    #[inline]
    pub fn running(&self) -> &Frame {
        &self.frames[self.depth]
    }

    #[inline(always)]
    pub fn caller_of(&self, frame: &Frame) -> Option<&Frame> {
        self.frames.get(frame.depth().wrapping_sub(1))
    }

    #[inline]
    pub fn top(&self) -> Pointer {
        self.running().top_pointer()
    }

    #[inline]
    pub fn base(&self) -> Pointer {
        self.running().base_pointer()
    }

    #[inline]
    pub fn sp(&self) -> u16 {
        self.top().offset
    }

    #[inline]
    pub fn set_sp(&mut self, sp: u16) {
        self.running().set_base(Base::Top, self.running().bottom() + u32::from(sp));
    }

    /// Makes room, and returns where it is.
    #[inline]
    pub fn push(&mut self, size: u16) -> Pointer {
        self.running().grow(size);
        self.top()
    }

    pub fn check_room(&self, size: u32) -> Result<(), RunError> {
        let has_room = self.running().has_room(self.running().base(Base::Top), size);
        if has_room { Ok(()) } else { Err(RunError::STACK_OVERFLOW) }
    }

    /// As [`Self::enter`], while the processor is paused.
    pub fn open_call(
        &mut self,
        memory: &mut Memory,
        callee: &Callee,
        to: Register,
        return_to: Target,
    ) -> Result<(), RunError> {
        let mut running = self.running();
        let entered = self.enter(&mut running, memory, callee, to, return_to);
        self.depth = running.depth();
        entered
    }

    /// Opens a call, with a frame as Turbo Pascal lays it out: the arguments, room for a return
    /// address, the caller's BP, and the variables. Its window starts at the caller's register `to`.
    /// A call that does not fit is open too, so that the error can name it.
    #[inline(always)]
    pub fn enter<'a>(
        &'a self,
        running: &mut &'a Frame,
        memory: &mut Memory,
        callee: &Callee,
        to: Register,
        return_to: Target,
    ) -> Result<(), RunError> {
        let caller = *running;
        let frame = self.frames.get(caller.depth() + 1).ok_or(RunError::STACK_OVERFLOW)?;
        *running = frame;
        let window = caller.base(Base::Window) + CELL as u32 * u32::from(to);
        frame.set_base(Base::Window, window);
        frame.return_to.set(return_to);
        frame.routine.set(callee.routine);

        let top = caller.base(Base::Top);
        caller.set_base(Base::Top, top.wrapping_add(callee.argument_size));
        let base = top.wrapping_sub(callee.link_size);
        frame.set_base(Base::Frame, base);
        frame.set_base(Base::Top, base.wrapping_sub(callee.frame_size));
        let fits = caller.has_room(top, callee.frame_size + LONGEST_LINK);
        if window > address_of_register(u16::MAX.into()) as u32 || !fits {
            return Err(RunError::STACK_OVERFLOW);
        }

        memory.set(base as usize, caller.base_pointer().offset.to_le_bytes());
        Ok(())
    }
}
