//! Jumps, calls and returns. A near one's `immediate` is its distance from the next instruction.

use super::Register::{Cs, Cx, Sp};
use super::operands::{AnyForm, Execute, Instruction, Size};
use super::{Cpu, Outcome, Pause};
use crate::pascal::code::machine_code::is_outside;
use crate::pascal::code::memory::Pointer;

impl Cpu<'_, '_> {
    #[inline(always)]
    fn jump_if(&mut self, holds: bool, instruction: &Instruction) -> Outcome {
        if holds {
            // A real branch lets the host's processor run ahead, where a choice of values would not.
            std::hint::black_box(());
            self.state.ip = self.state.ip.wrapping_add(instruction.immediate as u16);
        }
        Ok(())
    }

    /// After CS has changed from that segment.
    fn check_arrival(&self, from: u16) -> Outcome {
        if is_outside(self.state.next_instruction()) {
            Err(Pause::Outside { from })
        } else {
            Ok(())
        }
    }

    fn push_next_offset(&mut self) {
        self.push(Size::Word, self.state.ip.into());
    }
}

pub fn jump(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
    cpu.jump_if(true, instruction)
}

/// By the condition's number.
pub const CONDITIONAL: [Execute; 16] = {
    fn on<const CONDITION: u8>(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
        cpu.jump_if(cpu.state.flags.meet(CONDITION), instruction)
    }
    [
        on::<0>, on::<1>, on::<2>, on::<3>, on::<4>, on::<5>, on::<6>, on::<7>, on::<8>, on::<9>,
        on::<10>, on::<11>, on::<12>, on::<13>, on::<14>, on::<15>,
    ]
};

/// LOOP, which may also want the zero flag set or clear.
#[inline(always)]
pub fn count_down(cpu: &mut Cpu, instruction: &Instruction, zero: Option<bool>) -> Outcome {
    cpu.state.advance(Cx, -1);
    let goes_on =
        cpu.state.word(Cx) != 0 && zero.is_none_or(|wanted| wanted == cpu.state.flags.zero);
    cpu.jump_if(goes_on, instruction)
}

pub fn jump_if_no_count(cpu: &mut Cpu, instruction: &Instruction, size: Size) -> Outcome {
    cpu.jump_if(cpu.state.get(Cx, size) == 0, instruction)
}

pub fn call(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
    cpu.push_next_offset();
    jump(cpu, instruction)
}

pub fn go_through<const IS_CALL: bool>(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
    let target = cpu.read_as::<AnyForm>(instruction, 0, Size::Word);
    if IS_CALL {
        cpu.push_next_offset();
    }
    cpu.state.ip = target as u16;
    Ok(())
}

pub fn go_far<const IS_CALL: bool>(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
    let target = cpu.read_as::<AnyForm>(instruction, 0, Size::Long);
    let from = cpu.state.word(Cs);
    if IS_CALL {
        cpu.push(Size::Word, from.into());
        cpu.push_next_offset();
    }
    cpu.state.go_to(Pointer::from(target.cast_signed()));
    cpu.check_arrival(from)
}

/// Here `immediate` is the size of the arguments.
pub fn return_near(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
    cpu.state.ip = cpu.pop(Size::Word) as u16;
    cpu.state.advance(Sp, instruction.immediate as i32);
    Ok(())
}

pub fn return_far<const POPS_FLAGS: bool>(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
    let from = cpu.state.word(Cs);
    cpu.pop_far_address();
    if POPS_FLAGS {
        cpu.pop_flags(Size::Word);
    }
    cpu.state.advance(Sp, instruction.immediate as i32);
    cpu.check_arrival(from)
}
