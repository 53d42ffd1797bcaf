//! From a program's files to its instructions: `syntax` makes tokens, `check` makes a `tree` of each
//! routine, and `emit` turns that into instructions. A `formula` is an expression that is calculated
//! with no instructions, for a debugger.

mod check;
mod emit;
#[cfg_attr(not(any(target_family = "wasm", test)), expect(dead_code))]
pub mod formula;
mod syntax;
mod tree;

#[cfg(any(target_family = "wasm", test))]
pub use check::questions;
pub use check::{Settings, compile};
pub use syntax::{Diagnostic, Sources};
