//! Finds the lines of a text file that are its grid.

use super::alphabet::is_usual_sign;
use super::blocks::blocks;
use super::counts::is_mostly;
use super::glance::{is_mostly_cells, strip_row_labels};
use super::row::{Line, Row};
use super::row_style::RowStyle;
use crate::language::{Message, sentence};
use crate::programs::flaw::Flaw;

pub fn rows(text: &str, warnings: &mut Vec<Message>) -> Result<Vec<Row>, Flaw> {
    let mut blocks = blocks(text)?;

    // A block that is much smaller than another is a list of sizes, or the like.
    let largest = blocks.iter().map(|block| weight(block)).max().unwrap_or(0);
    let is_large = |block: &Vec<Line>| 3 * weight(block) >= largest;
    let Some(chosen) = blocks.iter().position(is_large) else { return Ok(Vec::new()) };
    let mut block = blocks.remove(chosen);
    strip_row_labels(&mut block, text);

    let style = RowStyle::of(&block);
    let is_row = |&(_, text): &Line| style.is_row(text);
    let first = block.iter().position(is_row).unwrap_or(0);
    let last = block.iter().rposition(is_row).unwrap_or(block.len() - 1);
    let rows = &block[first..=last];

    let trimmed = [&block[..first], &block[last + 1..]].concat();
    for line in doubtful_lines(text, rows, trimmed, &style) {
        warnings.push(sentence!(NotARow, line));
    }

    let starts_alike = |block: &Vec<Line>| style.is_row(block[0].1) && style.has_width(block[0].1);
    if let Some(other) = blocks.iter().find(|block| is_large(block) || starts_alike(block)) {
        warnings.push(sentence!(AnotherGrid, other[0].0, block[first].0, block[last].0));
    }

    if let Some(blank) = blank_line_among(rows) {
        warnings.push(sentence!(BlankLine, blank));
    }
    rows.iter().map(|&line| style.cutter.row(line)).collect()
}

/// How much of a block is lines that start with the usual signs for wall and floor.
fn weight(block: &[Line]) -> usize {
    let line_weight = |&(_, text): &Line| {
        let is_drawn = is_mostly(text.chars().take(20).map(is_usual_sign));
        if is_drawn || is_mostly_cells(text) { text.len() } else { 1 }
    };
    block.iter().map(line_weight).sum()
}

/// The numbers of the lines that might have been meant as rows, among those that were `trimmed`
/// off the block and the two next to the grid.
fn doubtful_lines<'a>(
    text: &'a str,
    rows: &[Line],
    trimmed: Vec<Line<'a>>,
    style: &RowStyle,
) -> Vec<usize> {
    let above = rows[0].0 - 1;
    let below = rows[rows.len() - 1].0 + 1;
    let mut left_out = trimmed;
    for (number, text) in (1..=below).zip(text.lines()) {
        if (number == above || number == below) && style.has_width(text) {
            left_out.push((number, text));
        }
    }

    left_out.retain(|&(_, text)| style.might_be_row(text, rows.len()));
    let mut numbers: Vec<usize> = left_out.iter().map(|&(number, _)| number).collect();
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}

/// The first gap between two rows, unless all of them are double-spaced.
fn blank_line_among(rows: &[Line]) -> Option<usize> {
    let is_gap = |[above, below]: &[Line; 2]| below.0 > above.0 + 1;
    if rows.array_windows().all(is_gap) {
        return None;
    }
    let [above, _] = rows.array_windows().find(|pair| is_gap(pair))?;
    Some(above.0 + 1)
}
