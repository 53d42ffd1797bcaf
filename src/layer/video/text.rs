//! The colour text screen: its cells, and how each adapter shows them.

use super::{Adapter, CellFont, Frame, Letter, Mode, Palette, Rect};
use crate::charset::CodePage;
use std::collections::BTreeMap;

/// A size of the text screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextMode {
    /// 40 columns and 25 rows.
    Co40,
    /// 80 columns and 25 rows, with which a PC starts.
    Co80,
    /// 40 columns, and 43 rows on an EGA or 50 on a VGA. A CGA keeps 25.
    Co40Font8x8,
    /// 80 columns, and 43 rows on an EGA or 50 on a VGA. A CGA keeps 25.
    Co80Font8x8,
}

/// The phase of everything that blinks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Blink {
    /// Blinking characters and the cursor show.
    On,
    /// They do not.
    Off,
    /// For a saved picture, which shows blinking characters and no cursor.
    Still,
}

/// A character's code, and its attribute. From the high bit down, that is: whether it
/// blinks, three bits of background, and four of colour.
#[derive(Clone, Copy, PartialEq)]
pub struct Cell {
    pub code: u8,
    pub attribute: u8,
}

impl Cell {
    /// Light grey on black.
    pub const NORMAL: u8 = 0x07;
    pub const BLINKS: u8 = 0x80;

    /// Its character. Code 0 looks like a space.
    pub fn to_char(self, page: CodePage) -> char {
        if self.code == 0 { ' ' } else { page.to_char(self.code) }
    }

    /// Their characters without trailing blanks, and a line's end.
    pub fn row_as_line(row: &[Self], page: CodePage) -> String {
        let length =
            row.iter().rposition(|cell| ![0, b' '].contains(&cell.code)).map_or(0, |last| last + 1);
        row[..length].iter().map(|cell| cell.to_char(page)).chain(['\n']).collect()
    }

    /// The colours of the background and of the character.
    pub fn colors(self, blink: Blink) -> [u8; 2] {
        let paper = self.attribute >> 4 & 7;
        let is_hidden = self.attribute & Self::BLINKS != 0 && blink == Blink::Off;
        [paper, if is_hidden { paper } else { self.attribute & 15 }]
    }
}

/// Places count from 0 at the screen's corner.
#[derive(Clone, PartialEq)]
pub struct Text {
    pub cells: Vec<Vec<Cell>>,
    pub cursor: (i32, i32),
    /// The part of the screen in which text is written, wraps and scrolls.
    pub window: Rect,
    /// Given to what is written or cleared next.
    pub attribute: u8,
    pub font: CellFont,
    pub code_page: CodePage,
    /// The rows of the characters that a program has reshaped.
    pub own_letters: BTreeMap<u8, Vec<u8>>,
    pub palette: Palette,
    pub shows_cursor: bool,
    /// If not, the attribute's high bit makes the background bright.
    pub blinks: bool,
    cell_width: i32,
    screen_height: i32,
}

impl Text {
    pub fn new(adapter: Adapter, mode: TextMode) -> Self {
        let (font, cell_width, screen_height) = match adapter {
            Adapter::Cga => (CellFont::Size8x8, 8, 200),
            Adapter::Ega => (CellFont::Size8x14, 8, 350),
            Adapter::Vga => (CellFont::Size8x16, 9, 400),
        };

        let (columns, font) = match mode {
            TextMode::Co40 => (40, font),
            TextMode::Co80 => (80, font),
            TextMode::Co40Font8x8 => (40, CellFont::Size8x8),
            TextMode::Co80Font8x8 => (80, CellFont::Size8x8),
        };
        Self::blank(columns, font, cell_width, screen_height)
    }

    /// The cells into which the BIOS divides a graphics screen.
    pub fn over(mode: Mode) -> Self {
        let (width, height) = mode.size();
        let font = match height {
            200 => CellFont::Size8x8,
            350 => CellFont::Size8x14,
            _ => CellFont::Size8x16,
        };

        let mut text = Self::blank(width / 8, font, 8, height);
        // Crt does not notice the change of mode, and so does not use a VGA's last five rows.
        text.window.bottom = 24;
        text
    }

    fn blank(columns: i32, font: CellFont, cell_width: i32, screen_height: i32) -> Self {
        let rows = screen_height / font.size().1;
        let attribute = Cell::NORMAL;
        let cells = vec![vec![Cell { code: b' ', attribute }; columns as usize]; rows as usize];
        let window = Rect::sized((0, 0), columns, rows);
        Self {
            cells,
            cursor: (0, 0),
            window,
            attribute,
            font,
            code_page: CodePage::default(),
            own_letters: BTreeMap::new(),
            palette: Palette::new(Mode::VgaHi),
            shows_cursor: true,
            blinks: true,
            cell_width,
            screen_height,
        }
    }

    /// The cells that still fit keep what they have.
    pub fn set_font(&mut self, font: CellFont) {
        let mut new = Self::blank(self.bounds().width(), font, self.cell_width, self.screen_height);
        for (row, old) in new.cells.iter_mut().zip(&self.cells) {
            row.clone_from(old);
        }

        self.cursor.1 = self.cursor.1.min(new.bounds().bottom);
        self.window = new.window;
        self.cells = new.cells;
        self.font = font;
        self.own_letters.clear();
    }

    /// Its paper and its ink.
    pub fn colors_of(&self, cell: Cell, blink: Blink) -> [u8; 2] {
        if self.blinks { cell.colors(blink) } else { [cell.attribute >> 4, cell.attribute & 15] }
    }

    pub fn bounds(&self) -> Rect {
        Rect::sized((0, 0), self.cells[0].len() as i32, self.cells.len() as i32)
    }

    /// Whether the cursor and all that is not plain black are in a rectangle of cells.
    pub fn is_within(&self, area: Rect) -> bool {
        let is_empty = |cell: &Cell| cell.code == b' ' && cell.attribute < 16;
        let is_row_within = |(y, row): (i32, &Vec<Cell>)| {
            (0..).zip(row).all(|(x, cell)| is_empty(cell) || area.contains((x, y)))
        };
        area.contains(self.cursor) && (0..).zip(&self.cells).all(is_row_within)
    }

    /// The pixels under a rectangle of cells.
    pub fn pixels_of(&self, cells: Rect) -> Rect {
        let width = self.cell_width;
        let height = self.font.size().1;
        let corner = (cells.left * width, cells.top * height);
        Rect::sized(corner, cells.width() * width, cells.height() * height)
    }

    /// The characters, without trailing blanks or trailing empty rows.
    pub fn to_unicode(&self) -> String {
        let mut lines: Vec<String> =
            self.cells.iter().map(|row| Cell::row_as_line(row, self.code_page)).collect();
        while lines.pop_if(|line| line == "\n").is_some() {}
        lines.concat()
    }

    pub fn render(&self, blink: Blink) -> Frame {
        let size = (self.pixels_of(self.bounds()).width(), self.screen_height);
        let mut frame = Frame::sized(Mode::VgaHi, size);
        frame.palette.clone_from(&self.palette);

        for (y, row) in (0..).zip(&self.cells) {
            for (x, cell) in (0..).zip(row) {
                let area = self.pixels_of(Rect::sized((x, y), 1, 1));
                let colors = self.colors_of(*cell, blink);
                match self.own_letters.get(&cell.code) {
                    Some(rows) => {
                        let row = |y: usize| rows.get(y).map_or(0, |row| row.reverse_bits().into());
                        frame.draw_shape(area, cell.code, row, colors);
                    }
                    None => {
                        let letter = Letter { code_page: self.code_page, code: cell.code };
                        frame.draw_character(area, self.font, letter, colors);
                    }
                }

                if blink == Blink::On && self.shows_cursor && (x, y) == self.cursor {
                    let underline = Rect { top: area.bottom - 1, ..area };
                    for row in frame.rows_mut(underline) {
                        row.fill(cell.attribute & 15);
                    }
                }
            }
        }
        frame
    }
}
