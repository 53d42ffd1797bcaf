//! Cuts a line of text into cells.

use super::find::is_column_labels;
use super::{BLANK, Line, Row, too_large};
use crate::mazes::grid::Maze;
use crate::messages::excerpt;

/// Where a line has two of these the earlier one separates, so `1,0;0,0` has decimal commas.
pub const SEPARATORS: [char; 3] = [';', '\t', ','];
/// The most characters of a drawn row. Thin walls take several for a cell.
const MAX_CHARACTERS: usize = 4 * Maze::MAX_SIDE;

/// A cell with a number of several digits gets one of Unicode's private characters as its sign.
const FIRST_NUMBER: u32 = 0xE000;
const NUMBERS: u32 = 1000;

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

/// The sign of a cell that stands apart, such as `1`, `"#"`, `1.0e+00` or `true`.
pub fn sign_of(cell: &str) -> Result<char, String> {
    let text = cell.trim_matches(|c| is_padding(c) || c == '\'');
    let mut chars = text.chars();
    let digit = || match text.to_lowercase().replace(',', ".").as_str() {
        "true" => Some('1'),
        "false" => Some('0'),
        "-1" => Some('-'),
        real if real.contains(['.', 'e']) => {
            (0..10).find(|&n| real.parse() == Ok(f64::from(n))).map(|n| char::from(b'0' + n))
        }
        // A number such as 10 is more likely two cells that have run together.
        whole if whole.contains(|c| c > '1') => {
            char::from_u32(FIRST_NUMBER + whole.parse::<u32>().ok().filter(|&n| n < NUMBERS)?)
        }
        _ => None,
    };
    let sign = match (chars.next(), chars.next()) {
        (only, None) => only.or(Some(BLANK)),
        _ => digit(),
    };
    sign.ok_or_else(|| format!("expected one sign or number, found {}", excerpt(text)))
}

/// Takes off the numbers that count the rows, if there are any.
pub fn strip_row_labels(lines: &mut [Line], whole_text: &str) {
    fn split(text: &str) -> Option<(u32, &str)> {
        let (label, rest) = text.trim_start().split_once([' ', ',', ';', '\t'])?;
        Some((label.trim_matches(['"', ':']).parse().ok()?, rest))
    }
    let label = |line: &Line| split(line.1).map(|(label, _)| label);
    let Some(start) = lines.iter().position(|line| matches!(label(line), Some(0 | 1))) else {
        return;
    };
    let counted = lines[start..]
        .array_windows()
        .take_while(|[above, below]| label(above).map(|n| n.wrapping_add(1)) == label(below));
    let count = counted.count() + 1;
    // In a short grid the first column could count by chance, as 0, 1 and the mark 2.
    let fewest = if whole_text.lines().take(lines[start].0).any(is_column_labels) { 3 } else { 4 };
    if count >= fewest && 2 * count > lines.len() {
        for (_, text) in &mut lines[start..start + count] {
            *text = split(text).map_or(text, |(_, rest)| rest);
        }
    }
}

pub struct Cutter {
    /// Whether the cells are digits, and not a drawing. Spaces then only keep them apart.
    pub is_numbered: bool,
    separator: Option<char>,
}

impl Cutter {
    pub fn suited_to(sample: &[&str]) -> Self {
        let most = |has: &dyn Fn(&str) -> bool| {
            2 * sample.iter().filter(|text| has(text.trim())).count() >= sample.len()
        };
        let any = |part: &str| sample.iter().any(|text| text.trim().contains(part));
        // One digit may be the wall of a drawing whose floor is spaces.
        let is_drawn = any(" ") && (any("111") && !any("0") || any("000") && !any("1"));
        let is_numbered =
            most(&|text| text.contains(['0', '1']) && !text.contains('#')) && !is_drawn;
        let is_usual = |&c: &char| most(&|text| text.trim_matches(is_padding).contains(c));
        Self { is_numbered, separator: SEPARATORS.into_iter().find(is_usual) }
    }

    /// How many cells a line has, without the empty ones at its end.
    pub fn count(&self, text: &str) -> usize {
        self.cells(text.trim_end_matches(is_padding)).take(MAX_CHARACTERS).count()
    }

    pub fn row(&self, (line, text): Line) -> Result<Row, String> {
        let mut row = Row { line, signs: Vec::new() };
        if self.is_numbered || self.separator.is_some() {
            for cell in self.cells(text).take(MAX_CHARACTERS + 1) {
                row.signs.push(sign_of(cell).map_err(|cause| row.at(row.signs.len(), cause))?);
            }
        } else {
            let sign = |c: char| if c.is_whitespace() { BLANK } else { c };
            row.signs.reserve(text.len().min(MAX_CHARACTERS));
            row.signs.extend(text.chars().take(MAX_CHARACTERS + 1).map(sign));
        }
        if row.signs.len() > MAX_CHARACTERS {
            return Err(row.at(Maze::MAX_SIDE, too_large()));
        }
        Ok(row)
    }

    fn cells<'a>(&self, text: &'a str) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        let bare = text.trim_matches(is_padding);
        // The rows of one numbered grid need not all be separated alike.
        let own = || SEPARATORS.into_iter().find(|&c| self.is_numbered && bare.contains(c));
        match self.separator.filter(|&c| text.contains(c)).or_else(own) {
            Some(separator) => Box::new(text.split(separator)),
            _ if !self.is_numbered => Box::new(text.matches(|_| true)),
            _ if bare.contains(char::is_whitespace) => Box::new(bare.split_whitespace()),
            _ => Box::new(bare.matches(|_| true)),
        }
    }
}
