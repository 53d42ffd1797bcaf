//! Runs the machine code of `asm` and `inline`, on the memory and the stack that Pascal uses.

mod arithmetic;
mod control;
mod execute;
mod operands;
mod state;
mod strings;

pub use control::call_as_interrupt;
pub use state::State;

use crate::pascal::vm::error::{Fault, RunError};
use crate::pascal::vm::memory::{DATA_SEGMENT, Pointer};
use crate::pascal::vm::{Pace, Vm};
use iced_x86::Register::{AX, BP, BX, CS, DS, DX, SP, SS};
use iced_x86::{Decoder, DecoderOptions, Instruction};
use std::ops::RangeInclusive;

const LONGEST_INSTRUCTION: u16 = 15;
/// On 3,000 cycles; and with no option, about what one really takes.
const RECORDED_NANOS: u32 = 333;
const FAST_NANOS: u32 = 100;

struct Cpu<'a, 'b> {
    vm: &'a mut Vm<'b>,
    state: State,
    /// The offset of the next instruction.
    ip: u16,
    instruction: Instruction,
}

/// Runs the code at the start of a segment, until it reaches the end of its `size` bytes, or
/// jumps to one of the `exits` places after that. Returns which.
pub fn run(vm: &mut Vm, segment: u16, size: u16, exits: u16) -> Result<u16, Fault> {
    let frame = vm.processor.stack.bp;
    Ok(run_in_frame(vm, segment, size..=size + exits, frame)? - size)
}

/// For an `inline` routine, which finds its arguments on top of the stack, in its caller's frame.
pub fn run_on_arguments(vm: &mut Vm, segment: u16, size: u16) -> Result<(), Fault> {
    let Some(call) = vm.processor.frames.iter().next_back() else { return Ok(()) };
    let routine = &vm.program.routines[usize::from(call.routine.0)];
    let stack = &mut vm.processor.stack;
    stack.check_room(routine.argument_size.into())?;

    let frame = stack.frame();
    let arguments = frame.plus(2 + routine.return_size);
    vm.memory.copy(arguments, stack.push(routine.argument_size), routine.argument_size);
    run_in_frame(vm, segment, size..=size, vm.memory.word(frame)).map(drop)
}

pub fn whole_result(vm: &mut Vm) -> i32 {
    (vm.devices.cpu.get(DX) << 16 | vm.devices.cpu.get(AX)).cast_signed()
}

pub fn store_real_result(vm: &mut Vm, result: Pointer) {
    for (offset, register) in [(0, AX), (2, BX), (4, DX)] {
        vm.memory.set_word(result.plus(offset), vm.devices.cpu.word(register));
    }
}

fn run_in_frame(
    vm: &mut Vm,
    segment: u16,
    ends: RangeInclusive<u16>,
    frame: u16,
) -> Result<u16, Fault> {
    let stack = vm.processor.stack;
    let mut state = vm.devices.cpu;
    for (register, value) in
        [(CS, segment), (DS, DATA_SEGMENT), (SS, stack.segment), (SP, stack.sp), (BP, frame)]
    {
        state.set(register, value.into());
    }
    let ticks = vm.pace.recorded(if vm.pace == Pace::Fast { FAST_NANOS } else { RECORDED_NANOS });

    let mut cpu = Cpu { vm, state, ip: 0, instruction: Instruction::default() };
    while !(ends.contains(&cpu.ip) && cpu.state.word(CS) == segment) {
        cpu.fetch()?;
        cpu.execute()?;
        cpu.vm.answer_bell()?;

        cpu.vm.processor.ticks_left -= i64::from(ticks);
        if cpu.vm.processor.ticks_left < 0 {
            cpu.vm.let_time_pass()?;
        }
    }
    cpu.vm.devices.cpu = cpu.state;
    Ok(cpu.ip)
}

impl Cpu<'_, '_> {
    fn fetch(&mut self) -> Result<(), RunError> {
        let bytes =
            self.vm.memory.bytes(Pointer::new(self.state.word(CS), self.ip), LONGEST_INSTRUCTION);
        Decoder::with_ip(16, bytes, self.ip.into(), DecoderOptions::NONE)
            .decode_out(&mut self.instruction);
        self.ip = self.instruction.next_ip16();
        if self.instruction.is_invalid() { Err(RunError::UNKNOWN_INSTRUCTION) } else { Ok(()) }
    }
}
