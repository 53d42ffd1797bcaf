//! The way to plug the PC into something: a window, a web page, a game loop of your own.
//!
//! Give [`Machine::new`](crate::Machine::new) a [`World`], and call your program with that machine.
//! Whenever the program lets time pass, the world gets to see the PC and to give it input.
//!
//! ```
//! use retrobgi::world::{Activity, Blink, Output, World};
//! use retrobgi::{Color, Machine, Options, Stop};
//! use std::time::Duration;
//!
//! /// Quits as soon as anything is drawn.
//! struct Impatient;
//!
//! impl World for Impatient {
//!     fn show(&mut self, output: &Output, _: Activity) -> Result<Duration, Stop> {
//!         let is_blank = output.picture(Blink::Still).pixels.iter().all(|&pixel| pixel == 0);
//!         if is_blank { Ok(Duration::ZERO) } else { Err(Stop::Quit) }
//!     }
//! }
//!
//! let mut pc = Machine::new(&Options::default(), Box::new(Impatient));
//! assert_eq!(pc.delay(10), Ok(()));
//! pc.graph().put_pixel(0, 0, Color::RED);
//! assert_eq!(pc.delay(10), Err(Stop::Quit));
//! ```
//!
//! `examples/game_loop.rs` has a world with a window and keys. The trait may gain methods that have
//! a default, and the types marked `non_exhaustive` may gain parts.

mod output;
mod stepper;

pub use crate::devices::{Note, Wave};
pub use crate::pace_advice::PaceAdvice;
pub use crate::speed::Turn;
pub use crate::video::Blink;
pub(crate) use output::Caption;
pub use output::{Output, Picture};
pub use stepper::{Step, StepKind, StepRequest, Stepper};

use crate::charset::CodePage;
use crate::script::Lines;
use crate::{Key, Language, MouseEvent, PanelLine, PcSpeed, Stop};
use std::io::Cursor;
use std::time::Duration;

/// What a PC is plugged into: something that shows its screen, lets time pass, and gives input.
/// An error from any of its methods ends the program.
pub trait World {
    /// Shows `output` during `activity`. Returns how much emulated time the PC may save up before
    /// it calls again, which is what makes a short wait cheap.
    fn show(&mut self, output: &Output, activity: Activity) -> Result<Duration, Stop>;

    /// Shows `output` for a moment in which the program waits for input. Returns how long that
    /// counts as. By default the moment is shown as a sixtieth of a second of running.
    fn idle(&mut self, output: &Output) -> Result<Duration, Stop> {
        let frame = Duration::from_secs(1) / 60;
        self.show(output, Activity::Running(frame))?;
        Ok(frame)
    }

    /// The oldest event that came during those two.
    fn next_event(&mut self) -> Option<Event> {
        None
    }

    /// Unlike events, a script's lines come only when they are asked for.
    fn next_line(&mut self) -> Result<ScriptLine, Stop> {
        Ok(ScriptLine::Ended)
    }

    /// How a person can type. With nobody, a wait for input fails once the script has ended.
    fn typist(&self) -> Typist {
        Typist::Nobody
    }

    /// Whether a person sees the screen.
    fn has_display(&self) -> bool {
        self.typist() == Typist::Keys
    }

    /// Takes the text that is given to [`Machine::transcribe`](crate::Machine::transcribe).
    fn transcribe(&mut self, _text: &str) {}

    /// What [`Stepper::is_paused`] says, if the world has one.
    fn is_paused(&self) -> bool {
        false
    }

    /// The columns and rows that the panel has wherever it is shown or saved, if it is.
    fn panel_room(&self) -> Option<(usize, usize)> {
        Some((PanelLine::COLUMNS, PanelLine::ROWS))
    }

    /// What a person's watch has counted, whatever the emulated speed. With none, the PC's own
    /// clock stands in, and so a run can be repeated exactly.
    fn watch(&self) -> Option<Duration> {
        None
    }
}

/// Why a [`World`] is shown the PC.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Activity {
    /// The program takes this much emulated time, with which real time must keep step.
    Running(Duration),
    /// The program has reached a place at which a single step ends.
    EndOfStep(Step),
    /// The program leaves so long for its panel to be read. That is no time of the PC's.
    Dwelling(Duration),
    /// The program is about to wait for input.
    Asking {
        /// Whether a key is there already.
        is_typed_ahead: bool,
    },
}

/// What a person has done.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A key was typed. Ctrl-C and Esc stop the program, as [`Key`] says.
    Pressed(Key),
    /// One of many keys that came at once. Unlike typed ones, they do not overflow the buffer.
    Pasted(Key),
    /// A key has gone down or up: its [`scan_code`](Key::scan_code), with [`Key::RELEASED`] for up.
    Scan(u8),
    /// The mouse has moved, or a button has.
    Mouse(MouseEvent),
    /// A person has chosen the PC's speed.
    PcSpeed(PcSpeed),
    /// A person wants the PC's next speed up or down.
    TurnPcSpeed(Turn),
    /// How far emulated time is behind a person's watch now.
    Lag(Duration),
}

/// What a [`World`] has of its script.
#[derive(Clone, Debug, PartialEq)]
pub enum ScriptLine {
    /// The next line, without its end.
    Ready(String),
    /// One may still come.
    NotYet,
    /// There are no more.
    Ended,
}

/// How a person can type.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Typist {
    /// Not at all.
    Nobody,
    /// With no display, a person may type the script's lines.
    Lines,
    /// Key by key, as [`Event`]s.
    Keys,
}

/// A world with nothing in it but a script.
pub(crate) struct Headless(Lines);

impl Headless {
    pub fn new(script: Vec<u8>) -> Self {
        Self(Lines::new(Cursor::new(script), CodePage::default(), Language::default()))
    }
}

impl World for Headless {
    fn show(&mut self, _: &Output, _: Activity) -> Result<Duration, Stop> {
        Ok(Duration::MAX)
    }

    fn next_line(&mut self) -> Result<ScriptLine, Stop> {
        Ok(self.0.next().transpose()?.map_or(ScriptLine::Ended, ScriptLine::Ready))
    }
}
