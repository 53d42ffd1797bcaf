//! Finds the maze among the arrays of a program.

use super::alphabet::{is_usual_sign, sign_of};
use super::code::{Language, Token, Tokens};
use super::counts::is_mostly;
use super::row::{Row, too_large};
use crate::language::{Message, Part, sentence};
use crate::programs::flaw::{Flaw, Place};
use crate::programs::mazes::grid::Maze;

/// How many tokens may come before a row's bracket, as `new int[]` does.
const MAX_PREFIX: usize = 4;

/// How many opening brackets are tried before the search is given up.
const MAX_BRACKETS: usize = 100_000;

/// A smaller array is more likely a list of directions or places.
pub fn is_sizeable(rows: &[Row]) -> bool {
    rows.len() > 2 && rows[0].signs.len() > 2
}

/// The first sizeable array, or else the first of all.
pub fn find(text: &str, warnings: &mut Vec<Message>) -> Result<Option<Vec<Row>>, Flaw> {
    if !['(', '[', '{'].iter().any(|&bracket| text.contains(bracket)) {
        return Ok(None);
    }
    let language = Language::of(text);
    match find_in(text, language, warnings)? {
        None if language == Language::Other => find_in(text, Language::Pascal, warnings),
        found => Ok(found),
    }
}

fn find_in(
    text: &str,
    language: Language,
    warnings: &mut Vec<Message>,
) -> Result<Option<Vec<Row>>, Flaw> {
    let mut tokens = Tokens::new(text, language);
    let mut chosen: Option<Vec<Row>> = None;

    for _ in 0..MAX_BRACKETS {
        if !tokens.any(|token| token == Token::Open) {
            break;
        }
        let array = Array::read(tokens.clone());
        if !array.looks_like_a_maze() {
            continue;
        }
        tokens = array.tokens;

        let is_better = chosen.is_none() || is_sizeable(&array.rows);
        if !is_better {
            continue;
        }
        if chosen.as_deref().is_some_and(is_sizeable) {
            let line = array.rows[0].line;
            warnings.push(sentence!(AnotherArray, line));
            break;
        }

        // A small array with a fault is likely no maze at all, unless the file ends with it.
        let ends_the_file = tokens.clone().nth(1).is_none();
        match array.fault {
            None => chosen = Some(array.rows),
            Some(fault) if is_sizeable(&array.rows) || ends_the_file => return Err(fault),
            Some(_) => {}
        }
    }
    Ok(chosen)
}

/// What follows an opening bracket, read on the chance that it is a maze.
struct Array<'a> {
    tokens: Tokens<'a>,
    rows: Vec<Row>,
    is_nested: bool,
    /// The first thing that is wrong, should it turn out to be one.
    fault: Option<Flaw>,
}

impl<'a> Array<'a> {
    fn read(tokens: Tokens<'a>) -> Self {
        let mut array = Self { tokens, rows: Vec::new(), fault: None, is_nested: false };
        let is_closed = array.read_rows();

        if let Some(first) = array.rows.first()
            && !is_closed
        {
            let cause = sentence!(ArrayUnclosed, first.line);
            array.fault.get_or_insert(Place::Line(array.tokens.line).has(cause));
        }
        array
    }

    /// Its rows are inner brackets, or strings, or else its lines. Says whether it was closed.
    fn read_rows(&mut self) -> bool {
        self.is_nested = self.row_bracket().is_some();
        if !self.is_nested {
            return self.read_cells();
        }

        while let Some(inside) = self.row_bracket() {
            self.tokens = inside;
            if !self.read_cells() {
                return false;
            }
            if self.tokens.clone().next() == Some(Token::Comma) {
                self.tokens.next();
            }
        }
        self.tokens.next() == Some(Token::Close)
    }

    /// The tokens inside the bracket that comes next, perhaps after a name such as `vec!`.
    fn row_bracket(&self) -> Option<Tokens<'a>> {
        let mut ahead = self.tokens.clone();
        for _ in 0..MAX_PREFIX {
            match ahead.next()? {
                Token::Open if ahead.clone().next() == Some(Token::Close) => _ = ahead.next(),
                Token::Open => return Some(ahead),
                Token::Other(name) if name.starts_with(char::is_alphabetic) => {}
                _ => return None,
            }
        }
        None
    }

    /// Reads up to the closing bracket, and says whether that came.
    fn read_cells(&mut self) -> bool {
        let is_flat = !self.is_nested;
        let mut starts_row = true;

        while let Some(token) = self.tokens.next() {
            let (text, is_string) = match token {
                Token::Close => return true,
                Token::Open => return false,
                Token::Comma => continue,
                Token::Semicolon => {
                    starts_row |= is_flat;
                    continue;
                }
                Token::Quoted(text) => (text, text.chars().nth(1).is_some()),
                Token::Other(text) => (text, false),
            };

            let line = self.tokens.line;
            let is_new_line = self.rows.last().is_some_and(|row| row.line != line);
            if starts_row || is_flat && (is_string || is_new_line) {
                self.rows.push(Row { line, signs: Vec::new() });
            }
            starts_row = false;

            if let Err(too_large) = self.add_to_last_row(text, is_string) {
                self.fault = Some(too_large);
                return false;
            }
        }
        false
    }

    /// A string is a cell for each character, and anything else one cell.
    fn add_to_last_row(&mut self, text: &str, is_string: bool) -> Result<(), Flaw> {
        let y = self.rows.len() - 1;
        let row = &mut self.rows[y];
        let x = row.signs.len();
        if x.max(y) >= Maze::MAX_SIDE {
            return Err(row.at(x, too_large()));
        }

        if is_string {
            row.signs.extend(text.chars().take(Maze::MAX_SIDE + 1));
            return Ok(());
        }
        match sign_of(text) {
            Ok(sign) => row.signs.push(sign),
            Err(cause) => {
                let place = Place::Cell { line: self.tokens.line, cell: x + 1 };
                self.fault.get_or_insert_with(|| place.has(cause.to_message()));
                row.signs.push('?');
            }
        }
        Ok(())
    }

    /// Most of its cells are signs for wall or floor, and it is more than a list of arguments.
    fn looks_like_a_maze(&self) -> bool {
        let signs = self.rows.iter().flat_map(|row| &row.signs).take(Maze::MAX_SIDE);
        is_mostly(signs.map(|&sign| is_usual_sign(sign) || "SE".contains(sign)))
            && (self.rows.len() > 1 || self.is_nested)
    }
}
