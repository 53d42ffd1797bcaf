//! Pauses a program where the page wants it: at a breakpoint, or after a step in, over or out.

use super::audience::{Audience, Occasion};
use super::boundary;
use super::call_tree::CallTree;
use super::inbox::{self, Aim, Motion};
use super::reports::Report;
use super::state::State;
use crate::pascal::code::ledger::Step;
use crate::pascal::debugger::{News, Observer, Stopped};
use retrobgi::{Machine, Stop};
use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

/// Steps take real time and almost no emulated time, so they end turns too.
const STEPS_PER_TURN: u64 = 4096;

enum Goal {
    Breakpoint,
    /// A step with at most so many calls open, or a breakpoint.
    Depth(usize),
    Step(u64),
}

pub struct Stepper {
    audience: Rc<RefCell<Audience>>,
    goal: Goal,
    /// The numbers of statements.
    breakpoints: HashSet<usize>,
    /// The first step since the last pause. What has been written from it on is marked.
    first_step: Option<Step>,
    tree: CallTree,
}

impl Stepper {
    pub fn new(audience: Rc<RefCell<Audience>>) -> Self {
        let goal = Goal::Breakpoint;
        Self {
            audience,
            goal,
            breakpoints: HashSet::new(),
            first_step: None,
            tree: CallTree::default(),
        }
    }

    fn take_aims(&mut self, stopped: &Stopped) {
        while let Some(Aim { motion, step, breakpoints }) = inbox::next_aim() {
            let statements = breakpoints.iter().filter_map(|breakpoint| {
                let file = stopped.sources().file_called(&breakpoint.path)?;
                Some(stopped.outline().first_statement_from(file, breakpoint.line)?.0)
            });
            self.breakpoints = statements.collect();

            self.goal = match motion {
                None => continue,
                Some(Motion::Run) => Goal::Breakpoint,
                Some(Motion::In) => Goal::Depth(usize::MAX),
                Some(Motion::Over) if !matches!(stopped.news, News::Returning(_)) => {
                    Goal::Depth(stopped.depth())
                }
                Some(Motion::Over) if stopped.depth() == 0 => Goal::Depth(0),
                Some(Motion::Over | Motion::Out) => {
                    stopped.depth().checked_sub(1).map_or(Goal::Breakpoint, Goal::Depth)
                }
                Some(Motion::ToStep) => Goal::Step(step),
            };
        }
    }

    fn has_arrived(&self, stopped: &Stopped, step: u64) -> bool {
        let must_stop = || {
            matches!(stopped.news, News::Failed(_))
                || stopped.statement().is_some_and(|number| self.breakpoints.contains(&number))
        };
        match self.goal {
            Goal::Step(wanted) => step >= wanted,
            Goal::Depth(most) => stopped.depth() <= most || must_stop(),
            Goal::Breakpoint => must_stop(),
        }
    }

    fn pause(&mut self, stopped: &Stopped, machine: &Machine, step: u64) {
        let has_gone_back = matches!(self.goal, Goal::Step(_));
        let since =
            self.first_step.take().filter(|_| !has_gone_back).unwrap_or(stopped.last_step());

        machine.show_to(|sight| self.audience.borrow_mut().show(sight, Occasion::Pause));
        Report::State(State::of(stopped, step, since, &self.tree)).send();
        boundary::rest(step as f64, true);
        self.take_aims(stopped);
    }
}

impl Observer for Stepper {
    fn observe(&mut self, stopped: &Stopped, machine: &mut Machine) -> Result<(), Stop> {
        let step = self.audience.borrow().steps + 1;
        self.audience.borrow_mut().steps = step;
        self.first_step.get_or_insert(stopped.last_step());
        self.tree.follow(stopped);

        if step.is_multiple_of(STEPS_PER_TURN) {
            machine.show_to(|sight| self.audience.borrow_mut().end_turn(sight, false))?;
        }
        self.take_aims(stopped);
        if self.has_arrived(stopped, step) {
            self.pause(stopped, machine, step);
        }
        if inbox::is_stopped() { Err(Stop::Quit) } else { Ok(()) }
    }
}
