//! The reader of maze files. It takes four steps, whatever form a file has:
//!
//! 1. Find the grid: `find.rs` among lines of text, or `array.rs` in a program.
//! 2. Cut it into rows of signs, a character for each cell: `cut.rs`, or `picture.rs` for a PNG.
//!    `shape.rs` then makes the rows a rectangle.
//! 3. Tell wall from floor: `signs.rs`.
//! 4. Choose the two ends: `ends.rs`.
//!
//! A step that has to assume something adds a warning, and one that cannot go on names the place.

mod array;
mod code;
mod cut;
mod ends;
mod find;
mod moving_ai;
mod picture;
mod shape;
mod signs;
#[cfg(test)]
mod tests;

use crate::mazes::grid::{Cell, Maze};
use crate::messages::Mistake;
use retrobgi::charset;

pub const MAX_BYTES: u64 = 64 << 20;

#[derive(Debug)]
pub struct MazeFile {
    pub maze: Maze,
    /// What was assumed, for the user to check.
    pub warnings: Vec<String>,
    /// The ends that the file marks.
    start: Option<Cell>,
    exit: Option<Cell>,
    /// The line that each row is on.
    lines: Vec<usize>,
}

impl From<Maze> for MazeFile {
    fn from(maze: Maze) -> Self {
        Self { maze, warnings: Vec::new(), start: None, exit: None, lines: Vec::new() }
    }
}

impl MazeFile {
    /// `wall` is the value of `--wall`.
    pub fn read(bytes: impl Into<Vec<u8>>, mut wall: Option<&str>) -> Result<Self, String> {
        let (bytes, mut warnings) = (bytes.into(), Vec::new());
        let rows = if picture::is_png(&bytes) {
            picture::rows(&bytes)?
        } else {
            let text = charset::decode(bytes);
            if let Some(offset) = text.find('\0') {
                let cause = "this is a binary file, and no PNG".into();
                return Err(Mistake { offset, cause }.located(&text));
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

fn rows_of_text(text: &str, warnings: &mut Vec<String>) -> Result<Vec<Row>, String> {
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

/// A line's number, from 1, and its text.
type Line<'a> = (usize, &'a str);

/// An empty cell, or a space in a drawing.
const BLANK: char = ' ';

/// A row of the grid as the file has it, with a character for each cell.
struct Row {
    line: usize,
    signs: Vec<char>,
}

impl Row {
    fn at(&self, x: usize, message: impl AsRef<str>) -> String {
        at_cell(self.line, x, message)
    }

    /// The length without the blanks at the end.
    fn inked_length(&self) -> usize {
        self.signs.iter().rposition(|&sign| sign != BLANK).map_or(0, |last| last + 1)
    }
}

/// A message about the cell in column `x` of a line. `x` counts from 0.
fn at_cell(line: usize, x: usize, message: impl AsRef<str>) -> String {
    format!("line {line}, cell {}: {}", x + 1, message.as_ref())
}

fn too_large() -> String {
    format!("a maze has at most {} cells a side", Maze::MAX_SIDE)
}

fn is_mostly(answers: impl Iterator<Item = bool>) -> bool {
    answers.map(|yes| if yes { 1 } else { -1 }).sum::<i32>() > 0
}

/// The most frequent of some numbers. Of several as frequent, the one that comes first.
fn most_common(numbers: impl Iterator<Item = usize>) -> usize {
    let numbers: Vec<usize> = numbers.collect();
    let mut counts = std::collections::HashMap::new();
    numbers.iter().for_each(|number| *counts.entry(number).or_insert(0) += 1);
    numbers.iter().rev().max_by_key(|number| counts[number]).copied().unwrap_or(0)
}

/// The longest step of which all the lengths are multiples, or 0 if they are all 0.
fn common_step(lengths: impl Iterator<Item = usize>) -> usize {
    let mut step = 0;
    for mut length in lengths {
        while length > 0 {
            (step, length) = (length, step % length);
        }
        if step == 1 {
            break;
        }
    }
    step
}
