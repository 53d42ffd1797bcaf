//! `run --explain`. The compiler puts a call of [`enter`], [`statement`] or [`leave`] before each
//! thing that the user's code does. They take no emulated time, so the program cannot tell.

mod call;
mod listing;
pub mod outline;
mod panel;
mod values;

use super::syntax::Sources;
use super::vm::Vm;
use super::vm::code::RoutineId;
use super::vm::error::Fault;
use crate::explain::report_deepest;
use crate::words::words;
use call::{Call, History};
use outline::{Outline, RoutineOutline};
use retrobgi::Stop;
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;
use values::Reader;

/// With nobody to stop it, an endless loop would take hours to reach its emulated time limit.
const MAX_UNATTENDED_STEPS: u32 = 50_000_000;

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

impl Explainer {
    pub fn new(outline: Outline, sources: Rc<Sources>) -> Self {
        Self {
            outline,
            sources,
            calls: Vec::new(),
            deepest: 0,
            steps: 0,
            histories: HashMap::new(),
            news: News::Nothing,
        }
    }

    /// Halt and a run-time error leave calls that never return.
    fn close_calls_from(&mut self, level: usize) {
        while let Some(call) = self.calls.pop_if(|call| call.level >= level) {
            self.histories.entry(call.routine).or_default().close_call();
        }
    }

    fn outline_of(&self, call: &Call) -> &RoutineOutline {
        &self.outline.routines[&call.routine]
    }

    /// Moves the newest call on to a statement, and returns how long that stays.
    fn reach(&mut self, vm: &Vm, number: usize) -> Duration {
        self.close_calls_from(vm.processor.frames.count() + 1);
        let Some(call) = self.calls.last_mut() else { return Duration::ZERO };
        call.reach(number, &self.outline, &vm.memory)
    }

    fn show(&self, vm: &mut Vm) {
        let words = words(vm.units.pc);
        let reader = Reader { memory: &vm.memory, code_page: vm.units.pc.code_page() };
        vm.units.pc.set_panel(|| self.panel(&vm.program, &reader, words));
    }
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
    let reading_time = explainer.histories.entry(routine).or_default().open_call();
    let mut call = Call::new(routine, level, depth, frame, reading_time);
    call.begin(outline, &vm.memory);

    explainer.news = if outline.is_outermost { News::Nothing } else { News::Called };
    explainer.deepest = explainer.deepest.max(depth);
    explainer.calls.push(call);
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
    if is_large {
        pc.step()?;
    } else {
        pc.small_step()?;
    }
    if !reading_time.is_zero() {
        pc.dwell(reading_time)?;
    }
    Ok(())
}

fn reader<'a>(vm: &'a Vm) -> Reader<'a> {
    Reader { memory: &vm.memory, code_page: vm.units.pc.code_page() }
}
