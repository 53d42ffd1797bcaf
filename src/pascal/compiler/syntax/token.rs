//! Pascal's tokens.

use super::directives::Switches;
use super::{Name, Position};
use crate::language::{Message, Part, sentence};
use std::fmt;
use std::rc::Rc;

#[derive(Clone)]
pub struct Token {
    pub kind: TokenKind,
    pub position: Position,
    /// The compiler's switches as they stood here.
    pub switches: Switches,
}

#[derive(Clone, PartialEq)]
pub enum TokenKind {
    Name(Name),
    Symbol(Symbol),
    Integer(i32),
    Real(f64),
    /// A string or a character, as the PC's codes.
    Text(Rc<[u8]>),
    EndOfFile,
}

/// Declares the symbols, and a table with the spellings of each kind.
macro_rules! symbols {
    ($($(#[$doc:meta])* $TABLE:ident { $($Symbol:ident $spelling:literal)* })*) => {
        /// A reserved word or a punctuation mark.
        #[derive(Clone, Copy, PartialEq)]
        pub enum Symbol {
            $($($Symbol,)*)*
        }

        $($(#[$doc])* pub const $TABLE: &[(Symbol, &str)] = &[$((Symbol::$Symbol, $spelling)),*];)*
    };
}

symbols! {
    KEYWORDS {
        And "and" Array "array" Asm "asm" Begin "begin" Case "case" Const "const"
        Constructor "constructor" Destructor "destructor" Div "div" Do "do" Downto "downto"
        Else "else" End "end" File "file" For "for" Function "function" Goto "goto" If "if"
        Implementation "implementation" In "in" Inherited "inherited" Inline "inline"
        Interface "interface" Label "label" Mod "mod" Nil "nil" Not "not" Object "object" Of "of"
        Or "or" Packed "packed" Procedure "procedure" Program "program" Record "record"
        Repeat "repeat" Set "set" Shl "shl" Shr "shr" String "string" Then "then" To "to"
        Type "type" Unit "unit" Until "until" Uses "uses" Var "var" While "while" With "with"
        Xor "xor"
    }
    /// A longer mark comes before one that it starts with.
    PUNCTUATION {
        Assign ":=" NotEqual "<>" AtMost "<=" AtLeast ">=" Range ".." OpenBracket "["
        CloseBracket "]" Open "(" Close ")" Plus "+" Minus "-" Times "*" Slash "/" Equal "="
        Less "<" Greater ">" Dot "." Comma "," Colon ":" Semicolon ";" Caret "^" At "@"
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let known = KEYWORDS.iter().chain(PUNCTUATION).find(|(symbol, _)| symbol == self);
        write!(f, "'{}'", known.map_or("", |(_, spelling)| spelling))
    }
}

impl Part for TokenKind {
    fn to_message(&self) -> Message {
        match self {
            Self::Name(name) => format!("'{name}'").to_message(),
            Self::Symbol(symbol) => symbol.to_message(),
            Self::Integer(number) => sentence!(TheNumber, number),
            Self::Real(_) => sentence!(RealNumber),
            Self::Text(_) => sentence!(AString),
            Self::EndOfFile => sentence!(EndOfFile),
        }
    }
}
