//! Numbers and strings, as a source spells them. Each function takes its literal off the text.

use crate::language::Sentence;
use retrobgi::charset::CodePage;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Integer(i32),
    Real(f64),
}

/// One of a string's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Character {
    /// It stands between quotes, and its code depends on the code page.
    Quoted(char),
    /// As in `#13` or `^M`.
    Code(i32),
}

impl Character {
    pub fn number(&self) -> Option<i32> {
        if let Self::Code(code) = *self { Some(code) } else { None }
    }

    /// A control character in a source is its own code.
    pub fn code_in(self, page: CodePage) -> u8 {
        match self {
            Self::Quoted(c) if c.is_ascii() => c as u8,
            Self::Quoted(c) => page.to_code(c),
            Self::Code(code) => code as u8,
        }
    }
}

pub fn take_while<'a>(text: &mut &'a str, belongs: impl Fn(u8) -> bool) -> &'a str {
    let length = text.bytes().position(|byte| !belongs(byte)).unwrap_or(text.len());
    let (taken, rest) = text.split_at(length);
    *text = rest;
    taken
}

fn take_sign(text: &mut &str, signs: &[char]) -> Option<char> {
    let sign = text.chars().next().filter(|first| signs.contains(first))?;
    *text = &text[1..];
    Some(sign)
}

fn take_digits<'a>(text: &mut &'a str) -> &'a str {
    take_while(text, |byte| byte.is_ascii_digit())
}

fn integer(text: &mut &str) -> Option<i32> {
    if take_sign(text, &['$']).is_some() {
        let digits = take_while(text, |byte| byte.is_ascii_hexdigit());
        return u32::from_str_radix(digits, 16).ok().map(u32::cast_signed);
    }
    take_digits(text).parse().ok()
}

/// A real needs no digits after its point, nor after its E.
pub fn number(text: &mut &str) -> Result<Number, Sentence> {
    let mut rest = *text;
    let whole = take_digits(&mut rest);
    let has_point = rest.starts_with('.') && !rest[1..].starts_with(['.', ')']);
    if whole.is_empty() || !has_point && !rest.starts_with(['e', 'E']) {
        return integer(text).map(Number::Integer).ok_or(Sentence::WholeTooLarge);
    }

    take_sign(&mut rest, &['.']);
    let mut spelling = format!("{whole}.{}", take_digits(&mut rest));
    if take_sign(&mut rest, &['e', 'E']).is_some() {
        let sign = take_sign(&mut rest, &['+', '-']).unwrap_or('+');
        spelling += &format!("e{sign}0{}", take_digits(&mut rest));
    }

    *text = rest;
    let value = spelling.parse().ok().filter(|value: &f64| value.is_finite());
    value.map(Number::Real).ok_or(Sentence::RealTooLarge)
}

/// Quoted pieces, `#13` codes and `^M` controls, run together.
pub fn string(text: &mut &str) -> Result<Vec<Character>, Sentence> {
    let mut characters = Vec::new();
    while let Some(sign) = take_sign(text, &['\'', '#', '^']) {
        match sign {
            '#' => characters.push(Character::Code(integer(text).ok_or(Sentence::CodeMissing)?)),
            '^' => {
                let letter = text
                    .bytes()
                    .next()
                    .filter(u8::is_ascii_graphic)
                    .ok_or(Sentence::CodeMissing)?;
                *text = &text[1..];
                characters.push(Character::Code((letter.to_ascii_uppercase() ^ 64).into()));
            }
            _ => {
                let piece = take_while(text, |byte| byte != b'\'' && byte != b'\n');
                take_sign(text, &['\'']).ok_or(Sentence::StringUnclosed)?;
                characters.extend(piece.chars().map(Character::Quoted));
                if text.starts_with('\'') {
                    characters.push(Character::Quoted('\''));
                }
            }
        }
    }
    Ok(characters)
}
