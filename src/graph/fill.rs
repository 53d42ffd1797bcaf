//! Fill patterns, bars and polygons.

use super::{FillStyle, Graph, Point, Top, integer, scale};
use crate::clock::Work;
use crate::video::{Color, Rect};

impl Graph<'_> {
    /// Sets how figures are filled. A colour past the mode's highest counts as the highest.
    pub fn set_fill_style(&mut self, style: FillStyle, color: Color) {
        self.settings.fill_color = self.clamped(color);
        self.settings.fill_pattern = u64::to_be_bytes(match style {
            FillStyle::Empty => 0,
            FillStyle::Solid => u64::MAX,
            FillStyle::Line => 0xFFFF_0000_FFFF_0000,
            FillStyle::LtSlash => 0x0102_0408_1020_4080,
            FillStyle::Slash => 0xE0C1_8307_0E1C_3870,
            FillStyle::BkSlash => 0xF078_3C1E_0F87_C3E1,
            FillStyle::LtBkSlash => 0xA5D2_69B4_5A2D_964B,
            FillStyle::Hatch => 0xFF88_8888_FF88_8888,
            FillStyle::XHatch => 0x8142_2418_1824_4281,
            FillStyle::Interleave => 0xCC33_CC33_CC33_CC33,
            FillStyle::WideDot => 0x8000_0800_8000_0800,
            FillStyle::CloseDot => 0x8800_2200_8800_2200,
            FillStyle::User => u64::from_be_bytes(self.settings.user_pattern),
        });
    }

    /// Fills with an 8x8 pattern: a byte a row, the high bit leftmost.
    pub fn set_fill_pattern(&mut self, pattern: [u8; 8], color: Color) {
        self.settings.user_pattern = pattern;
        self.set_fill_style(FillStyle::User, color);
    }

    /// Fills a rectangle, with no outline.
    pub fn bar(&mut self, x1: i32, y1: i32, x2: i32, y2: i32) {
        self.fill(Rect::spanning(self.at(x1, y1), self.at(x2, y2)));
    }

    /// An outlined bar with a side `depth` pixels wide, which rises by three quarters of that.
    pub fn bar3d(&mut self, x1: i32, y1: i32, x2: i32, y2: i32, depth: i32, top_face: Top) {
        self.bar(x1, y1, x2, y2);
        self.rectangle(x1, y1, x2, y2);
        let Rect { left, top, right, bottom } = Rect::spanning(self.at(x1, y1), self.at(x2, y2));
        let depth = integer(depth);
        let back = |x, y| (x + depth, y - depth * 3 / 4);
        if depth != 0 {
            self.outline(&[(right, bottom), back(right, bottom), back(right, top)]);
            if top_face == Top::On {
                self.outline(&[(right, top), back(right, top), back(left, top), (left, top)]);
            }
        }
    }

    /// Fills a polygon by the even-odd rule, closes it and outlines it.
    pub fn fill_poly(&mut self, points: &[(i32, i32)]) {
        let closed = points.iter().chain(points.first());
        let corners: Vec<Point> = closed.map(|&(x, y)| self.at(x, y)).collect();
        self.fill_inside(&corners);
        self.outline(&corners);
    }

    /// An edge crosses each row from its top one to the one before its last, at an x truncated
    /// towards its top end. Pairs of crossings are filled, ends included. `corners` is closed.
    pub(super) fn fill_inside(&mut self, corners: &[Point]) {
        let clip = self.settings.clip;
        let mut crossings = Vec::new();
        for &[a, b] in corners.array_windows() {
            let ((x1, y1), (x2, y2)) = if a.1 < b.1 { (a, b) } else { (b, a) };
            let rows = y1.max(clip.top)..y2.min(clip.bottom + 1);
            crossings.extend(rows.map(|y| (x1 + scale(y - y1, x2 - x1, y2 - y1), y)));
        }
        crossings.sort_unstable_by_key(|&(x, y)| (y, x));
        for &[from, to] in crossings.as_chunks().0 {
            self.fill(Rect::spanning(from, to));
        }
    }

    /// The fill's colours along row `y`, repeating from `x`. Patterns are anchored to the screen;
    /// the four-colour CGA modes swap the halves of each row.
    pub(super) fn fill_colors(&self, (x, y): Point) -> [u8; 8] {
        let swap = if self.frame.mode.max_color() == 3 { 4 } else { 0 };
        let bits = self.settings.fill_pattern[y as usize % 8].rotate_left(x as u32 + swap);
        std::array::from_fn(|i| (bits >> (7 - i) & 1) * self.settings.fill_color)
    }

    pub(super) fn fill(&mut self, area: Rect) {
        let Some(area) = area.overlap(self.settings.clip) else { return };
        if self.settings.fill_pattern == [0xFF; 8] {
            return self.fill_solid(area, self.settings.fill_color);
        }
        let tile: [[u8; 8]; 8] =
            std::array::from_fn(|i| self.fill_colors((area.left, area.top + i as i32)));
        for (row, colors) in self.frame.rows_mut(area).zip(tile.iter().cycle()) {
            let (whole, rest) = row.as_chunks_mut();
            whole.fill(*colors);
            rest.copy_from_slice(&colors[..rest.len()]);
        }
        self.charge(Work::FilledRow, area.height());
    }

    pub(super) fn fill_solid(&mut self, area: Rect, color: u8) {
        self.frame.rows_mut(area).for_each(|row| row.fill(color));
        self.charge(Work::FilledRow, area.height());
    }
}
