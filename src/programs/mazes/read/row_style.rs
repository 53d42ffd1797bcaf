//! What the rows in the middle of a block are like. Its first and last lines are judged by that.

use super::alphabet::is_usual_sign;
use super::counts::most_common;
use super::cut::Cutter;
use super::glance::{inked, is_column_labels, small_numbers};
use super::row::Line;

/// How many rows in the middle are looked at.
const SAMPLE: usize = 16;

pub struct RowStyle {
    pub cutter: Cutter,
    signs: Vec<char>,
    /// The usual number of cells in a line.
    width: usize,
}

impl RowStyle {
    pub fn of(lines: &[Line]) -> Self {
        let middle = lines.iter().skip(lines.len().saturating_sub(SAMPLE) / 2).take(SAMPLE);
        let sample: Vec<&str> = middle.map(|&(_, text)| text).collect();
        let cutter = Cutter::suited_to(&sample);
        let width = most_common(sample.iter().rev().map(|text| cutter.count(text)));

        let mut signs = common_signs(&sample);
        if signs.contains(&'|') {
            signs.push('-');
        }
        signs.extend(if cutter.is_numbered { "01.SE" } else { "#.SE" }.chars());
        Self { cutter, signs, width }
    }

    pub fn has_width(&self, text: &str) -> bool {
        self.cutter.count(text) == self.width
    }

    pub fn is_row(&self, text: &str) -> bool {
        let (own, foreign) = self.own_and_foreign(text);
        if own + foreign == 0 || self.is_size_or_place(text) {
            return false;
        }
        if own > foreign || self.cutter.is_numbered && self.has_width(text) && own > 0 {
            return true;
        }

        // Two foreign signs may be the marks of the ends.
        let is_drawn = !text.contains(char::is_numeric) && (own > 0 || text.starts_with(' '));
        foreign <= 2 && (self.has_width(text) || is_drawn && text.contains(char::is_alphabetic))
    }

    /// Whether a line that was left out of a grid of this height could have been meant as a row.
    pub fn might_be_row(&self, text: &str, height: usize) -> bool {
        let numbers = small_numbers(text).unwrap_or_default();
        if numbers.contains(&height) || numbers.contains(&self.width) || is_column_labels(text) {
            return false;
        }

        let (own, foreign) = self.own_and_foreign(text);
        own > foreign || 3 * own > foreign && self.has_width(text)
    }

    /// Sizes and places, such as `10` or `0 1`, may be made of the grid's own digits.
    fn is_size_or_place(&self, text: &str) -> bool {
        if self.has_width(text) && !text.contains('x') {
            return false;
        }
        // A drawing's walls may be a digit, which then runs together as in no size.
        let is_all_own = self.own_and_foreign(text).1 == 0;
        if !self.cutter.is_numbered && is_all_own && (text.contains("00") || text.contains("111")) {
            return false;
        }
        small_numbers(text)
            .is_some_and(|numbers| numbers.len() <= 2 || numbers.iter().any(|&n| n > 3))
    }

    /// How many of a line's characters are the grid's, and how many are not.
    fn own_and_foreign(&self, text: &str) -> (usize, usize) {
        let own = inked(text).filter(|c| self.signs.contains(c)).count();
        (own, inked(text).count() - own)
    }
}

/// The signs that many rows have. The usual ones count at once, but for those that also write a
/// size or underline a title.
fn common_signs(rows: &[&str]) -> Vec<char> {
    let mut signs: Vec<char> = rows.iter().flat_map(|text| inked(text)).collect();
    signs.sort_unstable();
    signs.dedup();

    signs.retain(|&sign| {
        let rows_with_it = rows.iter().filter(|text| inked(text).any(|c| c == sign)).count();
        rows_with_it >= 2.max(rows.len() / 3) || is_usual_sign(sign) && !"01*-=".contains(sign)
    });
    signs
}
