//! The pace that a person chooses with keys, and the options that would start a run at it.

use crate::Speed;
use std::num::NonZeroU32;

/// The PC's speeds in DOSBox's cycles, with 0 for the usual one, which draws as on 3,000.
const CYCLES: [u32; 12] =
    [100, 200, 400, 800, 1500, 3000, 0, 10_000, 20_000, 50_000, 100_000, 300_000];
const USUAL: u32 = 3001;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Turn {
    Down,
    Up,
}

pub fn next_cycles(now: Option<NonZeroU32>, turn: Turn) -> Option<NonZeroU32> {
    let rank = |cycles: Option<NonZeroU32>| cycles.map_or(USUAL, NonZeroU32::get);
    let mut all = CYCLES.into_iter().map(NonZeroU32::new);
    let next = match turn {
        Turn::Down => all.rfind(|&cycles| rank(cycles) < rank(now)),
        Turn::Up => all.find(|&cycles| rank(cycles) > rank(now)),
    };
    next.unwrap_or(now)
}

/// Each has a space before it.
pub fn options_for(cycles: Option<NonZeroU32>, speed: Speed) -> String {
    let cycles = cycles.map(|cycles| format!(" --cycles {cycles}"));
    let speed = match speed {
        Speed::MAX => Some(" --speed max".into()),
        Speed(1.0) => None,
        Speed(times) => Some(format!(" --speed {times}")),
    };
    cycles.into_iter().chain(speed).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_speed_is_between_3000_and_10000_and_the_ends_hold() {
        let next = |now, turn| next_cycles(NonZeroU32::new(now), turn).map_or(0, NonZeroU32::get);
        assert_eq!([0, 3000, 500, 100].map(|now| next(now, Turn::Down)), [3000, 1500, 400, 100]);
        assert_eq!(
            [0, 3000, 500, 900_000].map(|now| next(now, Turn::Up)),
            [10_000, 0, 800, 900_000]
        );
    }
}
