//! What the window and the terminal have in common.
// A build with neither of them has nothing that reads a view or makes an event.
#![cfg_attr(not(all(feature = "window", feature = "terminal")), allow(dead_code))]

use super::panel::Panel;
use crate::devices::scan_codes::Modifiers;
use crate::video::{Blink, Screen};
use crate::{Key, MouseEvent, Stop};

/// A space that keeps a key beside its meaning.
pub const GLUE: &str = "\u{a0}";

/// All that there is to show.
pub struct View<'a> {
    pub screen: &'a Screen,
    pub blink: Blink,
    pub panel: Option<Panel<'a>>,
    /// The program's name and its mode.
    pub title: &'a str,
    /// The hint, and the keys that work. No row may end at a [`GLUE`] in it.
    pub status: &'a str,
}

impl View<'_> {
    /// The most rows that the status takes.
    pub const STATUS_ROWS: usize = 3;

    /// The status in rows of up to `columns` characters, broken at spaces.
    pub fn status_rows(&self, columns: usize) -> Vec<String> {
        let options =
            textwrap::Options::new(columns).word_splitter(textwrap::WordSplitter::NoHyphenation);
        let rows = textwrap::wrap(self.status, options);
        rows.iter().take(Self::STATUS_ROWS).map(|row| row.replace(GLUE, " ")).collect()
    }
}

#[derive(Debug, PartialEq)]
pub enum MonitorEvent {
    Key(Key),
    /// A key has gone down or up.
    Scan(u8),
    Mouse(MouseEvent),
    /// F12, and with Ctrl F11 or F12. Crt never gave a program these.
    Pause,
    Slower,
    Faster,
    Stop(Stop),
    /// What was shown is gone or has another size.
    Exposed,
}

impl MonitorEvent {
    pub fn of_function_key(number: u8, held: Modifiers) -> Option<Self> {
        match (number, held.control) {
            (1..=10, _) => Some(Self::Key(Key::Function(number).with(held))),
            (11, true) => Some(Self::Slower),
            (12, true) => Some(Self::Faster),
            (12, false) => Some(Self::Pause),
            _ => None,
        }
    }

    pub fn pressing(key: Key) -> Self {
        if key == Key::Control('C') { Self::Stop(Stop::Interrupted) } else { Self::Key(key) }
    }
}

pub trait Monitor {
    fn show(&mut self, view: &View) -> Result<(), Stop>;
    fn poll(&mut self) -> Result<Vec<MonitorEvent>, Stop>;
    fn has_keyboard(&self) -> bool {
        true
    }
    fn can_paste(&self) -> bool {
        false
    }
    /// The panel's columns and rows, if they are not the usual ones.
    fn panel_room(&self) -> Option<(usize, usize)> {
        None
    }
    /// Does what Ctrl-Z does in a shell.
    fn suspend(&mut self) {}
    /// From now on the process exits with `code`, even if the display dies.
    fn outcome_stands(&mut self, _code: u8) {}
}
