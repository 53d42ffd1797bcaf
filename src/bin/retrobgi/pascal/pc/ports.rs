//! `Port` and `PortW`. None of them reaches the real computer.

use super::registers::{Halves, word};
use super::speaker::Speaker;
use super::{note_missing, timer};
use crate::pascal::vm::Vm;
use crate::pascal::vm::error::Fault;
use std::time::Duration;

const END_OF_INTERRUPT: u16 = 0x20;
const INTERRUPT_MASK: u16 = 0x21;
const TIMER_COUNT: u16 = 0x40;
const SPEAKER_COUNT: u16 = 0x42;
const TIMER_COMMAND: u16 = 0x43;
const KEYBOARD: u16 = 0x60;
const SPEAKER_GATE: u16 = 0x61;
const KEYBOARD_STATUS: u16 = 0x64;
const CMOS_INDEX: u16 = 0x70;
const CMOS: u16 = 0x71;
const VIDEO_STATUS: u16 = 0x3DA;

/// Programs wait on some ports in a loop. Slow reads of those keep such a wait cheap.
const POLL_TIME: Duration = Duration::from_micros(10);
/// A sweep of tones with no Delay in it lasts as long as its writes do.
const SPEAKER_TIME: Duration = Duration::from_micros(3);
const SPEAKER_CHANNEL: u8 = 2;

pub fn read(vm: &mut Vm, port: u16) -> Result<u8, Fault> {
    if matches!(port, KEYBOARD | KEYBOARD_STATUS | VIDEO_STATUS) {
        vm.wait(POLL_TIME)?;
    }

    let devices = &mut vm.devices;
    let value = match port {
        INTERRUPT_MASK => Some(devices.interrupts.mask),
        TIMER_COUNT => Some(devices.timer.read(vm.units.pc.elapsed())),
        KEYBOARD => Some(devices.keyboard.read_port()),
        SPEAKER_COUNT => Some(devices.speaker.read_count()),
        SPEAKER_GATE => Some(devices.speaker.gate),
        // Ready for a command, with no byte waiting.
        KEYBOARD_STATUS => Some(0x1C),
        CMOS => Some(timer::cmos(vm, vm.devices.cmos_index)),
        _ => vm.units.pc.video().read_port(port),
    };

    if value.is_none() {
        note_missing(vm, format!("port ${port:X}"));
    }
    Ok(value.unwrap_or(0xFF))
}

pub fn write(vm: &mut Vm, port: u16, value: u8) -> Result<(), Fault> {
    let devices = &mut vm.devices;
    match port {
        INTERRUPT_MASK => devices.interrupts.mask = value,
        TIMER_COUNT => devices.timer.write(value, vm.units.pc.elapsed()),
        TIMER_COMMAND if value >> 6 == 0 => devices.timer.start_over(),
        TIMER_COMMAND if value >> 6 == SPEAKER_CHANNEL => devices.speaker.command(value),
        SPEAKER_COUNT => change_speaker(vm, |speaker| speaker.write_count(value))?,
        SPEAKER_GATE => change_speaker(vm, |speaker| speaker.gate = value)?,
        CMOS_INDEX => devices.cmos_index = value & 0x7F,
        // An interrupt ends with its procedure.
        END_OF_INTERRUPT | TIMER_COMMAND => {}
        _ => {
            if !vm.units.pc.video().write_port(port, value) {
                note_missing(vm, format!("port ${port:X}"));
            }
        }
    }
    Ok(())
}

fn change_speaker(vm: &mut Vm, change: impl FnOnce(&mut Speaker)) -> Result<(), Fault> {
    change(&mut vm.devices.speaker);
    // The calculation so far was done to the old tone.
    vm.wait(vm.units.on_this_pc(SPEAKER_TIME))?;
    vm.units.pc.set_speaker(vm.devices.speaker.tone());
    Ok(())
}

pub fn read_word(vm: &mut Vm, port: u16) -> Result<u16, Fault> {
    let low = read(vm, port)?;
    Ok(word(read(vm, port.wrapping_add(1))?, low))
}

pub fn write_word(vm: &mut Vm, port: u16, value: u16) -> Result<(), Fault> {
    write(vm, port, value.low())?;
    write(vm, port.wrapping_add(1), value.high())
}
