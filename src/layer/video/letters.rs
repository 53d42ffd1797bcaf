//! The shapes of the letters, as the BIOS lends them out and takes them in.

use super::{CellFont, Letter, Video};

impl Video<'_> {
    /// The rows of all 256 characters in the font that is 8, 14 or 16 high, each with its left
    /// pixel in the high bit. `None` for any other height.
    pub fn font(&self, height: i32) -> Option<Vec<u8>> {
        let font = CellFont::of_height(height)?;
        let code_page = self.screen.text.code_page;
        let row = move |code, y| (font.row(Letter { code_page, code }, y) as u8).reverse_bits();
        let rows = |code| (0..height as usize).map(move |y| row(code, y));
        Some((0..=u8::MAX).flat_map(rows).collect())
    }

    /// Gives a character other rows on the text screen, until the mode changes.
    pub fn set_letter(&mut self, code: u8, rows: &[u8]) {
        self.screen.text.own_letters.insert(code, rows.into());
    }

    /// Changes a text screen to the font of that height, and so to as many rows as fit.
    pub fn set_cell_height(&mut self, height: i32) {
        if self.mode().is_none()
            && let Some(font) = CellFont::of_height(height)
        {
            self.screen.text.set_font(font);
        }
    }
}
