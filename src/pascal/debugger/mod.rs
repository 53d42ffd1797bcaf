//! `run --explain`. The compiler puts a call of `enter`, `statement` or `leave` before each
//! thing that the user's code does. They take no emulated time, so the program cannot tell.

mod call;
mod listing;
mod panel;
mod values;

use crate::pascal::code::built_in::Event;
use crate::pascal::code::error::Fault;
use crate::pascal::code::outline::{Outline, RoutineOutline};
use crate::pascal::code::program::RoutineId;
use crate::pascal::compiler::Sources;
use crate::pascal::pc::{Pc, Routine};
use crate::pascal::units::native::native;
use crate::pascal::words::words;
use call::{Call, History};
use retrobgi::Stop;
use std::cell::RefCell;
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
    pub deepest: usize,
    steps: u32,
    histories: HashMap<RoutineId, History>,
    is_new_call: bool,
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
            is_new_call: false,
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
    fn reach(&mut self, pc: &Pc, number: usize) -> Duration {
        self.close_calls_from(pc.processor.frames.count() + 1);
        let Some(call) = self.calls.last_mut() else { return Duration::ZERO };
        call.reach(number, &self.outline, &pc.memory)
    }

    fn show(&self, pc: &mut Pc, news: News) {
        let words = words(pc.layer.machine);
        let reader = Reader { memory: &pc.memory, code_page: pc.layer.machine.code_page() };
        pc.layer.machine.set_panel(|| self.panel(&news, &pc.program, &reader, words));
    }
}

pub fn routine_for(event: Event, explainer: &Rc<RefCell<Explainer>>) -> Routine {
    let explainer = explainer.clone();
    match event {
        Event::Enter => native(move |pc: &mut Pc| enter(&mut explainer.borrow_mut(), pc)),
        Event::Statement => {
            native(move |pc: &mut Pc, number| statement(&mut explainer.borrow_mut(), pc, number))
        }
        Event::Leave => {
            native(move |pc: &mut Pc, number| leave(&mut explainer.borrow_mut(), pc, number))
        }
    }
}

fn enter(explainer: &mut Explainer, pc: &mut Pc) {
    let level = pc.processor.frames.count();
    let routine =
        pc.processor.frames.iter().next_back().map(|call| call.routine).unwrap_or_default();
    let frame = pc.processor.stack.frame();
    explainer.close_calls_from(level);

    let outline = &explainer.outline.routines[&routine];
    let depth = explainer.calls.last().map_or(0, |caller| caller.depth)
        + usize::from(!outline.is_outermost);
    let reading_time = explainer.histories.entry(routine).or_default().open_call();
    let mut call = Call::new(routine, level, depth, frame, reading_time);
    call.begin(outline, &pc.memory);

    explainer.is_new_call = !outline.is_outermost;
    explainer.deepest = explainer.deepest.max(depth);
    explainer.calls.push(call);
}

/// Before the statement of this number runs.
fn statement(explainer: &mut Explainer, pc: &mut Pc, number: i32) -> Result<(), Fault> {
    let reading_time = explainer.reach(pc, number as usize);
    let is_large = std::mem::take(&mut explainer.is_new_call);
    explainer.show(pc, if is_large { News::Called } else { News::Nothing });
    explainer.steps = explainer.steps.saturating_add(1);
    let is_at_limit = explainer.steps == MAX_UNATTENDED_STEPS;

    if is_at_limit && !pc.layer.machine.has_keyboard() {
        pc.layer.machine.note(format!(
            "stopped after {MAX_UNATTENDED_STEPS} explained statements, as there is no keyboard"
        ));
        return Err(Stop::Quit.into());
    }
    end_step(pc, is_large, reading_time)
}

/// At a routine's `end`, which has a statement's number too.
fn leave(explainer: &mut Explainer, pc: &mut Pc, number: i32) -> Result<(), Fault> {
    let reading_time = explainer.reach(pc, number as usize);

    let result = explainer.calls.last().and_then(|call| {
        Some(call.value_of(explainer.outline_of(call).result.as_ref()?, &reader(pc)))
    });
    explainer.is_new_call = false;
    explainer.show(pc, News::Returning(result.clone()));

    explainer.close_calls_from(pc.processor.frames.count());
    if let Some(caller) = explainer.calls.last_mut() {
        caller.received.extend(result);
    }
    end_step(pc, true, reading_time)
}

fn end_step(pc: &mut Pc, is_large: bool, reading_time: Duration) -> Result<(), Fault> {
    let machine = &mut *pc.layer.machine;
    if is_large {
        machine.step()?;
    } else {
        machine.small_step()?;
    }
    if !reading_time.is_zero() {
        machine.dwell(reading_time)?;
    }
    Ok(())
}

fn reader<'a>(pc: &'a Pc) -> Reader<'a> {
    Reader { memory: &pc.memory, code_page: pc.layer.machine.code_page() }
}
