//! The table of interrupts: a program's own procedures, and the services that are there at first.

use super::registers::{CARRY, Halves, Registers};
use super::{data_area, dos, keyboard, mouse, note_missing, timer, video};
use crate::pascal::vm::Vm;
use crate::pascal::vm::code::{Program, RoutineId};
use crate::pascal::vm::error::Fault;
use crate::pascal::vm::memory::Pointer;
use std::time::Duration;

pub const TIMER: u8 = 0x08;
pub const KEYBOARD: u8 = 0x09;
pub const USER_TIMER: u8 = 0x1C;
/// A vector into this segment leads to the service whose number is its offset.
const ROM_SEGMENT: u16 = 0xF000;
/// The vectors from here on are for programs and drivers, and start empty.
const FIRST_FREE: u8 = 0x60;
/// The longest time between two looks at the keyboard.
const CHECK_TIME: Duration = Duration::from_millis(1);
const SERVICE_TIME: Duration = Duration::from_micros(20);

#[derive(Default)]
pub struct Controller {
    /// A bit for each device that may not interrupt: the timer's is 1, and the keyboard's 2.
    pub mask: u8,
    /// As after CLI.
    pub are_off: bool,
    is_busy: bool,
}

fn vector(number: u8) -> Pointer {
    Pointer::new(0, 4 * u16::from(number))
}

pub fn set_default_vectors(vm: &mut Vm) {
    for number in 0..FIRST_FREE {
        vm.memory.set_pointer(vector(number), Pointer::new(ROM_SEGMENT, number.into()));
    }
}

pub fn handler(vm: &Vm, number: u8) -> Pointer {
    vm.memory.pointer(vector(number))
}

pub fn set_handler(vm: &mut Vm, number: u8, handler: Pointer) {
    vm.memory.set_pointer(vector(number), handler);
}

pub fn is_hooked(vm: &Vm, number: u8) -> bool {
    handler(vm, number).segment != ROM_SEGMENT
}

/// Whether a long wait must come in pieces, between which a program's procedure can run.
pub fn has_handlers(vm: &mut Vm) -> bool {
    [TIMER, KEYBOARD, USER_TIMER].into_iter().any(|number| is_hooked(vm, number))
}

/// Dos's Intr.
pub fn call_with_record(vm: &mut Vm, number: u8, record: Pointer) -> Result<(), Fault> {
    let places = (0..).step_by(2).map(|offset| record.plus(offset));
    let mut registers = Registers::default();
    for (register, place) in registers.as_record().into_iter().zip(places.clone()) {
        *register = vm.memory.word(place);
    }

    registers.flags = 0;
    call_from_program(vm, handler_or_service(vm, number), &mut registers)?;
    for (register, place) in registers.as_record().into_iter().zip(places) {
        vm.memory.set_word(place, *register);
    }
    Ok(())
}

pub fn call_from_program(
    vm: &mut Vm,
    handler: Pointer,
    registers: &mut Registers,
) -> Result<(), Fault> {
    call_handler(vm, handler, registers)?;
    vm.wait(vm.units.on_this_pc(SERVICE_TIME))
}

/// An empty vector answers as a service that is missing.
pub fn handler_or_service(vm: &Vm, number: u8) -> Pointer {
    let handler = handler(vm, number);
    if handler == Pointer::NIL { Pointer::new(ROM_SEGMENT, number.into()) } else { handler }
}

/// Whether code at this address expects the flags on the stack.
pub fn is_handler(program: &Program, address: Pointer) -> bool {
    let routine = RoutineId::at(address).and_then(|id| program.routines.get(usize::from(id.0)));
    address.segment == ROM_SEGMENT || routine.is_some_and(|routine| routine.is_interrupt)
}

/// For a device, which passes no registers.
pub fn raise(vm: &mut Vm, number: u8) -> Result<(), Fault> {
    call_handler(vm, handler_or_service(vm, number), &mut Registers::default())
}

pub fn call_handler(vm: &mut Vm, handler: Pointer, registers: &mut Registers) -> Result<(), Fault> {
    if handler.segment == ROM_SEGMENT {
        return serve(vm, handler.offset as u8, registers);
    }
    let cpu = vm.devices.cpu;
    let were_off = std::mem::replace(&mut vm.devices.interrupts.are_off, true);

    // The procedure changes a register by changing its parameter, which stays on the stack.
    let mut return_address = [0; 2];
    let parameters = registers.as_parameters(&mut return_address);
    vm.call(handler, &parameters.each_ref().map(|parameter| **parameter))?;
    let mut stack = vm.processor.stack;
    for parameter in parameters {
        *parameter = vm.memory.word(stack.push(2));
    }

    vm.devices.cpu = cpu;
    vm.devices.interrupts.are_off = were_off;
    Ok(())
}

/// Lets the timer and the keyboard interrupt the program, if their time has come.
#[cold]
pub fn check_devices(vm: &mut Vm) -> Result<(), Fault> {
    let controller = &mut vm.devices.interrupts;
    if controller.are_off || controller.is_busy {
        return Ok(());
    }

    controller.is_busy = true;
    let outcome = timer::interrupt(vm).and_then(|()| keyboard::interrupt(vm));
    vm.devices.interrupts.is_busy = false;
    vm.devices.next_check = vm.devices.timer.next_tick().min(vm.units.pc.elapsed() + CHECK_TIME);
    outcome
}

fn serve(vm: &mut Vm, number: u8, registers: &mut Registers) -> Result<(), Fault> {
    let asked = registers.ax;
    let mut is_served = true;
    match number {
        TIMER => timer::tick(vm)?,
        KEYBOARD => keyboard::accept(vm),
        0x10 => is_served = video::serve(vm, registers)?,
        0x11 => registers.ax = vm.memory.word(data_area::EQUIPMENT),
        0x12 => registers.ax = vm.memory.word(data_area::KILOBYTES),
        0x15 if asked.high() == 0x86 => timer::wait(vm, registers)?,
        0x16 => is_served = keyboard::serve(vm, registers)?,
        0x1A => is_served = timer::serve(vm, registers),
        0x21 => is_served = dos::serve(vm, registers)?,
        0x33 => is_served = mouse::serve(vm, registers),
        // Nobody answers the idle call, or those that look for XMS, Windows and resident programs.
        USER_TIMER | 0x28 | 0x2F => {}
        _ => is_served = false,
    }

    if !is_served {
        registers.set_flag(CARRY, true);
        let function = match number {
            0x33 => format!("{asked:02X}"),
            0x10 if (0x10..=0x12).contains(&asked.high()) => format!("{asked:04X}"),
            _ => format!("{:02X}", asked.high()),
        };
        note_missing(vm, format!("function ${function} of interrupt ${number:02X}"));
    }
    Ok(())
}
