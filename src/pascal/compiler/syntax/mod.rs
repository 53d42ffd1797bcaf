//! From a program's files to its tokens.

mod assembler;
mod directives;
mod error;
mod sources;
mod strays;
mod token;
mod token_stream;

pub use crate::pascal::code::source::{FileId, Name, Position, Span};
pub use assembler::AsmToken;
pub use directives::{Switch, Switches};
pub use error::{CompileError, Diagnostic, Refusal};
pub use sources::Sources;
pub use token::{KEYWORDS, Symbol, Token, TokenKind};
pub use token_stream::TokenStream;
