//! How a program is run.

use crate::charset::CodePage;
use crate::video::Mode;
use crate::{Language, PanelLine, Speed};
use std::path::PathBuf;
use std::sync::{Arc, atomic::AtomicBool};

/// Where the screen is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Display {
    /// A window if one opens, else the terminal if standard output is one, else none.
    #[default]
    Auto,
    /// A resizable 4:3 window.
    Window,
    /// Colour half-blocks, or real characters for a text screen.
    Terminal,
    /// Nowhere: nothing sleeps, and the last text screen goes to standard output.
    None,
}

/// The settings of [`run`](crate::run). Start from `Options::default()` and change fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The program's name, for the window's title.
    pub title: String,
    /// The mode that graphics start in. The default is VGA's 640x480.
    pub mode: Mode,
    /// The screen's alphabet. The default is 437.
    pub code_page: CodePage,
    /// Where the screen is shown.
    pub display: Display,
    /// The pace. The default is the original's.
    pub speed: Speed,
    /// The picture in the window and in a GIF is this many times 640x480, from 1 (the default) to 8.
    pub scale: u8,
    /// `RandSeed`. With `None`, the default, every run differs.
    pub seed: Option<u32>,
    /// Whether the last screen stays until Enter, as it does by default.
    pub wait: bool,
    /// Where to save the last screen: as a PNG, or as text if the name ends in `.txt`.
    pub screenshot: Option<PathBuf>,
    /// Whether that PNG is stretched to 4:3 at [`scale`](Self::scale). By default it is not, and
    /// has one pixel for each of the adapter's.
    pub aspect: bool,
    /// Whether there is a panel beside the picture, for [`Machine::set_panel`](crate::Machine::set_panel).
    pub panel: bool,
    /// Whether that panel is twice as wide, and has room for lines of source under the picture.
    pub wide_panel: bool,
    /// Where to save the run as a web page, with the picture and the panel at each
    /// [`step`](crate::Machine::step).
    pub page: Option<PathBuf>,
    /// Whether the run pauses by itself at its first step.
    pub paused: bool,
    /// The language of the status line and the page.
    pub language: Language,
    /// Where to save the whole run as a GIF.
    pub record: Option<PathBuf>,
    /// Whether the speaker stays silent, as it does anyway with no display.
    pub mute: bool,
    /// Where to save the speaker as a WAV, on the same time line as [`record`](Self::record).
    pub record_sound: Option<PathBuf>,
    /// Where to save the text that is given to [`Machine::transcribe`](crate::Machine::transcribe).
    pub transcript: Option<PathBuf>,
    /// Whether the last text screen and the reports go to standard output, as they do by default.
    pub prints_results: bool,
    /// Whether the rows that scrolled off the top of a text screen go before those. By default they
    /// do not.
    pub prints_scrolled_rows: bool,
    /// Set this from a signal handler or a thread to end the run as Ctrl-C does.
    pub interrupt: Arc<AtomicBool>,
    pub(crate) is_side_by_side: bool,
}

impl Options {
    /// The largest [`scale`](Self::scale).
    pub const MAX_SCALE: u8 = 8;

    /// Whether [`screenshot`](Self::screenshot) names a file of text.
    pub fn is_screenshot_text(&self) -> bool {
        let extension = self.screenshot.as_ref().and_then(|path| path.extension());
        extension.is_some_and(|extension| extension.eq_ignore_ascii_case("txt"))
    }

    /// With no pace to keep, a recording has the original's.
    pub(crate) fn recording_speed(&self) -> f64 {
        if self.speed == Speed::MAX { 1.0 } else { self.speed.0 }
    }

    /// The panel's columns and rows, in all but a terminal.
    pub(crate) fn panel_room(&self) -> (usize, usize) {
        (PanelLine::COLUMNS * if self.wide_panel { 2 } else { 1 }, PanelLine::ROWS)
    }

    pub(crate) fn window_scale(&self) -> usize {
        self.scale.clamp(1, Self::MAX_SCALE).into()
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            title: "retrobgi".into(),
            mode: Mode::default(),
            code_page: CodePage::default(),
            display: Display::default(),
            speed: Speed(1.0),
            scale: 1,
            seed: None,
            wait: true,
            screenshot: None,
            aspect: false,
            panel: false,
            wide_panel: false,
            page: None,
            paused: false,
            language: Language::default(),
            record: None,
            mute: false,
            record_sound: None,
            transcript: None,
            prints_results: true,
            prints_scrolled_rows: false,
            interrupt: Arc::default(),
            is_side_by_side: false,
        }
    }
}
