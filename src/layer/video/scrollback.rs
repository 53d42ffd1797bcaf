//! The rows that have scrolled off the top of a text screen.

use super::Cell;
use crate::charset::CodePage;

#[derive(Default)]
pub struct Scrollback {
    /// Each row without its trailing blanks, and with a line's end.
    pub text: String,
    /// Whether later rows are missing.
    pub is_cut: bool,
}

impl Scrollback {
    /// An endless program must not fill the memory.
    pub const MAX_BYTES: usize = 64 << 20;

    pub fn add(&mut self, row: &[Cell], page: CodePage) {
        self.is_cut = self.text.len() >= Self::MAX_BYTES;
        if !self.is_cut {
            self.text += &Cell::row_as_line(row, page);
        }
    }
}
