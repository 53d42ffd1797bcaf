//! The emulated PC's time, which passes by delays and by the cost of drawing.

use crate::video::Adapter;
use crate::{PcSpeed, Stop};
use std::time::Duration;

/// A unit of drawing.
#[derive(Clone, Copy)]
pub enum Work {
    SetColor,
    SetFillStyle,
    PutPixel,
    /// Setting up a line, whose pixels are charged as well. The same goes for the other figures.
    Line,
    LinePixel,
    Bar,
    BarRow,
    ClearedRow,
    Curve,
    CurvePixel,
    /// A row of a filled ellipse, polygon or flood.
    ShapeRow,
    Letter,
    ImageRow,
    ImagePixel,
}

/// Plain nanoseconds, since time passes after every pixel and a `Duration` is slow to add.
pub type Nanos = u64;

pub fn nanos(time: Duration) -> Nanos {
    time.as_nanos().try_into().unwrap_or(Nanos::MAX)
}

pub fn usual_cycles(adapter: Adapter) -> u32 {
    if adapter == Adapter::Cga { 315 } else { 3000 }
}

#[derive(Default)]
pub struct Clock {
    pub elapsed: Nanos,
    /// Time stops here, and the program with it.
    pub limit: Option<Nanos>,
    /// What drawing has cost since the last wait.
    drawing_nanos: u64,
    /// For a program that has no original, and so sets its whole pace by delays.
    pub free_drawing: bool,
    pub speed: PcSpeed,
}

impl Clock {
    /// The costs are fitted to `tests/reference/pace.tsv`, and those of images to PILAS's recorded
    /// walks. An EGA or a VGA is in a PC of 3,000 DOSBox cycles, and a CGA in one of 315, an XT.
    #[inline]
    pub fn charge(&mut self, adapter: Adapter, work: Work, count: u64) {
        let is_cga = adapter == Adapter::Cga;
        let usual_cycles = u64::from(usual_cycles(adapter));
        let scaled = |nanos: u64| if is_cga { nanos * 3000 / 315 } else { nanos };
        let nanos = match work {
            _ if self.free_drawing => 0,
            Work::SetColor => scaled(12_000),
            Work::SetFillStyle => scaled(86_000),
            Work::PutPixel => scaled(45_000),
            Work::Line => scaled(75_000),
            Work::LinePixel => scaled(4_050),
            Work::Bar => scaled(50_000),
            Work::BarRow => scaled(24_000),
            Work::ClearedRow => scaled(11_500),
            Work::Curve => scaled(200_000),
            Work::CurvePixel => scaled(40_000),
            Work::ShapeRow => scaled(133_000),
            Work::Letter => scaled(435_000),
            // A CGA moves one plane of pixels where the others move four.
            Work::ImageRow if is_cga => 250_000,
            Work::ImageRow => 85_700,
            Work::ImagePixel if is_cga => 8_000,
            Work::ImagePixel => 2_740,
        };
        let nanos = self
            .speed
            .drawing_cycles()
            .map_or(nanos * count, |cycles| nanos * count * usual_cycles / u64::from(cycles.get()));
        self.drawing_nanos = self.drawing_nanos.saturating_add(nanos);
    }

    /// The cost of all drawing since the last call.
    #[inline]
    pub fn take_drawing_time(&mut self) -> Nanos {
        std::mem::take(&mut self.drawing_nanos)
    }

    /// Adds `time` to the clock, or as much as the limit leaves, and returns that.
    #[inline]
    pub fn advance(&mut self, time: Nanos) -> Nanos {
        let time = time.min(self.limit.unwrap_or(Nanos::MAX).saturating_sub(self.elapsed));
        self.elapsed += time;
        time
    }

    #[inline]
    pub fn check_limit(&self) -> Result<(), Stop> {
        match self.limit {
            Some(limit) if self.elapsed >= limit => Err(Stop::TimeUp),
            _ => Ok(()),
        }
    }
}
