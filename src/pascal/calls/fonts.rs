//! Borland's numbers for fonts, and the search for a user's own CHR files.

use super::Layer;
use super::types::{Choice, Integer, Text, TextRecord, Word, words};
use crate::language::{Message, sentence};
use crate::pascal::disk::{Disk, Matching};
use crate::pascal::notes::Note;
use retrobgi::{Direction, Font, GraphError};
use std::collections::HashMap;
use std::path::PathBuf;

/// Each font's file name, in the order of their numbers.
const BUILT_IN: [(&str, Font); 11] = [
    ("", Font::Default),
    ("TRIP", Font::Triplex),
    ("LITT", Font::Small),
    ("SANS", Font::SansSerif),
    ("GOTH", Font::Gothic),
    ("SCRI", Font::Script),
    ("SIMP", Font::Simple),
    ("TSCR", Font::TriplexScript),
    ("LCOM", Font::Complex),
    ("EURO", Font::Euro),
    ("BOLD", Font::Bold),
];
/// The default font and the 20 that Borland's table holds.
const MAX_FONTS: usize = 21;

/// Why a font cannot be had.
#[derive(Clone)]
struct FontError {
    result: GraphError,
    cause: Message,
}

pub struct Fonts {
    /// The number that SetTextStyle was last given. It counts while a stroked font is in use.
    last_chosen: Word,
    /// What InitGraph was given.
    driver_path: Option<String>,
    /// The folder that InitGraph named, if it exists. It is searched first.
    driver_folder: Option<PathBuf>,
    folders: Vec<PathBuf>,
    names: Vec<String>,
    loaded: HashMap<usize, Result<Font, FontError>>,
}

impl Fonts {
    pub fn new(folders: Vec<PathBuf>) -> Self {
        Self {
            last_chosen: Word(0),
            driver_path: None,
            driver_folder: None,
            folders,
            names: BUILT_IN.iter().map(|(name, _)| name.to_string()).collect(),
            loaded: HashMap::new(),
        }
    }

    pub fn set_driver_path(&mut self, path: String, disk: &Disk) {
        self.driver_path = Some(path).filter(|path| !path.is_empty());
        let found = self.driver_path.as_ref().and_then(|path| disk.find(path, Matching::Loose));
        self.driver_folder = found.map(|found| found.path);
        self.loaded.clear();
    }

    fn get(&mut self, number: usize, disk: &Disk) -> Result<Font, FontError> {
        if number >= self.names.len() {
            let cause = sentence!(NoSuchFont, number);
            return Err(FontError { result: GraphError::INVALID_FONT_NUM, cause });
        }

        if !self.loaded.contains_key(&number) {
            self.loaded.insert(number, self.load(number, disk));
        }
        self.loaded[&number].clone()
    }

    /// The file of a font that is yet to be loaded, if it is there and out of reach.
    fn hidden_file(&self, number: usize, disk: &Disk) -> Option<PathBuf> {
        let name = self.names.get(number).filter(|_| !self.loaded.contains_key(&number))?;
        let file = format!("{name}.CHR");
        let on_driver_path = self.driver_path.as_ref().and_then(|path| disk.hidden(path));
        on_driver_path
            .and_then(|folder| disk.hidden_in(&folder, &file))
            .or_else(|| self.folders.iter().find_map(|folder| disk.hidden_in(folder, &file)))
    }

    fn load(&self, number: usize, disk: &Disk) -> Result<Font, FontError> {
        // The default font is no stroked one, and so has no file.
        if number == 0 {
            return Ok(Font::Default);
        }

        let file = format!("{}.CHR", self.names[number]);
        let mut folders = self.driver_folder.iter().chain(&self.folders);
        let found = folders.find_map(|folder| disk.find_file(folder, &file));
        let Some(path) = found else {
            let cause = sentence!(FontMissing, file);
            let built_in = BUILT_IN.get(number).map(|(_, font)| font.clone());
            return built_in.ok_or(FontError { result: GraphError::FONT_NOT_FOUND, cause });
        };

        let failed = |result, cause: Message| FontError {
            result,
            cause: sentence!(About, path.display(), cause),
        };
        let bytes = disk
            .read(&path, Font::MAX_CHR_BYTES as u64)
            .map_err(|error| failed(GraphError::NO_FONT_MEM, error.message()))?;
        Font::from_chr(&bytes).map_err(|error| failed(error, sentence!(FontDamaged)))
    }
}

/// Returns the number of the font in this file.
pub fn install_user_font(layer: &mut Layer, file: Text) -> Integer {
    let file = file.name().trim().to_uppercase();
    let name = file.strip_suffix(".CHR").unwrap_or(&file);
    let names = &mut layer.fonts.names;
    if let Some(number) = names.iter().position(|known| known == name) {
        return Integer(number as i32);
    }

    if names.len() == MAX_FONTS {
        layer.machine.set_graph_result(GraphError::ERROR);
        return Integer(0);
    }
    names.push(name.into());
    Integer(names.len() as i32 - 1)
}

/// A font that cannot be had gives way to the default one. Only a bad number loses its size too.
pub fn set_text_style(layer: &mut Layer, number: Word, direction: Word, mut size: Word) {
    if !layer.machine.is_in_graphics() {
        return;
    }

    layer.fonts.last_chosen = number;
    if let Some(path) = layer.fonts.hidden_file(number.0 as usize, &layer.disk) {
        layer.note(Note::out_of_reach(&path));
    }
    let font = layer.fonts.get(number.0 as usize, &layer.disk).unwrap_or_else(|error| {
        layer.machine.set_graph_result(error.result);
        layer.note(sentence!(DefaultFontUsed, error.cause));
        if error.result == GraphError::INVALID_FONT_NUM {
            size = Word(1);
        }
        Font::Default
    });

    // Past 1, a stroked font is vertical, and the default one has its letters turned in a row.
    let is_vertical = direction.0 == 1 || direction.0 > 1 && font != Font::Default;

    let mut graph = layer.machine.graph();
    graph.set_text_font(font);
    graph.set_text_style(if is_vertical { Direction::Vert } else { Direction::Horiz }, size.0);
    if direction.0 > 1 {
        graph.turn_letters();
    }
}

pub fn get_text_settings(layer: &mut Layer) -> TextRecord {
    if !layer.machine.is_in_graphics() {
        return TextRecord::default();
    }

    let text = layer.machine.graph().get_text_settings();
    let font = if text.font == Font::Default { 0 } else { layer.fonts.last_chosen.0 };
    let direction = i32::from(text.direction == Direction::Vert);
    let (horiz, vert) = text.justify;
    TextRecord(words(&[font, direction, text.char_size, horiz.number(), vert.number()]))
}
