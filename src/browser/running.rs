//! Runs what the page asks for: a port, a scene or a Pascal program.

use super::debugging::PageObserver;
use super::files::Files;
use super::job::Job;
use super::ports;
use super::reading::{self, Reading, Runnable};
use super::reports::{Ended, Figures, Note, Place, Problem, Report};
use super::watched_store::WatchedDisk;
use super::world::{Occasion, Page, PageWorld};
use crate::language::Message;
use crate::pascal::disk::{MemoryStore, Sandbox, Stamp, folder_of};
use crate::pascal::notes;
use crate::pascal::project::Project;
use crate::pascal::runner::{self, Executable, RunOptions};
use retrobgi::charset::CodePage;
use retrobgi::{Machine, Stop};
use std::cell::RefCell;
use std::rc::Rc;

/// How a run has ended.
struct Ending {
    result: Result<(), Stop>,
    notes: Vec<notes::Note>,
    error: Option<Problem>,
}

pub fn run(job: &Job, files: &Files) {
    let page = Rc::<RefCell<Page>>::default();
    if let Some(choice) = &job.port {
        let mut machine = machine_for(job, CodePage::default(), &page);
        machine.set_pc_speed(job.pc.into());
        let result = ports::run(choice, files, &mut machine);
        return report_end(&machine, &page, Ending { result, notes: Vec::new(), error: None });
    }

    let Some(mut project) = files.project(reading::program_of(job, files), job) else { return };
    let Reading { runnable, code_page, checked } = reading::read(job, &project);
    Report::Checked(checked).send();
    let Some(runnable) = runnable else { return };

    // The program starts in its own folder.
    let folder = folder_of(&project.program);
    let originals = Rc::new(files.store(job.real_time().map(Stamp::from).unwrap_or_default()));
    let sandbox = Sandbox::new(originals, Box::new(MemoryStore::default()), &folder);
    let watched = WatchedDisk::new(sandbox, folder);
    project.disk = watched.disk.clone();
    page.borrow_mut().disk = Some(watched);

    let mut machine = machine_for(job, code_page, &page);
    Report::Figures(Figures::of(&machine, &Message::NONE)).send();
    let ending = match runnable {
        Runnable::Scene(scene) => {
            let (result, notes) = scene.run(&mut machine, &project);
            Ending { result, notes, error: None }
        }
        Runnable::Pascal(executable) => run_pascal(job, *executable, &project, &mut machine, &page),
    };
    report_end(&machine, &page, ending);
}

fn machine_for(job: &Job, code_page: CodePage, page: &Rc<RefCell<Page>>) -> Machine {
    let mut options = job.options();
    options.code_page = code_page;
    Machine::new(&options, Box::new(PageWorld::new(page.clone(), job)))
}

fn run_pascal(
    job: &Job,
    executable: Executable,
    project: &Project,
    machine: &mut Machine,
    page: &Rc<RefCell<Page>>,
) -> Ending {
    let sources = executable.sources.clone();
    let observer = || Box::new(PageObserver::new(page.clone(), job.compile_options())) as _;
    let options = RunOptions {
        real_time: job.real_time(),
        pc_speed: job.pc.into(),
        transcribes: true,
        observer: job.is_debugged.then(observer),
        ..RunOptions::default()
    };
    let outcome = runner::run(executable, project, machine, options);

    let mut ending = Ending { result: outcome.result, notes: outcome.notes, error: None };
    match outcome.error.map(|error| (error.place, error.message)) {
        Some((Some(place), message)) => {
            let place = Place::whole_line(&sources.file(place.file).path, place.line);
            let cause = message.text_in(job.language());
            ending.error = Some(Problem { place, cause, is_warning: false });
        }
        Some((None, message)) => ending.notes.push(message.into()),
        None => {}
    }
    ending
}

fn report_end(machine: &Machine, page: &RefCell<Page>, Ending { result, notes, error }: Ending) {
    let mut page = page.borrow_mut();
    page.show(&machine.output(), Occasion::End);
    page.report_last_state();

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
        steps: page.stepper.count(),
        seconds: machine.elapsed().as_secs_f64(),
    };
    Report::Ended(ended).send();
}
