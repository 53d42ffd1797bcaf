//! Makes rows of signs a rectangle with one sign for each cell.

use super::{BLANK, Row, common_step, most_common, too_large};
use crate::mazes::grid::Maze;

pub fn rectangle(mut rows: Vec<Row>, warnings: &mut Vec<String>) -> Result<Vec<Row>, String> {
    if rows.iter().all(|row| row.inked_length() == 0) {
        return Err(
            "line 1, cell 1: there is no maze here: expected rows of # and . or of 1 and 0".into(),
        );
    }
    drop_margins(&mut rows);
    if !narrow_thin_walls(&mut rows) {
        close_up_spaced_cells(&mut rows);
    }
    if let Some(row) = rows.iter().find(|row| row.signs.len() > Maze::MAX_SIDE) {
        return Err(row.at(Maze::MAX_SIDE, too_large()));
    } else if let Some(row) = rows.get(Maze::MAX_SIDE) {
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
    common_step(rows.iter().flat_map(|row| {
        row.signs.iter().enumerate().filter(move |&(_, &sign)| is_of_kind(sign)).map(|(x, _)| x)
    }))
}

/// In `+--+--+` each post becomes a cell, and so does all that lies between two posts.
/// Says whether the rows were of that form.
fn narrow_thin_walls(rows: &mut [Row]) -> bool {
    let (is_level, is_upright) = (|c| "-─═".contains(c), |c| "|│║".contains(c));
    let near_top = || rows.iter().take(5).flat_map(|row| row.signs.iter().copied());
    if !near_top().any(is_level) || !near_top().any(is_upright) {
        return false;
    }
    let step = column_step(rows, |c| is_upright(c) || "+┬┼┴".contains(c));
    if step < 2 {
        return false;
    }
    for Row { signs, .. } in rows.iter_mut() {
        let cells = signs.chunks(step).flat_map(|part| {
            // A mark counts for more than the wall that it interrupts, and a wall more than a blank.
            let between = part[1..].iter().max_by_key(|&&c| (c != BLANK, !is_level(c)));
            [Some(part[0]), between.copied()]
        });
        *signs = cells.flatten().collect();
    }
    // Where the posts are not drawn, a route must still not slip between two walls that meet.
    if rows[0].signs.starts_with(&[BLANK, '-']) {
        let width = rows.iter().map(|row| row.signs.len()).max().unwrap_or(0);
        for Row { signs, .. } in rows.iter_mut().step_by(2) {
            signs.resize(width, BLANK);
            signs.iter_mut().step_by(2).for_each(|post| *post = '+');
        }
    }
    true
}

/// In `# . . #` the spaces only keep the cells apart.
fn close_up_spaced_cells(rows: &mut [Row]) {
    let step = column_step(rows, |c| c != BLANK);
    if step < 2 || rows.len() < 2 {
        return;
    }
    let close_up = |row: &Row| row.signs.iter().copied().step_by(step).collect::<Vec<char>>();
    let closed: Vec<Vec<char>> = rows.iter().map(close_up).collect();
    // Corridors of spaces between upright walls have blank columns too. They have no level wall,
    // or else nothing but wall.
    let has_level_wall =
        |row: &Vec<char>| row.array_windows().any(|&[a, b, c]| a != BLANK && a == b && b == c);
    let has_floor = closed.iter().flatten().any(|sign| Some(sign) != closed[0].first());
    let has_dots = closed.iter().flatten().any(|&sign| sign == '.')
        && closed.iter().flatten().all(|&sign| sign != BLANK);
    if has_dots || has_floor && closed.iter().any(has_level_wall) {
        rows.iter_mut().zip(closed).for_each(|(row, signs)| row.signs = signs);
    }
}

/// Where blanks are floor, an editor may have trimmed them off the rows' ends. Elsewhere the row
/// at fault is the one that differs from most.
fn even_out(rows: &mut [Row], warnings: &mut Vec<String>) -> Result<(), String> {
    let usual = most_common(rows.iter().map(|row| row.signs.len()));
    let longest = rows.iter().map(|row| row.signs.len()).max().unwrap_or(0);
    let Some(odd) = rows.iter().find(|row| row.signs.len() != usual) else { return Ok(()) };
    let count = |sign| rows.iter().flat_map(|row| &row.signs).filter(|&&c| c == sign).count();
    let has_blank_floor = count(BLANK) > 0 && count(BLANK) * 4 >= count('.') + count('0');
    let full_rows: Vec<&Row> = rows.iter().filter(|row| row.signs.len() == longest).collect();
    let sticks_out =
        |row: &Row| usual > 1 && rows.len() > 2 && row.signs[longest - 1] == row.signs[usual - 1];
    let odd = match full_rows[..] {
        [only]
            if has_blank_floor
                && usual < longest
                && sticks_out(only)
                && rows[0].signs.len() == usual =>
        {
            Some(only)
        }
        _ => (!has_blank_floor).then_some(odd),
    };
    if let Some(row) = odd {
        let length = row.signs.len();
        let cause = format!("this row has {length} cells, but most have {usual}");
        return Err(row.at(length.min(usual), cause));
    }
    // A gap with a wall right behind it leads nowhere, so such a row has more likely lost a cell.
    let last_of_top = rows[0].signs.last().copied();
    let suspect =
        |row: &&Row| row.signs.len() + 1 == longest && row.signs.last().copied() == last_of_top;
    let cause = "this row is one cell short, and is read with an opening at its end";
    warnings.extend(rows.iter().find(suspect).map(|row| row.at(longest - 1, cause)));
    rows.iter_mut().for_each(|row| row.signs.resize(longest, BLANK));
    Ok(())
}
