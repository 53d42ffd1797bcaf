//! An instruction at work, and the ways in which it can end.

use super::dispatch::{Instruction, Next};
use super::shapes::{Shape, VALUE};
use super::{Mailbox, Pause, RunInPassing};
use crate::pascal::code::error::RunError;
use crate::pascal::code::instructions::{Detail, Size, Target};
use crate::pascal::code::memory::Memory;
use crate::pascal::code::program::Program;
use crate::pascal::code::stack::{Frame, Stack};
use std::hint::cold_path;

pub struct Links<'c> {
    pub detail: Detail,
    pub following: &'c Instruction<'c>,
    pub target: &'c Instruction<'c>,
}

/// What lasts from one instruction to the next.
pub struct State<'s, 'c> {
    pub frame: &'s Frame,
    pub ticks_left: i64,
    pub is_fast: bool,
    /// Where to go on after a row, and why it has ended early.
    pub next: &'c Instruction<'c>,
    pub pause: Option<Pause>,
    /// So many of the running instruction's operands have had any [`Pause::DeviceRead`] that they need.
    pub fetched: u8,
    /// The depth of the call that the processor runs for.
    pub first_depth: usize,
    pub code: &'c [Instruction<'c>],
    pub mailbox: &'s mut Mailbox,
    pub program: &'s Program,
    pub stack: &'s Stack,
    pub run_in_passing: &'s mut RunInPassing<'s>,
}

/// All its methods are inlined, so it is never really built, and its size and shapes are constants.
pub struct Run<'r, 's, 'c> {
    pub state: &'r mut State<'s, 'c>,
    pub memory: &'r mut Memory,
    pub frame: &'s Frame,
    pub running: &'c Instruction<'c>,
    pub links: &'c Links<'c>,
    pub size: Size,
    pub shapes: [Shape; 3],
    /// How many instructions the row may still have, with this one.
    pub room: u32,
    pub next: Next<'c>,
}

/// An instruction that does not go on to the following one has jumped, or has paused.
pub struct Left;
pub type Outcome<T = ()> = Result<T, Left>;

#[inline(never)]
fn run_aside<'c>(
    state: &mut State<'_, 'c>,
    running: &'c Instruction<'c>,
    memory: &mut Memory,
    room: u32,
    work: impl FnOnce(&mut Run) -> Outcome,
) -> Next<'c> {
    let (frame, links, size, shapes) = (state.frame, running.links.get()?, Size::Real, [VALUE; 3]);
    Run { state, memory, frame, running, links, size, shapes, room, next: None }.finish(work)
}

impl<'c> Run<'_, '_, 'c> {
    /// Does the work, and goes on to the following instruction unless that has left.
    #[inline(always)]
    pub fn finish(mut self, work: impl FnOnce(&mut Self) -> Outcome) -> Next<'c> {
        if work(&mut self).is_ok() {
            self.hand_over(self.links.following);
        }
        self.next
    }

    /// Leaves the rest of its work to a function that all versions share. So a rare case costs the
    /// usual one no saving of registers. `rest` should hold no more than two numbers.
    #[inline(always)]
    pub fn end_aside(&mut self, rest: impl FnOnce(&mut Run) -> Outcome) -> Outcome {
        cold_path();
        self.next = run_aside(self.state, self.running, self.memory, self.room, rest);
        Err(Left)
    }

    #[inline(always)]
    pub fn spend(&mut self) {
        self.state.ticks_left -= i64::from(self.running.ticks.fast);
    }

    /// Only a jump finds that time is up, so every loop does.
    #[inline(always)]
    pub fn jump(&mut self, target: &'c Instruction<'c>) -> Outcome {
        if self.state.ticks_left < 0 {
            return self.pause_before(target, Pause::TimeUp);
        }
        self.hand_over(target);
        Err(Left)
    }

    #[inline(always)]
    pub fn jump_if(&mut self, holds: bool) -> Outcome {
        self.spend();
        if holds { self.jump(self.links.target) } else { Ok(()) }
    }

    #[inline(always)]
    pub fn instruction_at(&mut self, place: Target) -> Outcome<&'c Instruction<'c>> {
        self.attempt(self.state.code.get(place as usize).ok_or(RunError::WILD_CALL))
    }

    #[inline(always)]
    pub fn pause<T>(&mut self, reason: Pause) -> Outcome<T> {
        self.pause_before(self.links.following, reason)
    }

    #[inline(always)]
    pub fn pause_before<T>(&mut self, next: &'c Instruction<'c>, reason: Pause) -> Outcome<T> {
        cold_path();
        (self.state.next, self.state.pause) = (next, Some(reason));
        Err(Left)
    }

    #[inline(always)]
    pub fn attempt<T>(&mut self, result: Result<T, RunError>) -> Outcome<T> {
        match result {
            Ok(value) => Ok(value),
            Err(error) => self.pause(Pause::Error(error)),
        }
    }
}
