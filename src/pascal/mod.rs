//! Turbo Pascal 7: source text in, calls on the layer out.
//!
//! It uses no real file, clock, environment, thread or process. A front end lends it those, through
//! `disk::Store`, `calls::batch::Streams` and `runner::RunOptions`. `docs/architecture.md` has
//! the order in which its parts may use one another.

pub mod calls;
pub mod code;
pub mod compiler;
pub mod debugger;
pub mod disk;
pub mod notes;
mod pc;
mod processor;
pub mod project;
pub mod runner;
pub mod text;
pub mod units;
