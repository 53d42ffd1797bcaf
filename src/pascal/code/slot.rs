//! Where an instruction finds a value, or leaves one.
//!
//! Registers and constants lie in memory too, above all that a pointer can reach. So one instruction
//! serves them and variables alike, and has nothing to decide.

use super::memory::{self, Memory, Pointer};

/// For a part of an expression. It holds a whole number or a real one.
pub type Register = u8;

/// The bytes of a register or a constant.
pub const CELL: usize = 8;
/// Each open call has a window of 256 registers, which starts at a 16-bit place.
pub const FIRST_REGISTER: usize = 0x12_0000;
const FIRST_CONSTANT: usize = 0x1B_0000;
pub const MAX_CONSTANTS: usize = 1 << 15;

/// What a slot counts from.
#[derive(Clone, Copy)]
pub enum Base {
    Zero,
    Frame,
    Window,
    /// The stack's.
    Segment,
}

/// Its number counts from the first window's start.
#[inline(always)]
pub fn address_of_register(number: usize) -> usize {
    FIRST_REGISTER + CELL * number
}

/// A base in its two high bits, and a distance in its low ones. Addresses wrap round far below
/// those high bits, so they need not be taken off.
#[derive(Clone, Copy, PartialEq)]
pub struct Slot(u32);

impl Slot {
    const fn new(base: Base, distance: usize) -> Self {
        Self((base as u32) << 30 | (distance % memory::SIZE) as u32)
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

    #[inline(always)]
    pub fn address(self, memory: &Memory) -> usize {
        memory.stack.base(self.0 as usize >> 30).wrapping_add(self.0) as usize % memory::SIZE
    }
}

/// That of a real number, which has eight bytes or is packed into Turbo Pascal's six.
#[derive(Clone, Copy, PartialEq)]
pub struct RealSlot(pub Slot);

impl RealSlot {
    /// Another bit that an address loses.
    const PACKED: u32 = 1 << 29;

    pub fn packed(slot: Slot) -> Self {
        Self(Slot(slot.0 | Self::PACKED))
    }

    #[inline(always)]
    pub fn is_packed(self) -> bool {
        self.0.0 & Self::PACKED != 0
    }
}
