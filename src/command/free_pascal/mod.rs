//! `run --compiler fpc`: a program that Free Pascal compiles against our own units. It gets no new features.
//!
//! The compiled program is a child process. Its units send each call down a pipe, and this
//! process carries it out, so a crash in the program cannot take the display with it.

mod adapt;
mod compile;
mod crt;
mod files;
mod inbox;
mod serve;
mod sources;
mod table;
#[cfg(all(test, unix))]
mod tests;
mod units;
mod wire;

pub use compile::{Executable, compile};
pub use serve::serve;
pub use sources::Sources;
