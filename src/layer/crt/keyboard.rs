//! The Crt unit's keyboard, for which a script may stand in.

use super::Crt;
use crate::devices::KeyMode;
use crate::{Input, InputState, Key, Pacing, Stop};
use std::time::Duration;

/// How long asking for a key takes.
const KEY_POLL: Duration = Duration::from_micros(100);
/// What Turbo Pascal's line editor takes.
const MAX_TYPED: usize = 126;

impl Crt<'_> {
    /// Whether [`read_key`](Self::read_key) would return at once.
    pub fn key_pressed(&mut self) -> Result<bool, Stop> {
        self.wait_for_key(KEY_POLL)
    }

    /// Waits for `time`, or until there is a key to read, and says whether there is one.
    pub fn wait_for_key(&mut self, time: Duration) -> Result<bool, Stop> {
        self.claim_keys();
        self.hardware.pace_judge.count(if time <= KEY_POLL { Pacing::Turn } else { Pacing::Clock });
        self.hardware.wait_for_input(time)
    }

    /// Waits for a key, and does not echo it. A script's line is its characters, then Enter.
    pub fn read_key(&mut self) -> Result<Key, Stop> {
        loop {
            match self.read_input()? {
                Input::Key(key) => return Ok(key),
                Input::Line(_) => self.hardware.keyboard.type_out_line(),
            }
        }
    }

    /// Reads a line with echo and Backspace, up to Enter.
    pub fn read_ln(&mut self) -> Result<String, Stop> {
        let mut typed = Vec::new();
        loop {
            match self.read_input()? {
                Input::Line(line) => {
                    self.rub_out_all(&mut typed);
                    self.write_ln(&line);
                    return Ok(line);
                }
                Input::Key(Key::Enter) => break,
                Input::Key(Key::Backspace) if typed.pop().is_some() => self.rub_out(),
                Input::Key(Key::Esc) => self.rub_out_all(&mut typed),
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
        self.claim_keys();
        self.hardware.wait(Duration::ZERO)?;
        self.hardware.read_input()
    }

    /// A key that was typed, if there is one. Unlike the calls above, this reads no script and
    /// leaves Space and the arrows to the presenter.
    pub fn typed_key(&mut self) -> Option<Key> {
        self.hardware.take_typed_key()
    }

    /// Drops `key` whenever it is typed within the next `time` of real time.
    pub fn ignore_key(&mut self, key: Key, time: Duration) {
        let until = self.hardware.watch().saturating_add(time);
        self.hardware.keyboard.ignore(key, until);
    }

    /// The number of the script's line that gave the last input, unless the keyboard gave it.
    pub fn script_line(&self) -> Option<usize> {
        let script = &self.hardware.keyboard.script;
        script.gave_last_input.then_some(script.lines_read)
    }

    /// Whether a read has found the script to have no lines at all.
    pub fn script_is_empty(&self) -> bool {
        let script = &self.hardware.keyboard.script;
        script.has_ended && script.lines_read == 0
    }

    /// A program that reads keys gets Space and the arrows too.
    fn claim_keys(&mut self) {
        let keyboard = &mut self.hardware.keyboard;
        keyboard.mode = keyboard.mode.max(KeyMode::Typing);
    }

    fn rub_out_all(&mut self, typed: &mut Vec<char>) {
        while typed.pop().is_some() {
            self.rub_out();
        }
    }
}

/// The steps of [`read_input`](Self::read_input), for a program that must do something between
/// them, as a PC serves its interrupts.
impl Crt<'_> {
    /// Shows the screen, and tells the world that input is wanted.
    pub fn ask(&mut self) -> Result<(), Stop> {
        self.claim_keys();
        self.hardware.wait(Duration::ZERO)?;
        self.hardware.ask()
    }

    /// Looks for input, and takes none.
    pub fn input_state(&mut self) -> Result<InputState, Stop> {
        self.hardware.input_state()
    }

    /// Lets a moment pass in which input may come.
    pub fn idle(&mut self) -> Result<(), Stop> {
        self.hardware.idle()
    }

    /// The error that a read gives at [`InputState::Never`].
    pub fn lack_of_input(&self) -> Stop {
        self.hardware.script_ran_out()
    }
}
