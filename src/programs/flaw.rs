//! What is wrong with a maze, a scene or a script, and where.

use std::fmt;

/// A user's text in quotes for a message, cut short if it is long.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(24) {
        Some((end, _)) => format!("'{}...'", &text[..end]),
        None if text.is_empty() => "nothing".into(),
        None => format!("'{text}'"),
    }
}

/// Where in an input something is. Lines, columns and cells count from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Whole,
    Line(usize),
    Column { line: usize, column: usize },
    Cell { line: usize, cell: usize },
}

impl Place {
    /// The place of the byte at `offset`.
    pub fn in_text(text: &str, offset: usize) -> Self {
        let before = &text[..offset];
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        Self::Column { line: before.split('\n').count(), column }
    }

    pub fn has(self, cause: impl Into<String>) -> Flaw {
        Flaw { place: self, cause: cause.into() }
    }
}

/// What is wrong or doubtful in an input, and where.
#[derive(Debug, PartialEq, thiserror::Error)]
pub struct Flaw {
    pub place: Place,
    pub cause: String,
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.place {
            Place::Whole => {}
            Place::Line(line) => write!(f, "line {line}: ")?,
            Place::Column { line, column } => write!(f, "line {line}, column {column}: ")?,
            Place::Cell { line, cell } => write!(f, "line {line}, cell {cell}: ")?,
        }
        f.write_str(&self.cause)
    }
}
