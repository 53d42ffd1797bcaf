//! The real world: displays, real time, standard input and output files.

mod canvas;
mod console;
mod display;
mod interrupt;
mod keyboard;
mod monitor;
mod output_file;
mod pace;
mod recorder;
mod resample;
mod screenshot;
mod script;
#[cfg(feature = "terminal")]
mod terminal;
#[cfg(feature = "window")]
mod window;

pub use console::Console;
pub use display::open_display;
pub use interrupt::{Interrupt, Outlet};
pub use keyboard::KeyMode;
pub use output_file::{OutputFile, cannot_write};
pub use recorder::Recorder;
pub use screenshot::write_png;
pub use script::Script;

use crate::video::Screen;
use crate::{Input, Key, Stop};
use monitor::Words;
use std::collections::VecDeque;
use std::io::Write;
use std::time::{Duration, Instant};

/// How long a recording dwells on a screen that asks for input.
const TYPING_TIME: Duration = Duration::from_millis(400);
/// How often a wait for a script's line looks for Ctrl-C.
const SCRIPT_WAIT: Duration = Duration::from_millis(50);

/// All that a machine is plugged into.
#[derive(Default)]
pub struct Host {
    pub console: Option<Console>,
    pub script: Script,
    pub recorder: Option<Recorder>,
    pub interrupt: Interrupt,
    /// A person types the script with no display, and needs to see what is asked.
    pub prompts: bool,
    pub words: Words,
    /// The number of the script line that gave the last input, unless the keyboard did.
    pub script_line: Option<usize>,
    /// The rest of a script line that is being read key by key.
    script_keys: VecDeque<Key>,
    key_mode: KeyMode,
    pub elapsed: Duration,
    pub time_limit: Option<Duration>,
}

impl Host {
    /// Lets emulated `time` pass with `screen` showing.
    pub fn pass(&mut self, screen: &Screen, time: Duration) -> Result<(), Stop> {
        let time = self.count(time);
        self.record(screen, time)?;
        if let Some(console) = &mut self.console {
            console.owe(time);
            while !console.catch_up(screen, &self.words)? {
                self.interrupt.check()?;
            }
        }
        self.check()
    }

    /// Counts `time` that has passed already, and so is not waited for.
    pub fn spent(&mut self, screen: &Screen, time: Duration) -> Result<(), Stop> {
        let time = self.count(time);
        self.record(screen, time)?;
        self.console.iter_mut().for_each(|console| console.pace.forget_lag());
        self.check()
    }

    /// Waits for a script's line or a key, whichever comes first.
    pub fn input(&mut self, screen: &Screen) -> Result<Input, Stop> {
        if let Some(key) = self.script_keys.pop_front() {
            return Ok(Input::Key(key));
        }
        if self.prompts {
            let _ =
                writeln!(std::io::stderr(), "{}[{}]", screen.text.to_unicode(), self.words.hint);
        }
        // Keys that are already waiting were pasted or typed ahead, and took no time.
        if !self.has_typed_key() {
            self.record(screen, TYPING_TIME)?;
        }
        loop {
            self.check()?;
            let since = Instant::now();
            let patience = if self.console.is_some() { Duration::ZERO } else { SCRIPT_WAIT };
            if self.read_script_line(patience)? {
                return Ok(Input::Line(self.script.line()));
            }
            if let Some(key) = self.take_key() {
                self.script_line = None;
                return Ok(Input::Key(key));
            }
            if self.script.ended && !self.has_keyboard() {
                return Err(self.script_ran_out());
            }
            if let Some(console) = &mut self.console {
                console.idle(screen, &self.words)?;
            }
            self.count(since.elapsed());
        }
    }

    pub fn has_input(&mut self) -> Result<bool, Stop> {
        if self.script_keys.is_empty() && self.read_script_line(Duration::ZERO)? {
            self.type_out_line();
        }
        Ok(!self.script_keys.is_empty() || self.has_typed_key())
    }

    /// Turns the script's latest line into keys.
    pub fn type_out_line(&mut self) {
        let takes_all = self.key_mode == KeyMode::All;
        let line = if takes_all { self.script.raw_line.clone() } else { self.script.line() };
        self.script_keys.extend(line.chars().map(Key::typing).chain([Key::Enter]));
    }

    /// A key from the real keyboard, without waiting.
    pub fn take_key(&mut self) -> Option<Key> {
        self.console.as_mut()?.keyboard.take()
    }

    pub fn has_keyboard(&self) -> bool {
        self.console.as_ref().is_some_and(|console| console.monitor.has_keyboard())
    }

    pub fn key_mode(&self) -> KeyMode {
        self.key_mode
    }

    pub fn set_key_mode(&mut self, mode: KeyMode) {
        self.key_mode = mode;
        self.console.iter_mut().for_each(|console| console.set_key_mode(mode));
    }

    /// Shows the last screen and, if asked to `hold` it for a person, waits for Enter.
    /// The run has ended with `exit_code`, which the loss of the display no longer changes.
    pub fn show_last(&mut self, screen: &Screen, exit_code: u8, hold: bool) -> Result<(), Stop> {
        let hold = hold && self.script_line.is_none() && self.has_keyboard();
        self.set_key_mode(KeyMode::Typing);
        let Some(console) = &mut self.console else { return Ok(()) };
        console.monitor.outcome_stands(exit_code);
        if !hold {
            let _ = console.show(screen, &self.words);
            return Ok(());
        }
        let hint = &mut self.words.hint;
        *hint += if hint.is_empty() { "Enter: finish" } else { ". Enter: finish" };
        self.time_limit = None;
        while !matches!(self.input(screen)?, Input::Key(Key::Enter) | Input::Line(_)) {}
        Ok(())
    }

    /// Adds `time` to the emulated clock, or as much as the limit leaves, and returns that.
    fn count(&mut self, time: Duration) -> Duration {
        let time = time.min(self.time_limit.unwrap_or(Duration::MAX).saturating_sub(self.elapsed));
        self.elapsed += time;
        time
    }

    fn check(&self) -> Result<(), Stop> {
        self.interrupt.check()?;
        let is_up = self.time_limit.is_some_and(|limit| self.elapsed >= limit);
        if is_up { Err(Stop::TimeUp) } else { Ok(()) }
    }

    fn has_typed_key(&self) -> bool {
        self.console.as_ref().is_some_and(|console| console.keyboard.has_key())
    }

    fn read_script_line(&mut self, patience: Duration) -> Result<bool, Stop> {
        let has_line = self.script.advance(patience)?;
        if has_line {
            self.script_line = Some(self.script.lines_read);
        }
        Ok(has_line)
    }

    fn record(&mut self, screen: &Screen, time: Duration) -> Result<(), Stop> {
        self.recorder.as_mut().map_or(Ok(()), |recorder| recorder.pass(screen, &self.words, time))
    }

    fn script_ran_out(&self) -> Stop {
        let (hint, line) = (&self.words.hint, self.script.lines_read + 1);
        let wanted = if hint.is_empty() { String::new() } else { format!(" ({hint})") };
        Stop::Error(format!("the script ran out at line {line}{wanted}, and there is no keyboard"))
    }
}
