//! The `run` and `check` commands.

use super::arguments::{Breakpoint, CheckArgs, RunArgs, refuse_side_by_side};
use super::launch::Launcher;
use super::messages::{Failure, with_options};
use super::project::{Keeping, Origin};
use super::sharing::Saves;
use super::streams::StandardStreams;
use super::target::{Container, Target};
use super::watch::Watch;
use crate::language::{Message, sentence};
use crate::pascal::compiler::Sources;
use crate::pascal::debugger::panel::Panel;
use crate::pascal::notes::Note;
use crate::pascal::project::{MAX_SOURCE_BYTES, Project};
use crate::pascal::runner::{self, CompileOptions, Executable, RunOptions};
use crate::pascal::text::letters::{Letters, line_of_first_loss};
use crate::programs::flaw::Place;
use retrobgi::{Display, Language, Machine, Options, PcSpeed, Stop};
use std::collections::HashSet;
use std::process::ExitCode;
use std::rc::Rc;
use std::sync::atomic::Ordering;

pub fn check(launcher: Launcher, args: CheckArgs) -> Result<ExitCode, Failure> {
    let language = launcher.options.language;
    let target = Target::source(&args.file)?;
    let origin = Origin::read(target, args.folders, MAX_SOURCE_BYTES, &launcher.used_files)?;
    let project = origin.open(&Keeping::InPlace);
    let alphabet = args.codepage;
    let options = CompileOptions { alphabet, may_be_unit: true, language, ..Default::default() };

    let compiled = runner::compile(&project, options);
    compiled.executable?;
    for warning in compiled.warnings {
        Failure::from(warning).say(language);
    }

    // A lost letter is named at its line. Any other doubt is about the sources as a whole.
    let alphabet = compiled.sources.alphabet;
    let mut note = compiled.note;
    for file in compiled.sources.user_files() {
        if let Some(line) = line_of_first_loss(&file.text, alphabet.screen()) {
            note = None;
            let losses = Note::on_letters(&Letters::in_strings_of([(&*file.text, true)]), alphabet);
            let flaw = losses.map(|losses| Place::Line(line).has(with_options(&losses)));
            flaw.into_iter().for_each(|flaw| flaw.in_input(file.path.display()).say(language));
        }
    }
    note.iter().for_each(|note| launcher.say(&with_options(note)));
    Ok(ExitCode::SUCCESS)
}

pub fn run(mut launcher: Launcher, mut args: RunArgs) -> Result<ExitCode, Failure> {
    if launcher.is_side_by_side {
        check_side_by_side(&args)?;
        args.sandbox = true;
    }
    adjust_options(&mut launcher.options, &args);
    let language = launcher.options.language;
    let target = Target::find(&args.file, args.codepage, !args.batch, &launcher)?;
    if let Container::Zip { alphabet, .. } = target.container {
        args.codepage = alphabet;
    }
    let keeping = keeping(&args, &target)?;
    let origin =
        Origin::read(target, args.folders.clone(), MAX_SOURCE_BYTES, &launcher.used_files)?;
    let project = origin.open(&keeping);

    let compile_options = compile_options(&launcher.options, &args);
    let compiled = runner::compile(&project, compile_options);
    if launcher.options.interrupt.load(Ordering::Relaxed) {
        return Ok(Stop::Interrupted.exit_code().into());
    }
    let executable = compiled.executable?;
    for warning in compiled.warnings.into_iter().filter(|_| args.checks) {
        Failure::from(warning).say(language);
    }
    launcher.options.code_page = compiled.sources.alphabet.screen();
    launcher.first_note = compiled.note;

    let statements = args.breakpoints.iter().map(|wanted| statement_for(wanted, &executable));
    let start = Start {
        breakpoints: statements.collect::<Result<_, _>>()?,
        real_time: launcher.options.seed.is_none().then(|| chrono::Local::now().naive_local()),
        watch: launcher.watch.clone(),
        args,
    };
    let name = format!("run {}", project.program.file_name().unwrap_or_default().display());
    if !launcher.is_side_by_side {
        return launcher.launch_alone(&name, |pc| start.run(executable, &project, &keeping, pc));
    }

    // Compiled code cannot pass to another thread, so each machine compiles its own.
    launcher.launch(&name, |pc| {
        let project = origin.open(&Keeping::Dropped);
        let executable = runner::compile(&project, compile_options).executable;
        let executable = executable.map_err(|error| Stop::Error(error.cause.to_string()))?;
        start.run(executable, &project, &Keeping::Dropped, pc)
    })
}

fn check_side_by_side(args: &RunArgs) -> Result<(), Failure> {
    if args.saves.is_some() {
        return Err(sentence!(SideBySideSavesNothing).into());
    }
    refuse_side_by_side([
        ("--batch", args.batch),
        ("--break", !args.breakpoints.is_empty()),
        ("--transcript", args.transcript.is_some()),
    ])
}

/// How a program is started, on any number of machines.
struct Start {
    args: RunArgs,
    /// The numbers of statements.
    breakpoints: HashSet<usize>,
    real_time: Option<chrono::NaiveDateTime>,
    watch: Watch,
}

impl Start {
    fn run(
        &self,
        executable: Executable,
        project: &Project,
        keeping: &Keeping,
        pc: &mut Machine,
    ) -> Result<(), Stop> {
        let language = pc.language();
        let outcome = runner::run(executable, project, pc, self.options(language));
        self.watch.remember_place(outcome.place);

        let mut messages: Vec<Message> = outcome.notes.iter().map(with_options).collect();
        if let Keeping::In(saves) = keeping
            && saves.is_written()
            && self.args.saves.is_none()
        {
            messages.push(sentence!(SavedIn, saves.folder.display()));
        }
        messages.extend(outcome.error.map(|error| error.message));
        messages.iter().for_each(|message| pc.note(message.text_in(language)));
        outcome.result
    }

    fn options(&self, language: Language) -> RunOptions {
        let Self { args, watch, .. } = self;
        let streams = || Box::new(StandardStreams::open(watch.interrupt(), language)) as _;
        let pc_speed = args.cycles.map(PcSpeed::Cycles);
        RunOptions {
            arguments: args.arguments.iter().map(|word| word.to_string_lossy().into()).collect(),
            environment: args.environment.clone(),
            real_time: self.real_time,
            pc_speed: pc_speed
                .or(args.drawing_cycles.map(PcSpeed::DrawingCycles))
                .unwrap_or_default(),
            stop_after: args.stop_after,
            transcribes: args.transcript.is_some(),
            observer: Some(Box::new(Panel::new(self.breakpoints.clone()))),
            streams: args.batch.then(streams),
            heartbeat: Some((watch.heartbeat(), Box::new(watch.on_heartbeat()))),
        }
    }
}

fn adjust_options(options: &mut Options, args: &RunArgs) {
    options.wide_panel = true;
    options.panel |= !args.breakpoints.is_empty();
    options.transcript.clone_from(&args.transcript);
    options.prints_results = !args.batch;
    options.prints_scrolled_rows = !args.batch;
    if args.batch {
        options.display = Display::None;
    }
}

fn keeping(args: &RunArgs, target: &Target) -> Result<Keeping, Failure> {
    let folder = match (&args.saves, &target.container) {
        (Some(folder), _) => {
            std::fs::create_dir_all(folder)
                .map_err(|cause| Failure::of_writing(folder.display(), &cause))?;
            folder
        }
        _ if args.sandbox => return Ok(Keeping::Dropped),
        (_, Container::Zip { saves, .. }) => saves,
        _ => return Ok(Keeping::InPlace),
    };
    Ok(Keeping::In(Rc::new(Saves::new(folder.clone()))))
}

fn compile_options(options: &Options, args: &RunArgs) -> CompileOptions {
    CompileOptions {
        alphabet: args.codepage,
        checks_ranges: args.range_check,
        checks: args.checks,
        explains: options.panel || options.page.is_some(),
        may_be_unit: false,
        language: options.language,
    }
}

fn statement_for(wanted: &Breakpoint, executable: &Executable) -> Result<usize, Failure> {
    let sources = &executable.sources;
    let file = match &wanted.file {
        Some(name) => {
            sources.file_called(name).ok_or_else(|| sentence!(BreakInUnknownFile, name))?
        }
        None => Sources::PROGRAM,
    };

    let cause = match executable.program.outline.first_statement_from(file, wanted.line.get()) {
        Some((statement, line)) if line == wanted.line.get() => return Ok(statement),
        Some((_, line)) => sentence!(NextStatement, sentence!(BreakWithoutStatement), line),
        None => sentence!(BreakWithoutStatement),
    };
    Err(Place::Line(wanted.line.get() as usize)
        .has(cause)
        .in_input(sources.file(file).path.display()))
}
