//! The mouse pointer, which is drawn over a copy of the screen and never enters video memory.

use super::{Frame, Rect, Rgb, Text};

/// `#` is its edge, and `.` its inside.
const ARROW: [&str; 12] = [
    "#", "##", "#.#", "#..#", "#...#", "#....#", "#.....#", "#......#", "#...####", "#.##.#",
    "##  #.#", "     ##",
];

/// In the darkest and the brightest colours that the palette has now.
pub fn draw_arrow(frame: &mut Frame, place: (f32, f32)) {
    let brightness = |color: &Rgb| color.iter().map(|&level| u32::from(level)).sum::<u32>();
    let colors = frame.palette.shown();
    let numbered = || (0..=u8::MAX).zip(colors.iter().map(brightness));
    let edge = numbered().min_by_key(|&(_, level)| level).unwrap_or_default().0;
    let inside = numbered().max_by_key(|&(_, level)| level).unwrap_or_default().0;

    let (left, top) = within(frame.bounds, place);
    for (y, row) in (top..).zip(ARROW) {
        for (x, sign) in (left..).zip(row.chars()) {
            if sign != ' ' && frame.bounds.contains((x, y)) {
                let offset = frame.offset((x, y));
                frame.pixels[offset] = if sign == '#' { edge } else { inside };
            }
        }
    }
}

/// On a text screen the pointer is a cell in the opposite colours.
pub fn invert_cell(frame: &mut Frame, text: &Text, place: (f32, f32)) {
    let cell = text.pixels_of(Rect::sized(within(text.bounds(), place), 1, 1));
    for pixel in frame.rows_mut(cell).flatten() {
        *pixel ^= 7;
    }
}

fn within(bounds: Rect, (x, y): (f32, f32)) -> (i32, i32) {
    let scaled = |fraction: f32, count: i32| ((fraction * count as f32) as i32).clamp(0, count - 1);
    (scaled(x, bounds.width()), scaled(y, bounds.height()))
}
