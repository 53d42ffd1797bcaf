//! The emulated PC, which owns all of a program's state.

use crate::clock::Clock;
use crate::graph::{Graph, Settings};
use crate::host::Host;
use crate::video::{Frame, Grid, Mode, Rect, Screen};
use crate::{Crt, Options, Stop, TurboRng};
use std::fmt::Display;
use std::time::Duration;

/// The PC that a program runs on: a screen, a keyboard, a clock and random numbers.
///
/// It starts with a text screen. What is drawn shows at the next call that returns a [`Stop`].
pub struct Machine {
    pub(crate) screen: Screen,
    pub(crate) clock: Clock,
    pub(crate) host: Host,
    /// Lines for standard output, formatted only as they are printed, as one may be huge.
    pub(crate) results: Vec<Box<dyn Display + Send>>,
    /// Lines for standard error, kept until the terminal is free to show them.
    pub(crate) notes: Vec<String>,
    mode: Mode,
    settings: Settings,
    rng: TurboRng,
}

impl Machine {
    pub(crate) fn new(options: &Options, host: Host) -> Self {
        Self {
            screen: Screen::default(),
            clock: Clock::default(),
            host,
            results: Vec::new(),
            notes: Vec::new(),
            mode: options.mode,
            settings: Settings::new(options.mode),
            rng: TurboRng::seeded(options.seed),
        }
    }

    /// A machine with no display, for testing a program. `script` stands for standard input.
    pub fn headless(mode: Mode, seed: u32, script: impl Into<Vec<u8>>) -> Self {
        let options = Options { mode, seed: Some(seed), ..Options::default() };
        let mut host = Host::default();
        host.script = crate::host::Script::new(std::io::Cursor::new(script.into()));
        Self::new(&options, host)
    }

    /// The mode that [`Options::mode`] asks for.
    pub fn detect_graph(&self) -> Mode {
        self.mode
    }

    /// Switches to a black graphics screen with the default settings.
    pub fn init_graph(&mut self, mode: Mode) {
        self.screen = Screen { graphics: Some(Frame::new(mode)), ..Screen::default() };
        self.settings = Settings::new(mode);
    }

    /// Goes back to an empty text screen.
    pub fn close_graph(&mut self) {
        self.screen = Screen::default();
        self.settings = Settings::new(self.mode);
    }

    /// The Graph unit. On a text screen it first switches to the detected mode.
    pub fn graph(&mut self) -> Graph<'_> {
        let frame = self.screen.graphics.get_or_insert_with(|| Frame::new(self.mode));
        Graph { frame, settings: &mut self.settings, clock: &mut self.clock }
    }

    /// The Crt unit.
    pub fn crt(&mut self) -> Crt<'_> {
        Crt { pc: self }
    }

    /// The generator behind `Random`, started from [`Options::seed`].
    pub fn rng(&mut self) -> &mut TurboRng {
        &mut self.rng
    }

    /// Shows the screen and waits. The drawing before it takes its time as well.
    pub fn delay(&mut self, milliseconds: u32) -> Result<(), Stop> {
        self.wait(Duration::from_millis(milliseconds.into()))
    }

    /// `delay(0)`: call it in a long stretch with no other wait, to stay visible and stoppable.
    pub fn tick(&mut self) -> Result<(), Stop> {
        self.wait(Duration::ZERO)
    }

    /// [`delay`](Self::delay) for a time of any length.
    pub fn wait(&mut self, time: Duration) -> Result<(), Stop> {
        self.host.pass(&self.screen, self.clock.take() + time)
    }

    /// The emulated time that has passed so far.
    pub fn elapsed(&self) -> Duration {
        self.host.elapsed
    }

    /// From now on drawing takes no emulated time, so that delays alone set the pace.
    pub fn draw_instantly(&mut self) {
        self.clock.free_drawing = true;
    }

    /// Says that `area` of the picture is a grid of squares, each `tile` pixels a side, so that a
    /// coarse display can keep them sharp.
    pub fn set_grid(&mut self, area: Rect, tile: i32) {
        self.screen.grid = Some(Grid { area, tile });
    }

    /// Gives Space and the arrows back to the presenter, after the program has read the keyboard.
    pub fn release_keys(&mut self) {
        self.host.set_presenter_keys(true);
    }

    /// Says in the status line what is expected now, or how things ended.
    pub fn hint(&mut self, hint: &str) {
        hint.clone_into(&mut self.host.hint);
    }

    /// Adds a line that goes to standard output when the program has ended.
    pub fn report(&mut self, line: impl Display + Send + 'static) {
        self.results.push(Box::new(line));
    }

    /// Adds a message that goes to standard error when the program has ended.
    pub fn note(&mut self, message: impl Into<String>) {
        self.notes.push(message.into());
    }
}
