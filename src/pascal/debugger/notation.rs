//! A value as a text, in Pascal's own notation where there is one.

use super::value::{Content, Target};
use std::fmt::{self, Display, Formatter, Write};

/// An array or a record is only hinted at. Whoever has the room lays out its parts.
impl Display for Content {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Unset => f.write_char('?'),
            Self::Whole(number) => number.fmt(f),
            Self::Real(number) => f.write_str(&real(*number)),
            Self::Boolean(truth) => f.write_str(if *truth { "TRUE" } else { "FALSE" }),
            Self::Char(c) => f.write_str(&quoted(&c.to_string())),
            Self::Text(text) => f.write_str(&quoted(text)),
            Self::Named(name) => name.fmt(f),
            Self::Set(members) => write!(f, "[{}]", runs(members).join(",")),
            Self::Array(_) => f.write_str("[...]"),
            Self::Record(_) => f.write_str("(...)"),
            Self::Pointer(Target::Nil) => f.write_str("nil"),
            Self::Pointer(Target::Block(view)) => write!(f, "→#{}", view.block.number),
            Self::Pointer(Target::Variable(owner)) => write!(f, "→{}", owner.path),
            Self::Pointer(Target::Elsewhere(at)) => {
                write!(f, "→${:04X}:{:04X}", at.segment, at.offset)
            }
            Self::Opaque | Self::LeftOut => f.write_str("..."),
        }
    }
}

/// A set's members, with three or more in a row as a range.
pub(super) fn runs(members: &[Content]) -> Vec<String> {
    let follows = |one: &Content, next: &Content| match (one, next) {
        (Content::Whole(one), Content::Whole(next)) => one + 1 == *next,
        (Content::Char(one), Content::Char(next)) => u32::from(*one) + 1 == u32::from(*next),
        _ => false,
    };
    let texts = |run: &[Content]| match run {
        [first, _, .., last] => vec![format!("{first}..{last}")],
        _ => run.iter().map(Content::to_string).collect(),
    };
    members.chunk_by(follows).flat_map(texts).collect()
}

/// A control character is its code after `#`.
fn quoted(text: &str) -> String {
    let characters: Vec<char> = text.chars().collect();
    let piece = |piece: &[char]| -> String {
        if piece[0] < ' ' {
            return piece.iter().map(|&c| format!("#{}", u32::from(c))).collect();
        }
        format!("'{}'", String::from_iter(piece).replace('\'', "''"))
    };
    let pieces = characters.chunk_by(|a, b| (*a < ' ') == (*b < ' '));
    if text.is_empty() { "''".into() } else { pieces.map(piece).collect() }
}

/// With five significant digits, and no zeros at the end.
fn real(value: f64) -> String {
    let rounded: f64 = format!("{value:.4e}").parse().unwrap_or(value);
    match value.abs() {
        0.0 | 1e-4..1e5 => rounded.to_string(),
        1e5..1e11 => format!("{value:.0}"),
        _ => format!("{rounded:E}"),
    }
}
