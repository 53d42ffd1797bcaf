//! Samples the emulated clock into a GIF, writing each frame's changes as the run goes.

use super::canvas::{Arrangement, Canvas};
use super::monitor::View;
use super::output_file::{Destination, OutputFile};
use super::panel::Panel;
use super::resample::Picture;
use crate::video::{Blink, Rect};
use crate::world::Output;
use crate::{Options, Stop};
use std::collections::HashMap;
use std::io::Write;
use std::time::Duration;

/// Hundredths of a second between samples.
const SAMPLE: u64 = 4;
/// How long the last screen stays before the GIF starts again, at speed 1.
pub const LAST_SCREEN: Duration = Duration::from_secs(1);
const UNCHANGED: u8 = 0;

pub struct Recorder {
    encoder: gif::Encoder<OutputFile>,
    destination: Destination,
    size: (usize, usize),
    speed: f64,
    panel: Option<Panel<'static>>,
    /// The GIF's time, in hundredths of a second.
    now: f64,
    canvas: Canvas,
    /// What a viewer shows after the frames so far.
    shown: Vec<u32>,
    /// The latest frame and its sample. It is written when the next one tells how long it lasts.
    pending: Option<(gif::Frame<'static>, u64)>,
}

impl Recorder {
    pub fn new(file: OutputFile, options: &Options) -> Result<Self, Stop> {
        let destination = file.destination.clone();
        let (width, height) = Arrangement::of(options).natural_size(false);
        let size = (width * options.window_scale(), height * options.window_scale());
        let failed = |error| destination.failure(error);
        let mut encoder =
            gif::Encoder::new(file, size.0 as u16, size.1 as u16, &[]).map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;

        let speed = options.recording_speed();
        let canvas = Canvas::default();
        let shown = vec![u32::MAX; size.0 * size.1];
        Ok(Self {
            encoder,
            destination,
            size,
            speed,
            panel: Panel::shown_by(options),
            now: 0.0,
            canvas,
            shown,
            pending: None,
        })
    }

    /// Lets `time` pass with `output` showing, which is recorded if a sample falls in that time.
    pub fn pass(&mut self, output: &Output, time: Duration) -> Result<(), Stop> {
        let sample = self.next_sample();
        self.now += time.as_secs_f64() * 100.0 / self.speed;
        if self.next_sample() > sample { self.capture(output, sample) } else { Ok(()) }
    }

    pub fn finish(mut self, output: &Output) -> Result<OutputFile, Stop> {
        let sample = self.next_sample();
        self.capture(output, sample)?;
        self.pass(output, LAST_SCREEN)?;
        self.write_pending(self.next_sample().max(sample + 1))?;
        let failed = |error| self.destination.failure(error);
        let mut file = self.encoder.into_inner().map_err(failed)?;
        file.flush().map_err(|error| failed(error.into()))?;
        Ok(file)
    }

    pub fn time_to_next_sample(&self) -> Duration {
        let hundredths = self.next_sample() as f64 * SAMPLE as f64 - self.now;
        Duration::try_from_secs_f64(hundredths * self.speed / 100.0).unwrap_or_default()
    }

    fn next_sample(&self) -> u64 {
        (self.now / SAMPLE as f64).ceil() as u64
    }

    fn capture(&mut self, output: &Output, sample: u64) -> Result<(), Stop> {
        let panel = self.panel.map(|panel| panel.of(output));
        let view =
            View { screen: output.screen, blink: Blink::Still, panel, title: "", status: "" };
        let Some(area) = self.canvas.update(&view, self.size) else { return Ok(()) };
        self.write_pending(sample)?;

        // Blends of colours can be too many for a GIF frame. Each try makes the colours coarser.
        let masks = [0xFF, 0xFC, 0xF8, 0xF0, 0xE0, 0xC0].map(|mask: u32| mask * 0x01_01_01);
        let changes = masks.into_iter().find_map(|mask| self.changes(area, mask));
        self.pending = changes.map(|changes| (changes, sample));
        self.shown.copy_from_slice(&self.canvas.pixels);
        Ok(())
    }

    /// A frame of the pixels that differ from those shown, if they have 255 colours at most.
    fn changes(&self, area: Rect, mask: u32) -> Option<gif::Frame<'static>> {
        let mut indices = HashMap::new();
        let mut palette = vec![0; 3];
        let mut pixels = Vec::new();
        let row = |y| (area.left..=area.right).map(move |x| y as usize * self.size.0 + x as usize);

        for at in (area.top..=area.bottom).flat_map(row) {
            let color = self.canvas.pixels[at];
            let index = if color == self.shown[at] {
                UNCHANGED.into()
            } else {
                *indices.entry(color & mask).or_insert_with(|| {
                    palette.extend(Picture::rgb(color));
                    palette.len() / 3 - 1
                })
            };
            pixels.push(u8::try_from(index).ok()?);
        }

        let width = area.width() as u16;
        let height = area.height() as u16;
        let frame =
            gif::Frame::from_palette_pixels(width, height, pixels, palette, Some(UNCHANGED));
        Some(gif::Frame { left: area.left as u16, top: area.top as u16, ..frame })
    }

    /// A frame lasts 655 seconds at most, so a longer still goes on in frames that change nothing.
    fn write_pending(&mut self, until: u64) -> Result<(), Stop> {
        let Some((mut frame, since)) = self.pending.take() else { return Ok(()) };
        let mut remaining = (until - since).saturating_mul(SAMPLE);
        loop {
            frame.delay = remaining.try_into().unwrap_or(u16::MAX);
            let written = self.encoder.write_frame(&frame);
            written.map_err(|error| self.destination.failure(error))?;
            remaining -= u64::from(frame.delay);
            if remaining == 0 {
                return Ok(());
            }
            frame = gif::Frame::from_palette_pixels(1, 1, [UNCHANGED], [0; 3], Some(UNCHANGED));
        }
    }
}
