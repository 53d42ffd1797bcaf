//! Circles, ellipses, arcs and pie slices. Angles are degrees, anticlockwise from three o'clock.

use super::line::Pen;
use super::{Graph, Point, Thickness, WriteMode, scale};
use crate::video::Rect;

#[derive(Clone, Copy)]
struct Ellipse {
    center: Point,
    rx: i32,
    ry: i32,
}

/// `radius * sin(degrees)` rounded down, from a sine truncated to 15 bits.
fn sine(degrees: i32, radius: i32) -> i32 {
    // The nudge keeps sin 30, which floats put just under a half, exact.
    let sine = f64::from(degrees).to_radians().sin() * (32768.0 + 1e-6);
    ((sine as i64 * i64::from(radius)) >> 15) as i32
}

/// Into 0 to 360, where a whole turn stays 360.
fn within_turn(degrees: i32) -> i32 {
    if degrees > 0 { (degrees - 1) % 360 + 1 } else { degrees.rem_euclid(360) }
}

impl Ellipse {
    fn point_at(self, degrees: i32) -> Point {
        (self.center.0 + sine(degrees + 90, self.rx), self.center.1 - sine(degrees, self.ry))
    }

    /// Borland's stand-in for a point's angle: its quadrant, then a sum that grows along the curve.
    fn bearing(self, point: Point) -> (u8, i32) {
        let (x, y) = (point.0 - self.center.0, self.center.1 - point.1);
        match (x >= 0, y >= 0) {
            (true, true) => (0, y - x),
            (false, true) => (1, -x - y),
            (false, false) => (2, x - y),
            (true, false) => (3, x + y),
        }
    }

    /// One quarter's offsets, from `(0, ry)`. Each step goes to the side of the curve that the
    /// two candidate pixels' slack favours: along x while the curve is flat, then along y.
    fn quarter(self) -> Vec<Point> {
        let (rx, ry) = (i64::from(self.rx.max(1)), i64::from(self.ry.max(1)));
        let size = 100 * rx.max(ry).pow(2);
        let (a, b) = (size / rx / rx, size / ry / ry);
        let slack = |x: i64, y: i64| size - a * x * x - b * y * y;
        let (mut x, mut y, mut offsets) = (0, ry, Vec::new());
        while a * x < b * y {
            offsets.push((x as i32, y as i32));
            x += 1;
            y -= i64::from(slack(x, y) + slack(x, y - 1) <= 0);
        }
        while y >= 0 {
            offsets.push((x as i32, y as i32));
            y -= 1;
            x += i64::from(slack(x, y) + slack(x + 1, y) >= 0);
        }
        offsets
    }

    /// A thin arc: the whole curve's pixels whose bearing is between those of the ends, in order.
    /// Under 2 degrees it is nothing. If the ends meet it is that one pixel, or else the whole curve.
    fn pixels(self, start: i32, end: i32) -> Vec<Point> {
        let [first, last] = [start, end].map(|angle| self.bearing(self.point_at(angle)));
        match end - start {
            0..2 => return Vec::new(),
            2..180 if first == last => return vec![self.point_at(start)],
            _ => {}
        }
        let mirrored =
            self.quarter().into_iter().flat_map(|(x, y)| [(x, y), (-x, y), (x, -y), (-x, -y)]);
        let mut pixels: Vec<Point> =
            mirrored.map(|(x, y)| (self.center.0 + x, self.center.1 + y)).collect();
        let order = |bearing| (bearing < first, bearing);
        pixels.retain(|&pixel| first == last || order(self.bearing(pixel)) <= order(last));
        pixels.sort_unstable_by_key(|&pixel| order(self.bearing(pixel)));
        pixels
    }

    /// A thick arc is lines through a point at every degree.
    fn corners(self, start: i32, end: i32) -> Vec<Point> {
        let end = if end < start { end + 360 } else { end };
        (start..=end).map(|angle| self.point_at(angle)).collect()
    }
}

impl Graph<'_> {
    /// Draws a circle, `radius` wide and as high as looks round in this mode.
    pub fn circle(&mut self, x: i32, y: i32, radius: i32) {
        self.arc(x, y, 0, 360, radius);
    }

    /// Draws part of a circle, in degrees anticlockwise from three o'clock.
    pub fn arc(&mut self, x: i32, y: i32, start: i32, end: i32, radius: i32) {
        self.ellipse(x, y, start, end, radius, self.round_height(radius));
    }

    /// Draws part of an ellipse; 0 to 360 is all of it.
    pub fn ellipse(&mut self, x: i32, y: i32, start: i32, end: i32, x_radius: i32, y_radius: i32) {
        self.curve(self.shape(x, y, x_radius, y_radius), within_turn(start), within_turn(end));
    }

    /// Fills an ellipse and outlines it.
    pub fn fill_ellipse(&mut self, x: i32, y: i32, x_radius: i32, y_radius: i32) {
        let shape = self.shape(x, y, x_radius, y_radius);
        let (x, y) = shape.center;
        let mut widest = shape.quarter();
        widest.reverse();
        widest.dedup_by_key(|&mut (_, dy)| dy);
        for (dx, dy) in widest {
            for y in [y - dy, y + dy] {
                self.fill(Rect::spanning((x - dx, y), (x + dx, y)));
            }
        }
        self.curve(shape, 0, 360);
    }

    /// A [`sector`](Self::sector) of a circle.
    pub fn pie_slice(&mut self, x: i32, y: i32, start: i32, end: i32, radius: i32) {
        self.sector(x, y, start, end, radius, self.round_height(radius));
    }

    /// Fills and outlines a slice of an ellipse. Unlike an arc it always runs from the smaller
    /// angle to the larger, and a start of 360 is 0.
    pub fn sector(&mut self, x: i32, y: i32, start: i32, end: i32, x_radius: i32, y_radius: i32) {
        let shape = self.shape(x, y, x_radius, y_radius);
        let (start, end) = (start.rem_euclid(360), within_turn(end));
        let (start, end) = (start.min(end), start.max(end));
        if start == end {
            return self.plot(shape.center, self.settings.color, WriteMode::Copy);
        }
        // Each quadrant's share is a polygon of its own: the centre and the arc's pixels.
        let shares = [0, 90, 180, 270].map(|from| (start.max(from), end.min(from + 90)));
        let shares = shares.into_iter().filter(|(from, to)| from < to);
        for (from, to) in shares.clone() {
            self.fill_inside(
                &[vec![shape.center], shape.pixels(from, to), vec![shape.center]].concat(),
            );
        }
        shares.for_each(|(from, to)| self.curve(shape, from, to));
        self.stroke(&[shape.point_at(start), shape.center, shape.point_at(end)], Pen::PLAIN);
    }

    fn shape(&self, x: i32, y: i32, x_radius: i32, y_radius: i32) -> Ellipse {
        let [rx, ry] = [x_radius, y_radius].map(|radius| radius.clamp(0, u16::MAX.into()));
        Ellipse { center: self.at(x, y), rx, ry }
    }

    fn round_height(&self, radius: i32) -> i32 {
        let (width, height) = self.get_aspect_ratio();
        scale(radius, width, height)
    }

    fn curve(&mut self, shape: Ellipse, start: i32, end: i32) {
        if self.settings.thickness == Thickness::Thick {
            return self.stroke(&shape.corners(start, end), Pen::PLAIN);
        }
        for pixel in shape.pixels(start, end) {
            self.plot(pixel, self.settings.color, WriteMode::Copy);
        }
    }
}
