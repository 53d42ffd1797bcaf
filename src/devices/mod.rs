//! The PC's devices, other than its screen.

mod keyboard;

pub use keyboard::{KeyMode, Keyboard};
