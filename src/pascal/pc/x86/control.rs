//! Jumps, calls and interrupts, which may lead out of machine code into Pascal or the BIOS.

use super::Cpu;
use super::state::{CARRY, INTERRUPTS, OVERFLOW, PARITY, SIGN, ZERO};
use crate::pascal::code::error::{Fault, RunError};
use crate::pascal::code::memory::Pointer;
use crate::pascal::code::program::RoutineId;
use crate::pascal::pc::Pc;
use crate::pascal::pc::interrupts;
use iced_x86::Mnemonic::*;
use iced_x86::Register::{AX, BP, CS, CX, DS, DX, SP};
use iced_x86::{MemorySize, OpKind};

/// For Pascal that has pushed the flags by hand and calls an interrupt's old handler.
pub fn call_as_interrupt(pc: &mut Pc, handler: Pointer) -> Result<(), Fault> {
    pc.processor.stack.sp = pc.processor.stack.sp.wrapping_add(2);
    interrupts::call_handler(pc, handler, &mut pc.devices.cpu.for_service())
}

impl Cpu<'_, '_> {
    pub(super) fn control_instruction(&mut self) -> Result<(), Fault> {
        let mnemonic = self.instruction.mnemonic();
        match mnemonic {
            Call => self.call()?,
            Jmp => {
                let (target, _) = self.target();
                self.go_to(target);
            }
            Ret | Retf | Iret => {
                self.ip = self.pop(2) as u16;
                if mnemonic != Ret {
                    self.pop_into(CS);
                }
                if mnemonic == Iret {
                    self.pop_flags();
                }
                if self.instruction.op_count() == 1 {
                    self.move_stack(self.instruction.immediate16().into());
                }
            }
            Int => {
                let number = self.instruction.immediate8();
                self.interrupt(interrupts::handler_or_service(&self.pc.memory, number))?;
            }
            _ => {
                if self.is_taken().ok_or(RunError::UNKNOWN_INSTRUCTION)? {
                    self.ip = self.instruction.near_branch_target() as u16;
                }
            }
        }
        Ok(())
    }

    /// `None` if it is no conditional jump.
    fn is_taken(&mut self) -> Option<bool> {
        let mnemonic = self.instruction.mnemonic();
        if let Loop | Loope | Loopne = mnemonic {
            self.state.add(CX, -1);
        }

        let has = |flag| self.state.has(flag);
        let is_less = has(SIGN) != has(OVERFLOW);
        let holds = match mnemonic {
            Jo | Jno => has(OVERFLOW),
            Jb | Jae => has(CARRY),
            Je | Jne => has(ZERO),
            Jbe | Ja => has(CARRY | ZERO),
            Js | Jns => has(SIGN),
            Jp | Jnp => has(PARITY),
            Jl | Jge => is_less,
            Jle | Jg => is_less || has(ZERO),
            Jcxz | Loop => self.state.get(CX) == 0,
            Loope | Loopne => self.state.get(CX) != 0 && has(ZERO) == (mnemonic == Loope),
            _ => return None,
        };
        Some(holds != matches!(mnemonic, Jno | Jae | Jne | Ja | Jns | Jnp | Jge | Jg | Loop))
    }

    /// And whether it is far.
    fn target(&mut self) -> (Pointer, bool) {
        let instruction = self.instruction;
        let segment = self.state.word(CS);
        match instruction.op0_kind() {
            OpKind::NearBranch16 => (Pointer::new(segment, instruction.near_branch16()), false),
            OpKind::FarBranch16 => {
                (Pointer::new(instruction.far_branch_selector(), instruction.far_branch16()), true)
            }
            _ if instruction.memory_size() == MemorySize::SegPtr16 => {
                (self.read(0).cast_signed().into(), true)
            }
            _ => (Pointer::new(segment, self.read(0) as u16), false),
        }
    }

    fn go_to(&mut self, target: Pointer) {
        self.state.set(CS, target.segment.into());
        self.ip = target.offset;
    }

    fn call(&mut self) -> Result<(), Fault> {
        let (target, is_far) = self.target();
        if self.pc.program.is_handler(target) {
            self.pop_flags();
            return self.interrupt(target);
        }

        // A routine in Pascal finds its arguments on the stack, and takes them off.
        if let Some(routine) = RoutineId::at(target) {
            self.pc.devices.cpu = self.state;
            let result = self.pc.call_with_pushed_arguments(routine)?.cast_unsigned();
            if self.pc.program.routines[usize::from(routine.0)].is_machine_code {
                self.take_registers_of_callee();
            } else {
                self.state.set(AX, result);
                self.state.set(DX, result >> 16);
            }
            self.state.set(SP, self.pc.processor.stack.sp.into());
            return Ok(());
        }

        if is_far {
            self.push(2, self.state.get(CS));
        }
        self.push(2, self.ip.into());
        self.go_to(target);
        Ok(())
    }

    /// Routines in assembler pass each other anything in registers. Only the frame is their own.
    fn take_registers_of_callee(&mut self) {
        let own = std::mem::replace(&mut self.state, self.pc.devices.cpu);
        for register in [CS, BP, DS] {
            self.state.set(register, own.get(register));
        }
    }

    fn interrupt(&mut self, handler: Pointer) -> Result<(), Fault> {
        let mut registers = self.state.for_service();
        registers.flags |= self.flags() & INTERRUPTS;
        interrupts::call_from_program(self.pc, handler, &mut registers)?;
        self.state.take_from_service(registers);
        Ok(())
    }
}
