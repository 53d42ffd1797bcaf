//! How long the PC takes. All costs are given in nanoseconds on the 3,000 cycles of the recordings.

use retrobgi::PcSpeed;
use std::num::NonZeroU32;
use std::ops::AddAssign;
use std::time::Duration;

const RECORDED_CYCLES: u32 = 3000;
/// One of the processor's instructions is one cycle.
pub const INSTRUCTION: u32 = 1_000_000 / RECORDED_CYCLES;
const NANOS_PER_RECORDED_TICK: u32 = 100;

/// The machine looks up from its work this often, to let time pass.
const SLICE: Duration = Duration::from_micros(200);

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Pace {
    /// A step of calculation is a tick, which is a nanosecond: about what it really takes. Only a
    /// loop that does nothing but count takes its recorded time.
    #[default]
    Fast,
    /// As on so many of DOSBox's cycles. A tick is 100 ns of the recordings.
    Cycles(NonZeroU32),
}

/// An instruction's time at each [`Pace`].
#[derive(Clone, Copy, Default)]
pub struct Ticks {
    /// Only one that may leave a straight run of code has any. It carries those of that whole run.
    pub fast: u32,
    pub recorded: u32,
}

impl AddAssign for Ticks {
    fn add_assign(&mut self, more: Self) {
        self.fast = self.fast.saturating_add(more.fast);
        self.recorded += more.recorded;
    }
}

/// A calculation's ticks at the fast pace.
pub fn fast_ticks(nanos: u32) -> u32 {
    nanos / 4000 + 1
}

/// Anything's ticks at any other.
pub fn recorded_ticks(nanos: u32) -> u32 {
    nanos.div_ceil(NANOS_PER_RECORDED_TICK)
}

impl Pace {
    fn time(self, ticks: u64) -> Duration {
        let nanos_on_one_cycle = u64::from(NANOS_PER_RECORDED_TICK * RECORDED_CYCLES);
        Duration::from_nanos(match self {
            Self::Fast => ticks,
            Self::Cycles(cycles) => ticks * nanos_on_one_cycle / u64::from(cycles.get()),
        })
    }

    fn ticks(self, time: Duration) -> i64 {
        let nanos_on_one_cycle = u64::from(NANOS_PER_RECORDED_TICK * RECORDED_CYCLES);
        let nanos = time.as_nanos() as u64;
        (match self {
            Self::Fast => nanos,
            Self::Cycles(cycles) => nanos * u64::from(cycles.get()) / nanos_on_one_cycle,
        }) as i64
    }
}

/// The PC's speed, and the work that it has done since emulated time last passed.
#[derive(Default)]
pub struct Meter {
    speed: PcSpeed,
    pace: Pace,
    /// When this is below zero, time must pass.
    pub ticks_left: i64,
    ticks_granted: i64,
}

impl Meter {
    pub fn pace(&self) -> Pace {
        self.pace
    }

    pub fn speed(&self) -> PcSpeed {
        self.speed
    }

    /// Work that is not yet counted keeps its time.
    pub fn set_speed(&mut self, speed: PcSpeed) {
        let pace =
            if let PcSpeed::Cycles(cycles) = speed { Pace::Cycles(cycles) } else { Pace::Fast };
        let spent = self.take_time();
        *self = Self { speed, pace, ticks_left: 0, ticks_granted: 0 };
        self.spend(spent);
    }

    /// Counts a calculation.
    #[inline]
    pub fn work(&mut self, nanos: u32) {
        self.work_taking(fast_ticks(nanos), nanos);
    }

    /// Counts work whose time at the fast pace is not that of a calculation.
    #[inline]
    pub fn work_taking(&mut self, fast_ticks: u32, nanos: u32) {
        self.ticks_left -= self.ticks_for(fast_ticks, nanos);
    }

    #[inline]
    pub fn ticks_for(&self, fast_ticks: u32, nanos: u32) -> i64 {
        i64::from(if self.pace == Pace::Fast { fast_ticks } else { recorded_ticks(nanos) })
    }

    /// Counts what takes as long on any PC.
    pub fn spend(&mut self, time: Duration) {
        self.ticks_left -= self.pace.ticks(time);
    }

    /// How long a call takes that was recorded to take `time`.
    #[inline]
    pub fn scaled(&self, time: Duration) -> Duration {
        self.speed.drawing_cycles().map_or(time, |cycles| time * RECORDED_CYCLES / cycles.get())
    }

    pub fn is_overdue_by(&self, time: Duration) -> bool {
        self.ticks_left < -self.pace.ticks(time)
    }

    /// Returns the time of the work so far, and starts a new slice.
    #[inline(always)]
    pub fn take_time(&mut self) -> Duration {
        let spent = self.ticks_granted - self.ticks_left;
        self.ticks_granted = self.pace.ticks(SLICE);
        self.ticks_left = self.ticks_granted;
        self.pace.time(spent as u64)
    }
}
