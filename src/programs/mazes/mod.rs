//! Mazes: the grid, its place on the screen, and the readers of maze files.

pub mod grid;
pub mod layout;
pub mod read;

use crate::language::translate;
use grid::Cell;
use retrobgi::{Machine, Stop};

pub const NO_ROUTE: Stop = Stop::Halt(3);

/// How a program ends when the exit cannot be reached.
pub fn no_route(pc: &mut Machine, from: Cell, to: Cell) -> Stop {
    pc.note(translate!(pc.language(), NoRouteNote, from, to));
    pc.hint(&translate!(pc.language(), NoRoute, &from, &to));
    NO_ROUTE
}
