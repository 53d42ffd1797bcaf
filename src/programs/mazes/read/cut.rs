//! Cuts a line of text into cells.

use super::alphabet::{SEPARATORS, is_padding, sign_of};
use super::row::{BLANK, Line, Row, too_large};
use crate::language::Part;
use crate::programs::flaw::Flaw;
use crate::programs::mazes::grid::Maze;

/// The most characters of a drawn row. Thin walls take several for a cell.
const MAX_CHARACTERS: usize = 4 * Maze::MAX_SIDE;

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

    pub fn row(&self, (line, text): Line) -> Result<Row, Flaw> {
        let mut row = Row { line, signs: Vec::new() };
        if self.is_numbered || self.separator.is_some() {
            for cell in self.cells(text).take(MAX_CHARACTERS + 1) {
                let sign =
                    sign_of(cell).map_err(|cause| row.at(row.signs.len(), cause.to_message()))?;
                row.signs.push(sign);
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
        let text = if self.is_numbered || self.separator.is_some() {
            without_brackets(text)
        } else {
            text
        };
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

/// A row that was copied out of an array brings its brackets along.
fn without_brackets(text: &str) -> &str {
    let bare = text.trim_matches(is_padding);
    let inside = |[open, close]: [char; 2]| bare.strip_prefix(open)?.strip_suffix(close);
    [['{', '}'], ['[', ']'], ['(', ')']].into_iter().find_map(inside).unwrap_or(text)
}
