//! Cuts a program or a unit into tokens, obeying its directives on the way.

use super::Name;
use super::assembler::{self, AsmToken};
use super::directives::{Directives, Effect, Switches};
use super::error::Refusal;
use super::literals::{self, take_while};
use super::strays::{self, CURLY_QUOTES};
use super::token::{KEYWORDS, PUNCTUATION, Symbol, Token, TokenKind};
use super::{FileId, Position, Sources};
use crate::pascal::compiler::sentences::{Part, Sentence, sentence};
use retrobgi::charset::CodePage;
use std::rc::Rc;

/// As in Turbo Pascal. It is also what ends a file that includes itself.
const MAX_INCLUDE_DEPTH: usize = 15;
const END_OF_FILE: char = '\x1A';

/// A file, and how far it has been read.
struct Cursor {
    text: Rc<str>,
    position: Position,
}

pub struct Lexer {
    pub directives: Directives,
    /// What `{$L}` has named, until the checker takes it.
    pub object_files: Vec<Vec<u8>>,
    cursor: Cursor,
    code_page: CodePage,
    /// The files that include the current one, outermost first.
    including: Vec<Cursor>,
}

impl Cursor {
    fn new(file: FileId, sources: &Sources) -> Self {
        Self {
            text: sources.file(file).text.clone(),
            position: Position { file, line: 1, offset: 0 },
        }
    }

    fn rest(&self) -> &str {
        &self.text[self.position.offset as usize..]
    }

    fn skip(&mut self, length: usize) {
        let line_ends =
            self.rest().as_bytes()[..length].iter().filter(|&&byte| byte == b'\n').count();
        self.position.line += line_ends as u32;
        self.position.offset += length as u32;
    }

    /// Lets `read` take what it wants off the rest of the text.
    fn take<T>(&mut self, read: impl FnOnce(&mut &str) -> T) -> T {
        let mut rest = self.rest();
        let taken = read(&mut rest);
        self.skip(self.rest().len() - rest.len());
        taken
    }
}

impl Lexer {
    pub fn new(file: FileId, sources: &Sources, switches: Switches) -> Self {
        Self {
            directives: Directives::new(switches),
            object_files: Vec::new(),
            cursor: Cursor::new(file, sources),
            code_page: sources.alphabet.screen(),
            including: Vec::new(),
        }
    }

    pub fn next_token(&mut self, sources: &mut Sources) -> Result<Token, Refusal> {
        self.skip_to_token(sources)?;
        let position = self.cursor.position;
        let refuse = |error: Sentence| position.refuses(error.to_message());

        let kind = match self.cursor.rest().chars().next() {
            None | Some(END_OF_FILE) => TokenKind::EndOfFile,
            Some('0'..='9' | '$') => self.cursor.take(literals::number).map_err(refuse)?,
            Some('\'' | '#') => self.string()?,
            Some('a'..='z' | 'A'..='Z' | '_') => {
                let word = self.cursor.take(word);
                // Else the part before such a letter would be taken for an unknown name.
                match self.cursor.rest().chars().next() {
                    Some(c) if !c.is_ascii() && !c.is_whitespace() => return Err(self.stray(c)),
                    _ => word,
                }
            }
            Some(other) => self.cursor.take(punctuation).ok_or_else(|| self.stray(other))?,
        };
        Ok(Token { kind, position, switches: self.directives.switches })
    }

    /// The offset just after the last token.
    pub fn offset(&self) -> u32 {
        self.cursor.position.offset
    }

    fn stray(&self, c: char) -> Refusal {
        self.cursor.position.refuses(strays::advice(c, self.cursor.rest()))
    }

    fn string(&mut self) -> Result<TokenKind, Refusal> {
        let start = self.cursor.position;
        self.cursor.take(|text| literals::string(text, self.code_page)).map_err(|error| {
            let read = &self.cursor.text[start.offset as usize..self.offset() as usize];
            let closing = read.chars().rfind(|c| *c == '"' || CURLY_QUOTES.contains(c));
            start.refuses(match closing {
                Some(quote) if error == Sentence::StringUnclosed => sentence!(UnclosedBy, quote),
                _ => error.to_message(),
            })
        })
    }

    pub fn next_asm_token(
        &mut self,
        sources: &mut Sources,
    ) -> Result<(AsmToken, Position), Refusal> {
        self.skip_to_token(sources)?;
        let position = self.cursor.position;
        let token = self.cursor.take(|text| assembler::token(text, self.code_page));
        Ok((token.ok_or_else(|| position.refuses(sentence!(ExpectedAssembler)))?, position))
    }

    /// Reads the caret that was the last token again, as the start of a character such as `^M`.
    /// Only the parser can tell that from a pointer type.
    pub fn control_character(&mut self, caret: Position) -> Result<TokenKind, Refusal> {
        self.cursor.position = caret;
        self.cursor
            .take(|text| literals::string(text, self.code_page))
            .map_err(|error| caret.refuses(error.to_message()))
    }

    /// Passes blanks, comments, directives, the ends of include files, and what is not compiled.
    fn skip_to_token(&mut self, sources: &mut Sources) -> Result<(), Refusal> {
        loop {
            let rest = self.cursor.rest();
            match rest.chars().next() {
                None | Some(END_OF_FILE) => match self.including.pop() {
                    Some(outer) => self.cursor = outer,
                    None => return self.check_conditionals(),
                },
                Some('{') => self.comment("{", "}", sources)?,
                Some('(') if rest.starts_with("(*") => self.comment("(*", "*)", sources)?,
                Some('/') if rest.starts_with("//") => {
                    self.cursor.skip(rest.find('\n').unwrap_or(rest.len()))
                }
                Some(c) if c <= ' ' || c.is_whitespace() => self.cursor.skip(c.len_utf8()),
                Some(_) if !self.directives.is_skipping() => return Ok(()),

                // Even in skipped text, a brace between quotes opens no comment.
                Some('\'') => {
                    self.cursor.skip(rest[1..].find(['\'', '\n']).map_or(rest.len(), |end| end + 2))
                }
                Some(c) => self.cursor.skip(c.len_utf8()),
            }
        }
    }

    fn check_conditionals(&self) -> Result<(), Refusal> {
        match self.directives.open_conditional() {
            Some(open) => Err(self.cursor.position.refuses(sentence!(EndIfMissing, open.line))),
            None => Ok(()),
        }
    }

    fn comment(&mut self, open: &str, close: &str, sources: &mut Sources) -> Result<(), Refusal> {
        let start = self.cursor.position;
        let text = self.cursor.text.clone();
        let Some((inside, _)) = text[start.offset as usize + open.len()..].split_once(close) else {
            self.cursor.skip(self.cursor.rest().len());
            let cause = sentence!(CommentUnclosed, close, start.line);
            return Err(self.cursor.position.refuses(cause));
        };
        self.cursor.skip(open.len() + inside.len() + close.len());

        let Some(directive) = inside.strip_prefix('$') else { return Ok(()) };
        match self.directives.obey(directive, start)? {
            Effect::None => Ok(()),
            Effect::Include(name) => self.include(name, start, sources),
            Effect::Link(name) => {
                self.object_files.extend(sources.read_object_file(name));
                Ok(())
            }
        }
    }

    fn include(
        &mut self,
        name: &str,
        place: Position,
        sources: &mut Sources,
    ) -> Result<(), Refusal> {
        if self.including.len() == MAX_INCLUDE_DEPTH {
            let cause = sentence!(IncludesTooDeep, MAX_INCLUDE_DEPTH);
            return Err(place.refuses(cause));
        }

        // A remark may follow the name.
        let first_word = name.split_whitespace().next().unwrap_or_default();
        let Some(path) = sources.find(name, ".pas").or_else(|| sources.find(first_word, ".pas"))
        else {
            return Err(place.refuses(match sources.refused_by_sandbox(first_word) {
                Some(path) => sentence!(OutsideSandbox, path),
                None => sentence!(IncludeMissing, first_word),
            }));
        };
        let file = sources
            .load(path)
            .map_err(|flaw| place.refuses(sentence!(Unreadable, first_word, flaw)))?;

        let outer = std::mem::replace(&mut self.cursor, Cursor::new(file, sources));
        self.including.push(outer);
        Ok(())
    }
}

fn word(text: &mut &str) -> TokenKind {
    let word = take_while(text, |byte| byte.is_ascii_alphanumeric() || byte == b'_');
    match KEYWORDS.iter().find(|(_, keyword)| keyword.eq_ignore_ascii_case(word)) {
        Some(&(symbol, _)) => TokenKind::Symbol(symbol),
        None => TokenKind::Name(Name::new(word)),
    }
}

fn punctuation(text: &mut &str) -> Option<TokenKind> {
    const DIGRAPHS: &[(Symbol, &str)] =
        &[(Symbol::OpenBracket, "(."), (Symbol::CloseBracket, ".)")];
    let &(symbol, spelling) =
        DIGRAPHS.iter().chain(PUNCTUATION).find(|(_, spelling)| text.starts_with(spelling))?;
    *text = &text[spelling.len()..];
    Some(TokenKind::Symbol(symbol))
}
