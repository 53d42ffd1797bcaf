//! The characters beyond ASCII in some sources' strings. Those in comments never show.

use super::lexer::{self, Kind};
use super::readings::{self, Doubt};
use retrobgi::charset::CodePage;
use std::collections::BTreeSet;

pub struct Letters {
    pub all: BTreeSet<char>,
    /// If those of the sources that are not Unicode seem not to be in page 437.
    pub doubt: Option<Doubt>,
}

impl Letters {
    /// Each source comes with whether it was saved in Unicode.
    pub fn in_strings_of<'a>(sources: impl IntoIterator<Item = (&'a str, bool)>) -> Self {
        let mut all = BTreeSet::new();
        let mut in_code_page = Vec::new();
        for (source, is_unicode) in sources.into_iter().filter(|(source, _)| !source.is_ascii()) {
            for lexeme in lexer::before_end(source) {
                if let Kind::Text(_) = lexeme.kind {
                    all.extend(lexeme.text.chars().filter(|c| !c.is_ascii()));
                    in_code_page.extend((!is_unicode).then_some(lexeme.text));
                }
            }
        }
        Self { all, doubt: readings::doubt_about(&in_code_page) }
    }
}

/// The first line of `source` with a string that loses a character.
pub fn line_of_first_loss(source: &str, page: CodePage) -> Option<usize> {
    let is_lost = |c: char| !c.is_ascii() && page.code_of(c).is_none();
    let mut line = 1;
    for lexeme in lexer::before_end(source) {
        if matches!(lexeme.kind, Kind::Text(_)) && lexeme.text.contains(is_lost) {
            return Some(line);
        }
        line += lexeme.text.matches('\n').count();
    }
    None
}
