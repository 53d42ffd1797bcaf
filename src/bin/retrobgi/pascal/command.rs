//! The `run` command: it chooses a compiler, and starts what that makes.

use super::check::{self, Settings};
use super::explain::Explainer;
use super::free_pascal::{self, Executable};
use super::supervise::supervise;
use super::syntax::{Sources, Switch, Switches};
use super::units::Runtime;
use super::vm::code::{Image, Program};
use super::vm::{Pace, Vm};
use crate::alphabet::Letters;
use crate::arguments::{Compiler, RunArgs};
use crate::calls::Units;
use crate::calls::transcript::Transcript;
use crate::disk::Disk;
use crate::files::{folder_of, read_bytes};
use crate::launch::Launcher;
use crate::messages::{Failure, Place, say};
use crate::pascal::sentences::sentence;
use retrobgi::Stop;
use std::path::Path;
use std::process::ExitCode;
use std::rc::Rc;
use std::sync::atomic::Ordering;

enum Compiled {
    BuiltIn(Box<(Program, Image, Sources)>),
    Native(Executable),
}

pub fn run(mut launcher: Launcher, args: RunArgs) -> Result<ExitCode, Failure> {
    let file = &args.source.file;
    launcher.options.wide_panel = true;
    if is_explained(&launcher) && args.compiler == Compiler::Fpc {
        return Err(Failure::Usage(
            "--explain and --page cannot look into what --compiler fpc makes".into(),
        ));
    }

    let disk = open_disk(&args)?;
    let compiled = compile(&mut launcher, &args, &disk);
    if launcher.options.interrupt.load(Ordering::Relaxed) {
        return Ok(Stop::Interrupted.exit_code().into());
    }
    let compiled = compiled?;

    if let Compiled::Native(executable) = &compiled {
        launcher.options.temporary.push(executable.folder.path().into());
    }
    let transcript =
        args.transcript.as_ref().map(|path| open_transcript(&mut launcher, path)).transpose()?;
    let is_repeatable = launcher.options.seed.is_some();
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    launcher.launch(&format!("run {name}"), |pc| {
        let mut units = Units::new(pc, disk, args.source.fonts.clone());
        if let Some(cycles) = args.cycles {
            units.set_cycles(cycles);
        }
        units.transcript = transcript;

        supervise(units, args.stop_after, |mut units| match compiled {
            Compiled::Native(executable) => {
                let ending = free_pascal::serve(&mut units, &executable, &args.arguments);
                (units, ending)
            }
            Compiled::BuiltIn(parts) => {
                let (mut program, image, sources) = *parts;
                let sources = Rc::new(sources);
                let outline = std::mem::take(&mut program.outline);
                let arguments =
                    args.arguments.iter().map(|word| word.to_string_lossy().into()).collect();
                let runtime = Runtime::new(file, arguments, is_repeatable);
                let mut vm = Vm::new(program, image, units, runtime, pace(&args));
                if vm.units.pc.has_panel() {
                    vm.explainer = Some(Box::new(Explainer::new(outline, sources.clone())));
                }
                let ending = vm.run(&sources);
                (vm.units, ending)
            }
        })
    })
}

fn open_transcript(launcher: &mut Launcher, path: &Path) -> Result<Transcript, Failure> {
    // There is a draft to remove from here on.
    launcher.signals.stop_in_good_order();
    let transcript = Transcript::create(path, launcher.options.code_page);
    let transcript =
        transcript.map_err(|cause| Failure::Unwritable { path: path.into(), cause })?;

    launcher.transcript = Some(path.into());
    launcher.options.temporary.push(transcript.draft_path().into());
    Ok(transcript)
}

fn is_explained(launcher: &Launcher) -> bool {
    launcher.options.panel || launcher.options.page.is_some()
}

fn pace(args: &RunArgs) -> Pace {
    args.cycles.map_or(Pace::Fast, Pace::Cycles)
}

fn open_disk(args: &RunArgs) -> Result<Disk, Failure> {
    let source_folder = folder_of(&args.source.file);
    if !args.sandbox {
        return Ok(Disk::new(source_folder));
    }
    if args.compiler == Compiler::Fpc {
        return Err(Failure::Usage("--sandbox cannot confine what --compiler fpc makes".into()));
    }

    let named: Vec<_> = args.units.iter().chain(&args.source.fonts).cloned().collect();
    let disk = Disk::sandbox(source_folder, &named);
    disk.map_err(|error| {
        Place::Whole.has(format!("cannot be read: {error}")).in_input(args.source.file.display())
    })
}

fn compile(launcher: &mut Launcher, args: &RunArgs, disk: &Disk) -> Result<Compiled, Failure> {
    if args.compiler == Compiler::Fpc {
        return compile_natively(launcher, args);
    }

    let file = &args.source.file;
    let bytes =
        read_bytes(file, Sources::MAX_FILE_BYTES).map_err(|flaw| flaw.in_input(file.display()))?;
    let switches = if args.range_check {
        Switches::default().with(Switch::RangeChecks)
    } else {
        Switches::default()
    };
    let language = launcher.options.language;
    let explains = is_explained(launcher);
    let settings = Settings { switches, pace: pace(args), explains, language };
    let (sources, outcome) = launcher.read_sources(args.source.codepage, |alphabet| {
        let sources = Sources::new(file, bytes.clone(), &args.units, disk.clone(), alphabet);
        let (sources, outcome) = check::compile(sources, settings);
        let letters = sources.letters();
        ((sources, outcome), letters)
    });
    launcher.inputs.extend(sources.user_paths());

    let reason_for_fpc = match &outcome {
        Err(error) => Some(error.headline(&sources, language)),
        Ok((program, _)) => program
            .calls_exec
            .map(|place| place.refuses(sentence!(CallsExec)).headline(&sources, language)),
    };
    let may_use_fpc = args.compiler == Compiler::Auto && !args.sandbox && !explains;
    if may_use_fpc
        && let Some(reason) = reason_for_fpc
        && let Ok(native) = compile_natively(launcher, args)
    {
        say(&format!(
            "{reason}. Free Pascal accepts the program, so it runs natively, with your rights"
        ));
        return Ok(native);
    }

    let (program, image) = outcome.map_err(|error| error.with_excerpt(&sources, language))?;
    Ok(Compiled::BuiltIn(Box::new((program, image, sources))))
}

fn compile_natively(launcher: &mut Launcher, args: &RunArgs) -> Result<Compiled, Failure> {
    let sources = launcher.read_sources(args.source.codepage, |alphabet| {
        let sources = free_pascal::Sources::gather(&args.source.file, &args.units, alphabet);
        let texts = sources.iter().flat_map(|sources| &sources.0).map(|source| &*source.text);
        let letters = Letters::in_strings_of(texts);
        (sources, letters)
    })?;
    launcher.inputs.extend(sources.0.iter().map(|source| source.path.clone()));

    // There is a temporary folder to remove from here on.
    launcher.signals.stop_in_good_order();
    free_pascal::compile(&sources, args.range_check).map(Compiled::Native)
}
