//! GetImage and PutImage.

use super::{Graph, PutMode};
use crate::clock::Work;
use crate::video::Rect;

/// A piece of the screen, from [`Graph::get_image`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Image {
    width: i32,
    height: i32,
    /// The highest colour of the mode that it was taken in.
    max_color: u8,
    pixels: Vec<u8>,
}

impl Image {
    /// The colour of each pixel, row by row.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }
}

impl Graph<'_> {
    /// Copies a rectangle, or as much of it as is on the screen.
    pub fn get_image(&self, x1: i32, y1: i32, x2: i32, y2: i32) -> Image {
        let area = Rect::spanning(self.at(x1, y1), self.at(x2, y2)).overlap(self.frame.bounds);
        area.map_or_else(Image::default, |area| Image {
            width: area.width(),
            height: area.height(),
            max_color: self.frame.mode.max_color(),
            pixels: self.frame.rows(area).collect::<Vec<_>>().concat(),
        })
    }

    /// Puts an image with its top left corner at `(x, y)`. As in Borland's drivers, one that
    /// crosses the screen's bottom is cut, and one that crosses another edge is not drawn at all.
    pub fn put_image(&mut self, x: i32, y: i32, image: &Image, mode: PutMode) {
        let whole = Rect::sized(self.at(x, y), image.width, image.height);
        let drawn = whole.left >= 0 && whole.top >= 0 && whole.right <= self.get_max_x();
        let Some(area) = whole.overlap(self.settings.clip).filter(|_| drawn) else { return };
        let first = (area.top - whole.top) * image.width + area.left - whole.left;
        let sources = image.pixels[first as usize..].chunks(image.width as usize);
        let mask = self.frame.mode.max_color();
        let rows = self.frame.rows_mut(area).zip(sources);
        match mode {
            PutMode::Copy if image.max_color <= mask => {
                rows.for_each(|(row, source)| row.copy_from_slice(&source[..row.len()]));
            }
            PutMode::Copy => blend(rows, |_, new| new & mask),
            PutMode::Xor => blend(rows, |old, new| (old ^ new) & mask),
            PutMode::Or => blend(rows, |old, new| (old | new) & mask),
            PutMode::And => blend(rows, |old, new| old & new),
            PutMode::Not => blend(rows, |_, new| !new & mask),
        }
        self.charge(Work::ImageRow, area.height());
        self.charge(Work::Pixel, area.width() * area.height());
    }
}

fn blend<'a>(rows: impl Iterator<Item = (&'a mut [u8], &'a [u8])>, mix: impl Fn(u8, u8) -> u8) {
    for (row, source) in rows {
        row.iter_mut().zip(source).for_each(|(old, &new)| *old = mix(*old, new));
    }
}
