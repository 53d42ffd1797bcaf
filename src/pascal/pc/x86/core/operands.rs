//! A decoded instruction, and the ways to its operands, to memory and to the stack.

use super::Register::{self, Cs, Sp, Ss, Zero};
use super::flags::Flags;
use super::{Cpu, Outcome, Pause};
use crate::pascal::code::error::RunError;
use crate::pascal::code::memory::{END_OF_RAM, Pointer, is_plain};

/// Numbered by its bytes.
#[derive(Clone, Copy, PartialEq)]
pub enum Size {
    Byte = 1,
    Word = 2,
    Long = 4,
}

impl Size {
    #[inline(always)]
    pub fn bits(self) -> u32 {
        8 * self as u32
    }

    #[inline(always)]
    pub fn mask(self) -> u32 {
        u32::MAX >> (32 - self.bits())
    }

    #[inline(always)]
    pub fn is_negative(self, value: u32) -> bool {
        value >> (self.bits() - 1) & 1 == 1
    }

    #[inline(always)]
    pub fn signed(self, value: u32) -> i32 {
        let spare = 32 - self.bits();
        (value << spare).cast_signed() >> spare
    }
}

pub type Execute = fn(&mut Cpu, &Instruction) -> Outcome;

#[derive(Clone, Copy)]
pub struct Instruction {
    pub execute: Execute,
    pub length: u8,
    /// That of its first operand.
    pub size: Size,
    pub operands: [Operand; 3],
    /// Of the one that is in memory.
    pub address: Address,
    pub immediate: u32,
}

#[derive(Clone, Copy)]
pub struct Operand {
    pub is_memory: bool,
    pub register: Register,
    /// 8 for AH and its like.
    pub shift: u8,
    pub size: Size,
}

#[derive(Clone, Copy)]
pub struct Address {
    pub segment: Register,
    pub base: Register,
    pub index: Register,
    pub scale: u8,
    pub displacement: u16,
}

impl Instruction {
    pub const UNKNOWN: Self = Self {
        execute: |_, _| Err(Pause::Error(RunError::UNKNOWN_INSTRUCTION)),
        length: 1,
        size: Size::Word,
        operands: [Operand { is_memory: false, register: Zero, shift: 0, size: Size::Word }; 3],
        address: Address { segment: Zero, base: Zero, index: Zero, scale: 1, displacement: 0 },
        immediate: 0,
    };
}

/// How much of an instruction's form is known when its function is compiled. The common instructions
/// have a function for each common form, which so has nothing left to decide.
pub trait Form {
    fn size(instruction: &Instruction) -> Size;
    fn is_memory(instruction: &Instruction, operand: usize) -> bool;
}

pub struct AnyForm;

impl Form for AnyForm {
    #[inline(always)]
    fn size(instruction: &Instruction) -> Size {
        instruction.size
    }

    #[inline(always)]
    fn is_memory(instruction: &Instruction, operand: usize) -> bool {
        instruction.operands[operand].is_memory
    }
}

/// Bytes or words, where the operand of the number `IN_MEMORY` is in memory.
pub struct Known<const IS_BYTE: bool, const IN_MEMORY: usize>;

pub const NO_OPERAND: usize = 3;

impl<const IS_BYTE: bool, const IN_MEMORY: usize> Form for Known<IS_BYTE, IN_MEMORY> {
    #[inline(always)]
    fn size(_: &Instruction) -> Size {
        if IS_BYTE { Size::Byte } else { Size::Word }
    }

    #[inline(always)]
    fn is_memory(_: &Instruction, operand: usize) -> bool {
        operand == IN_MEMORY
    }
}

impl Cpu<'_, '_> {
    #[inline(always)]
    pub(super) fn address(&self, Instruction { address, .. }: &Instruction) -> Pointer {
        let index = self.state.word(address.index).wrapping_mul(address.scale.into());
        let offset = self.state.word(address.base).wrapping_add(index);
        Pointer::new(self.state.word(address.segment), offset.wrapping_add(address.displacement))
    }

    /// In the instruction's size.
    #[inline(always)]
    pub(super) fn read<F: Form>(&mut self, instruction: &Instruction, operand: usize) -> u32 {
        self.read_as::<F>(instruction, operand, F::size(instruction))
    }

    #[inline(always)]
    pub(super) fn read_as<F: Form>(
        &mut self,
        instruction: &Instruction,
        operand: usize,
        size: Size,
    ) -> u32 {
        let Operand { register, shift, .. } = instruction.operands[operand];
        match size {
            _ if F::is_memory(instruction, operand) => self.load(self.address(instruction), size),
            Size::Byte => self.state.get(register, Size::Word) >> shift & size.mask(),
            _ => self.state.get(register, size),
        }
    }

    #[inline(always)]
    pub(super) fn write<F: Form>(&mut self, instruction: &Instruction, operand: usize, value: u32) {
        let Operand { register, shift, .. } = instruction.operands[operand];
        match F::size(instruction) {
            size if F::is_memory(instruction, operand) => {
                self.store(self.address(instruction), size, value)
            }
            Size::Byte => self.state.set_bits(register, 0xFF << shift, value << shift),
            size => self.state.set(register, size, value),
        }
    }

    #[inline(always)]
    pub(super) fn load(&mut self, at: Pointer, size: Size) -> u32 {
        if !is_plain(at.linear()) {
            self.fetch_from_device(at, size);
        }
        let memory = &self.bus.memory;
        match size {
            Size::Byte => u8::from_le_bytes(memory.get(at.linear())).into(),
            Size::Word => u16::from_le_bytes(memory.get(at.linear())).into(),
            Size::Long => u32::from_le_bytes(memory.get(at.linear())),
        }
    }

    #[inline(always)]
    pub(super) fn store(&mut self, at: Pointer, size: Size, value: u32) {
        let memory = &mut self.bus.memory;
        if !is_plain(at.linear())
            || at.linear() + size as usize > END_OF_RAM
            || memory.ledger.is_some()
        {
            return self.store_by_bus(at, size, value);
        }
        match size {
            Size::Byte => memory.set(at.linear(), [value as u8]),
            Size::Word => memory.set(at.linear(), (value as u16).to_le_bytes()),
            Size::Long => memory.set(at.linear(), value.to_le_bytes()),
        }
    }

    #[inline(never)]
    fn fetch_from_device(&mut self, at: Pointer, size: Size) {
        self.bus.fetch(at, size as u16);
    }

    #[inline(never)]
    fn store_by_bus(&mut self, at: Pointer, size: Size, value: u32) {
        self.bus.set_bytes(at, &value.to_le_bytes()[..size as usize]);
    }

    #[inline(always)]
    pub fn push(&mut self, size: Size, value: u32) {
        self.state.advance(Sp, -(size as i32));
        self.store(self.state.pointer(Ss, Sp), size, value);
    }

    #[inline(always)]
    pub fn pop(&mut self, size: Size) -> u32 {
        let value = self.load(self.state.pointer(Ss, Sp), size);
        self.state.advance(Sp, size as i32);
        value
    }

    pub fn pop_far_address(&mut self) {
        self.state.ip = self.pop(Size::Word) as u16;
        let segment = self.pop(Size::Word);
        self.state.set(Cs, Size::Word, segment);
    }

    pub fn pop_flags(&mut self, size: Size) {
        self.state.flags = Flags::of_word(self.pop(size) as u16);
    }
}
