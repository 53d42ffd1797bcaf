//! Video memory: one colour index per pixel.

use super::{CellFont, Letter, Mode, Palette, Rect};
use std::ops::Range;

#[derive(Clone)]
pub struct Frame {
    pub mode: Mode,
    pub bounds: Rect,
    /// Row by row.
    pub pixels: Vec<u8>,
    pub palette: Palette,
}

impl Frame {
    pub fn new(mode: Mode) -> Self {
        Self::sized(mode, mode.size())
    }

    /// With the colours of `mode`, and any size.
    pub fn sized(mode: Mode, (width, height): (i32, i32)) -> Self {
        let bounds = Rect::sized((0, 0), width, height);
        let pixels = vec![0; (width * height) as usize];
        Self { mode, bounds, pixels, palette: Palette::new(mode) }
    }

    /// Where a point, which must be on the screen, is in `pixels`.
    pub fn offset(&self, (x, y): (i32, i32)) -> usize {
        (y * self.bounds.width() + x) as usize
    }

    fn stretch(&self, area: Rect) -> Range<usize> {
        self.offset((area.left, area.top))..self.offset((area.right, area.bottom)) + 1
    }

    /// The rows of `area`, which must be on the screen.
    pub fn rows(&self, area: Rect) -> impl Iterator<Item = &[u8]> {
        let rows = self.pixels[self.stretch(area)].chunks(self.bounds.width() as usize);
        rows.map(move |row| &row[..area.width() as usize])
    }

    pub fn rows_mut(&mut self, area: Rect) -> impl Iterator<Item = &mut [u8]> {
        let stretch = self.stretch(area);
        let rows = self.pixels[stretch].chunks_mut(self.bounds.width() as usize);
        rows.map(move |row| &mut row[..area.width() as usize])
    }

    /// Paints `cell`, which must be on the screen, with a character in `ink` on `paper`.
    pub fn draw_character(&mut self, cell: Rect, font: CellFont, letter: Letter, colors: [u8; 2]) {
        self.draw_shape(cell, letter.code, |y| font.row(letter, y), colors);
    }

    /// The same, with each `row` from anywhere. Its left pixel is the low bit.
    pub fn draw_shape(
        &mut self,
        cell: Rect,
        code: u8,
        row: impl Fn(usize) -> u16,
        [paper, ink]: [u8; 2],
    ) {
        // A VGA's cells have a ninth column. In box characters it repeats the eighth, so they join.
        let joins = cell.width() == 9 && (0xC0..=0xDF).contains(&code);
        for (y, pixels) in self.rows_mut(cell).enumerate() {
            let bits = row(y);
            let bits = if joins { bits | (bits & 0x80) << 1 } else { bits };
            for (x, pixel) in pixels.iter_mut().enumerate() {
                *pixel = if bits >> x & 1 == 1 { ink } else { paper };
            }
        }
    }

    /// The smallest rectangle around the pixels that differ from those of `other`, of one size.
    pub fn difference(&self, other: &Self) -> Option<Rect> {
        let rows = (0..).zip(self.rows(self.bounds).zip(other.rows(self.bounds)));
        let changed = rows.filter(|(_, (new, old))| new != old).filter_map(|(y, (new, old))| {
            let differs = || new.iter().zip(old).map(|(new, old)| new != old);
            let left = differs().position(|d| d)?;
            let right = differs().rposition(|d| d)?;
            Some(Rect::spanning((left as i32, y), (right as i32, y)))
        });
        changed.reduce(Rect::union)
    }
}
