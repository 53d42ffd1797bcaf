//! The 80x25 colour text screen.

use super::{Frame, Mode, Rect, font};

pub const COLUMNS: usize = 80;
pub const ROWS: usize = 25;

/// A character of code page 437 and its attribute: the background in the high four bits.
#[derive(Clone, Copy)]
pub struct Cell {
    pub code: u8,
    pub attribute: u8,
}

/// Whether the blinking cursor is lit.
#[derive(Clone, Copy, PartialEq)]
pub enum Blink {
    On,
    Off,
}

pub struct Text {
    pub cells: Vec<[Cell; COLUMNS]>,
    /// The cursor's place, from 0.
    pub column: usize,
    pub row: usize,
    /// Given to what is written or cleared next.
    pub attribute: u8,
}

impl Default for Text {
    fn default() -> Self {
        let attribute = 0x07;
        let cells = vec![[Cell { code: b' ', attribute }; COLUMNS]; ROWS];
        Self { cells, column: 0, row: 0, attribute }
    }
}

impl Text {
    /// The mode whose size and colours the text screen has.
    pub const MODE: Mode = Mode::EgaLo;

    pub fn blank(&self) -> Cell {
        Cell { code: b' ', attribute: self.attribute }
    }

    pub fn put(&mut self, code: u8) {
        self.cells[self.row][self.column] = Cell { code, attribute: self.attribute };
        self.column += 1;
        if self.column == COLUMNS {
            self.new_line();
        }
    }

    pub fn new_line(&mut self) {
        self.column = 0;
        if self.row + 1 < ROWS {
            self.row += 1;
        } else {
            self.cells.copy_within(1.., 0);
            self.cells[ROWS - 1] = [self.blank(); COLUMNS];
        }
    }

    /// Blanks the cell before the cursor, across a wrapped line too, and moves there.
    pub fn rub_out(&mut self) {
        let place = (self.row * COLUMNS + self.column).saturating_sub(1);
        (self.row, self.column) = (place / COLUMNS, place % COLUMNS);
        self.cells[self.row][self.column] = self.blank();
    }

    /// The characters, without trailing blanks or trailing empty rows.
    pub fn to_unicode(&self) -> String {
        let line = |row: &[Cell; COLUMNS]| {
            let line: String = row.iter().map(|cell| crate::charset::to_char(cell.code)).collect();
            line.trim_end().to_owned() + "\n"
        };
        let all: String = self.cells.iter().map(line).collect();
        all.trim_end().lines().flat_map(|line| [line, "\n"]).collect()
    }

    pub fn render(&self, blink: Blink) -> Frame {
        let mut frame = Frame::new(Self::MODE);
        for (place, cell) in self.cells.iter().flatten().enumerate() {
            let (column, row) = (place % COLUMNS, place / COLUMNS);
            let mut glyph = font::glyph(cell.code);
            if blink == Blink::On && (column, row) == (self.column, self.row) {
                glyph[6..].fill(0xFF);
            }
            let colors = [cell.attribute >> 4, cell.attribute & 15];
            let area = Rect::sized((column as i32 * 8, row as i32 * 8), 8, 8);
            for (pixels, bits) in frame.rows_mut(area).zip(glyph) {
                for (x, pixel) in pixels.iter_mut().enumerate() {
                    *pixel = colors[usize::from(bits >> x & 1)];
                }
            }
        }
        frame
    }
}
