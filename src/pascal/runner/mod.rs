//! Compiles a program and runs it. This is all that a front end calls.

mod course;
mod diagnosis;
mod report;
mod supervise;
#[cfg(test)]
mod tests;

pub use supervise::supervise;

use super::calls::Layer;
use super::code::program::{Image, Program};
use super::code::source::Position;
use super::compiler::{self, Compiled, Settings, Sources};
use super::debugger::panel::Panel;
use super::debugger::{Debugger, Observer};
use super::pc::dos::calendar::Calendar;
use super::pc::{Bell, Pc, dos};
use super::units;
use super::words::{words, words_in};
use chrono::NaiveDateTime;
use retrobgi::{Language, Machine, Stop};
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// What a front end may ask of the compiler.
#[derive(Clone, Copy, Default)]
pub struct Wishes {
    pub checks_ranges: bool,
    pub checks: bool,
    /// For an [`Observer`].
    pub explains: bool,
    pub may_be_unit: bool,
    pub language: Language,
}

pub struct Executable {
    pub program: Program,
    pub image: Image,
    pub sources: Sources,
}

/// It is told where the program is, as in ` at line 3 of A.PAS`, and may end the run.
pub type Attendant = dyn FnMut(&mut Machine, &str) -> Result<(), Stop>;

/// What a front end lends of the world, beside the layer and its disk.
#[derive(Default)]
pub struct Surroundings {
    pub arguments: Vec<String>,
    /// Each setting as `NAME=value`.
    pub environment: Vec<String>,
    /// With none, every run starts at one fixed time.
    pub real_time: Option<NaiveDateTime>,
    /// Whenever the flag is set, the attendant is called at once.
    pub bell: Option<(Arc<AtomicBool>, Box<Attendant>)>,
    /// It sees each step of a program that is explained. With none, the panel does.
    pub observer: Option<Box<dyn Observer>>,
}

/// Why a run is over.
#[derive(Debug, PartialEq)]
pub enum Ending {
    /// It ended, halted or had a run-time error, with this exit code.
    Exited(u8),
    /// It waits for input, and there is neither a keyboard nor a script.
    NoInput,
    /// With the place, as in ` at line 3 of A.PAS`.
    Stopped(Stop, String),
}

pub fn compile(sources: Sources, wishes: Wishes) -> Compiled {
    let Wishes { checks_ranges, checks, explains, may_be_unit, language } = wishes;
    let built_in_units = units::source;
    compiler::compile(
        sources,
        Settings { built_in_units, checks_ranges, checks, explains, may_be_unit, language },
    )
}

/// The layer comes back, with all that the run has to say.
pub fn run(executable: Executable, layer: Layer, surroundings: Surroundings) -> (Layer, Ending) {
    let Executable { mut program, image, sources } = executable;
    let sources = Rc::new(sources);
    let outline = std::mem::take(&mut program.outline);
    let Surroundings { arguments, environment, real_time, bell, observer } = surroundings;
    let observer = observer.unwrap_or_else(|| Box::new(Panel::default()));
    let debugger = Rc::new(RefCell::new(Debugger::new(outline, sources.clone(), observer)));
    let routines = units::link(&program, |event| Debugger::routine_for(event, &debugger));

    let source = &sources.file(Sources::PROGRAM).path;
    let dos = dos::State::new(source, arguments, environment, Calendar::new(real_time));
    let mut pc = Pc::new(Rc::new(program), image, routines, layer, dos);
    if let Some((is_ringing, mut attend)) = bell {
        let sources = sources.clone();
        let answer = Box::new(move |machine: &mut Machine, place| {
            attend(machine, &sources.describe(place, words_in(Language::English)))
        });
        pc.bell = Bell { is_ringing, answer, ..Bell::default() };
    }

    if pc.layer.machine.has_display() && !pc.layer.machine.shows_panel() {
        let sources = sources.clone();
        pc.bell.tell_place =
            Some(Box::new(move |machine, place| show_place(machine, place, &sources)));
    }

    let ending = course::follow(&mut pc, &sources, &debugger);
    if pc.layer.machine.shows_panel() {
        pc.layer.machine.report(format!("deepest {}", debugger.borrow().deepest()));
    }
    report::add_last_notes(&mut pc, &sources);
    (pc.layer, ending)
}

/// For the status line of a run that is paused.
fn show_place(machine: &mut Machine, place: Position, sources: &Sources) {
    const MAX_LENGTH: usize = 70;
    let file = sources.file(place.file).path.file_name().unwrap_or_default().to_string_lossy();
    let statement: String = sources.line_around(place).1.trim().chars().take(MAX_LENGTH).collect();
    machine.set_place(format!("{}: {statement}", (words(machine).current_line)(place.line, &file)));
}
