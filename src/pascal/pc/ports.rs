//! `Port` and `PortW`. None of them reaches the real computer.

use super::Pc;
use super::cmos;
use super::registers::{Halves, word};
use super::speaker::Speaker;
use crate::language::sentence;
use crate::pascal::code::error::Fault;
use retrobgi::Pacing;
use std::time::Duration;

const INTERRUPT_COMMAND: u16 = 0x20;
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

/// The bus took so long on any PC, so programs use a port to wait.
const READ_TIME: Duration = Duration::from_micros(1);
const WRITE_TIME: Duration = Duration::from_nanos(750);
/// Programs wait on some ports in a loop. Slow reads of those keep such a wait cheap.
const POLL_TIME: Duration = Duration::from_micros(10);
/// A sweep of tones with no Delay in it lasts as long as its writes do.
const SPEAKER_TIME: Duration = Duration::from_micros(3);
const SPEAKER_CHANNEL: u8 = 2;

pub fn read(pc: &mut Pc, port: u16) -> Result<u8, Fault> {
    let is_polled = matches!(port, KEYBOARD | KEYBOARD_STATUS | VIDEO_STATUS);
    pc.wait(if is_polled { POLL_TIME } else { READ_TIME })?;

    match port {
        KEYBOARD => pc.layer.machine.note_pacing(Pacing::Turn),
        TIMER_COUNT | CMOS | VIDEO_STATUS => pc.layer.machine.note_pacing(Pacing::Clock),
        _ => {}
    }

    let now = pc.layer.machine.elapsed();
    let devices = &mut pc.devices;
    let value = match port {
        INTERRUPT_COMMAND => Some(devices.interrupts.status(now >= devices.timer.next_tick())),
        INTERRUPT_MASK => Some(devices.interrupts.mask),
        TIMER_COUNT => Some(devices.timer.counter.read(now)),
        KEYBOARD => Some(devices.keyboard.read_port()),
        SPEAKER_COUNT => Some(devices.speaker.counter.read(now)),
        SPEAKER_GATE => Some(devices.speaker.read_gate(now)),
        // Ready for a command, with no byte waiting.
        KEYBOARD_STATUS => Some(0x1C),
        CMOS => Some(cmos::read(pc)),
        _ => pc.layer.machine.video().read_port(port),
    };

    if value.is_none() {
        pc.note_missing(sentence!(PortNumber, format_args!("{port:X}")));
    }
    Ok(value.unwrap_or(0xFF))
}

pub fn write(pc: &mut Pc, port: u16, value: u8) -> Result<(), Fault> {
    if let TIMER_COUNT..=TIMER_COMMAND = port {
        pc.wait(WRITE_TIME)?;
    } else {
        pc.layer.meter.spend(WRITE_TIME);
    }

    let now = pc.layer.machine.elapsed();
    let devices = &mut pc.devices;
    match port {
        INTERRUPT_COMMAND => devices.interrupts.command(value),
        INTERRUPT_MASK => devices.interrupts.mask = value,
        TIMER_COUNT => devices.timer.write(value, now),
        TIMER_COMMAND if value >> 6 == 0 => devices.timer.counter.command(value, now),
        TIMER_COMMAND if value >> 6 == SPEAKER_CHANNEL => {
            devices.speaker.counter.command(value, now)
        }
        SPEAKER_COUNT => change_speaker(pc, |speaker| speaker.counter.write(value, now))?,
        SPEAKER_GATE => change_speaker(pc, |speaker| speaker.gate = value)?,
        CMOS_INDEX => devices.cmos.choose(value),
        CMOS => devices.cmos.write(value),
        TIMER_COMMAND => {}
        // Its commands set its lights and how it repeats, which are the real keyboard's own.
        KEYBOARD => {}
        _ => {
            if !pc.layer.machine.video().write_port(port, value) {
                pc.note_missing(sentence!(PortNumber, format_args!("{port:X}")));
            }
        }
    }
    Ok(())
}

fn change_speaker(pc: &mut Pc, change: impl FnOnce(&mut Speaker)) -> Result<(), Fault> {
    change(&mut pc.devices.speaker);
    // The calculation so far was done to the old tone.
    pc.wait(pc.layer.meter.scaled(SPEAKER_TIME))?;
    pc.layer.machine.set_speaker(pc.devices.speaker.tone());
    Ok(())
}

pub fn read_word(pc: &mut Pc, port: u16) -> Result<u16, Fault> {
    let low = read(pc, port)?;
    Ok(word(read(pc, port.wrapping_add(1))?, low))
}

pub fn write_word(pc: &mut Pc, port: u16, value: u16) -> Result<(), Fault> {
    write(pc, port, value.low())?;
    write(pc, port.wrapping_add(1), value.high())
}
