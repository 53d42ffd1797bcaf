//! The instructions that step through memory with SI and DI. `immediate` says how they repeat.

use super::Register::{self, Ax, Cx, Di, Dx, Es, Si};
use super::operands::{Form, Instruction, Size};
use super::{Cpu, Outcome, Pause};
use crate::pascal::code::memory::Pointer;
use crate::pascal::code::time::{INSTRUCTION, fast_ticks};

pub const ONCE: u32 = 0;
pub const WHILE_EQUAL: u32 = 1;
pub const WHILE_DIFFERENT: u32 = 2;

impl Cpu<'_, '_> {
    /// Returns where it pointed.
    #[inline(always)]
    fn step(&mut self, segment: Register, register: Register, size: Size) -> Pointer {
        let at = self.state.pointer(segment, register);
        self.state.advance(
            register,
            if self.state.flags.downwards { -(size as i32) } else { size as i32 },
        );
        at
    }

    #[inline(always)]
    fn load_next(&mut self, segment: Register, register: Register, size: Size) -> u32 {
        let at = self.step(segment, register, size);
        self.load(at, size)
    }

    #[inline(always)]
    fn store_next(&mut self, size: Size, value: u32) {
        let at = self.step(Es, Di, size);
        self.store(at, size, value);
    }

    /// What a port has given.
    pub fn receive(&mut self, size: Size, value: u32, is_string: bool) {
        if is_string { self.store_next(size, value) } else { self.state.set(Ax, size, value) }
    }

    /// `turn` says whether it may go on.
    #[inline(always)]
    fn repeat(
        &mut self,
        instruction: &Instruction,
        mut turn: impl FnMut(&mut Self) -> bool,
    ) -> Outcome {
        if instruction.immediate == ONCE {
            turn(self);
            return Ok(());
        }
        let most = self.state.word(Cx);
        let turns = (1..=most).find(|_| !turn(self)).unwrap_or(most);
        self.count_turns(turns)
    }

    fn count_turns(&mut self, turns: u16) -> Outcome {
        self.state.advance(Cx, -i32::from(turns));
        let meter = &mut self.bus.layer.meter;
        meter.ticks_left -=
            i64::from(turns) * meter.ticks_for(fast_ticks(INSTRUCTION), INSTRUCTION);
        if meter.ticks_left < 0 { Err(Pause::TimeUp) } else { Ok(()) }
    }

    /// The bytes that a repeated instruction passes, if they lie in one run from each register on.
    fn run_length(&self, instruction: &Instruction, registers: &[Register]) -> Option<u16> {
        let length = self.state.word(Cx).checked_mul(instruction.size as u16)?;
        let fits = |&register: &Register| self.state.word(register).checked_add(length).is_some();
        let is_run = instruction.immediate != ONCE && !self.state.flags.downwards;
        (is_run && registers.iter().all(fits)).then_some(length)
    }

    fn end_run(&mut self, length: u16, registers: &[Register]) -> Outcome {
        registers.iter().for_each(|&register| self.state.advance(register, length.into()));
        self.count_turns(self.state.word(Cx))
    }

    /// For a port, each turn is a pause, after which the instruction comes again.
    fn start_turn(&mut self, instruction: &Instruction) -> bool {
        if instruction.immediate == ONCE {
            return true;
        }
        let has_turn = self.state.word(Cx) != 0;
        if has_turn {
            self.state.advance(Cx, -1);
            self.state.ip = self.state.ip.wrapping_sub(instruction.length.into());
        }
        has_turn
    }
}

pub fn copy<F: Form>(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
    let (segment, size) = (instruction.address.segment, F::size(instruction));
    let (from, to) = (cpu.state.pointer(segment, Si), cpu.state.pointer(Es, Di));
    // Where the copy runs into its own source it repeats a pattern, and a word loads the adapter's
    // latches twice before it stores them. Both need each turn by itself.
    if let Some(length) = cpu.run_length(instruction, &[Si, Di])
        && !from.span(length).contains(&to.linear())
        && !(from.is_in_video() && to.is_in_video() && size != Size::Byte)
    {
        cpu.bus.copy(from, to, length);
        return cpu.end_run(length, &[Si, Di]);
    }

    cpu.repeat(instruction, |cpu| {
        let value = cpu.load_next(segment, Si, size);
        cpu.store_next(size, value);
        true
    })
}

pub fn store<F: Form>(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
    let size = F::size(instruction);
    let value = cpu.state.get(Ax, size);
    if let Some(length) = cpu.run_length(instruction, &[Di])
        && value == (value as u8 as u32 * 0x0101_0101) & size.mask()
    {
        cpu.bus.fill(cpu.state.pointer(Es, Di), length, value as u8);
        return cpu.end_run(length, &[Di]);
    }

    cpu.repeat(instruction, |cpu| {
        cpu.store_next(size, value);
        true
    })
}

pub fn load<F: Form>(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
    let size = F::size(instruction);
    cpu.repeat(instruction, |cpu| {
        let value = cpu.load_next(instruction.address.segment, Si, size);
        cpu.state.set(Ax, size, value);
        true
    })
}

/// CMPS, or SCAS, whose left side is the accumulator.
pub fn compare<const IS_SCAN: bool>(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
    let size = instruction.size;
    cpu.repeat(instruction, |cpu| {
        let left = if IS_SCAN {
            cpu.state.get(Ax, size)
        } else {
            cpu.load_next(instruction.address.segment, Si, size)
        };
        let right = cpu.load_next(Es, Di, size);
        cpu.state.flags.subtract(left, right, false, size);
        cpu.state.flags.zero == (instruction.immediate == WHILE_EQUAL)
    })
}

pub fn input(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
    if !cpu.start_turn(instruction) {
        return Ok(());
    }
    Err(Pause::Input { port: cpu.state.word(Dx), size: instruction.size, is_string: true })
}

pub fn output(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
    if !cpu.start_turn(instruction) {
        return Ok(());
    }
    let value = cpu.load_next(instruction.address.segment, Si, instruction.size) as u16;
    Err(Pause::Output { port: cpu.state.word(Dx), size: instruction.size, value })
}
