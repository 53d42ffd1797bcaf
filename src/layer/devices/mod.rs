//! The PC's devices, other than its screen.

mod keyboard;
mod mouse;
pub mod scan_codes;
mod speaker;

pub use keyboard::{KeyMode, Keyboard};
pub use mouse::{Mouse, MouseEvent};
pub use speaker::{Note, Speaker, Tone};
