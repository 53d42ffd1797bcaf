//! Text, in the 8x8 font and in stroked ones.

use super::font::{Font, Strokes};
use super::line::Pen;
use super::{Direction, Graph, HorizJustify, Point, VertJustify, WriteMode, integer, scale, word};
use crate::charset::CodePage;
use crate::clock::Work;
use crate::video::{CellFont, Letter, Rect};

/// What a Pascal string holds.
const MAX_CHARS: usize = 255;
/// A stroked font's magnification at sizes 1 to 10, as a multiplier and a divisor.
const STROKED_SIZES: [(i32, i32); 10] =
    [(3, 5), (2, 3), (3, 4), (1, 1), (4, 3), (5, 3), (2, 1), (5, 2), (3, 1), (4, 1)];

/// How text is written, from [`Graph::get_text_settings`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextSettings {
    /// The font.
    pub font: Font,
    /// Which way text runs.
    pub direction: Direction,
    /// The size. For a stroked font, 0 is the one from [`Graph::set_user_char_size`].
    pub char_size: i32,
    /// Which part of a text lands on the point given for it.
    pub justify: (HorizJustify, VertJustify),
    /// Whether the default font's letters lie on their side.
    letters_are_turned: bool,
}

impl TextSettings {
    pub(super) const DEFAULT: Self = Self {
        font: Font::Default,
        direction: Direction::Horiz,
        char_size: 1,
        justify: (HorizJustify::Left, VertJustify::Top),
        letters_are_turned: false,
    };
}

fn letters(text: &str, code_page: CodePage) -> impl Iterator<Item = Letter> {
    text.chars().take(MAX_CHARS).map(move |c| Letter { code_page, code: code_page.to_code(c) })
}

impl Graph<'_> {
    /// Sets the font. With [`set_text_style`](Self::set_text_style) it is Pascal's `SetTextStyle`.
    pub fn set_text_font(&mut self, font: Font) {
        self.settings.text.font = font;
    }

    /// Sets which way text runs, and its size. The default font is magnified `char_size` times.
    /// A stroked font has sizes from 1 to 10, and its natural one is 4.
    pub fn set_text_style(&mut self, direction: Direction, char_size: i32) {
        self.settings.text.direction = direction;
        self.settings.text.char_size = word(char_size);
        self.settings.text.letters_are_turned = direction == Direction::Vert;
    }

    /// Lays the default font's letters on their side even in horizontal text, until the next
    /// [`set_text_style`](Self::set_text_style). Borland's unit does so for a direction past 1.
    pub fn turn_letters(&mut self) {
        self.settings.text.letters_are_turned = true;
    }

    /// Makes a stroked font `mult_x / div_x` times as wide as at size 4, and `mult_y / div_y`
    /// times as high.
    pub fn set_user_char_size(&mut self, mult_x: i32, div_x: i32, mult_y: i32, div_y: i32) {
        let ratios = [(mult_x, div_x), (mult_y, div_y)];
        self.settings.user_char_size = ratios.map(|(mult, div)| (word(mult), word(div).max(1)));
        if self.settings.text.font != Font::Default {
            self.settings.text.char_size = 0;
        }
    }

    /// Sets which part of a text lands on the point given for it.
    pub fn set_text_justify(&mut self, horiz: HorizJustify, vert: VertJustify) {
        self.settings.text.justify = (horiz, vert);
    }

    /// The font, the direction, the size and the justification.
    pub fn get_text_settings(&self) -> TextSettings {
        self.settings.text.clone()
    }

    /// What the codes of a text stand for.
    pub fn code_page(&self) -> CodePage {
        self.code_page
    }

    /// A text's length in pixels, along its direction.
    pub fn text_width(&self, text: &str) -> i32 {
        let Some(font) = self.settings.text.font.strokes() else {
            return letters(text, self.code_page).count() as i32 * self.text_height(text);
        };
        let natural = letters(text, self.code_page)
            .filter_map(|letter| font.glyph(letter))
            .map(|glyph| glyph.width);
        self.magnified((natural.sum(), 0)).0
    }

    /// A text's height in pixels, which is the same for every text.
    pub fn text_height(&self, _text: &str) -> i32 {
        match self.settings.text.font.strokes() {
            Some(font) => self.magnified((0, font.height())).1,
            None => 8 * self.settings.text.char_size.max(1),
        }
    }

    /// Writes at the pointer, which moves on if the text is horizontal and left-justified.
    pub fn out_text(&mut self, text: &str) {
        self.out_text_xy(self.get_x(), self.get_y(), text);
        if self.is_upright() && self.settings.text.justify.0 == HorizJustify::Left {
            self.move_rel(self.text_width(text), 0);
        }
    }

    /// Writes up to 255 characters of the code page.
    ///
    /// In the default font a character that would be clipped is left out whole, and so is a text
    /// that starts left of the screen. A stroked font is clipped as lines are.
    ///
    /// ```
    /// # use retrobgi::*;
    /// # let mut pc = Machine::headless(Mode::VgaHi, 0, "");
    /// let mut graph = pc.graph();
    /// graph.set_text_style(Direction::Horiz, 2);
    /// graph.out_text_xy(0, 0, "█ Hola");
    /// assert_eq!(graph.get_pixel(15, 15), Color::WHITE);
    /// assert_eq!(graph.text_width("Hola"), 64);
    /// ```
    pub fn out_text_xy(&mut self, x: i32, y: i32, text: &str) {
        let length = self.text_width(text);
        let side = self.text_height(text);
        let (width, height) = if self.is_upright() { (length, side) } else { (side, length) };
        let font = self.settings.text.font.strokes();
        let (x, y) = self.at(x, y);

        // Asked to left-justify vertical text in the default font, Borland right-justifies it.
        let left = match self.settings.text.justify.0 {
            HorizJustify::Left if self.is_upright() || font.is_some() => x,
            HorizJustify::Center => x - width / 2 + 1,
            HorizJustify::Left | HorizJustify::Right => x - width,
        };

        let top = match self.settings.text.justify.1 {
            VertJustify::Top => y,
            VertJustify::Center => y + height / 2 - height,
            VertJustify::Bottom => y - height,
        };

        let area = Rect::sized((left, top), width, height);
        match font {
            Some(font) => self.stroked_text(&font, text, area),
            None if left < 0 => {}
            None => self.bitmap_text(text, area, side),
        }
    }

    fn is_upright(&self) -> bool {
        self.settings.text.direction == Direction::Horiz
    }

    /// A point of a stroked font, at the current size.
    fn magnified(&self, (x, y): Point) -> Point {
        let [across, up] = match self.settings.text.char_size {
            0 => self.settings.user_char_size,
            size => [STROKED_SIZES[size.min(10) as usize - 1]; 2],
        };
        (integer(scale(x, across.0, across.1)), integer(scale(y, up.0, up.1)))
    }

    fn stroked_text(&mut self, font: &Strokes, text: &str, area: Rect) {
        // The baseline is the bottom of the text's box, so descenders hang below that.
        let upright = self.is_upright();
        let right = area.right + 1;
        let bottom = area.bottom + 1;
        let mut start = (if upright { area.left } else { right }, bottom);
        let pen = Pen { mode: self.settings.pen.mode, ..Pen::PLAIN };

        for glyph in letters(text, self.code_page).filter_map(|letter| font.glyph(letter)) {
            let place = |(x, y): Point| {
                if upright { (start.0 + x, start.1 - y) } else { (start.0 - y, start.1 - x) }
            };
            for ends in glyph.lines {
                self.clipped_line(ends.map(|end| place(self.magnified(end))), pen);
            }
            start = place(self.magnified(glyph.pen));
        }
    }

    fn bitmap_text(&mut self, text: &str, area: Rect, side: i32) {
        for (i, letter) in (0..).zip(letters(text, self.code_page)) {
            let corner = match self.settings.text.direction {
                Direction::Horiz => (area.left + i * side, area.top),
                Direction::Vert => (area.left, area.bottom + 1 - (i + 1) * side),
            };
            // Borland draws the digit 0 with the letter O's shape.
            let code = if letter.code == b'0' { b'O' } else { letter.code };
            self.letter(Letter { code, ..letter }, Rect::sized(corner, side, side));
        }
    }

    fn letter(&mut self, letter: Letter, area: Rect) {
        if !self.settings.clip.encloses(area) {
            return;
        }

        let side = area.width();
        let size = area.width() / 8;
        let ink = self.ink();
        self.charge(Work::Letter, size * size);

        for (dx, dy) in (0..side).flat_map(|dy| (0..side).map(move |dx| (dx, dy))) {
            let (column, row) = match self.settings.text.letters_are_turned {
                false => (dx / size, dy / size),
                true => (7 - dy / size, dx / size),
            };
            if CellFont::Size8x8.row(letter, row as usize) >> column & 1 == 1 {
                self.plot((area.left + dx, area.top + dy), ink, WriteMode::Copy);
            }
        }
    }
}
