//! Makes rows of signs a rectangle with one sign for each cell.

use super::counts::{common_step, most_common};
use super::row::{BLANK, Row, at_cell, too_large};
use crate::language::{Message, Part, sentence};
use crate::programs::flaw::Flaw;
use crate::programs::mazes::grid::Maze;

pub fn rectangle(mut rows: Vec<Row>, warnings: &mut Vec<Message>) -> Result<Vec<Row>, Flaw> {
    if rows.iter().all(|row| row.inked_length() == 0) {
        return Err(at_cell(1, 0, sentence!(NoMaze)));
    }
    drop_margins(&mut rows);
    match distance_between_posts(&rows) {
        Some(step) => narrow_thin_walls(&mut rows, step),
        None => close_up_spaced_cells(&mut rows),
    }

    if let Some(row) = rows.iter().find(|row| row.signs.len() > Maze::MAX_SIDE) {
        return Err(row.at(Maze::MAX_SIDE, too_large()));
    }
    if let Some(row) = rows.get(Maze::MAX_SIDE) {
        return Err(row.at(0, too_large()));
    }
    even_out(&mut rows, warnings)?;
    Ok(rows)
}

/// A margin is the columns at either side that are blank from top to bottom.
fn drop_margins(rows: &mut [Row]) {
    let indents = rows.iter().filter_map(|row| row.signs.iter().position(|&sign| sign != BLANK));
    let left = indents.min().unwrap_or(0);
    let right = rows.iter().map(Row::inked_length).max().unwrap_or(0);
    for Row { signs, .. } in rows {
        signs.truncate(right);
        signs.drain(..left.min(signs.len()));
    }
}

/// The distance between the columns in which signs of some kind stand.
fn column_step(rows: &[Row], is_of_kind: impl Fn(char) -> bool + Copy) -> usize {
    let columns =
        rows.iter().flat_map(|row| (0..row.signs.len()).filter(move |&x| is_of_kind(row.signs[x])));
    common_step(columns)
}

fn is_level_wall(sign: char) -> bool {
    "-─═".contains(sign)
}

fn is_upright_wall(sign: char) -> bool {
    "|│║".contains(sign)
}

/// If the rows are drawn with thin walls, as `+--+--+` is, how far one post is from the next.
fn distance_between_posts(rows: &[Row]) -> Option<usize> {
    let near_top = || rows.iter().take(5).flat_map(|row| row.signs.iter().copied());
    if !near_top().any(is_level_wall) || !near_top().any(is_upright_wall) {
        return None;
    }

    let step = column_step(rows, |sign| is_upright_wall(sign) || "+┬┼┴".contains(sign));
    (step >= 2).then_some(step)
}

/// Each post becomes a cell, and so does all that lies between two posts.
fn narrow_thin_walls(rows: &mut [Row], step: usize) {
    // A mark counts for more than the wall that it interrupts, and a wall more than a blank.
    let importance = |sign: &&char| (**sign != BLANK, !is_level_wall(**sign));
    for row in rows.iter_mut() {
        let mut cells = Vec::new();
        for post_and_gap in row.signs.chunks(step) {
            cells.push(post_and_gap[0]);
            cells.extend(post_and_gap[1..].iter().max_by_key(importance));
        }
        row.signs = cells;
    }

    // Where the posts are not drawn, a route must still not slip between two walls that meet.
    if rows[0].signs.starts_with(&[BLANK, '-']) {
        let width = longest_length(rows);
        for row in rows.iter_mut().step_by(2) {
            row.signs.resize(width, BLANK);
            for post in row.signs.iter_mut().step_by(2) {
                *post = '+';
            }
        }
    }
}

/// In `# . . #` the spaces only keep the cells apart.
fn close_up_spaced_cells(rows: &mut [Row]) {
    let step = column_step(rows, |sign| sign != BLANK);
    if step < 2 || rows.len() < 2 {
        return;
    }

    let close_up = |row: &Row| row.signs.iter().copied().step_by(step).collect();
    let closed: Vec<Vec<char>> = rows.iter().map(close_up).collect();
    if is_a_maze(&closed) {
        for (row, signs) in rows.iter_mut().zip(closed) {
            row.signs = signs;
        }
    }
}

/// Corridors of spaces between upright walls have blank columns too. Closed up, they have no level
/// wall, or else nothing but wall.
fn is_a_maze(closed: &[Vec<char>]) -> bool {
    let signs = || closed.iter().flatten();
    let has_dotted_floor = signs().any(|&sign| sign == '.') && signs().all(|&sign| sign != BLANK);
    let has_floor = signs().any(|sign| Some(sign) != closed[0].first());

    let mut triples = closed.iter().flat_map(|row| row.array_windows());
    has_dotted_floor || has_floor && triples.any(|&[a, b, c]| a != BLANK && a == b && b == c)
}

/// Where blanks are floor, an editor may have trimmed them off the rows' ends. Elsewhere the row
/// at fault is the one that differs from most.
fn even_out(rows: &mut [Row], warnings: &mut Vec<Message>) -> Result<(), Flaw> {
    let usual = most_common(rows.iter().map(|row| row.signs.len()));
    let Some(odd) = rows.iter().find(|row| row.signs.len() != usual) else { return Ok(()) };

    let at_fault = if has_blank_floor(rows) { row_that_sticks_out(rows, usual) } else { Some(odd) };
    if let Some(row) = at_fault {
        let length = row.signs.len();
        let cause = sentence!(UnevenRow, length, usual);
        return Err(row.at(length.min(usual), cause));
    }

    // A gap with a wall right behind it leads nowhere, so such a row has more likely lost a cell.
    let width = longest_length(rows);
    let is_suspect =
        |row: &&Row| row.signs.len() + 1 == width && row.signs.last() == rows[0].signs.last();
    if let Some(row) = rows.iter().find(is_suspect) {
        let cause = sentence!(ShortRow);
        warnings.push(row.at(width - 1, cause).to_message());
    }

    for row in rows {
        row.signs.resize(width, BLANK);
    }
    Ok(())
}

fn has_blank_floor(rows: &[Row]) -> bool {
    let count = |sign| rows.iter().flat_map(|row| &row.signs).filter(|&&c| c == sign).count();
    count(BLANK) > 0 && count(BLANK) * 4 >= count('.') + count('0')
}

/// The one row that is longer than all others, if it only goes on with more of the same.
fn row_that_sticks_out(rows: &[Row], usual: usize) -> Option<&Row> {
    let longest = longest_length(rows);
    let longest_rows: Vec<&Row> = rows.iter().filter(|row| row.signs.len() == longest).collect();
    let [row] = longest_rows[..] else { return None };

    let sets_the_width = rows.len() > 2 && usual > 1 && rows[0].signs.len() == usual;
    let sticks_out =
        sets_the_width && usual < longest && row.signs[longest - 1] == row.signs[usual - 1];
    sticks_out.then_some(row)
}

fn longest_length(rows: &[Row]) -> usize {
    rows.iter().map(|row| row.signs.len()).max().unwrap_or(0)
}
