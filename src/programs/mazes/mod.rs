//! Mazes: the grid, its place on the screen, and the readers of maze files.

pub mod grid;
pub mod layout;
pub mod read;

use crate::programs::words::words;
use grid::Cell;
use retrobgi::{Machine, Stop};

pub const NO_ROUTE: Stop = Stop::Halt(3);

/// How a program ends when the exit cannot be reached.
pub fn no_route(pc: &mut Machine, from: Cell, to: Cell) -> Stop {
    pc.note(format!("there is no route from {from} to {to}"));
    pc.hint(&(words(pc).no_route)(&from, &to));
    NO_ROUTE
}
