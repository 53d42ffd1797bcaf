//! The speaker's ports: the timer's third channel makes the wave, and port $61 lets it through.

use super::registers::{Halves, word};
use retrobgi::Tone;
use std::num::NonZeroU16;

/// The bits of port $61.
const TIMER_RUNS: u8 = 1;
const SPEAKER_ON: u8 = 2;

/// Which bytes of the count a program writes.
#[derive(Clone, Copy)]
enum Writing {
    Low,
    High,
    /// The low one first, which is kept here until the other comes.
    Both(Option<u8>),
}

pub struct Speaker {
    pub gate: u8,
    divisor: u16,
    writing: Writing,
}

impl Default for Speaker {
    /// The BIOS leaves the timer set for its beep.
    fn default() -> Self {
        Self { gate: 0, divisor: 1331, writing: Writing::Both(None) }
    }
}

impl Speaker {
    pub fn command(&mut self, byte: u8) {
        match byte >> 4 & 3 {
            1 => self.writing = Writing::Low,
            2 => self.writing = Writing::High,
            3 => self.writing = Writing::Both(None),
            _ => {}
        }
    }

    pub fn write_count(&mut self, byte: u8) {
        match self.writing {
            Writing::Low => self.divisor = byte.into(),
            Writing::High => self.divisor = word(byte, 0),
            Writing::Both(None) => self.writing = Writing::Both(Some(byte)),
            Writing::Both(Some(low)) => {
                self.divisor = word(byte, low);
                self.writing = Writing::Both(None);
            }
        }
    }

    /// The count does not run down here.
    pub fn read_count(&self) -> u8 {
        self.divisor.low()
    }

    pub fn tone(&self) -> Tone {
        match (self.gate & SPEAKER_ON != 0, self.gate & TIMER_RUNS != 0) {
            (false, _) => Tone::Silent,
            (true, false) => Tone::Pushed,
            // A count of 0 is the longest.
            (true, true) => Tone::Square(NonZeroU16::new(self.divisor).unwrap_or(NonZeroU16::MAX)),
        }
    }
}
