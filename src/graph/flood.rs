//! FloodFill.

use super::{Graph, Point};
use crate::video::{Color, Rect};

impl Graph<'_> {
    /// Fills outwards from a point, without crossing corners, up to pixels of colour `border`.
    ///
    /// As in Borland's drivers, a run of pixels that already looks filled stops the flood too.
    pub fn flood_fill(&mut self, x: i32, y: i32, border: Color) {
        let (clip, border) = (self.settings.clip, self.clamped(border));
        let mut open: Vec<bool> = self.frame.pixels.iter().map(|&pixel| pixel != border).collect();
        let mut seeds = vec![self.at(x, y)];
        while let Some((x, y)) = seeds.pop() {
            let is_open = |point: Point| clip.contains(point) && open[self.frame.offset(point)];
            let Some(right) = (x..).take_while(|&x| is_open((x, y))).last() else { continue };
            let left = (clip.left..x).rev().take_while(|&x| is_open((x, y))).last().unwrap_or(x);
            let run = Rect::spanning((left, y), (right, y));
            if !self.looks_filled(run) {
                for y in [y - 1, y + 1] {
                    let starts_run =
                        |&x: &i32| is_open((x, y)) && (x == left || !is_open((x - 1, y)));
                    seeds.extend((left..=right).filter(starts_run).map(|x| (x, y)));
                }
            }
            open[self.frame.offset((left, y))..=self.frame.offset((right, y))].fill(false);
            self.fill(run);
        }
    }

    /// A pattern's empty rows never count, or no dotted fill would spread over black.
    fn looks_filled(&self, run: Rect) -> bool {
        let colors = self.fill_colors((run.left, run.top));
        self.settings.fill_pattern[run.top as usize % 8] != 0
            && self.frame.rows(run).flatten().zip(colors.iter().cycle()).all(|(a, b)| a == b)
    }
}
