//! The instructions that move values: between registers, memory, the stack and ports.

use super::Register::{self, Ax, Bp, Sp};
use super::flags::Flags;
use super::operands::{AnyForm, Form, Instruction, Size};
use super::{Cpu, Outcome, Pause};

pub fn copy<F: Form>(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
    let value = cpu.read::<F>(instruction, 1);
    cpu.write::<F>(instruction, 0, value);
    Ok(())
}

pub fn copy_to_segment(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
    let value = cpu.read_as::<AnyForm>(instruction, 1, Size::Word);
    cpu.state.set_segment(instruction.operands[0].register, value as u16);
    Ok(())
}

pub fn widen<const IS_SIGNED: bool>(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
    let size = instruction.operands[1].size;
    let value = cpu.read_as::<AnyForm>(instruction, 1, size);
    cpu.write::<AnyForm>(instruction, 0, if IS_SIGNED { size.signed(value) as u32 } else { value });
    Ok(())
}

pub fn exchange<F: Form>(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
    let (first, second) = (cpu.read::<F>(instruction, 0), cpu.read::<F>(instruction, 1));
    cpu.write::<F>(instruction, 0, second);
    cpu.write::<F>(instruction, 1, first);
    Ok(())
}

pub fn load_address(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
    let address = instruction.address;
    let [base, index] =
        [address.base, address.index].map(|register| cpu.state.get(register, Size::Long));
    // With long registers it is a way to calculate, and `immediate` is the whole displacement.
    let sum = base
        .wrapping_add(index.wrapping_mul(address.scale.into()))
        .wrapping_add(instruction.immediate);
    let is_long = instruction.operands[1].size == Size::Long;
    cpu.write::<AnyForm>(instruction, 0, if is_long { sum } else { sum & Size::Word.mask() });
    Ok(())
}

/// LES and its like.
pub fn load_pointer(cpu: &mut Cpu, instruction: &Instruction, segment: Register) -> Outcome {
    let at = cpu.address(instruction);
    let offset = cpu.load(at, instruction.size);
    let selector = cpu.load(at.plus(instruction.size as u16), Size::Word);
    cpu.state.set_segment(segment, selector as u16);
    cpu.write::<AnyForm>(instruction, 0, offset);
    Ok(())
}

/// XLAT.
pub fn translate(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
    let table = cpu.state.pointer(instruction.address.segment, Register::Bx);
    let byte = cpu.load(table.plus(cpu.state.get(Ax, Size::Byte) as u16), Size::Byte);
    cpu.state.set(Ax, Size::Byte, byte);
    Ok(())
}

/// `immediate` is the condition.
pub fn set_if(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
    cpu.write::<AnyForm>(instruction, 0, cpu.state.flags.meet(instruction.immediate as u8).into());
    Ok(())
}

pub fn push<F: Form>(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
    let value = cpu.read::<F>(instruction, 0);
    cpu.push(F::size(instruction), value);
    Ok(())
}

pub fn pop<F: Form>(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
    let value = cpu.pop(F::size(instruction));
    cpu.write::<F>(instruction, 0, value);
    Ok(())
}

pub fn pop_segment(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
    let value = cpu.pop(instruction.size);
    cpu.state.set_segment(instruction.operands[0].register, value as u16);
    Ok(())
}

pub fn push_all(cpu: &mut Cpu, size: Size) -> Outcome {
    for value in Register::GENERAL.map(|register| cpu.state.get(register, size)) {
        cpu.push(size, value);
    }
    Ok(())
}

pub fn pop_all(cpu: &mut Cpu, size: Size) -> Outcome {
    for register in Register::GENERAL.into_iter().rev() {
        let value = cpu.pop(size);
        if register != Sp {
            cpu.state.set(register, size, value);
        }
    }
    Ok(())
}

pub fn push_flags(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
    cpu.push(instruction.size, cpu.state.flags.word().into());
    Ok(())
}

pub fn pop_flags(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
    cpu.pop_flags(instruction.size);
    Ok(())
}

pub fn change_flags(cpu: &mut Cpu, change: fn(&mut Flags)) -> Outcome {
    change(&mut cpu.state.flags);
    Ok(())
}

/// LAHF.
pub fn load_flags(cpu: &mut Cpu, _: &Instruction) -> Outcome {
    cpu.state.set_bits(Ax, 0xFF00, u32::from(cpu.state.flags.word()) << 8);
    Ok(())
}

/// SAHF.
pub fn store_flags(cpu: &mut Cpu, _: &Instruction) -> Outcome {
    cpu.state.flags = Flags::of_word(cpu.state.flags.word() & 0xFF00 | cpu.state.word(Ax) >> 8);
    Ok(())
}

pub fn enter(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
    cpu.push(Size::Word, cpu.state.word(Bp).into());
    cpu.state.set_word(Bp, cpu.state.word(Sp));
    cpu.state.advance(Sp, -(instruction.immediate as i32));
    Ok(())
}

pub fn leave(cpu: &mut Cpu, _: &Instruction) -> Outcome {
    cpu.state.set_word(Sp, cpu.state.word(Bp));
    let frame = cpu.pop(Size::Word);
    cpu.state.set(Bp, Size::Word, frame);
    Ok(())
}

pub fn input(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
    let port = cpu.state.word(instruction.operands[1].register);
    Err(Pause::Input { port, size: instruction.size, is_string: false })
}

pub fn output(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
    let port = cpu.state.word(instruction.operands[0].register);
    Err(Pause::Output { port, size: instruction.operands[1].size, value: cpu.state.word(Ax) })
}
