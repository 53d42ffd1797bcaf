//! The characters beyond ASCII in some sources' strings. Those in comments never show.

use super::lexer::{self, Kind};
use super::literals::{Character, Number};
use super::readings::{self, Doubt};
use retrobgi::charset::CodePage;
use std::collections::BTreeSet;

pub struct Letters {
    pub all: BTreeSet<char>,
    /// Those from 128 up that are written as numbers, as in `#213` or `Chr(227)`.
    pub codes: BTreeSet<u8>,
    /// If those of the sources that are not Unicode seem not to be in page 437.
    pub doubt: Option<Doubt>,
}

impl Letters {
    /// Each source comes with whether it was saved in Unicode.
    pub fn in_strings_of<'a>(sources: impl IntoIterator<Item = (&'a str, bool)>) -> Self {
        let sources: Vec<_> = sources.into_iter().collect();
        let mut all = BTreeSet::new();
        let mut in_code_page = Vec::new();
        for &(source, is_unicode) in sources.iter().filter(|(source, _)| !source.is_ascii()) {
            for lexeme in lexer::before_end(source) {
                if let Kind::Text(_) = lexeme.kind {
                    all.extend(lexeme.text.chars().filter(|c| !c.is_ascii()));
                    in_code_page.extend((!is_unicode).then_some(lexeme.text));
                }
            }
        }

        let sources = sources.iter().filter(|_| !all.is_empty());
        let codes = sources.flat_map(|(source, _)| codes_in(source)).collect();
        Self { all, codes, doubt: readings::doubt_about(&in_code_page) }
    }
}

fn codes_in(source: &str) -> impl Iterator<Item = u8> {
    let mut numbers = Vec::new();
    let mut earlier = ["", ""];
    for lexeme in lexer::before_end(source).filter(|lexeme| lexeme.kind != Kind::Blank) {
        match lexeme.kind {
            Kind::Text(Ok(characters)) => {
                numbers.extend(characters.iter().filter_map(Character::number))
            }
            Kind::Number(Ok(Number::Integer(number))) if earlier[0].eq_ignore_ascii_case("Chr") => {
                numbers.push(number)
            }
            _ => {}
        }
        earlier = [earlier[1], lexeme.text];
    }
    numbers.into_iter().filter_map(|number| u8::try_from(number).ok()).filter(|&code| code >= 128)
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
