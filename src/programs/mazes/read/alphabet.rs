//! The characters that mazes are written with.

use super::row::BLANK;
use crate::language::{Message, Part, sentence};
use crate::programs::flaw::excerpt;

/// The usual signs for wall. The first family that a grid repeats is its wall.
pub const WALLS: [&str; 12] = [
    "#",
    "█▀▄▌▐▓▒■⬛",
    "1",
    "%",
    "X",
    "x",
    "@",
    "Ww",
    "─│┌┐└┘├┤┬┴┼╴╵╶╷═║╔╗╚╝╠╣╦╩╬",
    "*",
    "+-|=",
    "░",
];
pub const FLOORS: &str = " .0·⬜";
/// Where a line has two of these the earlier one separates, so `1,0;0,0` has decimal commas.
pub const SEPARATORS: [char; 3] = [';', '\t', ','];

/// A cell with a number of several digits gets one of Unicode's private characters as its sign.
const FIRST_NUMBER: u32 = 0xE000;
const NUMBERS: u32 = 1000;

pub fn is_usual_sign(sign: char) -> bool {
    FLOORS.contains(sign) || WALLS.iter().any(|family| family.contains(sign))
}

/// A sign as the file spells it, in quotes.
pub fn spelling(sign: char) -> String {
    match u32::from(sign).checked_sub(FIRST_NUMBER) {
        Some(number @ ..NUMBERS) => format!("'{number}'"),
        _ => format!("{sign:?}"),
    }
}

/// What a spreadsheet puts around cells. It saves an empty row as nothing but this.
pub fn is_padding(c: char) -> bool {
    c.is_whitespace() || c == '"' || SEPARATORS.contains(&c)
}

#[derive(Debug)]
pub struct NotASign<'a>(&'a str);

impl Part for NotASign<'_> {
    fn to_message(&self) -> Message {
        sentence!(NotASign, excerpt(self.0))
    }
}

/// The sign of a cell that stands apart, such as `1`, `"#"`, `1.0e+00` or `true`.
pub fn sign_of(cell: &str) -> Result<char, NotASign<'_>> {
    let text = cell.trim_matches(|c| is_padding(c) || c == '\'');
    let mut chars = text.chars();
    match (chars.next(), chars.next()) {
        (None, _) => Ok(BLANK),
        (Some(only), None) => Ok(only),
        _ => sign_of_number(&text.to_lowercase().replace(',', ".")).ok_or(NotASign(text)),
    }
}

fn sign_of_number(text: &str) -> Option<char> {
    match text {
        "true" => Some('1'),
        "false" => Some('0'),
        "-1" => Some('-'),
        real if real.contains(['.', 'e']) => {
            let digit = (0..10).find(|&digit| real.parse() == Ok(f64::from(digit)))?;
            char::from_digit(digit, 10)
        }
        // A number such as 10 is more likely two cells that have run together.
        whole if whole.contains(|c| c > '1') => {
            let number = whole.parse::<u32>().ok().filter(|&number| number < NUMBERS)?;
            char::from_u32(FIRST_NUMBER + number)
        }
        _ => None,
    }
}
