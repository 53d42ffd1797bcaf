//! As much of a PC as Pascal programs reach for: fixed addresses, ports, and the services of the
//! BIOS, DOS and the mouse driver. The devices themselves are the library's.

pub mod bus;
mod data_area;
mod dos;
mod fonts;
pub mod interrupts;
mod keyboard;
mod mouse;
mod palette;
pub mod ports;
mod registers;
mod speaker;
mod timer;
mod video;
pub mod x86;

pub use data_area::TICKS as BIOS_TICKS;
pub use timer::set_ticks_from_clock;

use super::vm::Vm;
use crate::pascal::syntax::Position;
use std::time::Duration;

/// A program that goes through every port gets notes on only so many.
const MAX_MISSING: usize = 10;

#[derive(Default)]
pub struct Devices {
    /// The emulated time at which a device may next want to interrupt.
    pub next_check: Duration,
    cpu: x86::State,
    interrupts: interrupts::Controller,
    keyboard: keyboard::Keyboard,
    mouse: mouse::Driver,
    timer: timer::Timer,
    speaker: speaker::Speaker,
    /// Which field of the battery's clock is read next.
    cmos_index: u8,
    /// What was asked for and is not there, with the first place that asked.
    pub missing: Vec<(String, Option<Position>)>,
}

/// Fills in what the BIOS has left in memory when a program starts.
pub fn switch_on(vm: &mut Vm) {
    interrupts::set_default_vectors(vm);
    data_area::fill(vm);
    fonts::fill_rom(vm);
    set_ticks_from_clock(vm);
}

fn note_missing(vm: &mut Vm, what: String) {
    let missing = &vm.devices.missing;
    if missing.len() < MAX_MISSING && missing.iter().all(|(noted, _)| *noted != what) {
        let place = vm.user_place().map(|(place, _)| place);
        vm.devices.missing.push((what, place));
    }
}
