//! Scales a frame by area, which keeps fill patterns free of bands at any size.

use crate::video::{Frame, Rect, Rgb};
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
        if (area.width() as usize, area.height() as usize) == size {
            self.copy(frame, columns.clone(), rows.clone());
        } else {
            self.redo(frame, columns.clone(), rows.clone());
        }
        Some([columns, rows])
    }

    /// A VGA's picture in a window of the default size has nothing to mix.
    fn copy(&mut self, frame: &Frame, columns: Range<usize>, rows: Range<usize>) {
        let mut palette = [0; 256];
        for (color, [red, green, blue]) in palette.iter_mut().zip(frame.palette.shown()) {
            *color = u32::from_be_bytes([0, red, green, blue]);
        }

        let left = self.columns[columns.start].first as i32;
        for y in rows {
            let source = &frame.pixels[frame.offset((left, self.rows[y].first as i32))..];
            for (pixel, &index) in
                self.pixels[y * self.width..][columns.clone()].iter_mut().zip(source)
            {
                *pixel = palette[usize::from(index)];
            }
        }
    }

    fn redo(&mut self, frame: &Frame, columns: Range<usize>, rows: Range<usize>) {
        let mut palette = [Levels::default(); 256];
        for (levels, [red, green, blue]) in palette.iter_mut().zip(frame.palette.shown()) {
            *levels = [red, green, blue, 0].map(f32::from);
        }

        let footprints = &self.columns[columns.clone()];
        let left = footprints[0].first;
        let right = footprints.last().map_or(left, |last| last.first + last.shares.len());
        let mut mixed_row = vec![Levels::default(); right - left];
        let mut packed_row = vec![0; right - left];
        for y in rows {
            mixed_row.fill(Levels::default());
            for (source_y, &share) in (self.rows[y].first..).zip(&self.rows[y].shares) {
                let source = &frame.pixels[frame.offset((left as i32, source_y as i32))..];
                for (sum, &index) in mixed_row.iter_mut().zip(source) {
                    *sum = add(*sum, palette[usize::from(index)], share);
                }
            }

            // In an enlarged picture most pixels lie inside one of the source's.
            for (color, &levels) in packed_row.iter_mut().zip(&mixed_row) {
                *color = packed(levels);
            }
            for (pixel, footprint) in
                self.pixels[y * self.width..][columns.clone()].iter_mut().zip(footprints)
            {
                let first = footprint.first - left;
                *pixel = if footprint.shares.len() == 1 {
                    packed_row[first]
                } else {
                    let under = mixed_row[first..].iter().zip(&footprint.shares);
                    packed(under.fold([0.0; 4], |sum, (&levels, &share)| add(sum, levels, share)))
                };
            }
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
