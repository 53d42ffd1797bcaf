//! The instructions that jump. Only a jump finds that time is up, so every loop does.

use super::Pause;
use super::operands::{BYTE, LONG, WORD};
use super::run::{Outcome, Run};
use crate::pascal::code::instructions::{Comparison, Jump, Switch, Target, Test, Turn};
use crate::pascal::code::slot::Slot;

/// The low bytes of a difference.
#[inline(always)]
fn distance(from: u32, to: u32, size: usize) -> u32 {
    to.wrapping_sub(from) & u32::MAX >> (32 - 8 * size)
}

impl<const IS_FAST: bool> Run<'_, IS_FAST> {
    #[inline(always)]
    pub fn go_to(&mut self, target: Target) -> Outcome {
        self.set_next(target);
        if self.ticks_left < 0 { self.pause_after_jump(Pause::TimeUp) } else { Ok(()) }
    }

    #[inline(always)]
    pub fn jump_if(&mut self, holds: bool, jump: &Jump) -> Outcome {
        self.spend(jump.ticks.into());
        if holds { self.go_to(jump.target) } else { self.go_on() }
    }

    #[inline(always)]
    pub fn test<const N: usize>(&mut self, it: &Test) -> Outcome {
        let value = self.read::<N>(&it.value)?;
        self.jump_if(distance(it.first, value, N) <= it.more, &it.jump)
    }

    #[inline(always)]
    pub fn compare<const N: usize>(
        &mut self,
        it: &Comparison,
        widened: impl Fn(u32) -> i64,
    ) -> Outcome {
        let difference = widened(self.read::<N>(&it.left)?) - widened(self.read::<N>(&it.right)?);
        self.jump_if(difference.wrapping_sub(it.first).cast_unsigned() <= it.more, &it.jump)
    }

    #[inline(always)]
    pub fn switch(&mut self, it: &Switch) -> Outcome {
        let distance = match it.size.into() {
            BYTE => distance(it.first, self.read_slot::<BYTE>(&it.value), BYTE),
            WORD => distance(it.first, self.read_slot::<WORD>(&it.value), WORD),
            _ => distance(it.first, self.read_slot::<LONG>(&it.value), LONG),
        };
        let cases = &self.parts.program.cases[it.first_case as usize..];
        let case = if it.is_dense {
            cases[distance.min(it.count - 1) as usize]
        } else {
            cases[cases[..it.count as usize].partition_point(|case| case.distance <= distance) - 1]
        };
        self.spend_either(case.fast_ticks, case.recorded_ticks);
        self.go_to(case.target)
    }

    #[inline(always)]
    pub fn next_turn<const N: usize>(&mut self, it: &Turn) -> Outcome {
        self.spend(it.jump.ticks.into());
        let value = self.read_slot::<N>(&it.variable);
        if value == self.read_slot::<N>(&Slot::local(it.limit)) {
            return self.go_on();
        }
        self.write_slot::<N>(&it.variable, value.wrapping_add_signed(it.step.into()));
        self.go_to(it.jump.target)
    }
}
