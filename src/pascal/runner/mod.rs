//! Compiles a project and runs it. This is all that a front end calls.

mod diagnosis;
mod lifecycle;
mod outcome;
mod report;
#[cfg(test)]
mod tests;

pub use outcome::Outcome;
pub use report::LastError;

use super::calls::Layer;
use super::calls::batch::{Batch, Streams};
use super::calls::transcript::Transcript;
use super::code::program::{Image, Program};
use super::code::source::Position;
use super::compiler::{self, Diagnostic, Settings, Sources};
use super::debugger::panel::Panel;
use super::debugger::{Debugger, Observer};
use super::notes::Note;
use super::pc::dos::calendar::Calendar;
use super::pc::{Pc, dos};
use super::project::Project;
use super::text::alphabet::Alphabet;
use super::{processor, units};
use crate::language::{Message, sentence, translate};
use chrono::NaiveDateTime;
use outcome::TimeLimit;
use retrobgi::{Language, Machine, PcSpeed, Stop};
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

#[derive(Clone, Copy, Default)]
pub struct CompileOptions {
    /// With none, it is the one that fits the sources.
    pub alphabet: Option<Alphabet>,
    pub checks_ranges: bool,
    pub checks: bool,
    /// For an [`Observer`].
    pub explains: bool,
    pub may_be_unit: bool,
    pub language: Language,
}

pub struct Compilation {
    pub executable: Result<Executable, Diagnostic>,
    pub sources: Rc<Sources>,
    pub warnings: Vec<Diagnostic>,
    /// On how its strings will look.
    pub note: Option<Note>,
}

pub struct Executable {
    pub program: Program,
    image: Image,
    pub sources: Rc<Sources>,
}

/// It is told where the program is, as in ` at line 3 of A.PAS`, and may end the run.
pub type OnHeartbeat = dyn FnMut(&mut Machine, Message) -> Result<(), Stop>;

/// What a front end lends of the world, beside the machine and the project.
#[derive(Default)]
pub struct RunOptions {
    pub arguments: Vec<String>,
    /// Names and values, on top of DOS's own.
    pub environment: Vec<(String, String)>,
    /// With none, every run starts at one fixed time.
    pub real_time: Option<NaiveDateTime>,
    pub pc_speed: PcSpeed,
    /// In emulated time.
    pub stop_after: Option<Duration>,
    /// Whether the machine is given all that is written to the screen.
    pub transcribes: bool,
    /// With these the program is a filter.
    pub streams: Option<Box<dyn Streams>>,
    /// Whenever the flag is set, the function is called at once.
    pub heartbeat: Option<(Arc<AtomicBool>, Box<OnHeartbeat>)>,
    /// It sees each step of a program that is explained. With none, the panel does.
    pub observer: Option<Box<dyn Observer>>,
}

impl CompileOptions {
    pub fn settings(self) -> Settings {
        let Self { checks_ranges, checks, explains, may_be_unit, language, .. } = self;
        let built_in_units = units::source;
        Settings { built_in_units, checks_ranges, checks, explains, may_be_unit, language }
    }
}

pub fn compile(project: &Project, options: CompileOptions) -> Compilation {
    let (compiled, letters, alphabet) = Alphabet::read_with(options.alphabet, |alphabet| {
        let compiled = compiler::compile(Sources::new(project, alphabet), options.settings());
        let letters = compiled.sources.letters();
        (compiled, letters)
    });

    let sources = Rc::new(compiled.sources);
    let executable = |(program, image)| Executable { program, image, sources: sources.clone() };
    Compilation {
        executable: compiled.outcome.map(executable),
        sources,
        warnings: compiled.warnings,
        note: Note::on_letters(&letters, alphabet),
    }
}

/// The machine must have the code page of the sources' alphabet.
pub fn run(
    executable: Executable,
    project: &Project,
    machine: &mut Machine,
    mut options: RunOptions,
) -> Outcome {
    let Executable { mut program, image, sources } = executable;
    let time_limit = TimeLimit::of(&options, machine);
    if let Some(time) = time_limit.time() {
        machine.stop_after(time);
    }
    machine.take_all_keys();
    let layer = layer_for(machine, project, &mut options);

    let outline = std::mem::take(&mut program.outline);
    let observer = options.observer.unwrap_or_else(|| Box::new(Panel::default()));
    let debugger = Rc::new(RefCell::new(Debugger::new(outline, sources.clone(), observer)));
    let routines = units::link(&program, |event| Debugger::routine_for(event, &debugger));

    let calendar = Calendar::new(options.real_time);
    let dos = dos::State::new(project, options.arguments, options.environment, calendar);
    let mut room = Vec::new();
    let code = processor::link(&program, &mut room);
    let mut pc = Pc::new(Rc::new(program), code, image, routines, layer, dos);
    connect_heartbeat(&mut pc, options.heartbeat, &sources);

    let ending = lifecycle::follow(&mut pc, &sources, &debugger);
    if pc.layer.machine.shows_panel() {
        pc.layer.machine.report(format!("deepest {}", debugger.borrow().deepest()));
    }
    Outcome::of(ending, pc, &sources, time_limit)
}

fn layer_for<'a>(
    machine: &'a mut Machine,
    project: &Project,
    options: &mut RunOptions,
) -> Layer<'a> {
    let mut layer = Layer::new(machine, project.disk.clone(), project.font_folder.clone());
    layer.machine.set_pc_speed(options.pc_speed);
    layer.follow_pace();
    layer.transcript = options.transcribes.then(Transcript::default);
    layer.batch =
        options.streams.take().map(|streams| Batch::new(streams, layer.machine.code_page()));

    let given = options.arguments.iter().chain(options.environment.iter().map(|(_, value)| value));
    layer.input_letters.extend(given.flat_map(|text| text.chars()).filter(|c| !c.is_ascii()));
    layer
}

fn connect_heartbeat(
    pc: &mut Pc,
    heartbeat: Option<(Arc<AtomicBool>, Box<OnHeartbeat>)>,
    sources: &Rc<Sources>,
) {
    if let Some((is_due, mut answer)) = heartbeat {
        let sources = sources.clone();
        pc.heartbeat.is_due = is_due;
        pc.heartbeat.answer =
            Box::new(move |machine, place| answer(machine, sources.describe(place)));
    }

    if pc.layer.machine.has_display() && !pc.layer.machine.shows_panel() {
        let sources = sources.clone();
        pc.heartbeat.tell_place =
            Some(Box::new(move |machine, place| show_place(machine, place, &sources)));
    }
}

/// For the status line of a run that is paused.
fn show_place(machine: &mut Machine, place: Position, sources: &Sources) {
    const MAX_LENGTH: usize = 70;
    let file = sources.file(place.file).path.file_name().unwrap_or_default().to_string_lossy();
    let statement: String = sources.line_around(place).1.trim().chars().take(MAX_LENGTH).collect();
    let line = sentence!(CurrentLine, place.line, file);
    machine.set_place(translate!(machine.language(), About, line, statement));
}
