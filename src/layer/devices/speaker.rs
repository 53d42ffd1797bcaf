//! The speaker, and what it has done since the world last listened.

use std::num::NonZeroU16;
use std::time::Duration;

/// What the speaker does, for [`Machine::set_speaker`](crate::Machine::set_speaker).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tone {
    /// Nothing.
    #[default]
    Silent,
    /// A square wave, of [`TIMER_HERTZ`](Self::TIMER_HERTZ) divided by this number.
    Square(NonZeroU16),
    /// Its cone stays pushed out. Changing between this and silence makes a wave by hand.
    Pushed,
}

impl Tone {
    /// The pulses that a PC's timer counts in a second.
    pub const TIMER_HERTZ: u32 = 1_193_182;
}

/// A tone that has lasted for some time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    /// What the speaker did.
    pub tone: Tone,
    /// In emulated time.
    pub length: Duration,
}

#[derive(Default)]
pub struct Speaker {
    pub tone: Tone,
    /// Each earlier tone and when it ended, counted from the world's last visit.
    earlier: Vec<(Tone, Duration)>,
}

impl Speaker {
    pub fn set(&mut self, tone: Tone, since_visit: Duration) {
        let has_lasted = since_visit > self.earlier.last().map_or(Duration::ZERO, |&(_, end)| end);
        if tone != self.tone && has_lasted {
            self.earlier.push((self.tone, since_visit));
        }
        self.tone = tone;
    }

    /// The notes that fill `time`, from the world's last visit on.
    pub fn notes(&self, time: Duration) -> impl Iterator<Item = Note> {
        let mut start = Duration::ZERO;
        self.earlier.iter().copied().chain([(self.tone, time)]).map(move |(tone, end)| {
            let length = end.min(time).saturating_sub(start);
            start += length;
            Note { tone, length }
        })
    }

    pub fn forget_earlier_tones(&mut self) {
        self.earlier.clear();
    }
}
