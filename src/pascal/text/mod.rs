//! A source as text, before it is compiled: its alphabet, and the lexer that cuts it up.

pub mod alphabet;
#[cfg_attr(not(any(target_family = "wasm", test)), expect(dead_code))]
pub mod cursor;
pub mod letters;
pub mod lexer;
pub mod literals;
mod readings;
