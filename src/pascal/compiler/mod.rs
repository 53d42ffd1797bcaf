//! From a program's files to its instructions: `syntax` makes tokens, `check` makes a `tree` of each
//! routine, and `emit` turns that into instructions.

mod check;
mod emit;
mod syntax;
mod tree;

pub use check::{Settings, compile};
pub use syntax::{Diagnostic, Sources};
