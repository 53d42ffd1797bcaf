//! The instructions for real numbers.

use super::Pause;
use super::operands::Role::{self, First, Second, Third};
use super::run::{Outcome, Run};
use crate::pascal::code::error::RunError;
use crate::pascal::code::functions::{RealFunction, Rounding};
use crate::pascal::code::instructions::Detail;
use crate::pascal::code::memory::Memory;
use crate::pascal::code::real::{self, Format, Precision, RealOp, pack_real};

impl Run<'_, '_, '_> {
    #[inline(always)]
    pub fn read_real(&mut self, role: Role) -> Outcome<f64> {
        let address = self.source(role)?;
        if self.operand(role).1.is_packed {
            return Ok(Format::Real.load(self.memory, address));
        }
        Ok(f64::from_le_bytes(self.memory.get(address)))
    }

    /// `store` puts a real number at the first operand's address.
    #[inline(always)]
    pub fn store(
        &mut self,
        store: impl FnOnce(&mut Memory, usize) -> Result<(), RunError>,
    ) -> Outcome {
        let (mut device, size) = (None, self.operand(First).0.size);
        let address = self.locate(First, |_, address| {
            device = Some(address);
            Ok(())
        })?;
        let stored = store(self.memory, address);
        self.attempt(stored)?;
        if let Some(address) = device {
            self.pause(Pause::RealWritten { address, size })
        } else {
            Ok(())
        }
    }

    /// Unless it `is_rounded`, a value for a Real is rounded first.
    #[inline(always)]
    pub fn write_real(&mut self, value: f64, is_rounded: bool) -> Outcome {
        let is_packed = self.operand(First).1.is_packed;
        let value =
            if is_packed && !is_rounded { self.attempt(real::round(value))? } else { value };
        self.store(|memory, address| {
            match is_packed {
                true => memory.set_real(address, pack_real(value)),
                false => memory.set(address, value.to_le_bytes()),
            }
            Ok(())
        })
    }

    #[inline(always)]
    pub fn move_real(&mut self) -> Outcome {
        if !(self.operand(First).1.is_packed && self.operand(Second).1.is_packed) {
            let value = self.read_real(Second)?;
            return self.write_real(value, false);
        }
        let from = self.source(Second)?;
        self.store(|memory, to| {
            memory.set_real(to, memory.real(from));
            Ok(())
        })
    }

    #[inline(always)]
    pub fn calculate_real(&mut self, op: RealOp, precision: Precision) -> Outcome {
        let (left, right) = (self.read_real(Second)?, self.read_real(Third)?);
        let result = match op.apply_plainly(left, right, precision) {
            Some(result) => self.attempt(result)?,
            None => return self.end_aside(move |run| run.settle_half(left, right)),
        };
        self.write_real(result, precision == Precision::SixBytes)
    }

    #[inline(always)]
    fn settle_half(&mut self, left: f64, right: f64) -> Outcome {
        let Detail::RealOp(op) = self.links.detail else {
            unreachable!("it calculates with reals")
        };
        let result = self.attempt(op.apply(left, right, Precision::SixBytes))?;
        self.write_real(result, true)
    }

    #[inline(always)]
    pub fn real_function(&mut self, function: RealFunction, precision: Precision) -> Outcome {
        let argument = self.read_real(Second)?;
        self.spend();
        let result = self.attempt(function.apply(argument, precision))?;
        self.write_real(result, false)
    }

    #[inline(always)]
    pub fn convert_to_whole(&mut self, rounding: Rounding) -> Outcome {
        let argument = self.read_real(Second)?;
        self.spend();
        let result = self.attempt(rounding.apply(argument))?;
        self.memory.set(self.operand(First).0.slot.address(self.frame), result.to_le_bytes());
        Ok(())
    }
}
