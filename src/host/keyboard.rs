//! The keys that have been typed and not yet read.

use crate::Key;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// Keys past this many unread ones are lost, as they were past 15 on a PC.
const MAX_UNREAD_KEYS: usize = 1 << 20;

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
    unread: VecDeque<Key>,
    /// A key to drop, and until when.
    ignored: Option<(Key, Instant)>,
}

impl Keyboard {
    pub fn push(&mut self, key: Key) {
        if self.unread.len() < MAX_UNREAD_KEYS {
            self.unread.push_back(key);
        }
    }

    pub fn has_key(&self) -> bool {
        !self.unread.is_empty()
    }

    pub fn take(&mut self) -> Option<Key> {
        let ignored = self.ignored.filter(|&(_, until)| Instant::now() < until).map(|(key, _)| key);
        std::iter::from_fn(|| self.unread.pop_front()).find(|&key| Some(key) != ignored)
    }

    pub fn ignore(&mut self, key: Key, time: Duration) {
        self.ignored = Instant::now().checked_add(time).map(|until| (key, until));
    }
}
