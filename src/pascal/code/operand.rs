//! What an instruction reads or writes: a variable, a field or an element, in its own size.
//!
//! So `A[I, J] := P^.Key + 1` is one instruction, and nothing passes through a register on the way.

use super::memory;
use super::slot::Slot;

#[derive(Clone, Copy, PartialEq)]
pub struct Operand {
    /// The first slot that leads to it, moved up by its [`Shape`]. So one sum gives both.
    pub lead: Slot,
    pub slot: Slot,
    /// Whether it is just what is in the slot, in the size that the instruction works in.
    pub is_simple: bool,
    pub start: Start,
    /// The bytes that it has there. With [`Self::ADDRESS`], its address is its value.
    pub size: u8,
    /// For widening: the sign's bit, or 0 if there is none.
    pub sign: u16,
    /// It lies so far after its start, and further by its indices. That wraps round in a segment.
    pub offset: u16,
    pub indices: [Index; 2],
}

/// The usual kinds of operand, which the processor has a short way to. Addresses repeat beyond the
/// size of memory, so adding one of these to a slot loses nothing.
#[derive(Clone, Copy)]
#[repr(usize)]
pub enum Shape {
    Simple = 0,
    /// In the instruction's size, at a fixed offset from the pointer in the lead.
    Field = memory::SIZE,
    /// In the instruction's size, in a global array whose first index is in the lead.
    Element = 2 * memory::SIZE,
    /// Just what is in the lead, but narrower than the instruction.
    Narrow = 3 * memory::SIZE,
    Other = 4 * memory::SIZE,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    Slot,
    /// BP.
    Frame,
    /// Where the pointer in the slot points, which may be at a device.
    Pointer,
}

/// With a scale of 0 there is none, and no later one.
#[derive(Clone, Copy, PartialEq)]
#[repr(C, packed)]
pub struct Index {
    pub word: Slot,
    pub scale: u16,
}

impl Operand {
    pub const ADDRESS: u8 = 0;
    /// The sizes of a Real, and of a real number in a register.
    pub const PACKED: u8 = 6;
    pub const PLAIN: u8 = 8;

    pub fn simple(slot: Slot, size: u16) -> Self {
        Self { lead: slot, is_simple: true, size: size as u8, ..Self::at(Start::Slot, slot, 0) }
    }

    pub fn at(start: Start, slot: Slot, offset: u16) -> Self {
        let indices = [Index { word: slot, scale: 0 }; 2];
        let lead = slot.plus(Shape::Other as usize);
        Self { lead, slot, is_simple: false, start, size: Self::ADDRESS, sign: 0, offset, indices }
    }

    /// For an instruction that reads or writes `size` bytes of it.
    pub fn used_as(self, size: u16) -> Self {
        let is_exact = u16::from(self.size) == size;
        let [index, _] = self.indices;
        let (shape, slot) = match (self.start, index.scale) {
            _ if self.size == Self::ADDRESS => (Shape::Other, self.slot),
            _ if self.is_simple => (Shape::Simple, self.slot),
            (Start::Pointer, 0) if is_exact => (Shape::Field, self.slot),
            (Start::Slot, 1..) if is_exact => (Shape::Element, index.word),
            (Start::Slot, 0) if self.offset == 0 && u16::from(self.size) < size => {
                (Shape::Narrow, self.slot)
            }
            _ => (Shape::Other, self.slot),
        };
        Self { lead: slot.plus(shape as usize), ..self }
    }

    /// Whether reading it may need a device. An instruction reads at most one such.
    pub fn follows_pointer(&self) -> bool {
        self.start == Start::Pointer && self.size != Self::ADDRESS
    }
}
