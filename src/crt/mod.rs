//! The Crt unit.

use crate::host::{Input, Key};
use crate::video::{COLUMNS, Color, ROWS, Text};
use crate::{Machine, Stop};
use std::fmt::Display;
use std::time::Duration;

/// What asking for a key costs, so that a loop that only asks does not spin a real processor.
const KEY_POLL: Duration = Duration::from_micros(100);

/// The Crt unit, lent by [`Machine::crt`]: 80x25 cells, counted from 1, and the keyboard.
///
/// The keyboard works on a graphics screen too, but what is written there is not shown.
pub struct Crt<'a> {
    pub(crate) pc: &'a mut Machine,
}

impl Crt<'_> {
    fn text(&mut self) -> &mut Text {
        &mut self.pc.screen.text
    }

    /// Clears the screen to the background colour and moves to its top left.
    pub fn clr_scr(&mut self) {
        let text = self.text();
        text.cells = vec![[text.blank(); COLUMNS]; ROWS];
        self.goto_xy(1, 1);
    }

    /// Clears from the cursor to the end of its row.
    pub fn clr_eol(&mut self) {
        let text = self.text();
        let blank = text.blank();
        text.cells[text.row][text.column..].fill(blank);
    }

    /// Moves the cursor. A place off the screen is ignored.
    pub fn goto_xy(&mut self, x: i32, y: i32) {
        if (1..=COLUMNS as i32).contains(&x) && (1..=ROWS as i32).contains(&y) {
            let text = self.text();
            (text.column, text.row) = (x as usize - 1, y as usize - 1);
        }
    }

    /// The cursor's column.
    pub fn where_x(&self) -> i32 {
        self.pc.screen.text.column as i32 + 1
    }

    /// The cursor's row.
    pub fn where_y(&self) -> i32 {
        self.pc.screen.text.row as i32 + 1
    }

    /// Sets the colour of what is written next, 0 to 15.
    pub fn text_color(&mut self, color: Color) {
        self.text().attribute = self.text().attribute & 0xF0 | color.0 as u8 & 15;
    }

    /// Sets the background of what is written or cleared next, 0 to 7.
    pub fn text_background(&mut self, color: Color) {
        self.text().attribute = self.text().attribute & 0x0F | (color.0 as u8 & 7) << 4;
    }

    /// Writes at the cursor, wrapping and scrolling. `\n`, `\r` and backspace move the cursor, and
    /// the bell is silent. Other characters outside code page 437 lose their accent or become `?`.
    pub fn write(&mut self, value: impl Display) {
        let text = self.text();
        for c in value.to_string().chars() {
            match c {
                '\n' => text.new_line(),
                '\r' => text.column = 0,
                '\x08' => text.column = text.column.saturating_sub(1),
                '\x07' => {}
                _ => text.put(crate::charset::to_code(c)),
            }
        }
    }

    /// [`write`](Self::write), then a new line.
    pub fn write_ln(&mut self, value: impl Display) {
        self.write(value);
        self.text().new_line();
    }

    /// Whether [`read_key`](Self::read_key) would return at once.
    pub fn key_pressed(&mut self) -> Result<bool, Stop> {
        self.take_keyboard();
        self.pc.wait(KEY_POLL)?;
        self.pc.host.has_input()
    }

    /// Waits for a key, and does not echo it. A script's line is its characters, then Enter.
    pub fn read_key(&mut self) -> Result<Key, Stop> {
        loop {
            match self.read_input()? {
                Input::Key(key) => return Ok(key),
                Input::Line(line) => self.pc.host.type_out(&line),
            }
        }
    }

    /// Reads a line with echo and Backspace, up to Enter.
    pub fn read_ln(&mut self) -> Result<String, Stop> {
        let mut typed = Vec::new();
        loop {
            match self.read_input()? {
                Input::Line(line) => {
                    typed.iter().for_each(|_| self.text().rub_out());
                    self.write_ln(&line);
                    return Ok(line);
                }
                Input::Key(Key::Enter) => break,
                Input::Key(Key::Backspace) if typed.pop().is_some() => self.text().rub_out(),
                Input::Key(Key::Char(c)) if typed.len() < 126 => {
                    typed.push(c);
                    self.write(c);
                }
                Input::Key(_) => {}
            }
        }
        self.text().new_line();
        Ok(typed.into_iter().collect())
    }

    /// A key that was typed, if there is one.
    pub fn typed_key(&mut self) -> Option<Key> {
        self.pc.host.take_key()
    }

    /// Drops `key` whenever it is typed within the next `time`.
    pub fn ignore_key(&mut self, key: Key, time: Duration) {
        if let Some(console) = &mut self.pc.host.console {
            console.ignored = (key, std::time::Instant::now() + time);
        }
    }

    /// The number of the script's line that gave the last input.
    pub fn script_line(&self) -> Option<usize> {
        self.pc.host.script_line
    }

    /// The screen's characters.
    pub fn screen_text(&self) -> String {
        self.pc.screen.text.to_unicode()
    }

    /// The screen's attributes, row by row.
    pub fn screen_attributes(&self) -> Vec<u8> {
        self.pc.screen.text.cells.iter().flatten().map(|cell| cell.attribute).collect()
    }

    /// A program that reads keys gets Space and the arrows too.
    fn take_keyboard(&mut self) {
        self.pc.host.set_presenter_keys(false);
    }

    /// Waits for a key or for a whole line of the script.
    pub fn read_input(&mut self) -> Result<Input, Stop> {
        self.take_keyboard();
        self.pc.tick()?;
        self.pc.host.input(&self.pc.screen)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Mode;

    fn screen_after(program: impl FnOnce(&mut Crt)) -> Text {
        let mut pc = Machine::headless(Mode::VgaHi, 0, "ab\nline\n");
        program(&mut pc.crt());
        pc.screen.text
    }

    #[test]
    fn the_last_cell_wraps_and_scrolls() {
        let text = screen_after(|crt| {
            crt.write("gone\nkept");
            crt.goto_xy(79, 25);
            crt.write("xyz");
            crt.goto_xy(81, 1);
            assert_eq!((crt.where_x(), crt.where_y()), (2, 25));
        });
        assert_eq!(text.to_unicode(), format!("kept{}{:>80}\nz\n", "\n".repeat(23), "xy"));
    }

    #[test]
    fn clearing_uses_the_current_colours() {
        let text = screen_after(|crt| {
            crt.write("abcdef\r\x1b");
            crt.text_color(Color::YELLOW);
            crt.text_background(Color::LIGHT_BLUE);
            crt.goto_xy(4, 1);
            crt.clr_eol();
        });
        assert_eq!(text.to_unicode(), "?bc\n");
        assert_eq!([2, 3, 79].map(|x| text.cells[0][x].attribute), [0x07, 0x1E, 0x1E]);
    }

    #[test]
    fn a_script_serves_keys_and_lines() {
        let text = screen_after(|crt| {
            assert_eq!(crt.key_pressed(), Ok(true));
            for key in [Key::Char('a'), Key::Char('b'), Key::Enter] {
                assert_eq!(crt.read_key(), Ok(key));
            }
            assert_eq!(crt.read_ln().as_deref(), Ok("line"));
            assert_eq!(crt.key_pressed(), Ok(false));
            assert!(matches!(crt.read_key(), Err(Stop::Error(_))));
        });
        assert_eq!(text.to_unicode(), "line\n");
    }
}
