//! Lets the page's stepper see each step of a Pascal program, and reports the state at a pause.

use super::boundary;
use super::call_tree::CallTree;
use super::inbox::{self, Stepping};
use super::reports::Report;
use super::state::State;
use super::world::{Occasion, Page};
use crate::pascal::code::ledger::Step;
use crate::pascal::debugger::{Observer, Stopped};
use retrobgi::world::StepRequest;
use retrobgi::{Machine, Stop};
use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

/// Steps take real time and almost no emulated time, so they end turns too.
const STEPS_PER_TURN: u64 = 4096;

pub struct PageObserver {
    page: Rc<RefCell<Page>>,
    /// The numbers of statements.
    breakpoints: HashSet<usize>,
    /// The first step since the last pause. What has been written from it on is marked.
    first_step: Option<Step>,
    has_gone_back: bool,
    tree: CallTree,
}

impl PageObserver {
    pub fn new(page: Rc<RefCell<Page>>) -> Self {
        let (breakpoints, tree) = Default::default();
        Self { page, breakpoints, first_step: None, has_gone_back: false, tree }
    }

    fn take_requests(&mut self, stopped: &Stopped) {
        while let Some(stepping) = inbox::next_stepping() {
            if let Some(request) = stepping.request() {
                self.has_gone_back = matches!(request, StepRequest::To(_));
                self.page.borrow_mut().stepper.request(request);
            }

            let Stepping { breakpoints, .. } = stepping;
            let statements = breakpoints.iter().filter_map(|breakpoint| {
                let file = stopped.sources().file_called(&breakpoint.path)?;
                Some(stopped.outline().first_statement_from(file, breakpoint.line)?.0)
            });
            self.breakpoints = statements.collect();
        }
    }

    fn pause(&mut self, stopped: &Stopped, machine: &Machine, step: u64) {
        let since =
            self.first_step.take().filter(|_| !self.has_gone_back).unwrap_or(stopped.last_step());

        self.page.borrow_mut().show(&machine.output(), Occasion::Pause);
        Report::State(State::of(stopped, step, since, &self.tree)).send();
        boundary::rest(step as f64, true);
        self.take_requests(stopped);
    }
}

impl Observer for PageObserver {
    fn observe(&mut self, stopped: &Stopped, machine: &mut Machine) -> Result<(), Stop> {
        let step = self.page.borrow().stepper.count() + 1;
        self.first_step.get_or_insert(stopped.last_step());
        self.tree.follow(stopped);

        if step.is_multiple_of(STEPS_PER_TURN) {
            self.page.borrow_mut().end_turn(&machine.output(), false)?;
        }
        self.take_requests(stopped);
        self.page.borrow_mut().stepper.end_step(stopped.step(&self.breakpoints));
        if !self.page.borrow().stepper.may_run() {
            self.pause(stopped, machine, step);
        }
        if inbox::is_stopped() { Err(Stop::Quit) } else { Ok(()) }
    }
}
