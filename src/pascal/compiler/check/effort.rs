//! A bound on the compiler's time and memory. A short source can name a large thing many times, so
//! whatever takes longer for a larger thing counts its steps here.

use super::{Checked, Checker};
use crate::language::sentence;
use std::cell::Cell;

/// A program of 20,000 lines takes about three million.
const MAX_STEPS: usize = 50_000_000;

// A step is about what looking a name up in one scope takes. What stays in memory counts for more.
pub const TOKEN: usize = 8;
pub const STATEMENT: usize = 20;
/// Reaching the variables of one enclosing routine.
pub const OUTER_FRAME: usize = 100;

#[derive(Default)]
pub struct Effort(Cell<usize>);

impl Effort {
    pub fn spend(&self, steps: usize) {
        self.0.set(self.0.get().saturating_add(steps));
    }

    /// For copying or comparing them.
    pub fn spend_on_bytes(&self, count: usize) {
        self.spend(count / 4);
    }
}

impl Checker {
    pub(super) fn effort_so_far(&self) -> usize {
        self.types.effort.0.get()
    }

    pub(super) fn spend(&self, steps: usize) -> Checked<()> {
        self.types.effort.spend(steps);
        if self.effort_so_far() > MAX_STEPS {
            return Err(self.position().refuses(sentence!(TooMuchEffort, MAX_STEPS / 1_000_000)));
        }
        Ok(())
    }
}
