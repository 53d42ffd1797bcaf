//! What a world sees and hears of the PC.

use crate::devices::{KeyMode, Note, Speaker};
use crate::pace_advice::PaceAdvice;
use crate::video::{Blink, Screen};
use crate::{PanelLine, PcSpeed};
use std::time::Duration;

/// What a person sees and hears of the PC.
pub struct Output<'a> {
    pub(crate) screen: &'a Screen,
    pub(crate) speaker: &'a Speaker,
    pub(crate) caption: &'a Caption,
    pub(crate) key_mode: KeyMode,
    pub(crate) pc_speed: PcSpeed,
    pub(crate) pace_advice: Option<PaceAdvice>,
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
    /// Whether the program has ended, and its last screen waits for Enter.
    pub is_held: bool,
}

/// A screen in the adapter's own pixels. A monitor stretched it to 4:3.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Picture {
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// Red, green and blue.
    pub palette: Vec<[u8; 3]>,
    /// Places in the palette, row by row.
    pub pixels: Vec<u8>,
}

impl Output<'_> {
    /// A text screen is drawn too. With [`Blink::Still`] there is no mouse pointer.
    pub fn picture(&self, blink: Blink) -> Picture {
        let frame = match blink {
            Blink::Still => self.screen.frame(blink),
            Blink::On | Blink::Off => self.screen.frame_with_pointer(blink),
        };
        Picture {
            width: frame.bounds.width() as usize,
            height: frame.bounds.height() as usize,
            palette: frame.palette.shown(),
            pixels: frame.into_owned().pixels,
        }
    }

    /// The characters of a text screen.
    pub fn text(&self) -> Option<String> {
        self.screen.graphics.is_none().then(|| self.screen.shown_characters())
    }

    /// What the speaker does in the `time` of [`Activity::Running`](super::Activity::Running).
    pub fn notes(&self, time: Duration) -> impl Iterator<Item = Note> {
        self.speaker.notes(time)
    }

    /// What the program expects now, or how it ended.
    pub fn hint(&self) -> &str {
        &self.caption.hint
    }

    /// What the program has put in its [panel](crate::Machine::set_panel).
    pub fn panel(&self) -> &[PanelLine] {
        self.caption.panel.as_deref().unwrap_or_default()
    }

    /// Whether the program reads the mouse.
    pub fn uses_mouse(&self) -> bool {
        self.screen.uses_mouse
    }

    /// As the program or a person has set it.
    pub fn pc_speed(&self) -> PcSpeed {
        self.pc_speed
    }

    /// What to tell a person who watches at this multiple of the original's pace. Whoever has
    /// changed a speed knows how to, and is not told again.
    pub fn pace_advice(&self, speed: f64) -> Option<PaceAdvice> {
        self.pace_advice.filter(|advice| match advice {
            PaceAdvice::Drawing | PaceAdvice::TooFast => self.pc_speed == PcSpeed::Usual,
            PaceAdvice::Delays => speed == 1.0,
        })
    }
}
