//! Digits small enough for a cell's number: three of the 8x8 font would fit no cell.

use retrobgi::{Color, Graph};

/// Shapes of 3x5 pixels, an octal digit a row.
const SHAPES: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];
/// Keeps a number from running into its neighbour's.
const MARGIN: i32 = 3;

/// A size of digit.
#[derive(Clone, Copy)]
pub struct Digits {
    width: i32,
    height: i32,
}

impl Digits {
    const LARGE: Self = Self { width: 5, height: 10 };
    const SMALL: Self = Self { width: 3, height: 5 };

    /// The largest size in which `number` fits a square of this side.
    pub fn fitting(number: usize, side: i32) -> Option<Self> {
        let fits = |size: &Self| size.length(number).max(size.height) + MARGIN <= side;
        [Self::LARGE, Self::SMALL].into_iter().find(fits)
    }

    /// Writes `number` in the middle of the square that has this top left corner and side.
    pub fn write(
        self,
        graph: &mut Graph,
        number: usize,
        corner: (i32, i32),
        side: i32,
        ink: Color,
    ) {
        let mut left = corner.0 + (side - self.length(number)) / 2;
        let top = corner.1 + (side - self.height) / 2;

        for digit in number.to_string().bytes() {
            for y in 0..self.height {
                for x in (0..self.width).filter(|&x| self.is_inked(digit - b'0', x, y)) {
                    graph.put_pixel(left + x, top + y, ink);
                }
            }
            left += self.width + 1;
        }
    }

    fn length(self, number: usize) -> i32 {
        let count = number.max(1).ilog10() as i32 + 1;
        count * (self.width + 1) - 1
    }

    fn is_inked(self, digit: u8, x: i32, y: i32) -> bool {
        let row = y * 5 / self.height;
        let column = (2 * x + 1) * 3 / (2 * self.width);
        SHAPES[usize::from(digit)] >> (14 - 3 * row - column) & 1 == 1
    }
}
