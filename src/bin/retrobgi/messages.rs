//! Words for the user, on standard error.

use retrobgi::charset::printable;
use std::io::{self, Write};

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

/// A mistake, and its place in the text in bytes.
#[derive(Debug)]
pub struct Mistake {
    pub offset: usize,
    pub cause: String,
}

impl Mistake {
    pub fn located(&self, text: &str) -> String {
        let before = &text[..self.offset];
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        format!("line {}, column {column}: {}", before.split('\n').count(), self.cause)
    }
}
