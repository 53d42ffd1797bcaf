//! The maps of the Moving AI benchmarks: a header with the size, the word `map`, and the rows.

use super::counts::most_common;
use super::row::{Row, too_large};
use crate::language::sentence;
use crate::programs::flaw::{Flaw, Place, excerpt};
use crate::programs::mazes::grid::Maze;

const MAX_HEADER_LINES: usize = 1000;

/// The number of lines before `map`, if the text is such a map.
pub fn header_length(text: &str) -> Option<usize> {
    let length = text.lines().take(MAX_HEADER_LINES).position(|line| line.trim() == "map")?;
    text.lines().take(length).any(|line| line.trim().starts_with("width")).then_some(length)
}

/// A map marks no ends: its `S` is swamp, which can be crossed.
pub fn rows(text: &str, header_length: usize, wall: Option<&str>) -> Result<Vec<Row>, Flaw> {
    let lines = (1..).zip(text.lines().map(str::trim));
    let is_wall = |c| wall.map_or(!matches!(c, '.' | 'G' | 'S'), |wall| wall.contains(c));
    let row = |(line, text): (usize, &str)| {
        let signs =
            text.chars().take(Maze::MAX_SIDE + 1).map(|c| if is_wall(c) { '#' } else { '.' });
        Row { line, signs: signs.collect() }
    };
    let filled = lines.clone().skip(header_length + 1).filter(|(_, text)| !text.is_empty());
    let rows: Vec<Row> = filled.take(Maze::MAX_SIDE + 1).map(row).collect();
    let width = most_common(rows.iter().map(|row| row.signs.len()));

    for (line, text) in lines.take(header_length) {
        let (side, claim, actual) = match text.split_once(char::is_whitespace) {
            Some((side @ "width", claim)) => (side, claim.trim(), width),
            Some((side @ "height", claim)) => (side, claim.trim(), rows.len()),
            _ => continue,
        };

        let cause = match claim.parse::<usize>().ok().filter(|&size| size <= Maze::MAX_SIDE) {
            Some(size) if size == actual => continue,
            Some(size) => sentence!(OtherSide, side, size, actual),
            None => sentence!(UnfitSide, side, excerpt(claim), too_large()),
        };
        return Err(Place::Line(line).has(cause));
    }
    Ok(rows)
}
