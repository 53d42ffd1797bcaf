//! The programs' thinking, with no screen and no input or output.

pub mod bulls;
pub mod guesser;
pub mod maze;
pub mod pursuit;
pub mod wave;
