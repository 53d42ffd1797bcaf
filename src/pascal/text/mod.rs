//! A source as text, before it is compiled: its alphabet, and the lexer that cuts it up.

pub mod alphabet;
pub mod letters;
pub mod lexer;
pub mod literals;
mod readings;
