//! The state of Graph and Crt that the library does not hold.

use super::batch::Batch;
use super::drivers::Driver;
use super::fonts::Fonts;
use super::transcript::Transcript;
use super::types::Text;
use crate::language::{sentence, translate};
use crate::pascal::code::time::Meter;
use crate::pascal::disk::Disk;
use crate::pascal::notes::Note;
use retrobgi::{Crt, Image, Machine, Mode, Stop};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::rc::Rc;

const MAX_NOTES: usize = 20;

/// A machine, with what only Pascal's versions of the two units know: drivers and fonts by number.
pub struct Layer<'a> {
    pub machine: &'a mut Machine,
    pub(super) driver: Driver,
    pub(super) fonts: Fonts,
    pub disk: Disk,
    pub transcript: Option<Transcript>,
    pub batch: Option<Batch>,
    pub meter: Meter,
    pub notes: Vec<Note>,
    /// The characters beyond ASCII that the program has been given.
    pub input_letters: BTreeSet<char>,
}

impl<'a> Layer<'a> {
    pub fn new(machine: &'a mut Machine, disk: Disk, font_folder: Option<PathBuf>) -> Self {
        let font_folders =
            font_folder.into_iter().chain([disk.in_root("."), disk.source_folder().into()]);
        Self {
            machine,
            driver: Driver::default(),
            fonts: Fonts::new(font_folders.collect()),
            disk,
            transcript: None,
            batch: None,
            meter: Meter::default(),
            input_letters: BTreeSet::new(),
            notes: Vec::new(),
        }
    }

    /// The machine has the PC's speed, which a person may change while a program runs.
    #[inline]
    pub fn follow_pace(&mut self) {
        if self.machine.pc_speed() != self.meter.speed() {
            self.meter.set_speed(self.machine.pc_speed());
        }
    }

    /// Lets `write` put `codes` on the screen, as the program's output.
    pub(super) fn write(&mut self, codes: &[u8], write: impl FnOnce(&mut Crt)) -> Result<(), Stop> {
        let from = self.cursor();
        write(&mut self.machine.crt());
        self.pass_on(codes, from)
    }

    /// Gives output that is on the screen to the transcript and to a batch run's output.
    pub fn pass_on(&mut self, codes: &[u8], from: (i32, i32)) -> Result<(), Stop> {
        self.transcribe(codes, from);
        self.batch.as_mut().map_or(Ok(()), |batch| batch.write(codes))
    }

    pub fn transcribe(&mut self, codes: &[u8], from: (i32, i32)) {
        let to = self.cursor();
        if let Some(transcript) = &mut self.transcript {
            let text = transcript.text_of(codes, self.machine.code_page(), [from, to]);
            self.machine.transcribe(&text);
        }
    }

    /// The column and the row, counted from 1 at the screen's corner.
    pub fn cursor(&mut self) -> (i32, i32) {
        let crt = self.machine.crt();
        let (left, top) = crt.wind_min();
        (left + crt.where_x(), top + crt.where_y())
    }

    /// Writes a line as DOS would, outside Crt's window and on a graphics screen too. It is no output of
    /// the program's.
    pub fn write_error(&mut self, message: &str) {
        let from = self.cursor();
        super::crt::use_dos_variables(self);
        self.machine.crt().write_ln(message);
        let codes = Text::in_page(message, self.machine.code_page()).0;
        self.transcribe(&[&codes[..], b"\n"].concat(), from);
    }

    /// Says so in the status line.
    pub fn ask_for_line(&mut self) {
        self.machine.hint(translate!(self.machine.language(), TypeLine));
    }

    /// Each is said once, however often a loop gives cause for it.
    pub fn note(&mut self, note: impl Into<Note>) {
        let note = note.into();
        if self.notes.len() < MAX_NOTES && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// The codes for a text that a person or a script has given.
    pub fn codes_of_input(&mut self, text: &str) -> Vec<u8> {
        self.input_letters.extend(text.chars().filter(|c| !c.is_ascii()));
        Text::in_page(text, self.machine.code_page()).0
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
    pub(super) fn halt_for_no_graphics(&mut self, call: &str) -> Stop {
        const COMPLAINT: &[u8] = b"BGI Error: Graphics not initialized (use InitGraph)\r\n";
        self.note(sentence!(NoGraphicsMode, call));
        self.write(COMPLAINT, |crt| crt.write_bytes(COMPLAINT)).err().unwrap_or(Stop::Halt(1))
    }

    pub(super) fn lacks_driver(&self) -> bool {
        !self.driver.has_been_loaded() && !self.machine.is_in_graphics()
    }

    /// On a text screen nothing is drawn, and with no driver at all the program is halted.
    #[inline]
    pub(super) fn can_draw(&mut self, call: &str) -> Result<bool, Stop> {
        let is_in_graphics = self.machine.is_in_graphics();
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
