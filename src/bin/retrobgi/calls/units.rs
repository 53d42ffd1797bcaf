//! The state of Graph and Crt that the library does not hold.

use super::drivers::Driver;
use super::fonts::Fonts;
use super::transcript::Transcript;
use super::types::Text;
use crate::disk::Disk;
use retrobgi::{Crt, Image, Machine, Mode, Stop};
use std::collections::VecDeque;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

const MAX_NOTES: usize = 20;

/// A machine, with what only Pascal's versions of the two units know: drivers and fonts by number.
pub struct Units<'a> {
    pub pc: &'a mut Machine,
    pub(super) driver: Driver,
    pub(super) fonts: Fonts,
    /// The second half of a special key, which the next ReadKey gives.
    pub scan_code: Option<u8>,
    /// Keys that a program has looked at or put in through the BIOS. They come before all others.
    pub keys: VecDeque<u16>,
    pub disk: Disk,
    pub transcript: Option<Transcript>,
    cycles: Option<NonZeroU32>,
    /// Each is said once, however often a loop gives cause for it.
    notes: Vec<String>,
}

impl<'a> Units<'a> {
    pub fn new(pc: &'a mut Machine, disk: Disk, font_folder: Option<PathBuf>) -> Self {
        let font_folders = font_folder.into_iter().chain([".".into(), disk.source_folder().into()]);
        Self {
            pc,
            driver: Driver::default(),
            fonts: Fonts::new(font_folders.collect()),
            scan_code: None,
            keys: VecDeque::new(),
            disk,
            transcript: None,
            cycles: None,
            notes: Vec::new(),
        }
    }

    pub fn set_cycles(&mut self, cycles: NonZeroU32) {
        self.cycles = Some(cycles);
        self.pc.set_cycles(cycles);
    }

    /// How long something takes that was recorded to take `time` on 3,000 cycles.
    #[inline]
    pub fn on_this_pc(&self, time: Duration) -> Duration {
        self.cycles.map_or(time, |cycles| time * 3000 / cycles.get())
    }

    /// Lets `write` put `codes` on the screen, and adds them to the transcript.
    pub(super) fn write(&mut self, codes: &[u8], write: impl FnOnce(&mut Crt)) {
        let from = self.cursor();
        write(&mut self.pc.crt());
        self.transcribe(codes, from);
    }

    pub fn transcribe(&mut self, codes: &[u8], from: (i32, i32)) {
        let to = self.cursor();
        if let Some(transcript) = &mut self.transcript {
            transcript.add(codes, from, to);
        }
    }

    /// The column and the row, counted from 1 at the screen's corner.
    pub fn cursor(&mut self) -> (i32, i32) {
        let crt = self.pc.crt();
        let (left, top) = crt.wind_min();
        (left + crt.where_x(), top + crt.where_y())
    }

    /// Writes a line as DOS would, so that it shows on a graphics screen too.
    pub fn write_error(&mut self, message: &str) {
        self.write(&Text::in_page(message, self.pc.code_page()).0, |crt| {
            crt.set_direct_video(false);
            crt.write(message);
        });
        self.write(b"\n", |crt| crt.write_ln(""));
    }

    pub fn note(&mut self, message: String) {
        if self.notes.len() < MAX_NOTES && !self.notes.contains(&message) {
            self.notes.push(message.clone());
            self.pc.note(message);
        }
    }

    /// The length of an image in a program's memory, from the last column and row at its start.
    /// It is 0 if those are nonsense.
    pub fn stored_image_size(&self, last_column: u16, last_row: u16) -> u16 {
        let last_column = u64::from(last_column);
        let row_bytes = match self.driver.mode() {
            Some(Mode::CgaHi) => last_column / 8 + 1,
            Some(Mode::CgaC0 | Mode::CgaC1 | Mode::CgaC2 | Mode::CgaC3) => last_column / 4 + 1,
            _ => (last_column / 8 + 1) * 4,
        };
        (4 + row_bytes * (u64::from(last_row) + 1)).try_into().unwrap_or(0)
    }

    /// The image that those bytes are in the current mode. Nonsense is an empty one.
    pub fn stored_image(&self, bytes: &[u8]) -> Rc<Image> {
        Rc::new(
            self.driver.mode().and_then(|mode| Image::from_bytes(mode, bytes)).unwrap_or_default(),
        )
    }

    /// As Borland's unit does.
    fn halt_for_no_graphics(&mut self, call: &str) -> Stop {
        self.pc.crt().write_ln("BGI Error: Graphics not initialized (use InitGraph)");
        self.note(format!("the program called {call} with no graphics mode set"));
        Stop::Halt(1)
    }

    /// On a text screen nothing is drawn, and with no driver at all the program is halted.
    #[inline]
    pub(super) fn can_draw(&mut self, call: &str) -> Result<bool, Stop> {
        let is_in_graphics = self.pc.is_in_graphics();
        if !is_in_graphics && !self.driver.is_loaded() {
            return Err(self.halt_for_no_graphics(call));
        }
        Ok(is_in_graphics)
    }
}

/// The bytes that GetImage stores. An image too large for ImageSize is not stored at all.
pub fn image_bytes(image: &Image) -> Vec<u8> {
    let bytes = image.to_bytes();
    if image.pixels().is_empty() || bytes.len() > 65533 { Vec::new() } else { bytes }
}
