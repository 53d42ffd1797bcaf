//! The sound device of Windows and macOS.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use std::error::Error;

/// It plays until it is dropped.
pub struct Device {
    _stream: cpal::Stream,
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

        let stream = device.build_output_stream(config, play, drop, None)?;
        stream.play()?;
        Ok(Self { _stream: stream })
    }

    /// Here the system mends that, or nothing does.
    pub fn is_lost(&self) -> bool {
        false
    }
}
