//! A display and its keyboard in real time: the pace, the presenter's keys and the caption.

use super::say;
use crate::video::{Blink, Screen};
use crate::{Display, Options, Speed, Stop};
use std::collections::VecDeque;
use std::io;
use std::path::PathBuf;
use std::thread::sleep;
use std::time::{Duration, Instant};

const FRAME: Duration = Duration::from_micros(16_667);
/// Half a blink of the cursor. An idle window is repainted this often, as it gets no expose events.
const BLINK: Duration = Duration::from_millis(267);
/// A stall longer than this is forgotten instead of being made up for in a rush.
const MAX_LAG: Duration = Duration::from_millis(250);
/// Keys past this many unread ones are lost, as they were past 15 on a PC.
const MAX_UNREAD_KEYS: usize = 1 << 20;

/// A key. Esc and Ctrl-C are not keys: they come as a [`Stop`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Key {
    /// A printable character.
    Char(char),
    /// Pascal's `#13`.
    Enter,
    /// Pascal's `#8`.
    Backspace,
    /// Pascal's `#0#72`.
    Up,
    /// Pascal's `#0#80`.
    Down,
    /// Pascal's `#0#75`.
    Left,
    /// Pascal's `#0#77`.
    Right,
}

pub enum Event {
    Key(Key),
    Stop(Stop),
    Resized,
}

/// The words around the emulated screen.
#[derive(Clone, Default, PartialEq)]
pub struct Caption {
    pub program: String,
    pub keys: String,
}

pub trait Monitor {
    fn show(&mut self, screen: &Screen, blink: Blink, caption: &Caption) -> io::Result<()>;
    fn poll(&mut self) -> io::Result<Vec<Event>>;
    fn has_keyboard(&self) -> bool {
        true
    }
    /// From now on the process exits with `code`, even if the display dies.
    fn outcome_stands(&mut self, _code: u8) {}
}

pub struct Console {
    pub monitor: Box<dyn Monitor>,
    pub presenter_keys: bool,
    title: String,
    keys: VecDeque<Key>,
    pub ignored: (Key, Instant),
    speed: Speed,
    paused: bool,
    /// Emulated seconds by which the program was ahead of real time at the last frame.
    lead: f64,
    last_frame: Instant,
    next_frame: Instant,
    blink: Blink,
    next_blink: Instant,
    /// The monitor may not show the latest screen or caption.
    stale: bool,
}

impl Console {
    /// Opens the display asked for, and says which that turned out to be.
    /// `unfinished` files are deleted should the display take the process down with it.
    #[cfg_attr(not(feature = "window"), allow(unused_variables))]
    pub fn open(
        options: &Options,
        unfinished: Vec<PathBuf>,
    ) -> Result<(Display, Option<Self>), Stop> {
        let open = |display| {
            let monitor: Box<dyn Monitor> = match display {
                #[cfg(feature = "window")]
                Display::Window => Box::new(super::window::Window::open(options, &unfinished)?),
                #[cfg(feature = "terminal")]
                Display::Terminal => Box::new(super::terminal::Terminal::open()?),
                Display::None => return Ok((display, None)),
                _ => Err(io::Error::other("this build has no such display"))?,
            };
            io::Result::Ok((display, Some(Self::new(monitor, options))))
        };
        let opened = match options.display {
            Display::Auto => open(Display::Window).or_else(|error| {
                let terminal =
                    cfg!(feature = "terminal") && io::IsTerminal::is_terminal(&io::stdout());
                let instead = if terminal { "the terminal" } else { "no display" };
                say(format!("{error}; using {instead}"));
                open(if terminal { Display::Terminal } else { Display::None })
            }),
            display => open(display),
        };
        opened.map_err(|error| Stop::Error(error.to_string()))
    }

    fn new(monitor: Box<dyn Monitor>, options: &Options) -> Self {
        let now = Instant::now();
        Self {
            monitor,
            presenter_keys: true,
            title: options.title.clone(),
            keys: VecDeque::new(),
            ignored: (Key::Enter, now),
            speed: options.speed,
            paused: false,
            lead: 0.0,
            last_frame: now,
            next_frame: now + FRAME,
            blink: Blink::On,
            next_blink: now + BLINK,
            stale: true,
        }
    }

    /// The program has run, and spent emulated `time`.
    pub fn owe(&mut self, time: Duration) {
        self.lead += time.as_secs_f64();
        self.stale = true;
    }

    /// Sleeps for a frame at most, and says whether the program may go on.
    /// It may run a frame ahead, so that there is one sleep a frame however short its delays are.
    pub fn catch_up(&mut self, screen: &Screen, hint: &str) -> Result<bool, Stop> {
        let on_time = |this: &Self| !this.paused && this.lead <= FRAME.as_secs_f64() * this.speed.0;
        if !on_time(self) || Instant::now() >= self.next_frame {
            self.frame(screen, hint, false)?;
        }
        Ok(on_time(self))
    }

    /// A frame spent waiting for input, which the program does not have to make up for.
    pub fn idle(&mut self, screen: &Screen, hint: &str) -> Result<(), Stop> {
        self.frame(screen, hint, true)?;
        self.lead = 0.0;
        Ok(())
    }

    pub fn has_key(&self) -> bool {
        !self.keys.is_empty()
    }

    pub fn take_key(&mut self) -> Option<Key> {
        let (key, until) = self.ignored;
        while Instant::now() < until && self.keys.front() == Some(&key) {
            self.keys.pop_front();
        }
        self.keys.pop_front()
    }

    pub fn show(&mut self, screen: &Screen, hint: &str) -> Result<(), Stop> {
        let mode = screen.graphics.as_ref().map_or("80x25".into(), |frame| frame.mode.to_string());
        let pause = if self.paused { "PAUSED, Space: resume" } else { "Space: pause" };
        let presenter =
            self.presenter_keys.then(|| format!("{pause}, Up/Down: speed {}", self.speed));
        let keys = [hint, &presenter.unwrap_or_default(), "Esc: quit"];
        let keys = keys.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ");
        let caption = Caption { program: format!("{} - {mode}", self.title), keys };
        self.stale = false;
        self.monitor.show(screen, self.blink, &caption).map_err(display_lost)
    }

    fn frame(&mut self, screen: &Screen, hint: &str, waiting: bool) -> Result<(), Stop> {
        sleep(self.next_frame.saturating_duration_since(Instant::now()));
        let now = Instant::now();
        if !self.paused {
            let passed = (now - self.last_frame).as_secs_f64() * self.speed.0;
            let lag =
                if self.speed == Speed::MAX { 0.0 } else { MAX_LAG.as_secs_f64() * self.speed.0 };
            self.lead = (self.lead - passed).max(-lag);
        }
        self.last_frame = now;
        if now >= self.next_blink {
            self.blink = if self.blink == Blink::On { Blink::Off } else { Blink::On };
            (self.next_blink, self.stale) = (now + BLINK, true);
        }
        if self.stale {
            self.show(screen, hint)?;
        }
        let events = self.monitor.poll().map_err(display_lost)?;
        // Frames are most of the cost, and text or a wait for a key needs only half as many.
        let period = if waiting || screen.graphics.is_none() { 2 * FRAME } else { FRAME };
        // However slow the display is, the program gets a share of the time.
        self.next_frame = (now + period).max(Instant::now() + FRAME / 4);
        events.into_iter().try_for_each(|event| self.handle(event))
    }

    fn handle(&mut self, event: Event) -> Result<(), Stop> {
        let speed = self.speed.0;
        match (event, self.presenter_keys) {
            (Event::Stop(stop), _) => return Err(stop),
            (Event::Key(Key::Char(' ')), true) => self.paused = !self.paused,
            (Event::Key(Key::Up), true) => self.speed.0 = (speed * 2.0).min(speed.max(64.0)),
            (Event::Key(Key::Down), true) => {
                self.speed.0 = (speed / 2.0).clamp(speed.min(0.0625), 64.0)
            }
            (Event::Key(key), _) if self.keys.len() < MAX_UNREAD_KEYS => self.keys.push_back(key),
            (Event::Key(_) | Event::Resized, _) => {}
        }
        self.stale = true;
        Ok(())
    }
}

fn display_lost(error: io::Error) -> Stop {
    Stop::Error(format!("the display was lost: {error}"))
}
