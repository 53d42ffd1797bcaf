//! Compiles a program and runs it. This is all that a front end calls.

mod course;
mod report;
mod supervise;
#[cfg(test)]
mod tests;

pub use supervise::supervise;

use super::calls::Layer;
use super::code::program::{Image, Program};
use super::compiler::{self, Compiled, Settings, Sources};
use super::debugger::{self, Explainer};
use super::pc::dos::calendar::Calendar;
use super::pc::{Bell, Pc, dos};
use super::units;
use super::words::words_in;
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
    /// For a machine that has a panel.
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
    let Wishes { checks_ranges, explains, may_be_unit, language } = wishes;
    let built_in_units = units::source;
    compiler::compile(
        sources,
        Settings { built_in_units, checks_ranges, explains, may_be_unit, language },
    )
}

/// The layer comes back, with all that the run has to say.
pub fn run(executable: Executable, layer: Layer, surroundings: Surroundings) -> (Layer, Ending) {
    let Executable { mut program, image, sources } = executable;
    let sources = Rc::new(sources);
    let outline = std::mem::take(&mut program.outline);
    let explainer = Rc::new(RefCell::new(Explainer::new(outline, sources.clone())));
    let routines = units::link(&program, |event| debugger::routine_for(event, &explainer));

    let Surroundings { arguments, environment, real_time, bell } = surroundings;
    let source = &sources.file(Sources::PROGRAM).path;
    let dos = dos::State::new(source, arguments, environment, Calendar::new(real_time));
    let mut pc = Pc::new(Rc::new(program), image, routines, layer, dos);
    if let Some((is_ringing, mut attend)) = bell {
        let sources = sources.clone();
        let answer = Box::new(move |machine: &mut Machine, place| {
            attend(machine, &sources.describe(place, words_in(Language::English)))
        });
        pc.bell = Bell { is_ringing, answer };
    }

    let ending = course::follow(&mut pc, &sources);
    if pc.layer.machine.shows_panel() {
        pc.layer.machine.report(format!("deepest {}", explainer.borrow().deepest));
    }
    report::add_last_notes(&mut pc, &sources);
    (pc.layer, ending)
}
