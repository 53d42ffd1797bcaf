//! How long a step stays while the program runs by itself.

use crate::pascal::code::program::RoutineId;
use crate::pascal::debugger::Stopped;
use std::collections::{HashMap, HashSet};
use std::time::Duration;

const READING_TIME: Duration = Duration::from_millis(600);
/// So many calls of a routine get that for each statement. Later ones go ever faster.
const SLOW_CALLS: u32 = 2;
const SLOW_RECURSIVE_CALLS: u32 = 16;

#[derive(Default)]
pub struct Pacing {
    histories: HashMap<RoutineId, History>,
    /// One for each open call.
    visits: Vec<Visit>,
}

/// A routine's calls so far.
#[derive(Default)]
struct History {
    calls: u32,
    open: u32,
    is_recursive: bool,
}

struct Visit {
    call: u64,
    routine: RoutineId,
    /// The statements that it has been at. A loop's later turns need no reading time.
    seen: HashSet<Option<usize>>,
    reading_time: Duration,
}

impl Pacing {
    pub fn reading_time(&mut self, stopped: &Stopped) -> Duration {
        self.follow_calls(stopped);
        let Some(visit) = self.visits.last_mut() else { return Duration::ZERO };
        if visit.seen.insert(stopped.statement()) { visit.reading_time } else { Duration::ZERO }
    }

    fn follow_calls(&mut self, stopped: &Stopped) {
        let count = stopped.calls().len();
        while let Some(index) = self.visits.len().checked_sub(1)
            && let Some(over) = self
                .visits
                .pop_if(|visit| index >= count || stopped.call(index).number() != visit.call)
        {
            self.histories.entry(over.routine).or_default().open -= 1;
        }

        for call in (self.visits.len()..count).map(|index| stopped.call(index)) {
            let routine = call.routine();
            let reading_time = self.histories.entry(routine).or_default().open_call();
            self.visits.push(Visit {
                call: call.number(),
                routine,
                seen: HashSet::new(),
                reading_time,
            });
        }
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
