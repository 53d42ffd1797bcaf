//! `run --explain`. The compiler puts a call of [`enter`], [`statement`] or [`leave`] before each
//! thing that the user's code does. They take no emulated time, so the program cannot tell.

mod listing;
pub mod outline;
mod panel;
mod values;

use super::syntax::Sources;
use super::vm::Vm;
use super::vm::code::RoutineId;
use super::vm::error::Fault;
use super::vm::memory::Pointer;
use crate::explain::report_deepest;
use crate::words::words;
use outline::{Home, Outline, RoutineOutline, Variable};
use retrobgi::Stop;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::time::Duration;
use values::Reader;

const READING_TIME: Duration = Duration::from_millis(600);
/// So many calls of a routine get that for each statement. Later ones go ever faster.
const SLOW_CALLS: u32 = 2;
const SLOW_RECURSIVE_CALLS: u32 = 16;
/// With nobody to stop it, an endless loop would take hours to reach its emulated time limit.
const MAX_UNATTENDED_STEPS: u32 = 50_000_000;
/// A change in this many bytes at a variable's start shows that it has been given a value.
const WATCHED_BYTES: u16 = 2;

pub struct Explainer {
    outline: Outline,
    sources: Rc<Sources>,
    /// Oldest first.
    calls: Vec<Call>,
    deepest: usize,
    steps: u32,
    histories: HashMap<RoutineId, History>,
    news: News,
}

/// What has just happened.
enum News {
    Nothing,
    Called,
    /// With a function's result.
    Returning(Option<String>),
}

struct Call {
    routine: RoutineId,
    /// Its place among all open calls, with those of the built-in units.
    level: usize,
    /// How many of the user's procedures and functions are open, with this one.
    depth: usize,
    frame: Pointer,
    statement: Option<usize>,
    /// The statements that it has been at. A loop's later turns need no reading time.
    seen: HashSet<usize>,
    /// What functions have given to the current statement.
    received: Vec<String>,
    /// The variables that have no value yet, by their offsets, with the bytes that they found.
    unset: Vec<(i32, u16)>,
    reading_time: Duration,
}

#[derive(Default)]
struct History {
    calls: u32,
    open: u32,
    is_recursive: bool,
}

impl Explainer {
    pub fn new(outline: Outline, sources: Rc<Sources>) -> Self {
        let histories = HashMap::new();
        Self {
            outline,
            sources,
            calls: Vec::new(),
            deepest: 0,
            steps: 0,
            histories,
            news: News::Nothing,
        }
    }

    /// Halt and a run-time error leave calls that never return.
    fn close_calls_from(&mut self, level: usize) {
        while let Some(call) = self.calls.pop_if(|call| call.level >= level) {
            self.histories.entry(call.routine).or_default().open -= 1;
        }
    }

    fn outline_of(&self, call: &Call) -> &RoutineOutline {
        &self.outline.routines[&call.routine]
    }
}

impl History {
    /// Counts a new call, and returns how long each of its statements stays.
    fn open_call(&mut self) -> Duration {
        self.calls = self.calls.saturating_add(1);
        self.is_recursive |= self.open > 0;
        self.open += 1;

        let slow_calls = if self.is_recursive { SLOW_RECURSIVE_CALLS } else { SLOW_CALLS };
        let share = (f64::from(slow_calls) / f64::from(self.calls)).min(1.0);
        READING_TIME.mul_f64(share * share)
    }
}

/// For a variable in the frame, its offset and the bytes at its start.
fn first_bytes(vm: &Vm, variable: &Variable, frame: Pointer) -> Option<(i32, u16)> {
    let Home::Frame(offset) = variable.home else { return None };
    let word = vm.memory.word(variable.home_in(frame));
    Some((offset, if variable.size < WATCHED_BYTES { word & 0xFF } else { word }))
}

pub fn enter(vm: &mut Vm) {
    let Some(mut explainer) = vm.explainer.take() else { return };
    let level = vm.processor.frames.count();
    let routine =
        vm.processor.frames.iter().next_back().map(|call| call.routine).unwrap_or_default();
    let frame = vm.processor.stack.frame();
    explainer.close_calls_from(level);

    let outline = &explainer.outline.routines[&routine];
    let depth = explainer.calls.last().map_or(0, |caller| caller.depth)
        + usize::from(!outline.is_outermost);
    let own_variables = outline.variables.iter();
    let unset = own_variables.filter_map(|variable| first_bytes(vm, variable, frame)).collect();

    explainer.news = if outline.is_outermost { News::Nothing } else { News::Called };
    explainer.deepest = explainer.deepest.max(depth);
    explainer.calls.push(Call {
        routine,
        level,
        depth,
        frame,
        statement: None,
        seen: HashSet::new(),
        received: Vec::new(),
        unset,
        reading_time: explainer.histories.entry(routine).or_default().open_call(),
    });
    vm.explainer = Some(explainer);
}

/// Before the statement of this number runs.
pub fn statement(vm: &mut Vm, number: i32) -> Result<(), Fault> {
    let Some(mut explainer) = vm.explainer.take() else { return Ok(()) };
    let reading_time = explainer.reach(vm, number as usize);
    let is_large = matches!(explainer.news, News::Called);
    explainer.show(vm);
    explainer.news = News::Nothing;
    explainer.steps = explainer.steps.saturating_add(1);
    let is_at_limit = explainer.steps == MAX_UNATTENDED_STEPS;
    vm.explainer = Some(explainer);

    if is_at_limit && !vm.units.pc.has_keyboard() {
        vm.units.pc.note(format!(
            "stopped after {MAX_UNATTENDED_STEPS} explained statements, as there is no keyboard"
        ));
        return Err(Stop::Quit.into());
    }
    end_step(vm, is_large, reading_time)
}

/// At a routine's `end`, which has a statement's number too.
pub fn leave(vm: &mut Vm, number: i32) -> Result<(), Fault> {
    let Some(mut explainer) = vm.explainer.take() else { return Ok(()) };
    let reading_time = explainer.reach(vm, number as usize);

    let result = explainer.calls.last().and_then(|call| {
        Some(call.value_of(explainer.outline_of(call).result.as_ref()?, &reader(vm)))
    });
    explainer.news = News::Returning(result.clone());
    explainer.show(vm);
    explainer.news = News::Nothing;

    explainer.close_calls_from(vm.processor.frames.count());
    if let Some(caller) = explainer.calls.last_mut() {
        caller.received.extend(result);
    }
    vm.explainer = Some(explainer);
    end_step(vm, true, reading_time)
}

/// After a run-time error the panel stays as it was, since that shows how it came about.
pub fn finish(vm: &mut Vm) {
    if let Some(explainer) = vm.explainer.take() {
        report_deepest(vm.units.pc, explainer.deepest);
    }
}

fn end_step(vm: &mut Vm, is_large: bool, reading_time: Duration) -> Result<(), Fault> {
    let pc = &mut *vm.units.pc;
    if is_large { pc.step() } else { pc.small_step() }?;
    if !reading_time.is_zero() {
        pc.dwell(reading_time)?;
    }
    Ok(())
}

fn reader<'a>(vm: &'a Vm) -> Reader<'a> {
    Reader { memory: &vm.memory, code_page: vm.units.pc.code_page() }
}

impl Explainer {
    /// Moves the newest call on to a statement, and returns how long that stays.
    fn reach(&mut self, vm: &Vm, number: usize) -> Duration {
        self.close_calls_from(vm.processor.frames.count() + 1);
        let Some(call) = self.calls.last_mut() else { return Duration::ZERO };

        // A variable has a value once a statement that names it has run, or its bytes have changed.
        if let Some(finished) = call.statement.replace(number) {
            let mentions = &self.outline.statements[finished].mentions;
            let outline = &self.outline.routines[&call.routine];
            let now = outline
                .variables
                .iter()
                .filter_map(|variable| first_bytes(vm, variable, call.frame));
            let now: Vec<(i32, u16)> =
                if call.unset.is_empty() { Vec::new() } else { now.collect() };
            call.unset.retain(|unset| !mentions.contains(&unset.0) && now.contains(unset));
        }

        call.received.clear();
        if call.seen.insert(number) { call.reading_time } else { Duration::ZERO }
    }

    fn show(&self, vm: &mut Vm) {
        let words = words(vm.units.pc);
        let reader = Reader { memory: &vm.memory, code_page: vm.units.pc.code_page() };
        vm.units.pc.set_panel(|| self.panel(&vm.program, &reader, words));
    }
}

impl Call {
    fn value_of(&self, variable: &Variable, reader: &Reader) -> String {
        let is_unset = |&(offset, _): &(i32, u16)| matches!(variable.home, Home::Frame(home) if home == offset);
        if self.unset.iter().any(is_unset) {
            "?".into()
        } else {
            reader.variable(variable, self.frame)
        }
    }
}
