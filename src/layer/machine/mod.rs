//! The emulated PC, which owns all of a program's state.

mod captions;

use crate::charset::CodePage;
use crate::clock::nanos;
use crate::devices::KeyMode;
use crate::graph::{Graph, Settings};
use crate::hardware::Hardware;
use crate::video::{Blink, Frame, Mode, Screen, TextMode, Video};
use crate::world::{Headless, Output, Typist, World};
use crate::{Crt, GraphError, MouseEvent, Options, Pacing, PcSpeed, Stop, Tone, TurboRng};
use std::fmt::Display;
use std::num::NonZeroU32;
use std::time::Duration;

/// The PC that a program runs on: a screen, a keyboard, a clock and random numbers.
///
/// It starts with a text screen. What is drawn shows at the next call that returns a [`Stop`].
pub struct Machine {
    pub(crate) hardware: Hardware,
    /// Lines for standard output, formatted only as they are printed, as one may be huge.
    pub(crate) results: Vec<Box<dyn Display + Send>>,
    /// Lines for standard error, kept until the terminal is free to show them.
    pub(crate) notes: Vec<String>,
    mode: Mode,
    shows_panel: bool,
    usual_panel_room: (usize, usize),
    settings: Settings,
    /// What was on the graphics screen when it was last closed.
    closed_picture: Option<Frame>,
    rng: TurboRng,
}

impl Machine {
    /// A PC that is plugged into a world of your own. Of `options` it heeds the mode, the code page,
    /// the seed, the language and the panel. The rest are for [`run`](crate::run).
    pub fn new(options: &Options, world: Box<dyn World>) -> Self {
        let mut hardware = Hardware::new(options.mode.adapter(), options.language, world);
        hardware.screen.text.code_page = options.code_page;
        hardware.screen.scrollback = options.prints_scrolled_rows.then(Default::default);
        hardware.caption.panel = (options.panel || options.page.is_some()).then(Vec::new);

        Self {
            hardware,
            results: Vec::new(),
            notes: Vec::new(),
            mode: options.mode,
            shows_panel: options.panel,
            usual_panel_room: options.panel_room(),
            settings: Settings::new(options.mode),
            closed_picture: None,
            rng: TurboRng::seeded(options.seed),
        }
    }

    /// A machine with no display, for testing a program. `script` stands for standard input.
    pub fn headless(mode: Mode, seed: u32, script: impl Into<Vec<u8>>) -> Self {
        let options = Options { mode, seed: Some(seed), ..Options::default() };
        Self::new(&options, Box::new(Headless::new(script.into())))
    }

    /// Gives a [`headless`](Self::headless) machine a panel.
    pub fn with_panel(mut self) -> Self {
        self.hardware.caption.panel = Some(Vec::new());
        self.shows_panel = true;
        self
    }

    /// What its world would be shown now, such as the last screen of a program that has ended.
    pub fn output(&self) -> Output<'_> {
        self.hardware.output()
    }

    /// The mode that [`Options::mode`] asks for.
    pub fn detect_graph(&self) -> Mode {
        self.mode
    }

    /// The one that [`Options::code_page`] asks for.
    pub fn code_page(&self) -> CodePage {
        self.hardware.screen.text.code_page
    }

    /// Switches to a black graphics screen with the default settings.
    /// This is Pascal's `SetGraphMode` as well.
    pub fn init_graph(&mut self, mode: Mode) {
        self.hardware.screen.show_graphics(mode);
        self.settings = Settings::new(mode);
    }

    /// Goes back to an empty text screen. This is Pascal's `RestoreCrtMode` as well.
    pub fn close_graph(&mut self) {
        if self.is_in_graphics() {
            self.closed_picture = Some(self.hardware.screen.frame(Blink::Still).into_owned());
        }
        self.hardware.screen.show_text(TextMode::Co80);
    }

    /// If the text screen is empty, brings back the picture that
    /// [`close_graph`](Self::close_graph) took away, so that it is the run's last screen.
    pub fn recall_picture(&mut self) {
        if self.is_in_graphics() || !self.hardware.screen.text.to_unicode().is_empty() {
            return;
        }
        if let Some(frame) = self.closed_picture.take() {
            self.init_graph(frame.mode);
            self.hardware.screen.graphics = Some(frame);
        }
    }

    /// Whether the screen is in a graphics mode.
    pub fn is_in_graphics(&self) -> bool {
        self.hardware.screen.graphics.is_some()
    }

    /// The Graph unit. On a text screen it first switches to the detected mode.
    #[inline]
    pub fn graph(&mut self) -> Graph<'_> {
        if !self.is_in_graphics() {
            self.init_graph(self.mode);
        }

        let Screen { graphics, pages, text, .. } = &mut self.hardware.screen;
        let frame = graphics.as_mut().expect("the screen is in a graphics mode");
        Graph {
            frame,
            pages,
            code_page: text.code_page,
            settings: &mut self.settings,
            clock: &mut self.hardware.clock,
        }
    }

    /// [`Graph::graph_result`], which can be asked here on a text screen too.
    pub fn graph_result(&mut self) -> GraphError {
        std::mem::take(&mut self.settings.result)
    }

    /// Sets what [`graph_result`](Self::graph_result) gives next.
    pub fn set_graph_result(&mut self, result: GraphError) {
        self.settings.result = result;
    }

    /// The Crt unit.
    pub fn crt(&mut self) -> Crt<'_> {
        Crt { hardware: &mut self.hardware }
    }

    /// The adapter's memory and ports.
    #[inline]
    pub fn video(&mut self) -> Video<'_> {
        Video { now: self.elapsed(), screen: &mut self.hardware.screen }
    }

    /// The oldest move or click of the mouse that has not been read. They arrive while time passes.
    ///
    /// ```
    /// # use retrobgi::*;
    /// # let mut pc = Machine::headless(Mode::VgaHi, 0, "");
    /// while let Some(MouseEvent { place, .. }) = pc.next_mouse_event() {
    ///     pc.show_pointer(Some(place));
    /// }
    /// ```
    pub fn next_mouse_event(&mut self) -> Option<MouseEvent> {
        self.hardware.screen.uses_mouse = true;
        self.hardware.mouse.take()
    }

    /// Shows the mouse pointer at a place, from where it follows the mouse, or hides it.
    pub fn show_pointer(&mut self, place: Option<(f32, f32)>) {
        self.hardware.screen.pointer = place;
    }

    /// The oldest press or release that has not been read, as the keyboard sends it: the key's
    /// [`scan_code`](crate::Key::scan_code), with 128 added for a release. It needs
    /// [`take_all_keys`](Self::take_all_keys).
    pub fn next_scan_code(&mut self) -> Option<u8> {
        self.hardware.keyboard.scan_codes.pop_front()
    }

    /// The same for the script's keys, which [`Crt`] can still read afterwards.
    pub fn next_scan_code_of_script(&mut self) -> Result<Option<u8>, Stop> {
        self.hardware.next_scan_code_of_script()
    }

    /// Sets what the speaker does from now on. [`Crt::sound`] is the easier way.
    ///
    /// ```
    /// # use retrobgi::*;
    /// # let mut pc = Machine::headless(Mode::VgaHi, 0, "");
    /// // A click.
    /// pc.set_speaker(Tone::Pushed);
    /// pc.delay(1)?;
    /// pc.set_speaker(Tone::Silent);
    /// # Ok::<(), Stop>(())
    /// ```
    pub fn set_speaker(&mut self, tone: Tone) {
        self.hardware.set_speaker(tone);
    }

    /// The generator behind `Random`, started from [`Options::seed`].
    pub fn rng(&mut self) -> &mut TurboRng {
        &mut self.rng
    }

    /// Shows the screen and waits. The drawing before it takes its time as well.
    pub fn delay(&mut self, milliseconds: u32) -> Result<(), Stop> {
        let time = Duration::from_millis(milliseconds.into());
        self.note_pacing(Pacing::Delay(time));
        self.wait(time)
    }

    /// `delay(0)`: call it in a long stretch with no other wait, to stay visible and stoppable.
    pub fn tick(&mut self) -> Result<(), Stop> {
        self.wait(Duration::ZERO)
    }

    /// [`delay`](Self::delay) for a time of any length. Waits of under a millisecond are saved up
    /// and shown together, so one costs less than drawing a pixel.
    #[inline]
    pub fn wait(&mut self, time: Duration) -> Result<(), Stop> {
        self.hardware.wait(time)
    }

    /// The emulated time that has passed so far, with the real time spent waiting for input.
    pub fn elapsed(&self) -> Duration {
        Duration::from_nanos(self.hardware.clock.elapsed)
    }

    /// Makes calls that wait return [`Stop::TimeUp`] once [`elapsed`](Self::elapsed) reaches `time`.
    pub fn stop_after(&mut self, time: Duration) {
        self.hardware.clock.limit = Some(nanos(time));
    }

    /// From now on drawing takes no emulated time, so that delays alone set the pace.
    pub fn draw_instantly(&mut self) {
        self.hardware.clock.free_drawing = true;
    }

    /// Makes drawing take the time that it does on so many of DOSBox's cycles. Without this, an
    /// EGA or a VGA is in a PC of 3,000 and a CGA in one of 315.
    pub fn set_cycles(&mut self, cycles: NonZeroU32) {
        self.set_pc_speed(PcSpeed::Cycles(cycles));
    }

    /// The same for any speed. The library times only drawing, and calculation is the program's to time.
    pub fn set_pc_speed(&mut self, speed: PcSpeed) {
        self.hardware.clock.speed = speed;
    }

    /// What the program or a person has set.
    #[inline]
    pub fn pc_speed(&self) -> PcSpeed {
        self.hardware.clock.speed
    }

    /// Helps the status line to suggest the right key for a wrong pace. [`delay`](Self::delay) and
    /// [`Crt::key_pressed`] do this by themselves.
    #[inline]
    pub fn note_pacing(&mut self, pacing: Pacing) {
        self.hardware.pace_judge.count(pacing);
    }

    /// How much time a program that calculates more slowly than it claims must let pass to keep up
    /// with its display. With none, it is always zero.
    #[inline]
    pub fn take_lag(&mut self) -> Duration {
        std::mem::take(&mut self.hardware.lag)
    }

    /// Whether a person can type to the program.
    pub fn has_keyboard(&self) -> bool {
        self.hardware.world.typist() != Typist::Nobody
    }

    /// From now on every [`Key`](crate::Key) reaches the program, Esc too. Ctrl-C and closing the
    /// window still stop it, F12 pauses it, and Ctrl-F11 and Ctrl-F12 change the speed.
    pub fn take_all_keys(&mut self) {
        self.hardware.keyboard.mode = KeyMode::All;
    }

    /// Gives Esc, Space and the arrows back to the presenter, until the program next reads a key.
    pub fn release_keys(&mut self) {
        self.hardware.keyboard.mode = KeyMode::Presenter;
    }
}
