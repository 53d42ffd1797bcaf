//! Which pixels Borland takes for an ellipse. Angles are degrees, anticlockwise from three o'clock.

use super::Point;
use crate::video::Rect;

/// An arc whose ends fall on one pixel is that pixel up to this many degrees, and above it is whole.
const NEARLY_WHOLE: i32 = 350;
/// Borland's buffer for a thick arc's corners overflows somewhere between 632 and 688 of them.
const MAX_CORNERS: i32 = 680;

#[derive(Clone, Copy)]
pub struct Ellipse {
    pub center: Point,
    pub rx: i32,
    pub ry: i32,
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
        (self.center.0 + sine(degrees + 90, self.rx), self.center.1 - sine(degrees, self.ry))
    }

    /// Whether `area` lies outside the ellipse, and clear of its outline.
    pub fn is_outside(self, area: Rect) -> bool {
        self.reach(area, |before, after| before.max(after).max(0), -3) > 1.02
    }

    /// Whether the curve goes round `area` and comes nowhere near it.
    pub fn surrounds(self, area: Rect) -> bool {
        self.reach(area, |before, after| -before.min(after), 3) < 0.98
    }

    /// How far out a point of `area` is, where 1 is on the curve. `distance` picks the point along
    /// each axis, from how far the area starts after the centre and ends before it.
    fn reach(self, area: Rect, distance: fn(i32, i32) -> i32, margin: i32) -> f64 {
        let share = |low: i32, high: i32, middle: i32, radius: i32| {
            f64::from((distance(low - middle, middle - high) + margin).max(0))
                / f64::from(radius.max(1))
        };
        let across = share(area.left, area.right, self.center.0, self.rx);
        across.hypot(share(area.top, area.bottom, self.center.1, self.ry))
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

    /// The offsets from the centre of one quarter's pixels, from `(0, ry)` to the x axis.
    ///
    /// While the curve is flat, every step goes one pixel along x, and must choose between two
    /// rows. `inside` says how far a pixel is inside the true curve, and is negative outside it.
    /// So the sum for the two pixels tells which is nearer. The steep part is the same along y.
    pub fn quarter(self) -> Vec<Point> {
        let (rx, ry) = (i64::from(self.rx.max(1)), i64::from(self.ry.max(1)));
        let size = 100 * rx.max(ry).pow(2);
        let (a, b) = (size / rx / rx, size / ry / ry);
        let inside = |x: i64, y: i64| size - a * x * x - b * y * y;
        let (mut x, mut y, mut offsets) = (0, ry, Vec::new());
        while a * x < b * y {
            offsets.push((x as i32, y as i32));
            x += 1;
            y -= i64::from(inside(x, y) + inside(x, y - 1) <= 0);
        }
        while y >= 0 {
            offsets.push((x as i32, y as i32));
            y -= 1;
            x += i64::from(inside(x, y) + inside(x + 1, y) >= 0);
        }
        offsets
    }

    /// A thin arc between two angles from 0 to 360. Borland goes through the whole curve, from
    /// its top and bottom to its sides, and keeps the pixels whose bearing is between the ends'.
    /// Those on an axis come twice.
    pub fn pixels(self, start: i32, end: i32) -> Vec<Point> {
        let [first, last] = [start, end].map(|angle| self.bearing(self.point_at(angle)));
        match end - start {
            0 => return Vec::new(),
            1 => return vec![self.point_at(end)],
            2..=NEARLY_WHOLE if first == last => return vec![self.point_at(end)],
            _ => {}
        }
        let order = |bearing| (bearing < first, bearing);
        let mirrored = |(x, y): Point| [(x, y), (-x, y), (x, -y), (-x, -y)];
        (self.quarter().into_iter().flat_map(mirrored))
            .map(|(x, y)| (self.center.0 + x, self.center.1 + y))
            .filter(|&pixel| first == last || order(self.bearing(pixel)) <= order(last))
            .collect()
    }

    /// A thick arc is lines through a point at every degree. With equal angles it is a whole turn.
    pub fn corners(self, start: i32, end: i32) -> Vec<Point> {
        let end = if end <= start { end + 360 } else { end };
        if end - start >= MAX_CORNERS {
            return Vec::new();
        }
        (start..=end).map(|angle| self.point_at(angle)).collect()
    }
}
