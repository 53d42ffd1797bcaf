//! From a program's files to its tokens.

mod assembler;
mod directives;
mod error;
mod lexer;
mod literals;
mod sources;
mod token;

pub use assembler::AsmToken;
pub use directives::{MemorySizes, Switch, Switches};
pub use error::Refusal;
pub use lexer::Lexer;
pub use literals::code_in_source;
pub use sources::{FileId, Position, Sources};
pub use token::{Name, Symbol, Token, TokenKind};
