//! Runs the machine code of `asm` and `inline`, on the memory and the stack that Pascal uses.

mod arithmetic;
mod control;
mod execute;
mod operands;
mod state;
mod strings;

pub use control::call_as_interrupt;
pub use state::State;

use crate::pascal::code::error::{Fault, RunError};
use crate::pascal::code::memory::{DATA_SEGMENT, Pointer};
use crate::pascal::code::time::INSTRUCTION;
use crate::pascal::pc::Pc;
use iced_x86::Register::{AX, BP, BX, CS, DS, DX, SP, SS};
use iced_x86::{Decoder, DecoderOptions, Instruction};
use std::ops::RangeInclusive;

const LONGEST_INSTRUCTION: u16 = 15;
/// At the fast pace, about what an instruction really takes.
const FAST_TICKS: u32 = 100;

struct Cpu<'a, 'b> {
    pc: &'a mut Pc<'b>,
    state: State,
    /// The offset of the next instruction.
    ip: u16,
    instruction: Instruction,
}

/// Runs the code at the start of a segment, until it reaches the end of its `size` bytes, or
/// jumps to one of the `exits` places after that. Returns which.
pub fn run(pc: &mut Pc, segment: u16, size: u16, exits: u16) -> Result<u16, Fault> {
    let frame = pc.processor.stack.bp;
    Ok(run_in_frame(pc, segment, size..=size + exits, frame)? - size)
}

/// For an `inline` routine, which finds its arguments on top of the stack, in its caller's frame.
pub fn run_on_arguments(pc: &mut Pc, segment: u16, size: u16) -> Result<(), Fault> {
    let Some(call) = pc.processor.frames.iter().next_back() else { return Ok(()) };
    let routine = &pc.program.routines[usize::from(call.routine.0)];
    let stack = &mut pc.processor.stack;
    stack.check_room(routine.argument_size.into())?;

    let frame = stack.frame();
    let arguments = frame.plus(2 + routine.return_size);
    pc.memory.copy(arguments, stack.push(routine.argument_size), routine.argument_size);
    run_in_frame(pc, segment, size..=size, pc.memory.word(frame)).map(drop)
}

pub fn whole_result(pc: &mut Pc) -> i32 {
    (pc.devices.cpu.get(DX) << 16 | pc.devices.cpu.get(AX)).cast_signed()
}

pub fn store_real_result(pc: &mut Pc, result: Pointer) {
    for (offset, register) in [(0, AX), (2, BX), (4, DX)] {
        pc.memory.set_word(result.plus(offset), pc.devices.cpu.word(register));
    }
}

fn run_in_frame(
    pc: &mut Pc,
    segment: u16,
    ends: RangeInclusive<u16>,
    frame: u16,
) -> Result<u16, Fault> {
    let stack = pc.processor.stack;
    let mut state = pc.devices.cpu;
    for (register, value) in
        [(CS, segment), (DS, DATA_SEGMENT), (SS, stack.segment), (SP, stack.sp), (BP, frame)]
    {
        state.set(register, value.into());
    }

    let mut cpu = Cpu { pc, state, ip: 0, instruction: Instruction::default() };
    while !(ends.contains(&cpu.ip) && cpu.state.word(CS) == segment) {
        cpu.fetch()?;
        cpu.execute()?;
        cpu.pc.answer_bell()?;

        cpu.pc.layer.meter.work_taking(FAST_TICKS, INSTRUCTION);
        if cpu.pc.layer.meter.ticks_left < 0 {
            cpu.pc.let_time_pass()?;
        }
    }
    cpu.pc.devices.cpu = cpu.state;
    Ok(cpu.ip)
}

impl Cpu<'_, '_> {
    fn fetch(&mut self) -> Result<(), RunError> {
        let bytes =
            self.pc.memory.bytes(Pointer::new(self.state.word(CS), self.ip), LONGEST_INSTRUCTION);
        Decoder::with_ip(16, bytes, self.ip.into(), DecoderOptions::NONE)
            .decode_out(&mut self.instruction);
        self.ip = self.instruction.next_ip16();
        if self.instruction.is_invalid() { Err(RunError::UNKNOWN_INSTRUCTION) } else { Ok(()) }
    }
}
