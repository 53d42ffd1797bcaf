//! Text in the default 8x8 font.

use super::{Direction, Graph, HorizJustify, VertJustify, WriteMode};
use crate::video::{Rect, font};

/// What a Pascal string holds.
const MAX_CHARS: usize = 255;

impl Graph<'_> {
    /// Sets which way text runs and how many times it is magnified.
    /// There is no font argument: only the default font exists.
    pub fn set_text_style(&mut self, direction: Direction, char_size: i32) {
        self.settings.direction = direction;
        self.settings.char_size = char_size.clamp(1, u16::MAX.into());
    }

    /// Sets which part of a text lands on the point given for it.
    pub fn set_text_justify(&mut self, horiz: HorizJustify, vert: VertJustify) {
        self.settings.justify = (horiz, vert);
    }

    /// A text's length in pixels, along its direction.
    pub fn text_width(&self, text: &str) -> i32 {
        text.chars().take(MAX_CHARS).count() as i32 * self.text_height(text)
    }

    /// A text's height in pixels, which is the same for every text.
    pub fn text_height(&self, _text: &str) -> i32 {
        8 * self.settings.char_size
    }

    /// Writes at the pointer, which moves on if the text is horizontal and left-justified.
    pub fn out_text(&mut self, text: &str) {
        self.out_text_xy(self.get_x(), self.get_y(), text);
        if (self.settings.direction, self.settings.justify.0)
            == (Direction::Horiz, HorizJustify::Left)
        {
            self.move_rel(self.text_width(text), 0);
        }
    }

    /// Writes up to 255 characters of code page 437. One that would be clipped is left out whole.
    pub fn out_text_xy(&mut self, x: i32, y: i32, text: &str) {
        let (length, side) = (self.text_width(text), self.text_height(text));
        let upright = self.settings.direction == Direction::Horiz;
        let (width, height) = if upright { (length, side) } else { (side, length) };
        let (x, y) = self.at(x, y);
        // Borland centres one pixel to the right, and right-justifies vertical text when asked for left.
        let left = match self.settings.justify.0 {
            HorizJustify::Left if upright => x,
            HorizJustify::Center => x - width / 2 + 1,
            HorizJustify::Left | HorizJustify::Right => x - width,
        };
        let top = match self.settings.justify.1 {
            VertJustify::Top => y,
            VertJustify::Center => y - height / 2,
            VertJustify::Bottom => y - height,
        };
        for (i, c) in (0..).zip(text.chars().take(MAX_CHARS)) {
            let corner = if upright {
                (left + i * side, top)
            } else {
                (left, top + height - (i + 1) * side)
            };
            self.letter(c, Rect::sized(corner, side, side));
        }
    }

    fn letter(&mut self, c: char, area: Rect) {
        if !self.settings.clip.encloses(area) {
            return;
        }
        // Borland draws the digit 0 with the letter O's shape.
        let glyph = font::glyph(crate::charset::to_code(if c == '0' { 'O' } else { c }));
        let size = self.settings.char_size;
        for (dx, dy) in (0..area.height()).flat_map(|dy| (0..area.width()).map(move |dx| (dx, dy)))
        {
            let (column, row) = match self.settings.direction {
                Direction::Horiz => (dx / size, dy / size),
                Direction::Vert => (7 - dy / size, dx / size),
            };
            if glyph[row as usize] >> column & 1 == 1 {
                self.plot((area.left + dx, area.top + dy), self.settings.color, WriteMode::Copy);
            }
        }
    }
}
