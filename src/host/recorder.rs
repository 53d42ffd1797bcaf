//! Samples the emulated clock into a GIF, writing each frame's changes as the run goes.

use super::resample::Picture;
use super::{OutputFile, cannot_write};
use crate::video::{Blink, Screen};
use crate::{Speed, Stop};
use std::collections::HashMap;
use std::io::BufWriter;
use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

const SIZE: (usize, usize) = (640, 480);
/// Hundredths of a second between samples.
const SAMPLE: u64 = 4;
/// How long the last screen stays before the GIF starts again, at speed 1.
const LAST_SCREEN: Duration = Duration::from_secs(1);
const UNCHANGED: u8 = 0;

pub struct Recorder {
    encoder: gif::Encoder<BufWriter<OutputFile>>,
    path: PathBuf,
    speed: f64,
    /// The GIF's time, in hundredths of a second.
    now: f64,
    picture: Picture,
    /// What a viewer shows after the frames so far.
    shown: Vec<u32>,
    /// The latest frame and its sample. It is written when the next one tells how long it lasts.
    pending: Option<(gif::Frame<'static>, u64)>,
}

impl Recorder {
    pub fn new(file: OutputFile, speed: Speed) -> Result<Self, Stop> {
        let path = file.path.clone();
        let failed = |error| cannot_write(path.display(), error);
        let mut encoder =
            gif::Encoder::new(BufWriter::new(file), SIZE.0 as u16, SIZE.1 as u16, &[])
                .map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
        let speed = if speed == Speed::MAX { 1.0 } else { speed.0 };
        let shown = vec![u32::MAX; SIZE.0 * SIZE.1];
        Ok(Self {
            encoder,
            path,
            speed,
            now: 0.0,
            picture: Picture::default(),
            shown,
            pending: None,
        })
    }

    /// Lets `time` pass with `screen` showing, which is recorded if a sample falls in that time.
    pub fn pass(&mut self, screen: &Screen, time: Duration) -> Result<(), Stop> {
        let sample = self.next_sample();
        self.now += time.as_secs_f64() * 100.0 / self.speed;
        if self.next_sample() > sample { self.capture(screen, sample) } else { Ok(()) }
    }

    pub fn finish(mut self, screen: &Screen) -> Result<OutputFile, Stop> {
        let sample = self.next_sample();
        self.capture(screen, sample)?;
        self.pass(screen, LAST_SCREEN)?;
        self.write_pending(self.next_sample().max(sample + 1))?;
        let failed = |error| cannot_write(self.path.display(), error);
        let buffered = self.encoder.into_inner().map_err(failed)?;
        buffered.into_inner().map_err(|error| failed(error.into_error().into()))
    }

    fn next_sample(&self) -> u64 {
        (self.now / SAMPLE as f64).ceil() as u64
    }

    fn capture(&mut self, screen: &Screen, sample: u64) -> Result<(), Stop> {
        let frame = screen.frame(Blink::Off);
        let Some([columns, rows]) = self.picture.update(&frame, frame.bounds, SIZE) else {
            return Ok(());
        };
        self.write_pending(sample)?;
        // Blends of 16 colours can be too many for a GIF frame; each try drops a bit of every level.
        let masks = [0xFF, 0xFC, 0xF8, 0xF0, 0xE0, 0xC0].map(|mask: u32| mask * 0x01_01_01);
        let changes = masks.into_iter().find_map(|mask| self.changes(&columns, &rows, mask));
        self.pending = changes.map(|changes| (changes, sample));
        self.shown.copy_from_slice(&self.picture.pixels);
        Ok(())
    }

    /// A frame of the pixels that differ from those shown, if they have 255 colours at most.
    fn changes(
        &self,
        columns: &Range<usize>,
        rows: &Range<usize>,
        mask: u32,
    ) -> Option<gif::Frame<'static>> {
        let (mut indices, mut palette, mut pixels) = (HashMap::new(), vec![0; 3], Vec::new());
        for at in rows.clone().flat_map(|y| columns.clone().map(move |x| y * SIZE.0 + x)) {
            let color = self.picture.pixels[at];
            let index = if color == self.shown[at] {
                UNCHANGED.into()
            } else {
                *indices.entry(color & mask).or_insert_with(|| {
                    palette.extend(&color.to_be_bytes()[1..]);
                    palette.len() / 3 - 1
                })
            };
            pixels.push(u8::try_from(index).ok()?);
        }
        let (width, height) = (columns.len() as u16, rows.len() as u16);
        let frame =
            gif::Frame::from_palette_pixels(width, height, pixels, palette, Some(UNCHANGED));
        Some(gif::Frame { left: columns.start as u16, top: rows.start as u16, ..frame })
    }

    fn write_pending(&mut self, until: u64) -> Result<(), Stop> {
        let Some((mut frame, since)) = self.pending.take() else { return Ok(()) };
        frame.delay = (until - since).saturating_mul(SAMPLE).try_into().unwrap_or(u16::MAX);
        self.encoder.write_frame(&frame).map_err(|error| cannot_write(self.path.display(), error))
    }
}
