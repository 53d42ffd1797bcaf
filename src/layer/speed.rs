//! How fast emulated time passes, and how much the PC does in it.

use std::num::NonZeroU32;

/// A multiple of the original's pace.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Speed(pub(crate) f64);

impl Speed {
    /// No sleeping at all.
    pub const MAX: Self = Self(f64::INFINITY);

    /// `None` unless `factor` is a finite number of at least 0.001.
    pub fn new(factor: f64) -> Option<Self> {
        (factor.is_finite() && factor >= 0.001).then_some(Self(factor))
    }
}

impl std::fmt::Display for Speed {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        if *self == Self::MAX { f.write_str("max") } else { write!(f, "{}x", self.0) }
    }
}

/// The PC's speed, in DOSBox's cycles. `Delay` takes as long on any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PcSpeed {
    /// It calculates as fast as it can, and draws as on 3,000 cycles, or a CGA on 315.
    #[default]
    Usual,
    /// It draws and calculates as on so many. Even the most calculates more slowly than usual.
    Cycles(NonZeroU32),
    /// It draws as on so many, and calculates as usual.
    DrawingCycles(NonZeroU32),
}

/// Which way a person changes a speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// Slower.
    Down,
    /// Faster.
    Up,
}

impl PcSpeed {
    /// Those that drawing takes, if they are not the usual ones.
    pub fn drawing_cycles(self) -> Option<NonZeroU32> {
        match self {
            Self::Usual => None,
            Self::Cycles(cycles) | Self::DrawingCycles(cycles) => Some(cycles),
        }
    }

    /// The next speed, at which nothing goes the other way. `usual` are the adapter's own cycles.
    pub(crate) fn turned(self, turn: Turn, usual: u32) -> Self {
        const STEPS: [u32; 11] =
            [100, 200, 400, 800, 1500, 3000, 10_000, 20_000, 50_000, 100_000, 300_000];
        let now = self.drawing_cycles().map_or(usual, NonZeroU32::get);
        let steps = STEPS.into_iter().chain([usual]);
        let next = match turn {
            Turn::Down => steps.filter(|&cycles| cycles < now).max(),
            Turn::Up => steps.filter(|&cycles| cycles > now).min(),
        };

        match (self, turn, next.and_then(NonZeroU32::new)) {
            (Self::Usual, Turn::Down, _) => NonZeroU32::new(usual).map_or(self, Self::Cycles),
            (Self::Cycles(_), Turn::Up, _) if now == usual => Self::Usual,
            (.., None) => self,
            (Self::Cycles(_), _, Some(next)) => Self::Cycles(next),
            (.., Some(next)) if next.get() == usual => Self::Usual,
            (.., Some(next)) => Self::DrawingCycles(next),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The cycles of drawing and of calculating.
    fn rates(speed: PcSpeed, usual: u32) -> [u32; 2] {
        let drawing = speed.drawing_cycles().map_or(usual, NonZeroU32::get);
        [drawing, if let PcSpeed::Cycles(_) = speed { drawing } else { u32::MAX }]
    }

    #[test]
    fn each_step_goes_the_way_that_it_says_and_can_be_taken_back() {
        for usual in [315, 3000] {
            let mut speed = PcSpeed::Cycles(NonZeroU32::new(100).unwrap());
            let mut steps = 0;
            while let faster = speed.turned(Turn::Up, usual)
                && faster != speed
            {
                let [before, after] = [speed, faster].map(|speed| rates(speed, usual));
                assert!(before[0] <= after[0] && before[1] <= after[1] && before != after);
                assert_eq!(faster.turned(Turn::Down, usual), speed);
                (speed, steps) = (faster, steps + 1);
            }
            assert!(steps > 10 && rates(speed, usual) == [300_000, u32::MAX]);
        }
    }
}
