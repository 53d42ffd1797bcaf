//! What a line of text looks like at a glance: cells, words, labels or a few numbers.

use super::alphabet::{SEPARATORS, is_padding, sign_of};
use super::counts::is_mostly;
use super::row::Line;
use crate::programs::mazes::grid::Maze;
use std::collections::BTreeSet;

/// A line is judged by this many characters at its start.
const GLANCE: usize = 400;

fn glance(text: &str) -> &str {
    text[..text.floor_char_boundary(GLANCE)].trim()
}

/// The characters at a line's start, without spaces, quotes and separators.
pub fn inked(text: &str) -> impl Iterator<Item = char> + Clone {
    text.chars().take(GLANCE).filter(|&c| !is_padding(c))
}

pub fn is_blank(text: &str) -> bool {
    text.chars().all(is_padding)
}

/// Whether three in four characters are the same, separators aside.
pub fn resembles(one: &str, other: &str) -> bool {
    let pairs = one.chars().zip(other.chars()).take(GLANCE).filter(|&(c, _)| !is_padding(c));
    let alike = pairs.clone().filter(|(a, b)| a == b).count();
    4 * alike >= 3 * pairs.count()
}

/// Whether most of what lies between a line's separators is cells.
pub fn is_mostly_cells(text: &str) -> bool {
    let cells = glance(text).split(SEPARATORS).filter(|cell| !cell.is_empty());
    is_mostly(cells.map(|cell| sign_of(cell).is_ok()))
}

/// Whether a line is a title or a remark: it has a word on its own, or is over half words.
pub fn is_words(text: &str) -> bool {
    let text = glance(text);
    let words: Vec<&str> =
        text.split(|c: char| !c.is_alphabetic()).filter(|run| is_word(run)).collect();

    let has_lone_word = text.split([' ', ':', '=']).any(|part| words.contains(&part));
    let letters: usize = words.iter().map(|word| word.chars().count()).sum();
    let is_half_words = 2 * letters > inked(text).count();
    (has_lone_word || is_half_words) && !is_mostly_cells(text)
}

/// Few letters of a real word repeat, and few are among those that mazes are drawn with.
fn is_word(run: &str) -> bool {
    let letters: BTreeSet<char> = run.chars().collect();
    let unusual = letters.iter().filter(|&&c| !"XOWSExow".contains(c)).count();
    letters.len() >= 3.max(run.chars().count() / 3) && unusual >= 2
}

/// The numbers of a line that has up to four small ones and nothing else.
pub fn small_numbers(text: &str) -> Option<Vec<usize>> {
    let mut numbers = Vec::new();
    for part in text.split(|c| is_padding(c) || c == 'x').filter(|part| !part.is_empty()) {
        let number: usize = part.parse().ok()?;
        if part.len() > 4 || number > Maze::MAX_SIDE || numbers.len() == 4 {
            return None;
        }
        numbers.push(number);
    }
    Some(numbers)
}

/// Whether a line counts the columns, as `0,1,2,3` and `A B C D` do.
pub fn is_column_labels(line: &str) -> bool {
    let text = glance(line).trim_matches(is_padding);
    let mut labels: Vec<&str> = text.split(is_padding).filter(|label| !label.is_empty()).collect();
    if labels.len() == 1 {
        labels = text.matches(|_| true).collect();
    }

    // The corner above the rows' labels is empty, or has a name.
    let has_empty_corner = line.starts_with(SEPARATORS);
    if labels.first().is_some_and(|corner| corner.len() > 2) {
        labels.remove(0);
    }

    let fewest = if has_empty_corner { 3 } else { 4 };
    labels.len() >= fewest
        && labels.array_windows().take(20).all(|[before, label]| follows(before, label))
}

/// Only the last character counts, so that 10 follows 9.
fn follows(before: &str, label: &str) -> bool {
    let expected = before.bytes().last().map(|byte| if byte == b'9' { b'0' } else { byte + 1 });
    label.bytes().last() == expected
}

/// Takes off the numbers that count the rows, if there are any.
pub fn strip_row_labels(lines: &mut [Line], whole_text: &str) {
    let label = |line: &Line| split_row_label(line.1).map(|(label, _)| label);
    let Some(start) = lines.iter().position(|line| matches!(label(line), Some(0 | 1))) else {
        return;
    };
    let counts_on =
        |[above, below]: &&[Line; 2]| label(above).map(|n| n.wrapping_add(1)) == label(below);
    let count = 1 + lines[start..].array_windows().take_while(counts_on).count();

    // In a short grid the first column could count by chance, as 0, 1 and the mark 2.
    let has_column_labels = whole_text.lines().take(lines[start].0).any(is_column_labels);
    let fewest = if has_column_labels { 3 } else { 4 };
    if count < fewest || 2 * count <= lines.len() {
        return;
    }

    for (_, text) in &mut lines[start..start + count] {
        if let Some((_, rest)) = split_row_label(text) {
            *text = rest;
        }
    }
}

fn split_row_label(text: &str) -> Option<(u32, &str)> {
    let (label, rest) = text.trim_start().split_once([' ', ',', ';', '\t'])?;
    Some((label.trim_matches(['"', ':']).parse().ok()?, rest))
}
