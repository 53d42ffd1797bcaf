//! From a program's files to its tokens.

mod assembler;
mod directives;
mod error;
mod lexer;
mod literals;
mod sources;
mod strays;
mod token;

pub use crate::pascal::code::source::{FileId, Name, Position, Span};
pub use assembler::AsmToken;
pub use directives::{Switch, Switches};
pub use error::{CompileError, Diagnostic, Refusal};
pub use lexer::Lexer;
pub use sources::Sources;
pub use token::{Symbol, Token, TokenKind};
