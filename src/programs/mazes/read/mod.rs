//! The reader of maze files. It takes four steps, whatever form a file has:
//!
//! 1. Find the grid: `find.rs` among the `blocks.rs` of a text, or `array.rs` in a program.
//! 2. Cut it into rows of signs, a character for each cell: `cut.rs`, or `picture.rs` for a PNG.
//!    `shape.rs` then makes the rows a rectangle.
//! 3. Tell wall from floor: `signs.rs`.
//! 4. Choose the two ends: `ends.rs`.
//!
//! A step that has to assume something adds a warning, and one that cannot go on names the place.

mod alphabet;
mod array;
mod blocks;
mod code;
mod counts;
mod cut;
mod ends;
mod find;
mod glance;
mod moving_ai;
mod picture;
mod row;
mod row_style;
mod shape;
mod signs;
#[cfg(test)]
mod tests;

use crate::language::{Message, sentence};
use crate::programs::flaw::{Flaw, Place};
use crate::programs::mazes::grid::{Cell, Maze};
use retrobgi::charset;
use row::Row;

pub const MAX_BYTES: u64 = 64 << 20;

#[derive(Debug)]
pub struct MazeFile {
    pub maze: Maze,
    /// What was assumed, for the user to check.
    pub warnings: Vec<Message>,
    /// It has only 1 and 0, and 1 was taken for wall. Some people write them the other way round.
    pub may_be_inverted: bool,
    /// The ends that the file marks.
    start: Option<Cell>,
    exit: Option<Cell>,
    /// The line that each row is on.
    lines: Vec<usize>,
}

impl From<Maze> for MazeFile {
    fn from(maze: Maze) -> Self {
        Self {
            maze,
            warnings: Vec::new(),
            may_be_inverted: false,
            start: None,
            exit: None,
            lines: Vec::new(),
        }
    }
}

impl MazeFile {
    /// `wall` is the value of `--wall`.
    pub fn read(bytes: impl Into<Vec<u8>>, mut wall: Option<&str>) -> Result<Self, Flaw> {
        let bytes = bytes.into();
        let mut warnings = Vec::new();
        let rows = if picture::is_png(&bytes) {
            picture::rows(&bytes)?
        } else {
            let text = charset::decode(bytes);
            if let Some(offset) = text.find('\0') {
                return Err(Place::in_text(&text, offset).has(sentence!(BinaryMaze)));
            }
            match moving_ai::header_length(&text) {
                Some(length) => moving_ai::rows(&text, length, wall.take())?,
                None => rows_of_text(&text, &mut warnings)?,
            }
        };

        let rows = shape::rectangle(rows, &mut warnings)?;
        signs::interpret(&rows, wall, warnings)
    }
}

fn rows_of_text(text: &str, warnings: &mut Vec<Message>) -> Result<Vec<Row>, Flaw> {
    match array::find(text, warnings)? {
        None => find::rows(text, warnings),
        Some(array) if array::is_sizeable(&array) => Ok(array),
        // A tiny array may be a remark, such as the two ends, beside a grid that is drawn.
        Some(array) => {
            let mut assumed = Vec::new();
            let drawn = find::rows(text, &mut assumed).unwrap_or_default();
            let is_beside = |row: &Row| array.iter().all(|other| other.line != row.line);
            if drawn.len() > 2 && drawn.iter().all(is_beside) {
                warnings.extend(assumed);
                Ok(drawn)
            } else {
                Ok(array)
            }
        }
    }
}
