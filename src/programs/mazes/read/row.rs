//! A row of the grid, between the file's text and the maze's cells.

use crate::language::{Message, sentence};
use crate::programs::flaw::{Flaw, Place};
use crate::programs::mazes::grid::Maze;

/// A line's number, from 1, and its text.
pub type Line<'a> = (usize, &'a str);

/// An empty cell, or a space in a drawing.
pub const BLANK: char = ' ';

/// A row of the grid as the file has it, with a character for each cell.
pub struct Row {
    pub line: usize,
    pub signs: Vec<char>,
}

impl Row {
    pub fn at(&self, x: usize, message: Message) -> Flaw {
        at_cell(self.line, x, message)
    }

    /// The length without the blanks at the end.
    pub fn inked_length(&self) -> usize {
        self.signs.iter().rposition(|&sign| sign != BLANK).map_or(0, |last| last + 1)
    }
}

/// A message about the cell in column `x` of a line. `x` counts from 0.
pub fn at_cell(line: usize, x: usize, message: Message) -> Flaw {
    Place::Cell { line, cell: x + 1 }.has(message)
}

pub fn too_large() -> Message {
    sentence!(MazeTooLarge, Maze::MAX_SIDE)
}
