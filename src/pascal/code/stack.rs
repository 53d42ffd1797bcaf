//! The stack's registers: SS, SP, BP, and the running call's window of registers.

use super::error::RunError;
use super::memory::Pointer;
use super::slot::{Base, CELL, FIRST_REGISTER, Register, address_of_register};

/// Turbo Pascal's stack check keeps this much free.
const RESERVE: u32 = 512;

/// All but SP are kept as the addresses that slots count from, since nearly every instruction needs those.
#[derive(Clone, Copy, Default)]
pub struct Stack {
    bases: [u32; 4],
    pub sp: u16,
}

/// What a return puts back.
#[derive(Clone, Copy, Default)]
pub struct Caller {
    frame: u32,
    window: u32,
}

impl Stack {
    pub fn new(segment: u16, size: u16) -> Self {
        let mut stack = Self { bases: [0; 4], sp: size };
        stack.set_base(Base::Segment, Pointer::new(segment, 0).linear());
        stack.set_base(Base::Frame, stack.address_of(size));
        stack.set_base(Base::Window, FIRST_REGISTER);
        stack
    }

    /// By its number as a [`Base`].
    #[inline(always)]
    pub fn base(&self, number: usize) -> u32 {
        self.bases[number]
    }

    #[inline(always)]
    fn set_base(&mut self, base: Base, address: usize) {
        self.bases[base as usize] = address as u32;
    }

    #[inline(always)]
    pub fn address_of(&self, offset: u16) -> usize {
        (self.base(Base::Segment as usize) + u32::from(offset)) as usize
    }

    #[inline(always)]
    pub fn segment(&self) -> u16 {
        (self.base(Base::Segment as usize) >> 4) as u16
    }

    #[inline(always)]
    pub fn top(&self) -> Pointer {
        Pointer::new(self.segment(), self.sp)
    }

    /// SS:BP. The arguments lie above this address, and the variables below.
    #[inline(always)]
    pub fn frame(&self) -> Pointer {
        self.frame_of(self.as_caller())
    }

    #[inline(always)]
    pub fn frame_of(&self, caller: Caller) -> Pointer {
        Pointer::new(self.segment(), (caller.frame - self.base(Base::Segment as usize)) as u16)
    }

    /// The number of the running call's first register.
    #[inline]
    pub fn window(&self) -> usize {
        (self.base(Base::Window as usize) as usize - FIRST_REGISTER) / CELL
    }

    /// Makes room, and returns its address.
    #[inline(always)]
    pub fn push(&mut self, size: u16) -> Pointer {
        self.sp = self.sp.wrapping_sub(size);
        self.top()
    }

    #[inline(always)]
    pub fn check_room(&self, size: u32) -> Result<(), RunError> {
        if u32::from(self.sp) < size + RESERVE { Err(RunError::STACK_OVERFLOW) } else { Ok(()) }
    }

    #[inline(always)]
    pub fn as_caller(&self) -> Caller {
        Caller { frame: self.base(Base::Frame as usize), window: self.base(Base::Window as usize) }
    }

    /// The new call's window starts at the caller's register `to`.
    #[inline(always)]
    pub fn open_call(&mut self, bp: u16, to: Register) -> Result<(), RunError> {
        let window = self.base(Base::Window as usize) as usize + CELL * usize::from(to);
        if window > address_of_register(u16::MAX.into()) {
            return Err(RunError::STACK_OVERFLOW);
        }
        self.set_base(Base::Window, window);
        self.set_base(Base::Frame, self.address_of(bp));
        Ok(())
    }

    #[inline(always)]
    pub fn return_to(&mut self, caller: Caller, sp: u16) {
        self.set_base(Base::Frame, caller.frame as usize);
        self.set_base(Base::Window, caller.window as usize);
        self.sp = sp;
    }
}
