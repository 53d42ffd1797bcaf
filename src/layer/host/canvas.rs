//! The pixels of the window and of a recording: the picture, the panel to its right, any source
//! under both, and last the status line. Or else three pictures over their captions.

use super::monitor::View;
use super::panel::{self, Panel, PanelSize, SOURCE_ROWS, Sign};
use super::resample::Picture;
use crate::video::{CellFont, Color, Frame, Letter, Mode, Rect};
use crate::{Options, PanelLine};

/// The size of the picture at scale 1.
pub const PICTURE: (usize, usize) = (640, 480);
const PANEL_FONT: CellFont = CellFont::Size12x24;
const CAPTION_HEIGHT: usize = 2 * 24;
/// Neighbours differ, so that each caption is seen to belong to its picture.
const CAPTION_COLORS: [[u8; 2]; 2] = [[1, 15], [8, 15]];
/// Black on light grey.
pub const STATUS_COLORS: [u8; 2] = [7, 0];

#[derive(Clone, Copy)]
enum Part {
    /// These two are counted from the left.
    Picture(usize),
    Caption(usize),
    Panel,
    Source,
    Status,
}

impl Part {
    fn index(self) -> usize {
        match self {
            Self::Picture(number) => number,
            Self::Caption(number) => 3 + number,
            Self::Panel => 6,
            Self::Source => 7,
            Self::Status => 8,
        }
    }
}

/// What there is to show, beside the status line.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Arrangement {
    #[default]
    Alone,
    WithPanel(PanelSize),
    SideBySide,
}

impl Arrangement {
    pub fn of(options: &Options) -> Self {
        Self::new(options.is_side_by_side, Panel::shown_by(options))
    }

    fn new(is_side_by_side: bool, panel: Option<Panel>) -> Self {
        match panel {
            _ if is_side_by_side => Self::SideBySide,
            Some(panel) => Self::WithPanel(panel.size),
            None => Self::Alone,
        }
    }

    /// The size at scale 1. A panel has a margin of one cell on either side.
    pub fn natural_size(self, has_status: bool) -> (usize, usize) {
        let (width, height) = match self {
            Self::Alone => PICTURE,
            Self::WithPanel(size) => {
                let source_rows = if size == PanelSize::Wide { SOURCE_ROWS } else { 0 };
                (PICTURE.0 + (size.columns() + 2) * 12, PICTURE.1 + source_rows * 24)
            }
            Self::SideBySide => (3 * PICTURE.0, PICTURE.1 + CAPTION_HEIGHT),
        };
        (width, height + if has_status { self.status_height() } else { 0 })
    }

    /// Three pictures would be too wide for most monitors, so they open smaller.
    #[cfg(feature = "window")]
    pub fn window_size(self) -> (usize, usize) {
        let (width, height) = self.natural_size(true);
        if self == Self::SideBySide { (width * 2 / 3, height * 2 / 3) } else { (width, height) }
    }

    fn status_font(self) -> CellFont {
        if self == Self::SideBySide { PANEL_FONT } else { CellFont::Size8x16 }
    }

    fn status_height(self) -> usize {
        View::STATUS_ROWS * self.status_font().size().1 as usize
    }
}

#[derive(Default)]
pub struct Canvas {
    /// `0xRRGGBB`, row by row.
    pub pixels: Vec<u32>,
    pub size: (usize, usize),
    /// The size at scale 1, in which the parts' places are given.
    natural: (usize, usize),
    arrangement: Arrangement,
    parts: [Picture; 9],
    /// As they were last written.
    status: String,
    captions: [[String; 2]; 3],
}

impl Canvas {
    /// Shows `view` as large as `room` allows, with a status line unless its status is empty.
    /// Returns the pixels that may have changed.
    pub fn update(&mut self, view: &View, room: (usize, usize)) -> Option<Rect> {
        let arrangement = Arrangement::new(!view.screen.panes.is_empty(), view.panel);
        let natural = arrangement.natural_size(!view.status.is_empty());
        let size = super::resample::fit(natural, room);
        if size != self.size || arrangement != self.arrangement {
            let pixels = vec![0; size.0 * size.1];
            *self = Self { pixels, size, natural, arrangement, ..Self::default() };
        }

        let mut changes = self.paint_panes(view);
        if arrangement != Arrangement::SideBySide {
            let frame = view.screen.frame_with_pointer(view.blink);
            let whole = frame.bounds;
            let area = if view.panel.is_some() { view.screen.part_in_use(whole) } else { whole };
            changes.push(self.paint(Part::Picture(0), &frame, area, [(0, 0), PICTURE]));
        }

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
            let columns = natural.0 / arrangement.status_font().size().0 as usize - 2;
            let rows: Vec<Vec<Sign>> = view.status_rows(columns).iter().map(signs).collect();
            changes.push(self.write(
                Part::Status,
                &rows,
                [(0, natural.1 - arrangement.status_height()), natural],
            ));
        }
        changes.into_iter().flatten().reduce(Rect::union)
    }

    fn paint_panes(&mut self, view: &View) -> Vec<Option<Rect>> {
        let mut changes = Vec::new();
        for (number, pane) in view.screen.panes.iter().enumerate() {
            let (left, right) = (number * PICTURE.0, (number + 1) * PICTURE.0);
            let frame = pane.screen.frame_with_pointer(view.blink);
            let corners = [(left, 0), (right, PICTURE.1)];
            changes.push(self.paint(Part::Picture(number), &frame, frame.bounds, corners));

            if pane.caption != self.captions[number] {
                self.captions[number].clone_from(&pane.caption);
                let signs =
                    |row: &String| row.chars().map(|c| (c, CAPTION_COLORS[number % 2])).collect();
                let corners = [(left, PICTURE.1), (right, PICTURE.1 + CAPTION_HEIGHT)];
                changes.push(self.write(
                    Part::Caption(number),
                    &pane.caption.each_ref().map(signs),
                    corners,
                ));
            }
        }
        changes
    }

    /// Where a point of a window of size `room` is on the picture, as fractions of that.
    #[cfg(feature = "window")]
    pub fn place_of(&self, (x, y): (f32, f32), room: (usize, usize)) -> Option<(f32, f32)> {
        // The canvas is in the middle of the window.
        let fraction = |at: f32, room: usize, canvas: usize, picture: usize| {
            let margin = room.saturating_sub(canvas) as f32 / 2.0;
            (picture > 0).then(|| (at - margin + 0.5) / picture as f32)
        };
        let picture = &self.parts[Part::Picture(0).index()];
        let x = fraction(x, room.0, self.size.0, picture.width)?;
        let y = fraction(y, room.1, self.size.1, picture.height)?;

        // Any of three pictures stands for all.
        let pane = if self.arrangement == Arrangement::SideBySide {
            x.floor().clamp(0.0, 2.0)
        } else {
            0.0
        };
        Some(((x - pane).clamp(0.0, 1.0), y.clamp(0.0, 1.0)))
    }

    /// Fills the space between two corners with rows of signs, one cell in from the left.
    fn write(
        &mut self,
        part: Part,
        rows: &[Vec<Sign>],
        corners: [(usize, usize); 2],
    ) -> Option<Rect> {
        let (font, paper) = match part {
            Part::Status => (self.arrangement.status_font(), STATUS_COLORS[0]),
            Part::Caption(number) => (PANEL_FONT, CAPTION_COLORS[number % 2][0]),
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

        let picture = &mut self.parts[part.index()];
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
