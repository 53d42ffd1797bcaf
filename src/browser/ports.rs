//! Runs a port with the page's choices, and turns its panel into rows that the page can lay out.

use super::files::Files;
use super::job::choices;
use super::reports::{Figures, Report};
use crate::language::{Message, Part};
use crate::programs::buscarutas;
use crate::programs::flaw::Flaw;
use crate::programs::mazes::grid::{Cell, Maze, Moves};
use crate::programs::mazes::read::MazeFile;
use crate::programs::textbook::recursions::{self, ScriptAuthor};
use crate::programs::textbook::{adivina, pilas};
use miniserde::{Deserialize, Serialize};
use retrobgi::{Machine, PanelLine, Stop, Swatch, TurboRng};
use ts_rs::TS;

/// In a random maze PILAS greys at least so many cells.
const DEAD_ENDS: usize = 30;

choices!(Port {
    Pilas "pilas" Adivina "adivina" Buscarutas "buscarutas"
    Fibonacci "fibonacci" Recursivo "recursivo" Hexadecimal "hexadecimal"
});
choices!(MazeOrigin { Listing "listing" Random "random" Own "own" });
choices!(Flood { Route "route" Fill "fill" Chase "chase" });
choices!(Strategy { First "first" Random "random" Best "best" });

#[derive(Deserialize, TS)]
pub struct PortChoice {
    pub name: Port,
    /// One's own is the first file.
    maze: MazeOrigin,
    maze_seed: u32,
    flood: Flood,
    diagonal: bool,
    strategy: Strategy,
}

impl Port {
    pub fn is_small_recursion(self) -> bool {
        matches!(self, Self::Fibonacci | Self::Recursivo | Self::Hexadecimal)
    }
}

pub fn run(choice: &PortChoice, files: &Files, pc: &mut Machine) -> Result<(), Stop> {
    if choice.name != Port::Pilas {
        Report::Figures(Figures::of(pc, &Message::NONE)).send();
    }

    match choice.name {
        Port::Pilas => {
            let (maze, ends) = maze_of(choice, files, pc)?;
            Report::Figures(Figures::of(pc, &pilas::figures(pc.detect_graph(), &maze))).send();
            pilas::run(pc, &maze, ends)
        }
        Port::Buscarutas => {
            let (maze, ends) = maze_of(choice, files, pc)?;
            let moves = if choice.diagonal { Moves::King } else { Moves::Rook };
            match choice.flood {
                Flood::Route => buscarutas::route(pc, &maze, moves, ends),
                Flood::Fill => buscarutas::fill(pc, &maze, moves, ends[0]),
                Flood::Chase => buscarutas::chase(pc, &maze, moves, ends),
            }
        }
        Port::Adivina => adivina::run(
            pc,
            match choice.strategy {
                Strategy::First => adivina::Strategy::First,
                Strategy::Random => adivina::Strategy::Random,
                Strategy::Best => adivina::Strategy::Best,
            },
        ),
        Port::Fibonacci => recursions::fibonacci_recursivo(pc, ScriptAuthor::Person),
        Port::Recursivo => recursions::recursivo(pc),
        Port::Hexadecimal => recursions::hexadecimal(pc, ScriptAuthor::Person),
    }
}

fn maze_of(
    choice: &PortChoice,
    files: &Files,
    pc: &mut Machine,
) -> Result<(Maze, [Cell; 2]), Stop> {
    let language = pc.language();
    let failed = |flaw: Flaw| Stop::Error(flaw.to_message().text_in(language));
    let rng = &mut TurboRng::new(choice.maze_seed);

    let file = match choice.maze {
        MazeOrigin::Listing => MazeFile::read(pilas::LABERINTO, None),
        MazeOrigin::Own => MazeFile::read(files.first_file(), None),
        MazeOrigin::Random => {
            pilas::misleading::maze_with(DEAD_ENDS, rng, Maze::RANDOM_SIZE).map(MazeFile::from)
        }
    };
    let mut file = file.map_err(failed)?;
    let from = file.start(None, None).map_err(failed)?;
    let needs_exit = choice.name == Port::Pilas || choice.flood != Flood::Fill;
    let to = if needs_exit { file.exit(None, from).map_err(failed)? } else { from };

    file.warnings.iter().take(3).for_each(|warning| pc.note(warning.text_in(language)));
    Ok((file.maze, [from, to]))
}

#[derive(Serialize, TS)]
pub struct PanelRow {
    role: Role,
    text: String,
    swatches: Vec<Sample>,
    /// Of a stack: its newest calls, and how many it has in all.
    calls: Vec<String>,
    count: usize,
}

#[derive(Serialize, TS)]
enum Role {
    Heading,
    Text,
    Key,
    Stack,
}

#[derive(Serialize, TS)]
struct Sample {
    pattern: Pattern,
    /// One of the 16 standard colours.
    color: u16,
}

#[derive(Serialize, TS)]
enum Pattern {
    Solid,
    Chequer,
    Dots,
    Ball,
}

impl PanelRow {
    pub fn of(line: &PanelLine) -> Option<Self> {
        let row = |role, text: &str| Self {
            role,
            text: text.into(),
            swatches: Vec::new(),
            calls: Vec::new(),
            count: 0,
        };
        Some(match line {
            PanelLine::Heading(text) => row(Role::Heading, text),
            PanelLine::Text(text) | PanelLine::AboutLabels(text) => row(Role::Text, text),
            PanelLine::Key(swatches, text) => Self {
                swatches: swatches.iter().filter_map(Sample::of).collect(),
                ..row(Role::Key, text)
            },
            PanelLine::Calls { newest, count } => {
                Self { calls: newest.clone(), count: *count, ..row(Role::Stack, "") }
            }
            _ => return None,
        })
    }
}

impl Sample {
    fn of(swatch: &Swatch) -> Option<Self> {
        let (pattern, color) = match *swatch {
            Swatch::Solid(color) => (Pattern::Solid, color),
            Swatch::Chequer(color) => (Pattern::Chequer, color),
            Swatch::Dots(color) => (Pattern::Dots, color),
            Swatch::Ball(color) => (Pattern::Ball, color),
            _ => return None,
        };
        Some(Self { pattern, color: color.0 })
    }
}
