//! One of the timer chip's channels, which counts pulses down from its divisor, again and again.

use super::dos::calendar::TICK;
use super::registers::{Halves, word};
use std::time::Duration;

/// What a count of 0 stands for. The BIOS's tick is so many pulses.
pub const FULL_DIVISOR: u32 = 1 << 16;

/// Which bytes of a count go through the channel's port.
#[derive(Clone, Copy)]
enum Access {
    Low,
    High,
    /// The low one first.
    Both,
}

pub struct Counter {
    pub count: u16,
    pub started: Duration,
    access: Access,
    low_byte_written: Option<u8>,
    high_byte_to_read: Option<u8>,
    /// What a program has asked to be held for its next reading.
    latched: Option<u16>,
}

impl Counter {
    pub fn new(count: u16) -> Self {
        let access = Access::Both;
        Self {
            count,
            started: Duration::ZERO,
            access,
            low_byte_written: None,
            high_byte_to_read: None,
            latched: None,
        }
    }

    pub fn period(&self) -> Duration {
        TICK * self.divisor() / FULL_DIVISOR
    }

    fn divisor(&self) -> u32 {
        u32::from(self.count.wrapping_sub(1)) + 1
    }

    pub fn command(&mut self, byte: u8, now: Duration) {
        let access = match byte >> 4 & 3 {
            1 => Access::Low,
            2 => Access::High,
            3 => Access::Both,
            _ => {
                self.latched = Some(self.left(now));
                self.high_byte_to_read = None;
                return;
            }
        };
        *self = Self { access, started: self.started, ..Self::new(self.count) };
    }

    pub fn write(&mut self, byte: u8, now: Duration) {
        self.count = match (self.access, self.low_byte_written.take()) {
            (Access::Low, _) => byte.into(),
            (Access::High, _) => word(byte, 0),
            (Access::Both, Some(low)) => word(byte, low),
            (Access::Both, None) => return self.low_byte_written = Some(byte),
        };
        self.started = now;
    }

    pub fn read(&mut self, now: Duration) -> u8 {
        if let Some(high) = self.high_byte_to_read.take() {
            return high;
        }
        let left = self.latched.take().unwrap_or(self.left(now));
        if let Access::Both = self.access {
            self.high_byte_to_read = Some(left.high());
        }
        if let Access::High = self.access { left.high() } else { left.low() }
    }

    /// Its square wave is high for the first half of each round.
    pub fn output(&self, now: Duration) -> bool {
        u32::from(self.left(now)) >= self.divisor() / 2
    }

    fn left(&self, now: Duration) -> u16 {
        let pulses = now.saturating_sub(self.started).as_nanos() * u128::from(FULL_DIVISOR)
            / TICK.as_nanos();
        (self.divisor() - 1 - (pulses % u128::from(self.divisor())) as u32) as u16
    }
}
