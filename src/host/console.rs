//! A display and its keyboard in real time: it shows a frame, and hands out the keys that came.

use super::keyboard::{KeyMode, Keyboard};
use super::monitor::{Event, Monitor, View, Words};
use super::pace::{FRAME, Pace};
use crate::charset::printable;
use crate::video::{Blink, Screen};
use crate::{Key, Options, Stop};
use std::time::{Duration, Instant};

/// Half a blink of the cursor. An idle window is repainted this often, as it gets no expose events.
const BLINK: Duration = Duration::from_millis(267);

pub struct Console {
    pub monitor: Box<dyn Monitor>,
    pub keyboard: Keyboard,
    pub pace: Pace,
    key_mode: KeyMode,
    title: String,
    next_frame: Instant,
    blink: Blink,
    next_blink: Instant,
    /// The monitor may not show the latest screen or words.
    stale: bool,
}

impl Console {
    pub fn new(monitor: Box<dyn Monitor>, options: &Options) -> Self {
        Self {
            monitor,
            keyboard: Keyboard::default(),
            pace: Pace::new(options.speed),
            key_mode: KeyMode::default(),
            title: options.title.clone(),
            next_frame: Instant::now() + FRAME,
            blink: Blink::On,
            next_blink: Instant::now() + BLINK,
            stale: true,
        }
    }

    pub fn set_key_mode(&mut self, mode: KeyMode) {
        self.stale |= std::mem::replace(&mut self.key_mode, mode) != mode;
        // Space now goes to the program, and could never end a pause.
        if mode != KeyMode::Presenter {
            self.pace.resume();
        }
    }

    /// The program has run, and spent emulated `time`.
    pub fn owe(&mut self, time: Duration) {
        self.pace.owe(time);
        self.stale = true;
    }

    /// Sleeps for a frame at most, and says whether the program may go on.
    pub fn catch_up(&mut self, screen: &Screen, words: &Words) -> Result<bool, Stop> {
        if !self.pace.may_run() || Instant::now() >= self.next_frame {
            self.frame(screen, words, self.pace.is_paused())?;
        }
        Ok(self.pace.may_run())
    }

    /// A frame spent waiting for input.
    pub fn idle(&mut self, screen: &Screen, words: &Words) -> Result<(), Stop> {
        self.frame(screen, words, true)?;
        self.pace.forget_lag();
        Ok(())
    }

    pub fn show(&mut self, screen: &Screen, words: &Words) -> Result<(), Stop> {
        let cells = screen.text.bounds();
        let text_mode = || format!("{}x{}", cells.width(), cells.height());
        let mode = screen.graphics.as_ref().map_or_else(text_mode, |frame| frame.mode.to_string());
        let keys = match self.key_mode {
            KeyMode::Presenter => self.pace.keys() + ", Esc: quit",
            KeyMode::Typing => "Esc: quit".into(),
            KeyMode::All => "Ctrl-C: stop. All other keys go to the program".into(),
        };
        let status = if words.hint.is_empty() { keys } else { format!("{}. {keys}", words.hint) };
        self.stale = false;
        self.monitor.show(&View {
            screen,
            blink: self.blink,
            panel: words.panel.as_deref(),
            title: &printable(&format!("{} - {mode}", self.title)),
            status: &printable(&status),
        })
    }

    fn frame(&mut self, screen: &Screen, words: &Words, waiting: bool) -> Result<(), Stop> {
        std::thread::sleep(self.next_frame.saturating_duration_since(Instant::now()));
        let (now, was_paused) = (Instant::now(), self.pace.is_paused());
        self.pace.reckon(now);
        if now >= self.next_blink {
            self.blink = if self.blink == Blink::On { Blink::Off } else { Blink::On };
            (self.next_blink, self.stale) = (now + BLINK, true);
        }
        if self.stale || was_paused != self.pace.is_paused() {
            self.show(screen, words)?;
        }
        let events = self.monitor.poll()?;
        // Frames are most of the cost, and text or a wait for a key needs only half as many.
        let period = if waiting || screen.graphics.is_none() { 2 * FRAME } else { FRAME };
        // However slow the display is, the program gets a share of the time.
        self.next_frame = (now + period).max(Instant::now() + FRAME / 4);
        events.into_iter().try_for_each(|event| self.handle(event))
    }

    fn handle(&mut self, event: Event) -> Result<(), Stop> {
        self.stale = true;
        let key = match event {
            Event::Key(key) => key,
            Event::Stop(stop) => return Err(stop),
            Event::Exposed => return Ok(()),
        };
        match (self.key_mode, key) {
            (KeyMode::All, _) => self.keyboard.push(key),
            (_, Key::Esc) => return Err(Stop::Quit),
            (_, Key::Control('Z')) => self.monitor.suspend(),
            (KeyMode::Presenter, Key::Char(' ')) => self.pace.press_space(Instant::now()),
            (KeyMode::Presenter, Key::Up) => self.pace.speed_up(),
            (KeyMode::Presenter, Key::Down) => self.pace.slow_down(),
            (_, Key::Right | Key::Char('.')) if self.pace.can_step() => self.pace.allow_step(),
            _ if key.is_ordinary() => self.keyboard.push(key),
            _ => {}
        }
        Ok(())
    }
}
