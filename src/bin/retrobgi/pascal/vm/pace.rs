//! How long calculation takes.

use std::num::NonZeroU32;
use std::time::Duration;

/// The machine looks up from its work this often, to let time pass.
const SLICE: Duration = Duration::from_micros(200);

#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// An instruction is a tick, which is a nanosecond: about what it really takes. Only a loop
    /// that does nothing but count takes its recorded time.
    Fast,
    /// As on so many of DOSBox's cycles. A tick is 100 ns of the recordings, which were made on 3,000.
    Cycles(NonZeroU32),
}

impl Pace {
    /// The ticks of something that was recorded to take `nanos`.
    pub fn recorded(self, nanos: u32) -> u32 {
        match self {
            Self::Fast => nanos,
            Self::Cycles(_) => nanos.div_ceil(100),
        }
    }

    /// The ticks of a calculation that was recorded to take `nanos`, and is no delay.
    pub fn calculation(self, nanos: u32) -> u32 {
        match self {
            Self::Fast => nanos / 4000 + 1,
            Self::Cycles(_) => self.recorded(nanos),
        }
    }

    pub fn time(self, ticks: u64) -> Duration {
        Duration::from_nanos(match self {
            Self::Fast => ticks,
            Self::Cycles(cycles) => ticks * 300_000 / u64::from(cycles.get()),
        })
    }

    pub fn ticks(self, time: Duration) -> i64 {
        let nanos = time.as_nanos() as u64;
        (match self {
            Self::Fast => nanos,
            Self::Cycles(cycles) => nanos * u64::from(cycles.get()) / 300_000,
        }) as i64
    }

    pub fn slice(self) -> i64 {
        self.ticks(SLICE)
    }
}
