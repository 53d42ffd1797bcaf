//! Saves the speaker as a WAV.

use crate::devices::Note;
use crate::devices::Wave;
use crate::host::output_file::{Destination, OutputFile};
use crate::host::recorder::LAST_SCREEN;
use crate::{Options, Stop, Tone};
use hound::{SampleFormat, WavSpec, WavWriter};
use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};

const RATE: u32 = 44_100;
/// An endless program must not fill the disk.
const MAX_MINUTES: u32 = 60;
const MAX_SAMPLES: u32 = MAX_MINUTES * 60 * RATE;

pub struct SoundRecorder {
    file: OutputFile,
    /// A WAV's length is written last, at its start, and `file` may be a pipe. So it is made here.
    scratch: File,
    writer: WavWriter<BufWriter<File>>,
    wave: Wave,
    speed: f64,
    seconds: f64,
}

impl SoundRecorder {
    pub fn new(file: OutputFile, options: &Options) -> Result<Self, Stop> {
        let spec = WavSpec {
            channels: 1,
            sample_rate: RATE,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        let open = || -> hound::Result<_> {
            let scratch = tempfile::tempfile()?;
            Ok((WavWriter::new(BufWriter::new(scratch.try_clone()?), spec)?, scratch))
        };

        let (writer, scratch) = open().map_err(|error| file.destination.failure(error))?;
        let speed = options.recording_speed();
        Ok(Self { file, scratch, writer, wave: Wave::new(RATE), speed, seconds: 0.0 })
    }

    /// Another speed changes a note's length, and not its pitch.
    pub fn add(&mut self, note: Note) -> Result<(), Stop> {
        self.seconds += note.length.as_secs_f64() / self.speed;
        let end = ((self.seconds * f64::from(RATE)) as u32).min(MAX_SAMPLES);
        for _ in self.writer.len()..end {
            let written = self.writer.write_sample(self.wave.sample(note.tone));
            written.map_err(|error| self.file.destination.failure(error))?;
        }
        Ok(())
    }

    pub fn note_if_cut(&self) -> Option<String> {
        let Destination { name, phrases } = &self.file.destination;
        (self.writer.len() == MAX_SAMPLES).then(|| (phrases.cut_at_minutes)(name, MAX_MINUTES))
    }

    /// It ends in silence for as long as a GIF dwells on its last screen.
    pub fn finish(mut self) -> Result<OutputFile, Stop> {
        self.add(Note { tone: Tone::Silent, length: LAST_SCREEN })?;

        let Self { mut file, mut scratch, writer, .. } = self;
        let copied = writer.finalize().and_then(|()| {
            scratch.rewind()?;
            io::copy(&mut scratch, &mut file)?;
            Ok(file.flush()?)
        });
        copied.map_err(|error| file.destination.failure(error))?;
        Ok(file)
    }
}
