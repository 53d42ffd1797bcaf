//! GetImage and PutImage.

use super::{Graph, PutMode};
use crate::clock::Work;
use crate::video::{Mode, Rect};

/// A piece of the screen, from [`Graph::get_image`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Image {
    width: i32,
    height: i32,
    /// The highest colour of the mode that it was taken in.
    max_color: u8,
    pixels: Vec<u8>,
}

/// How Borland stores a row: as planes one after another, the colour's highest bit first. A plane
/// has `bits` of every pixel, from the high end of each byte, and is padded to whole bytes.
struct RowLayout {
    planes: usize,
    bits: usize,
    plane_bytes: usize,
}

impl RowLayout {
    fn new(max_color: u8, width: i32) -> Self {
        let (planes, bits) = match max_color {
            1 => (1, 1),
            3 => (1, 2),
            _ => (4, 1),
        };
        Self { planes, bits, plane_bytes: (width as usize * bits).div_ceil(8) }
    }

    fn bytes(&self) -> usize {
        self.planes * self.plane_bytes
    }

    /// For each plane of pixel `x`: its byte, its shift in that byte, and its shift in the colour.
    fn places(&self, x: usize) -> impl Iterator<Item = (usize, usize, usize)> {
        let byte = x * self.bits / 8;
        let shift = 8 - self.bits - x * self.bits % 8;
        (0..self.planes).map(move |n| (n * self.plane_bytes + byte, shift, self.planes - 1 - n))
    }

    fn mask(&self) -> u8 {
        (1 << self.bits) - 1
    }
}

impl Image {
    /// The colour of each pixel, row by row.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// The bytes that Pascal's `GetImage` stores: the last column and row as two words, then the rows.
    pub fn to_bytes(&self) -> Vec<u8> {
        let layout = RowLayout::new(self.max_color, self.width);
        let mut bytes = [self.width, self.height].map(|n| ((n - 1) as u16).to_le_bytes()).concat();
        for pixels in self.pixels.chunks(self.width.max(1) as usize) {
            let mut row = vec![0; layout.bytes()];
            for (x, pixel) in pixels.iter().enumerate() {
                for (byte, shift, place) in layout.places(x) {
                    row[byte] |= (pixel >> place & layout.mask()) << shift;
                }
            }
            bytes.extend(row);
        }
        bytes
    }

    /// Reads what Pascal's `GetImage` stored in `mode`. `None` if there are too few bytes.
    pub fn from_bytes(mode: Mode, bytes: &[u8]) -> Option<Self> {
        let (&[x0, x1, y0, y1], rows) = bytes.split_first_chunk()?;
        let [width, height] = [[x0, x1], [y0, y1]].map(|n| i32::from(u16::from_le_bytes(n)) + 1);
        let layout = RowLayout::new(mode.max_color(), width);
        let pixel = |row: &[u8], x: usize| -> u8 {
            let part = |(byte, shift, place): (usize, usize, usize)| {
                (row[byte] >> shift & layout.mask()) << place
            };
            layout.places(x).map(part).sum()
        };
        let rows = rows.get(..layout.bytes().checked_mul(height as usize)?)?.chunks(layout.bytes());
        let pixels = rows.flat_map(|row| (0..width as usize).map(move |x| pixel(row, x))).collect();
        Some(Self { width, height, max_color: mode.max_color(), pixels })
    }
}

impl Graph<'_> {
    /// How many bytes Pascal needs for an image, or 0 if that is more than a `Word` can count.
    pub fn image_size(&self, x1: i32, y1: i32, x2: i32, y2: i32) -> u16 {
        let area = Rect::spanning(self.at(x1, y1), self.at(x2, y2));
        // Borland allows for whole groups of eight pixels, four bytes of size, and two spare.
        let row = RowLayout::new(self.frame.mode.max_color(), (area.width() + 7) / 8 * 8).bytes();
        (row as u64 * area.height() as u64 + 6).try_into().unwrap_or(0)
    }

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

    /// Puts an image with its top left corner at `(x, y)`. As in Borland's drivers, the viewport
    /// does not clip it. It is cut at the screen's bottom, and across another edge it is not drawn.
    ///
    /// ```
    /// # use retrobgi::*;
    /// # let mut pc = Machine::headless(Mode::VgaHi, 0, "");
    /// let mut graph = pc.graph();
    /// graph.put_pixel(1, 1, Color::YELLOW);
    /// let sprite = graph.get_image(0, 0, 7, 7);
    /// graph.put_image(200, 100, &sprite, PutMode::Xor);
    /// assert_eq!(graph.get_pixel(201, 101), Color::YELLOW);
    /// ```
    pub fn put_image(&mut self, x: i32, y: i32, image: &Image, mode: PutMode) {
        let whole = Rect::sized(self.at(x, y), image.width, image.height);
        let drawn = whole.left >= 0 && whole.top >= 0 && whole.right <= self.get_max_x();
        let Some(area) = whole.overlap(self.frame.bounds).filter(|_| drawn) else { return };
        let sources = image.pixels.chunks(image.width as usize);
        let mask = self.frame.mode.max_color();
        let rows = self.frame.rows_mut(area).zip(sources);

        match mode {
            PutMode::Copy if image.max_color <= mask => {
                for (row, source) in rows {
                    row.copy_from_slice(source);
                }
            }
            PutMode::Copy => blend(rows, |_, new| new & mask),
            PutMode::Xor => blend(rows, |old, new| (old ^ new) & mask),
            PutMode::Or => blend(rows, |old, new| (old | new) & mask),
            PutMode::And => blend(rows, |old, new| old & new),
            PutMode::Not => blend(rows, |_, new| !new & mask),
        }

        self.charge(Work::ImageRow, area.height());
        self.charge(Work::ImagePixel, area.width() * area.height());
    }
}

fn blend<'a>(rows: impl Iterator<Item = (&'a mut [u8], &'a [u8])>, mix: impl Fn(u8, u8) -> u8) {
    for (row, source) in rows {
        for (old, &new) in row.iter_mut().zip(source) {
            *old = mix(*old, new);
        }
    }
}
