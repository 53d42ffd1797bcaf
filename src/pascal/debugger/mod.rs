//! Follows a program from step to step, and lets an [`Observer`] read it at each.
//!
//! The compiler puts an event before each thing that the user's code does. Events take no emulated
//! time, so the program cannot tell.

#[cfg(any(target_family = "wasm", test))]
mod calculation;
mod notation;
pub mod panel;
mod reader;
mod stopped;
pub mod value;

pub use stopped::{Call, Choice, HeapBlock, News, Stopped, Variable};

use crate::pascal::code::built_in::Event;
use crate::pascal::code::error::Fault;
use crate::pascal::code::ledger::Step;
use crate::pascal::code::memory::Pointer;
use crate::pascal::code::outline::{Outline, ShapeId};
use crate::pascal::code::program::RoutineId;
use crate::pascal::compiler::Sources;
use crate::pascal::pc::{Pc, Routine};
use crate::pascal::units::native::native;
use retrobgi::{Machine, Stop};
use std::cell::RefCell;
use std::rc::Rc;
use value::Value;

/// Of the results that come back to one statement, so many are kept.
const MAX_RECEIVED: usize = 8;

/// What shows a program to a person: the panel, or the playground.
pub trait Observer {
    /// The program waits until this returns.
    fn observe(&mut self, stopped: &Stopped, machine: &mut Machine) -> Result<(), Stop>;

    /// The program has ended, halted, failed or been stopped. Its open calls are still there.
    fn conclude(&mut self, _stopped: &Stopped) {}
}

/// What is kept of an open call.
struct Frame {
    routine: RoutineId,
    /// Counts all calls of the run.
    number: u64,
    /// Its place among all open calls, with those of the built-in units.
    level: usize,
    /// How many of the user's procedures and functions are open, with this one.
    depth: usize,
    /// What BP points at.
    base: Pointer,
    statement: Option<usize>,
    /// What functions have given to that statement.
    received: Vec<Value>,
    /// For each parameter that is a whole number of its own, what it was given.
    given: Vec<Option<i32>>,
}

/// All that is known of the run, beyond its memory.
struct CallStack {
    outline: Outline,
    sources: Rc<Sources>,
    /// Oldest first.
    frames: Vec<Frame>,
    calls_made: u64,
    deepest: usize,
}

pub struct Debugger {
    stack: CallStack,
    observer: Box<dyn Observer>,
    is_new_call: bool,
}

impl Debugger {
    pub fn new(outline: Outline, sources: Rc<Sources>, observer: Box<dyn Observer>) -> Self {
        let stack = CallStack { outline, sources, frames: Vec::new(), calls_made: 0, deepest: 0 };
        Self { stack, observer, is_new_call: false }
    }

    pub fn deepest(&self) -> usize {
        self.stack.deepest
    }

    pub fn routine_for(event: Event, shared: &Rc<RefCell<Self>>) -> Routine {
        let shared = shared.clone();
        match event {
            Event::Enter => native(move |pc: &mut Pc| shared.borrow_mut().enter(pc)),
            Event::Statement => {
                native(move |pc: &mut Pc, number| shared.borrow_mut().statement(pc, number))
            }
            Event::Leave => {
                native(move |pc: &mut Pc, number| shared.borrow_mut().leave(pc, number))
            }
            Event::Allocate => {
                native(move |pc: &mut Pc, shape: i32| shared.borrow().announce(pc, shape))
            }
        }
    }

    /// At a run-time error, while the calls that led to it are still there.
    pub fn fail(&mut self, pc: &mut Pc, message: &str) -> Result<(), Stop> {
        self.close_calls_from(pc.processor.stack.depth + 1);
        self.tell(pc, News::Failed(message))
    }

    pub fn conclude(&mut self, pc: &Pc) {
        self.close_calls_from(pc.processor.stack.depth + 1);
        let code_page = pc.layer.machine.code_page();
        let news = News::Statement;
        self.observer.conclude(&Stopped::new(
            &self.stack,
            &pc.program,
            &pc.memory,
            code_page,
            news,
        ));
    }

    fn announce(&self, pc: &mut Pc, shape: i32) {
        let shape = ShapeId(shape as usize);
        if let Some(ledger) = &mut pc.memory.ledger {
            ledger.announced = Some((shape, self.stack.outline[shape].size));
        }
    }

    fn enter(&mut self, pc: &mut Pc) {
        let level = pc.processor.stack.depth;
        let routine = pc.processor.stack.running().routine();
        self.close_calls_from(level);

        let stack = &mut self.stack;
        let outline = &stack.outline.routines[&routine];
        let depth = stack.frames.last().map_or(0, |caller| caller.depth)
            + usize::from(!outline.is_outermost);
        let base = pc.processor.stack.base();
        let number_in =
            |parameter| stopped::own_number(parameter, base, &stack.outline, &pc.memory);
        let given = outline.parameters.iter().map(number_in).collect();

        self.is_new_call = !outline.is_outermost;
        stack.deepest = stack.deepest.max(depth);
        stack.calls_made += 1;
        let number = stack.calls_made;
        stack.frames.push(Frame {
            routine,
            number,
            level,
            depth,
            base,
            statement: None,
            received: Vec::new(),
            given,
        });
    }

    /// Before the statement of this number runs.
    fn statement(&mut self, pc: &mut Pc, number: i32) -> Result<(), Fault> {
        self.reach(pc, number);
        let news =
            if std::mem::take(&mut self.is_new_call) { News::Called } else { News::Statement };
        Ok(self.tell(pc, news)?)
    }

    /// At a routine's `end`, which has a statement's number too.
    fn leave(&mut self, pc: &mut Pc, number: i32) -> Result<(), Fault> {
        // One with no statement has had no step yet.
        if self.is_new_call {
            self.statement(pc, number)?;
        }
        self.reach(pc, number);

        let code_page = pc.layer.machine.code_page();
        let stopped =
            Stopped::new(&self.stack, &pc.program, &pc.memory, code_page, News::Statement);
        let result = stopped.newest().and_then(|call| call.result(Step::default()));
        let result = result.map(|result| result.value);
        let told = self.tell(pc, News::Returning(result.as_ref()));

        self.close_calls_from(pc.processor.stack.depth);
        if let Some(caller) =
            self.stack.frames.last_mut().filter(|caller| caller.received.len() < MAX_RECEIVED)
        {
            caller.received.extend(result);
        }
        Ok(told?)
    }

    fn reach(&mut self, pc: &Pc, statement: i32) {
        self.close_calls_from(pc.processor.stack.depth + 1);
        if let Some(frame) = self.stack.frames.last_mut() {
            frame.statement = Some(statement as usize);
            frame.received.clear();
        }
    }

    /// Halt and a run-time error leave calls that never return.
    fn close_calls_from(&mut self, level: usize) {
        while self.stack.frames.pop_if(|frame| frame.level >= level).is_some() {}
    }

    fn tell(&mut self, pc: &mut Pc, news: News) -> Result<(), Stop> {
        let code_page = pc.layer.machine.code_page();
        let stopped = Stopped::new(&self.stack, &pc.program, &pc.memory, code_page, news);
        let observed = self.observer.observe(&stopped, pc.layer.machine);

        if let Some(ledger) = &mut pc.memory.ledger {
            ledger.next_step();
        }
        observed
    }
}
