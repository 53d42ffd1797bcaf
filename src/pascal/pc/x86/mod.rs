//! Runs the machine code of `asm`, `inline` and object files, on the memory and the stack that
//! Pascal uses.
//!
//! `core/` is the processor, which knows only the bus. It pauses for all else, and this file answers.

mod core;

pub use self::core::{Cache, State};

use self::core::Register::{Ax, Bp, Bx, Cs, Ds, Dx, Sp, Ss};
use self::core::{Cpu, Pause, Size};
use super::registers::Registers;
use super::{Bus, Pc, interrupts, ports};
use crate::pascal::code::error::{Fault, RunError};
use crate::pascal::code::machine_code::{self, WAY_OUT};
use crate::pascal::code::memory::{DATA_SEGMENT, Memory, Pointer, ROM_SEGMENT};
use crate::pascal::code::program::RoutineId;
use std::time::Duration;

/// Where an interrupt's handler returns to.
const AFTER_INTERRUPT: Pointer = Pointer::new(ROM_SEGMENT, 0x100);

pub fn fill_rom(memory: &mut Memory) {
    memory.set_bytes(AFTER_INTERRUPT, &machine_code::exit(0));
}

/// Runs a block among Pascal's statements. Returns the number of the exit that it took.
pub fn run_block(pc: &mut Pc, start: Pointer) -> Result<u16, Fault> {
    enter(pc, pc.processor.stack.base().offset);
    run(pc, start)
}

/// For an `inline` routine, which finds its arguments on top of the stack, in its caller's frame.
pub fn run_on_arguments(pc: &mut Pc, start: Pointer) -> Result<(), Fault> {
    let Some(call) = pc.processor.stack.calls().last() else { return Ok(()) };
    let routine = &pc.program.routines[usize::from(call.routine().0)];
    let stack = &mut pc.processor.stack;
    stack.check_room(routine.argument_size.into())?;

    let frame = stack.base();
    let arguments = frame.plus(routine.link_size());
    let top = stack.push(routine.argument_size);
    pc.memory.copy(arguments, top, routine.argument_size);
    enter(pc, pc.memory.word(frame));
    run(pc, start).map(drop)
}

/// For the routine that Pascal has just called. Its code makes its own frame, and so starts with
/// the return address on top of the stack.
pub fn run_routine(pc: &mut Pc) -> Result<(), Fault> {
    let Some(call) = pc.processor.stack.calls().last() else { return Ok(()) };
    let routine = &pc.program.routines[usize::from(call.routine().0)];
    let start = routine.machine_code.ok_or(RunError::WILD_CALL)?;

    let stack = &pc.processor.stack;
    let sp = stack.sp();
    let caller_bp = stack.caller_of(call).map_or(0, |caller| caller.base_pointer().offset);
    let return_address = stack.base().plus(2);
    let way_out = i32::from(Pointer::new(start.segment, WAY_OUT)).to_le_bytes();
    pc.memory.set_bytes(return_address, &way_out[..routine.return_size.into()]);
    pc.processor.stack.set_sp(return_address.offset);

    enter(pc, caller_bp);
    run(pc, start)?;
    pc.processor.stack.set_sp(sp);
    Ok(())
}

/// For an interrupt whose handler is in machine code, and so ends with IRET.
pub fn run_handler(pc: &mut Pc, handler: Pointer, registers: &mut Registers) -> Result<(), Fault> {
    let sp = pc.processor.stack.sp();
    pc.processor.stack.check_room(6)?;
    enter(pc, 0);
    pc.devices.cpu.take_from_service(*registers);
    for word in [registers.flags, AFTER_INTERRUPT.segment, AFTER_INTERRUPT.offset] {
        cpu(pc).push(Size::Word, word.into());
    }

    pc.nested(|pc| run(pc, handler))?;
    *registers = pc.devices.cpu.for_service();
    pc.processor.stack.set_sp(sp);
    Ok(())
}

/// For Pascal that has pushed the flags by hand and calls an interrupt's old handler.
pub fn call_as_interrupt(pc: &mut Pc, handler: Pointer) -> Result<(), Fault> {
    pc.processor.stack.set_sp(pc.processor.stack.sp().wrapping_add(2));
    interrupts::call_handler(pc, handler, &mut pc.devices.cpu.for_service())
}

pub fn whole_result(pc: &mut Pc) -> i32 {
    Pointer::new(pc.devices.cpu.word(Dx), pc.devices.cpu.word(Ax)).into()
}

pub fn store_real_result(pc: &mut Pc, result: Pointer) {
    for (offset, register) in [(0, Ax), (2, Bx), (4, Dx)] {
        pc.memory.set_word(result.plus(offset), pc.devices.cpu.word(register));
    }
}

fn cpu<'b, 'a>(pc: &'b mut Pc<'a>) -> Cpu<'b, 'a> {
    Cpu { state: &mut pc.devices.cpu, bus: Bus { memory: &mut pc.memory, layer: &mut pc.layer } }
}

/// Gives the registers what Pascal's own code would have had in them.
#[inline]
fn enter(pc: &mut Pc, frame: u16) {
    let top = pc.processor.stack.top();
    for (register, value) in [(Ds, DATA_SEGMENT), (Ss, top.segment), (Sp, top.offset), (Bp, frame)]
    {
        pc.devices.cpu.set_word(register, value);
    }
}

fn run(pc: &mut Pc, start: Pointer) -> Result<u16, Fault> {
    pc.devices.cpu.go_to(start);
    loop {
        let bus = Bus { memory: &mut pc.memory, layer: &mut pc.layer };
        let pause = Cpu { state: &mut pc.devices.cpu, bus }.run(&mut pc.devices.decoded);
        share_stack(pc);

        match pause {
            Pause::Exit(number) => return Ok(number),
            Pause::Error(error) => return Err(error.into()),
            Pause::TimeUp => pc.let_time_pass()?,
            Pause::Halt => pc.wait(Duration::from_millis(1))?,
            Pause::Interrupt(number) => {
                interrupt(pc, interrupts::handler_or_service(&pc.memory, number))?
            }
            Pause::Outside { from } => go_outside(pc, from)?,
            Pause::Input { port, size, is_string } => {
                let value = match size {
                    Size::Byte => ports::read(pc, port)?.into(),
                    _ => ports::read_word(pc, port)?,
                };
                cpu(pc).receive(size, value.into(), is_string);
            }
            Pause::Output { port, size: Size::Byte, value } => ports::write(pc, port, value as u8)?,
            Pause::Output { port, value, .. } => ports::write_word(pc, port, value)?,
        }
        pc.check_heartbeat()?;
    }
}

/// Pascal's routines and interrupts use the stack too, so they must know its top.
#[inline]
fn share_stack(pc: &mut Pc) {
    let stack = &mut pc.processor.stack;
    stack.set_sp(pc.devices.cpu.top_of_stack_in(stack.running().segment).unwrap_or(stack.sp()));
}

fn interrupt(pc: &mut Pc, handler: Pointer) -> Result<(), Fault> {
    let mut registers = pc.devices.cpu.for_service();
    interrupts::call_from_program(pc, handler, &mut registers)?;
    pc.devices.cpu.take_from_service(registers);
    Ok(())
}

/// A call or a jump has led to a service or to a routine of Pascal's. `from` is the segment it left.
fn go_outside(pc: &mut Pc, from: u16) -> Result<(), Fault> {
    let target = pc.devices.cpu.next_instruction();
    if let Some(code) = pc.program.machine_code_at(target) {
        pc.devices.cpu.go_to(code);
        return Ok(());
    }

    if pc.program.is_handler(target) {
        let mut cpu = cpu(pc);
        cpu.pop_far_address();
        cpu.pop_flags(Size::Word);
        share_stack(pc);
        return interrupt(pc, target);
    }

    let id = RoutineId::at(target).ok_or(RunError::WILD_CALL)?;
    let routine = pc.program.routines.get(usize::from(id.0)).ok_or(RunError::WILD_CALL)?;
    let (is_far, argument_size) = (routine.return_size == 4, routine.removed_size());
    let mut cpu = cpu(pc);
    if is_far {
        cpu.pop_far_address();
    } else {
        cpu.state.ip = cpu.pop(Size::Word) as u16;
        cpu.state.set_word(Cs, from);
    }
    share_stack(pc);

    let caller = pc.devices.cpu;
    let result = Pointer::from(pc.call_with_pushed_arguments(id)?);
    pc.devices.cpu.restore(caller);
    for (register, value) in [
        (Ax, result.offset),
        (Dx, result.segment),
        (Sp, caller.word(Sp).wrapping_add(argument_size)),
    ] {
        pc.devices.cpu.set_word(register, value);
    }
    Ok(())
}
