//! What the explainer keeps of an open call: where it is, which of its variables have a value, and
//! how long its statements stay.

use super::values::Reader;
use crate::pascal::code::memory::{Memory, Pointer};
use crate::pascal::code::outline::{Home, Outline, RoutineOutline, Shape, Variable};
use crate::pascal::code::program::RoutineId;
use std::collections::HashSet;
use std::time::Duration;

const READING_TIME: Duration = Duration::from_millis(600);
/// So many calls of a routine get that for each statement. Later ones go ever faster.
const SLOW_CALLS: u32 = 2;
const SLOW_RECURSIVE_CALLS: u32 = 16;

pub struct Call {
    pub routine: RoutineId,
    /// Its place among all open calls, with those of the built-in units.
    pub level: usize,
    /// How many of the user's procedures and functions are open, with this one.
    pub depth: usize,
    pub statement: Option<usize>,
    /// What functions have given to the current statement.
    pub received: Vec<String>,
    frame: Pointer,
    /// The statements that it has been at. A loop's later turns need no reading time.
    seen: HashSet<usize>,
    unset: Vec<Unset>,
    /// For each parameter that is a whole number of its own, what it was given.
    given: Vec<Option<i32>>,
    reading_time: Duration,
}

/// A variable that has no value yet, and the first bytes of the rubbish that it started with.
struct Unset {
    offset: i32,
    rubbish: u16,
    /// Which of those bytes are its own.
    mask: u16,
}

impl Call {
    pub fn new(
        routine: RoutineId,
        level: usize,
        depth: usize,
        frame: Pointer,
        reading_time: Duration,
    ) -> Self {
        Self {
            routine,
            level,
            depth,
            statement: None,
            received: Vec::new(),
            frame,
            seen: HashSet::new(),
            unset: Vec::new(),
            given: Vec::new(),
            reading_time,
        }
    }

    /// Notes its arguments, and counts the variables that live in the frame as having no value.
    pub fn begin(&mut self, routine: &RoutineOutline, memory: &Memory) {
        self.given =
            routine.parameters.iter().map(|parameter| self.number_in(parameter, memory)).collect();

        for variable in &routine.variables {
            if let Home::Frame(offset) = variable.home {
                let mask = if variable.size == 1 { 0xFF } else { 0xFFFF };
                let rubbish = memory.word(variable.home_in(self.frame)) & mask;
                self.unset.push(Unset { offset, rubbish, mask });
            }
        }
    }

    /// Moves on to a statement, and returns how long that stays.
    pub fn reach(&mut self, number: usize, outline: &Outline, memory: &Memory) -> Duration {
        // A variable has a value once a statement that names it has run, or its bytes have changed.
        if let Some(finished) = self.statement.replace(number) {
            let mentions = &outline.statements[finished].mentions;
            self.unset.retain(|&Unset { offset, rubbish, mask }| {
                !mentions.contains(&offset)
                    && memory.word(self.frame.plus(offset as u16)) & mask == rubbish
            });
        }

        self.received.clear();
        if self.seen.insert(number) { self.reading_time } else { Duration::ZERO }
    }

    /// What the parameter of this index was given, if the routine has changed it since.
    pub fn earlier_value(
        &self,
        index: usize,
        parameter: &Variable,
        memory: &Memory,
    ) -> Option<i32> {
        self.given[index].filter(|&given| Some(given) != self.number_in(parameter, memory))
    }

    fn number_in(&self, parameter: &Variable, memory: &Memory) -> Option<i32> {
        let (Shape::Whole(width), None) = (&*parameter.shape, parameter.behind_pointer) else {
            return None;
        };
        Some(width.load(memory, parameter.home_in(self.frame).linear()))
    }

    pub fn value_of(&self, variable: &Variable, reader: &Reader) -> String {
        match variable.home {
            Home::Frame(offset) if self.unset.iter().any(|unset| unset.offset == offset) => {
                "?".into()
            }
            _ => reader.variable(variable, self.frame),
        }
    }
}

/// A routine's calls so far.
#[derive(Default)]
pub struct History {
    calls: u32,
    open: u32,
    is_recursive: bool,
}

impl History {
    /// Counts a new call, and returns how long each of its statements stays.
    pub fn open_call(&mut self) -> Duration {
        self.calls = self.calls.saturating_add(1);
        self.is_recursive |= self.open > 0;
        self.open += 1;

        let slow_calls = if self.is_recursive { SLOW_RECURSIVE_CALLS } else { SLOW_CALLS };
        let share = (f64::from(slow_calls) / f64::from(self.calls)).min(1.0);
        READING_TIME.mul_f64(share * share)
    }

    pub fn close_call(&mut self) {
        self.open -= 1;
    }
}
