//! The keys that have not been read yet, whether a person typed them or a script did.

use crate::Key;
use std::collections::VecDeque;
use std::time::Duration;

/// A key that is typed after so many unread ones is lost, which keeps a held key from piling up.
const BIOS_BUFFER: usize = 15;
const MAX_UNREAD_KEYS: usize = 1 << 20;

/// Older presses and releases are forgotten.
const MAX_UNREAD_SCAN_CODES: usize = 64;

/// Which keys belong to the program, from fewest to most.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum KeyMode {
    /// Space and the arrows steer the pace, and Esc quits.
    #[default]
    Presenter,
    /// Esc quits.
    Typing,
    All,
}

#[derive(Default)]
pub struct Keyboard {
    pub mode: KeyMode,
    pub script: Script,
    typed: VecDeque<Key>,
    pub scan_codes: VecDeque<u8>,
    /// A key to drop, and until when by the world's watch.
    ignored: Option<(Key, Duration)>,
}

/// How far the script has been read.
#[derive(Default)]
pub struct Script {
    pub lines_read: usize,
    pub has_ended: bool,
    /// Whether the script, and not a person, gave the last input.
    pub gave_last_input: bool,
    /// The latest line, as it was saved.
    line: String,
    pub next_line: Option<String>,
    /// The rest of a line that is being read key by key.
    pub keys: VecDeque<Key>,
    /// The rest of a line that is being read as presses and releases.
    pub scan_codes: VecDeque<u8>,
}

impl Keyboard {
    pub fn press(&mut self, key: Key) {
        if self.mode != KeyMode::All || self.typed.len() < BIOS_BUFFER {
            self.paste(key);
        }
    }

    pub fn paste(&mut self, key: Key) {
        if self.typed.len() < MAX_UNREAD_KEYS {
            self.typed.push_back(key);
        }
    }

    pub fn send(&mut self, scan_code: u8) {
        if self.scan_codes.len() == MAX_UNREAD_SCAN_CODES {
            self.scan_codes.pop_front();
        }
        self.scan_codes.push_back(scan_code);
    }

    pub fn has_typed_key(&self) -> bool {
        !self.typed.is_empty()
    }

    pub fn take_typed_key(&mut self, now: Duration) -> Option<Key> {
        while let Some(key) = self.typed.pop_front() {
            let is_ignored =
                self.ignored.is_some_and(|(ignored, until)| key == ignored && now < until);
            if !is_ignored {
                return Some(key);
            }
        }
        None
    }

    pub fn ignore(&mut self, key: Key, until: Duration) {
        self.ignored = Some((key, until));
    }

    /// Turns the script's latest line into keys.
    pub fn type_out_line(&mut self) {
        let line = match self.mode {
            KeyMode::All => self.script.line.clone(),
            _ => self.script.clean_line(),
        };
        self.script.keys.extend(line.chars().map(Key::typing));
        self.script.keys.push_back(Key::Enter);
    }

    /// The same, with a press and a release for each.
    pub fn press_out_line(&mut self) {
        let earlier = self.script.keys.len();
        self.type_out_line();

        let presses = self.script.keys.range(earlier..).filter_map(|key| key.scan_code());
        self.script.scan_codes.extend(presses.flat_map(|code| [code, code | Key::RELEASED]));
    }
}

impl Script {
    pub fn accept_next_line(&mut self) {
        let Some(line) = self.next_line.take() else { return };
        self.line = line;
        self.lines_read += 1;
        self.gave_last_input = true;
    }

    /// The latest line, trimmed and with `?` for control characters.
    pub fn clean_line(&self) -> String {
        self.line.trim().replace(char::is_control, "?")
    }
}
