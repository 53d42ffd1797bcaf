//! Why a source does not compile or looks wrong, and how that is shown.

use super::{Position, Sources, Span};
use crate::pascal::notes::Note;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use std::path::PathBuf;

/// Boxed, so that the results of the compiler's many small functions stay small.
pub type Refusal = Box<CompileError>;

pub struct CompileError {
    pub position: Position,
    pub cause: Note,
}

impl Position {
    pub fn refuses(self, cause: impl Into<Note>) -> Refusal {
        Box::new(CompileError { position: self, cause: cause.into() })
    }
}

/// What a front end shows of an error or a warning.
#[derive(Debug)]
pub struct Diagnostic {
    pub path: PathBuf,
    pub line: u32,
    /// The word that it is about.
    #[cfg_attr(not(any(target_family = "wasm", test)), expect(dead_code))]
    pub span: Span,
    pub cause: Note,
    /// The line, with a mark under the place.
    pub excerpt: String,
}

impl CompileError {
    pub fn diagnostic(&self, sources: &Sources) -> Diagnostic {
        let (before, after) = sources.line_around(self.position);
        let line = format!("{before}{after}");
        let word_length =
            after.bytes().take_while(|&c| c.is_ascii_alphanumeric() || c == b'_').count();

        let mark = AnnotationKind::Primary.span(before.len()..before.len() + word_length);
        let snippet =
            Snippet::source(&line).line_start(self.position.line as usize).annotation(mark);
        let excerpt = Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]);
        let path = sources.file(self.position.file).path.clone();
        let span = Span { start: self.position, end: self.position.offset + word_length as u32 };
        let cause = self.cause.clone();
        Diagnostic { path, line: self.position.line, span, cause, excerpt }
    }
}
