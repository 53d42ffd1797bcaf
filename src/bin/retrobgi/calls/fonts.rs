//! Borland's numbers for fonts, and the search for a user's own CHR files.

use super::{Stage, Values};
use crate::files::{find_as_dos, read_bytes};
use retrobgi::{Direction, Font, GraphError, Stop};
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

pub struct Fonts {
    /// The number of the font in use.
    pub current: i32,
    /// The folder that InitGraph named, if it exists. It is searched first.
    driver_folder: Option<PathBuf>,
    folders: Vec<PathBuf>,
    names: Vec<String>,
    /// A font, or its error and why.
    loaded: HashMap<usize, Result<Font, (GraphError, String)>>,
}

impl Fonts {
    pub fn new(folders: impl Iterator<Item = PathBuf>) -> Self {
        let names = BUILT_IN.iter().map(|(name, _)| name.to_string()).collect();
        let (folders, loaded) = (folders.collect(), HashMap::new());
        Self { current: 0, driver_folder: None, folders, names, loaded }
    }

    pub fn set_driver_folder(&mut self, folder: Option<PathBuf>) {
        self.driver_folder = folder;
        self.loaded.clear();
    }

    /// InstallUserFont: the number of the font in this file.
    pub fn install(&mut self, file: &str) -> Result<i32, GraphError> {
        let file = file.trim().to_uppercase();
        let name = file.strip_suffix(".CHR").unwrap_or(&file);
        let number = self.names.iter().position(|known| known == name).unwrap_or(self.names.len());
        if number == MAX_FONTS {
            return Err(GraphError::ERROR);
        }
        self.names.extend((number == self.names.len()).then(|| name.into()));
        Ok(number as i32)
    }

    fn get(&mut self, number: usize) -> Result<Font, (GraphError, String)> {
        if number >= self.names.len() {
            return Err((
                GraphError::INVALID_FONT_NUM,
                format!("there is no font number {number}"),
            ));
        }
        if !self.loaded.contains_key(&number) {
            self.loaded.insert(number, self.load(number));
        }
        self.loaded[&number].clone()
    }

    fn load(&self, number: usize) -> Result<Font, (GraphError, String)> {
        // The default font is no stroked one, and so has no file.
        if number == 0 {
            return Ok(Font::Default);
        }
        let file = format!("{}.CHR", self.names[number]);
        let mut folders = self.driver_folder.iter().chain(&self.folders);
        let found =
            folders.find_map(|folder| find_as_dos(folder, &file).filter(|path| path.is_file()));
        let Some(path) = found else {
            let built_in = BUILT_IN.get(number).map(|(_, font)| font.clone());
            return built_in.ok_or((GraphError::FONT_NOT_FOUND, format!("{file} was not found")));
        };
        let failed = |error, cause| (error, format!("{}: {cause}", path.display()));
        let bytes = read_bytes(&path, Font::MAX_CHR_BYTES as u64)
            .map_err(|cause| failed(GraphError::NO_FONT_MEM, cause))?;
        Font::from_chr(&bytes).map_err(|error| failed(error, "this is no whole CHR font".into()))
    }
}

/// A font that cannot be had gives way to the default one, at the size that was asked for.
pub fn set_text_style(stage: &mut Stage, args: &Values) -> Result<(), Stop> {
    if !stage.pc.is_in_graphics() {
        return Ok(());
    }
    let font = stage.fonts.get(args[0] as usize).unwrap_or_else(|(error, cause)| {
        stage.result = error;
        stage.note(format!("{cause}; using the default font"));
        Font::Default
    });
    stage.fonts.current = if font == Font::Default { 0 } else { args[0] };
    let mut graph = stage.pc.graph();
    graph.set_text_font(font);
    graph.set_text_style(args.choice(1, &[Direction::Horiz, Direction::Vert]), args[2]);
    if args[1] > 1 {
        graph.turn_letters();
    }
    Ok(())
}

pub fn graph_defaults(stage: &mut Stage, _: &Values) -> Result<(), Stop> {
    if stage.pc.is_in_graphics() {
        stage.pc.graph().graph_defaults();
        stage.fonts.current = 0;
    }
    Ok(())
}
