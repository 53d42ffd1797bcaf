//! Turbo Pascal 7's random numbers.

use rand::rand_core::utils;
use rand::{Rng, SeedableRng, TryRng};
use std::convert::Infallible;

/// Turbo Pascal 7's generator, which is also a generator for the `rand` crate.
///
/// ```
/// let mut rng = retrobgi::TurboRng::new(0);
/// assert_eq!([(); 4].map(|()| rng.below(100)), [0, 3, 86, 20]);
/// ```
#[derive(Clone, Debug)]
pub struct TurboRng(u32);

impl TurboRng {
    /// `RandSeed := seed`.
    pub fn new(seed: u32) -> Self {
        Self(seed)
    }

    /// `RandSeed := seed`, or with no seed `Randomize`.
    pub fn seeded(seed: Option<u32>) -> Self {
        // A browser's page must lend the seed.
        #[cfg(not(target_family = "wasm"))]
        let seed = seed.or_else(|| Some(rand::random()));
        Self(seed.unwrap_or_default())
    }

    /// `Random(limit)`: from 0 to `limit - 1`, or 0 if `limit` is not positive.
    pub fn below(&mut self, limit: i32) -> i32 {
        ((i64::from(self.next_u32()) * i64::from(limit.max(0))) >> 32) as i32
    }

    /// `Random` with no limit: from 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f64 {
        f64::from(self.next_u32()) / 2f64.powi(32)
    }

    /// `RandSeed`.
    pub fn seed(&self) -> u32 {
        self.0
    }

    /// One of `choices` by `Random`, or `None` if there are none.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.below(choices.len() as i32) as usize).copied()
    }
}

impl TryRng for TurboRng {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0 = self.0.wrapping_mul(134_775_813).wrapping_add(1);
        Ok(self.0)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_u64_via_u32(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}

impl SeedableRng for TurboRng {
    type Seed = [u8; 4];

    fn from_seed(seed: [u8; 4]) -> Self {
        Self(u32::from_le_bytes(seed))
    }
}
