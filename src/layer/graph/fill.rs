//! Fill patterns, bars and polygons.

use super::line::figures;
use super::{FillStyle, Graph, Point, Top, integer, scale};
use crate::clock::Work;
use crate::video::{Color, Rect};

impl Graph<'_> {
    /// Sets how figures are filled. The colour counts as in [`set_color`](Self::set_color).
    /// Before any [`set_fill_pattern`](Self::set_fill_pattern), [`FillStyle::User`] changes nothing.
    pub fn set_fill_style(&mut self, style: FillStyle, color: Color) {
        self.settings.fill_style = (style, color);
        self.charge(Work::SetFillStyle, 1);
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
            FillStyle::User => match self.settings.user_pattern {
                Some(pattern) => u64::from_be_bytes(pattern),
                None => return,
            },
        });
        self.settings.fill_color = self.pixel_value(color);
    }

    /// The style and the colour that were last set.
    pub fn get_fill_settings(&self) -> (FillStyle, Color) {
        self.settings.fill_style
    }

    /// Fills with an 8x8 pattern: a byte a row, the high bit leftmost.
    pub fn set_fill_pattern(&mut self, pattern: [u8; 8], color: Color) {
        self.settings.user_pattern = Some(pattern);
        self.set_fill_style(FillStyle::User, color);
    }

    /// The pattern last given to [`set_fill_pattern`](Self::set_fill_pattern), or a solid one.
    pub fn get_fill_pattern(&self) -> [u8; 8] {
        self.settings.user_pattern.unwrap_or([0xFF; 8])
    }

    /// Fills a rectangle, with no outline.
    ///
    /// ```
    /// # use retrobgi::*;
    /// # let mut pc = Machine::headless(Mode::VgaHi, 0, "");
    /// let mut graph = pc.graph();
    /// graph.set_fill_style(FillStyle::Solid, Color::CYAN);
    /// graph.bar(0, 0, 1, 1);
    /// assert_eq!(graph.get_image(0, 0, 2, 0).pixels(), [3, 3, 0]);
    /// ```
    pub fn bar(&mut self, x1: i32, y1: i32, x2: i32, y2: i32) {
        self.charge(Work::Bar, 1);
        self.fill(Rect::spanning(self.at(x1, y1), self.at(x2, y2)), Work::BarRow);
    }

    /// An outlined bar with a side `depth` pixels wide, which rises by three quarters of that.
    pub fn bar3d(&mut self, x1: i32, y1: i32, x2: i32, y2: i32, depth: i32, top_face: Top) {
        let Rect { left, top, right, bottom } = Rect::spanning(self.at(x1, y1), self.at(x2, y2));
        let inside = Rect { left: left + 1, top: top + 1, right: right - 1, bottom: bottom - 1 };
        self.fill(inside, Work::BarRow);

        // Borland orders the outline's corners as unsigned numbers. So a bar that starts at a
        // negative x has its side on the left, and one that starts at a negative y is upside down.
        let ordered = |a: i32, b: i32| if a as u32 <= b as u32 { (a, b) } else { (b, a) };
        let (x1, x2) = ordered(x1, x2);
        let (y1, y2) = ordered(y1, y2);
        self.rectangle(x1, y1, x2, y2);

        let (left, top) = self.at(x1, y1);
        let (right, bottom) = self.at(x2, y2);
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
    ///
    /// ```
    /// # use retrobgi::*;
    /// # let mut pc = Machine::headless(Mode::VgaHi, 0, "");
    /// let mut graph = pc.graph();
    /// graph.set_fill_style(FillStyle::Solid, Color::RED);
    /// graph.fill_poly(&[(50, 0), (100, 80), (0, 80)]);
    /// assert_eq!(graph.get_pixel(50, 40), Color::RED);
    /// ```
    pub fn fill_poly(&mut self, points: &[(i32, i32)]) {
        let closed = points.iter().chain(points.first());
        let corners: Vec<Point> = closed.map(|&(x, y)| self.at(x, y)).collect();
        let figures = figures(&corners);
        self.fill_inside(&figures);

        // Even a single point gets its closing line.
        match figures[..] {
            [&[point]] => self.outline(&[point, point]),
            _ => self.trace(&corners, self.settings.pen),
        }
    }

    /// Each row is filled between pairs of the edges that cross it. An edge counts on its top row
    /// and not on its bottom one, and its x is rounded towards its top end. No figure is closed here.
    pub(super) fn fill_inside(&mut self, figures: &[&[Point]]) {
        let Some(area) =
            Rect::around(&figures.concat()).and_then(|all| all.overlap(self.settings.clip))
        else {
            return;
        };

        let downwards = |&[a, b]: &[Point; 2]| if a.1 < b.1 { [a, b] } else { [b, a] };
        let mut edges_below: Vec<[Point; 2]> =
            figures.iter().flat_map(|figure| figure.array_windows()).map(downwards).collect();
        edges_below.sort_unstable_by_key(|[top, _]| std::cmp::Reverse(top.1));
        let mut edges = Vec::new();
        let mut crossings = Vec::new();
        for y in area.top..=area.bottom {
            while let Some(edge) = edges_below.pop_if(|[top, _]| top.1 <= y) {
                edges.push(edge);
            }

            edges.retain(|[_, bottom]| y < bottom.1);
            let crossing =
                |&[(x1, y1), (x2, y2)]: &[Point; 2]| x1 + scale(y - y1, x2 - x1, y2 - y1);
            crossings.clear();
            crossings.extend(edges.iter().map(crossing));
            crossings.sort_unstable();
            for &[from, to] in crossings.as_chunks().0 {
                self.fill(Rect::spanning((from, y), (to, y)), Work::ShapeRow);
            }
        }
    }

    /// The fill's colours along row `y`, repeating from `x`. Patterns are anchored to the screen;
    /// the four-colour CGA modes swap the halves of each row.
    pub(super) fn fill_colors(&self, (x, y): Point) -> [u8; 8] {
        let swap = if self.frame.mode.max_color() == 3 { 4 } else { 0 };
        let bits = self.settings.fill_pattern[y as usize % 8].rotate_left(x as u32 + swap);
        std::array::from_fn(|i| (bits >> (7 - i) & 1) * self.settings.fill_color)
    }

    pub(super) fn fill(&mut self, area: Rect, each_row: Work) {
        let Some(area) = area.overlap(self.settings.clip) else { return };
        self.charge(each_row, area.height());
        if self.settings.fill_pattern == [0xFF; 8] {
            for row in self.frame.rows_mut(area) {
                row.fill(self.settings.fill_color);
            }
            return;
        }

        let tile: [[u8; 8]; 8] =
            std::array::from_fn(|i| self.fill_colors((area.left, area.top + i as i32)));
        for (row, colors) in self.frame.rows_mut(area).zip(tile.iter().cycle()) {
            let (whole, rest) = row.as_chunks_mut();
            whole.fill(*colors);
            rest.copy_from_slice(&colors[..rest.len()]);
        }
    }
}
