//! A scene's tokens, which are the lexemes of Pascal that it can use.

use crate::language::{Message, Part, Sentence, sentence};
use crate::pascal::text::lexer::{self, Kind, Lexeme};
use crate::pascal::text::literals::{Character, Number};
use crate::programs::flaw::excerpt;
use retrobgi::charset::CodePage;

/// A mistake, and its place in the text in bytes.
#[derive(Debug)]
pub struct Mistake {
    pub offset: usize,
    pub cause: Message,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TokenKind {
    Name,
    Number(i64),
    Text(Vec<u8>),
    Symbol(char),
    End,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub spelling: &'a str,
    /// In bytes, from the start of the text.
    pub offset: usize,
}

impl Token<'_> {
    pub fn mistake(&self, cause: Message) -> Mistake {
        Mistake { offset: self.offset, cause }
    }

    pub fn is_not(&self, expected: impl Part) -> Mistake {
        let is_end = self.kind == TokenKind::End;
        let found = if is_end { sentence!(EndOfFile) } else { excerpt(self.spelling) };
        self.mistake(sentence!(ExpectedFound, expected, found))
    }
}

#[derive(Clone)]
pub struct Tokens<'a> {
    text: &'a str,
    offset: usize,
    code_page: CodePage,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, code_page: CodePage) -> Self {
        Self { text, offset: 0, code_page }
    }

    pub fn token(&mut self) -> Result<Token<'a>, Mistake> {
        loop {
            let offset = self.offset;
            let Lexeme { kind, text: spelling } = lexer::first(&self.text[offset..]);
            self.offset += spelling.len();

            let kind = match kind {
                Kind::Blank | Kind::Directive => continue,
                Kind::UnclosedComment(_) => Err(sentence!(CommentNeverClosed)),
                Kind::Word => Ok(TokenKind::Name),
                Kind::Number(Ok(Number::Integer(value))) => Ok(TokenKind::Number(value.into())),
                Kind::Number(_) => Err(sentence!(UnfitNumber, excerpt(spelling))),
                Kind::Text(Ok(characters)) => self.codes_of(characters).map(TokenKind::Text),
                Kind::Text(Err(Sentence::StringUnclosed)) => Err(sentence!(StringNeverClosed)),
                Kind::Text(Err(cause)) => Err(cause.to_message()),
                Kind::Symbol(symbol) => Ok(TokenKind::Symbol(symbol)),
                Kind::End => Ok(TokenKind::End),
            };
            let kind = kind.map_err(|cause| Mistake { offset, cause })?;
            return Ok(Token { kind, spelling, offset });
        }
    }

    /// Takes `symbol` if it comes next.
    pub fn accept(&mut self, symbol: char) -> Result<bool, Mistake> {
        let token = self.token()?;
        let is_next = token.kind == TokenKind::Symbol(symbol);
        if !is_next {
            self.offset = token.offset;
        }
        Ok(is_next)
    }

    pub fn expect(&mut self, symbol: char) -> Result<(), Mistake> {
        if self.accept(symbol)? { Ok(()) } else { Err(self.token()?.is_not(format!("'{symbol}'"))) }
    }

    fn codes_of(&self, characters: Vec<Character>) -> Result<Vec<u8>, Message> {
        let code = |character| match character {
            Character::Quoted(c) => Ok(self.code_page.to_code(c)),
            Character::Code(code) => u8::try_from(code).map_err(|_| sentence!(CodeTooLarge)),
        };
        characters.into_iter().map(code).collect()
    }
}
