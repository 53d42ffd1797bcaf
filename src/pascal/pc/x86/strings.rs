//! The instructions that step through memory with SI and DI, and their repetition.

use super::Cpu;
use super::state::{DOWNWARDS, ZERO};
use crate::pascal::code::error::Fault;
use iced_x86::Mnemonic::*;
use iced_x86::OpKind;
use iced_x86::Register::{self, CX, DI, SI};

impl Cpu<'_, '_> {
    pub(super) fn is_string_instruction(&self) -> bool {
        (0..2).any(|operand| self.stepped_register(operand).is_some())
    }

    fn stepped_register(&self, operand: u32) -> Option<Register> {
        match self.instruction.op_kind(operand) {
            OpKind::MemorySegSI | OpKind::MemorySegESI => Some(SI),
            OpKind::MemoryESDI | OpKind::MemoryESEDI => Some(DI),
            _ => None,
        }
    }

    pub(super) fn string_instruction(&mut self) -> Result<(), Fault> {
        let while_equal = self.instruction.has_repe_prefix();
        if !while_equal && !self.instruction.has_repne_prefix() {
            return self.string_step().map(drop);
        }

        while self.state.get(CX) != 0 {
            self.state.add(CX, -1);
            self.pc.layer.meter.work(super::INSTRUCTION);
            if self.string_step()? && self.state.has(ZERO) != while_equal {
                break;
            }
        }
        Ok(())
    }

    /// Says whether it compared.
    fn string_step(&mut self) -> Result<bool, Fault> {
        let size = self.instruction.memory_size().size();
        let mnemonic = self.instruction.mnemonic();
        let compares = matches!(mnemonic, Cmpsb | Cmpsw | Cmpsd | Scasb | Scasw | Scasd);

        match mnemonic {
            _ if compares => {
                let left = self.read(0);
                let right = self.read(1);
                self.state.calculate(Cmp, left, right, size);
            }
            Insb | Insw | Insd => self.input(size)?,
            Outsb | Outsw | Outsd => self.output()?,
            _ => self.change(|cpu| cpu.read(1)),
        }

        let step = if self.state.has(DOWNWARDS) { -(size as i32) } else { size as i32 };
        for operand in 0..2 {
            if let Some(register) = self.stepped_register(operand) {
                self.state.add(register, step);
            }
        }
        Ok(compares)
    }
}
