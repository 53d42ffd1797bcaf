//! Rectangles as the Graph unit has them: both corners are inside.

/// A rectangle of pixels. Both of its corners are inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    /// The first column.
    pub left: i32,
    /// The first row.
    pub top: i32,
    /// The last column.
    pub right: i32,
    /// The last row.
    pub bottom: i32,
}

impl Rect {
    /// From any two opposite corners.
    pub fn spanning((x1, y1): (i32, i32), (x2, y2): (i32, i32)) -> Self {
        Self { left: x1.min(x2), top: y1.min(y2), right: x1.max(x2), bottom: y1.max(y2) }
    }

    /// From its top left corner and its size.
    pub fn sized((left, top): (i32, i32), width: i32, height: i32) -> Self {
        Self { left, top, right: left + width - 1, bottom: top + height - 1 }
    }

    /// How many columns it has.
    pub fn width(self) -> i32 {
        self.right - self.left + 1
    }

    /// How many rows it has.
    pub fn height(self) -> i32 {
        self.bottom - self.top + 1
    }

    pub(crate) fn contains(self, (x, y): (i32, i32)) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    pub(crate) fn encloses(self, other: Self) -> bool {
        self.overlap(other) == Some(other)
    }

    /// The part that both rectangles share, if there is one.
    pub fn overlap(self, other: Self) -> Option<Self> {
        let left = self.left.max(other.left);
        let right = self.right.min(other.right);
        let top = self.top.max(other.top);
        let bottom = self.bottom.min(other.bottom);
        (left <= right && top <= bottom).then_some(Self { left, top, right, bottom })
    }

    /// The smallest rectangle around some points, if there are any.
    pub(crate) fn around(points: &[(i32, i32)]) -> Option<Self> {
        points.iter().map(|&point| Self::spanning(point, point)).reduce(Self::union)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        let top_left = (self.left.min(other.left), self.top.min(other.top));
        Self::spanning(top_left, (self.right.max(other.right), self.bottom.max(other.bottom)))
    }
}
