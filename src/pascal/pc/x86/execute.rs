//! Instructions that move and calculate. `control.rs` has those that jump.

use super::Cpu;
use super::arithmetic::{accumulator, signed};
use super::state::{CARRY, DOWNWARDS, INTERRUPTS};
use crate::pascal::code::error::Fault;
use crate::pascal::pc::ports;
use iced_x86::Mnemonic::*;
use iced_x86::Register::{AH, AL, AX, BP, BX, CX, DI, DS, DX, EAX, ES, FS, GS, SI, SP};
use std::time::Duration;

/// The flags that a program can change. Bit 1 is always set.
const FLAGS: u16 = 0x7FD5;

impl Cpu<'_, '_> {
    pub(super) fn execute(&mut self) -> Result<(), Fault> {
        let mnemonic = self.instruction.mnemonic();
        if self.is_string_instruction() {
            return self.string_instruction();
        }

        match mnemonic {
            Mov | Movzx => self.change(|cpu| cpu.read(1)),
            Movsx => self.change(|cpu| signed(cpu.read(1), cpu.size(1)) as u32),
            Lea => self.write(0, self.address(1).unwrap_or_default().offset.into()),
            Les | Lds | Lfs | Lgs => {
                let pointer = self.read(1);
                let segment = match mnemonic {
                    Les => ES,
                    Lds => DS,
                    Lfs => FS,
                    _ => GS,
                };
                self.write(0, pointer);
                self.state.set(segment, pointer >> 16);
            }
            Xchg => {
                let first = self.read(0);
                let second = self.read(1);
                self.write(0, second);
                self.write(1, first);
            }
            Xlatb => {
                let byte = self.read(0);
                self.state.set(AL, byte);
            }
            In => self.input(self.size(0))?,
            Out => self.output()?,

            Add | Adc | Sub | Sbb | And | Or | Xor | Cmp | Test | Inc | Dec => {
                let left = self.read(0);
                let right = if matches!(mnemonic, Inc | Dec) { 1 } else { self.read(1) };
                let value = self.state.calculate(mnemonic, left, right, self.size(0));
                if !matches!(mnemonic, Cmp | Test) {
                    self.write(0, value);
                }
            }
            Neg => self.change(|cpu| {
                let value = cpu.read(0);
                cpu.state.calculate(Sub, 0, value, cpu.size(0))
            }),
            Not => self.change(|cpu| !cpu.read(0)),
            Shl | Sal | Shr | Sar | Rol | Ror | Rcl | Rcr => self.change(|cpu| {
                let value = cpu.read(0);
                let count = cpu.read(1);
                cpu.state.shift(mnemonic, value, count, cpu.size(0))
            }),
            Shld | Shrd => self.change(Self::shift_pair),
            Mul | Imul => self.multiply(),
            Div | Idiv => {
                let divisor = self.read(0);
                self.state.divide(mnemonic == Idiv, divisor, self.size(0))?;
            }
            Cbw => self.state.set(AX, signed(self.state.get(AL), 1) as u32),
            Cwde => self.state.set(EAX, signed(self.state.get(AX), 2) as u32),
            Cwd | Cdq => {
                let size = if mnemonic == Cwd { 2 } else { 4 };
                let [low, high] = accumulator(size);
                self.state.set(high, (signed(self.state.get(low), size) >> 32) as u32);
            }
            Daa | Das | Aaa | Aas | Aam | Aad => {
                self.state.adjust(mnemonic, self.instruction.immediate8().into())?
            }

            Clc | Stc => self.state.set_flag(CARRY, mnemonic == Stc),
            Cmc => self.state.flags ^= CARRY,
            Cld | Std => self.state.set_flag(DOWNWARDS, mnemonic == Std),
            Cli | Sti => self.pc.devices.interrupts.are_off = mnemonic == Cli,
            Lahf => self.state.set(AH, self.flags().into()),
            Sahf => self.set_flags(self.flags() & 0xFF00 | self.state.word(AH)),
            Nop | Wait => {}
            Hlt => self.pc.wait(Duration::from_millis(1))?,
            _ => return self.stack_instruction(),
        }
        Ok(())
    }

    fn stack_instruction(&mut self) -> Result<(), Fault> {
        const ALL: [iced_x86::Register; 8] = [AX, CX, DX, BX, SP, BP, SI, DI];
        match self.instruction.mnemonic() {
            Push => {
                let value = self.read(0);
                self.push(self.size(0), value);
            }
            Pop => self.change(|cpu| cpu.pop(cpu.size(0))),
            Pushf => self.push(2, self.flags().into()),
            Popf => self.pop_flags(),
            Pusha => {
                for value in ALL.map(|register| self.state.get(register)) {
                    self.push(2, value);
                }
            }
            Popa => {
                for register in ALL.into_iter().rev() {
                    let value = self.pop(2);
                    if register != SP {
                        self.state.set(register, value);
                    }
                }
            }
            Enter => {
                self.push(2, self.state.get(BP));
                self.state.set(BP, self.state.get(SP));
                self.move_stack(-i32::from(self.instruction.immediate16()));
            }
            Leave => {
                self.set_register(SP, self.state.get(BP));
                self.pop_into(BP);
            }
            _ => return self.control_instruction(),
        }
        Ok(())
    }

    /// Gives the first operand a new value.
    pub(super) fn change(&mut self, value: impl FnOnce(&mut Self) -> u32) {
        let value = value(self);
        self.write(0, value);
    }

    pub(super) fn flags(&self) -> u16 {
        let interrupts = if self.pc.devices.interrupts.are_off { 0 } else { INTERRUPTS };
        self.state.flags & !INTERRUPTS | interrupts | 2
    }

    pub(super) fn pop_flags(&mut self) {
        let flags = self.pop(2);
        self.set_flags(flags as u16);
    }

    fn set_flags(&mut self, flags: u16) {
        self.state.flags = flags & FLAGS;
        self.pc.devices.interrupts.are_off = flags & INTERRUPTS == 0;
    }

    pub(super) fn input(&mut self, size: usize) -> Result<(), Fault> {
        let port = self.read(1) as u16;
        let value = if size == 1 {
            ports::read(self.pc, port)?.into()
        } else {
            ports::read_word(self.pc, port)?
        };
        self.write(0, value.into());
        Ok(())
    }

    pub(super) fn output(&mut self) -> Result<(), Fault> {
        let port = self.read(0) as u16;
        let value = self.read(1) as u16;
        if self.size(1) == 1 {
            ports::write(self.pc, port, value as u8)
        } else {
            ports::write_word(self.pc, port, value)
        }
    }

    /// With more than one operand, the last two are the factors.
    fn multiply(&mut self) {
        let size = self.size(0);
        let is_signed = self.instruction.mnemonic() == Imul;
        let last = self.instruction.op_count() - 1;
        let [low, high] = accumulator(size);

        let left = if last == 0 { self.state.get(low) } else { self.read(last - 1) };
        let right = self.read(last);
        let product = self.state.multiply(is_signed, left, right, size);
        if last == 0 {
            self.state.set(low, product as u32);
            self.state.set(high, (product >> (8 * size)) as u32);
        } else {
            self.write(0, product as u32);
        }
    }

    /// The second operand supplies the bits that enter.
    fn shift_pair(&mut self) -> u32 {
        let value = u64::from(self.read(0));
        let entering = u64::from(self.read(1));
        let count = self.read(2) % 32;

        let bits = 8 * self.size(0);
        let shifted = match self.instruction.mnemonic() {
            Shld => (value << bits | entering) << count >> bits,
            _ => (entering << bits | value) >> count,
        };
        self.state.calculate(Or, shifted as u32, 0, self.size(0))
    }
}
