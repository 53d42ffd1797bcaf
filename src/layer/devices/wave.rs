//! Turns the speaker's tones into samples.

use crate::Tone;

/// A square wave is harsh, so it gets only this share of the range.
const LOUDNESS: f64 = 0.2;

/// Turns the speaker's tones into samples.
pub struct Wave {
    /// Samples in a second.
    rate: f64,
    /// How far the square wave is through its cycle, from 0 to 1.
    phase: f64,
}

impl Wave {
    /// With so many samples in a second.
    pub fn new(rate: u32) -> Self {
        Self { rate: rate.into(), phase: 0.0 }
    }

    /// The next one, while `tone` sounds.
    pub fn sample(&mut self, tone: Tone) -> i16 {
        let level = match tone {
            Tone::Silent => 0.0,
            Tone::Pushed => 1.0,
            Tone::Square(divisor) => {
                self.square(f64::from(Tone::TIMER_HERTZ) / f64::from(divisor.get()))
            }
        };
        (level * LOUDNESS * f64::from(i16::MAX)) as i16
    }

    /// The wave's mean over one sample, so that an edge between two samples adds no false tones.
    fn square(&mut self, hertz: f64) -> f64 {
        let step = hertz / self.rate;
        // Programs play a tone that is too high to hear as a rest.
        if step >= 0.5 {
            return 0.0;
        }

        let area_up_to = |phase: f64| phase.min(1.0 - phase);
        let before = self.phase;
        self.phase = (before + step).fract();
        (area_up_to(self.phase) - area_up_to(before)) / step
    }
}
