//! The keyboard as the BIOS has it: scan codes, the shift flags, the buffer and interrupt $16.

use super::data_area::{KEYS, KEYS_HEAD, KEYS_TAIL, SHIFT_FLAGS};
use super::interrupts::{self, KEYBOARD};
use super::registers::{Halves, Registers, ZERO};
use crate::calls::keys;
use crate::pascal::vm::Vm;
use crate::pascal::vm::error::Fault;
use std::time::Duration;

const RELEASED: u8 = 0x80;
/// The buffer is a ring of words, one of which stays empty.
const SLOTS: u16 = 16;
/// A press stays in the port this long, so that a program which looks once a frame sees a tap.
const SHORTEST_PRESS: Duration = Duration::from_millis(40);
/// A script's key is down for this long, and then up for as long.
const SCRIPTED_PRESS: Duration = Duration::from_millis(100);
const POLL_TIME: Duration = Duration::from_micros(20);

pub struct Keyboard {
    /// What port $60 holds, and until when at least.
    scan_code: u8,
    held_until: Duration,
    /// Whether the latest code reached the BIOS's handler.
    is_accepted: bool,
    /// Whether the program has read the port, and so may be waiting for a script's key there.
    is_watched: bool,
}

impl Default for Keyboard {
    /// The last thing that happened was the release of Enter, which started the program.
    fn default() -> Self {
        Self {
            scan_code: 28 | RELEASED,
            held_until: Duration::ZERO,
            is_accepted: false,
            is_watched: false,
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
pub fn interrupt(vm: &mut Vm) -> Result<(), Fault> {
    let now = vm.units.pc.elapsed();
    if now < vm.devices.keyboard.held_until {
        return Ok(());
    }

    let is_hooked = interrupts::is_hooked(vm, KEYBOARD);
    let keyboard = &mut vm.devices.keyboard;
    if let Some(code) = vm.units.pc.next_scan_code() {
        if code < RELEASED && code != keyboard.scan_code && !is_hooked {
            keyboard.held_until = now + SHORTEST_PRESS;
        }
        keyboard.scan_code = code;
    } else if (is_hooked || keyboard.is_watched)
        && vm.units.batch.is_none()
        && let Some(code) = vm.units.pc.next_scan_code_of_script()?
    {
        keyboard.held_until = now + SCRIPTED_PRESS;
        keyboard.scan_code = code;
    } else {
        return Ok(());
    }
    keyboard.is_accepted = false;

    if vm.devices.interrupts.mask & 2 == 0 {
        interrupts::raise(vm, KEYBOARD)?;
    }
    if !vm.devices.keyboard.is_accepted {
        discard_typed_keys(vm);
    }
    Ok(())
}

/// The BIOS's own handler. The library has already queued the key's character.
pub fn accept(vm: &mut Vm) {
    vm.devices.keyboard.is_accepted = true;
    let code = vm.devices.keyboard.scan_code;
    let flags = vm.memory.byte(SHIFT_FLAGS);

    // The right and the left Shift, Ctrl and Alt; and then Scroll, Num and Caps Lock.
    let flags = match [54, 42, 29, 56, 70, 69, 58].iter().position(|&key| key == code & !RELEASED) {
        Some(bit @ ..4) if code >= RELEASED => flags & !(1 << bit),
        Some(bit @ ..4) => flags | 1 << bit,
        Some(bit) if code < RELEASED => flags ^ 1 << bit,
        _ => flags,
    };
    vm.memory.set_byte(SHIFT_FLAGS, flags);
}

/// A script's keys stay, since nobody could type them again.
pub fn discard_typed_keys(vm: &mut Vm) {
    while vm.units.pc.crt().typed_key().is_some() {}
}

pub fn look_for_key(vm: &mut Vm) -> Result<(), Fault> {
    vm.wait(POLL_TIME)?;
    if vm.units.keys.is_empty()
        && let Some(key) = vm.units.pc.crt().typed_key()
    {
        vm.units.keys.push_back(keys::as_word(key, vm.units.pc.code_page()));
    }
    Ok(())
}

/// The slot that lies `count` after the one that the head points at.
fn slot(vm: &Vm, count: u16) -> u16 {
    (vm.memory.word(KEYS_HEAD).wrapping_sub(KEYS.offset) / 2 + count) % SLOTS
}

pub fn show_buffer(vm: &mut Vm) {
    for (count, &key) in (0..).zip(&vm.units.keys) {
        vm.memory.set_word(KEYS.plus(2 * slot(vm, count)), key);
    }
    vm.memory.set_word(KEYS_TAIL, KEYS.offset + 2 * slot(vm, vm.units.keys.len() as u16));
}

/// After a program has changed the buffer by hand, most often to empty it.
pub fn take_buffer(vm: &mut Vm) {
    let had_keys = !vm.units.keys.is_empty();
    let places = (0..SLOTS - 1).map(|count| KEYS.plus(2 * slot(vm, count)));
    let filled = places.take_while(|place| place.offset != vm.memory.word(KEYS_TAIL));
    vm.units.keys = filled.map(|place| vm.memory.word(place)).collect();

    if had_keys && vm.units.keys.is_empty() {
        discard_typed_keys(vm);
    }
}

/// Unlike a look at the buffer, this reads a script too.
pub fn peek(vm: &mut Vm) -> Result<Option<u16>, Fault> {
    Ok(keys::peek(&mut vm.units, POLL_TIME)?)
}

pub fn serve(vm: &mut Vm, registers: &mut Registers) -> Result<bool, Fault> {
    // The functions for the keyboard of 101 keys are $10 higher.
    match registers.ax.high() & !0x10 {
        0 => registers.ax = keys::take(&mut vm.units)?,
        1 => {
            let key = peek(vm)?;
            registers.ax = key.unwrap_or(registers.ax);
            registers.set_flag(ZERO, key.is_none());
        }
        2 => registers.ax = vm.memory.byte(SHIFT_FLAGS).into(),
        // The rate at which keys repeat is the real keyboard's.
        3 => {}
        5 => {
            let is_full = vm.units.keys.len() >= usize::from(SLOTS - 1);
            if !is_full {
                vm.units.keys.push_back(registers.cx);
            }
            registers.ax.set_low(is_full.into());
        }
        _ => return Ok(false),
    }
    Ok(true)
}
