//! Words for the user, on standard error.

use crate::pascal::compiler::Diagnostic;
use crate::programs::flaw::{Flaw, Place};
use retrobgi::charset::printable;
use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;

/// Prints a message. If standard error is closed there is nobody to tell.
pub fn say(message: &str) {
    let _ = writeln!(io::stderr(), "retrobgi: {}", printable(message));
}

impl Flaw {
    pub fn in_input(self, input: impl fmt::Display) -> Failure {
        Failure::Input { input: input.to_string(), flaw: self }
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

impl From<Diagnostic> for Failure {
    fn from(Diagnostic { path, line, cause, excerpt, .. }: Diagnostic) -> Self {
        let headline = Place::Line(line as usize).has(cause).in_input(path.display());
        Self::Excerpted { failure: Box::new(headline), excerpt }
    }
}
