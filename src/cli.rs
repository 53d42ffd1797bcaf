//! The command line: its arguments, and the files that they name.

use crate::algo::guesser::Strategy;
use crate::algo::maze::{Cell, Maze, Moves};
use crate::host::{cannot_write, printable};
use crate::input::{self, maze::MazeFile};
use crate::programs::{adivina, buscarutas, draw::Scene, pilas, recursions};
use crate::run::{exit, run};
use crate::{Display, Mode, Options, Speed, Stop, TurboRng};
use clap::{Args, Parser, Subcommand, ValueEnum};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const AFTER_HELP: &str = "\
Examples:
  retrobgi --mode ega                         the ball solves the maze on an EGA
  retrobgi --display none --record pilas.gif  the same on a VGA, into a GIF
  retrobgi buscarutas --maze random           the shortest route through a new maze
  retrobgi adivina --strategy best            the number game at its strongest
  retrobgi adivina --seed 7 < game.txt        the game from a script, a line for each thing asked
  retrobgi draw examples/harbour.scene        Graph calls from a file

Keys: Space pauses, Up and Down change the speed, Enter finishes, Esc quits.

Exit codes:
  0    finished, or the user quit
  1    the player cheated, and nothing else
  2    an error
  3    the maze has no route
  130  Ctrl-C";

/// DOS-era Turbo Pascal programs on emulated CGA, EGA and VGA, with Borland's own pixels
#[derive(Parser)]
#[command(name = "retrobgi", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    program: Option<Program>,
    #[command(flatten)]
    maze: MazeArgs,
    #[command(flatten, next_help_heading = "Options of every program")]
    shared: SharedArgs,
}

#[derive(Subcommand)]
enum Program {
    /// A ball solves a maze by recursion (the default)
    Pilas(MazeArgs),
    /// The number game, which exits with 1 if you cheat
    Adivina {
        /// How the machine guesses
        #[arg(long, value_enum, ignore_case = true, default_value_t)]
        strategy: Strategy,
    },
    /// A flood finds the shortest route through a maze
    Buscarutas {
        #[command(flatten)]
        maze: MazeArgs,
        /// Move diagonally too, but never past a wall's corner
        #[arg(long)]
        diagonal: bool,
        /// Fill the region around --from instead
        #[arg(long, conflicts_with = "chase")]
        fill: bool,
        /// Catch a moving target, which W, A, S and D steer
        #[arg(long)]
        chase: bool,
    },
    /// Counts the calls of a recursive Fibonacci function
    Fibonacci,
    /// Writes a line backwards by recursion
    Recursivo,
    /// Writes a number in hexadecimal by recursion
    Hexadecimal,
    /// Shows a file of Graph calls
    Draw {
        /// Calls as in a Pascal listing, such as: Circle(320, 240, 100);
        file: PathBuf,
    },
}

#[derive(Args, Default, PartialEq)]
struct MazeArgs {
    /// Rows of # and dots or of 1 and 0, a Pascal constant or a Moving AI map [default: the listing's]
    #[arg(long, value_name = "FILE|random")]
    maze: Option<PathBuf>,
    /// The start's column and row, from 0 [default: S, or the first opening in the border]
    #[arg(long, value_name = "X,Y", value_parser = cell, allow_hyphen_values = true)]
    from: Option<Cell>,
    /// The exit's column and row [default: E, or the last opening in the border]
    #[arg(long, value_name = "X,Y", value_parser = cell, allow_hyphen_values = true)]
    to: Option<Cell>,
}

#[derive(Args)]
struct SharedArgs {
    /// The graphics adapter
    #[arg(long, global = true, ignore_case = true, default_value = "vga")]
    mode: AdapterName,
    /// With --mode cga: four colours at 320x200, or mono at 640x200 [default: c3]
    #[arg(long, global = true, ignore_case = true)]
    palette: Option<PaletteName>,
    /// Where to show it; auto is the first of the others that works
    #[arg(long, global = true, ignore_case = true, default_value = "auto")]
    display: DisplayName,
    /// A multiple of the original's pace
    #[arg(long, global = true, value_name = "X|max", value_parser = speed, default_value = "1", allow_negative_numbers = true)]
    speed: Speed,
    /// Open the window at N times 640x480
    #[arg(long, global = true, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=i64::from(Options::MAX_SCALE)))]
    scale: u8,
    /// Make every random choice repeatable, as RandSeed := N did
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(i64).range(i64::from(i32::MIN)..=i64::from(u32::MAX)))]
    seed: Option<i64>,
    /// Exit at the end without waiting for Enter
    #[arg(long, global = true)]
    no_wait: bool,
    /// Save the last screen
    #[arg(long, global = true, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
    /// Save the whole run
    #[arg(long, global = true, value_name = "FILE.gif")]
    record: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum AdapterName {
    Cga,
    Ega,
    Vga,
}

#[derive(Clone, Copy, ValueEnum)]
enum PaletteName {
    C0,
    C1,
    C2,
    C3,
    Mono,
}

#[derive(Clone, Copy, ValueEnum)]
enum DisplayName {
    Auto,
    Window,
    Terminal,
    None,
}

fn cell(text: &str) -> Result<Cell, String> {
    let cell = text
        .split_once(',')
        .and_then(|(x, y)| Some(Cell { x: x.trim().parse().ok()?, y: y.trim().parse().ok()? }));
    cell.ok_or(format!("expected a column and a row from 0 to {}, such as 0,1", Maze::MAX_SIDE - 1))
}

fn speed(text: &str) -> Result<Speed, &'static str> {
    let speed = if text.eq_ignore_ascii_case("max") {
        Some(Speed::MAX)
    } else {
        text.parse().ok().and_then(Speed::new)
    };
    speed.ok_or("expected max, or a number from 0.001 up")
}

/// The whole of the `retrobgi` command.
pub fn main() -> ExitCode {
    match Cli::try_parse() {
        Ok(cli) => cli.run().unwrap_or_else(|message| exit(&Err(Stop::Error(message)))),
        Err(help) if !help.use_stderr() => {
            exit(&help.print().map_err(|error| cannot_write("standard output", error)))
        }
        Err(error) => {
            // clap quotes the arguments as they came.
            let lines: Vec<String> = error.to_string().lines().map(printable).collect();
            let _ = writeln!(io::stderr(), "{}", lines.join("\n"));
            Stop::ERROR_CODE.into()
        }
    }
}

impl Cli {
    fn run(self) -> Result<ExitCode, String> {
        let (options, before) = (self.shared.options()?, self.maze);
        let seed = options.seed;
        Ok(match self.program.unwrap_or(Program::Pilas(MazeArgs::default())) {
            Program::Pilas(args) => {
                let Puzzle { maze, from, to } = args.or(before).load(seed, true)?;
                let layout = pilas::layout(options.mode, &maze)?;
                launch("pilas", options, |pc| pilas::run(pc, &maze, layout, [from, to]))
            }
            Program::Buscarutas { maze, diagonal, fill, chase } => {
                let Puzzle { maze, from, to } = maze.or(before).load(seed, !fill)?;
                let moves = if diagonal { Moves::King } else { Moves::Rook };
                launch("buscarutas", options, |pc| match (fill, chase) {
                    (true, _) => buscarutas::fill(pc, &maze, moves, from),
                    (_, true) => buscarutas::chase(pc, &maze, moves, [from, to]),
                    _ => buscarutas::route(pc, &maze, moves, [from, to]),
                })
            }
            _ if before != MazeArgs::default() => {
                Err("--maze, --from and --to are for pilas and buscarutas")?
            }
            Program::Adivina { strategy } => {
                launch("adivina", options, |pc| adivina::run(pc, strategy))
            }
            Program::Fibonacci => launch("fibonacci", options, recursions::fibonacci_recursivo),
            Program::Recursivo => launch("recursivo", options, recursions::recursivo),
            Program::Hexadecimal => launch("hexadecimal", options, recursions::hexadecimal),
            Program::Draw { file } => {
                let scene = read_text(&file, input::scene::MAX_BYTES).and_then(Scene::check);
                let scene = scene.map_err(|cause| format!("{}: {cause}", file.display()))?;
                launch("draw", options, |pc| scene.run(pc))
            }
        })
    }
}

/// From here on a signal stops the program in good order, with its files saved and the terminal restored.
fn launch(
    name: &str,
    options: Options,
    program: impl FnOnce(&mut crate::Machine) -> Result<(), Stop>,
) -> ExitCode {
    use signal_hook::consts::signal;
    for number in [
        signal::SIGINT,
        signal::SIGTERM,
        #[cfg(unix)]
        signal::SIGHUP,
        #[cfg(unix)]
        signal::SIGQUIT,
    ] {
        let _ = signal_hook::flag::register(number, options.interrupt.clone());
    }
    run(&Options { title: format!("retrobgi {name}"), ..options }, program)
}

impl SharedArgs {
    fn options(self) -> Result<Options, String> {
        let mode = match (self.mode, self.palette) {
            (AdapterName::Cga, Some(PaletteName::C0)) => Mode::CgaC0,
            (AdapterName::Cga, Some(PaletteName::C1)) => Mode::CgaC1,
            (AdapterName::Cga, Some(PaletteName::C2)) => Mode::CgaC2,
            (AdapterName::Cga, Some(PaletteName::C3) | None) => Mode::CgaC3,
            (AdapterName::Cga, Some(PaletteName::Mono)) => Mode::CgaHi,
            (_, Some(_)) => Err("--palette goes only with --mode cga")?,
            (AdapterName::Ega, None) => Mode::EgaHi,
            (AdapterName::Vga, None) => Mode::VgaHi,
        };
        let display = match self.display {
            DisplayName::Auto => Display::Auto,
            DisplayName::Window => Display::Window,
            DisplayName::Terminal => Display::Terminal,
            DisplayName::None => Display::None,
        };
        let Self { speed, scale, screenshot, record, .. } = self;
        if record.is_some() && record == screenshot {
            Err("--screenshot and --record name the same file")?;
        }
        let (seed, wait) = (self.seed.map(|seed| seed as u32), !self.no_wait);
        Ok(Options {
            mode,
            display,
            speed,
            scale,
            seed,
            wait,
            screenshot,
            record,
            ..Options::default()
        })
    }
}

struct Puzzle {
    maze: Maze,
    from: Cell,
    to: Cell,
}

impl MazeArgs {
    /// These, with the gaps filled by the ones that came before the program's name.
    fn or(self, before: Self) -> Self {
        Self {
            maze: self.maze.or(before.maze),
            from: self.from.or(before.from),
            to: self.to.or(before.to),
        }
    }

    fn load(self, seed: Option<u32>, needs_exit: bool) -> Result<Puzzle, String> {
        let file = match &self.maze {
            None => MazeFile::read(pilas::LABERINTO),
            Some(name) if name.as_os_str().eq_ignore_ascii_case("random") => {
                Ok(Maze::random(&mut TurboRng::seeded(seed)).into())
            }
            Some(path) => {
                read_text(path, input::maze::MAX_BYTES).and_then(|text| MazeFile::read(&text))
            }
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

/// A file over `limit` is refused unread. A pipe has no size, so it is read that far and no further.
fn read_text(path: &Path, limit: u64) -> Result<String, String> {
    let mut bytes = Vec::new();
    let size = File::open(path).and_then(|file| match file.metadata()?.len() {
        size if size > limit => Ok(size),
        _ => file.take(limit + 1).read_to_end(&mut bytes).map(|size| size as u64),
    });
    if size.map_err(|error| format!("cannot be read: {error}"))? > limit {
        return Err(format!("the file is over the limit of {} MiB", limit >> 20));
    }
    Ok(input::decode_file(bytes))
}
