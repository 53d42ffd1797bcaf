//! The Graph unit. This file holds its state, colours and viewport; figures have a file each.

mod ellipse;
mod fill;
mod flood;
mod image;
mod line;
mod style;
#[cfg(test)]
mod tests;
mod text;

pub use image::Image;
pub use style::{
    Clip, Direction, FillStyle, HorizJustify, LineStyle, PutMode, Thickness, Top, VertJustify,
    WriteMode,
};

use crate::clock::{Clock, Work};
use crate::video::{Color, Frame, Mode, Rect};
use line::Pen;

/// A pixel. Private functions take it from the screen's corner, public ones from the viewport's.
type Point = (i32, i32);

/// Everything that the `Set...` calls choose.
pub struct Settings {
    color: u8,
    pen: Pen,
    thickness: Thickness,
    fill_color: u8,
    fill_pattern: [u8; 8],
    user_pattern: [u8; 8],
    viewport: Rect,
    /// Where drawing may land: the viewport, or the screen when clipping is off.
    clip: Rect,
    /// The current pointer, from the viewport's corner.
    pointer: Point,
    direction: Direction,
    char_size: i32,
    justify: (HorizJustify, VertJustify),
}

impl Settings {
    pub fn new(mode: Mode) -> Self {
        Self {
            color: mode.max_color(),
            pen: Pen::PLAIN,
            thickness: Thickness::Norm,
            fill_color: mode.max_color(),
            fill_pattern: [0xFF; 8],
            user_pattern: [0xFF; 8],
            viewport: mode.bounds(),
            clip: mode.bounds(),
            pointer: (0, 0),
            direction: Direction::Horiz,
            char_size: 1,
            justify: (HorizJustify::Left, VertJustify::Top),
        }
    }
}

/// The Graph unit, lent by [`Machine::graph`](crate::Machine::graph).
///
/// Coordinates count from the viewport's top left corner, and rectangles include both corners.
/// Numbers past Pascal's 16 bits are clamped. No call fails.
pub struct Graph<'a> {
    pub(crate) frame: &'a mut Frame,
    pub(crate) settings: &'a mut Settings,
    pub(crate) clock: &'a mut Clock,
}

/// Into the range of Pascal's `Integer`, which keeps all later arithmetic from overflowing.
fn integer(value: i32) -> i32 {
    value.clamp(i16::MIN.into(), i16::MAX.into())
}

/// `a * b / c` truncated towards zero, as the 8086 divides.
fn scale(a: i32, b: i32, c: i32) -> i32 {
    (i64::from(a) * i64::from(b) / i64::from(c)) as i32
}

impl Graph<'_> {
    /// The screen's last column.
    pub fn get_max_x(&self) -> i32 {
        self.frame.bounds.right
    }

    /// The screen's last row.
    pub fn get_max_y(&self) -> i32 {
        self.frame.bounds.bottom
    }

    /// The mode's highest colour: 1, 3 or 15.
    pub fn get_max_color(&self) -> Color {
        Color(self.frame.mode.max_color().into())
    }

    /// `(Xasp, Yasp)`: a circle's height is its width times `Xasp / Yasp`.
    pub fn get_aspect_ratio(&self) -> (i32, i32) {
        (self.frame.mode.aspect(), 10_000)
    }

    /// Sets the colour of lines and text. One past the mode's highest counts as the highest.
    pub fn set_color(&mut self, color: Color) {
        self.settings.color = self.clamped(color);
    }

    /// Recolours every pixel of colour 0, or in [`Mode::CgaHi`] every pixel of colour 1.
    pub fn set_bk_color(&mut self, color: Color) {
        self.frame.palette.set_background(color);
    }

    /// Shows `entry` as the EGA colour `value`, 0 to 63. A CGA can change only entry 0.
    pub fn set_palette(&mut self, entry: Color, value: u8) {
        self.frame.palette.set_register(entry, value);
    }

    /// On a VGA, redefines the EGA colour `value` with levels from 0 to 63.
    pub fn set_rgb_palette(&mut self, value: u8, red: u8, green: u8, blue: u8) {
        self.frame.palette.set_dac(value, [red, green, blue]);
    }

    /// Sets one pixel. Unlike [`set_color`](Self::set_color), it keeps the colour's low bits.
    pub fn put_pixel(&mut self, x: i32, y: i32, color: Color) {
        self.plot(self.at(x, y), color.0 as u8 & self.frame.mode.max_color(), WriteMode::Copy);
    }

    /// The colour of a pixel; 0 off the screen.
    pub fn get_pixel(&self, x: i32, y: i32) -> Color {
        let point = self.at(x, y);
        let on_screen = self.frame.bounds.contains(point);
        Color(if on_screen { self.frame.pixels[self.frame.offset(point)].into() } else { 0 })
    }

    /// Moves the origin and the pointer to `(x1, y1)`, counted from the screen's corner.
    /// A viewport that is inside out or not wholly on the screen is ignored.
    pub fn set_view_port(&mut self, x1: i32, y1: i32, x2: i32, y2: i32, clip: Clip) {
        let viewport = Rect { left: x1, top: y1, right: x2, bottom: y2 };
        if self.frame.bounds.encloses(viewport) {
            self.settings.viewport = viewport;
            self.settings.clip = if clip == Clip::On { viewport } else { self.frame.bounds };
            self.move_to(0, 0);
        }
    }

    /// Clears the viewport to colour 0 and moves the pointer to its corner.
    pub fn clear_view_port(&mut self) {
        self.clear(self.settings.viewport);
    }

    /// Clears the whole screen, whatever the viewport, and moves the pointer to `(0, 0)`.
    pub fn clear_device(&mut self) {
        self.clear(self.frame.bounds);
    }

    fn clear(&mut self, area: Rect) {
        self.fill_solid(area, 0);
        self.move_to(0, 0);
    }

    fn clamped(&self, color: Color) -> u8 {
        color.0.min(self.get_max_color().0) as u8
    }

    fn at(&self, x: i32, y: i32) -> Point {
        (integer(x) + self.settings.viewport.left, integer(y) + self.settings.viewport.top)
    }

    fn charge(&mut self, work: Work, count: i32) {
        self.clock.charge(self.frame.mode.adapter(), work, count as u64);
    }

    fn plot(&mut self, point: Point, color: u8, mode: WriteMode) {
        if self.settings.clip.contains(point) {
            let offset = self.frame.offset(point);
            match mode {
                WriteMode::Copy => self.frame.pixels[offset] = color,
                WriteMode::Xor => self.frame.pixels[offset] ^= color,
            }
            self.charge(Work::Pixel, 1);
        }
    }
}
