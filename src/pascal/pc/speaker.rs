//! The speaker's ports: the timer's third channel makes the wave, and port $61 lets it through.

use super::counter::Counter;
use retrobgi::Tone;
use std::num::NonZeroU16;
use std::time::Duration;

/// The bits of port $61.
const TIMER_RUNS: u8 = 1;
const SPEAKER_ON: u8 = 2;
const REFRESH: u8 = 0x10;
const TIMER_OUTPUT: u8 = 0x20;
/// The memory's refresh bit turns over this often, and programs time themselves by it.
const REFRESH_TIME: Duration = Duration::from_nanos(15_085);

pub struct Speaker {
    pub gate: u8,
    pub counter: Counter,
}

impl Default for Speaker {
    /// The BIOS leaves the timer set for its beep.
    fn default() -> Self {
        Self { gate: 0, counter: Counter::new(1331) }
    }
}

impl Speaker {
    pub fn read_gate(&self, now: Duration) -> u8 {
        let is_refreshing = (now.as_nanos() / REFRESH_TIME.as_nanos()) % 2 == 1;
        let is_high = self.gate & TIMER_RUNS == 0 || self.counter.output(now);
        self.gate & !(REFRESH | TIMER_OUTPUT)
            | (REFRESH * u8::from(is_refreshing))
            | (TIMER_OUTPUT * u8::from(is_high))
    }

    pub fn tone(&self) -> Tone {
        match (self.gate & SPEAKER_ON != 0, self.gate & TIMER_RUNS != 0) {
            (false, _) => Tone::Silent,
            (true, false) => Tone::Pushed,
            // A count of 0 is the longest.
            (true, true) => {
                Tone::Square(NonZeroU16::new(self.counter.count).unwrap_or(NonZeroU16::MAX))
            }
        }
    }
}
