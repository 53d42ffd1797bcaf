//! The pixels of the window and of a recording: the picture, the panel to its right, and the
//! status line under both.

use super::monitor::View;
use super::resample::Picture;
use crate::PanelLine;
use crate::panel::Sign;
use crate::video::{CellFont, Frame, Letter, Mode, Rect, Screen};

/// The size of the picture at scale 1.
pub const PICTURE: (usize, usize) = (640, 480);
const PANEL_FONT: CellFont = CellFont::Size12x24;
/// Its columns and a margin of one cell on either side.
const PANEL_WIDTH: usize = (PanelLine::COLUMNS + 2) * 12;
const STATUS_FONT: CellFont = CellFont::Size8x16;
const STATUS_HEIGHT: usize = View::STATUS_ROWS * 16;
/// Black on light grey.
pub const STATUS_COLORS: [u8; 2] = [7, 0];

#[derive(Default)]
pub struct Canvas {
    /// `0xRRGGBB`, row by row.
    pub pixels: Vec<u32>,
    pub size: (usize, usize),
    parts: [Picture; 3],
}

impl Canvas {
    /// The size at scale 1.
    pub fn natural_size(has_panel: bool, has_status: bool) -> (usize, usize) {
        let width = PICTURE.0 + if has_panel { PANEL_WIDTH } else { 0 };
        (width, PICTURE.1 + if has_status { STATUS_HEIGHT } else { 0 })
    }

    /// Shows `view` as large as `room` allows, with a status line unless its status is empty.
    /// Returns the pixels that may have changed.
    pub fn update(&mut self, view: &View, room: (usize, usize)) -> Option<Rect> {
        let natural = Self::natural_size(view.panel.is_some(), !view.status.is_empty());
        let size = super::resample::fit(natural, room);
        if size != self.size {
            *self = Self { pixels: vec![0; size.0 * size.1], size, ..Self::default() };
        }

        let scaled = |length: usize, axis: usize, natural: usize| (length * axis).div_ceil(natural);
        let x = scaled(PICTURE.0, size.0, natural.0);
        let y = scaled(PICTURE.1, size.1, natural.1);
        let frame = view.screen.frame_with_pointer(view.blink);
        let area =
            if view.panel.is_some() { enlarged(view.screen, frame.bounds) } else { frame.bounds };
        let picture = self.paint(0, &frame, area, (0, 0), (x, y));
        let panel = view.panel.and_then(|lines| {
            let rows = PanelLine::lay_out(lines);
            let frame = lettering(&rows, PANEL_FONT, (PANEL_WIDTH, PICTURE.1), PanelLine::PAPER);
            self.paint(1, &frame, frame.bounds, (x, 0), (size.0 - x, y))
        });
        let status = if view.status.is_empty() {
            None
        } else {
            let cell = |c| (c, STATUS_COLORS);
            let rows = view.status_rows(natural.0 / 8 - 2);
            let rows: Vec<Vec<Sign>> =
                rows.iter().map(|row| row.chars().map(cell).collect()).collect();
            let frame = lettering(&rows, STATUS_FONT, (natural.0, STATUS_HEIGHT), STATUS_COLORS[0]);
            self.paint(2, &frame, frame.bounds, (0, y), (size.0, size.1 - y))
        };
        [picture, panel, status].into_iter().flatten().reduce(Rect::union)
    }

    /// Where a point of a window of size `room` is on the picture, as fractions of that.
    #[cfg(feature = "window")]
    pub fn place_of(&self, (x, y): (f32, f32), room: (usize, usize)) -> Option<(f32, f32)> {
        // The canvas is in the middle of the window.
        let fraction = |at: f32, room: usize, canvas: usize, picture: usize| {
            let margin = room.saturating_sub(canvas) as f32 / 2.0;
            (picture > 0).then(|| ((at - margin + 0.5) / picture as f32).clamp(0.0, 1.0))
        };
        let picture = &self.parts[0];
        let x = fraction(x, room.0, self.size.0, picture.width)?;
        let y = fraction(y, room.1, self.size.1, picture.height)?;
        Some((x, y))
    }

    fn paint(
        &mut self,
        part: usize,
        frame: &Frame,
        area: Rect,
        (left, top): (usize, usize),
        size: (usize, usize),
    ) -> Option<Rect> {
        if size.0 == 0 || size.1 == 0 {
            return None;
        }

        let picture = &mut self.parts[part];
        let [columns, rows] = picture.update(frame, area, size)?;
        for y in rows.clone() {
            let source = &picture.pixels[y * size.0..][columns.clone()];
            self.pixels[(top + y) * self.size.0 + left..][columns.clone()].copy_from_slice(source);
        }

        let corner = ((left + columns.start) as i32, (top + rows.start) as i32);
        Some(Rect::sized(corner, columns.len() as i32, rows.len() as i32))
    }
}

/// The smallest part of the screen that has the screen's shape and holds its grid with a margin.
fn enlarged(screen: &Screen, whole: Rect) -> Rect {
    let Some(grid) = screen.grid else { return whole };
    let across = grid.area.right + grid.tile + 1;
    let down = grid.area.bottom + grid.tile + 1;
    let width = across.max(down * whole.width() / whole.height()).min(whole.width());
    Rect::sized((0, 0), width, width * whole.height() / whole.width())
}

/// Rows of cells on `paper`, one cell in from the left.
fn lettering(rows: &[Vec<Sign>], font: CellFont, size: (usize, usize), paper: u8) -> Frame {
    let mut frame = Frame::sized(Mode::VgaHi, (size.0 as i32, size.1 as i32));
    frame.pixels.fill(paper);
    let (width, height) = font.size();

    for (y, row) in (0..).zip(rows) {
        for (x, &(c, colors)) in (1..frame.bounds.width() / width).zip(row) {
            let area = Rect::sized((x * width, y * height), width, height);
            frame.draw_character(area, font, Letter::of(c), colors);
        }
    }
    frame
}
