//! A source as text, before it is compiled: its alphabet, and its strings and comments.

pub mod alphabet;
pub mod scanner;
