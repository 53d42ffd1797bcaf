//! Why a source does not compile, and how that is shown.

use super::sources::{Position, Sources};
use crate::messages::{Failure, Place};
use crate::pascal::sentences::Message;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use retrobgi::Language;

/// Boxed, so that the results of the compiler's many small functions stay small.
pub type Refusal = Box<CompileError>;

pub struct CompileError {
    pub position: Position,
    pub cause: Message,
}

impl Position {
    pub fn refuses(self, cause: Message) -> Refusal {
        Box::new(CompileError { position: self, cause })
    }
}

impl CompileError {
    /// `FILE: line N: cause`
    pub fn headline(&self, sources: &Sources, language: Language) -> Failure {
        let path = sources.file(self.position.file).path.display();
        Place::Line(self.position.line as usize).has(self.cause.text_in(language)).in_input(path)
    }

    /// The headline, and then the line with a mark under the place.
    pub fn with_excerpt(&self, sources: &Sources, language: Language) -> Failure {
        let text = &sources.file(self.position.file).text;
        let (before, after) = text.split_at(self.position.offset as usize);
        let before = before.rsplit('\n').next().unwrap_or_default();
        let after = after.split('\n').next().unwrap_or_default();

        // Of a very long line, only what is near the place.
        let before = &before[before.ceil_char_boundary(before.len().saturating_sub(200))..];
        let line = format!("{before}{}", &after[..after.floor_char_boundary(200)]);
        let word_length = line[before.len()..]
            .bytes()
            .take_while(|&c| c.is_ascii_alphanumeric() || c == b'_')
            .count();

        let mark = AnnotationKind::Primary.span(before.len()..before.len() + word_length);
        let snippet =
            Snippet::source(&line).line_start(self.position.line as usize).annotation(mark);
        let excerpt = Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]);
        Failure::Excerpted { failure: Box::new(self.headline(sources, language)), excerpt }
    }
}
