//! The instructions that jump. Only a jump finds that time is up, so every loop does.

use super::Pause;
use super::numbers::{BYTE, LONG, WORD, widened};
use super::run::{Outcome, Run};
use crate::pascal::code::instructions::{Comparison, Jump, Target, Test, Turn};
use crate::pascal::code::slot::Slot;

/// The low bytes of a difference.
#[inline(always)]
fn distance(from: u32, to: u32, size: usize) -> u32 {
    to.wrapping_sub(from) & u32::MAX >> (32 - 8 * size)
}

impl<const IS_FAST: bool> Run<'_, IS_FAST> {
    #[inline(always)]
    pub fn go_to(&mut self, target: Target) -> Outcome {
        self.next = target as usize;
        if self.ticks_left < 0 { self.pause(Pause::TimeUp) } else { Ok(()) }
    }

    #[inline(always)]
    pub fn jump_if(&mut self, holds: bool, jump: &Jump) -> Outcome {
        self.spend(jump.ticks.into());
        if holds { self.go_to(jump.target) } else { Ok(()) }
    }

    #[inline(always)]
    pub fn test<const N: usize>(&mut self, it: &Test) -> Outcome {
        self.jump_if(distance(it.first, self.read::<N>(&it.value), N) <= it.more, &it.jump)
    }

    #[inline(always)]
    pub fn compare<const N: usize>(&mut self, it: &Comparison) -> Outcome {
        let sign = if N == LONG { 0 } else { it.sign };
        let left = widened(self.read::<N>(&it.left), sign).cast_signed();
        let right = widened(self.read::<N>(&it.right), sign).cast_signed();
        self.jump_if(it.relation.holds(left, right), &it.jump)
    }

    #[inline(always)]
    pub fn switch(
        &mut self,
        value: &Slot,
        size: u8,
        first: u32,
        count: u16,
        first_case: u32,
    ) -> Outcome {
        let number = match size.into() {
            BYTE => distance(first, self.read::<BYTE>(value), BYTE),
            WORD => distance(first, self.read::<WORD>(value), WORD),
            _ => distance(first, self.read::<LONG>(value), LONG),
        };
        let case = self.program.cases[(first_case + number.min(count.into())) as usize];
        self.spend_either(case.fast_ticks, case.recorded_ticks);
        self.go_to(case.target)
    }

    #[inline(always)]
    pub fn next_turn<const N: usize>(&mut self, it: &Turn) -> Outcome {
        self.spend(it.jump.ticks.into());
        let value = self.read::<N>(&it.variable);
        if value == self.read::<N>(&it.limit) {
            return Ok(());
        }
        self.write::<N>(&it.variable, value.wrapping_add_signed(it.step.into()));
        self.go_to(it.jump.target)
    }
}
