//! Where an instruction finds a value, or leaves one.
//!
//! Registers and constants lie in memory too, above all that a pointer can reach. So one instruction
//! serves them and variables alike, and has nothing to decide.

use super::memory::Pointer;
use super::stack::Frame;

/// For a part of an expression. It holds a whole number or a real one.
pub type Register = u8;

/// The bytes of a register or a constant.
pub const CELL: usize = 8;
/// Each open call has a window of 256 registers, which starts at a 16-bit place.
pub const FIRST_REGISTER: usize = 0x12_0000;
const FIRST_CONSTANT: usize = 0x1B_0000;
pub const MAX_CONSTANTS: usize = 1 << 15;

/// What a slot counts from.
#[derive(Clone, Copy, PartialEq)]
pub enum Base {
    Zero,
    /// BP.
    Frame,
    /// SP.
    Top,
    Window,
}

/// Its number counts from the first window's start.
#[inline(always)]
pub fn address_of_register(number: usize) -> usize {
    FIRST_REGISTER + CELL * number
}

/// It is packed to keep instructions short. The processor takes it by reference, since a copy of five
/// bytes costs shifts.
#[derive(Clone, Copy, PartialEq)]
#[repr(C, packed)]
pub struct Slot {
    base: Base,
    distance: u32,
}

impl Slot {
    const fn new(base: Base, distance: usize) -> Self {
        Self { base, distance: distance as u32 }
    }

    pub fn global(offset: u16) -> Self {
        Self::new(Base::Zero, Pointer::global(offset).linear())
    }

    /// From BP.
    pub fn local(offset: i32) -> Self {
        Self::new(Base::Frame, offset as usize)
    }

    pub const fn register(register: Register) -> Self {
        Self::new(Base::Window, CELL * register as usize)
    }

    pub fn constant(number: usize) -> Self {
        Self::new(Base::Zero, FIRST_CONSTANT + CELL * number)
    }

    pub fn base(&self) -> Base {
        self.base
    }

    /// Its number, if it is one.
    pub fn as_register(self) -> Option<Register> {
        (self.base == Base::Window).then_some((self.distance as usize / CELL) as Register)
    }

    pub fn plus(self, bytes: u32) -> Self {
        Self { distance: self.distance + bytes, ..self }
    }

    /// It may lie beyond memory.
    #[inline(always)]
    pub fn address(&self, frame: &Frame) -> usize {
        frame.base(self.base).wrapping_add(self.distance) as usize
    }
}
