//! Video memory: one colour index per pixel.

use super::{Mode, Palette, Rect};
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
        let bounds = mode.bounds();
        let pixels = vec![0; (bounds.width() * bounds.height()) as usize];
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

    /// The smallest rectangle around the pixels that differ from those of `other`, of one size.
    pub fn difference(&self, other: &Self) -> Option<Rect> {
        let rows = (0..).zip(self.rows(self.bounds).zip(other.rows(self.bounds)));
        let changed = rows.filter(|(_, (new, old))| new != old).filter_map(|(y, (new, old))| {
            let differs = || new.iter().zip(old).map(|(new, old)| new != old);
            let (left, right) = (differs().position(|d| d)?, differs().rposition(|d| d)?);
            Some(Rect::spanning((left as i32, y), (right as i32, y)))
        });
        changed.reduce(Rect::union)
    }
}
