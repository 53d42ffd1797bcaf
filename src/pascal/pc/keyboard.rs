//! The keyboard as the BIOS has it: scan codes, the shift flags and interrupt $16.
//!
//! A key stays with the layer until the buffer is empty and the program looks for one. So a paste
//! or a script of any length arrives whole.

use super::data_area::SHIFT_FLAGS;
use super::interrupts::{self, KEYBOARD};
use super::key_buffer::{self, KeyCodes};
use super::registers::{Halves, Registers, ZERO};
use super::{Bus, Pc};
use crate::pascal::code::error::{Fault, Wanted};
use crate::pascal::code::memory::Memory;
use retrobgi::{InputState, Machine, Stop};
use std::time::Duration;

const RELEASED: u8 = 0x80;
/// A press stays in the port this long, so that a program which looks once a frame sees a tap.
const SHORTEST_PRESS: Duration = Duration::from_millis(40);
/// A script's key is down for this long, and then up for as long.
const SCRIPTED_PRESS: Duration = Duration::from_millis(100);
pub(super) const POLL_TIME: Duration = Duration::from_micros(20);

pub struct Keyboard {
    /// What port $60 holds, and until when at least.
    scan_code: u8,
    held_until: Duration,
    /// Whether the latest code reached the BIOS's handler.
    is_accepted: bool,
    /// Whether the program has read the port, and so may be waiting for a script's key there.
    is_watched: bool,
    /// The scan code of a special key whose 0 has been read.
    second_half: Option<u8>,
}

impl Default for Keyboard {
    /// The last thing that happened was the release of Enter, which started the program.
    fn default() -> Self {
        Self {
            scan_code: 28 | RELEASED,
            held_until: Duration::ZERO,
            is_accepted: false,
            is_watched: false,
            second_half: None,
        }
    }
}

impl Keyboard {
    pub fn read_port(&mut self) -> u8 {
        self.is_watched = true;
        self.scan_code
    }
}

/// Moves the next press or release into the port.
pub fn interrupt(pc: &mut Pc) -> Result<(), Fault> {
    let now = pc.layer.machine.elapsed();
    if now < pc.devices.keyboard.held_until {
        return Ok(());
    }

    let is_hooked = interrupts::is_hooked(&pc.memory, KEYBOARD);
    let keyboard = &mut pc.devices.keyboard;
    if let Some(code) = pc.layer.machine.next_scan_code() {
        if code < RELEASED && code != keyboard.scan_code && !is_hooked {
            keyboard.held_until = now + SHORTEST_PRESS;
        }
        keyboard.scan_code = code;
    } else if (is_hooked || keyboard.is_watched)
        && pc.layer.batch.is_none()
        && let Some(code) = pc.layer.machine.next_scan_code_of_script()?
    {
        keyboard.held_until = now + SCRIPTED_PRESS;
        keyboard.scan_code = code;
    } else {
        return Ok(());
    }
    keyboard.is_accepted = false;

    if pc.devices.interrupts.mask & 2 == 0 {
        interrupts::raise(pc, KEYBOARD)?;
    }
    if !pc.devices.keyboard.is_accepted {
        discard_typed_keys(pc.layer.machine);
    }
    Ok(())
}

/// The BIOS's own handler. The library has already queued the key's character.
pub fn accept(keyboard: &mut Keyboard, memory: &mut Memory) {
    keyboard.is_accepted = true;
    let code = keyboard.scan_code;
    let flags = memory.byte(SHIFT_FLAGS);

    // The right and the left Shift, Ctrl and Alt; and then Scroll, Num and Caps Lock.
    let flags = match [54, 42, 29, 56, 70, 69, 58].iter().position(|&key| key == code & !RELEASED) {
        Some(bit @ ..4) if code >= RELEASED => flags & !(1 << bit),
        Some(bit @ ..4) => flags | 1 << bit,
        Some(bit) if code < RELEASED => flags ^ 1 << bit,
        _ => flags,
    };
    memory.set_byte(SHIFT_FLAGS, flags);
}

/// A script's keys stay, since nobody could type them again.
pub fn discard_typed_keys(machine: &mut Machine) {
    while machine.crt().typed_key().is_some() {}
}

/// For a program that looks at the buffer by hand, and may be about to empty it. So it reads no script.
pub fn look_for_typed_key(bus: &mut Bus) {
    bus.layer.meter.spend(POLL_TIME);
    if key_buffer::is_empty(bus.memory)
        && let Some(key) = bus.layer.machine.crt().typed_key()
    {
        key_buffer::add(bus.memory, KeyCodes::of(bus.layer, key));
    }
}

/// Whether a key can be read, or can within `time`.
fn has_key(pc: &mut Pc, time: Duration) -> Result<bool, Fault> {
    if !key_buffer::is_empty(&pc.memory) {
        return Ok(true);
    }
    Ok(match &mut pc.layer.batch {
        Some(batch) => batch.has_key(),
        None => pc.layer.machine.crt().wait_for_key(time)?,
    })
}

/// The same for [`read_byte`].
pub fn has_byte(pc: &mut Pc, time: Duration) -> Result<bool, Fault> {
    Ok(pc.devices.keyboard.second_half.is_some() || has_key(pc, time)?)
}

/// Waits until the buffer has a key, or the layer has input.
pub(super) fn wait_for_key(pc: &mut Pc, wanted: Wanted) -> Result<(), Fault> {
    if !key_buffer::is_empty(&pc.memory) {
        return Ok(());
    }
    pc.layer.machine.crt().ask()?;

    let is_there = |pc: &Pc, input_state| {
        input_state == InputState::Ready || !key_buffer::is_empty(&pc.memory)
    };
    match pc.wait_for_input(is_there) {
        Ok(true) => Ok(()),
        Ok(false) => Err(lack_of_input(pc.layer.machine, wanted)),
        // The program's own procedures kept the wait going, but no key could have come.
        Err(Fault::Stop(stop))
            if *stop == Stop::TimeUp
                && pc.layer.machine.crt().input_state()? == InputState::Never =>
        {
            Err(lack_of_input(pc.layer.machine, wanted))
        }
        Err(fault) => Err(fault),
    }
}

/// With no script at all, that is an ending. A script that is too short is an error.
fn lack_of_input(machine: &mut Machine, wanted: Wanted) -> Fault {
    if machine.crt().script_is_empty() {
        Fault::NoInput(wanted)
    } else {
        machine.crt().lack_of_input().into()
    }
}

/// Waits for a key, and leaves it in the buffer.
fn peek(pc: &mut Pc) -> Result<KeyCodes, Fault> {
    loop {
        if let Some(key) = key_buffer::first(&pc.memory) {
            return Ok(key);
        }
        if let Some(batch) = &mut pc.layer.batch {
            key_buffer::add(&mut pc.memory, KeyCodes::typing(batch.read_key()?));
            continue;
        }

        wait_for_key(pc, Wanted::Pause)?;
        if key_buffer::is_empty(&pc.memory) {
            let key = pc.layer.machine.crt().read_key()?;
            key_buffer::add(&mut pc.memory, KeyCodes::of(&mut pc.layer, key));
        }
    }
}

fn read_key(pc: &mut Pc) -> Result<KeyCodes, Fault> {
    let key = peek(pc)?;
    key_buffer::take(&mut pc.memory);
    Ok(key)
}

/// A special key is 0, and then its scan code.
pub fn read_byte(pc: &mut Pc) -> Result<u8, Fault> {
    if let Some(scan_code) = pc.devices.keyboard.second_half.take() {
        return Ok(scan_code);
    }

    let key = read_key(pc)?;
    if key.character == 0 {
        pc.devices.keyboard.second_half = Some(key.scan_code);
    }
    Ok(key.character)
}

pub(super) fn serve(pc: &mut Pc, registers: &mut Registers) -> Result<bool, Fault> {
    // The functions for the keyboard of 101 keys are $10 higher.
    match registers.ax.high() & !0x10 {
        0 => registers.ax = read_key(pc)?.into(),
        1 => {
            let has_key = has_key(pc, POLL_TIME)?;
            if has_key {
                registers.ax = peek(pc)?.into();
            }
            registers.set_flag(ZERO, !has_key);
        }
        2 => registers.ax = pc.memory.byte(SHIFT_FLAGS).into(),
        // The rate at which keys repeat is the real keyboard's.
        3 => {}
        5 => {
            let had_room = key_buffer::add(&mut pc.memory, registers.cx.into());
            registers.ax.set_low((!had_room).into());
        }
        _ => return Ok(false),
    }
    Ok(true)
}
