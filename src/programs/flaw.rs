//! What is wrong with a maze, a scene or a script, and where.

use crate::language::{Message, Part, sentence};

/// A user's text in quotes for a message, cut short if it is long.
pub fn excerpt(text: &str) -> Message {
    match text.char_indices().nth(24) {
        Some((end, _)) => format!("'{}...'", &text[..end]).to_message(),
        None if text.is_empty() => sentence!(Nothing),
        None => format!("'{text}'").to_message(),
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

    pub fn has(self, cause: Message) -> Flaw {
        Flaw { place: self, cause }
    }
}

/// What is wrong or doubtful in an input, and where.
#[derive(Debug, PartialEq)]
pub struct Flaw {
    pub place: Place,
    pub cause: Message,
}

impl Part for Flaw {
    fn to_message(&self) -> Message {
        match self.place {
            Place::Whole => self.cause.clone(),
            Place::Line(line) => sentence!(AtLineOfInput, line, self.cause),
            Place::Column { line, column } => sentence!(AtColumn, line, column, self.cause),
            Place::Cell { line, cell } => sentence!(AtCell, line, cell, self.cause),
        }
    }
}

#[cfg(test)]
impl Flaw {
    pub fn in_english(&self) -> String {
        self.to_message().text_in(retrobgi::Language::English)
    }
}
