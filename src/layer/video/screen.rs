//! What a monitor shows, and the two things that the BIOS does to it: write a cell, and scroll.

use super::card::{Card, START_ADDRESS};
use super::pointer;
use super::{Adapter, Blink, Cell, Frame, Letter, Mode, Pages, Rect, Scrollback, Text, TextMode};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

/// It shows the graphics frame while there is one, and else the text cells.
pub struct Screen {
    pub adapter: Adapter,
    /// The one whose cells the next text mode gets.
    pub text_adapter: Adapter,
    pub text: Text,
    pub graphics: Option<Frame>,
    pub pages: Pages,
    pub grid: Option<Grid>,
    /// By the top left corner of their squares.
    pub labels: BTreeMap<(i32, i32), Label>,
    /// Whether characters go straight to the text memory, where a graphics screen does not look.
    pub direct_video: bool,
    /// Whether they come from DOS, which leaves each cell its colours.
    pub keeps_colors: bool,
    pub card: Card,
    /// Whether the program reads the mouse, which a terminal must know to report it.
    pub uses_mouse: bool,
    /// Where the mouse pointer shows, as fractions of the screen.
    pub pointer: Option<(f32, f32)>,
    /// If those rows are wanted.
    pub scrollback: Option<Scrollback>,
    /// Other machines' screens, which show side by side in place of this one.
    pub panes: Vec<Pane>,
}

pub struct Pane {
    pub screen: Arc<Screen>,
    pub caption: [String; 2],
}

/// Says that the picture is a grid, so that a coarse display can keep its cells square and sharp.
#[derive(Clone, Copy)]
pub struct Grid {
    pub area: Rect,
    pub tile: i32,
}

/// Says that a square of the grid has a number written on it.
#[derive(Clone, PartialEq)]
#[cfg_attr(not(feature = "terminal"), allow(dead_code))]
pub struct Label {
    pub text: String,
    pub ink: u8,
}

#[derive(Clone, Copy)]
pub enum Scroll {
    Up,
    Down,
    /// So far that nothing is left.
    Clear,
}

impl Screen {
    pub fn new(adapter: Adapter) -> Self {
        let text = Text::new(adapter, TextMode::Co80);
        let pages = Pages::default();
        Self {
            adapter,
            text_adapter: adapter,
            text,
            graphics: None,
            pages,
            grid: None,
            labels: BTreeMap::new(),
            direct_video: true,
            keeps_colors: false,
            card: Card::for_text(80, adapter),
            uses_mouse: false,
            pointer: None,
            scrollback: None,
            panes: Vec::new(),
        }
    }

    /// A copy for a screenshot, which has no mouse pointer.
    pub fn without_pointer(&self) -> Self {
        let bare = |Pane { screen, caption }: &Pane| Pane {
            screen: Arc::new(screen.without_pointer()),
            caption: caption.clone(),
        };
        Self { pointer: None, panes: self.panes.iter().map(bare).collect(), ..self.still() }
    }

    /// A copy that shows the same.
    pub fn still(&self) -> Self {
        Self {
            text: self.text.clone(),
            graphics: self.graphics.clone(),
            pages: self.pages.clone(),
            card: self.card.clone(),
            uses_mouse: self.uses_mouse,
            pointer: self.pointer,
            ..Self::new(self.adapter)
        }
    }

    pub fn show_text(&mut self, mode: TextMode) {
        let mut text = Text::new(self.text_adapter, mode);
        text.code_page = self.text.code_page;
        *self = Self {
            card: Card::for_text(text.bounds().width(), self.adapter),
            text,
            text_adapter: self.text_adapter,
            direct_video: self.direct_video,
            uses_mouse: self.uses_mouse,
            scrollback: self.scrollback.take(),
            ..Self::new(self.adapter)
        };
    }

    pub fn show_graphics(&mut self, mode: Mode) {
        self.show_text(TextMode::Co80);
        let code_page = self.text.code_page;
        self.text = Text::over(mode);
        self.text.code_page = code_page;
        self.graphics = Some(Frame::new(mode));
        self.card = Card::for_graphics(mode);
    }

    /// The characters on the monitor. A graphics screen has none.
    pub fn shown_characters(&self) -> String {
        if self.graphics.is_none() { self.shown_text().to_unicode() } else { String::new() }
    }

    pub fn frame(&self, blink: Blink) -> Cow<'_, Frame> {
        match &self.graphics {
            Some(frame) if frame.mode == Mode::Vga256 && self.card.rearranges_256_colors() => {
                Cow::Owned(self.rearranged(frame))
            }
            Some(frame) => self.pages.shown(frame),
            None => Cow::Owned(self.shown_text().render(blink)),
        }
    }

    /// The cells on the monitor. A program can show another page of them than the first.
    pub fn shown_text(&self) -> Cow<'_, Text> {
        let start = self.card.crt.address(START_ADDRESS);
        let mut shown = Cow::Borrowed(&self.text);
        if start != 0 && self.graphics.is_none() {
            let text = shown.to_mut();
            text.shows_cursor = false;
            for (number, cell) in (start..).zip(text.cells.iter_mut().flatten()) {
                let [code, attribute] = [0, 1].map(|half| self.text_byte(2 * number + half));
                *cell = Cell { code, attribute };
            }
        }
        shown
    }

    /// What to enlarge beside a panel, in the shape of `whole`: a grid with a margin, or the top
    /// left of a text screen while the rest is empty.
    pub fn part_in_use(&self, whole: Rect) -> Rect {
        let corner = |area: Rect| Rect::sized((0, 0), area.width() * 3 / 5, area.height() * 3 / 5);
        if self.graphics.is_none()
            && !self.uses_mouse
            && self.text.is_within(corner(self.text.bounds()))
        {
            return corner(whole);
        }

        let Some(grid) = self.grid else { return whole };
        let across = grid.area.right + grid.tile + 1;
        let down = grid.area.bottom + grid.tile + 1;
        let width = across.max(down * whole.width() / whole.height()).min(whole.width());
        Rect::sized((0, 0), width, width * whole.height() / whole.width())
    }

    pub fn frame_with_pointer(&self, blink: Blink) -> Cow<'_, Frame> {
        let mut frame = self.frame(blink);
        match self.pointer {
            Some(place) if self.graphics.is_some() => pointer::draw_arrow(frame.to_mut(), place),
            Some(place) => pointer::invert_cell(frame.to_mut(), &self.text, place),
            None => {}
        }
        frame
    }

    /// Mode X's picture, or a scrolled one, in the colours of `chained`.
    fn rearranged(&self, chained: &Frame) -> Frame {
        let mut frame = Frame::sized(chained.mode, self.card.size_in_256_colors());
        frame.palette.clone_from(&chained.palette);
        for (y, row) in frame.rows_mut(frame.bounds).enumerate() {
            self.card.read_in_256_colors(self.card.start_of_row(y), row, &chained.pixels);
        }
        frame
    }

    /// Puts a character at the cursor, which stays.
    pub fn put(&mut self, code: u8) {
        let Text { cursor: (x, y), attribute, font, code_page, .. } = self.text;
        let cell = &mut self.text.cells[y as usize][x as usize];
        *cell =
            Cell { code, attribute: if self.keeps_colors { cell.attribute } else { attribute } };

        let Some(frame) = self.graphics.as_mut().filter(|_| !self.direct_video) else { return };
        let area = self.text.pixels_of(Rect::sized((x, y), 1, 1));
        // With fewer than 256 colours, the high bit asks the BIOS for XOR.
        let is_xor = attribute >= 0x80 && frame.mode != Mode::Vga256;
        let under: Vec<u8> = frame.rows(area).flatten().copied().filter(|_| is_xor).collect();
        frame.draw_character(
            area,
            font,
            Letter { code_page, code },
            [0, attribute & frame.mode.max_color()],
        );
        frame.rows_mut(area).flatten().zip(under).for_each(|(pixel, old)| *pixel ^= old);
    }

    /// Moves a rectangle of cells by a row, and blanks what that frees. On a graphics screen the
    /// pixels move too, and the BIOS takes the whole attribute for the blank's colour.
    pub fn scroll(&mut self, area: Rect, scroll: Scroll) {
        let Some(area) = area.overlap(self.text.bounds()) else { return };
        if let (Scroll::Up, None, Some(scrollback)) = (scroll, &self.graphics, &mut self.scrollback)
            && area.top == 0
            && area.width() == self.text.bounds().width()
        {
            scrollback.add(&self.text.cells[0], self.text.code_page);
        }

        let (x, y) = self.text.cursor;
        let attribute = match self.graphics {
            _ if !self.keeps_colors => self.text.attribute,
            Some(_) => 0,
            None => self.text.cells[y as usize][x as usize].attribute,
        };
        let columns = area.left as usize..=area.right as usize;
        let rows = self.text.cells[area.top as usize..=area.bottom as usize].iter_mut();
        let rows = rows.map(|row| &mut row[columns.clone()]).collect();
        shift_rows(rows, scroll, 1, Cell { code: b' ', attribute });

        if let Some(frame) = &mut self.graphics {
            let height = self.text.font.size().1;
            let color = attribute & frame.mode.max_color();
            let rows = frame.rows_mut(self.text.pixels_of(area)).collect();
            shift_rows(rows, scroll, height as usize, color);
        }
    }
}

fn shift_rows<T: Copy>(mut rows: Vec<&mut [T]>, scroll: Scroll, distance: usize, blank: T) {
    let distance = if let Scroll::Clear = scroll { rows.len() } else { distance };
    if let Scroll::Down = scroll {
        rows.reverse();
    }

    for y in 0..rows.len() {
        match rows.get_disjoint_mut([y, y + distance]) {
            Ok([row, source]) => row.copy_from_slice(source),
            Err(_) => rows[y].fill(blank),
        }
    }
}
