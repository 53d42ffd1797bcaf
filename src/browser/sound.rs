//! Gathers the speaker's sound as samples.

use retrobgi::Tone;
use retrobgi::world::{Note, Wave};

pub const RATE: u32 = 44_100;
/// A program can wait for a minute in one call, and so much is not gathered.
const MAX_SAMPLES: usize = 10 * RATE as usize;

pub struct Sampler {
    wave: Wave,
    /// The part of a sample that is owed.
    remainder: f64,
    samples: Vec<i16>,
}

impl Default for Sampler {
    fn default() -> Self {
        Self { wave: Wave::new(RATE), remainder: 0.0, samples: Vec::new() }
    }
}

impl Sampler {
    /// Another `speed` changes a note's length, and not its pitch.
    pub fn add(&mut self, note: Note, speed: f64) {
        if note.tone == Tone::Silent && self.samples.is_empty() {
            return;
        }
        let count = self.remainder + note.length.as_secs_f64() / speed * f64::from(RATE);
        self.remainder = count.fract();

        let length = (self.samples.len() + count as usize).min(MAX_SAMPLES);
        self.samples.resize_with(length, || self.wave.sample(note.tone));
    }

    /// Two for each sample, the low one first.
    pub fn take_bytes(&mut self) -> Vec<u8> {
        self.samples.drain(..).flat_map(i16::to_le_bytes).collect()
    }
}
