//! Circles, ellipses, arcs and pie slices.

use super::ellipse::Ellipse;
use super::line::Pen;
use super::{Graph, Point, Thickness, WriteMode, integer, scale, word};
use crate::clock::Work;
use crate::video::Rect;

/// Where the last arc, ellipse or slice was, from [`Graph::get_arc_coords`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ArcCoords {
    /// Its centre.
    pub center: (i32, i32),
    /// The point at its first angle.
    pub start: (i32, i32),
    /// The point at its second angle.
    pub end: (i32, i32),
}

/// The rim of a very thin slice takes in pixels from the opposite quadrant, and zigzags between the
/// two. Far past what Borland's buffer held, that is not worth the seconds that it takes to draw.
const MAX_TANGLED_RIM: usize = 4096;

/// Into 0 to 360, where a whole turn stays 360.
fn within_turn(degrees: i32) -> i32 {
    if degrees > 0 { (degrees - 1) % 360 + 1 } else { degrees.rem_euclid(360) }
}

impl Graph<'_> {
    /// `(Xasp, Yasp)`: a circle's height is its width times `Xasp / Yasp`.
    pub fn get_aspect_ratio(&self) -> (i32, i32) {
        self.settings.aspect
    }

    /// Changes the shape of the circles, arcs and pie slices that are drawn from now on.
    pub fn set_aspect_ratio(&mut self, x_aspect: i32, y_aspect: i32) {
        self.settings.aspect = (word(x_aspect), word(y_aspect).max(1));
    }

    /// The centre and the ends of the last curve, to which a line can then be joined.
    pub fn get_arc_coords(&self) -> ArcCoords {
        self.settings.last_arc
    }

    /// Draws a circle, `radius` wide and as high as looks round in this mode.
    ///
    /// ```
    /// # use retrobgi::*;
    /// # let mut pc = Machine::headless(Mode::VgaHi, 0, "");
    /// let mut graph = pc.graph();
    /// graph.circle(320, 240, 100);
    /// assert_eq!(graph.get_pixel(320, 140), Color::WHITE);
    /// ```
    pub fn circle(&mut self, x: i32, y: i32, radius: i32) {
        self.arc(x, y, 0, 360, radius);
    }

    /// Draws part of a circle, in degrees anticlockwise from three o'clock.
    ///
    /// ```
    /// # use retrobgi::*;
    /// # let mut pc = Machine::headless(Mode::VgaHi, 0, "");
    /// let mut graph = pc.graph();
    /// graph.arc(320, 240, 0, 90, 100);
    /// assert_eq!(graph.get_arc_coords().end, (320, 140));
    /// ```
    pub fn arc(&mut self, x: i32, y: i32, start: i32, end: i32, radius: i32) {
        self.ellipse(x, y, start, end, radius, self.round_height(radius));
    }

    /// Draws part of an ellipse; 0 to 360 is all of it.
    pub fn ellipse(&mut self, x: i32, y: i32, start: i32, end: i32, x_radius: i32, y_radius: i32) {
        let as_word = |angle: i32| if word(angle) == angle { angle } else { within_turn(angle) };
        let start = as_word(start);
        let end = as_word(end);

        let shape = self.shape((x, y), x_radius, y_radius, [start, end]);
        self.curve(shape, start, end);
    }

    /// Fills an ellipse and outlines it.
    ///
    /// ```
    /// # use retrobgi::*;
    /// # let mut pc = Machine::headless(Mode::VgaHi, 0, "");
    /// let mut graph = pc.graph();
    /// graph.set_fill_style(FillStyle::Solid, Color::BLUE);
    /// graph.fill_ellipse(100, 100, 60, 20);
    /// assert_eq!(graph.get_pixel(150, 100), Color::BLUE);
    /// ```
    pub fn fill_ellipse(&mut self, x: i32, y: i32, x_radius: i32, y_radius: i32) {
        let shape = self.shape((x, y), x_radius, y_radius, [0, 360]);
        if shape.is_outside(self.settings.clip) {
            return;
        }

        // Each row is filled as far as the outline's outermost pixel in it.
        let mut row_ends = shape.quarter();
        row_ends.reverse();
        row_ends.dedup_by_key(|&mut (_, dy)| dy);
        let (x, y) = shape.center;
        for (dx, dy) in row_ends {
            for row in [y - dy, y + dy] {
                self.fill(Rect::spanning((x - dx, row), (x + dx, row)), Work::ShapeRow);
            }
        }

        self.curve(shape, 0, 360);
    }

    /// A [`sector`](Self::sector) of a circle.
    ///
    /// ```
    /// # use retrobgi::*;
    /// # let mut pc = Machine::headless(Mode::VgaHi, 0, "");
    /// let mut graph = pc.graph();
    /// graph.set_fill_style(FillStyle::Solid, Color::GREEN);
    /// graph.pie_slice(100, 100, 0, 90, 50);
    /// assert_eq!(graph.get_pixel(120, 80), Color::GREEN);
    /// assert_eq!(graph.get_pixel(80, 80), Color::BLACK);
    /// ```
    pub fn pie_slice(&mut self, x: i32, y: i32, start: i32, end: i32, radius: i32) {
        self.sector(x, y, start, end, radius, self.round_height(radius));
    }

    /// Fills and outlines a slice of an ellipse. Unlike an arc it always runs from the smaller
    /// angle to the larger, a start of 360 is 0, and its outline takes the line style.
    pub fn sector(&mut self, x: i32, y: i32, start: i32, end: i32, x_radius: i32, y_radius: i32) {
        let mut angles = [start.rem_euclid(360), within_turn(end)];
        angles.sort_unstable();
        let [start, end] = angles;
        let shape = self.shape((x, y), x_radius, y_radius, [start, end]);
        if shape.is_outside(self.settings.clip) {
            return;
        }

        for quadrant in [0, 90, 180, 270] {
            let from = start.max(quadrant);
            let to = end.min(quadrant + 90);
            if from < to {
                self.fill_wedge(shape, from, to);
            }
        }

        for angle in [start, end] {
            let tip = if start == end { shape.center } else { shape.point_at(angle) };
            self.outline(&[shape.center, tip]);
        }
    }

    /// One quadrant's share of a slice is a polygon of its own: the centre and the arc's pixels.
    fn fill_wedge(&mut self, shape: Ellipse, from: i32, to: i32) {
        let mut rim = shape.pixels(from, to);
        if rim.len() > MAX_TANGLED_RIM {
            rim.retain(|&pixel| shape.is_in_quadrant(pixel, from / 90));
        }
        self.charge_curve(shape);
        // Each pixel of the rim is an edge, which costs about as much as a row.
        self.charge(Work::ShapeRow, rim.len() as i32);

        let corners = [&[shape.center], &rim[..], &[shape.center]].concat();
        self.fill_inside(&[&corners]);
        self.trace(&rim, self.settings.pen);
    }

    /// Also notes the curve's ends for `get_arc_coords`.
    fn shape(&mut self, (x, y): Point, x_radius: i32, y_radius: i32, angles: [i32; 2]) -> Ellipse {
        let center = (integer(x), integer(y));
        let shape = Ellipse { center, x_radius: word(x_radius), y_radius: word(y_radius) };
        let [start, end] = angles.map(|angle| shape.point_at(angle));
        self.settings.last_arc = ArcCoords { center, start, end };
        Ellipse { center: self.at(x, y), ..shape }
    }

    fn round_height(&self, radius: i32) -> i32 {
        let (width, height) = self.get_aspect_ratio();
        scale(word(radius), width, height)
    }

    /// A curve is never dashed, and only a thick one takes the write mode.
    fn curve(&mut self, shape: Ellipse, start: i32, end: i32) {
        if shape.is_outside(self.settings.clip) || shape.surrounds(self.settings.clip) {
            return;
        }

        if self.settings.thickness == Thickness::Thick {
            let solid = Pen { mode: self.settings.pen.mode, ..Pen::PLAIN };
            return self.trace(&shape.corners(start, end), solid);
        }

        self.charge_curve(shape);
        let ink = self.ink();
        for pixel in shape.pixels(within_turn(start), within_turn(end)) {
            self.plot(pixel, ink, WriteMode::Copy);
        }
    }

    /// However short an arc is, Borland goes through the whole curve for it. One that is far
    /// larger than the screen is charged as if it were not.
    fn charge_curve(&mut self, shape: Ellipse) {
        let pixels = 4.0 * f64::from(shape.x_radius).hypot(shape.y_radius.into());
        self.charge(Work::Curve, 1);
        self.charge(Work::CurvePixel, (pixels as i32).min(4 * self.frame.bounds.width()));
    }
}
