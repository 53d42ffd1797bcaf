//! The tokens of a program or a unit. On the way it obeys the directives, and reads include files.

use super::Name;
use super::assembler::{self, AsmToken};
use super::directives::{Directives, Effect, Switches};
use super::error::Refusal;
use super::strays::{self, CURLY_QUOTES};
use super::token::{KEYWORDS, PUNCTUATION, Symbol, Token, TokenKind};
use super::{FileId, Position, Sources};
use crate::language::{Part, Sentence, sentence};
use crate::pascal::notes::{Note, Remedy};
use crate::pascal::text::lexer::{self, Kind};
use crate::pascal::text::literals::{self, Character, Number, take_while};
use retrobgi::charset::CodePage;
use std::rc::Rc;

/// As in Turbo Pascal. It is also what ends a file that includes itself.
const MAX_INCLUDE_DEPTH: usize = 15;

/// A file, and how far it has been read.
struct Cursor {
    text: Rc<str>,
    position: Position,
}

pub struct TokenStream {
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

impl TokenStream {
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
        let (kind, length) = self.skip_to_token(sources)?;
        let position = self.cursor.position;

        let kind = match kind {
            Kind::Number(number) => {
                self.cursor.skip(length);
                match number.map_err(|error| position.refuses(error.to_message()))? {
                    Number::Integer(value) => TokenKind::Integer(value),
                    Number::Real(value) => TokenKind::Real(value),
                }
            }
            Kind::Text(characters) => {
                self.cursor.skip(length);
                self.string(position, characters)?
            }
            Kind::Word => {
                let word = self.cursor.take(word);
                // Else the part before such a letter would be taken for an unknown name.
                match self.cursor.rest().chars().next() {
                    Some(c) if !c.is_ascii() && !c.is_whitespace() => return Err(self.stray(c)),
                    _ => word,
                }
            }
            Kind::Symbol(c) => self.cursor.take(punctuation).ok_or_else(|| self.stray(c))?,
            _ => TokenKind::EndOfFile,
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

    /// The token for a string that has been read from `start` on.
    fn string(
        &self,
        start: Position,
        characters: Result<Vec<Character>, Sentence>,
    ) -> Result<TokenKind, Refusal> {
        let characters = characters.map_err(|error| {
            let read = &self.cursor.text[start.offset as usize..self.offset() as usize];
            let closing = read.chars().rfind(|c| *c == '"' || CURLY_QUOTES.contains(c));
            start.refuses(match closing {
                Some(quote) if error == Sentence::StringUnclosed => sentence!(UnclosedBy, quote),
                _ => error.to_message(),
            })
        })?;
        Ok(TokenKind::Text(characters.iter().map(|one| one.code_in(self.code_page)).collect()))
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
        let characters = self.cursor.take(literals::string);
        self.string(caret, characters)
    }

    /// Passes blanks, comments, directives, the ends of include files, and what is not compiled.
    /// Returns the kind and the length of what comes then.
    fn skip_to_token(&mut self, sources: &mut Sources) -> Result<(Kind, usize), Refusal> {
        loop {
            let start = self.cursor.position;
            let text = self.cursor.text.clone();
            let lexeme = lexer::first(&text[start.offset as usize..]);
            let length = lexeme.text.len();

            match lexeme.kind {
                Kind::End => match self.including.pop() {
                    Some(outer) => self.cursor = outer,
                    None => return self.check_conditionals().map(|()| (Kind::End, 0)),
                },
                Kind::Blank => self.cursor.skip(length),
                Kind::Directive => {
                    self.cursor.skip(length);
                    self.obey(lexeme.directive(), start, sources)?;
                }
                Kind::UnclosedComment(close) => {
                    self.cursor.skip(length);
                    let cause = sentence!(CommentUnclosed, close, start.line);
                    return Err(self.cursor.position.refuses(cause));
                }
                _ if self.directives.is_skipping() => self.cursor.skip(length),
                kind => return Ok((kind, length)),
            }
        }
    }

    fn check_conditionals(&self) -> Result<(), Refusal> {
        match self.directives.open_conditional() {
            Some(open) => Err(self.cursor.position.refuses(sentence!(EndIfMissing, open.line))),
            None => Ok(()),
        }
    }

    fn obey(
        &mut self,
        directive: &str,
        start: Position,
        sources: &mut Sources,
    ) -> Result<(), Refusal> {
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
            let missing =
                || Note::from(sentence!(IncludeMissing, first_word)).with(Remedy::UnitFolder);
            return Err(
                place.refuses(sources.out_of_reach(first_word, ".pas").unwrap_or_else(missing))
            );
        };
        let file =
            sources.load(path).map_err(|flaw| place.refuses(sentence!(About, first_word, flaw)))?;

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
