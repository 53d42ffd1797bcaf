//! The real world: displays, real time, standard input and output files.

mod console;
mod output;
mod recorder;
mod resample;
mod script;
#[cfg(feature = "terminal")]
mod terminal;
#[cfg(feature = "window")]
mod window;
#[cfg(feature = "window")]
mod xlib_guard;

pub use console::{Console, Key};
pub use output::{OutputFile, cannot_write, say, write_png};
pub use recorder::Recorder;
pub use script::Script;

use crate::Stop;
use crate::video::Screen;
use std::collections::VecDeque;
use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// How long a recording dwells on a screen that asks for input.
const TYPING_TIME: Duration = Duration::from_millis(400);
/// How often a wait for a script's line looks for Ctrl-C.
const SCRIPT_WAIT: Duration = Duration::from_millis(50);

/// What [`Crt::read_input`](crate::Crt::read_input) found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// One key.
    Key(Key),
    /// A whole line of the script.
    Line(String),
}

/// All that a machine is plugged into.
#[derive(Default)]
pub struct Host {
    pub console: Option<Console>,
    pub script: Script,
    pub recorder: Option<Recorder>,
    pub interrupt: Arc<AtomicBool>,
    /// A person types the script with no display, and needs to see what is asked.
    pub prompts: bool,
    /// What the program expects now. It is shown outside the emulated screen.
    pub hint: String,
    /// The number of the script line that gave the last input, unless the keyboard did.
    pub script_line: Option<usize>,
    /// The rest of a script line that is being read key by key.
    script_keys: VecDeque<Key>,
    /// All the emulated time so far.
    pub elapsed: Duration,
}

impl Host {
    /// Lets emulated `time` pass with `screen` showing.
    pub fn pass(&mut self, screen: &Screen, time: Duration) -> Result<(), Stop> {
        self.elapsed += time;
        check(&self.interrupt)?;
        self.record(screen, time)?;
        if let Some(console) = &mut self.console {
            console.owe(time);
            while !console.catch_up(screen, &self.hint)? {
                check(&self.interrupt)?;
            }
        }
        Ok(())
    }

    /// Waits for a script's line or a key, whichever comes first.
    pub fn input(&mut self, screen: &Screen) -> Result<Input, Stop> {
        if let Some(key) = self.script_keys.pop_front() {
            return Ok(Input::Key(key));
        }
        if self.prompts {
            let _ = writeln!(std::io::stderr(), "{}[{}]", screen.text.to_unicode(), self.hint);
        }
        // Keys that are already waiting were pasted or typed ahead, and took no time.
        if !self.console.as_ref().is_some_and(Console::has_key) {
            self.record(screen, TYPING_TIME)?;
        }
        loop {
            check(&self.interrupt)?;
            let patience = if self.console.is_some() { Duration::ZERO } else { SCRIPT_WAIT };
            if let Some(line) = self.next_script_line(patience)? {
                return Ok(Input::Line(line));
            }
            if let Some(key) = self.take_key() {
                self.script_line = None;
                return Ok(Input::Key(key));
            }
            if self.script.ended
                && !self.console.as_ref().is_some_and(|console| console.monitor.has_keyboard())
            {
                return Err(self.script_ran_out());
            }
            if let Some(console) = &mut self.console {
                console.idle(screen, &self.hint)?;
            }
        }
    }

    pub fn has_input(&mut self) -> Result<bool, Stop> {
        if self.script_keys.is_empty()
            && let Some(line) = self.next_script_line(Duration::ZERO)?
        {
            self.type_out(&line);
        }
        Ok(!self.script_keys.is_empty() || self.console.as_ref().is_some_and(Console::has_key))
    }

    pub fn type_out(&mut self, line: &str) {
        self.script_keys.extend(line.chars().map(Key::Char).chain([Key::Enter]));
    }

    /// A key from the real keyboard, without waiting.
    pub fn take_key(&mut self) -> Option<Key> {
        self.console.as_mut()?.take_key()
    }

    /// Whether Space and the up and down arrows steer the pace instead of reaching the program.
    pub fn set_presenter_keys(&mut self, on: bool) {
        self.console.iter_mut().for_each(|console| console.presenter_keys = on);
    }

    /// Shows the last screen and, if asked to `hold` it for a person, waits for Enter.
    pub fn show_last(&mut self, screen: &Screen, hold: bool) -> Result<(), Stop> {
        let Some(console) = &mut self.console else { return Ok(()) };
        if !hold || self.script_line.is_some() || !console.monitor.has_keyboard() {
            return console.show(screen, &self.hint);
        }
        self.hint += if self.hint.is_empty() { "Enter: finish" } else { ". Enter: finish" };
        while !matches!(self.input(screen)?, Input::Key(Key::Enter) | Input::Line(_)) {}
        Ok(())
    }

    fn next_script_line(&mut self, patience: Duration) -> Result<Option<String>, Stop> {
        let line = self.script.next_line(patience)?;
        if line.is_some() {
            self.script_line = Some(self.script.lines_read);
        }
        Ok(line)
    }

    fn record(&mut self, screen: &Screen, time: Duration) -> Result<(), Stop> {
        self.recorder.as_mut().map_or(Ok(()), |recorder| recorder.pass(screen, time))
    }

    fn script_ran_out(&self) -> Stop {
        let wanted = if self.hint.is_empty() { String::new() } else { format!(" ({})", self.hint) };
        let line = self.script.lines_read + 1;
        Stop::Error(format!("the script ran out at line {line}{wanted}, and there is no keyboard"))
    }
}

fn check(interrupt: &AtomicBool) -> Result<(), Stop> {
    if interrupt.load(Ordering::Relaxed) { Err(Stop::Interrupted) } else { Ok(()) }
}
