//! The programs. A port keeps its listing's procedure names.

pub mod adivina;
mod board;
pub mod buscarutas;
pub mod draw;
mod layout;
pub mod pilas;
pub mod recursions;

use crate::algo::maze::Cell;
use crate::{Machine, Stop};

fn no_route(pc: &mut Machine, from: Cell, to: Cell) -> Stop {
    pc.notes.push(format!("there is no route from {from} to {to}"));
    pc.hint("No route");
    Stop::Halt(3)
}

/// Runs one level of a recursion whose depth the user's input decides, on more stack if need be.
fn deeper<T>(level: impl FnOnce() -> T) -> T {
    // Out of line, so that the rare switch of stacks does not widen every level's frame.
    #[inline(never)]
    fn on_new_stack<T>(level: impl FnOnce() -> T) -> T {
        stacker::grow(4 << 20, level)
    }
    let has_room = stacker::remaining_stack().is_some_and(|bytes| bytes > 512 << 10);
    if has_room { level() } else { on_new_stack(level) }
}

#[cfg(test)]
fn reference(file: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/reference/{file}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}
