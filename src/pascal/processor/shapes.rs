//! What a version of an instruction knows of an operand when it is compiled. The rest it asks the
//! operand while it runs, so [`ANY`] suits them all.

use crate::pascal::code::instructions::Size;
use crate::pascal::code::operand::{Operand, Start};

#[derive(Clone, Copy)]
pub struct Shape {
    pub is_constant: bool,
    pub start: Option<Start>,
    has_index: [Option<bool>; 2],
    is_address: Option<bool>,
    pub bytes: Option<u8>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Facts {
    pub start: Start,
    pub has_index: [bool; 2],
    pub is_address: bool,
    pub is_packed: bool,
    /// No more than the instruction works in.
    pub bytes: u8,
    pub sign: u16,
}

const ENOUGH: u8 = u8::MAX;
const HALF: u8 = 0;

pub const ANY: Shape =
    Shape { is_constant: false, start: None, has_index: [None; 2], is_address: None, bytes: None };
pub const VALUE: Shape = Shape { is_address: Some(false), ..ANY };
/// A variable or a register.
pub const SLOT: Shape = Shape { start: Some(Start::Slot), ..VALUE };
/// One that needs no widening or unpacking.
pub const SIMPLE: Shape = Shape { bytes: Some(ENOUGH), ..SLOT };
pub const CONSTANT: Shape = Shape { is_constant: true, ..SIMPLE };
/// One of the type that is most often widened: a Byte to a word, or an Integer to a long.
pub const NARROW: Shape = Shape { bytes: Some(HALF), ..SLOT };
pub const REAL: Shape = Shape { bytes: Some(Operand::PACKED), ..SLOT };
/// An element of a global array, and of a local one.
pub const GLOBAL: Shape =
    Shape { start: Some(Start::Global), has_index: [Some(true), None], ..VALUE };
pub const LOCAL: Shape = Shape { start: Some(Start::Frame), ..GLOBAL };
/// Behind a pointer or a `var` parameter. A field has no index.
pub const POINTED: Shape = Shape { start: Some(Start::Pointer), ..VALUE };
pub const FIELD: Shape = Shape { has_index: [Some(false); 2], bytes: Some(ENOUGH), ..POINTED };
/// In an enclosing routine.
pub const OUTER: Shape = Shape { start: Some(Start::Link), ..VALUE };
pub const LOCAL_ADDRESS: Shape = Shape { start: Some(Start::Frame), ..FIELD.address() };

impl Shape {
    pub const fn address(self) -> Self {
        Self { is_address: Some(true), bytes: None, ..self }
    }

    /// Whether all that it knows is true.
    pub fn suits(self, it: &Operand, size: Size) -> bool {
        self.facts(it, size) == ANY.facts(it, size) && (it.is_constant || !self.is_constant)
    }

    /// For an instruction that works in `size`.
    #[inline(always)]
    pub fn facts(self, it: &Operand, size: Size) -> Facts {
        let has_index =
            |number: usize| self.has_index[number].unwrap_or(it.indices[number].scale != 0);
        let (bytes, sign) = match (self.bytes, size) {
            (Some(HALF), Size::Long) => (2, 0x8000),
            (Some(HALF), _) => (1, 0),
            (known, _) => (known.unwrap_or(it.size).min(size as u8), it.sign),
        };
        let is_address = self.is_address.unwrap_or(it.size == Operand::ADDRESS);
        let is_packed = self.bytes.unwrap_or(it.size) == Operand::PACKED;
        let start = self.start.unwrap_or(it.start);
        Facts { start, has_index: [has_index(0), has_index(1)], is_address, is_packed, bytes, sign }
    }
}
