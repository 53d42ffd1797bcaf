//! The maze that the arguments name, with its two ends.

use crate::arguments::MazeArgs;
use crate::files::{read_bytes, read_stream};
use crate::mazes::grid::{Cell, Maze};
use crate::mazes::read::{self, MazeFile};
use crate::messages::say;
use crate::textbook::pilas;
use retrobgi::TurboRng;
use std::path::Path;

const MAX_WARNINGS: usize = 10;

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
            wall: self.wall.or(before.wall),
            from: self.from.or(before.from),
            to: self.to.or(before.to),
        }
    }

    /// The file that the maze is read from, if it is one.
    pub fn file(&self) -> Option<&Path> {
        self.maze.as_deref().filter(|&name| name != "-" && random_size(name).is_none())
    }

    pub fn load(self, seed: Option<u32>, needs_exit: bool) -> Result<Puzzle, String> {
        let name = match self.maze.as_deref() {
            None => "the listing's maze".into(),
            Some(name) if name == "-" => "standard input".into(),
            Some(name) => name.display().to_string(),
        };
        let named = |message| format!("{name}: {message}");
        let mut file = self.read(seed).map_err(named)?;
        let ends = file.start(self.from, self.to).and_then(|from| {
            let has_exit = needs_exit || self.to.is_some();
            Ok((from, if has_exit { file.exit(self.to, from)? } else { from }))
        });
        file.warnings.into_iter().take(MAX_WARNINGS).for_each(|warning| say(&named(warning)));
        let (from, to) = ends.map_err(named)?;
        Ok(Puzzle { maze: file.maze, from, to })
    }

    fn read(&self, seed: Option<u32>) -> Result<MazeFile, String> {
        let bytes = match (&self.maze, self.maze.as_deref().and_then(random_size)) {
            (_, Some(size)) => return Ok(Maze::random(&mut TurboRng::seeded(seed), size?).into()),
            (None, _) => pilas::LABERINTO.into(),
            (Some(name), _) if name == "-" => read_stream(std::io::stdin(), read::MAX_BYTES)?,
            (Some(path), _) => read_bytes(path, read::MAX_BYTES)?,
        };
        MazeFile::read(bytes, self.wall.as_deref())
    }
}

/// The size that `random` or `random:9x7` asks for. `None` for any other name.
fn random_size(name: &Path) -> Option<Result<(i16, i16), String>> {
    let name = name.to_str()?.to_lowercase();
    if name == "random" {
        return Some(Ok(Maze::RANDOM_SIZE));
    }
    let side =
        |text: &str| text.parse().ok().filter(|side| (3..=Maze::MAX_SIDE as i16).contains(side));
    let size = name.strip_prefix("random:")?.split_once('x');
    let size = size.and_then(|(width, height)| Some((side(width)?, side(height)?)));
    Some(size.ok_or(format!(
        "expected a width and a height from 3 to {}, as in random:9x7",
        Maze::MAX_SIDE
    )))
}
