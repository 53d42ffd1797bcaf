//! Notices what a slow program spends its time on, so that a person can be told the right key.

use crate::clock::Nanos;

/// What it is judged over. Two such stretches in a row must agree.
const STRETCH: Nanos = 1_500_000_000;
const LONG_DELAY: Nanos = 500_000_000;

/// What holds a program up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Slowdown {
    /// It needs a faster PC.
    Drawing,
    /// On a fast PC Turbo Pascal's Delay was too short, so authors asked for far too much.
    Delays,
}

#[derive(Default)]
pub struct SlowdownMeter {
    pub current: Option<Slowdown>,
    of_last_stretch: Option<Slowdown>,
    all: Nanos,
    drawing: Nanos,
    long_delays: Nanos,
}

impl SlowdownMeter {
    #[inline]
    pub fn count(&mut self, drawing: Nanos, waiting: Nanos) {
        self.all = self.all.saturating_add(drawing).saturating_add(waiting);
        self.drawing = self.drawing.saturating_add(drawing);
        if waiting >= LONG_DELAY {
            self.long_delays = self.long_delays.saturating_add(waiting);
        }
        if self.all >= STRETCH {
            self.judge();
        }
    }

    fn judge(&mut self) {
        let parts = [(self.drawing, Slowdown::Drawing), (self.long_delays, Slowdown::Delays)];
        let most = parts.into_iter().find(|&(part, _)| part >= self.all / 4 * 3);
        let of_last_stretch = most.map(|(_, slowdown)| slowdown);
        let current = of_last_stretch.filter(|_| of_last_stretch == self.of_last_stretch);
        *self = Self { current, of_last_stretch, ..Self::default() };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// After six seconds of turns with so many milliseconds of drawing and of waiting.
    fn verdict(drawing: Nanos, waiting: Nanos) -> Option<Slowdown> {
        let mut slowdowns = SlowdownMeter::default();
        for _ in 0..6000 / (drawing + waiting) {
            slowdowns.count(drawing * 1_000_000, waiting * 1_000_000);
        }
        slowdowns.current
    }

    #[test]
    fn only_much_drawing_or_repeated_long_delays_hold_a_program_up() {
        assert_eq!(verdict(90, 2), Some(Slowdown::Drawing));
        assert_eq!(verdict(5, 1000), Some(Slowdown::Delays));
        assert_eq!([verdict(20, 80), verdict(0, 6000)], [None, None]);
    }
}
