//! The `run` and `check` commands: they choose a compiler, and `run` starts what that makes.

use super::real_store::{RealStore, UsedFiles};
use crate::command::arguments::{Breakpoint, CheckArgs, RunArgs};
use crate::command::files::{read_bytes, real_disk};
use crate::command::launch::Launcher;
use crate::command::messages::{Failure, say};
use crate::command::streams::StandardStreams;
use crate::command::target::{Container, Target, source_called};
use crate::pascal::calls::Layer;
use crate::pascal::calls::batch::Batch;
use crate::pascal::calls::transcript::Transcript;
use crate::pascal::compiler::{self, Diagnostic, Sources};
use crate::pascal::debugger::panel::Panel;
use crate::pascal::disk::{Disk, MemoryStore, Sandbox, Store, Writes, folder_of};
use crate::pascal::runner::{self, Ending, Executable, Surroundings, Wishes, supervise};
use crate::pascal::text::alphabet::{Alphabet, Letters};
use crate::programs::flaw::Place;
use retrobgi::{Display, Stop};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::rc::Rc;
use std::sync::atomic::Ordering;

pub fn check(mut launcher: Launcher, args: CheckArgs) -> Result<ExitCode, Failure> {
    let language = launcher.options.language;
    let wishes = Wishes { may_be_unit: true, language, ..Wishes::default() };
    let disk = real_disk(folder_of(&args.file), &launcher.used_files);
    let target = Target { program: source_called(&args.file, &disk)?, container: Container::None };
    let compiler::Compiled { sources, outcome, warnings, .. } =
        read_and_compile(&mut launcher, &target, &args.units, args.codepage, &disk, wishes)?;
    outcome?;
    say_warnings(warnings);

    for file in sources.user_files() {
        let letters = Letters::in_strings_of([&*file.text]);
        if let Some(line) = Letters::line_of_first_loss(&file.text, sources.alphabet)
            && let Some(warning) = letters.note_on_losses(sources.alphabet)
        {
            say(&Place::Line(line).has(warning).in_input(file.path.display()).to_string());
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn say_warnings(warnings: Vec<Diagnostic>) {
    for warning in warnings.into_iter().map(Failure::from) {
        say(&warning.to_string());
        warning.say_excerpt();
    }
}

pub fn run(mut launcher: Launcher, mut args: RunArgs) -> Result<ExitCode, Failure> {
    let target = Target::find(&args.source.file, !args.batch, &launcher.used_files)?;
    adjust_options(&mut launcher, &args);
    if let Container::Zip(_) = target.container {
        if !args.units.is_empty() || args.source.fonts.is_some() {
            return Err(Failure::Usage(
                "a zip runs with its own files alone, so without --units and --fonts".into(),
            ));
        }
        args.sandbox = true;
    }

    let mut disk = open_disk(&args, &target, Path::new(""), &launcher.used_files)?;
    let compiled = compile(&mut launcher, &args, &target, &disk);
    if launcher.options.interrupt.load(Ordering::Relaxed) {
        return Ok(Stop::Interrupted.exit_code().into());
    }
    let compiled = compiled?;

    // A program of a folder or a zip starts in its own folder.
    if !matches!(target.container, Container::None) {
        disk = open_disk(&args, &target, &folder_of(&target.program), &launcher.used_files)?;
        args.source.fonts = args.source.fonts.and_then(|folder| std::path::absolute(folder).ok());
    }

    let mut surroundings = surroundings(&launcher, &args, &disk);
    let statements = args.breakpoints.iter().map(|wanted| statement_for(wanted, &compiled));
    surroundings.observer = Some(Box::new(Panel::new(statements.collect::<Result<_, _>>()?)));
    let watch = launcher.watch.clone();
    let name = target.program.file_name().unwrap_or_default().to_string_lossy();
    launcher.launch(&format!("run {name}"), |pc| {
        let mut layer = Layer::new(pc, disk, args.source.fonts.clone());
        if let Some(cycles) = args.cycles {
            layer.set_cycles(cycles);
        }
        layer.transcript = args.transcript.is_some().then(Transcript::default);
        if args.batch {
            let streams = StandardStreams::open(watch.interrupt());
            layer.batch = Some(Batch::new(Box::new(streams), layer.machine.code_page()));
        }

        supervise(layer, args.stop_after, |layer| {
            let (layer, ending) = runner::run(compiled, layer, surroundings);
            if let Ending::Stopped(_, place) = &ending {
                watch.remember_place(place);
            }
            (layer, ending)
        })
    })
}

fn surroundings(launcher: &Launcher, args: &RunArgs, disk: &Disk) -> Surroundings {
    // In a sandbox, the real environment is none of the program's business.
    let settings = std::env::vars_os().filter(|_| !disk.is_sandbox());
    let watch = &launcher.watch;
    Surroundings {
        arguments: args.arguments.iter().map(|word| word.to_string_lossy().into()).collect(),
        environment: settings
            .map(|(name, value)| format!("{}={}", name.display(), value.display()))
            .collect(),
        real_time: launcher.options.seed.is_none().then(|| chrono::Local::now().naive_local()),
        bell: Some((watch.bell(), Box::new(watch.answer_to_bell()))),
        observer: None,
    }
}

fn statement_for(wanted: &Breakpoint, executable: &Executable) -> Result<usize, Failure> {
    let sources = &executable.sources;
    let file = match &wanted.file {
        Some(name) => sources.file_called(name).ok_or_else(|| {
            Failure::Usage(format!(
                "--break names {name}, and the program has no such unit or file"
            ))
        })?,
        None => Sources::PROGRAM,
    };

    let next = executable.program.outline.first_statement_from(file, wanted.line.get());
    let advice = match next {
        Some((statement, line)) if line == wanted.line.get() => return Ok(statement),
        Some((_, line)) => format!("; the next one is at line {line}"),
        None => String::new(),
    };
    let flaw = Place::Line(wanted.line.get() as usize)
        .has(format!("no statement starts here for --break{advice}"));
    Err(flaw.in_input(sources.file(file).path.display()))
}

fn adjust_options(launcher: &mut Launcher, args: &RunArgs) {
    let options = &mut launcher.options;
    options.wide_panel = true;
    options.panel |= !args.breakpoints.is_empty();
    options.transcript.clone_from(&args.transcript);
    if args.batch {
        options.display = Display::None;
        options.prints_results = false;
    }
}

fn is_explained(launcher: &Launcher) -> bool {
    launcher.options.panel || launcher.options.page.is_some()
}

/// Its paths start in `base`, or with an empty one in the current folder.
fn open_disk(
    args: &RunArgs,
    target: &Target,
    base: &Path,
    used: &UsedFiles,
) -> Result<Disk, Failure> {
    let source_folder = folder_of(target.program.strip_prefix(base).unwrap_or(&target.program));
    let unreadable = |error| {
        Place::Whole.has(format!("cannot be read: {error}")).in_input(target.program.display())
    };
    if !args.sandbox && args.saves.is_none() {
        let store = target.store(base, &[], used).map_err(unreadable)?;
        return Ok(Disk::new(store.into(), Writes::InPlace, source_folder));
    }

    let mut readable = match target.container {
        Container::None => vec![".".into(), source_folder.clone()],
        _ => vec![target.root()],
    };
    readable.extend(args.units.iter().chain(&args.source.fonts).cloned());
    let originals = target.store(base, &readable, used).map_err(unreadable)?;

    let (changes, writes): (Box<dyn Store>, _) = match &args.saves {
        Some(folder) => (Box::new(open_saves(folder, used)?), Writes::Saved(folder.clone())),
        None => (Box::new(MemoryStore::default()), Writes::Dropped),
    };
    let sandbox = Sandbox::new(originals, changes, &source_folder);
    Ok(Disk::new(Rc::new(sandbox), writes, source_folder))
}

fn open_saves(folder: &Path, used: &UsedFiles) -> Result<RealStore, Failure> {
    let store = RealStore::new(used).starting_at(folder);
    let opened = std::fs::create_dir_all(folder).and_then(|()| store.confined_to(&[folder.into()]));
    opened.map_err(|cause| Failure::Unwritable { path: folder.into(), cause })
}

fn read_and_compile(
    launcher: &mut Launcher,
    target: &Target,
    unit_folders: &[PathBuf],
    codepage: Option<Alphabet>,
    disk: &Disk,
    wishes: Wishes,
) -> Result<compiler::Compiled, Failure> {
    let file = &target.program;
    let bytes = match target.container {
        // It may be a pipe, which a DOS disk does not open.
        Container::None => read_bytes(file, Sources::MAX_FILE_BYTES),
        _ => disk
            .read(file, Sources::MAX_FILE_BYTES)
            .map_err(|error| Place::Whole.has(error.to_string())),
    };
    let bytes = bytes.map_err(|flaw| flaw.in_input(file.display()))?;
    launcher.used_files.borrow_mut().insert(file.into());

    Ok(launcher.read_sources(codepage, |alphabet| {
        let mut sources = Sources::new(file, bytes.clone(), unit_folders, disk.clone(), alphabet);
        sources.project = target.root();
        let compiled = runner::compile(sources, wishes);
        let letters = compiled.sources.letters();
        (compiled, letters)
    }))
}

fn compile(
    launcher: &mut Launcher,
    args: &RunArgs,
    target: &Target,
    disk: &Disk,
) -> Result<Executable, Failure> {
    let wishes = Wishes {
        checks_ranges: args.range_check,
        checks: args.checks,
        explains: is_explained(launcher),
        may_be_unit: false,
        language: launcher.options.language,
    };
    let compiler::Compiled { sources, outcome, warnings } =
        read_and_compile(launcher, target, &args.units, args.source.codepage, disk, wishes)?;
    let (program, image) = outcome?;
    if args.checks {
        say_warnings(warnings);
    }
    Ok(Executable { program, image, sources })
}
