//! Chooses the start and the exit.

use super::MazeFile;
use crate::language::{Sentence, sentence};
use crate::programs::flaw::{Flaw, Place};
use crate::programs::mazes::grid::{Cell, Moves};
use std::collections::HashSet;

impl MazeFile {
    /// The start: as named, else as marked, else the first opening in the border.
    pub fn start(&self, named: Option<Cell>, exit: Option<Cell>) -> Result<Cell, Flaw> {
        let opening =
            || self.maze.openings().into_iter().find(|&cell| Some(cell) != exit.or(self.exit));
        self.checked(named.or(self.start).or_else(opening), Sentence::Start, "--from", 'S')
    }

    /// The exit: as named, else as marked, else the last opening in the border.
    pub fn exit(&mut self, named: Option<Cell>, start: Cell) -> Result<Cell, Flaw> {
        let given = named.or(self.exit);
        let opening = || self.maze.openings().into_iter().rfind(|&cell| cell != start);
        let exit = self.checked(given.or_else(opening), Sentence::Exit, "--to", 'E')?;

        if given.is_none() && self.are_in_one_gap(start, exit) {
            self.warnings.push(sentence!(EndsInOneGap, start, exit));
        }
        Ok(exit)
    }

    /// A field that is open over half the way round has no gap to speak of.
    fn are_in_one_gap(&self, start: Cell, exit: Cell) -> bool {
        let maze = &self.maze;
        let mut gap = HashSet::new();
        let mut unexplored = vec![exit];
        while let Some(cell) = unexplored.pop() {
            if maze.inwards(cell).is_some() && gap.insert(cell) {
                unexplored.extend(maze.neighbours(cell, Moves::Rook));
            }
        }

        let half_way_round = (maze.width + maze.height - 2) as usize;
        maze.width.min(maze.height) > 2 && gap.contains(&start) && gap.len() < half_way_round
    }

    fn checked(
        &self,
        cell: Option<Cell>,
        end: Sentence,
        flag: &str,
        letter: char,
    ) -> Result<Cell, Flaw> {
        let Some(cell) = cell else {
            let cause = sentence!(NoOpening, end, letter);
            return Err(Place::Whole.has(if self.may_be_inverted {
                sentence!(TwoSentences, cause, sentence!(IfInverted))
            } else {
                cause
            }));
        };

        let place = match self.lines.get(cell.y as usize) {
            Some(&line) if cell.x >= 0 => Place::Cell { line, cell: cell.x as usize + 1 },
            Some(&line) => Place::Line(line),
            None => Place::Whole,
        };

        let last = Cell { x: self.maze.width - 1, y: self.maze.height - 1 };
        match self.maze.slot(cell) {
            None => Err(place.has(sentence!(OffTheGrid, flag, cell, last))),
            Some(slot) if self.maze.walls[slot] => Err(place.has(sentence!(IsAWall, flag, cell))),
            Some(_) => Ok(cell),
        }
    }
}
