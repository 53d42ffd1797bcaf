//! The instructions that calculate with whole numbers.

use super::operands::Role::{self, Second, Third};
use super::run::{Outcome, Run};
use crate::pascal::code::error::RunError;
use crate::pascal::code::instructions::Size;
use crate::pascal::code::integer::{IntegerOp, Width};

impl Run<'_, '_, '_> {
    /// Where it matters, a word is an Integer.
    #[inline(always)]
    pub fn signed_width(&self) -> Width {
        if self.size == Size::Long { Width::LongInt } else { Width::Integer }
    }

    /// As a call does, it carries the time of the code before it.
    #[inline(always)]
    pub fn function(&mut self, function: impl Fn(i32) -> Result<i32, RunError>) -> Outcome {
        let value = self.read(Second)?;
        self.spend();
        let result = self.attempt(function(value))?;
        self.write(result)
    }

    #[inline(always)]
    pub fn calculate(&mut self, left: Role, op: IntegerOp, width: Width) -> Outcome {
        let left = self.signed_width().wrap(self.read(left)?);
        let right = self.signed_width().wrap(self.read(Third)?);
        let result = self.attempt(op.apply(left, right, width))?;
        self.write(result)
    }
}
