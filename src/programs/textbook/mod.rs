//! The textbook's programs. A port keeps its listing's procedure names.

pub mod adivina;
pub mod pilas;
pub mod recursions;
mod trace;

use crate::programs::flaw::excerpt;
use retrobgi::{Crt, Stop};

/// The error for what was just read, which names its line if a script gave it.
fn bad_input(crt: &Crt, expected: &str, found: &str) -> Stop {
    let place = crt.script_line().map(|line| format!("script line {line}: ")).unwrap_or_default();
    Stop::Error(format!("{place}expected {expected}, found {}", excerpt(found)))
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
