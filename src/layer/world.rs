//! All that the emulated PC knows of the world outside it.

use crate::charset::CodePage;
use crate::devices::{KeyMode, Speaker};
use crate::holdup::Holdup;
use crate::script::Lines;
use crate::video::Screen;
use crate::{Key, MouseEvent, PanelLine, Stop};
use std::io::Cursor;
use std::num::NonZeroU32;
use std::time::Duration;

/// What a PC is plugged into: something that shows its screen, lets time pass, and gives input.
pub trait World {
    /// Shows `output` during `activity`. Returns how much emulated time the PC may save up before
    /// it calls again, which is what makes a short wait cheap.
    fn show(&mut self, output: &Output, activity: Activity) -> Result<Duration, Stop>;

    /// Shows `output` for a moment in which input may come. Returns how long that counts as.
    fn idle(&mut self, output: &Output) -> Result<Duration, Stop>;

    /// The oldest event that came during those two.
    fn next_event(&mut self) -> Option<Event>;

    /// Unlike events, a script's lines come only when they are asked for.
    fn next_line(&mut self) -> Result<ScriptLine, Stop>;

    /// How a person can type, if at all.
    fn typist(&self) -> Typist;

    fn has_display(&self) -> bool {
        false
    }

    fn transcribe(&mut self, _text: &str) {}

    fn is_paused(&self) -> bool {
        false
    }

    /// The columns and rows that the panel has wherever it is shown or saved, if it is.
    fn panel_room(&self) -> Option<(usize, usize)> {
        Some((PanelLine::COLUMNS, PanelLine::ROWS))
    }

    fn pause_at_next_step(&mut self) {}

    /// What a person's watch has counted, whatever the emulated speed.
    fn watch(&self) -> Duration;
}

/// What a person sees and hears of the PC.
pub struct Output<'a> {
    pub screen: &'a Screen,
    pub speaker: &'a Speaker,
    pub caption: &'a Caption,
    pub key_mode: KeyMode,
    /// The PC's speed, if it is not the usual one.
    pub cycles: Option<NonZeroU32>,
    pub holdup: Option<Holdup>,
}

impl Output<'_> {
    /// Whoever has changed a speed knows how to, and is not told again.
    pub fn holdup_to_suggest(&self, speed: f64) -> Option<Holdup> {
        let is_unchanged = |holdup: &Holdup| match holdup {
            Holdup::Drawing => self.cycles.is_none(),
            Holdup::Delays => speed == 1.0,
        };
        self.holdup.filter(is_unchanged).filter(|_| self.key_mode == KeyMode::All)
    }
}

/// What a program says outside its emulated screen.
#[derive(Default)]
pub struct Caption {
    /// What it expects now, or how it ended.
    pub hint: String,
    /// Where it is, which shows during a pause.
    pub place: String,
    pub panel: Option<Vec<PanelLine>>,
    /// Whether those lines show how the run has ended.
    pub is_panel_last: bool,
    /// How many calls are open, if it says.
    pub depth: Option<usize>,
    /// Whether the program has ended, and its last screen waits for Enter.
    pub is_held: bool,
}

#[derive(Clone, Copy)]
pub enum Activity {
    /// The program takes this much emulated time, with which real time must keep step.
    Running(Duration),
    /// The program has reached a place at which a single step ends.
    EndOfStep(StepSize),
    /// The program leaves so long for its panel to be read. That is no time of the PC's.
    Dwelling(Duration),
    /// The program is about to wait for input.
    Asking { is_typed_ahead: bool },
}

/// A person can skip small steps, up to the next large one.
#[derive(Clone, Copy, PartialEq)]
pub enum StepSize {
    Small,
    Large,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Pressed(Key),
    /// One of many keys that came at once.
    Pasted(Key),
    /// A key has gone down or up.
    Scan(u8),
    Mouse(MouseEvent),
    /// A person has set the PC's speed, or given it back its usual one.
    Cycles(Option<NonZeroU32>),
    /// How far emulated time is behind a person's watch now.
    Lag(Duration),
}

pub enum ScriptLine {
    Ready(String),
    NotYet,
    Ended,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Typist {
    Nobody,
    /// With no display, a person may type the script's lines.
    Lines,
    Keys,
}

/// A world with nothing in it but a script.
pub struct Headless(Lines<Cursor<Vec<u8>>>);

impl Headless {
    pub fn new(script: Vec<u8>) -> Self {
        Self(Lines::new(Cursor::new(script), CodePage::default()))
    }
}

impl World for Headless {
    fn show(&mut self, _: &Output, _: Activity) -> Result<Duration, Stop> {
        Ok(Duration::MAX)
    }

    fn idle(&mut self, _: &Output) -> Result<Duration, Stop> {
        Ok(Duration::ZERO)
    }

    fn next_event(&mut self) -> Option<Event> {
        None
    }

    fn next_line(&mut self) -> Result<ScriptLine, Stop> {
        match self.0.next() {
            Some(line) => Ok(ScriptLine::Ready(line?)),
            None => Ok(ScriptLine::Ended),
        }
    }

    fn typist(&self) -> Typist {
        Typist::Nobody
    }

    fn watch(&self) -> Duration {
        Duration::ZERO
    }
}
