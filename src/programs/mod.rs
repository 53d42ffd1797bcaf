//! The programs that come with retrobgi. Each gets a `Machine`, and knows nothing of arguments,
//! files or real time.

pub mod buscarutas;
pub mod flaw;
pub mod mazes;
mod panels;
pub mod scene;
pub mod textbook;
