//! The maze that the arguments name, with its two ends.

use crate::command::arguments::MazeArgs;
use crate::command::files::{read_bytes, read_stream};
use crate::command::messages::{Failure, say};
use crate::language::{Part, sentence, translate};
use crate::programs::flaw::{Flaw, Place};
use crate::programs::mazes::NO_ROUTE;
use crate::programs::mazes::grid::{Cell, Maze};
use crate::programs::mazes::read::{self, MazeFile};
use crate::programs::textbook::pilas;
use retrobgi::{Machine, Options, Stop, TurboRng};
use std::path::Path;

const MAX_WARNINGS: usize = 10;

pub struct Puzzle {
    pub maze: Maze,
    pub from: Cell,
    pub to: Cell,
    may_be_inverted: bool,
}

impl Puzzle {
    /// Passes on how a program ended. If it found no route, the file may have been misread.
    pub fn conclude(&self, pc: &mut Machine, ending: Result<(), Stop>) -> Result<(), Stop> {
        if self.may_be_inverted && ending == Err(NO_ROUTE) {
            pc.note(translate!(pc.language(), IfInverted));
        }
        ending
    }
}

/// What `--maze` names.
enum Origin<'a> {
    Listing,
    StandardInput,
    /// With its size, or what is wrong with that.
    Random(Result<(i16, i16), Flaw>),
    File(&'a Path),
}

impl MazeArgs {
    /// These, with the gaps filled by the ones that came before the program's name.
    pub fn or(self, before: Self) -> Self {
        Self {
            maze: self.maze.or(before.maze),
            wall: self.wall.or(before.wall),
            from: self.from.or(before.from),
            to: self.to.or(before.to),
            dead_ends: self.dead_ends.or(before.dead_ends),
        }
    }

    /// The file that the maze is read from, if it is one.
    pub fn file(&self) -> Option<&Path> {
        if let Origin::File(path) = self.origin() { Some(path) } else { None }
    }

    pub fn load(self, options: &Options, needs_exit: bool) -> Result<Puzzle, Failure> {
        let is_random = matches!(self.origin(), Origin::Random(_));
        if self.dead_ends.is_some() && (!is_random || self.from.is_some() || self.to.is_some()) {
            return Err(Failure::from(sentence!(DeadEndsMisplaced)));
        }

        let name = match self.origin() {
            Origin::Listing => sentence!(ListingsMaze),
            Origin::StandardInput => sentence!(StandardInput),
            _ => self.maze.clone().unwrap_or_default().display().to_message(),
        };

        let named = |flaw: Flaw| flaw.in_input(name.clone());
        let mut file = self.read(options.seed).map_err(named)?;
        let ends = file.start(self.from, self.to).and_then(|from| {
            let has_exit = needs_exit || self.to.is_some();
            Ok((from, if has_exit { file.exit(self.to, from)? } else { from }))
        });
        for warning in file.warnings.iter().take(MAX_WARNINGS) {
            say(&sentence!(About, name, *warning), options.language);
        }

        let (from, to) = ends.map_err(named)?;
        Ok(Puzzle { maze: file.maze, from, to, may_be_inverted: file.may_be_inverted })
    }

    fn origin(&self) -> Origin<'_> {
        match self.maze.as_deref() {
            None => Origin::Listing,
            Some(name) if name == "-" => Origin::StandardInput,
            Some(name) => random_size(name).map_or(Origin::File(name), Origin::Random),
        }
    }

    fn read(&self, seed: Option<u32>) -> Result<MazeFile, Flaw> {
        let bytes = match self.origin() {
            Origin::Random(size) => {
                let rng = &mut TurboRng::seeded(seed);
                return Ok(match self.dead_ends {
                    Some(wanted) => pilas::misleading::maze_with(wanted, rng, size?)?.into(),
                    None => Maze::random(rng, size?).into(),
                });
            }
            Origin::Listing => pilas::LABERINTO.into(),
            Origin::StandardInput => read_stream(std::io::stdin(), read::MAX_BYTES)?,
            Origin::File(path) => read_bytes(path, read::MAX_BYTES)?,
        };
        MazeFile::read(bytes, self.wall.as_deref())
    }
}

/// The size that `random` or `random:9x7` asks for. `None` for any other name.
fn random_size(name: &Path) -> Option<Result<(i16, i16), Flaw>> {
    let name = name.to_str()?.to_lowercase();
    if name == "random" {
        return Some(Ok(Maze::RANDOM_SIZE));
    }

    let side =
        |text: &str| text.parse().ok().filter(|side| (3..=Maze::MAX_SIDE as i16).contains(side));
    let size = name.strip_prefix("random:")?.split_once('x');
    let size = size.and_then(|(width, height)| Some((side(width)?, side(height)?)));
    let limit = Maze::MAX_SIDE;
    let expected = sentence!(BadRandomSize, limit);
    Some(size.ok_or(Place::Whole.has(expected)))
}
