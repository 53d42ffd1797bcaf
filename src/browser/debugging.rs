//! Lets the page's stepper see each step of a Pascal program, and reports the state at a pause.

use super::inbox;
use super::reports::Report;
use super::state::State;
use super::watches::Watches;
use super::world::{Occasion, Page};
use crate::language::Message;
use crate::pascal::code::ledger::Step;
use crate::pascal::debugger::{News, Observer, Stopped};
use crate::pascal::runner::CompileOptions;
use retrobgi::{Language, Machine, Stop};
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// Steps take real time and almost no emulated time, so the page is heard after so many.
const STEPS_PER_BREATH: u64 = 4096;

pub struct PageObserver {
    page: Rc<RefCell<Page>>,
    language: Language,
    /// Their conditions, by the numbers of their statements.
    breakpoints: HashMap<usize, String>,
    watches: Watches,
    /// The first step since the last pause. What has been written from it on is marked.
    first_step: Option<Step>,
}

impl PageObserver {
    pub fn new(page: Rc<RefCell<Page>>, options: CompileOptions) -> Self {
        let watches = Watches::new(options.settings());
        Self {
            page,
            language: options.language,
            breakpoints: HashMap::new(),
            watches,
            first_step: None,
        }
    }

    fn take_requests(&mut self, page: &mut Page, stopped: &Stopped) {
        if page.take_requests() {
            let statements = page.stepping.breakpoints.iter().filter_map(|breakpoint| {
                let file = stopped.sources().file_called(&breakpoint.path)?;
                let (number, _) = stopped.outline().first_statement_from(file, breakpoint.line)?;
                Some((number, breakpoint.condition.clone()))
            });
            self.breakpoints = statements.collect();
        }
    }

    /// A condition that has no answer stops the run, which then says why.
    fn is_at_breakpoint(&mut self, stopped: &Stopped) -> Result<bool, Message> {
        match stopped.statement().and_then(|number| self.breakpoints.get(&number)) {
            None => Ok(false),
            Some(condition) if condition.trim().is_empty() => Ok(true),
            Some(condition) => self.watches.holds(stopped, condition),
        }
    }

    fn state(&mut self, page: &Page, stopped: &Stopped, since: Step) -> State {
        let mut stopped = *stopped;
        stopped.room = page.stepping.room.max(1);
        let values = self.watches.values(&stopped, &page.stepping.watches, since);
        let watches = page.stepping.watches.iter().zip(values);

        let mut state = State::of(&stopped, since, watches, self.language);
        state.remark =
            self.is_at_breakpoint(&stopped).err().map(|cause| cause.text_in(self.language));
        state
    }
}

impl Observer for PageObserver {
    fn observe(&mut self, stopped: &Stopped, machine: &mut Machine) -> Result<(), Stop> {
        if let News::Failed(_) = stopped.news {
            return Ok(());
        }
        let page = self.page.clone();
        let page = &mut *page.borrow_mut();
        let count = page.stepper.count() + 1;
        let first_step = *self.first_step.get_or_insert(stopped.last_step());
        page.tree.follow(stopped, count);

        if count.is_multiple_of(STEPS_PER_BREATH) {
            page.breathe(&machine.output())?;
        }
        self.take_requests(page, stopped);
        let mut step = stopped.step(&HashSet::new());
        step.is_breakpoint =
            !page.is_going_to_step && self.is_at_breakpoint(stopped).unwrap_or(true);
        page.stepper.end_step(step);

        // The page may ask for other watches, or for more of a variable, and stay at this step.
        let since = if page.is_going_to_step { stopped.last_step() } else { first_step };
        while !page.stepper.may_run() && !inbox::is_stopped() {
            self.first_step = None;
            page.show(&machine.output(), Occasion::Pause);
            Report::State(self.state(page, stopped, since).into()).send();
            page.pause();
            self.take_requests(page, stopped);
        }
        if inbox::is_stopped() { Err(Stop::Quit) } else { Ok(()) }
    }

    fn conclude(&mut self, stopped: &Stopped) {
        let page = self.page.clone();
        let page = &mut *page.borrow_mut();
        self.take_requests(page, stopped);
        page.last_state =
            Some(State { remark: None, ..self.state(page, stopped, Step::default()) });
    }
}
