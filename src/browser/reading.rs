//! Compiles a project's program, or reads its scene, and says what is wrong with it.

use super::files::Files;
use super::job::Job;
use super::reports::{Checked, Note, Place, Problem, Report, name_of};
use crate::pascal::project::{self, Project};
use crate::pascal::runner::{self, Executable};
use crate::pascal::text::alphabet::Alphabet;
use crate::pascal::text::{cursor, lexer};
use crate::programs::flaw::{self, Flaw};
use crate::programs::scene::Scene;
use retrobgi::charset::CodePage;
use std::path::Path;

pub enum Runnable {
    Scene(Scene),
    Pascal(Box<Executable>),
}

pub struct Reading {
    pub runnable: Option<Runnable>,
    pub code_page: CodePage,
    pub checked: Checked,
}

fn is_scene(path: &Path) -> bool {
    project::has_extension(path, &["scene"])
}

/// The text of the file in the editor, if it is a source of its own, and no include file.
fn shown_source(job: &Job, files: &Files) -> Option<String> {
    let bytes = files.get(&job.shown).filter(|_| project::is_source(job.shown.as_ref()))?;
    Some(Alphabet::default().decode(bytes.into()).text)
}

/// The one that is shown, and else the project's.
pub fn program_of<'a>(job: &'a Job, files: &Files) -> &'a str {
    let is_program =
        |text: String| lexer::is_program(&text) || cursor::program_name(&text).is_some();
    let can_run = is_scene(job.shown.as_ref()) || shown_source(job, files).is_some_and(is_program);
    if can_run { &job.shown } else { &job.main }
}

pub fn shows_unit(job: &Job, files: &Files) -> bool {
    shown_source(job, files).is_some_and(|text| lexer::is_unit(&text))
}

/// A unit that the program does not reach is checked by itself.
pub fn check(job: &Job, files: &Files) {
    let Some(project) = files.project(program_of(job, files), job) else { return };
    let mut checked = read(job, &project).checked;
    if shows_unit(job, files)
        && !checked.paths.contains(&job.shown)
        && let Some(unit) = files.project(&job.shown, job)
    {
        checked.problems.extend(read(job, &unit).checked.problems);
    }
    Report::Checked(checked).send();
}

pub fn read(job: &Job, project: &Project) -> Reading {
    if is_scene(&project.program) {
        return read_scene(job, project);
    }
    let language = job.language();
    let compiled = runner::compile(project, job.compile_options());

    let sources = &compiled.sources;
    let error = compiled.executable.as_ref().err().map(|error| (error, false));
    let problems = error.into_iter().chain(compiled.warnings.iter().map(|warning| (warning, true)));
    let code_page = sources.alphabet.screen();
    let checked = Checked {
        program: name_of(&project.program),
        name: sources
            .user_files()
            .next()
            .and_then(|file| cursor::program_name(&file.text))
            .map(String::from),
        code_page: code_page.number().to_string(),
        problems: problems
            .map(|(it, is_warning)| Problem::of(it, sources, is_warning, language))
            .collect(),
        paths: sources.user_files().map(|file| name_of(&file.path)).collect(),
        note: compiled.note.map(|note| Note::of(&note, language)),
    };
    let runnable = compiled.executable.ok().map(|executable| Runnable::Pascal(executable.into()));
    Reading { runnable, code_page, checked }
}

fn read_scene(job: &Job, project: &Project) -> Reading {
    let reading = Scene::read(project, job.alphabet());
    let problem = reading.scene.as_ref().err().map(|Flaw { place, cause }| {
        let line = if let flaw::Place::Column { line, .. } = place { *line } else { 1 };
        let place = Place::whole_line(&project.program, line as u32);
        Problem { place, cause: cause.text_in(job.language()), is_warning: false }
    });

    let checked = Checked {
        program: name_of(&project.program),
        name: None,
        code_page: reading.code_page.number().to_string(),
        problems: problem.into_iter().collect(),
        paths: vec![name_of(&project.program)],
        note: reading.note.map(|note| Note::of(&note, job.language())),
    };
    Reading {
        runnable: reading.scene.ok().map(Runnable::Scene),
        code_page: reading.code_page,
        checked,
    }
}
