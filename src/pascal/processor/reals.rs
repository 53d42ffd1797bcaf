//! The instructions for real numbers.

use super::run::{Outcome, Run};
use crate::pascal::code::instructions::{Calculation, Move};
use crate::pascal::code::operand::Operand;
use crate::pascal::code::real::{self, Format, Precision, RealOp, pack_real};

impl<const IS_FAST: bool> Run<'_, IS_FAST> {
    #[inline(always)]
    pub fn read_real(&mut self, it: &Operand) -> Outcome<f64> {
        let address = self.source(it)?;
        Ok(if it.size == Operand::PACKED {
            Format::Real.load(self.memory, address)
        } else {
            f64::from_le_bytes(self.memory.get(address))
        })
    }

    /// A value for a Real must have been rounded.
    #[inline(always)]
    fn write_rounded(&mut self, it: &Operand, value: f64) -> Outcome {
        self.store(
            it,
            #[inline(always)]
            |run, address| {
                if it.size == Operand::PACKED {
                    run.memory.set_real(address, pack_real(value));
                } else {
                    run.memory.set(address, value.to_le_bytes());
                }
                Ok(())
            },
        )
    }

    #[inline(always)]
    pub fn write_real(&mut self, it: &Operand, value: f64) -> Outcome {
        let value =
            if it.size == Operand::PACKED { self.attempt(real::round(value))? } else { value };
        self.write_rounded(it, value)
    }

    #[inline(always)]
    pub fn in_six_bytes(&mut self, it: &Calculation, op: RealOp) -> Outcome {
        let result =
            op.apply(self.read_real(&it.left)?, self.read_real(&it.right)?, Precision::SixBytes);
        let result = self.attempt(result)?;
        self.write_rounded(&it.to, result)
    }

    #[inline(always)]
    pub fn calculate_real(
        &mut self,
        it: &Calculation,
        op: RealOp,
        precision: Precision,
    ) -> Outcome {
        let result = op.apply(self.read_real(&it.left)?, self.read_real(&it.right)?, precision);
        let result = self.attempt(result)?;
        self.write_real(&it.to, result)
    }

    /// Into a register.
    #[inline(always)]
    pub fn load_real(&mut self, it: &Move, format: Format) -> Outcome {
        let address = self.source(&it.from)?;
        let value = format.load(self.memory, address);
        self.memory.set(it.to.slot.address(self.frame), value.to_le_bytes());
        Ok(())
    }

    #[inline(always)]
    pub fn store_real(&mut self, it: &Move, format: Format) -> Outcome {
        let value = self.read_real(&it.from)?;
        self.store(
            &it.to,
            #[inline(always)]
            |run, address| {
                let stored = format.store(run.memory, address, value);
                run.attempt(stored)
            },
        )
    }

    #[inline(always)]
    pub fn push_real(&mut self, from: &Operand, format: Format) -> Outcome {
        let value = self.read_real(from)?;
        let stored = format.store(self.memory, self.frame.grow(format.size()), value);
        self.attempt(stored)
    }
}
