//! Saves the text that a program gives to [`Machine::transcribe`](crate::Machine::transcribe).

use super::output_file::{Destination, OutputFile};
use crate::Stop;
use std::io::{self, Write};

/// An endless program must not fill the disk.
const MAX_BYTES: usize = 64 << 20;

pub struct Transcript {
    file: OutputFile,
    bytes_written: usize,
    /// The first failure is reported when the run is over.
    outcome: io::Result<()>,
}

impl Transcript {
    pub fn new(file: OutputFile) -> Self {
        Self { file, bytes_written: 0, outcome: Ok(()) }
    }

    pub fn add(&mut self, text: &str) {
        if self.bytes_written < MAX_BYTES && self.outcome.is_ok() {
            self.bytes_written += text.len();
            self.outcome = self.file.write_all(text.as_bytes());
        }
    }

    pub fn note_if_cut(&self) -> Option<String> {
        let Destination { name, phrases } = &self.file.destination;
        (self.bytes_written >= MAX_BYTES).then(|| (phrases.cut_at_mebibytes)(name, MAX_BYTES >> 20))
    }

    pub fn finish(mut self) -> Result<OutputFile, Stop> {
        let written = self.outcome.and_then(|()| self.file.flush());
        written.map_err(|error| self.file.destination.failure(error))?;
        Ok(self.file)
    }
}
