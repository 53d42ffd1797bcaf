//! The native front end: it reads the arguments and the files that they name, and starts a program.

mod arguments;
mod files;
mod launch;
mod messages;
mod outputs;
mod pascal;
mod project;
mod puzzle;
mod reach;
mod real_store;
mod sharing;
mod streams;
mod target;
mod watch;

use crate::language::{Message, Sentence, sentence};
use crate::pascal::project::{Project, has_extension, is_source};
use crate::programs::buscarutas;
use crate::programs::mazes::grid::Moves;
use crate::programs::scene::{self, Scene};
use crate::programs::textbook::recursions::{self, ScriptAuthor};
use crate::programs::textbook::{adivina, pilas};
use arguments::{Cli, DrawArgs, FolderArgs, MazeArgs, Program};
use clap::error::ContextKind;
use clap::{Parser, Subcommand};
use launch::{ERROR, ERROR_IN_BATCH, Launcher};
use messages::{Failure, with_options};
use project::{Keeping, Origin};
use puzzle::Puzzle;
use retrobgi::charset::printable;
use retrobgi::{Language, Machine, Stop};
use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;
use target::{Container, Target};

pub fn main() -> ExitCode {
    // This must be known even of arguments that cannot be parsed.
    let mut options = std::env::args_os().take_while(|word| word != "--");
    let error_code = if options.any(|word| word == "--batch") { ERROR_IN_BATCH } else { ERROR };
    let fail = |failure: Failure, language, error_code: u8| {
        failure.say(language);
        ExitCode::from(error_code)
    };

    match parse_arguments() {
        Ok(cli) => {
            let language = cli.shared.language();
            // Side by side there is no batch, and so no exit code of a program to keep apart from.
            let error_code = if cli.shared.is_side_by_side() { ERROR } else { error_code };
            cli.run(error_code).unwrap_or_else(|failure| fail(failure, language, error_code))
        }
        Err(help) if !help.use_stderr() => match help.print() {
            Ok(()) => ExitCode::SUCCESS,
            Err(cause) => fail(
                Failure::of_writing(Sentence::StandardOutput, &cause),
                Language::default(),
                error_code,
            ),
        },
        Err(error) => {
            // clap quotes the arguments as they came.
            let lines: Vec<String> = error.to_string().lines().map(printable).collect();
            let _ = writeln!(io::stderr(), "{}", lines.join("\n"));
            if let Some(advice) = advice_on_file(&error) {
                messages::say(&advice, Language::default());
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
        let can_run = |path: &Path| is_source(path) || has_extension(path, &["zip", "exe"]);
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
fn advice_on_file(error: &clap::Error) -> Option<Message> {
    let word = error.get(ContextKind::InvalidSubcommand)?.to_string();
    if Path::new(&word).is_dir() {
        return Some(sentence!(ToRunFolder, word));
    }
    let extension = Path::new(&word).extension()?.to_ascii_lowercase();
    Some(match extension.to_str()? {
        "scene" => sentence!(ToShowScene, word),
        _ => sentence!(ToSolveMaze, word),
    })
}

impl Cli {
    fn run(self, error_code: u8) -> Result<ExitCode, Failure> {
        if self.licenses {
            let written = io::stdout().write_all(include_bytes!("../layer/fonts/LICENSES.md"));
            written.map_err(|cause| Failure::of_writing(Sentence::StandardOutput, &cause))?;
            return Ok(ExitCode::SUCCESS);
        }

        let time_limit = match &self.program {
            Some(Program::Run(args)) => args.real_time_limit(),
            _ => None,
        };
        let is_side_by_side = self.shared.is_side_by_side();
        let mut launcher = Launcher::new(self.shared.options()?, time_limit, error_code);
        launcher.is_side_by_side = is_side_by_side;
        let before = self.maze;
        let author =
            if io::stdin().is_terminal() { ScriptAuthor::Person } else { ScriptAuthor::File };
        let mode = launcher.options.mode;
        let load = |args: MazeArgs, needs_exit| {
            let args = args.or(before.clone());
            launcher.used_files.all().extend(args.file().map(Into::into));
            args.load(&launcher.options, needs_exit)
        };

        match self.program.unwrap_or(Program::Pilas(MazeArgs::default())) {
            Program::Pilas(args) => {
                let puzzle = load(args, true)?;
                // The smallest screen is the CGA's, so a maze that fits this one fits all three.
                pilas::layout(mode, &puzzle.maze)?;
                let (maze, language) = (puzzle.maze.clone(), launcher.options.language);
                launcher.remark =
                    Box::new(move |mode| pilas::figures(mode, &maze).text_in(language));
                launcher.launch("pilas", |pc| {
                    let ending = pilas::run(pc, &puzzle.maze, [puzzle.from, puzzle.to]);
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
            _ if before != MazeArgs::default() => {
                Err(Failure::from(sentence!(MazeOptionsMisplaced)))
            }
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
                Err(Failure::from(sentence!(ExplainMisplaced)))
            }
            Program::Draw(source) => draw(launcher, source),
            Program::Run(args) => pascal::run(launcher, args),
            Program::Check(args) => pascal::check(launcher, args),
        }
    }
}

fn draw(mut launcher: Launcher, args: DrawArgs) -> Result<ExitCode, Failure> {
    let target = Target { program: args.file.clone(), container: Container::None };
    let folders = FolderArgs { fonts: args.fonts, ..FolderArgs::default() };
    let origin = Origin::read(target, folders, scene::MAX_BYTES, &launcher.used_files)?;

    let project = origin.open(&Keeping::InPlace);
    let reading = Scene::read(&project, args.codepage);
    let scene = reading.scene.map_err(|flaw| flaw.in_input(args.file.display()))?;
    if scene.is_empty {
        launcher.say(&sentence!(About, args.file.display(), sentence!(EmptyScene)));
    }
    launcher.options.code_page = reading.code_page;
    launcher.first_note = reading.note;

    let show = |scene: Scene, project: &Project, pc: &mut Machine| {
        let (result, notes) = scene.run(pc, project);
        notes.iter().for_each(|note| pc.note(with_options(note).text_in(pc.language())));
        result
    };
    if !launcher.is_side_by_side {
        return launcher.launch_alone("draw", |pc| show(scene, &project, pc));
    }
    launcher.launch("draw", |pc| {
        let project = origin.open(&Keeping::InPlace);
        let scene = Scene::read(&project, args.codepage).scene;
        show(scene.map_err(|flaw| Stop::Error(flaw.cause.text_in(pc.language())))?, &project, pc)
    })
}
