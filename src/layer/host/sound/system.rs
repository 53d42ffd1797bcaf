//! The sound device of Windows and macOS.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use std::error::Error;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// It plays until it is dropped.
pub struct Device {
    _stream: cpal::Stream,
    is_lost: Arc<AtomicBool>,
}

impl Device {
    /// `start` is told the device's rate, and returns what fills a buffer with the next samples.
    pub fn open<Samples: FnMut(&mut [i16]) + Send + 'static>(
        start: impl FnOnce(u32) -> Samples,
    ) -> Result<Self, Box<dyn Error>> {
        let device = cpal::default_host().default_output_device().ok_or("none was found")?;
        let config = device.default_output_config()?.config();
        let channels = usize::from(config.channels.max(1));
        let mut fill = start(config.sample_rate);

        let mut samples = Vec::new();
        let play = move |buffer: &mut [f32], _: &_| {
            samples.resize(buffer.len() / channels, 0);
            fill(&mut samples);
            for (all_channels, &sample) in buffer.chunks_mut(channels).zip(&samples) {
                all_channels.fill(f32::from(sample) / f32::from(i16::MAX));
            }
        };

        let is_lost = Arc::<AtomicBool>::default();
        let for_stream = is_lost.clone();
        let fail = move |error: cpal::Error| {
            for_stream.fetch_or(ends_stream(error.kind()), Ordering::Relaxed);
        };

        let stream = device.build_output_stream(config, play, fail, None)?;
        stream.play()?;
        Ok(Self { _stream: stream, is_lost })
    }

    /// As when it is unplugged. The player then opens the new default one.
    pub fn is_lost(&self) -> bool {
        self.is_lost.load(Ordering::Relaxed)
    }
}

/// After a glitch, or a move to another device by the system itself, it plays on.
fn ends_stream(error: cpal::ErrorKind) -> bool {
    use cpal::ErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
    !matches!(error, DeviceChanged | RealtimeDenied | Xrun)
}

#[cfg(test)]
mod tests {
    use super::*;
    use cpal::ErrorKind::*;

    #[test]
    fn an_unplugged_device_is_lost_and_one_that_stutters_is_not() {
        let errors = [DeviceNotAvailable, StreamInvalidated, Xrun, DeviceChanged];
        assert_eq!(errors.map(ends_stream), [true, true, false, false]);
    }
}
