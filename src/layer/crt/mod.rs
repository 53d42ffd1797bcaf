//! The Crt unit. This file holds the text screen, and `keyboard.rs` the reading of keys.

mod keyboard;
#[cfg(test)]
mod tests;

use crate::Tone;
use crate::hardware::Hardware;
use crate::video::{Cell, Color, Rect, Scroll, TextMode};
use std::fmt::Display;
use std::num::NonZeroU16;

const BRIGHT: u8 = 0x08;

/// The Crt unit, lent by [`Machine::crt`](crate::Machine::crt): the text screen and the keyboard.
///
/// Columns and rows count from 1, at the corner of the current [`window`](Self::window).
/// The keyboard works on a graphics screen too. For text there, see
/// [`set_direct_video`](Self::set_direct_video).
pub struct Crt<'a> {
    pub(crate) hardware: &'a mut Hardware,
}

impl Crt<'_> {
    /// Switches to an empty text screen, with the normal colours and no window.
    pub fn text_mode(&mut self, mode: TextMode) {
        self.hardware.screen.show_text(mode);
    }

    /// Confines text to a rectangle, counted from 1 at the screen's corner, and moves to its top
    /// left. One that is inside out or not wholly on the screen is ignored.
    pub fn window(&mut self, x1: i32, y1: i32, x2: i32, y2: i32) {
        let [left, top, right, bottom] = [x1, y1, x2, y2].map(|n| n.saturating_sub(1));
        let window = Rect { left, top, right, bottom };
        if self.hardware.screen.text.bounds().encloses(window) {
            self.hardware.screen.text.window = window;
            self.goto_xy(1, 1);
        }
    }

    /// The window's top left column and row, counted from 0 at the screen's corner.
    pub fn wind_min(&self) -> (i32, i32) {
        (self.hardware.screen.text.window.left, self.hardware.screen.text.window.top)
    }

    /// The window's bottom right column and row, counted in the same way.
    pub fn wind_max(&self) -> (i32, i32) {
        (self.hardware.screen.text.window.right, self.hardware.screen.text.window.bottom)
    }

    /// Assigns `WindMin` and `WindMax`. The window is cut to the screen, and the cursor stays.
    pub fn set_wind_min_max(&mut self, min: (i32, i32), max: (i32, i32)) {
        let text = &mut self.hardware.screen.text;
        text.window = Rect::spanning(min, max).overlap(text.bounds()).unwrap_or(text.window);
    }

    /// Clears the window to the background colour and moves to its top left.
    pub fn clr_scr(&mut self) {
        self.hardware.screen.scroll(self.hardware.screen.text.window, Scroll::Clear);
        self.goto_xy(1, 1);
    }

    /// Clears from the cursor to the window's right edge.
    pub fn clr_eol(&mut self) {
        let (left, top) = self.hardware.screen.text.cursor;
        let right = self.hardware.screen.text.window.right;
        self.hardware.screen.scroll(Rect { left, top, right, bottom: top }, Scroll::Clear);
    }

    /// Moves the cursor's row and those below it down, and so makes an empty row.
    pub fn ins_line(&mut self) {
        self.hardware.screen.scroll(self.rows_from_cursor(), Scroll::Down);
    }

    /// Removes the cursor's row, and moves those below it up.
    pub fn del_line(&mut self) {
        self.hardware.screen.scroll(self.rows_from_cursor(), Scroll::Up);
    }

    /// Moves the cursor. A place outside the window is ignored.
    pub fn goto_xy(&mut self, x: i32, y: i32) {
        let window = self.hardware.screen.text.window;
        if (1..=window.width()).contains(&x) && (1..=window.height()).contains(&y) {
            self.hardware.screen.text.cursor = (window.left + x - 1, window.top + y - 1);
        }
    }

    /// The cursor's column.
    pub fn where_x(&self) -> i32 {
        self.hardware.screen.text.cursor.0 - self.hardware.screen.text.window.left + 1
    }

    /// The cursor's row.
    pub fn where_y(&self) -> i32 {
        self.hardware.screen.text.cursor.1 - self.hardware.screen.text.window.top + 1
    }

    /// The attribute of what is written next: 128 if it blinks, plus 16 times the background,
    /// plus the colour.
    pub fn text_attr(&self) -> u8 {
        self.hardware.screen.text.attribute
    }

    /// Assigns [`text_attr`](Self::text_attr).
    pub fn set_text_attr(&mut self, attribute: u8) {
        self.hardware.screen.text.attribute = attribute;
    }

    /// Sets the colour of what is written next, 0 to 15. A higher one blinks, as
    /// [`Color::blinking`] gives it.
    pub fn text_color(&mut self, color: Color) {
        let blinks = if color.0 > 15 { Cell::BLINKS } else { 0 };
        self.set_text_attr(self.text_attr() & 0x70 | blinks | color.0 as u8 & 15);
    }

    /// Sets the background of what is written or cleared next, 0 to 7.
    pub fn text_background(&mut self, color: Color) {
        self.set_text_attr(self.text_attr() & 0x8F | (color.0 as u8 & 7) << 4);
    }

    /// Changes to the dark version of the current colour.
    pub fn low_video(&mut self) {
        self.set_text_attr(self.text_attr() & !BRIGHT);
    }

    /// Changes to the bright version of the current colour.
    pub fn high_video(&mut self) {
        self.set_text_attr(self.text_attr() | BRIGHT);
    }

    /// Goes back to light grey on black.
    pub fn norm_video(&mut self) {
        self.set_text_attr(Cell::NORMAL);
    }

    /// While this is on, as it is at first, what is written on a graphics screen does not show.
    /// With it off, characters appear there in the adapter's cells, on black.
    pub fn set_direct_video(&mut self, on: bool) {
        self.hardware.screen.direct_video = on;
    }

    /// While this is on, what is written leaves each cell its colours, as DOS's output does.
    pub fn keep_colors(&mut self, on: bool) {
        self.hardware.screen.keeps_colors = on;
    }

    /// Starts a tone, which lasts until the next one. The timer cannot make one under 19 Hz, so
    /// that changes nothing.
    pub fn sound(&mut self, hertz: u16) {
        let divisor = Tone::TIMER_HERTZ / u32::from(hertz.max(1));
        if let Some(divisor) = u16::try_from(divisor).ok().and_then(NonZeroU16::new) {
            self.hardware.set_speaker(Tone::Square(divisor));
        }
    }

    /// Ends the tone.
    pub fn no_sound(&mut self) {
        self.hardware.set_speaker(Tone::Silent);
    }

    /// Writes at the cursor, wrapping and scrolling. `\n`, `\r` and backspace move the cursor, and
    /// the bell is silent. Other characters outside the code page lose their accent or become `?`.
    pub fn write(&mut self, value: impl Display) {
        for c in value.to_string().chars() {
            match c {
                '\n' => self.write_bytes(b"\r\n"),
                '\r' | '\x08' | '\x07' => self.write_bytes(&[c as u8]),
                _ => self.put(self.hardware.screen.text.code_page.to_code(c)),
            }
        }
    }

    /// [`write`](Self::write), then a new line.
    pub fn write_ln(&mut self, value: impl Display) {
        self.write(value);
        self.write_bytes(b"\r\n");
    }

    /// Writes codes of the code page, as Pascal does. Code 13 goes to the start of the row, 10 down
    /// a row and 8 back a column, and 7 is the silent bell. Every other code is a character.
    pub fn write_bytes(&mut self, codes: &[u8]) {
        for &code in codes {
            let text = &mut self.hardware.screen.text;
            match code {
                b'\r' => text.cursor.0 = text.window.left,
                b'\n' => self.line_feed(),
                0x08 if text.cursor.0 > text.window.left => text.cursor.0 -= 1,
                0x07 | 0x08 => {}
                _ => self.put(code),
            }
        }
    }

    /// The whole screen's characters, without trailing blanks or trailing empty rows.
    pub fn screen_text(&self) -> String {
        self.hardware.screen.text.to_unicode()
    }

    /// The whole screen's attributes, row by row.
    pub fn screen_attributes(&self) -> Vec<u8> {
        self.hardware.screen.text.cells.iter().flatten().map(|cell| cell.attribute).collect()
    }

    fn rows_from_cursor(&self) -> Rect {
        Rect { top: self.hardware.screen.text.cursor.1, ..self.hardware.screen.text.window }
    }

    fn put(&mut self, code: u8) {
        self.hardware.screen.put(code);
        if self.hardware.screen.text.cursor.0 < self.hardware.screen.text.window.right {
            self.hardware.screen.text.cursor.0 += 1;
        } else {
            self.write_bytes(b"\r\n");
        }
    }

    fn line_feed(&mut self) {
        if self.hardware.screen.text.cursor.1 < self.hardware.screen.text.window.bottom {
            self.hardware.screen.text.cursor.1 += 1;
        } else {
            self.hardware.screen.scroll(self.hardware.screen.text.window, Scroll::Up);
        }
    }

    /// Blanks the cell before the cursor, across a wrapped line too, and moves there.
    pub fn rub_out(&mut self) {
        match (self.where_x(), self.where_y()) {
            (1, y) => self.goto_xy(self.hardware.screen.text.window.width(), y - 1),
            (x, y) => self.goto_xy(x - 1, y),
        }
        self.hardware.screen.put(b' ');
    }
}
