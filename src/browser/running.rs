//! Checks and runs what the page asks for: a port, a scene or a Pascal program.

use super::debugging::PageObserver;
use super::inbox::Files;
use super::job::{Job, Port};
use super::reports::{Checked, Ended, Note, Place, Problem, Report, name_of};
use super::watched_store::WatchedDisk;
use super::world::{Occasion, Page, PageWorld};
use crate::language::{Part, translate};
use crate::pascal::disk::{Disk, Member, MemoryStore, Sandbox, Stamp, folder_of};
use crate::pascal::notes;
use crate::pascal::project::{self, MAX_SOURCE_BYTES, Project};
use crate::pascal::runner::{self, CompileOptions, Executable, RunOptions};
use crate::programs::buscarutas;
use crate::programs::flaw::{self, Flaw};
use crate::programs::mazes::grid::Moves;
use crate::programs::mazes::read::MazeFile;
use crate::programs::scene::Scene;
use crate::programs::textbook::recursions::{self, ScriptAuthor};
use crate::programs::textbook::{adivina, pilas};
use retrobgi::charset::CodePage;
use retrobgi::world::Typist;
use retrobgi::{Machine, Stop};
use std::cell::RefCell;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::rc::Rc;

enum Runnable {
    Scene(Scene),
    Pascal(Box<Executable>),
}

/// A program or a scene that has been read.
struct Reading {
    runnable: Option<Runnable>,
    code_page: CodePage,
    problems: Vec<Problem>,
    paths: Vec<String>,
    note: Option<notes::Note>,
}

/// How a run has ended.
struct Ending {
    result: Result<(), Stop>,
    notes: Vec<notes::Note>,
    error: Option<Problem>,
}

fn store_of(files: Files, stamp: Stamp) -> MemoryStore {
    MemoryStore::with_members(
        files.into_iter().map(|(path, bytes)| (path, Member::File(bytes))),
        stamp,
    )
}

pub fn disk_of_sources(files: &Files) -> Disk {
    Disk::new(Rc::new(store_of(files.clone(), Stamp::default())), ".".into(), ".".into())
}

pub fn check(job: &Job, files: &Files) {
    if let Some(project) = open(job, files) {
        read(job, &project, true).report(job);
    }
}

pub fn run(job: &Job, files: &Files) {
    let page = Rc::<RefCell<Page>>::default();
    if let Some(port) = job.port {
        let mut machine = machine_for(job, CodePage::default(), &page);
        job.cycles
            .and_then(NonZeroU32::new)
            .into_iter()
            .for_each(|cycles| machine.set_cycles(cycles));
        let ending =
            Ending { result: run_port(port, &mut machine), notes: Vec::new(), error: None };
        return report_end(&machine, &page, ending);
    }

    let Some(mut project) = open(job, files) else { return };
    let mut reading = read(job, &project, false);
    reading.report(job);
    let Some(runnable) = reading.runnable else { return };

    let watched = disk_of_run(job, files, reading.code_page);
    project.disk = watched.disk.clone();
    page.borrow_mut().disk = Some(watched);
    let mut machine = machine_for(job, reading.code_page, &page);
    let mut ending = match runnable {
        Runnable::Scene(scene) => {
            let (result, notes) = scene.run(&mut machine, &project);
            Ending { result, notes, error: None }
        }
        Runnable::Pascal(executable) => run_pascal(job, *executable, &project, &mut machine, &page),
    };
    ending.notes.splice(..0, reading.note);
    report_end(&machine, &page, ending);
}

fn machine_for(job: &Job, code_page: CodePage, page: &Rc<RefCell<Page>>) -> Machine {
    let mut options = job.options();
    options.code_page = code_page;
    let typist = if job.has_keyboard { Typist::Keys } else { Typist::Nobody };
    Machine::new(&options, Box::new(PageWorld { page: page.clone(), typist }))
}

fn run_pascal(
    job: &Job,
    executable: Executable,
    project: &Project,
    machine: &mut Machine,
    page: &Rc<RefCell<Page>>,
) -> Ending {
    let sources = executable.sources.clone();
    let options = RunOptions {
        real_time: job.real_time(),
        pc_speed: job
            .cycles
            .and_then(NonZeroU32::new)
            .map(retrobgi::PcSpeed::Cycles)
            .unwrap_or_default(),
        transcribes: true,
        observer: job.is_debugged.then(|| Box::new(PageObserver::new(page.clone())) as _),
        ..RunOptions::default()
    };
    let outcome = runner::run(executable, project, machine, options);

    let mut notes = outcome.notes;
    notes.extend(outcome.error.iter().map(|error| error.message.clone().into()));
    let error = outcome.error.and_then(|error| {
        let place = Place::whole_line(&sources.file(error.place?.file).path, error.place?.line);
        Some(Problem { place, cause: error.message.text_in(job.language()), is_warning: false })
    });
    Ending { result: outcome.result, notes, error }
}

fn report_end(machine: &Machine, page: &RefCell<Page>, Ending { result, notes, error }: Ending) {
    page.borrow_mut().show(&machine.output(), Occasion::End);

    let mut notes: Vec<Note> =
        notes.iter().map(|note| Note::of(note, machine.language())).collect();
    notes.extend(machine.notes().iter().map(|text| Note::plain(text)));
    if let Err(Stop::Error(message)) = &result {
        notes.push(Note::plain(message));
    }

    let ended = Ended {
        code: result.as_ref().err().map_or(0, Stop::exit_code),
        was_stopped: matches!(result, Err(Stop::Quit | Stop::Interrupted)),
        results: machine.reports().collect(),
        notes,
        error,
        steps: page.borrow().stepper.count(),
    };
    Report::Ended(ended).send();
}

fn open(job: &Job, files: &Files) -> Option<Project> {
    let (disk, program) = (disk_of_sources(files), PathBuf::from(&job.main));
    let source = disk.read(&program, MAX_SOURCE_BYTES).inspect_err(|error| {
        Report::Failed(translate!(job.language(), About, job.main, error.message())).send()
    });
    let root = ".".into();
    Some(Project {
        disk,
        program,
        source: source.ok()?,
        root,
        unit_folders: Vec::new(),
        font_folder: None,
    })
}

fn read(job: &Job, project: &Project, may_be_unit: bool) -> Reading {
    if project::has_extension(&project.program, &["scene"]) {
        return read_scene(job, project);
    }

    let language = job.language();
    let options = CompileOptions {
        alphabet: job.alphabet(),
        checks: job.checks,
        explains: job.is_debugged,
        may_be_unit,
        language,
        ..CompileOptions::default()
    };
    let compiled = runner::compile(project, options);

    let sources = &compiled.sources;
    let error = compiled
        .executable
        .as_ref()
        .err()
        .map(|error| Problem::of(error, sources, false, language));
    let warnings =
        compiled.warnings.iter().map(|warning| Problem::of(warning, sources, true, language));
    Reading {
        problems: error.into_iter().chain(warnings).collect(),
        paths: sources.user_files().map(|file| name_of(&file.path)).collect(),
        code_page: sources.alphabet.screen(),
        runnable: compiled.executable.ok().map(|executable| Runnable::Pascal(Box::new(executable))),
        note: compiled.note,
    }
}

fn read_scene(job: &Job, project: &Project) -> Reading {
    let reading = Scene::read(project, job.alphabet());
    let problem = reading.scene.as_ref().err().map(|Flaw { place, cause }| {
        let line = if let flaw::Place::Column { line, .. } = place { *line } else { 1 };
        let place = Place::whole_line(&project.program, line as u32);
        Problem { place, cause: cause.text_in(job.language()), is_warning: false }
    });
    Reading {
        runnable: reading.scene.ok().map(Runnable::Scene),
        code_page: reading.code_page,
        problems: problem.into_iter().collect(),
        paths: vec![name_of(&project.program)],
        note: reading.note,
    }
}

impl Reading {
    fn report(&mut self, job: &Job) {
        let checked = Checked {
            problems: std::mem::take(&mut self.problems),
            paths: std::mem::take(&mut self.paths),
            note: self.note.as_ref().map(|note| Note::of(note, job.language())),
        };
        Report::Checked(checked).send();
    }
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
    let originals = Rc::new(store_of(files, stamp));
    WatchedDisk::new(Sandbox::new(originals, Box::new(MemoryStore::default()), &folder), folder)
}

fn run_port(port: Port, pc: &mut Machine) -> Result<(), Stop> {
    let language = pc.language();
    let failed = |flaw: Flaw| Stop::Error(flaw.to_message().text_in(language));
    let mut file = MazeFile::read(pilas::LABERINTO, None).map_err(failed)?;
    let from = file.start(None, None).map_err(failed)?;
    let ends = [from, file.exit(None, from).map_err(failed)?];

    match port {
        Port::Pilas => pilas::run(pc, &file.maze, ends),
        Port::Buscarutas => buscarutas::route(pc, &file.maze, Moves::Rook, ends),
        Port::Adivina => adivina::run(pc, adivina::Strategy::First),
        Port::Fibonacci => recursions::fibonacci_recursivo(pc, ScriptAuthor::Person),
        Port::Recursivo => recursions::recursivo(pc),
        Port::Hexadecimal => recursions::hexadecimal(pc, ScriptAuthor::Person),
    }
}
