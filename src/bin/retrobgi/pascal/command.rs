//! The `run` and `check` commands: they choose a compiler, and `run` starts what that makes.

use super::check::{self, Settings};
use super::explain::Explainer;
use super::free_pascal::{self, Executable};
use super::supervise::supervise;
use super::syntax::{Refusal, Sources, Switch, Switches};
use super::units::Runtime;
use super::vm::code::{Image, Program};
use super::vm::{Bell, Pace, Vm};
use crate::alphabet::{Alphabet, Letters};
use crate::arguments::{CheckArgs, Compiler, RunArgs};
use crate::calls::Units;
use crate::calls::batch::Batch;
use crate::calls::transcript::Transcript;
use crate::disk::{Disk, MemoryStore, RealStore, Sandbox, Store, UsedFiles, Writes};
use crate::files::{folder_of, read_bytes, real_disk};
use crate::launch::Launcher;
use crate::messages::{Failure, Place, say};
use crate::pascal::sentences::sentence;
use crate::streams::StandardStreams;
use crate::watch::Watch;
use retrobgi::{Display, Stop};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::rc::Rc;
use std::sync::atomic::Ordering;

struct BuiltIn {
    program: Program,
    image: Image,
    sources: Sources,
}

enum Compiled {
    BuiltIn(Box<BuiltIn>),
    Native(Executable),
}

pub fn check(mut launcher: Launcher, args: CheckArgs) -> Result<ExitCode, Failure> {
    let language = launcher.options.language;
    let settings = Settings {
        switches: Switches::default(),
        pace: Pace::Fast,
        explains: false,
        may_be_unit: true,
        language,
    };
    let disk = real_disk(folder_of(&args.file), &launcher.used_files);
    let (sources, outcome) =
        read_and_compile(&mut launcher, &args.file, &args.units, args.codepage, &disk, settings)?;
    outcome.map_err(|error| error.with_excerpt(&sources, language))?;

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

pub fn run(mut launcher: Launcher, args: RunArgs) -> Result<ExitCode, Failure> {
    let file = &args.source.file;
    adjust_options(&mut launcher, &args);
    if args.compiler == Compiler::Fpc
        && let Some(option) = option_against_fpc(&launcher, &args)
    {
        return Err(Failure::Usage(format!("{option} cannot work with what --compiler fpc makes")));
    }

    let disk = open_disk(&args, &launcher.used_files)?;
    let compiled = compile(&mut launcher, &args, &disk);
    if launcher.options.interrupt.load(Ordering::Relaxed) {
        return Ok(Stop::Interrupted.exit_code().into());
    }
    let compiled = compiled?;
    if let Compiled::Native(executable) = &compiled {
        launcher.options.temporary.push(executable.folder.path().into());
    }

    let is_repeatable = launcher.options.seed.is_some();
    let watch = launcher.watch.clone();
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    launcher.launch(&format!("run {name}"), |pc| {
        let mut units = Units::new(pc, disk, args.source.fonts.clone());
        if let Some(cycles) = args.cycles {
            units.set_cycles(cycles);
        }
        units.transcript = args.transcript.is_some().then(Transcript::default);
        if args.batch {
            let streams = StandardStreams::open(watch.interrupt());
            units.batch = Some(Batch::new(Box::new(streams), units.pc.code_page()));
        }

        supervise(units, args.stop_after, |mut units| match compiled {
            Compiled::Native(executable) => {
                let ending = free_pascal::serve(&mut units, &executable, &args.arguments);
                (units, ending)
            }
            Compiled::BuiltIn(compiled) => {
                let arguments =
                    args.arguments.iter().map(|word| word.to_string_lossy().into()).collect();
                let runtime = Runtime::new(file, arguments, is_repeatable);
                run_built_in(*compiled, units, runtime, pace(&args), &watch)
            }
        })
    })
}

fn run_built_in<'a>(
    BuiltIn { mut program, image, sources }: BuiltIn,
    units: Units<'a>,
    runtime: Runtime,
    pace: Pace,
    watch: &Watch,
) -> (Units<'a>, Result<(), Stop>) {
    let sources = Rc::new(sources);
    let outline = std::mem::take(&mut program.outline);
    let mut vm = Vm::new(program, image, sources.clone(), units, runtime, pace);
    if vm.units.pc.has_panel() {
        vm.explainer = Some(Box::new(Explainer::new(outline, sources)));
    }
    vm.bell = Bell { is_ringing: watch.bell(), answer: Box::new(watch.answer_to_bell()) };

    let ending = vm.run();
    watch.remember_place(&vm.stopped_at);
    (vm.units, ending)
}

fn adjust_options(launcher: &mut Launcher, args: &RunArgs) {
    let options = &mut launcher.options;
    options.wide_panel = true;
    options.transcript.clone_from(&args.transcript);
    if args.batch {
        options.display = Display::None;
        options.prints_results = false;
    }
}

fn is_explained(launcher: &Launcher) -> bool {
    launcher.options.panel || launcher.options.page.is_some()
}

/// The first option that only the built-in compiler can honour.
fn option_against_fpc(launcher: &Launcher, args: &RunArgs) -> Option<&'static str> {
    let options = [
        ("--explain", launcher.options.panel),
        ("--page", launcher.options.page.is_some()),
        ("--sandbox", args.sandbox),
        ("--saves", args.saves.is_some()),
        ("--batch", args.batch),
        ("--time-limit", args.time_limit.is_some()),
    ];
    options.into_iter().find(|&(_, is_given)| is_given).map(|(option, _)| option)
}

fn pace(args: &RunArgs) -> Pace {
    args.cycles.map_or(Pace::Fast, Pace::Cycles)
}

fn open_disk(args: &RunArgs, used: &UsedFiles) -> Result<Disk, Failure> {
    let source_folder = folder_of(&args.source.file);
    if !args.sandbox && args.saves.is_none() {
        return Ok(real_disk(source_folder, used));
    }

    let mut readable = vec![".".into(), source_folder.clone()];
    readable.extend(args.units.iter().chain(&args.source.fonts).cloned());
    let originals = RealStore::new(used).confined_to(&readable).map_err(|error| {
        Place::Whole.has(format!("cannot be read: {error}")).in_input(args.source.file.display())
    })?;

    let (changes, writes): (Box<dyn Store>, _) = match &args.saves {
        Some(folder) => (Box::new(open_saves(folder, used)?), Writes::Saved(folder.clone())),
        None => (Box::new(MemoryStore::default()), Writes::Dropped),
    };
    let sandbox = Sandbox::new(Box::new(originals), changes, &source_folder);
    Ok(Disk::new(Rc::new(sandbox), writes, source_folder))
}

fn open_saves(folder: &Path, used: &UsedFiles) -> Result<RealStore, Failure> {
    let store = RealStore::new(used).starting_at(folder);
    let opened = std::fs::create_dir_all(folder).and_then(|()| store.confined_to(&[folder.into()]));
    opened.map_err(|cause| Failure::Unwritable { path: folder.into(), cause })
}

type Outcome = Result<(Program, Image), Refusal>;

fn read_and_compile(
    launcher: &mut Launcher,
    file: &Path,
    unit_folders: &[PathBuf],
    codepage: Option<Alphabet>,
    disk: &Disk,
    settings: Settings,
) -> Result<(Sources, Outcome), Failure> {
    let bytes =
        read_bytes(file, Sources::MAX_FILE_BYTES).map_err(|flaw| flaw.in_input(file.display()))?;
    launcher.used_files.borrow_mut().insert(file.into());

    Ok(launcher.read_sources(codepage, |alphabet| {
        let sources = Sources::new(file, bytes.clone(), unit_folders, disk.clone(), alphabet);
        let (sources, outcome) = check::compile(sources, settings);
        let letters = sources.letters();
        ((sources, outcome), letters)
    }))
}

fn compile(launcher: &mut Launcher, args: &RunArgs, disk: &Disk) -> Result<Compiled, Failure> {
    if args.compiler == Compiler::Fpc {
        return compile_natively(launcher, args);
    }

    let switches = if args.range_check {
        Switches::default().with(Switch::RangeChecks)
    } else {
        Switches::default()
    };
    let language = launcher.options.language;
    let explains = is_explained(launcher);
    let settings = Settings { switches, pace: pace(args), explains, may_be_unit: false, language };
    let (sources, outcome) = read_and_compile(
        launcher,
        &args.source.file,
        &args.units,
        args.source.codepage,
        disk,
        settings,
    )?;

    let reason_for_fpc = match &outcome {
        Err(error) => Some(error.with_excerpt(&sources, language)),
        Ok((program, _)) => program
            .calls_exec
            .map(|place| place.refuses(sentence!(CallsExec)).with_excerpt(&sources, language)),
    };
    let may_use_fpc =
        args.compiler == Compiler::Auto && option_against_fpc(launcher, args).is_none();
    if may_use_fpc
        && let Some(reason) = reason_for_fpc
        && let Ok(native) = compile_natively(launcher, args)
    {
        say(&format!(
            "{reason}. Free Pascal accepts the program, so it runs natively, with your rights"
        ));
        reason.say_excerpt();
        say("its arithmetic is not Turbo Pascal's; with --compiler builtin the run stops here");
        return Ok(native);
    }

    let (program, image) = outcome.map_err(|error| error.with_excerpt(&sources, language))?;
    Ok(Compiled::BuiltIn(Box::new(BuiltIn { program, image, sources })))
}

fn compile_natively(launcher: &mut Launcher, args: &RunArgs) -> Result<Compiled, Failure> {
    let sources = launcher.read_sources(args.source.codepage, |alphabet| {
        let sources = free_pascal::Sources::gather(&args.source.file, &args.units, alphabet);
        let texts = sources.iter().flat_map(|sources| &sources.0).map(|source| &*source.text);
        let letters = Letters::in_strings_of(texts);
        (sources, letters)
    })?;
    launcher.used_files.borrow_mut().extend(sources.0.iter().map(|source| source.path.clone()));

    // There is a temporary folder to remove from here on.
    launcher.watch.stop_in_good_order();
    free_pascal::compile(&sources, args.range_check, &launcher.options.interrupt)
        .map(Compiled::Native)
}
