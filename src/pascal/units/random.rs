//! Random.

use crate::pascal::code::memory::{Memory, Pointer};
use retrobgi::TurboRng;

/// The generator's state is RandSeed, which a program may assign.
fn draw<T>(memory: &mut Memory, rand_seed: Pointer, take: impl FnOnce(&mut TurboRng) -> T) -> T {
    let mut rng = TurboRng::new(memory.long(rand_seed) as u32);
    let drawn = take(&mut rng);
    memory.set_long(rand_seed, rng.seed() as i32);
    drawn
}

pub fn random_below(rand_seed: Pointer) -> impl Fn(&mut Memory, u16) -> i32 {
    move |memory, limit| draw(memory, rand_seed, |rng| rng.below(limit.into()))
}

pub fn random_fraction(rand_seed: Pointer) -> impl Fn(&mut Memory) -> f64 {
    move |memory| draw(memory, rand_seed, TurboRng::fraction)
}
