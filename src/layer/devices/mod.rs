//! The PC's devices, other than its screen.

mod keyboard;
mod mouse;
mod scan_codes;
mod speaker;
mod wave;

pub use keyboard::{KeyMode, Keyboard};
pub use mouse::{Mouse, MouseEvent};
pub use scan_codes::Modifiers;
pub use speaker::{Note, Speaker, Tone};
pub use wave::Wave;
