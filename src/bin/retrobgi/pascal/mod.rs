//! `retrobgi run`: Turbo Pascal 7, built in.
//!
//! A source goes through `syntax` (tokens), `check` (names and types), `tree` and `emit`
//! (instructions) to `vm`, which runs it with the `units` and the `pc`. `free_pascal` is the older way, through
//! an installed `fpc`, and `command.rs` chooses between the two.

mod check;
mod command;
mod emit;
mod explain;
mod free_pascal;
mod linked_in;
mod pc;
mod sentences;
mod supervise;
mod syntax;
#[cfg(test)]
mod tests;
mod tree;
mod units;
mod vm;

pub use command::{check, run};
