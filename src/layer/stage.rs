//! A machine for a front end that has a display and a clock of its own. This is for retrobgi's
//! playground, and no part of the library's promise.
#![allow(missing_docs)]

pub use crate::devices::scan_codes::{Modifiers, RELEASED};
pub use crate::holdup::Holdup;

use crate::devices::KeyMode;
use crate::host::Wave;
use crate::video::Blink;
use crate::world::{Activity, Event, Output, ScriptLine, Typist, World};
use crate::{Key, Machine, MouseEvent, Options, Stop, Tone};
use std::collections::VecDeque;
use std::num::NonZeroU32;
use std::time::Duration;

/// The most emulated time that passes before the stage hears of it.
const ALLOWANCE: Duration = Duration::from_millis(1);

pub trait Stage {
    /// The program has spent emulated `time`.
    fn pass(&mut self, sight: &Sight, time: Duration) -> Result<(), Stop>;
    /// The program waits for input. Returns how long this moment counts as.
    fn idle(&mut self, sight: &Sight) -> Result<Duration, Stop>;
    /// The oldest that came during those two.
    fn next_signal(&mut self) -> Option<Signal>;
    fn has_keyboard(&self) -> bool;
    fn transcribe(&mut self, text: &str);
}

pub enum Signal {
    Pressed(Key, Modifiers),
    /// One of many characters that came at once, or one from a keyboard that has no keys.
    Typed(char),
    Scan(u8),
    Mouse {
        place: (f32, f32),
        buttons: [bool; 3],
    },
    Cycles(Option<NonZeroU32>),
    Lag(Duration),
}

/// What a person sees and hears of the PC.
pub struct Sight<'a>(&'a Output<'a>);

#[derive(Clone, Default, PartialEq)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    pub palette: Vec<[u8; 3]>,
    /// Places in the palette, row by row.
    pub pixels: Vec<u8>,
    /// Of a text screen.
    pub text: Option<String>,
}

impl Sight<'_> {
    /// In one phase of all that blinks. With none, it has no cursor and no mouse pointer.
    pub fn picture(&self, is_blink_on: Option<bool>) -> Picture {
        let screen = self.0.screen;
        let frame = match is_blink_on {
            Some(true) => screen.frame_with_pointer(Blink::On),
            Some(false) => screen.frame_with_pointer(Blink::Off),
            None => screen.frame(Blink::Still),
        };
        Picture {
            width: frame.bounds.width() as u32,
            height: frame.bounds.height() as u32,
            palette: frame.palette.shown(),
            text: screen.graphics.is_none().then(|| screen.shown_text().to_unicode()),
            pixels: frame.into_owned().pixels,
        }
    }

    /// What the program expects now, or how it ended.
    pub fn hint(&self) -> &str {
        &self.0.caption.hint
    }

    pub fn holdup(&self, speed: f64) -> Option<Holdup> {
        self.0.holdup_to_suggest(speed)
    }

    pub fn uses_mouse(&self) -> bool {
        self.0.screen.uses_mouse
    }
}

/// Gathers the speaker's sound as samples.
pub struct Ear {
    wave: Wave,
    /// The part of a sample that is owed.
    remainder: f64,
    pub samples: Vec<i16>,
}

impl Default for Ear {
    fn default() -> Self {
        Self { wave: Wave::new(Self::RATE), remainder: 0.0, samples: Vec::new() }
    }
}

impl Ear {
    pub const RATE: u32 = 44_100;
    /// A program can wait for a minute in one call, and so much is not gathered.
    const MAX_SAMPLES: usize = 10 * Self::RATE as usize;

    /// For the `time` of [`Stage::pass`] or [`Stage::idle`], which goes by at that `speed`.
    pub fn listen(&mut self, sight: &Sight, time: Duration, speed: f64) {
        for note in sight.0.speaker.notes(time) {
            if note.tone == Tone::Silent && self.samples.is_empty() {
                continue;
            }
            let count = self.remainder + note.length.as_secs_f64() / speed * f64::from(Self::RATE);
            self.remainder = count.fract();

            let length = (self.samples.len() + count as usize).min(Self::MAX_SAMPLES);
            self.samples.resize_with(length, || self.wave.sample(note.tone));
        }
    }
}

struct Staged {
    stage: Box<dyn Stage>,
    events: VecDeque<Event>,
    /// A run on a stage must repeat, so its watch is emulated too.
    watch: Duration,
}

impl Staged {
    fn take_signals(&mut self, mode: KeyMode) -> Result<(), Stop> {
        while let Some(signal) = self.stage.next_signal() {
            let event = match signal {
                Signal::Pressed(key, held) => Event::Pressed(key.with(held)),
                Signal::Typed(c) => Event::Pasted(Key::typing(c)),
                Signal::Scan(code) => Event::Scan(code),
                Signal::Mouse { place, buttons } => Event::Mouse(MouseEvent { place, buttons }),
                Signal::Cycles(cycles) => Event::Cycles(cycles),
                Signal::Lag(lag) => Event::Lag(lag),
            };
            match event {
                Event::Pressed(Key::Control('C')) => return Err(Stop::Interrupted),
                Event::Pressed(Key::Esc) if mode != KeyMode::All => return Err(Stop::Quit),
                Event::Pressed(key) | Event::Pasted(key)
                    if mode != KeyMode::All && !key.is_ordinary() => {}
                _ => self.events.push_back(event),
            }
        }
        Ok(())
    }
}

impl World for Staged {
    fn show(&mut self, output: &Output, activity: Activity) -> Result<Duration, Stop> {
        if let Activity::Running(time) = activity {
            self.watch += time;
            self.stage.pass(&Sight(output), time)?;
            self.take_signals(output.key_mode)?;
        }
        Ok(ALLOWANCE)
    }

    fn idle(&mut self, output: &Output) -> Result<Duration, Stop> {
        let time = self.stage.idle(&Sight(output))?;
        self.watch += time;
        self.take_signals(output.key_mode)?;
        Ok(time)
    }

    fn next_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    fn next_line(&mut self) -> Result<ScriptLine, Stop> {
        Ok(ScriptLine::Ended)
    }

    fn typist(&self) -> Typist {
        if self.stage.has_keyboard() { Typist::Keys } else { Typist::Nobody }
    }

    fn has_display(&self) -> bool {
        self.stage.has_keyboard()
    }

    fn transcribe(&mut self, text: &str) {
        self.stage.transcribe(text);
    }

    fn watch(&self) -> Duration {
        self.watch
    }
}

#[doc(hidden)]
impl Machine {
    pub fn on_stage(options: &Options, stage: Box<dyn Stage>) -> Self {
        Self::new(
            options,
            Box::new(Staged { stage, events: VecDeque::new(), watch: Duration::ZERO }),
        )
    }

    pub fn show_to<T>(&self, look: impl FnOnce(&Sight) -> T) -> T {
        look(&Sight(&self.hardware.output()))
    }

    /// What [`run`](crate::run) would print on standard output, and on standard error.
    pub fn reports_and_notes(&self) -> (Vec<String>, Vec<String>) {
        (self.results.iter().map(ToString::to_string).collect(), self.notes.clone())
    }
}
