//! Cuts Pascal into lexemes, all of which together are the source again. The compiler, the scenes
//! and the search for a program all read through this.

use super::literals::{self, Character, Number};
use crate::language::Sentence;

const END_OF_FILE: char = '\x1A';

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// White space or a comment.
    Blank,
    /// It runs to the end, for want of this closing mark.
    UnclosedComment(&'static str),
    Directive,
    /// A name or a keyword.
    Word,
    Number(Result<Number, Sentence>),
    Text(Result<Vec<Character>, Sentence>),
    /// Any other single character.
    Symbol(char),
    /// There is nothing left, or a Ctrl-Z.
    End,
}

#[derive(Clone, Debug)]
pub struct Lexeme<'a> {
    pub kind: Kind,
    pub text: &'a str,
}

impl Lexeme<'_> {
    /// What a directive has after its `$`.
    pub fn directive(&self) -> &str {
        let marks = if self.text.starts_with('{') { 1 } else { 2 };
        &self.text[marks + 1..self.text.len() - marks]
    }
}

/// The lexeme that `source` starts with.
pub fn first(source: &str) -> Lexeme<'_> {
    let is_blank = |c: char| c != END_OF_FILE && (c <= ' ' || c.is_whitespace());
    let mut rest = source;
    let kind = match source.chars().next() {
        None | Some(END_OF_FILE) => Kind::End,
        Some('{') => comment(&mut rest, "{", "}"),
        Some('(') if source.starts_with("(*") => comment(&mut rest, "(*", "*)"),
        Some('/') if source.starts_with("//") => {
            rest = source.trim_start_matches(|c| c != '\n');
            Kind::Blank
        }
        Some(c) if is_blank(c) => {
            rest = source.trim_start_matches(is_blank);
            Kind::Blank
        }

        Some('0'..='9' | '$') => Kind::Number(literals::number(&mut rest)),
        Some('\'' | '#') => Kind::Text(literals::string(&mut rest)),
        Some(c) if c.is_alphabetic() || c == '_' => {
            rest = source.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
            Kind::Word
        }
        Some(c) => {
            rest = &source[c.len_utf8()..];
            Kind::Symbol(c)
        }
    };
    Lexeme { kind, text: &source[..source.len() - rest.len()] }
}

fn comment(text: &mut &str, open: &str, close: &'static str) -> Kind {
    let Some((inside, rest)) = text[open.len()..].split_once(close) else {
        *text = "";
        return Kind::UnclosedComment(close);
    };
    *text = rest;
    if inside.starts_with('$') { Kind::Directive } else { Kind::Blank }
}

pub fn lexemes(mut source: &str) -> impl Iterator<Item = Lexeme<'_>> {
    std::iter::from_fn(move || {
        let lexeme = first(source);
        source = &source[lexeme.text.len()..];
        (lexeme.kind != Kind::End).then_some(lexeme)
    })
}

/// Those before a source's end: a Ctrl-Z, or an `end.` that no conditional may leave out.
pub fn before_end(source: &str) -> impl Iterator<Item = Lexeme<'_>> {
    let mut open_conditionals = 0;
    let mut is_after_end = false;
    lexemes(source).take_while(move |lexeme| {
        match lexeme.kind {
            Kind::Blank => return true,
            Kind::Directive => {
                let name = lexeme.directive().to_uppercase();
                open_conditionals += i32::from(name.starts_with("IF"));
                open_conditionals -= i32::from(name.starts_with("ENDIF"));
                return true;
            }
            _ => {}
        }

        let is_final_dot = is_after_end && lexeme.text == "." && open_conditionals <= 0;
        is_after_end = lexeme.text.eq_ignore_ascii_case("end");
        !is_final_dot
    })
}

/// The spelling of all but blanks, comments and directives.
pub fn words(source: &str) -> impl Iterator<Item = &str> {
    lexemes(source)
        .filter(|lexeme| !matches!(lexeme.kind, Kind::Blank | Kind::Directive))
        .map(|lexeme| lexeme.text)
}

/// The blanks and comments that `source` starts with, and the spelling of what follows them.
pub fn next_word(source: &str) -> (&str, &str) {
    let blanks = lexemes(source).take_while(|lexeme| lexeme.kind == Kind::Blank);
    let (skipped, rest) = source.split_at(blanks.map(|lexeme| lexeme.text.len()).sum());
    (skipped, first(rest).text)
}

pub fn is_unit(source: &str) -> bool {
    words(source).next().is_some_and(|word| word.eq_ignore_ascii_case("unit"))
}

/// Whether a source is neither a unit nor a piece to be included.
pub fn is_program(source: &str) -> bool {
    let mut pairs = words(source).zip(words(source).skip(1));
    !is_unit(source) && pairs.any(|(word, next)| word.eq_ignore_ascii_case("end") && next == ".")
}
