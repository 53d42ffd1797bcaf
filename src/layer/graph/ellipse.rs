//! Which pixels Borland takes for an ellipse. Angles are degrees, anticlockwise from three o'clock.

use super::Point;
use crate::video::Rect;

/// An arc whose ends fall on one pixel is that pixel up to this many degrees, and above it is whole.
const NEARLY_WHOLE: i32 = 350;
/// A thick arc whose outline takes more places than Borland's buffer has is not drawn.
const BUFFER_PLACES: usize = 680;
/// How far a thick outline may stray from the true curve, in pixels.
const OUTLINE_MARGIN: i32 = 3;

#[derive(Clone, Copy)]
pub struct Ellipse {
    pub center: Point,
    pub x_radius: i32,
    pub y_radius: i32,
}

/// `radius * sin(degrees)` rounded down, from a sine truncated to 15 bits.
fn sine(degrees: i32, radius: i32) -> i32 {
    // The nudge keeps sin 30, which floats put just under a half, exact.
    let sine = f64::from(degrees).to_radians().sin() * (32768.0 + 1e-6);
    ((sine as i64 * i64::from(radius)) >> 15) as i32
}

impl Ellipse {
    pub fn point_at(self, degrees: i32) -> Point {
        let degrees = degrees.rem_euclid(360);
        (
            self.center.0 + sine(degrees + 90, self.x_radius),
            self.center.1 - sine(degrees, self.y_radius),
        )
    }

    /// Whether `area` lies outside the ellipse, and clear of its outline.
    pub fn is_outside(self, area: Rect) -> bool {
        let (x, y) = self.center;
        let nearest_dx = (x.clamp(area.left, area.right) - x).abs();
        let nearest_dy = (y.clamp(area.top, area.bottom) - y).abs();
        self.radii_from_center(nearest_dx - OUTLINE_MARGIN, nearest_dy - OUTLINE_MARGIN) > 1.02
    }

    /// Whether the curve goes round `area` and comes nowhere near it.
    pub fn surrounds(self, area: Rect) -> bool {
        let (x, y) = self.center;
        let furthest_dx = (x - area.left).max(area.right - x);
        let furthest_dy = (y - area.top).max(area.bottom - y);
        self.radii_from_center(furthest_dx + OUTLINE_MARGIN, furthest_dy + OUTLINE_MARGIN) < 0.98
    }

    /// How far out a point at these distances is, where 1 is on the curve.
    fn radii_from_center(self, dx: i32, dy: i32) -> f64 {
        let across = f64::from(dx.max(0)) / f64::from(self.x_radius.max(1));
        let down = f64::from(dy.max(0)) / f64::from(self.y_radius.max(1));
        across.hypot(down)
    }

    /// They are counted from 0, and each has its two axes.
    pub fn is_in_quadrant(self, (x, y): Point, quadrant: i32) -> bool {
        let right = x - self.center.0;
        let up = self.center.1 - y;
        match quadrant {
            0 => right >= 0 && up >= 0,
            1 => right <= 0 && up >= 0,
            2 => right <= 0 && up <= 0,
            _ => right >= 0 && up <= 0,
        }
    }

    /// Borland's stand-in for a point's angle: its quadrant, then a sum that grows along the curve.
    fn bearing(self, point: Point) -> (u8, i32) {
        let x = point.0 - self.center.0;
        let y = self.center.1 - point.1;
        match (x >= 0, y >= 0) {
            (true, true) => (0, y - x),
            (false, true) => (1, -x - y),
            (false, false) => (2, x - y),
            (true, false) => (3, x + y),
        }
    }

    /// The offsets from the centre of one quarter's pixels, from `(0, y_radius)` to the x axis.
    ///
    /// While the curve is flat, every step goes one pixel along x, and must choose between two
    /// rows. `inside` says how far a pixel is inside the true curve, and is negative outside it.
    /// So the sum for the two pixels tells which is nearer. The steep part is the same along y.
    pub fn quarter(self) -> Vec<Point> {
        let x_radius = i64::from(self.x_radius.max(1));
        let y_radius = i64::from(self.y_radius.max(1));
        let size = 100 * x_radius.max(y_radius).pow(2);
        let x_weight = size / x_radius / x_radius;
        let y_weight = size / y_radius / y_radius;
        let inside = |x: i64, y: i64| size - x_weight * x * x - y_weight * y * y;

        let mut offsets = Vec::new();
        let mut x = 0;
        let mut y = y_radius;
        while x_weight * x < y_weight * y {
            offsets.push((x as i32, y as i32));
            x += 1;
            if inside(x, y) + inside(x, y - 1) <= 0 {
                y -= 1;
            }
        }

        while y >= 0 {
            offsets.push((x as i32, y as i32));
            y -= 1;
            if inside(x, y) + inside(x + 1, y) >= 0 {
                x += 1;
            }
        }
        offsets
    }

    /// A thin arc between two angles from 0 to 360. Borland goes through the whole curve, from
    /// its top and bottom to its sides, and keeps the pixels whose bearing is between the ends'.
    /// Those on an axis come twice.
    pub fn pixels(self, start: i32, end: i32) -> Vec<Point> {
        let first = self.bearing(self.point_at(start));
        let last = self.bearing(self.point_at(end));
        match end - start {
            0 => return Vec::new(),
            1 => return vec![self.point_at(end)],
            2..=NEARLY_WHOLE if first == last => return vec![self.point_at(end)],
            _ => {}
        }

        // Bearings before the first come after all others, as an arc may pass three o'clock.
        let order = |bearing| (bearing < first, bearing);
        let mut pixels = Vec::new();
        for (x, y) in self.quarter() {
            for (dx, dy) in [(x, y), (-x, y), (x, -y), (-x, -y)] {
                let pixel = (self.center.0 + dx, self.center.1 + dy);
                if first == last || order(self.bearing(pixel)) <= order(last) {
                    pixels.push(pixel);
                }
            }
        }
        pixels
    }

    /// A thick arc is lines through a point at every degree. With equal angles it is a whole turn.
    pub fn corners(self, start: i32, end: i32) -> Vec<Point> {
        let end = if end <= start { end + 360 } else { end };
        let corners: Vec<Point> =
            (start..=end).take(2 * BUFFER_PLACES).map(|angle| self.point_at(angle)).collect();
        if places_in_buffer(&corners) > BUFFER_PLACES { Vec::new() } else { corners }
    }
}

/// An outline's first point is kept once, however often it repeats. Coming back to it closes the
/// outline, which takes a place more, and the next point starts another.
fn places_in_buffer(corners: &[Point]) -> usize {
    let mut places = 0;
    let mut outline: Vec<Point> = Vec::new();
    for &corner in corners {
        if outline.first() != Some(&corner) {
            outline.push(corner);
        } else if outline.len() > 1 {
            places += outline.len() + 2;
            outline.clear();
        }
    }
    places + outline.len()
}
