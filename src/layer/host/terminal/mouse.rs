//! The terminal's mouse, which reports by character cells.

use crate::MouseEvent;
use crossterm::event::{self, MouseButton, MouseEventKind};

/// Where the PC's screen is on the terminal, in cells.
#[derive(Clone, Copy, Default)]
pub struct Placement {
    pub columns: f32,
    pub rows: f32,
    /// How many of those rows have scrolled off the top.
    pub hidden_rows: f32,
}

#[derive(Default)]
pub struct Mouse {
    pub placement: Placement,
    buttons: [bool; 3],
}

impl Mouse {
    pub fn follow(&mut self, report: event::MouseEvent) -> MouseEvent {
        if let MouseEventKind::Down(button) | MouseEventKind::Up(button) = report.kind {
            let number = match button {
                MouseButton::Left => 0,
                MouseButton::Right => 1,
                MouseButton::Middle => 2,
            };
            self.buttons[number] = matches!(report.kind, MouseEventKind::Down(_));
        }

        let Placement { columns, rows, hidden_rows } = self.placement;
        let x = (f32::from(report.column) + 0.5) / columns;
        let y = (f32::from(report.row) + hidden_rows + 0.5) / rows;
        MouseEvent { place: (x.min(1.0), y.min(1.0)), buttons: self.buttons }
    }
}
