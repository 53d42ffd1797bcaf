//! A view as a terminal's rows: graphics as colour half-blocks, and text as real characters.

use super::labels;
use super::mouse::Placement;
use crate::PanelLine;
use crate::host::canvas::STATUS_COLORS;
use crate::host::monitor::View;
use crate::host::panel::{self, PanelSize, Sign};
use crate::host::resample::{Picture, fit};
use crate::video::{Blink, Cell, Frame, Grid, Rect, Rgb, Screen, Text};

/// Characters, each with its colour and its background.
pub type Row = Vec<(char, Rgb, Rgb)>;

#[derive(Default)]
pub struct RowMaker {
    picture: Picture,
    /// Around all that has been drawn. It only grows, or the picture would jump about.
    drawn: Option<Rect>,
    /// The first row of a text screen that is too high for the terminal.
    top: usize,
    shows_labels: bool,
    pub placement: Placement,
}

impl RowMaker {
    /// A row for each of the terminal's, and the cursor's place if there is one.
    pub fn arrange(
        &mut self,
        view: &View,
        (width, height): (usize, usize),
    ) -> (Vec<Row>, Option<(usize, usize)>) {
        let colors = panel::palette().shown();
        let colored = |(c, [paper, ink]): Sign| (c, colors[ink as usize], colors[paper as usize]);
        let status = status_rows(view, width);

        let (panel_width, source_height) =
            view.panel.map_or((0, 0), |panel| share_of(panel.size, (width, height)));
        let left_width = width.saturating_sub(panel_width).max(1);
        let upper_height = height.saturating_sub(status.len() + source_height).max(1);

        self.shows_labels = false;
        let (mut rows, cursor) = if view.screen.graphics.is_some() {
            // The picture must keep its size when the status grows by a row.
            let room = height.saturating_sub(if source_height > 0 { source_height + 2 } else { 1 });
            (self.half_blocks(view.screen, (left_width, room.max(1))), None)
        } else {
            let text = &*view.screen.shown_text();
            let cursor = self.scroll_to_cursor(text, upper_height);
            (
                self.text_rows(text, view.blink),
                Some(cursor).filter(|&(x, _)| text.shows_cursor && x < left_width),
            )
        };
        rows.truncate(upper_height);

        if let Some(panel) = view.panel {
            let left = rows[0].len().min(left_width);
            rows.resize(upper_height, Row::new());
            for (row, signs) in
                rows.iter_mut().zip(panel.rows(panel_width, upper_height, self.shows_labels))
            {
                row.resize(left, colored((' ', [0, 0])));
                row.extend(signs.into_iter().map(colored));
            }
            let source = panel.source_rows(width, source_height);
            rows.extend(source.into_iter().map(|row| row.into_iter().map(colored).collect()));
        }

        rows.truncate(height.saturating_sub(status.len()));
        rows.extend(
            status.iter().map(|row| row.chars().map(|c| colored((c, STATUS_COLORS))).collect()),
        );
        rows.resize(height, Row::new());
        (rows, cursor)
    }

    fn text_rows(&mut self, text: &Text, blink: Blink) -> Vec<Row> {
        self.placement = Placement {
            columns: text.bounds().width() as f32,
            rows: text.bounds().height() as f32,
            hidden_rows: self.top as f32,
        };

        let colors = text.palette.shown();
        let colored = |&cell: &Cell| {
            let [paper, ink] = text.colors_of(cell, blink).map(|color| colors[usize::from(color)]);
            (cell.to_char(text.code_page), ink, paper)
        };
        text.cells[self.top..].iter().map(|cells| cells.iter().map(colored).collect()).collect()
    }

    /// Scrolls no further than it must, and returns the cursor's place among the rows shown.
    fn scroll_to_cursor(&mut self, text: &Text, room: usize) -> (usize, usize) {
        let x = text.cursor.0 as usize;
        let y = text.cursor.1 as usize;
        let lowest = text.cells.len().saturating_sub(room);
        self.top = self.top.min(lowest).clamp((y + 1).saturating_sub(room), y);
        (x, y - self.top)
    }

    fn half_blocks(&mut self, screen: &Screen, room: (usize, usize)) -> Vec<Row> {
        let mut frame = screen.frame_with_pointer(Blink::Still);
        // What the mouse can point at must not be cropped away.
        if screen.uses_mouse {
            self.drawn = Some(frame.bounds);
        }
        let grid = match screen.grid {
            Some(grid) if !screen.labels.is_empty() => grid,
            grid => return self.scaled(&frame, grid, room),
        };

        let wiped = labels::wipe(frame.to_mut(), screen, grid);
        let mut rows = self.scaled(&frame, Some(grid), room);
        let side = rows[0].len() / (grid.area.width() / grid.tile) as usize;
        self.shows_labels = labels::fit(screen, side);
        if self.shows_labels {
            labels::write(&mut rows, &wiped, &frame, grid, side);
        }
        rows
    }

    fn scaled(&mut self, frame: &Frame, grid: Option<Grid>, room: (usize, usize)) -> Vec<Row> {
        let room = (room.0, room.1 * 2);
        let area = grid.map(|grid| grid.area).unwrap_or_else(|| {
            let now = frame.difference(&Frame::sized(
                frame.mode,
                (frame.bounds.width(), frame.bounds.height()),
            ));
            self.drawn = self.drawn.into_iter().chain(now).reduce(Rect::union);
            self.drawn.and_then(|drawn| drawn.overlap(frame.bounds)).unwrap_or(frame.bounds)
        });
        let whole_tiles = grid.and_then(|Grid { tile, .. }| {
            let across = (area.width() / tile) as usize;
            let down = (area.height() / tile) as usize;
            let side = (room.0 / across).min(room.1 / down);
            (side > 0).then_some((across * side, down * side))
        });
        let shape =
            (area.width() * frame.bounds.height() * 4, area.height() * frame.bounds.width() * 3);
        let size = whole_tiles.unwrap_or(fit((shape.0 as usize, shape.1 as usize), room));
        self.picture.update(frame, area, size);
        self.placement =
            Placement { columns: size.0 as f32, rows: size.1 as f32 / 2.0, hidden_rows: 0.0 };

        let rgb = |pixel: Option<&u32>| {
            let color = Picture::rgb(pixel.copied().unwrap_or(0));
            if grid.is_some() { color } else { visible(color) }
        };
        let row = |pair: &[u32]| {
            (0..size.0).map(|x| ('▀', rgb(pair.get(x)), rgb(pair.get(size.0 + x)))).collect()
        };
        self.picture.pixels.chunks(size.0 * 2).map(row).collect()
    }
}

/// A panel's columns, and the rows of its source. Wide ones give way to the picture in a small terminal.
pub fn share_of(panel: PanelSize, (width, height): (usize, usize)) -> (usize, usize) {
    match panel {
        PanelSize::Narrow => (panel.columns(), 0),
        PanelSize::Wide => {
            ((width * 3 / 7).clamp(PanelLine::COLUMNS, panel.columns()), (height / 7).min(9) | 1)
        }
    }
}

/// The status, and after it the title if there is room.
fn status_rows(view: &View, width: usize) -> Vec<String> {
    let mut rows = view.status_rows(width);
    let fits = |row: &&mut String| row.chars().count() + view.title.chars().count() + 3 <= width;
    if let Some(last) = rows.last_mut().filter(fits) {
        *last += &format!(" - {}", view.title);
    }
    rows
}

/// A thin line averages to nearly black at this scale, so it is raised to the dimmest EGA level.
fn visible(color: Rgb) -> Rgb {
    const DIMMEST: u16 = 85;
    let peak = u16::from(color.into_iter().fold(1, u8::max));
    color.map(|level| (u16::from(level) * peak.max(DIMMEST) / peak) as u8)
}
