//! The pixels of the window and of a recording: the picture, the panel to its right, any source
//! under both, and last the status line.

use super::monitor::View;
use super::panel::{self, PanelSize, SOURCE_ROWS, Sign};
use super::resample::Picture;
use crate::PanelLine;
use crate::video::{CellFont, Color, Frame, Letter, Mode, Rect};

/// The size of the picture at scale 1.
pub const PICTURE: (usize, usize) = (640, 480);
const PANEL_FONT: CellFont = CellFont::Size12x24;
const STATUS_FONT: CellFont = CellFont::Size8x16;
const STATUS_HEIGHT: usize = View::STATUS_ROWS * 16;
/// Black on light grey.
pub const STATUS_COLORS: [u8; 2] = [7, 0];

#[derive(Clone, Copy)]
enum Part {
    Picture,
    Panel,
    Source,
    Status,
}

#[derive(Default)]
pub struct Canvas {
    /// `0xRRGGBB`, row by row.
    pub pixels: Vec<u32>,
    pub size: (usize, usize),
    /// The size at scale 1, in which the parts' places are given.
    natural: (usize, usize),
    parts: [Picture; 4],
    /// As it was last written.
    status: String,
}

impl Canvas {
    /// The size at scale 1. A panel has a margin of one cell on either side.
    pub fn natural_size(panel: Option<PanelSize>, has_status: bool) -> (usize, usize) {
        let panel_width = panel.map_or(0, |size| (size.columns() + 2) * 12);
        let source_height = if panel == Some(PanelSize::Wide) { SOURCE_ROWS * 24 } else { 0 };
        let status_height = if has_status { STATUS_HEIGHT } else { 0 };
        (PICTURE.0 + panel_width, PICTURE.1 + source_height + status_height)
    }

    /// Shows `view` as large as `room` allows, with a status line unless its status is empty.
    /// Returns the pixels that may have changed.
    pub fn update(&mut self, view: &View, room: (usize, usize)) -> Option<Rect> {
        let natural =
            Self::natural_size(view.panel.map(|panel| panel.size), !view.status.is_empty());
        let size = super::resample::fit(natural, room);
        if size != self.size {
            *self = Self { pixels: vec![0; size.0 * size.1], size, natural, ..Self::default() };
        }

        let frame = view.screen.frame_with_pointer(view.blink);
        let area =
            if view.panel.is_some() { view.screen.part_in_use(frame.bounds) } else { frame.bounds };
        let mut changes = vec![self.paint(Part::Picture, &frame, area, [(0, 0), PICTURE])];

        if let Some(panel) = view.panel {
            let rows =
                panel.rows(panel.size.columns(), PanelLine::ROWS, !view.screen.labels.is_empty());
            changes.push(self.write(Part::Panel, &rows, [(PICTURE.0, 0), (natural.0, PICTURE.1)]));
        }
        if let Some(panel) = view.panel.filter(|panel| panel.size == PanelSize::Wide) {
            let rows = panel.source_rows(natural.0 / 12 - 2, SOURCE_ROWS);
            let corners = [(0, PICTURE.1), (natural.0, PICTURE.1 + SOURCE_ROWS * 24)];
            changes.push(self.write(Part::Source, &rows, corners));
        }
        if !view.status.is_empty() && view.status != self.status {
            view.status.clone_into(&mut self.status);
            let signs = |row: &String| row.chars().map(|c| (c, STATUS_COLORS)).collect();
            let rows: Vec<Vec<Sign>> =
                view.status_rows(natural.0 / 8 - 2).iter().map(signs).collect();
            changes.push(self.write(
                Part::Status,
                &rows,
                [(0, natural.1 - STATUS_HEIGHT), natural],
            ));
        }
        changes.into_iter().flatten().reduce(Rect::union)
    }

    /// Where a point of a window of size `room` is on the picture, as fractions of that.
    #[cfg(feature = "window")]
    pub fn place_of(&self, (x, y): (f32, f32), room: (usize, usize)) -> Option<(f32, f32)> {
        // The canvas is in the middle of the window.
        let fraction = |at: f32, room: usize, canvas: usize, picture: usize| {
            let margin = room.saturating_sub(canvas) as f32 / 2.0;
            (picture > 0).then(|| ((at - margin + 0.5) / picture as f32).clamp(0.0, 1.0))
        };
        let picture = &self.parts[Part::Picture as usize];
        let x = fraction(x, room.0, self.size.0, picture.width)?;
        let y = fraction(y, room.1, self.size.1, picture.height)?;
        Some((x, y))
    }

    /// Fills the space between two corners with rows of signs, one cell in from the left.
    fn write(
        &mut self,
        part: Part,
        rows: &[Vec<Sign>],
        corners: [(usize, usize); 2],
    ) -> Option<Rect> {
        let (font, paper) = match part {
            Part::Status => (STATUS_FONT, STATUS_COLORS[0]),
            _ => (PANEL_FONT, panel::GROUND),
        };
        let [start, end] = corners;
        let mut frame =
            Frame::sized(Mode::Vga256, ((end.0 - start.0) as i32, (end.1 - start.1) as i32));
        frame.pixels.fill(paper);

        let (width, height) = font.size();
        for (y, row) in (0..).zip(rows) {
            for (x, &(c, colors)) in (1..frame.bounds.width() / width).zip(row) {
                let cell = Rect::sized((x * width, y * height), width, height);
                if c != ' ' || colors[0] != paper {
                    frame.draw_character(cell, font, Letter::of(c), colors);
                }
            }
            if let (Part::Panel, Some(&sign)) = (part, row.get(1)) {
                improve_patch(
                    &mut frame,
                    Rect::sized((width, y * height), 3 * width, height),
                    sign,
                );
            }
        }
        self.paint(part, &frame, frame.bounds, corners)
    }

    fn paint(
        &mut self,
        part: Part,
        frame: &Frame,
        area: Rect,
        corners: [(usize, usize); 2],
    ) -> Option<Rect> {
        let [(left, top), (right, bottom)] = corners.map(|(x, y)| {
            ((x * self.size.0).div_ceil(self.natural.0), (y * self.size.1).div_ceil(self.natural.1))
        });
        let size = (right - left, bottom - top);
        if size.0 == 0 || size.1 == 0 {
            return None;
        }

        let picture = &mut self.parts[part as usize];
        let [columns, rows] = picture.update(frame, area, size)?;
        for y in rows.clone() {
            let source = &picture.pixels[y * size.0..][columns.clone()];
            self.pixels[(top + y) * self.size.0 + left..][columns.clone()].copy_from_slice(source);
        }

        let corner = ((left + columns.start) as i32, (top + rows.start) as i32);
        Some(Rect::sized(corner, columns.len() as i32, rows.len() as i32))
    }
}

/// Redraws a key's patch of three cells, if its middle `sign` stands for a ball or a chequer.
fn improve_patch(frame: &mut Frame, patch: Rect, (sign, [paper, ink]): Sign) {
    let radius = patch.height() / 2 - 2;
    for (y, row) in (-patch.height() / 2..).zip(frame.rows_mut(patch)) {
        for (x, pixel) in (-patch.width() / 2..).zip(row) {
            *pixel = match (sign, (x * x + y * y).isqrt()) {
                (panel::CHEQUER, _) if (x >> 2 ^ y >> 1) & 1 == 0 => ink,
                (panel::BALL | panel::BLACK_BALL, distance) if distance == radius => {
                    Color::WHITE.0 as u8
                }
                (panel::BALL, distance) if distance < radius => ink,
                (panel::CHEQUER | panel::BALL | panel::BLACK_BALL, _) => paper,
                _ => return,
            };
        }
    }
}
