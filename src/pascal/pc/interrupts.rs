//! The table of interrupts: a program's own procedures, and the services that are there at first.

use super::Pc;
use super::registers::{CARRY, Halves, Registers};
use super::{data_area, dos, keyboard, mouse, timer, video, x86};
use crate::language::sentence;
use crate::pascal::code::error::Fault;
use crate::pascal::code::memory::{DATA_SEGMENT, Memory, Pointer, ROM_SEGMENT};
use std::time::Duration;

pub const TIMER: u8 = 0x08;
pub const KEYBOARD: u8 = 0x09;
pub const USER_TIMER: u8 = 0x1C;
/// The vectors from here on are for programs and drivers, and start empty.
const FIRST_FREE: u8 = 0x60;
/// The longest time between two looks at the keyboard.
const CHECK_TIME: Duration = Duration::from_millis(1);
const SERVICE_TIME: Duration = Duration::from_micros(20);

#[derive(Default)]
pub struct Controller {
    /// A bit for each device that may not interrupt: the timer's is 1, and the keyboard's 2.
    pub mask: u8,
    is_busy: bool,
    /// Whether its port gives the interrupts that are being served, and not those that wait.
    shows_served: bool,
}

impl Controller {
    /// The end of an interrupt needs no command here, since it ends with its handler.
    pub fn command(&mut self, byte: u8) {
        if let 0x0A | 0x0B = byte {
            self.shows_served = byte == 0x0B;
        }
    }

    /// It has the timer's bit only.
    pub fn status(&self, is_tick_due: bool) -> u8 {
        u8::from(if self.shows_served { self.is_busy } else { is_tick_due })
    }
}

fn vector(number: u8) -> Pointer {
    Pointer::new(0, 4 * u16::from(number))
}

pub fn set_default_vectors(memory: &mut Memory) {
    for number in 0..FIRST_FREE {
        memory.set_pointer(vector(number), Pointer::new(ROM_SEGMENT, number.into()));
    }
}

pub fn handler(memory: &Memory, number: u8) -> Pointer {
    memory.pointer(vector(number))
}

pub fn set_handler(memory: &mut Memory, number: u8, handler: Pointer) {
    memory.set_pointer(vector(number), handler);
}

pub fn is_hooked(memory: &Memory, number: u8) -> bool {
    handler(memory, number).segment != ROM_SEGMENT
}

/// Whether a long wait must come in pieces, between which a program's procedure can run.
pub fn has_handlers(memory: &Memory) -> bool {
    [TIMER, KEYBOARD, USER_TIMER].into_iter().any(|number| is_hooked(memory, number))
}

/// Dos's Intr.
pub fn call_with_record(pc: &mut Pc, number: u8, record: Pointer) -> Result<(), Fault> {
    let places = (0..).step_by(2).map(|offset| record.plus(offset));
    let mut registers = Registers::default();
    for (register, place) in registers.as_record().into_iter().zip(places.clone()) {
        *register = pc.memory.word(place);
    }

    registers.flags = 0;
    call_from_program(pc, handler_or_service(&pc.memory, number), &mut registers)?;
    for (register, place) in registers.as_record().into_iter().zip(places) {
        pc.memory.set_word(place, *register);
    }
    Ok(())
}

pub(super) fn call_from_program(
    pc: &mut Pc,
    handler: Pointer,
    registers: &mut Registers,
) -> Result<(), Fault> {
    call_handler(pc, handler, registers)?;
    pc.wait(pc.layer.meter.scaled(SERVICE_TIME))
}

/// An empty vector answers as a service that is missing.
pub fn handler_or_service(memory: &Memory, number: u8) -> Pointer {
    let handler = handler(memory, number);
    if handler == Pointer::NIL { Pointer::new(ROM_SEGMENT, number.into()) } else { handler }
}

/// For a device, which passes no registers. Handlers count on finding Pascal's DS.
pub fn raise(pc: &mut Pc, number: u8) -> Result<(), Fault> {
    let mut registers = Registers { ds: DATA_SEGMENT, ..Registers::default() };
    call_handler(pc, handler_or_service(&pc.memory, number), &mut registers)
}

pub(super) fn call_handler(
    pc: &mut Pc,
    handler: Pointer,
    registers: &mut Registers,
) -> Result<(), Fault> {
    if handler.segment == ROM_SEGMENT {
        return serve(pc, handler.offset as u8, registers);
    }
    let cpu = pc.devices.cpu;
    pc.devices.cpu.flags.are_interrupts_off = true;
    match pc.program.machine_code_at(handler) {
        Some(code) => x86::run_handler(pc, code, registers)?,
        None => call_procedure(pc, handler, registers)?,
    }
    pc.devices.cpu = cpu;
    Ok(())
}

/// It changes a register by changing its parameter, which stays on the stack.
fn call_procedure(pc: &mut Pc, procedure: Pointer, registers: &mut Registers) -> Result<(), Fault> {
    let mut return_address = [0; 2];
    let parameters = registers.as_parameters(&mut return_address);
    pc.call(procedure, &parameters.each_ref().map(|parameter| **parameter))?;
    let mut at = pc.processor.stack.top();
    for parameter in parameters {
        at.offset = at.offset.wrapping_sub(2);
        *parameter = pc.memory.word(at);
    }
    Ok(())
}

/// Lets the timer and the keyboard interrupt the program, if their time has come.
#[cold]
pub fn check_devices(pc: &mut Pc) -> Result<(), Fault> {
    let controller = &mut pc.devices.interrupts;
    if pc.devices.cpu.flags.are_interrupts_off || controller.is_busy {
        return Ok(());
    }

    controller.is_busy = true;
    let outcome = timer::interrupt(pc).and_then(|()| keyboard::interrupt(pc));
    pc.devices.interrupts.is_busy = false;
    pc.devices.next_check =
        pc.devices.timer.next_tick().min(pc.layer.machine.elapsed() + CHECK_TIME);
    outcome
}

fn serve(pc: &mut Pc, number: u8, registers: &mut Registers) -> Result<(), Fault> {
    let asked = registers.ax;
    let mut is_served = true;
    match number {
        TIMER => timer::tick(pc)?,
        KEYBOARD => keyboard::accept(&mut pc.devices.keyboard, &mut pc.memory),
        0x10 if asked.high() == 0x13 => video::write_string(pc, registers)?,
        0x10 => is_served = video::serve(&mut pc.bus(), registers),
        0x11 => registers.ax = pc.memory.word(data_area::EQUIPMENT),
        0x12 => registers.ax = pc.memory.word(data_area::KILOBYTES),
        0x15 if asked.high() == 0x86 => timer::wait(pc, registers)?,
        0x16 => is_served = keyboard::serve(pc, registers)?,
        0x1A => is_served = timer::serve(&mut pc.dos(), registers),
        0x21 => is_served = dos::services::serve(pc, registers)?,
        0x33 => is_served = mouse::serve(&mut pc.devices.mouse, pc.layer.machine, registers),
        // Nobody answers the idle call, or those that look for XMS, Windows and resident programs.
        USER_TIMER | 0x28 | 0x2F => {}
        // These are for a debugger, and for Ctrl-Break.
        0x01 | 0x03 | 0x04 | 0x1B => {}
        _ => is_served = false,
    }

    if !is_served {
        registers.set_flag(CARRY, true);
        let function = match number {
            0x33 => format!("{asked:02X}"),
            0x10 if (0x10..=0x12).contains(&asked.high()) => format!("{asked:04X}"),
            _ => format!("{:02X}", asked.high()),
        };
        pc.note_missing(sentence!(InterruptFunction, function, format_args!("{number:02X}")));
    }
    Ok(())
}
