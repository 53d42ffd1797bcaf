//! The tokens of an `asm` block, which has its own numbers, strings and names.

use super::Name;
use crate::pascal::text::literals::{Character, take_while};
use retrobgi::charset::CodePage;

#[derive(Clone, PartialEq)]
pub enum AsmToken {
    /// It may start with `@`, as a label does, or with `&`, which makes a reserved word a name.
    Word(Name),
    Number(i32),
    Text(Vec<u8>),
    Mark(char),
}

/// Takes a token off the start of `text`. `None` if none starts there.
pub fn token(text: &mut &str, page: CodePage) -> Option<AsmToken> {
    let first = text.chars().next()?;
    let is_in_word = |byte: u8| byte.is_ascii_alphanumeric() || b"_@&$".contains(&byte);

    match first {
        '0'..='9' | '$' => number(take_while(text, is_in_word)).map(AsmToken::Number),
        '\'' | '"' => string(text, first, page).map(AsmToken::Text),
        'a'..='z' | 'A'..='Z' | '_' | '@' | '&' => {
            Some(AsmToken::Word(Name::new(take_while(text, is_in_word))))
        }
        _ if "+-*/()[].,:;".contains(first) => {
            *text = &text[1..];
            Some(AsmToken::Mark(first))
        }
        _ => None,
    }
}

fn number(word: &str) -> Option<i32> {
    let (body, last) = word.split_at(word.len() - 1);
    let (digits, radix) = match (word.strip_prefix('$'), last) {
        (Some(digits), _) => (digits, 16),
        (_, "h" | "H") => (body, 16),
        (_, "b" | "B") => (body, 2),
        (_, "o" | "O") => (body, 8),
        (_, "d" | "D") => (body, 10),
        _ => (word, 10),
    };
    u32::from_str_radix(digits, radix).ok().map(u32::cast_signed)
}

/// Two quotes in a row stand for one.
fn string(text: &mut &str, quote: char, page: CodePage) -> Option<Vec<u8>> {
    let mut codes = Vec::new();
    loop {
        let (inside, rest) =
            text[1..].split_once(quote).filter(|(inside, _)| !inside.contains('\n'))?;
        codes.extend(inside.chars().map(|c| Character::Quoted(c).code_in(page)));
        *text = rest;
        if !rest.starts_with(quote) {
            return Some(codes);
        }
        codes.push(quote as u8);
    }
}
