//! The native front end: it reads the arguments and the files that they name, and starts a program.

mod arguments;
mod files;
mod launch;
mod messages;
mod outputs;
mod pascal;
mod puzzle;
mod real_store;
mod streams;
mod target;
mod watch;

use crate::pascal::calls::Layer;
use crate::pascal::disk::folder_of;
use crate::pascal::project;
use crate::pascal::text::alphabet::Letters;
use crate::programs::buscarutas;
use crate::programs::flaw::Flaw;
use crate::programs::mazes::grid::Moves;
use crate::programs::scene::{self, Scene};
use crate::programs::textbook::recursions::{self, ScriptAuthor};
use crate::programs::textbook::{adivina, pilas};
use arguments::{Cli, MazeArgs, Program, SourceArgs};
use clap::error::ContextKind;
use clap::{Parser, Subcommand};
use files::{read_bytes, real_disk};
use launch::{ERROR, ERROR_IN_BATCH, Launcher};
use messages::Failure;
use puzzle::Puzzle;
use retrobgi::charset::printable;
use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

pub fn main() -> ExitCode {
    // This must be known even of arguments that cannot be parsed.
    let mut options = std::env::args_os().take_while(|word| word != "--");
    let error_code = if options.any(|word| word == "--batch") { ERROR_IN_BATCH } else { ERROR };
    let fail = |failure: Failure| {
        messages::say(&failure.to_string());
        failure.say_excerpt();
        ExitCode::from(error_code)
    };

    match parse_arguments() {
        Ok(cli) => cli.run(error_code).unwrap_or_else(fail),
        Err(help) if !help.use_stderr() => match help.print() {
            Ok(()) => ExitCode::SUCCESS,
            Err(cause) => fail(Failure::System { action: "write standard output", cause }),
        },
        Err(error) => {
            // clap quotes the arguments as they came.
            let lines: Vec<String> = error.to_string().lines().map(printable).collect();
            let _ = writeln!(io::stderr(), "{}", lines.join("\n"));
            if let Some(advice) = advice_on_file(&error) {
                messages::say(&advice);
            }
            error_code.into()
        }
    }
}

/// `run` may be left out before a source or a zip.
fn parse_arguments() -> Result<Cli, clap::Error> {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    Cli::try_parse_from(&words).or_else(|error| {
        let names_program = |word: &OsString| word.to_str().is_some_and(Program::has_subcommand);
        let can_run =
            |path: &Path| project::is_source(path) || project::has_extension(path, &["zip", "exe"]);
        let own = &words[words.len().min(1)..];
        if !error.use_stderr()
            || own.iter().any(names_program)
            || !own.iter().map(Path::new).any(can_run)
        {
            return Err(error);
        }

        words.insert(1, "run".into());
        Cli::try_parse_from(words)
    })
}

/// For a file that stands where a program's name belongs.
fn advice_on_file(error: &clap::Error) -> Option<String> {
    let word = error.get(ContextKind::InvalidSubcommand)?.to_string();
    if Path::new(&word).is_dir() {
        return Some(format!("to run the program in a folder, type: retrobgi run {word}"));
    }
    let extension = Path::new(&word).extension()?.to_ascii_lowercase();
    Some(match extension.to_str()? {
        "scene" => format!("to show a scene, type: retrobgi draw {word}"),
        _ => format!("to solve a maze, type: retrobgi --maze {word}"),
    })
}

impl Cli {
    fn run(self, error_code: u8) -> Result<ExitCode, Failure> {
        if self.licenses {
            let written = io::stdout().write_all(include_bytes!("../layer/fonts/LICENSES.md"));
            written.map_err(|cause| Failure::System { action: "write standard output", cause })?;
            return Ok(ExitCode::SUCCESS);
        }

        let time_limit = match &self.program {
            Some(Program::Run(args)) => args.real_time_limit(),
            _ => None,
        };
        let launcher = Launcher::new(self.shared.options()?, time_limit, error_code);
        let before = self.maze;
        let seed = launcher.options.seed;
        let author =
            if io::stdin().is_terminal() { ScriptAuthor::Person } else { ScriptAuthor::File };
        let mode = launcher.options.mode;
        let load = |args: MazeArgs, needs_exit| {
            let args = args.or(before.clone());
            launcher.used_files.borrow_mut().extend(args.file().map(Into::into));
            args.load(seed, needs_exit)
        };

        match self.program.unwrap_or(Program::Pilas(MazeArgs::default())) {
            Program::Pilas(args) => {
                let puzzle = load(args, true)?;
                let layout = pilas::layout(mode, &puzzle.maze).map_err(Failure::Usage)?;
                launcher.launch("pilas", |pc| {
                    let ending = pilas::run(pc, &puzzle.maze, layout, [puzzle.from, puzzle.to]);
                    puzzle.conclude(pc, ending)
                })
            }
            Program::Buscarutas { maze, diagonal, fill, chase } => {
                let puzzle = load(maze, !fill)?;
                let Puzzle { ref maze, from, to, .. } = puzzle;
                let moves = if diagonal { Moves::King } else { Moves::Rook };
                launcher.launch("buscarutas", |pc| {
                    let ending = match (fill, chase) {
                        (true, _) => buscarutas::fill(pc, maze, moves, from),
                        (_, true) => buscarutas::chase(pc, maze, moves, [from, to]),
                        _ => buscarutas::route(pc, maze, moves, [from, to]),
                    };
                    puzzle.conclude(pc, ending)
                })
            }
            _ if before != MazeArgs::default() => Err(Failure::Usage(
                "--maze, --wall, --from, --to and --dead-ends are for pilas and buscarutas".into(),
            )),
            Program::Adivina { strategy } => {
                launcher.launch("adivina", |pc| adivina::run(pc, strategy.into()))
            }
            Program::Fibonacci => {
                launcher.launch("fibonacci", |pc| recursions::fibonacci_recursivo(pc, author))
            }
            Program::Recursivo => launcher.launch("recursivo", recursions::recursivo),
            Program::Hexadecimal => {
                launcher.launch("hexadecimal", |pc| recursions::hexadecimal(pc, author))
            }
            Program::Draw(_) if launcher.options.panel => {
                Err(Failure::Usage("--explain is not for draw".into()))
            }
            Program::Draw(source) => draw(launcher, source),
            Program::Run(args) => pascal::run(launcher, args),
            Program::Check(args) => pascal::check(launcher, args),
        }
    }
}

fn draw(
    mut launcher: Launcher,
    SourceArgs { file, fonts, codepage }: SourceArgs,
) -> Result<ExitCode, Failure> {
    let failed = |flaw: Flaw| flaw.in_input(file.display());
    let bytes = read_bytes(&file, scene::MAX_BYTES).map_err(failed)?;
    let text = launcher.read_sources(codepage, |alphabet| {
        let text = alphabet.decode(bytes.clone());
        let letters = Letters::in_strings_of([text.as_str()]);
        (text, letters)
    });
    drop(bytes);

    let scene = Scene::check(text, launcher.options.code_page).map_err(failed)?;
    if scene.is_empty {
        messages::say(&format!("{}: the scene has no calls, so nothing is drawn", file.display()));
    }
    launcher.used_files.borrow_mut().insert(file.clone());
    let disk = real_disk(folder_of(&file), &launcher.used_files);
    launcher.launch("draw", |pc| scene.run(Layer::new(pc, disk, fonts)))
}
