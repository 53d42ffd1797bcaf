//! The Graph unit. This file holds its state, pixels and viewport; each kind of figure has a file.

mod color;
mod curve;
mod ellipse;
mod error;
mod fill;
mod flood;
mod font;
mod image;
mod line;
mod style;
#[cfg(test)]
mod tests;
mod text;

pub use curve::ArcCoords;
pub use error::GraphError;
pub use font::{Font, StrokedFont};
pub use image::Image;
pub use style::{
    Clip, Direction, FillStyle, HorizJustify, LineStyle, PutMode, Thickness, Top, VertJustify,
    WriteMode,
};
pub use text::TextSettings;

use crate::charset::CodePage;
use crate::clock::{Clock, Work};
use crate::video::{Color, Frame, Mode, Pages, Palette, Rect};
use line::Pen;

/// A pixel. Private functions take it from the screen's corner, public ones from the viewport's.
type Point = (i32, i32);

/// Everything that the `Set...` calls choose.
pub struct Settings {
    color: Color,
    bk_color: Color,
    /// The style and the pattern as they were given. `pen` has what they come to.
    line_style: (LineStyle, u16),
    pen: Pen,
    thickness: Thickness,
    /// As they were given. The next two are what the driver fills with.
    fill_style: (FillStyle, Color),
    fill_color: u8,
    fill_pattern: [u8; 8],
    user_pattern: Option<[u8; 8]>,
    viewport: (Rect, Clip),
    /// Where drawing may land: the viewport, or the screen when clipping is off.
    clip: Rect,
    /// The current pointer, from the viewport's corner.
    pointer: Point,
    aspect: (i32, i32),
    last_arc: ArcCoords,
    text: TextSettings,
    /// A stroked font's width and height at size 0, each as a multiplier and a divisor.
    user_char_size: [(i32, i32); 2],
    pub result: GraphError,
}

impl Settings {
    pub fn new(mode: Mode) -> Self {
        let brightest = Color(mode.max_color().into());
        Self {
            color: brightest,
            bk_color: Color::BLACK,
            line_style: (LineStyle::Solid, 0),
            pen: Pen::PLAIN,
            thickness: Thickness::Norm,
            fill_style: (FillStyle::Solid, brightest),
            fill_color: mode.max_color(),
            fill_pattern: [0xFF; 8],
            user_pattern: None,
            viewport: (mode.bounds(), Clip::On),
            clip: mode.bounds(),
            pointer: (0, 0),
            aspect: (mode.aspect(), 10_000),
            last_arc: ArcCoords::default(),
            text: TextSettings::DEFAULT,
            user_char_size: [(1, 1); 2],
            result: GraphError::OK,
        }
    }
}

/// The Graph unit, lent by [`Machine::graph`](crate::Machine::graph).
///
/// Coordinates count from the viewport's top left corner, and rectangles include both corners.
/// Numbers past Pascal's 16 bits are clamped. No call panics.
pub struct Graph<'a> {
    pub(crate) frame: &'a mut Frame,
    pub(crate) pages: &'a mut Pages,
    pub(crate) code_page: CodePage,
    pub(crate) settings: &'a mut Settings,
    pub(crate) clock: &'a mut Clock,
}

/// Into the range of Pascal's `Integer`, which keeps all later arithmetic from overflowing.
fn integer(value: i32) -> i32 {
    value.clamp(i16::MIN.into(), i16::MAX.into())
}

/// Into the range of Pascal's `Word`.
fn word(value: i32) -> i32 {
    value.clamp(0, u16::MAX.into())
}

/// `a * b / c` truncated towards zero, as the 8086 divides.
fn scale(a: i32, b: i32, c: i32) -> i32 {
    (i64::from(a) * i64::from(b) / i64::from(c)) as i32
}

impl Graph<'_> {
    /// The mode that the screen is in.
    pub fn get_graph_mode(&self) -> Mode {
        self.frame.mode
    }

    /// The screen's last column.
    pub fn get_max_x(&self) -> i32 {
        self.frame.bounds.right
    }

    /// The screen's last row.
    pub fn get_max_y(&self) -> i32 {
        self.frame.bounds.bottom
    }

    /// The error of the last call that failed. Asking clears it.
    pub fn graph_result(&mut self) -> GraphError {
        std::mem::take(&mut self.settings.result)
    }

    /// Puts back the default palette, colours, styles, write mode, font and viewport.
    /// The picture and the aspect ratio stay.
    pub fn graph_defaults(&mut self) {
        let Settings { aspect, result, .. } = *self.settings;
        *self.settings = Settings { aspect, result, ..Settings::new(self.frame.mode) };
        self.frame.palette = Palette::new(self.frame.mode);
    }

    /// Draws on another page from now on. The 16-colour modes have four pages at 640x200 and two
    /// at the other sizes, counted from 0. A page that the mode lacks is ignored.
    pub fn set_active_page(&mut self, page: u16) {
        self.pages.set_active(self.frame, page.into());
    }

    /// Shows another page.
    pub fn set_visual_page(&mut self, page: u16) {
        self.pages.set_visual(self.frame, page.into());
    }

    /// Sets one pixel. In every mode it keeps the colour's low bits.
    ///
    /// ```
    /// # use retrobgi::*;
    /// # let mut pc = Machine::headless(Mode::VgaHi, 0, "");
    /// let mut graph = pc.graph();
    /// graph.put_pixel(10, 20, Color::RED);
    /// assert_eq!(graph.get_pixel(10, 20), Color::RED);
    /// ```
    #[inline]
    pub fn put_pixel(&mut self, x: i32, y: i32, color: Color) {
        self.plot(self.at(x, y), color.0 as u8 & self.frame.mode.max_color(), WriteMode::Copy);
        self.charge(Work::PutPixel, 1);
    }

    /// The colour of a pixel; 0 off the screen.
    pub fn get_pixel(&self, x: i32, y: i32) -> Color {
        let point = self.at(x, y);
        let on_screen = self.frame.bounds.contains(point);
        Color(if on_screen { self.frame.pixels[self.frame.offset(point)].into() } else { 0 })
    }

    /// Moves the origin and the pointer to `(x1, y1)`, counted from the screen's corner. A viewport
    /// that is inside out or not wholly on the screen only sets [`graph_result`](Self::graph_result).
    ///
    /// ```
    /// # use retrobgi::*;
    /// # let mut pc = Machine::headless(Mode::VgaHi, 0, "");
    /// let mut graph = pc.graph();
    /// graph.set_view_port(100, 100, 199, 199, Clip::On);
    /// graph.line(0, 0, 500, 0);
    /// assert_eq!(graph.get_pixel(99, 0), Color::WHITE);
    /// assert_eq!(graph.get_pixel(100, 0), Color::BLACK);
    /// ```
    pub fn set_view_port(&mut self, x1: i32, y1: i32, x2: i32, y2: i32, clip: Clip) {
        let viewport = Rect { left: x1, top: y1, right: x2, bottom: y2 };
        if self.frame.bounds.encloses(viewport) {
            self.settings.viewport = (viewport, clip);
            self.settings.clip = if clip == Clip::On { viewport } else { self.frame.bounds };
            self.move_to(0, 0);
        } else {
            self.settings.result = GraphError::ERROR;
        }
    }

    /// The viewport, and whether it clips.
    pub fn get_view_settings(&self) -> (Rect, Clip) {
        self.settings.viewport
    }

    /// Clears the viewport to colour 0 and moves the pointer to its corner.
    pub fn clear_view_port(&mut self) {
        self.clear(self.settings.viewport.0);
    }

    /// Clears the whole screen, whatever the viewport, and moves the pointer to `(0, 0)`.
    pub fn clear_device(&mut self) {
        self.clear(self.frame.bounds);
    }

    fn clear(&mut self, area: Rect) {
        for row in self.frame.rows_mut(area) {
            row.fill(0);
        }
        self.charge(Work::ClearedRow, area.height());
        self.move_to(0, 0);
    }

    fn at(&self, x: i32, y: i32) -> Point {
        let (viewport, _) = self.settings.viewport;
        (integer(x) + viewport.left, integer(y) + viewport.top)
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
        }
    }
}
