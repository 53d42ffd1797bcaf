//! Straight lines and the pointer.

use super::{Graph, LineStyle, Point, Thickness, WriteMode, integer, scale};
use crate::clock::Work;
use crate::video::Rect;

/// The dashes and the write mode of one line.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub bits: u16,
    pub mode: WriteMode,
}

impl Pen {
    pub const PLAIN: Self = Self { bits: u16::MAX, mode: WriteMode::Copy };
}

impl Graph<'_> {
    /// Sets the dashes of straight lines and the width of all outlines.
    /// `pattern` counts only with [`LineStyle::UserBit`].
    pub fn set_line_style(&mut self, style: LineStyle, pattern: u16, thickness: Thickness) {
        self.settings.line_style = (style, pattern);
        self.settings.thickness = thickness;
        self.settings.pen.bits = match style {
            LineStyle::Solid => 0xFFFF,
            LineStyle::Dotted => 0xCCCC,
            LineStyle::Center => 0xFC78,
            LineStyle::Dashed => 0xF8F8,
            LineStyle::UserBit => pattern,
        };
    }

    /// What was last given to [`set_line_style`](Self::set_line_style).
    pub fn get_line_settings(&self) -> (LineStyle, u16, Thickness) {
        let (style, pattern) = self.settings.line_style;
        (style, pattern, self.settings.thickness)
    }

    /// Sets how straight lines meet the pixels under them.
    ///
    /// ```
    /// # use retrobgi::*;
    /// # let mut pc = Machine::headless(Mode::VgaHi, 0, "");
    /// let mut graph = pc.graph();
    /// graph.set_write_mode(WriteMode::Xor);
    /// graph.line(0, 5, 9, 5);
    /// graph.line(0, 5, 9, 5);
    /// assert_eq!(graph.get_pixel(4, 5), Color::BLACK);
    /// ```
    pub fn set_write_mode(&mut self, mode: WriteMode) {
        self.settings.pen.mode = mode;
    }

    /// The pointer's column.
    pub fn get_x(&self) -> i32 {
        self.settings.pointer.0
    }

    /// The pointer's row.
    pub fn get_y(&self) -> i32 {
        self.settings.pointer.1
    }

    /// Moves the pointer without drawing.
    pub fn move_to(&mut self, x: i32, y: i32) {
        self.settings.pointer = (integer(x), integer(y));
    }

    /// Moves the pointer by a distance without drawing.
    pub fn move_rel(&mut self, dx: i32, dy: i32) {
        self.move_to(self.get_x().saturating_add(dx), self.get_y().saturating_add(dy));
    }

    /// Draws a line with both its ends. The pointer stays.
    ///
    /// ```
    /// # use retrobgi::*;
    /// # let mut pc = Machine::headless(Mode::VgaHi, 0, "");
    /// let mut graph = pc.graph();
    /// graph.set_color(Color::YELLOW);
    /// graph.line(0, 0, 100, 50);
    /// assert_eq!(graph.get_pixel(50, 25), Color::YELLOW);
    /// ```
    pub fn line(&mut self, x1: i32, y1: i32, x2: i32, y2: i32) {
        self.outline(&[self.at(x1, y1), self.at(x2, y2)]);
    }

    /// Draws a line from the pointer, which moves to its end.
    pub fn line_to(&mut self, x: i32, y: i32) {
        // Borland draws it backwards, which shows in where the dashes fall.
        self.line(x, y, self.get_x(), self.get_y());
        self.move_to(x, y);
    }

    /// [`line_to`](Self::line_to) a point at a distance from the pointer.
    pub fn line_rel(&mut self, dx: i32, dy: i32) {
        self.line_to(self.get_x().saturating_add(dx), self.get_y().saturating_add(dy));
    }

    /// Draws four lines, so in [`WriteMode::Xor`] the corners cancel out.
    ///
    /// ```
    /// # use retrobgi::*;
    /// # let mut pc = Machine::headless(Mode::VgaHi, 0, "");
    /// let mut graph = pc.graph();
    /// graph.rectangle(10, 10, 30, 20);
    /// assert_eq!(graph.get_pixel(30, 20), Color::WHITE);
    /// assert_eq!(graph.get_pixel(20, 15), Color::BLACK);
    /// ```
    pub fn rectangle(&mut self, x1: i32, y1: i32, x2: i32, y2: i32) {
        self.outline(
            &[(x1, y1), (x2, y1), (x2, y2), (x1, y2), (x1, y1)].map(|(x, y)| self.at(x, y)),
        );
    }

    /// Joins the points in order. Repeating the first closes the figure, and the next point starts
    /// a new one.
    pub fn draw_poly(&mut self, points: &[(i32, i32)]) {
        let corners: Vec<Point> = points.iter().map(|&(x, y)| self.at(x, y)).collect();
        self.trace(&corners, self.settings.pen);
    }

    pub(super) fn trace(&mut self, points: &[Point], pen: Pen) {
        for figure in figures(points) {
            self.stroke(figure, pen);
        }
    }

    pub(super) fn outline(&mut self, points: &[Point]) {
        self.stroke(points, self.settings.pen);
    }

    /// A thick line is three thin ones: side by side if it is steeper than 45 degrees, else stacked.
    pub(super) fn stroke(&mut self, points: &[Point], pen: Pen) {
        let reach = i32::from(self.settings.thickness == Thickness::Thick);
        for &[(x1, y1), (x2, y2)] in points.array_windows() {
            let steep = (y2 - y1).abs() > (x2 - x1).abs();
            for shift in -reach..=reach {
                let (dx, dy) = if steep { (shift, 0) } else { (0, shift) };
                self.clipped_line([(x1 + dx, y1 + dy), (x2 + dx, y2 + dy)], pen);
            }
        }
    }

    pub(super) fn clipped_line(&mut self, ends: [Point; 2], pen: Pen) {
        if let Some(ends) = clip(ends, self.settings.clip) {
            self.thin_line(ends, pen);
        }
    }

    /// Bresenham's line, with halves rounded away from the start. The drivers differ. The CGA's
    /// starts at the left end and reads the dashes from the high bit. The other starts at the top
    /// end and reads them from the low bit.
    fn thin_line(&mut self, [a, b]: [Point; 2], pen: Pen) {
        let (forwards, bits) = if self.is_cga() {
            (a.0 < b.0, pen.bits.reverse_bits())
        } else {
            (a.1 <= b.1, pen.bits)
        };

        let (from, to) = if forwards { (a, b) } else { (b, a) };
        let dx = to.0 - from.0;
        let dy = to.1 - from.1;
        let steps = dx.abs().max(dy.abs());
        let ink = self.ink();
        self.charge(Work::Line, 1);
        self.charge(Work::LinePixel, steps + 1);

        // Each axis moves on whenever its share of the steps so far passes another whole pixel.
        let (mut x, mut y) = from;
        let mut x_share = steps;
        let mut y_share = steps;
        for step in 0..=steps {
            if bits >> (step % 16) & 1 == 1 {
                self.plot((x, y), ink, pen.mode);
            }
            for (place, share, span) in [(&mut x, &mut x_share, dx), (&mut y, &mut y_share, dy)] {
                *share += 2 * span.abs();
                if *share >= 2 * steps {
                    *share -= 2 * steps;
                    *place += span.signum();
                }
            }
        }
    }
}

/// Splits points as Borland's polygon buffer does. It drops repeats of the first point. When that
/// point comes back later the figure is closed, and the next starts a new one.
pub fn figures(mut points: &[Point]) -> Vec<&[Point]> {
    let mut figures = Vec::new();
    while let Some(&first) = points.first() {
        let repeats = points[1..].iter().take_while(|&&point| point == first).count();
        points = &points[repeats..];

        let length = match points[1..].iter().position(|&point| point == first) {
            Some(between) => between + 2,
            None => points.len(),
        };
        let (figure, rest) = points.split_at(length);
        figures.push(figure);
        points = rest;
    }
    figures
}

/// Cohen and Sutherland's clipping, sides before top and bottom. Each cut truncates, with the whole
/// line's slope, and what is left is drawn as a new line: so a clipped line shifts a little.
fn clip(mut ends: [Point; 2], area: Rect) -> Option<[Point; 2]> {
    let dx = ends[1].0 - ends[0].0;
    let dy = ends[1].1 - ends[0].1;

    // Two cuts an end are enough for any line that does not just graze a corner.
    for _ in 0..8 {
        Rect::spanning(ends[0], ends[1]).overlap(area)?;
        let Some(end) = ends.iter_mut().find(|end| !area.contains(**end)) else {
            return Some(ends);
        };
        let x = end.0.clamp(area.left, area.right);
        let y = end.1.clamp(area.top, area.bottom);
        *end = if x != end.0 {
            (x, end.1 + scale(x - end.0, dy, dx))
        } else {
            (end.0 + scale(y - end.1, dx, dy), y)
        };
    }
    None
}
