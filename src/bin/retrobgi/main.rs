//! The command: it reads the files that its arguments name, and starts a program.

mod arguments;
mod buscarutas;
mod files;
mod lexer;
mod mazes;
mod messages;
mod puzzle;
mod scene;
#[cfg(test)]
mod testing;
mod textbook;

use arguments::{Cli, MazeArgs, Program};
use clap::Parser;
use files::read_text;
use mazes::grid::Moves;
use puzzle::Puzzle;
use retrobgi::charset::printable;
use retrobgi::{Machine, Options, Stop, run};
use scene::Scene;
use std::io::{self, Write};
use std::process::ExitCode;
use textbook::{adivina, pilas, recursions};

/// The exit code of every error.
const ERROR: u8 = 2;

fn fail(message: String) -> ExitCode {
    messages::say(&message);
    ERROR.into()
}

fn main() -> ExitCode {
    match Cli::try_parse() {
        Ok(cli) => cli.run().unwrap_or_else(fail),
        Err(help) if !help.use_stderr() => match help.print() {
            Ok(()) => ExitCode::SUCCESS,
            Err(error) => fail(format!("cannot write standard output: {error}")),
        },
        Err(error) => {
            // clap quotes the arguments as they came.
            let lines: Vec<String> = error.to_string().lines().map(printable).collect();
            let _ = writeln!(io::stderr(), "{}", lines.join("\n"));
            ERROR.into()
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
                let scene = read_text(&file, scene::MAX_BYTES).and_then(Scene::check);
                let scene = scene.map_err(|cause| format!("{}: {cause}", file.display()))?;
                launch("draw", options, |pc| scene.run(pc))
            }
        })
    }
}

/// From here on a signal stops the program in good order, with its files saved and the terminal restored.
fn launch(
    name: &str,
    mut options: Options,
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
    options.title = format!("retrobgi {name}");
    run(&options, program)
}
