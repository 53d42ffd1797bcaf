//! Words for the user, on standard error.

use retrobgi::charset::printable;
use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;

/// Prints a message. If standard error is closed there is nobody to tell.
pub fn say(message: &str) {
    let _ = writeln!(io::stderr(), "retrobgi: {}", printable(message));
}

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

impl Flaw {
    pub fn in_input(self, input: impl fmt::Display) -> Failure {
        Failure::Input { input: input.to_string(), flaw: self }
    }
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

/// Why the command cannot start its program.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{input}: {flaw}")]
    Input { input: String, flaw: Flaw },
    /// With the line of source that it is about, to be shown under it.
    #[error("{failure}")]
    Excerpted { failure: Box<Self>, excerpt: String },
    /// The arguments do not go together.
    #[error("{0}")]
    Usage(String),
    #[error("cannot write {}: {cause}", .path.display())]
    Unwritable { path: PathBuf, cause: io::Error },
    #[error("cannot {action}: {cause}")]
    System { action: &'static str, cause: io::Error },
}

impl Failure {
    /// Prints the line of source that it is about, if it has one.
    pub fn say_excerpt(&self) {
        if let Self::Excerpted { excerpt, .. } = self {
            for line in excerpt.lines() {
                let _ = writeln!(io::stderr(), "{}", printable(line));
            }
        }
    }
}
