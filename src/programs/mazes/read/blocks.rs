//! Divides a text into the blocks of lines that could each be a grid.

use super::alphabet::is_padding;
use super::glance::{is_blank, is_column_labels, is_words, resembles};
use super::row::{Line, at_cell, too_large};
use crate::language::sentence;
use crate::programs::flaw::{Flaw, Place};
use crate::programs::mazes::grid::Maze;

/// Room for the largest grid, a second one, and what lies around them.
const MAX_LINES: usize = 3 * Maze::MAX_SIDE;
/// With titles, remarks and blank lines.
const MAX_TEXT_LINES: usize = 100_000;

pub fn blocks(text: &str) -> Result<Vec<Vec<Line<'_>>>, Flaw> {
    let lines = possible_rows(text)?;
    let paragraphs = lines.chunk_by(|above, below| above.0 + 1 == below.0);
    Ok(join(paragraphs, text))
}

/// The lines that are neither blank, words nor labels.
fn possible_rows(text: &str) -> Result<Vec<Line<'_>>, Flaw> {
    let has_zeros = text.contains('0');
    let mut lines: Vec<Line> = Vec::new();

    for (number, text) in (1..).zip(text.lines()) {
        if number > MAX_TEXT_LINES && !text.is_empty() {
            let cause = sentence!(TooManyLines, MAX_TEXT_LINES);
            return Err(Place::Line(number).has(cause));
        }

        let is_kept = if is_blank(text) {
            let above = lines.last().filter(|above| above.0 + 1 == number);
            above.is_some_and(|&(_, above)| is_row_of_floor(text, above, has_zeros))
        } else {
            !is_words(text) && !is_column_labels(text)
        };
        if is_kept {
            lines.push((number, text));
        }

        if lines.len() > MAX_LINES {
            return Err(at_cell(lines[Maze::MAX_SIDE].0, 0, too_large()));
        }
    }
    Ok(lines)
}

/// Spaces all the way across a drawing are a row of floor, and so are empty cells in a sheet that
/// has no other floor.
fn is_row_of_floor(blank: &str, above: &str, file_has_zeros: bool) -> bool {
    let spans_drawing =
        blank.ends_with(' ') && blank.len() >= above.len() && !above.contains(['0', '1']);
    let floor_is_empty = !file_has_zeros || above.trim_matches(is_padding).contains(",,");
    spans_drawing || blank.contains([',', ';']) && floor_is_empty
}

/// Joins the paragraphs that look like parts of one grid.
fn join<'a: 'b, 'b>(
    paragraphs: impl Iterator<Item = &'b [Line<'a>]>,
    text: &'a str,
) -> Vec<Vec<Line<'a>>> {
    let mut blocks: Vec<Vec<Line>> = Vec::new();
    let mut all_lines = (1..).zip(text.lines()).peekable();
    let mut height_above = 0;

    for paragraph in paragraphs {
        let heights = [height_above, paragraph.len()];
        height_above = paragraph.len();
        let Some(block) = blocks.last_mut() else {
            blocks.push(paragraph.into());
            continue;
        };

        let end_above = block[block.len() - 1].0;
        let start = paragraph[0].0;
        let mut words_between = None;
        while let Some((number, text)) = all_lines.next_if(|&(number, _)| number < start) {
            if number > end_above && !is_blank(text) {
                words_between = Some((number, text));
            }
        }

        let goes_on = goes_on(block, paragraph, heights);
        match words_between {
            None if goes_on || heights.contains(&1) => block.extend(paragraph),
            // A damaged row stays, so that a later step names it.
            Some(row) if goes_on && start == end_above + 2 => {
                block.push(row);
                block.extend(paragraph);
            }
            _ => blocks.push(paragraph.into()),
        }
    }
    blocks
}

/// Whether `paragraph` is more of `block`. `heights` are those of the previous paragraph and of it.
fn goes_on(block: &[Line], paragraph: &[Line], [above, below]: [usize; 2]) -> bool {
    let top = block[0].1;
    let bottom = block[block.len() - 1].1;
    let next = paragraph[0].1;

    // A maze ends much as it began, with a wall, and so does the next one begin.
    let are_two_mazes =
        above.min(below) >= 3 && (above == below || resembles(top, bottom) && resembles(top, next));
    let length = |text: &str| text.trim_end().chars().count();
    length(bottom) == length(next) && !are_two_mazes
}
