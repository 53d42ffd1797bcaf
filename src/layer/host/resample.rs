//! Scales a frame by area, which keeps fill patterns free of bands at any size.

use crate::video::{Frame, Rect, Rgb};
use std::iter::zip;
use std::ops::Range;

/// A scaled copy of part of a frame. Each update redoes only what changed.
#[derive(Default)]
pub struct Picture {
    /// `0xRRGGBB`, row by row.
    pub pixels: Vec<u32>,
    pub width: usize,
    pub height: usize,
    source: Option<(Frame, Rect)>,
    columns: Vec<Footprint>,
    rows: Vec<Footprint>,
}

/// The source pixels under one scaled pixel along an axis, and the share that each has of it.
#[derive(PartialEq)]
struct Footprint {
    first: usize,
    shares: Vec<f32>,
}

/// Red, green, blue and a spare, which lets the compiler use one vector register.
type Levels = [f32; 4];

fn footprints(first: i32, count: i32, scaled: usize) -> Vec<Footprint> {
    let count = count as usize;
    // In these units a source pixel is `scaled` long, and a scaled pixel `count`.
    let footprint = |i: usize| {
        let from = i * count;
        let to = (i + 1) * count;
        let share =
            |k: usize| (to.min((k + 1) * scaled) - from.max(k * scaled)) as f32 / count as f32;
        let shares = (from / scaled..to.div_ceil(scaled)).map(share).collect();
        Footprint { first: first as usize + from / scaled, shares }
    };
    (0..scaled).map(footprint).collect()
}

/// The scaled pixels that source pixels `first` to `last` have a share in.
fn touched(footprints: &[Footprint], first: i32, last: i32) -> Range<usize> {
    footprints.partition_point(|f| f.first + f.shares.len() <= first as usize)
        ..footprints.partition_point(|f| f.first <= last as usize)
}

fn add(sum: Levels, levels: Levels, share: f32) -> Levels {
    std::array::from_fn(|i| sum[i] + levels[i] * share)
}

fn packed(levels: Levels) -> u32 {
    let [red, green, blue, _] = levels.map(|level| (level + 0.5) as u8);
    u32::from_be_bytes([0, red, green, blue])
}

/// The largest size of the ratio `shape` within `room`, and a pixel at least.
pub fn fit(shape: (usize, usize), room: (usize, usize)) -> (usize, usize) {
    (room.0.min(room.1 * shape.0 / shape.1).max(1), room.1.min(room.0 * shape.1 / shape.0).max(1))
}

impl Picture {
    pub fn rgb(pixel: u32) -> Rgb {
        let [_, red, green, blue] = pixel.to_be_bytes();
        [red, green, blue]
    }

    /// Makes this `area` of `frame` at `size`. Returns the columns and rows that may have changed.
    pub fn update(
        &mut self,
        frame: &Frame,
        area: Rect,
        size: (usize, usize),
    ) -> Option<[Range<usize>; 2]> {
        let changed = match &mut self.source {
            Some((old, old_area))
                if (*old_area, (self.width, self.height)) == (area, size)
                    && (old.bounds, &old.palette) == (frame.bounds, &frame.palette) =>
            {
                let changed = frame.difference(old)?.overlap(area)?;
                old.pixels.copy_from_slice(&frame.pixels);
                changed
            }
            _ => {
                self.width = size.0;
                self.height = size.1;
                self.pixels.resize(size.0 * size.1, 0);
                self.columns = footprints(area.left, area.width(), size.0);
                self.rows = footprints(area.top, area.height(), size.1);
                self.source = Some((frame.clone(), area));
                area
            }
        };

        let columns = touched(&self.columns, changed.left, changed.right);
        let rows = touched(&self.rows, changed.top, changed.bottom);
        self.redo(frame, area, columns.clone(), rows.clone());
        Some([columns, rows])
    }

    fn redo(&mut self, frame: &Frame, area: Rect, columns: Range<usize>, rows: Range<usize>) {
        let footprints = &self.columns[columns.clone()];
        let left = footprints[0].first;
        let right = footprints.last().map_or(left, |last| last.first + last.shares.len());
        let mut mixer = Mixer::new(frame, left..right);
        let width = area.width() as usize;

        for y in rows.clone() {
            let row = &self.rows[y];
            let pixels = y * self.width + columns.start..y * self.width + columns.end;
            if y > rows.start && *row == self.rows[y - 1] {
                let above = pixels.start - self.width..pixels.end - self.width;
                self.pixels.copy_within(above, pixels.start);
            } else if self.width.is_multiple_of(width) {
                mixer.widen(row, self.width / width, &mut self.pixels[pixels]);
            } else {
                mixer.mix(row, footprints, &mut self.pixels[pixels]);
            }
        }
    }
}

/// Makes scaled rows from some of a frame's columns.
struct Mixer<'a> {
    frame: &'a Frame,
    columns: Range<usize>,
    palette: [Levels; 256],
    packed_palette: [u32; 256],
    /// For each column, the mix of the rows under a scaled one.
    mixed_row: Vec<Levels>,
    packed_row: Vec<u32>,
}

impl<'a> Mixer<'a> {
    fn new(frame: &'a Frame, columns: Range<usize>) -> Self {
        let mut palette = [Levels::default(); 256];
        for (levels, [red, green, blue]) in palette.iter_mut().zip(frame.palette.shown()) {
            *levels = [red, green, blue, 0].map(f32::from);
        }
        Self {
            frame,
            palette,
            packed_palette: palette.map(packed),
            mixed_row: vec![Levels::default(); columns.len()],
            packed_row: vec![0; columns.len()],
            columns,
        }
    }

    fn source_row(&self, y: usize) -> &'a [u8] {
        let start = self.frame.offset((self.columns.start as i32, y as i32));
        &self.frame.pixels[start..][..self.columns.len()]
    }

    /// Where each column becomes a whole number of them, as in a window of the default size, only
    /// rows are mixed, and only where they differ.
    fn widen(&mut self, row: &Footprint, times: usize, pixels: &mut [u32]) {
        let upper = self.source_row(row.first);
        for (color, &index) in self.packed_row.iter_mut().zip(upper) {
            *color = self.packed_palette[usize::from(index)];
        }

        match row.shares[..] {
            [_] => {}
            [upper_share, lower_share] => {
                let pairs = upper.iter().zip(self.source_row(row.first + 1));
                for (color, (&upper, &lower)) in self.packed_row.iter_mut().zip(pairs) {
                    if upper != lower {
                        let sum = add([0.0; 4], self.palette[usize::from(upper)], upper_share);
                        *color = packed(add(sum, self.palette[usize::from(lower)], lower_share));
                    }
                }
            }
            _ => self.mix_rows(row),
        }

        let colors = self.packed_row.iter();
        match times {
            1 => pixels.copy_from_slice(&self.packed_row),
            2 => zip(pixels.as_chunks_mut().0, colors).for_each(|(two, &color)| *two = [color; 2]),
            _ => zip(pixels.chunks_mut(times), colors).for_each(|(all, &color)| all.fill(color)),
        }
    }

    fn mix(&mut self, row: &Footprint, footprints: &[Footprint], pixels: &mut [u32]) {
        self.mix_rows(row);

        // In an enlarged picture most pixels lie inside one of the source's.
        for (pixel, footprint) in pixels.iter_mut().zip(footprints) {
            let first = footprint.first - self.columns.start;
            *pixel = if footprint.shares.len() == 1 {
                self.packed_row[first]
            } else {
                let under = self.mixed_row[first..].iter().zip(&footprint.shares);
                packed(under.fold([0.0; 4], |sum, (&levels, &share)| add(sum, levels, share)))
            };
        }
    }

    fn mix_rows(&mut self, row: &Footprint) {
        self.mixed_row.fill(Levels::default());
        for (y, &share) in (row.first..).zip(&row.shares) {
            let source = self.source_row(y);
            for (sum, &index) in self.mixed_row.iter_mut().zip(source) {
                *sum = add(*sum, self.palette[usize::from(index)], share);
            }
        }
        for (color, &levels) in self.packed_row.iter_mut().zip(&self.mixed_row) {
            *color = packed(levels);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Color, FillStyle, Machine, Mode};

    #[test]
    fn a_wall_is_equally_bright_in_every_row_at_any_size() {
        let mut pc = Machine::headless(Mode::EgaHi, 0, "");
        let mut graph = pc.graph();
        graph.set_fill_style(FillStyle::Interleave, Color::WHITE);
        graph.bar(0, 0, 639, 349);

        for size in [(640, 480), (701, 526), (333, 250), (1, 1)] {
            let mut picture = Picture::default();
            picture.update(graph.frame, graph.frame.bounds, size);
            for row in picture.pixels.chunks(size.0) {
                let blue = row.iter().map(|pixel| pixel & 255).sum::<u32>() / size.0 as u32;
                assert!((127..=128).contains(&blue), "{blue} at {size:?}");
            }
        }
    }

    #[test]
    fn widening_gives_what_mixing_does() {
        let mut pc = Machine::headless(Mode::CgaC1, 0, "");
        let mut graph = pc.graph();
        for step in 0..40 {
            graph.set_color(Color(step as u16 % 4));
            graph.circle(160, 100, step * 3);
        }

        let mut mixer = Mixer::new(graph.frame, 0..320);
        for (times, height) in [(1, 200), (2, 480), (3, 77)] {
            let columns = footprints(0, 320, 320 * times);
            for row in footprints(0, 200, height) {
                let [mut widened, mut mixed] = [0, 1].map(|unset| vec![unset; 320 * times]);
                mixer.widen(&row, times, &mut widened);
                mixer.mix(&row, &columns, &mut mixed);
                assert!(widened == mixed, "row {} of {height}", row.first);
            }
        }
    }

    #[test]
    fn updating_what_changed_equals_starting_afresh() {
        let mut pc = Machine::headless(Mode::CgaC1, 0, "");
        let mut graph = pc.graph();
        let mut kept = Picture::default();
        for step in 0..20 {
            graph.circle(step * 17, step * 10, step);
            graph.set_bk_color(Color(step as u16 / 10));
            let mut fresh = Picture::default();
            for picture in [&mut kept, &mut fresh] {
                picture.update(graph.frame, graph.frame.bounds, (471, 153));
            }
            assert!(kept.pixels == fresh.pixels, "step {step}");
        }
    }
}
