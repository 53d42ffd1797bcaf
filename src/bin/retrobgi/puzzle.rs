//! The maze that the arguments name, with its two ends.

use crate::arguments::MazeArgs;
use crate::files::read_text;
use crate::mazes::grid::{Cell, Maze};
use crate::mazes::read::{self, MazeFile};
use crate::textbook::pilas;
use retrobgi::TurboRng;

pub struct Puzzle {
    pub maze: Maze,
    pub from: Cell,
    pub to: Cell,
}

impl MazeArgs {
    /// These, with the gaps filled by the ones that came before the program's name.
    pub fn or(self, before: Self) -> Self {
        Self {
            maze: self.maze.or(before.maze),
            from: self.from.or(before.from),
            to: self.to.or(before.to),
        }
    }

    pub fn load(self, seed: Option<u32>, needs_exit: bool) -> Result<Puzzle, String> {
        let file = match &self.maze {
            None => MazeFile::read(pilas::LABERINTO),
            Some(name) if name.as_os_str().eq_ignore_ascii_case("random") => {
                Ok(Maze::random(&mut TurboRng::seeded(seed)).into())
            }
            Some(path) => read_text(path, read::MAX_BYTES).and_then(|text| MazeFile::read(&text)),
        };
        let puzzle = file.and_then(|file| {
            let from = file.start(self.from, self.to)?;
            let to = if needs_exit || self.to.is_some() { file.exit(self.to, from)? } else { from };
            Ok(Puzzle { maze: file.maze, from, to })
        });
        let name = self.maze.unwrap_or("the listing's maze".into());
        puzzle.map_err(|cause| format!("{}: {cause}", name.display()))
    }
}
