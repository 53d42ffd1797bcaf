//! The command: it reads the files that its arguments name, and starts a program.

mod arguments;

use crate::algo::maze::{Cell, Maze, Moves};
use crate::host::{cannot_write, printable};
use crate::input::{self, maze::MazeFile};
use crate::programs::{adivina, buscarutas, draw::Scene, pilas, recursions};
use crate::run::{exit, run};
use crate::{Machine, Options, Stop, TurboRng};
use arguments::{Cli, MazeArgs, Program};
use clap::Parser;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::ExitCode;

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
    program: impl FnOnce(&mut Machine) -> Result<(), Stop>,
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
