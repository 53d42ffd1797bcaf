//! An instruction's operands, and the stack.

use super::Cpu;
use super::state::{mask, size_of};
use crate::pascal::code::memory::Pointer;
use iced_x86::OpKind;
use iced_x86::Register::{self, DI, ES, SI, SP, SS};

impl Cpu<'_, '_> {
    /// In bytes.
    pub(super) fn size(&self, operand: u32) -> usize {
        match self.instruction.op_kind(operand) {
            OpKind::Register => size_of(self.instruction.op_register(operand)),
            OpKind::Immediate32 | OpKind::Immediate8to32 => 4,
            OpKind::Immediate8 | OpKind::Immediate16 | OpKind::Immediate8to16 => 2,
            _ => self.instruction.memory_size().size().clamp(1, 4),
        }
    }

    /// `None` for a register or a number.
    pub(super) fn address(&self, operand: u32) -> Option<Pointer> {
        let instruction = &self.instruction;
        let value =
            |register| if register == Register::None { 0 } else { self.state.get(register) };
        let (segment, offset) = match instruction.op_kind(operand) {
            OpKind::MemorySegSI | OpKind::MemorySegESI => (instruction.memory_segment(), value(SI)),
            OpKind::MemoryESDI | OpKind::MemoryESEDI => (ES, value(DI)),
            OpKind::Memory => {
                let index = value(instruction.memory_index())
                    .wrapping_mul(instruction.memory_index_scale());
                let sum = value(instruction.memory_base()).wrapping_add(index);
                (
                    instruction.memory_segment(),
                    sum.wrapping_add(instruction.memory_displacement32()),
                )
            }
            _ => return None,
        };
        Some(Pointer::new(self.state.word(segment), offset as u16))
    }

    pub(super) fn read(&mut self, operand: u32) -> u32 {
        match (self.address(operand), self.instruction.op_kind(operand)) {
            (Some(at), _) => self.load(at, self.size(operand)),
            (_, OpKind::Register) => self.state.get(self.instruction.op_register(operand)),
            _ => {
                self.instruction.try_immediate(operand).unwrap_or(0) as u32
                    & mask(self.size(operand))
            }
        }
    }

    pub(super) fn write(&mut self, operand: u32, value: u32) {
        match self.address(operand) {
            Some(at) => self.store(at, self.size(operand), value),
            None => self.set_register(self.instruction.op_register(operand), value),
        }
    }

    /// Pascal's routines and interrupts use the stack too, so they must always know its top.
    pub(super) fn set_register(&mut self, register: Register, value: u32) {
        self.state.set(register, value);
        if register == SP && self.state.word(SS) == self.pc.processor.stack.segment {
            self.pc.processor.stack.sp = value as u16;
        }
    }

    pub(super) fn load(&mut self, at: Pointer, size: usize) -> u32 {
        self.pc.bus().fetch(at, size as u16);
        u32::from_le_bytes(self.pc.memory.get(at.linear())) & mask(size)
    }

    fn store(&mut self, at: Pointer, size: usize, value: u32) {
        self.pc.bus().set_bytes(at, &value.to_le_bytes()[..size]);
    }

    fn stack_top(&self) -> Pointer {
        Pointer::new(self.state.word(SS), self.state.word(SP))
    }

    pub(super) fn move_stack(&mut self, bytes: i32) {
        self.set_register(SP, self.state.get(SP).wrapping_add_signed(bytes));
    }

    pub(super) fn push(&mut self, size: usize, value: u32) {
        self.move_stack(-(size as i32));
        self.store(self.stack_top(), size, value);
    }

    pub(super) fn pop_into(&mut self, register: Register) {
        let value = self.pop(2);
        self.state.set(register, value);
    }

    pub(super) fn pop(&mut self, size: usize) -> u32 {
        let value = self.load(self.stack_top(), size);
        self.move_stack(size as i32);
        value
    }
}
