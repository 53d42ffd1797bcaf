//! The state of Graph and Crt that the library does not hold.

use super::drivers::Driver;
use super::fonts::Fonts;
use crate::files::find_as_dos;
use retrobgi::{Image, Machine, Mode, Stop};
use std::path::{Path, PathBuf};
use std::rc::Rc;

const MAX_NOTES: usize = 20;

/// A machine, with what only Pascal's versions of the two units know: drivers and fonts by number.
pub struct Units<'a> {
    pub pc: &'a mut Machine,
    pub(super) driver: Driver,
    pub(super) fonts: Fonts,
    /// The second half of a special key, which the next ReadKey gives.
    pub(super) scan_code: Option<u8>,
    /// Where a file that is not in the current folder is looked for.
    source_folder: PathBuf,
    /// Each is said once, however often a loop gives cause for it.
    notes: Vec<String>,
}

impl<'a> Units<'a> {
    pub fn new(pc: &'a mut Machine, source_folder: PathBuf, font_folder: Option<PathBuf>) -> Self {
        let font_folders = font_folder.into_iter().chain([".".into(), source_folder.clone()]);
        Self {
            pc,
            driver: Driver::default(),
            fonts: Fonts::new(font_folders.collect()),
            scan_code: None,
            source_folder,
            notes: Vec::new(),
        }
    }

    /// What a program means by `name`: in the current folder, or else beside the source.
    pub fn find(&self, name: &str) -> Option<PathBuf> {
        find_as_dos(Path::new("."), name).or_else(|| find_as_dos(&self.source_folder, name))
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
    pub(super) fn halt_for_no_graphics(&mut self, call: &str) -> Stop {
        self.pc.crt().write_ln("BGI Error: Graphics not initialized (use InitGraph)");
        self.note(format!("the program called {call} with no graphics mode set"));
        Stop::Halt(1)
    }
}

/// The bytes that GetImage stores. An image too large for ImageSize is not stored at all.
pub fn image_bytes(image: &Image) -> Vec<u8> {
    let bytes = image.to_bytes();
    if image.pixels().is_empty() || bytes.len() > 65533 { Vec::new() } else { bytes }
}
