//! The emulated PC's time, which passes by delays and by the cost of drawing.

use crate::video::Adapter;
use std::time::Duration;

/// A unit of drawing.
pub enum Work {
    Pixel,
    FilledRow,
    /// Setting up one row of a PutImage, whose pixels are charged as well.
    ImageRow,
}

#[derive(Default)]
pub struct Clock {
    /// Passed on the emulated PC, and not yet waited for.
    owed_nanos: u64,
    /// For a program that has no original, and so sets its whole pace by delays.
    pub free_drawing: bool,
}

impl Clock {
    /// The costs are fitted to the recorded times of PILAS: at 315 DOSBox cycles, about an XT, for
    /// CGA, and at 3,000 for the others.
    pub fn charge(&mut self, adapter: Adapter, work: Work, count: u64) {
        let nanos = match (adapter, work) {
            _ if self.free_drawing => 0,
            (Adapter::Cga, Work::Pixel) => 8_000,
            (Adapter::Cga, Work::FilledRow) => 397_000,
            (Adapter::Cga, Work::ImageRow) => 250_000,
            (_, Work::Pixel) => 2_740,
            (_, Work::FilledRow) => 31_000,
            (_, Work::ImageRow) => 85_700,
        };
        self.owed_nanos = self.owed_nanos.saturating_add(nanos * count);
    }

    /// The cost of all drawing since the last call.
    pub fn take(&mut self) -> Duration {
        Duration::from_nanos(std::mem::take(&mut self.owed_nanos))
    }
}
