//! The ways a maze is written: drawn, numbered, as a Pascal constant or as a Moving AI map.

use super::{MazeFile, Tile, too_large};
use crate::lexer::{Kind, Lexer, Mistake};
use crate::mazes::grid::Maze;
use crate::messages::excerpt;

const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// How far down a file a title may go on, or a Moving AI header end.
const MAX_PREAMBLE_LINES: usize = 1000;

/// A line's number, from 1, and its text.
type Line<'a> = (usize, &'a str);

impl MazeFile {
    pub fn read(text: &str) -> Result<Self, String> {
        let mut file = Self::from(Maze { width: 0, height: 0, walls: Vec::new() });
        let lines = (1..).zip(text.lines());
        if let Some(offset) = text.find('\0') {
            return Err(
                Mistake { offset, cause: "this is a binary file, not a maze".into() }.located(text)
            );
        } else if let Some(end) =
            lines.clone().take(MAX_PREAMBLE_LINES).position(|(_, line)| line.trim() == "map")
            && lines.clone().take(end).any(|(_, line)| line.trim().starts_with("width"))
        {
            file.read_moving_ai(lines.clone().take(end), lines.skip(end + 1))?;
        } else if let Some(offset) = find_constant(text) {
            file.read_constant(text, offset)?;
        } else {
            file.read_rows(lines)?;
        }
        if file.maze.walls.is_empty() {
            return Err(
                "line 1, cell 1: there is no maze here: expected rows of # and . or of 1 and 0"
                    .into(),
            );
        }
        Ok(file)
    }

    fn read_moving_ai<'a>(
        &mut self,
        header: impl Iterator<Item = Line<'a>>,
        rows: impl Iterator<Item = Line<'a>>,
    ) -> Result<(), String> {
        let mut claims = Vec::new();
        for (line, text) in header {
            if let Some((side @ ("width" | "height"), claim)) =
                text.trim().split_once(char::is_whitespace)
            {
                let size =
                    claim.trim().parse::<usize>().ok().filter(|&size| size <= Maze::MAX_SIDE);
                let refused = || {
                    format!("line {line}: the {side} is {}, but {}", excerpt(claim), too_large())
                };
                claims.push((line, side, size.ok_or_else(refused)?));
            }
        }
        for (line, row) in
            rows.map(|(line, row)| (line, row.trim())).filter(|(_, row)| !row.is_empty())
        {
            row.chars().try_for_each(|c| {
                self.push(line, if matches!(c, '.' | 'G' | 'S') { Tile::Floor } else { Tile::Wall })
            })?;
            self.end_row(line)?;
        }
        claims.into_iter().try_for_each(|(line, side, claim)| {
            let actual = if side == "width" { self.maze.width } else { self.maze.height };
            (actual as usize == claim)
                .then_some(())
                .ok_or(format!("line {line}: the {side} is {claim}, but the grid's is {actual}"))
        })
    }

    /// From just inside the outer bracket of `((1, 1), (0, 1))`.
    fn read_constant(&mut self, text: &str, offset: usize) -> Result<(), String> {
        let mut lexer = Lexer::new(text, offset);
        let syntax = |mistake: Mistake| mistake.located(text);
        let (mut line, mut counted) = (1, 0);
        loop {
            lexer.expect('(').map_err(syntax)?;
            loop {
                let token = lexer.token().map_err(syntax)?;
                line += text[std::mem::replace(&mut counted, token.offset)..token.offset]
                    .matches('\n')
                    .count();
                match token.kind {
                    Kind::Number(0) => self.push(line, Tile::Floor)?,
                    Kind::Number(1) => self.push(line, Tile::Wall)?,
                    _ => return Err(self.error(line, token.is_not("1 or 0").cause)),
                }
                if !lexer.accept(',').map_err(syntax)? {
                    break;
                }
            }
            lexer.expect(')').map_err(syntax)?;
            self.end_row(line)?;
            if !lexer.accept(',').map_err(syntax)? {
                return lexer.expect(')').map_err(syntax);
            }
        }
    }

    fn read_rows<'a>(&mut self, lines: impl Iterator<Item = Line<'a>>) -> Result<(), String> {
        let is_preamble =
            |&(line, text): &Line| is_blank(text) || line <= MAX_PREAMBLE_LINES && is_title(text);
        let (mut lines, is_filled) =
            (lines.skip_while(is_preamble), |(_, text): &Line| !is_blank(text));
        let mut rows: Vec<Line> = lines.by_ref().take(Maze::MAX_SIDE).collect();
        // The first cell that tells the two kinds apart decides for the file.
        let telling = rows
            .iter()
            .find_map(|(_, text)| text.chars().find(|c| matches!(c, '#' | '.' | '0' | '1')));
        if let Some('0' | '1') = telling {
            return rows
                .into_iter()
                .chain(lines)
                .filter(is_filled)
                .try_for_each(|row| self.read_numbered(row));
        }
        rows.extend(lines.find(is_filled));
        rows.truncate(rows.iter().rposition(is_filled).map_or(0, |last| last + 1));
        self.read_drawn(&rows)
    }

    /// Spaces are floor, except in a margin that is blank from top to bottom.
    fn read_drawn(&mut self, rows: &[Line]) -> Result<(), String> {
        let inked = || rows.iter().map(|(_, text)| text.trim_end()).filter(|text| !text.is_empty());
        let left = inked()
            .map(|text| text.len() - text.trim_start_matches([' ', '\t']).len())
            .min()
            .unwrap_or(0);
        let right = inked().map(str::len).max().unwrap_or(0);
        for &(line, text) in rows {
            let text = text.get(..right).unwrap_or(text).get(left..).unwrap_or_default();
            for c in text.chars() {
                let tile = match c {
                    '#' => Tile::Wall,
                    '.' | ' ' | '\u{a0}' => Tile::Floor,
                    'S' => Tile::Start,
                    'E' => Tile::Exit,
                    _ => {
                        return Err(self.error(
                            line,
                            format!("expected #, a dot, a space, S or E, found {c:?}"),
                        ));
                    }
                };
                self.push(line, tile)?;
            }
            self.end_row(line)?;
        }
        Ok(())
    }

    fn read_numbered(&mut self, (line, text): Line) -> Result<(), String> {
        let text = text.trim_matches(is_padding);
        let mut cell = |cell: &str| {
            let tile = match cell.trim_matches(|c: char| c == '"' || c.is_whitespace()) {
                "1" => Tile::Wall,
                "0" => Tile::Floor,
                "S" => Tile::Start,
                "E" => Tile::Exit,
                real if real.parse() == Ok(1.0) && real.contains(['.', 'e', 'E']) => Tile::Wall,
                real if real.parse() == Ok(0.0) && real.contains(['.', 'e', 'E']) => Tile::Floor,
                other => {
                    return Err(
                        self.error(line, format!("expected 1 or 0, found {}", excerpt(other)))
                    );
                }
            };
            self.push(line, tile)
        };
        if text.contains(SEPARATORS) {
            text.split(SEPARATORS).try_for_each(cell)?;
        } else if text.contains(char::is_whitespace) {
            text.split_whitespace().try_for_each(cell)?;
        } else {
            text.matches(|_| true).try_for_each(&mut cell)?;
        }
        self.end_row(line)
    }
}

/// Where a constant's first row starts: after the first `(` that is followed by `(` and a number.
fn find_constant(text: &str) -> Option<usize> {
    let opens_rows = |&offset: &usize| {
        let mut lexer = Lexer::new(&text[..text.floor_char_boundary(offset + 1000)], offset);
        lexer
            .expect('(')
            .and_then(|()| lexer.token())
            .is_ok_and(|token| matches!(token.kind, Kind::Number(_)))
    };
    text.match_indices('(').take(100).map(|(offset, _)| offset + 1).find(opens_rows)
}

fn is_padding(c: char) -> bool {
    c.is_whitespace() || c == '"' || SEPARATORS.contains(&c)
}

/// A spreadsheet saves an empty row as its separators.
fn is_blank(line: &str) -> bool {
    line.chars().all(is_padding)
}

/// A title is no more than half cells, or is words between `#`s. A row with a slip in it is neither.
fn is_title(line: &str) -> bool {
    let line = line.trim_matches(is_padding);
    let is_cell =
        |part: &str| matches!(part, "#" | "." | "S" | "E") || matches!(part.parse(), Ok(0.0 | 1.0));
    let mostly_cells = |parts: &mut dyn Iterator<Item = &str>| {
        let parts = parts.map(|part| part.trim_matches(is_padding)).filter(|part| !part.is_empty());
        parts.take(Maze::MAX_SIDE).map(|part| if is_cell(part) { 1 } else { -1 }).sum::<i32>() > 0
    };
    let is_word = |part: &str| part.len() > 2 && part.chars().all(char::is_alphabetic);
    let is_row = mostly_cells(&mut line.split(is_padding)) && line.contains(is_padding)
        || mostly_cells(&mut line.matches(|_| true));
    !is_row || line.starts_with('#') && line.split(' ').any(is_word)
}
