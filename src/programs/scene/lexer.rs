//! Splits a scene into Pascal's tokens.

use crate::programs::flaw::excerpt;
use retrobgi::charset::CodePage;

/// A mistake, and its place in the text in bytes.
#[derive(Debug)]
pub struct Mistake {
    pub offset: usize,
    pub cause: String,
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
    pub fn mistake(&self, cause: String) -> Mistake {
        Mistake { offset: self.offset, cause }
    }

    pub fn is_not(&self, expected: &str) -> Mistake {
        let found = if self.kind == TokenKind::End {
            "the end of the file".into()
        } else {
            excerpt(self.spelling)
        };
        self.mistake(format!("expected {expected}, found {found}"))
    }
}

#[derive(Clone)]
pub struct Lexer<'a> {
    text: &'a str,
    rest: &'a str,
    code_page: CodePage,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, code_page: CodePage) -> Self {
        Self { text, rest: text, code_page }
    }

    pub fn token(&mut self) -> Result<Token<'a>, Mistake> {
        self.skip_blanks()?;
        let offset = self.offset();
        let kind = match self.rest.chars().next() {
            None => TokenKind::End,
            Some('0'..='9' | '$') => TokenKind::Number(self.number()?),
            Some('\'' | '#') => TokenKind::Text(self.string()?),
            Some(c) if c.is_alphabetic() || c == '_' => {
                self.word();
                TokenKind::Name
            }
            Some(c) => {
                self.rest = &self.rest[c.len_utf8()..];
                TokenKind::Symbol(c)
            }
        };
        Ok(Token { kind, spelling: &self.text[offset..self.offset()], offset })
    }

    /// Takes `symbol` if it comes next.
    pub fn accept(&mut self, symbol: char) -> Result<bool, Mistake> {
        self.skip_blanks()?;
        Ok(self.strip(symbol))
    }

    pub fn expect(&mut self, symbol: char) -> Result<(), Mistake> {
        if self.accept(symbol)? {
            Ok(())
        } else {
            Err(self.token()?.is_not(&format!("'{symbol}'")))
        }
    }

    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    fn strip(&mut self, c: char) -> bool {
        let Some(rest) = self.rest.strip_prefix(c) else { return false };
        self.rest = rest;
        true
    }

    fn skip_blanks(&mut self) -> Result<(), Mistake> {
        loop {
            self.rest = self.rest.trim_start();
            let comments = [("{", "}"), ("(*", "*)")];
            let Some((open, close)) =
                comments.into_iter().find(|(open, _)| self.rest.starts_with(open))
            else {
                return Ok(());
            };
            let unclosed =
                || Mistake { offset: self.offset(), cause: "this comment is never closed".into() };
            self.rest = self.rest[open.len()..].split_once(close).ok_or_else(unclosed)?.1;
        }
    }

    fn word(&mut self) -> &'a str {
        let end = self.rest.find(|c: char| !c.is_alphanumeric() && c != '_');
        let (word, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest;
        word
    }

    fn number(&mut self) -> Result<i64, Mistake> {
        let offset = self.offset();
        let radix = if self.strip('$') { 16 } else { 10 };
        i64::from_str_radix(self.word(), radix).map_err(|_| {
            let spelling = excerpt(&self.text[offset..self.offset()]);
            Mistake { offset, cause: format!("{spelling} is not a number that Pascal can hold") }
        })
    }

    /// Quoted pieces and `#65` codes, run together. Two pieces in a row have a quote between them.
    fn string(&mut self) -> Result<Vec<u8>, Mistake> {
        let mut string = Vec::new();
        loop {
            let offset = self.offset();
            let mistake = |cause: &str| Mistake { offset, cause: cause.into() };
            if self.strip('#') {
                let code = u8::try_from(self.number()?)
                    .map_err(|_| mistake("a character code goes up to 255"))?;
                string.push(code);
            } else if self.strip('\'') {
                let (piece, rest) =
                    self.rest.split_at(self.rest.find(['\'', '\n']).unwrap_or(self.rest.len()));
                self.rest = rest
                    .strip_prefix('\'')
                    .ok_or_else(|| mistake("this string is never closed"))?;
                string.extend(piece.chars().map(|c| self.code_page.to_code(c)));
                if self.rest.starts_with('\'') {
                    string.push(b'\'');
                }
            } else {
                return Ok(string);
            }
        }
    }
}
