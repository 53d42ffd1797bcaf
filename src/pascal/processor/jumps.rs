//! The instructions that decide where to go on.

use super::operands::Role::{First, Second};
use super::run::{Outcome, Run};
use crate::pascal::code::error::RunError;
use crate::pascal::code::instructions::Case;
use crate::pascal::code::integer::Width;

impl Run<'_, '_, '_> {
    /// From `first` up to the first operand, wrapping round in its size.
    #[inline(always)]
    pub fn distance_from(&mut self, first: i32) -> Outcome<u32> {
        Ok(self.size.width().wrap(self.read(First)?.wrapping_sub(first)).cast_unsigned())
    }

    #[inline(always)]
    pub fn compare(&mut self, width: Width, first: &i64, more: &u64) -> Outcome {
        let (left, right) = (width.wrap(self.read(First)?), width.wrap(self.read(Second)?));
        let difference = i64::from(left) - i64::from(right);
        self.jump_if(difference.wrapping_sub(*first).cast_unsigned() <= *more)
    }

    #[inline(always)]
    pub fn take_case(&mut self, number: usize) -> Outcome {
        let case = self.state.program.cases.get(number).ok_or(RunError::WILD_CALL);
        let Case { target, ticks, .. } = self.attempt(case)?;
        let target = self.instruction_at(*target)?;

        self.state.ticks_left -=
            i64::from(if self.state.is_fast { ticks.fast } else { ticks.recorded });
        self.spend();
        self.jump(target)
    }

    #[inline(always)]
    pub fn next_turn(&mut self, step: &u16) -> Outcome {
        let (value, limit) = (self.read(First)?, self.read(Second)?);
        if value != limit {
            self.write(value.wrapping_add(step.cast_signed().into()))?;
        }
        self.jump_if(value != limit)
    }
}
