//! The numbers on a grid's squares. Scaled down to half-blocks they would be smudges, so they are
//! wiped off the picture, and written as real characters where those fit.

use super::rows::Row;
use crate::video::Label;
use crate::video::{Frame, Grid, Rect, Screen};

/// A label whose square shows nothing else, such as a ball.
pub struct Wiped<'a> {
    square: Rect,
    paper: u8,
    label: &'a Label,
}

pub fn wipe<'a>(frame: &mut Frame, screen: &'a Screen, grid: Grid) -> Vec<Wiped<'a>> {
    let mut wiped = Vec::new();
    for (&corner, label) in &screen.labels {
        let square = Rect::sized(corner, grid.tile, grid.tile);
        if !grid.area.encloses(square) {
            continue;
        }

        let paper = frame.pixels[frame.offset(corner)];
        let count =
            |color: u8| frame.rows(square).flatten().filter(|&&pixel| pixel == color).count();
        let inked = count(label.ink);
        let all = (grid.tile * grid.tile) as usize;
        if count(paper) + inked == all && inked < all / 4 {
            for row in frame.rows_mut(square) {
                row.fill(paper);
            }
            wiped.push(Wiped { square, paper, label });
        }
    }
    wiped
}

/// Whether every label fits a square of `side` columns, with a gap before its neighbour.
pub fn fit(screen: &Screen, side: usize) -> bool {
    let longest = screen.labels.values().map(|label| label.text.chars().count()).max();
    side >= 3 && longest.is_some_and(|longest| longest < side)
}

pub fn write(rows: &mut [Row], wiped: &[Wiped], frame: &Frame, grid: Grid, side: usize) {
    let colors = frame.palette.shown();
    for Wiped { square, paper, label } in wiped {
        let column = ((square.left - grid.area.left) / grid.tile) as usize;
        let row = ((square.top - grid.area.top) / grid.tile) as usize;

        // The text row nearest the middle that lies wholly in the square.
        let y = (row * side + side / 2 - 1).div_ceil(2).min(((row + 1) * side - 2) / 2);
        let x = column * side + side.saturating_sub(label.text.chars().count()) / 2;
        let cells = rows.get_mut(y).into_iter().flatten().skip(x);
        for (cell, c) in cells.zip(crate::charset::printable(&label.text).chars()) {
            *cell = (c, colors[usize::from(label.ink)], colors[usize::from(*paper)]);
        }
    }
}
