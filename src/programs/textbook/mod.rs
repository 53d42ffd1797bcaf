//! The textbook's programs. A port keeps its listing's procedure names.

pub mod adivina;
pub mod pilas;
pub mod recursions;
mod trace;

use crate::programs::flaw::excerpt;
use crate::stack::deeper;
use retrobgi::{Crt, Stop};

/// The error for what was just read, which names its line if a script gave it.
fn bad_input(crt: &Crt, expected: &str, found: &str) -> Stop {
    let place = crt.script_line().map(|line| format!("script line {line}: ")).unwrap_or_default();
    Stop::Error(format!("{place}expected {expected}, found {}", excerpt(found)))
}
