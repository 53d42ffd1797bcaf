//! FloodFill.

use super::{Graph, Point};
use crate::clock::Work;
use crate::video::{Color, Rect};

/// A place from which the flood spreads along a row.
struct Seed {
    /// The pixels of the row that touch the row that the flood came from.
    contact: Rect,
    /// -1 if the flood is going up, 1 if down, and 0 at its start.
    heading: i32,
}

/// The ways in which the flood can still pass a pixel.
const UP: u8 = 1;
const DOWN: u8 = 2;

fn ways(heading: i32) -> u8 {
    match heading {
        ..0 => UP,
        0 => UP | DOWN,
        _ => DOWN,
    }
}

impl Graph<'_> {
    /// Fills outwards from a point, without crossing corners, up to pixels of colour `border`.
    ///
    /// Borland's drivers do not remember where they have been. They judge it from the pixels, so
    /// a row that already looks filled stops the flood, as it does here.
    ///
    /// ```
    /// # use retrobgi::*;
    /// # let mut pc = Machine::headless(Mode::VgaHi, 0, "");
    /// let mut graph = pc.graph();
    /// graph.circle(100, 100, 30);
    /// graph.set_fill_style(FillStyle::Solid, Color::MAGENTA);
    /// graph.flood_fill(100, 100, Color::WHITE);
    /// assert_eq!(graph.get_pixel(120, 100), Color::MAGENTA);
    /// assert_eq!(graph.get_pixel(140, 100), Color::BLACK);
    /// ```
    pub fn flood_fill(&mut self, x: i32, y: i32, border: Color) {
        let clip = self.settings.clip;
        let border = self.pixel_value(border);
        let ways_at_first = |&pixel: &u8| if pixel == border { 0 } else { UP | DOWN };
        let mut open: Vec<u8> = self.frame.pixels.iter().map(ways_at_first).collect();
        let mut seeds = vec![Seed { contact: Rect::sized(self.at(x, y), 1, 1), heading: 0 }];

        while let Some(Seed { contact, heading }) = seeds.pop() {
            let is_open = |point: Point, heading: i32| {
                clip.contains(point) && open[self.frame.offset(point)] & ways(heading) != 0
            };
            let x = contact.left;
            let y = contact.top;
            if !is_open((x, y), heading) || heading != 0 && self.looks_filled(contact) {
                continue;
            }

            let left =
                (clip.left..x).rev().take_while(|&x| is_open((x, y), heading)).last().unwrap_or(x);
            let right = (x..).take_while(|&x| is_open((x, y), heading)).last().unwrap_or(x);
            let is_blind = self.is_blind_on(y);
            for next in [-1, 1].into_iter().filter(|&next| next != -heading || !is_blind) {
                // The first and the last column are filled, but the flood does not pass along them.
                let mut from = left.max(clip.left + 1);
                let last = right.min(clip.right - 1);

                while from <= last {
                    let width =
                        (from..=last).take_while(|&x| is_open((x, y + next), next)).count() as i32;
                    let contact = Rect::sized((from, y + next), width, 1);
                    if width > 0 {
                        seeds.push(Seed { contact, heading: next });
                    }
                    from += width + 1;
                }
            }

            let passed = if is_blind { ways(heading) } else { UP | DOWN };
            for ways_left in &mut open[self.frame.offset((left, y))..=self.frame.offset((right, y))]
            {
                *ways_left &= !passed;
            }
            self.fill(Rect::spanning((left, y), (right, y)), Work::ShapeRow);
        }
    }

    /// The EGA and VGA driver cannot tell where it has been on a row that it fills with black. It
    /// avoids going round in circles by never turning back there, but may come through again from
    /// the other side.
    fn is_blind_on(&self, y: i32) -> bool {
        !self.is_cga() && self.visible_pattern()[y as usize % 8] == 0
    }

    fn visible_pattern(&self) -> [u8; 8] {
        if self.settings.fill_color == 0 { [0; 8] } else { self.settings.fill_pattern }
    }

    /// A pattern's empty rows never count, or no dotted fill would spread over black.
    fn looks_filled(&self, run: Rect) -> bool {
        let pattern = self.visible_pattern();
        let colors = self.fill_colors((run.left, run.top));
        !self.is_blind_on(run.top)
            && (pattern[run.top as usize % 8] != 0 || pattern == [0; 8])
            && self.frame.rows(run).flatten().zip(colors.iter().cycle()).all(|(a, b)| a == b)
    }
}
