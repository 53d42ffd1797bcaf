//! Checks and runs what the page asks for: a port, a scene or a Pascal program.

use super::audience::{Audience, Occasion, SharedStage};
use super::inbox::Files;
use super::job::{Job, Port};
use super::reports::{Checked, Ended, Place, Problem, Report, name_of};
use super::stepper::Stepper;
use super::watched_store::WatchedDisk;
use crate::pascal::calls::transcript::Transcript;
use crate::pascal::calls::{LastError, Layer};
use crate::pascal::compiler::{Compiled, Sources};
use crate::pascal::disk::{Disk, MemoryStore, Sandbox, Stamp, Writes, folder_of};
use crate::pascal::project::{self, MAX_SOURCE_BYTES};
use crate::pascal::runner::{self, Executable, Surroundings, Wishes, supervise};
use crate::pascal::text::alphabet::{Alphabet, Letters};
use crate::programs::buscarutas;
use crate::programs::flaw::{self, Flaw};
use crate::programs::mazes::grid::Moves;
use crate::programs::mazes::read::MazeFile;
use crate::programs::scene::Scene;
use crate::programs::textbook::recursions::{self, ScriptAuthor};
use crate::programs::textbook::{adivina, pilas};
use retrobgi::charset::CodePage;
use retrobgi::{Machine, Stop};
use std::cell::RefCell;
use std::num::NonZeroU32;
use std::path::Path;
use std::rc::Rc;

enum Ready {
    Port(Port),
    Scene(Scene),
    Pascal(Box<Executable>),
}

/// A program that can run, with its screen's alphabet, and a note on what that lacks.
struct Prepared {
    ready: Ready,
    code_page: CodePage,
    note: Option<String>,
}

pub fn disk_of_sources(files: &Files) -> Disk {
    Disk::new(
        Rc::new(MemoryStore::with_files(files, Stamp::default())),
        Writes::Dropped,
        ".".into(),
    )
}

pub fn check(job: &Job, files: &Files) {
    prepare(job, files, true);
}

pub fn run(job: &Job, files: &Files) {
    let Some(Prepared { ready, code_page, note }) = prepare(job, files, false) else { return };
    let watched = disk_of_run(job, files, code_page);
    let disk = watched.disk.clone();
    let audience = Rc::new(RefCell::new(Audience::default()));
    audience.borrow_mut().disk = Some(watched);

    let mut options = job.options();
    options.code_page = code_page;
    let stage = SharedStage { audience: audience.clone(), has_keyboard: job.has_keyboard };
    let mut machine = Machine::on_stage(&options, Box::new(stage));
    note.into_iter().for_each(|note| machine.note(note));

    let mut layer = Layer::new(&mut machine, disk, None);
    job.cycles.and_then(NonZeroU32::new).into_iter().for_each(|cycles| layer.set_cycles(cycles));
    let mut error = None;
    let ending = match ready {
        Ready::Port(port) => run_port(port, layer.machine),
        Ready::Scene(scene) => scene.run(layer),
        Ready::Pascal(executable) => {
            layer.transcript = Some(Transcript::default());
            let surroundings = Surroundings {
                real_time: job.real_time(),
                observer: job.is_debugged.then(|| Box::new(Stepper::new(audience.clone())) as _),
                ..Surroundings::default()
            };
            supervise(layer, None, |layer| {
                let (layer, ending) = runner::run(*executable, layer, surroundings);
                error.clone_from(&layer.error);
                (layer, ending)
            })
        }
    };

    machine.show_to(|sight| audience.borrow_mut().show(sight, Occasion::End));
    report_end(&machine, ending, error, audience.borrow().steps);
}

fn report_end(machine: &Machine, ending: Result<(), Stop>, error: Option<LastError>, steps: u64) {
    let (results, mut notes) = machine.reports_and_notes();
    if let Err(Stop::Error(message)) = &ending {
        notes.push(message.clone());
    }
    let error = error.and_then(|LastError { message, place }| {
        let (path, line) = place?;
        Some(Problem { place: Place::whole_line(&path, line), cause: message, is_warning: false })
    });

    let was_stopped = matches!(ending, Err(Stop::Quit | Stop::Interrupted));
    let code = ending.err().map_or(0, |stop| stop.exit_code());
    Report::Ended(Ended { code, was_stopped, results, notes, error, steps }).send();
}

/// Reports the errors and the warnings.
fn prepare(job: &Job, files: &Files, may_be_unit: bool) -> Option<Prepared> {
    if let Some(port) = job.port {
        return Some(Prepared {
            ready: Ready::Port(port),
            code_page: CodePage::default(),
            note: None,
        });
    }

    let main = Path::new(&job.main);
    let disk = disk_of_sources(files);
    let bytes = disk.read(main, MAX_SOURCE_BYTES);
    let bytes =
        bytes.inspect_err(|error| Report::Failed(format!("{}: {error}", job.main)).send()).ok()?;

    let ((ready, checked), letters, alphabet) = Alphabet::read_with(job.alphabet(), |alphabet| {
        if project::has_extension(main, &["scene"]) {
            return read_scene(main, alphabet.decode(bytes.clone()), alphabet);
        }
        let mut sources = Sources::new(main, bytes.clone(), &[], disk.clone(), alphabet);
        sources.project = ".".into();
        let language = job.options().language;
        let (checks, explains) = (job.checks, job.is_debugged);
        compile(sources, Wishes { checks, explains, may_be_unit, language, ..Wishes::default() })
    });

    Report::Checked(checked).send();
    Some(Prepared { ready: ready?, code_page: alphabet.screen(), note: letters.note(alphabet) })
}

type Reading = ((Option<Ready>, Checked), Letters);

fn compile(sources: Sources, wishes: Wishes) -> Reading {
    let Compiled { sources, outcome, warnings, .. } = runner::compile(sources, wishes);
    let error = outcome.as_ref().err().map(|error| Problem::of(error, &sources, false));
    let warnings = warnings.iter().map(|warning| Problem::of(warning, &sources, true));
    let problems = error.into_iter().chain(warnings).collect();

    let paths = sources.user_files().map(|file| name_of(&file.path)).collect();
    let checked = Checked { problems, paths };
    let letters = sources.letters();
    let executable = outcome.ok().map(|(program, image)| Executable { program, image, sources });
    ((executable.map(|executable| Ready::Pascal(Box::new(executable))), checked), letters)
}

fn read_scene(path: &Path, text: String, alphabet: Alphabet) -> Reading {
    let letters = Letters::in_strings_of([text.as_str()]);
    let paths = vec![name_of(path)];
    let (ready, problems) = match Scene::check(text, alphabet.screen()) {
        Ok(scene) => (Some(Ready::Scene(scene)), Vec::new()),
        Err(Flaw { place, cause }) => {
            let line = if let flaw::Place::Column { line, .. } = place { line } else { 1 };
            let place = Place::whole_line(path, line as u32);
            (None, vec![Problem { place, cause, is_warning: false }])
        }
    };
    ((ready, Checked { problems, paths }), letters)
}

/// The program starts in its own folder, and reads what was typed here in its screen's alphabet.
fn disk_of_run(job: &Job, files: &Files, code_page: CodePage) -> WatchedDisk {
    let mut files = files.clone();
    for (_, bytes) in files.iter_mut().filter(|(path, _)| job.typed.contains(&name_of(path))) {
        let text = String::from_utf8_lossy(bytes).replace('\n', "\r\n");
        *bytes = text
            .chars()
            .map(|c| if c.is_ascii() { c as u8 } else { code_page.to_code(c) })
            .collect();
    }

    let folder = folder_of(Path::new(&job.main));
    let stamp = job.real_time().map(Stamp::from).unwrap_or_default();
    let originals = MemoryStore::with_files(&files, stamp).starting_at(&folder);
    let sandbox =
        Sandbox::new(Box::new(originals), Box::new(MemoryStore::default()), Path::new("."));
    WatchedDisk::new(sandbox, folder)
}

fn run_port(port: Port, pc: &mut Machine) -> Result<(), Stop> {
    let failed = |flaw: Flaw| Stop::Error(flaw.to_string());
    let mut file = MazeFile::read(pilas::LABERINTO, None).map_err(failed)?;
    let from = file.start(None, None).map_err(failed)?;
    let ends = [from, file.exit(None, from).map_err(failed)?];

    match port {
        Port::Pilas => {
            let layout = pilas::layout(pc.detect_graph(), &file.maze).map_err(Stop::Error)?;
            pilas::run(pc, &file.maze, layout, ends)
        }
        Port::Buscarutas => buscarutas::route(pc, &file.maze, Moves::Rook, ends),
        Port::Adivina => adivina::run(pc, adivina::Strategy::First),
        Port::Fibonacci => recursions::fibonacci_recursivo(pc, ScriptAuthor::Person),
        Port::Recursivo => recursions::recursivo(pc),
        Port::Hexadecimal => recursions::hexadecimal(pc, ScriptAuthor::Person),
    }
}
