//! The one reader of maze files: it builds the grid cell by cell, and finds the ends.

mod formats;
#[cfg(test)]
mod tests;

use crate::mazes::grid::{Cell, Maze};

pub const MAX_BYTES: u64 = 64 << 20;

#[derive(Debug)]
pub struct MazeFile {
    pub maze: Maze,
    start: Option<Cell>,
    exit: Option<Cell>,
    /// The line that each row is on.
    lines: Vec<usize>,
}

#[derive(Clone, Copy)]
enum Tile {
    Wall,
    Floor,
    Start,
    Exit,
}

impl From<Maze> for MazeFile {
    fn from(maze: Maze) -> Self {
        Self { maze, start: None, exit: None, lines: Vec::new() }
    }
}

impl MazeFile {
    /// The start: as named, else `S`, else the first opening in the border.
    pub fn start(&self, named: Option<Cell>, exit: Option<Cell>) -> Result<Cell, String> {
        let opening =
            || self.maze.openings().into_iter().find(|&cell| Some(cell) != exit.or(self.exit));
        self.checked(named.or(self.start).or_else(opening), "start", "--from", 'S')
    }

    /// The exit: as named, else `E`, else the last opening in the border.
    pub fn exit(&self, named: Option<Cell>, start: Cell) -> Result<Cell, String> {
        let opening = || self.maze.openings().into_iter().rfind(|&cell| cell != start);
        self.checked(named.or(self.exit).or_else(opening), "exit", "--to", 'E')
    }

    fn checked(
        &self,
        cell: Option<Cell>,
        end: &str,
        flag: &str,
        letter: char,
    ) -> Result<Cell, String> {
        let Some(cell) = cell else {
            return Err(format!(
                "the border has no opening for the {end}: name the ends with --from X,Y and --to X,Y, \
                 or put an {letter} in a drawn maze"
            ));
        };
        let line = self.lines.get(cell.y as usize);
        let place = line
            .map(|line| format!("line {line}, cell {}: ", i32::from(cell.x) + 1))
            .unwrap_or_default();
        let last = Cell { x: self.maze.width - 1, y: self.maze.height - 1 };
        match self.maze.slot(cell) {
            None => {
                Err(format!("{place}{flag} {cell} is off the grid, which goes from 0,0 to {last}"))
            }
            Some(slot) if self.maze.walls[slot] => Err(format!("{place}{flag} {cell} is a wall")),
            Some(_) => Ok(cell),
        }
    }

    /// The cells so far of the row being read, which the maze's height does not count yet.
    fn row_length(&self) -> usize {
        self.maze.walls.len() - self.maze.width as usize * self.maze.height as usize
    }

    /// About the cell that would come next.
    fn error(&self, line: usize, cause: impl AsRef<str>) -> String {
        format!("line {line}, cell {}: {}", self.row_length() + 1, cause.as_ref())
    }

    fn push(&mut self, line: usize, tile: Tile) -> Result<(), String> {
        let cell = Cell { x: self.row_length() as i16, y: self.maze.height };
        if cell.x.max(cell.y) as usize >= Maze::MAX_SIDE {
            return Err(self.error(line, too_large()));
        } else if cell.y > 0 && cell.x == self.maze.width {
            return Err(self.error(
                line,
                format!("this row is longer than the {} cells of line {}", cell.x, self.lines[0]),
            ));
        }
        let repeated = match tile {
            Tile::Start => self.start.replace(cell).map(|_| "there is an S already"),
            Tile::Exit => self.exit.replace(cell).map(|_| "there is an E already"),
            Tile::Wall | Tile::Floor => None,
        };
        repeated.map_or(Ok(()), |cause| Err(self.error(line, cause)))?;
        self.maze.walls.push(matches!(tile, Tile::Wall));
        Ok(())
    }

    fn end_row(&mut self, line: usize) -> Result<(), String> {
        let (length, width) = (self.row_length() as i16, self.maze.width);
        if length < width {
            return Err(self.error(
                line,
                format!("this row has {length} cells, but line {} has {width}", self.lines[0]),
            ));
        }
        self.maze.width = length;
        self.maze.height += 1;
        self.lines.push(line);
        Ok(())
    }
}

fn too_large() -> String {
    format!("a maze has at most {} cells a side", Maze::MAX_SIDE)
}
