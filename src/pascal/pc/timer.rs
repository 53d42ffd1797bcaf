//! The timer chip, the BIOS's count of its ticks, and interrupt $1A.

use super::Pc;
use super::counter::Counter;
use super::dos::Dos;
use super::interrupts::{self, TIMER, USER_TIMER};
use super::registers::{CARRY, Halves, Registers, word};
use crate::pascal::code::error::Fault;
use crate::pascal::code::memory::{BIOS_TICKS, Memory, Pointer};
use retrobgi::Pacing;
use std::time::Duration;

const TICKS_A_DAY: u32 = 1_573_040;
/// Faster interrupts would leave the program no time of its own.
const SHORTEST_PERIOD: Duration = Duration::from_micros(200);
/// A program's procedure makes up for no more ticks than this at once.
const MAX_LATE_CALLS: u32 = 20;

/// The chip's first channel, which interrupts.
pub struct Timer {
    pub counter: Counter,
    last_tick: Duration,
}

impl Default for Timer {
    fn default() -> Self {
        Self { counter: Counter::new(0), last_tick: Duration::ZERO }
    }
}

impl Timer {
    fn period(&self) -> Duration {
        self.counter.period().max(SHORTEST_PERIOD)
    }

    pub fn next_tick(&self) -> Duration {
        self.last_tick + self.period()
    }

    pub fn write(&mut self, byte: u8, now: Duration) {
        self.counter.write(byte, now);
        self.last_tick = self.last_tick.max(self.counter.started);
    }
}

pub fn interrupt(pc: &mut Pc) -> Result<(), Fault> {
    let timer = &mut pc.devices.timer;
    let late = pc.layer.machine.elapsed().saturating_sub(timer.last_tick);
    let count = u32::try_from(late.as_nanos() / timer.period().as_nanos()).unwrap_or(u32::MAX);
    timer.last_tick += timer.period() * count;
    if pc.devices.interrupts.mask & 1 != 0 {
        return Ok(());
    }

    if !interrupts::is_hooked(&pc.memory, TIMER) {
        add_ticks(&mut pc.memory, count.saturating_sub(MAX_LATE_CALLS));
    }
    if [TIMER, USER_TIMER].into_iter().any(|number| interrupts::is_hooked(&pc.memory, number)) {
        pc.layer.machine.note_pacing(Pacing::Clock);
    }
    for _ in 0..count.min(MAX_LATE_CALLS) {
        interrupts::raise(pc, TIMER)?;
    }
    Ok(())
}

/// The BIOS's own handler.
pub fn tick(pc: &mut Pc) -> Result<(), Fault> {
    add_ticks(&mut pc.memory, 1);
    // A vector that leads back here would never end.
    if interrupts::is_hooked(&pc.memory, USER_TIMER) {
        interrupts::raise(pc, USER_TIMER)?;
    }
    Ok(())
}

fn add_ticks(memory: &mut Memory, count: u32) {
    let ticks = memory.long(BIOS_TICKS).cast_unsigned().wrapping_add(count) % TICKS_A_DAY;
    memory.set_long(BIOS_TICKS, ticks.cast_signed());
}

/// For the microseconds in CX and DX.
pub fn wait(pc: &mut Pc, registers: &mut Registers) -> Result<(), Fault> {
    registers.set_flag(CARRY, false);
    pc.layer.machine.note_pacing(Pacing::Clock);
    pc.wait(Duration::from_micros(u64::from(registers.cx) << 16 | u64::from(registers.dx)))
}

pub fn serve(dos: &mut Dos, registers: &mut Registers) -> bool {
    dos.layer.machine.note_pacing(Pacing::Clock);
    match registers.ax.high() {
        0 => {
            registers.dx = dos.memory.word(BIOS_TICKS);
            registers.cx = dos.memory.word(BIOS_TICKS.plus(2));
            registers.ax.set_low(0);
        }
        1 => dos.memory.set_long(BIOS_TICKS, Pointer::new(registers.cx, registers.dx).into()),
        2 => {
            let [hour, minute, second, _] = dos.battery_time().map(packed_decimal);
            registers.cx = word(hour, minute);
            registers.dx = word(second, 0);
        }
        4 => {
            let [year, month, day, _] = dos.date();
            registers.cx = word(packed_decimal(year / 100), packed_decimal(year));
            registers.dx = word(packed_decimal(month), packed_decimal(day));
        }
        _ => return false,
    }
    true
}

/// The last two digits, in four bits each.
pub fn packed_decimal(number: u16) -> u8 {
    (number / 10 % 10 * 16 + number % 10) as u8
}
