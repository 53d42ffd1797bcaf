//! What an assembler's expression stands for.

use crate::pascal::compiler::check::types::TypeId;

/// Each kind of register in the order of its numbers in machine code.
const BYTE_REGISTERS: [&str; 8] = ["al", "cl", "dl", "bl", "ah", "ch", "dh", "bh"];
const WORD_REGISTERS: [&str; 8] = ["ax", "cx", "dx", "bx", "sp", "bp", "si", "di"];
const SEGMENT_REGISTERS: [&str; 4] = ["es", "cs", "ss", "ds"];

pub const CS: u8 = 1;
pub const SS: u8 = 2;
pub const DS: u8 = 3;
pub const CL: u8 = 1;
pub const DX: u8 = 2;
pub const BX: u8 = 3;
pub const BP: u8 = 5;
pub const SI: u8 = 6;
pub const DI: u8 = 7;

#[derive(Clone)]
pub enum Operand {
    /// With its size in bytes.
    Register(u8, u16),
    Segment(u8),
    Value(Value),
}

/// How a routine is called.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Near,
    Far,
}

/// A number, or a place in memory.
#[derive(Clone, Default)]
pub struct Value {
    pub number: i32,
    /// Its address is added to the number.
    pub label: Option<usize>,
    /// Whether the block's own segment, which is not known yet, is added too.
    pub adds_code_segment: bool,
    pub is_memory: bool,
    /// A bit for each register that is added, by its number.
    pub registers: u8,
    pub segment_register: Option<u8>,
    /// What SEG gives for it.
    pub segment: Option<u16>,
    /// In bytes; 0 if it has none.
    pub size: u16,
    pub ty: Option<TypeId>,
    /// Whether it has a global's or a routine's offset in it. Turbo Pascal left those to its linker,
    /// and so gave them a whole word.
    pub is_linked: bool,
    pub routine: Option<Reach>,
    /// The number and the size of a register that stands alone, as in `inc(cx)`.
    pub lone_register: Option<(u8, u16)>,
    /// For `db`, which takes a string whole.
    pub text: Option<Vec<u8>>,
}

impl Operand {
    pub fn register(name: &str) -> Option<Self> {
        let find = |names: &[&str]| {
            names
                .iter()
                .position(|known| known.eq_ignore_ascii_case(name))
                .map(|number| number as u8)
        };
        let byte = find(&BYTE_REGISTERS).map(|number| Self::Register(number, 1));
        let word = find(&WORD_REGISTERS).map(|number| Self::Register(number, 2));
        byte.or(word).or(find(&SEGMENT_REGISTERS).map(Self::Segment))
    }

    pub fn size(&self) -> u16 {
        match self {
            Self::Register(_, size) => *size,
            Self::Segment(_) => 2,
            Self::Value(value) => {
                if value.is_memory {
                    value.size
                } else {
                    0
                }
            }
        }
    }

    pub fn immediate(&self) -> Option<&Value> {
        match self {
            Self::Value(value) if !value.is_memory => Some(value),
            _ => None,
        }
    }

    /// A label or a routine that a jump goes straight to, and not through.
    pub fn target(&self) -> Option<&Value> {
        match self {
            Self::Value(value)
                if (value.label.is_some() || value.routine.is_some())
                    && value.registers == 0
                    && value.size == 0 =>
            {
                Some(value)
            }
            _ => None,
        }
    }
}

impl Value {
    pub fn of(number: i32) -> Self {
        Self { number, ..Self::default() }
    }

    /// Whether it is known before the block is laid out.
    pub fn is_constant(&self) -> bool {
        self.label.is_none() && !self.adds_code_segment
    }

    /// Whether a byte says it, when the processor widens that to a word.
    pub fn is_short(&self) -> bool {
        self.is_constant() && !self.is_linked && i8::try_from(self.number as i16).is_ok()
    }

    pub fn cast_to(self, ty: &Self) -> Self {
        Self { size: ty.size, ty: ty.ty, ..self }
    }

    /// The sum with a field, which has that field's type.
    pub fn with_part(self, part: Self) -> Self {
        Self { size: part.size, ty: part.ty, ..self.plus(part) }
    }

    /// The sum has the type of the left side, if that has one.
    pub fn plus(self, other: Self) -> Self {
        let (size, ty) = if self.size != 0 { (self.size, self.ty) } else { (other.size, other.ty) };
        Self {
            number: self.number.wrapping_add(other.number),
            label: self.label.or(other.label),
            adds_code_segment: self.adds_code_segment || other.adds_code_segment,
            is_memory: self.is_memory || other.is_memory,
            registers: self.registers | other.registers,
            segment_register: self.segment_register.or(other.segment_register),
            segment: self.segment.or(other.segment),
            size,
            ty,
            is_linked: self.is_linked || other.is_linked,
            // A unit's name before a routine's adds nothing.
            routine: other.routine.filter(|_| !self.is_memory && self.number == 0),
            lone_register: None,
            text: None,
        }
    }
}
