//! What the window and the terminal have in common.
// A build with neither of them has nothing that reads a view or makes an event.
#![cfg_attr(not(all(feature = "window", feature = "terminal")), allow(dead_code))]

use super::panel::Panel;
use crate::Modifiers;
use crate::video::{Blink, Screen};
use crate::world::Turn;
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
    /// These five are F11 and F12, which Turbo Pascal's Crt kept from a program.
    Pause,
    Speed(Turn),
    Cycles(Turn),
    FillScreen,
    Screenshot,
    Stop(Stop),
    /// What was shown is gone or has another size.
    Exposed,
}

impl MonitorEvent {
    pub fn of_function_key(number: u8, held: Modifiers) -> Option<Self> {
        let turn = if number == 11 { Turn::Down } else { Turn::Up };
        Some(match number {
            1..=10 => Self::Key(Key::Function(number).with(held)),
            11 | 12 if held.control => Self::Speed(turn),
            11 | 12 if held.shift => Self::Cycles(turn),
            11 => Self::FillScreen,
            12 if held.alt => Self::Screenshot,
            12 => Self::Pause,
            _ => return None,
        })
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
    /// Or goes back from that.
    fn fill_screen(&mut self) {}
    /// Does what Ctrl-Z does in a shell.
    fn suspend(&mut self) {}
    /// From now on the process exits with `code`, even if the display dies.
    fn outcome_stands(&mut self, _code: u8) {}
}
