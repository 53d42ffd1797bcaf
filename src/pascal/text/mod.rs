//! A source as text, before it is compiled: its alphabet, and its strings and comments.

pub mod alphabet;
mod cyrillic;
pub mod scanner;
