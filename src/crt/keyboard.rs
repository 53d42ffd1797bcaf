//! The Crt unit's keyboard, for which a script may stand in.

use super::Crt;
use crate::host::KeyMode;
use crate::{Input, Key, Stop};
use std::time::Duration;

/// What asking for a key costs, so that a loop that only asks does not spin a real processor.
const KEY_POLL: Duration = Duration::from_micros(100);
/// What Turbo Pascal's line editor takes.
const MAX_TYPED: usize = 126;

impl Crt<'_> {
    /// Whether [`read_key`](Self::read_key) would return at once.
    pub fn key_pressed(&mut self) -> Result<bool, Stop> {
        self.prepare_to_read(KEY_POLL)?;
        self.host.has_input()
    }

    /// Waits for a key, and does not echo it. A script's line is its characters, then Enter.
    pub fn read_key(&mut self) -> Result<Key, Stop> {
        loop {
            match self.read_input()? {
                Input::Key(key) => return Ok(key),
                Input::Line(_) => self.host.type_out_line(),
            }
        }
    }

    /// Reads a line with echo and Backspace, up to Enter.
    pub fn read_ln(&mut self) -> Result<String, Stop> {
        let mut typed = Vec::new();
        loop {
            match self.read_input()? {
                Input::Line(line) => {
                    typed.iter().for_each(|_| self.rub_out());
                    self.write_ln(&line);
                    return Ok(line);
                }
                Input::Key(Key::Enter) => break,
                Input::Key(Key::Backspace) if typed.pop().is_some() => self.rub_out(),
                Input::Key(Key::Esc) => typed.drain(..).for_each(|_| self.rub_out()),
                Input::Key(Key::Char(c)) if typed.len() < MAX_TYPED => {
                    typed.push(c);
                    self.write(c);
                }
                Input::Key(_) => {}
            }
        }
        self.write_ln("");
        Ok(typed.into_iter().collect())
    }

    /// Waits for a key or for a whole line of the script, and echoes neither. A program can build
    /// a field with a rule of its own on this.
    pub fn read_input(&mut self) -> Result<Input, Stop> {
        self.prepare_to_read(Duration::ZERO)?;
        self.host.input(self.screen)
    }

    /// A key that was typed, if there is one. Unlike the calls above, this reads no script and
    /// leaves Space and the arrows to the presenter.
    pub fn typed_key(&mut self) -> Option<Key> {
        self.host.take_key()
    }

    /// Drops `key` whenever it is typed within the next `time` of real time.
    pub fn ignore_key(&mut self, key: Key, time: Duration) {
        self.host.console.iter_mut().for_each(|console| console.keyboard.ignore(key, time));
    }

    /// The number of the script's line that gave the last input, unless the keyboard gave it.
    pub fn script_line(&self) -> Option<usize> {
        self.host.script_line
    }

    /// Whether a read has found the script to have no lines at all.
    pub fn script_is_empty(&self) -> bool {
        self.host.script.ended && self.host.script.lines_read == 0
    }

    /// A program that reads keys gets Space and the arrows too.
    fn prepare_to_read(&mut self, time: Duration) -> Result<(), Stop> {
        self.host.set_key_mode(self.host.key_mode().max(KeyMode::Typing));
        self.host.pass(self.screen, self.clock.take() + time)
    }
}
