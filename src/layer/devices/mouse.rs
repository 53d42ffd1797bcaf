//! The mouse's moves and clicks that have not been read yet.

use std::collections::VecDeque;

/// Older ones are forgotten.
const MAX_UNREAD: usize = 32;

/// The state of the mouse after it has moved, or a button has.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MouseEvent {
    /// Across and down, as fractions of the screen from 0 to 1.
    pub place: (f32, f32),
    /// Whether the left, the right and the middle button are down.
    pub buttons: [bool; 3],
}

impl MouseEvent {
    /// For a [`World`](crate::world::World) to report.
    pub fn new(place: (f32, f32), buttons: [bool; 3]) -> Self {
        Self { place, buttons }
    }
}

#[derive(Default)]
pub struct Mouse {
    unread: VecDeque<MouseEvent>,
}

impl Mouse {
    /// Of several moves only the last counts, but a click keeps the place where it began.
    pub fn report(&mut self, event: MouseEvent) {
        let alike = self.unread.iter().rev().take_while(|old| old.buttons == event.buttons);
        if alike.count() > 1 {
            self.unread.pop_back();
        }
        if self.unread.len() == MAX_UNREAD {
            self.unread.pop_front();
        }
        self.unread.push_back(event);
    }

    pub fn take(&mut self) -> Option<MouseEvent> {
        self.unread.pop_front()
    }
}
