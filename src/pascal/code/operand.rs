//! What an instruction reads or writes: a variable, a field or an element, in its own size.
//!
//! So `A[I, J] := P^.Key + 1` is one instruction, and nothing passes through a register on the way.

use super::slot::Slot;

#[derive(Clone, Copy, PartialEq)]
pub struct Operand {
    pub slot: Slot,
    pub start: Start,
    /// The bytes that it has there. With [`Self::ADDRESS`], its address is its value.
    pub size: u8,
    /// For widening: the sign's bit, or 0 if there is none.
    pub sign: u16,
    /// It lies so far after its start, and further by its indices. That wraps round in a segment.
    pub offset: u16,
    pub indices: [Index; 2],
    /// If it is, this is its value, which is in the slot too.
    pub is_constant: bool,
    pub value: u32,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Start {
    /// It is just what is in the slot.
    Slot,
    /// DS.
    Global,
    /// BP.
    Frame,
    /// The BP of an enclosing routine, which is in the slot.
    Link,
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
        Self { size: size as u8, ..Self::at(Start::Slot, slot, 0) }
    }

    pub fn constant(slot: Slot, value: u32) -> Self {
        Self { is_constant: true, value, ..Self::simple(slot, 4) }
    }

    pub fn at(start: Start, slot: Slot, offset: u16) -> Self {
        let indices = [Index { word: slot, scale: 0 }; 2];
        Self {
            slot,
            start,
            size: Self::ADDRESS,
            sign: 0,
            offset,
            indices,
            is_constant: false,
            value: 0,
        }
    }

    pub fn is_simple(&self) -> bool {
        self.start == Start::Slot
    }
}
