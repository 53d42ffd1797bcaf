//! Finds the maze among the arrays of a program.

use super::code::{Language, Token, Tokens};
use super::cut::sign_of;
use super::signs::is_usual_sign;
use super::{Row, at_cell, is_mostly, too_large};
use crate::mazes::grid::Maze;

/// How many tokens may come before a row's bracket, as `new int[]` does.
const MAX_PREFIX: usize = 4;

/// How many opening brackets are tried before the search is given up.
const MAX_BRACKETS: usize = 100_000;

/// A smaller array is more likely a list of directions or places.
pub fn is_sizeable(rows: &[Row]) -> bool {
    rows.len() > 2 && rows[0].signs.len() > 2
}

/// The first sizeable array, or else the first of all.
pub fn find(text: &str, warnings: &mut Vec<String>) -> Result<Option<Vec<Row>>, String> {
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
    warnings: &mut Vec<String>,
) -> Result<Option<Vec<Row>>, String> {
    let (mut tokens, mut chosen) = (Tokens::new(text, language), None::<Vec<Row>>);
    for _ in 0..MAX_BRACKETS {
        if !tokens.any(|token| token == Token::Open) {
            break;
        }
        let mut array =
            Array { tokens: tokens.clone(), rows: Vec::new(), fault: None, is_nested: false };
        let is_closed = array.read();
        if !array.looks_like_a_maze() {
            continue;
        }
        let line = array.rows[0].line;
        let has_sizeable = chosen.as_deref().is_some_and(is_sizeable);
        if has_sizeable && is_sizeable(&array.rows) {
            warnings.push(format!("line {line} has another array; only the first is read"));
            break;
        } else if !has_sizeable && (chosen.is_none() || is_sizeable(&array.rows)) {
            let unclosed =
                || format!("line {}: the array of line {line} is not closed", array.tokens.line);
            match array.fault.or((!is_closed).then(unclosed)) {
                Some(fault)
                    if is_sizeable(&array.rows) || array.tokens.clone().nth(1).is_none() =>
                {
                    return Err(fault);
                }
                Some(_) => {}
                None => chosen = Some(array.rows),
            }
        }
        tokens = array.tokens;
    }
    Ok(chosen)
}

/// What follows an opening bracket, read on the chance that it is a maze.
struct Array<'a> {
    tokens: Tokens<'a>,
    rows: Vec<Row>,
    is_nested: bool,
    /// The first thing that is wrong, should it turn out to be one.
    fault: Option<String>,
}

impl<'a> Array<'a> {
    /// Its rows are inner brackets, or strings, or else its lines. Says whether it was closed.
    fn read(&mut self) -> bool {
        self.is_nested = self.row_bracket().is_some();
        if !self.is_nested {
            return self.read_cells(true);
        }
        while let Some(inside) = self.row_bracket() {
            self.tokens = inside;
            if !self.read_cells(false) {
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
    fn read_cells(&mut self, lines_are_rows: bool) -> bool {
        let mut starts_row = true;
        while let Some(token) = self.tokens.next() {
            let line = self.tokens.line;
            let signs = match token {
                Token::Close => return true,
                Token::Open => return false,
                Token::Comma => continue,
                Token::Semicolon => {
                    starts_row = lines_are_rows;
                    continue;
                }
                Token::Quoted(text) if text.chars().nth(1).is_some() => {
                    starts_row |= lines_are_rows;
                    Ok(text.chars().take(Maze::MAX_SIDE + 1).collect())
                }
                Token::Quoted(cell) | Token::Other(cell) => sign_of(cell).map(|sign| vec![sign]),
            };
            let is_new_line =
                lines_are_rows && self.rows.last().is_some_and(|row| row.line != line);
            if std::mem::take(&mut starts_row) || is_new_line {
                self.rows.push(Row { line, signs: Vec::new() });
            }
            let height = self.rows.len();
            let row = &mut self.rows[height - 1];
            let length = row.signs.len();
            if length.max(height - 1) >= Maze::MAX_SIDE {
                self.fault = Some(row.at(length, too_large()));
                return false;
            }
            match signs {
                Ok(signs) => row.signs.extend(signs),
                Err(cause) => {
                    self.fault.get_or_insert_with(|| at_cell(line, length, cause));
                    row.signs.push('?');
                }
            }
        }
        false
    }

    /// Most of its cells are signs for wall or floor, and it is more than a list of arguments.
    fn looks_like_a_maze(&self) -> bool {
        let signs = self.rows.iter().flat_map(|row| &row.signs).take(Maze::MAX_SIDE);
        is_mostly(signs.map(|&sign| is_usual_sign(sign) || "SE".contains(sign)))
            && (self.rows.len() > 1 || self.is_nested)
    }
}
