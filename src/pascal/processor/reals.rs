//! The instructions for real numbers.

use super::Pause;
use super::run::{Outcome, Run};
use crate::pascal::code::error::RunError;
use crate::pascal::code::instructions::RealCalculation;
use crate::pascal::code::memory::{Pointer, is_plain};
use crate::pascal::code::real::{Format, Precision, RealOp, pack_real};
use crate::pascal::code::slot::{RealSlot, Register, Slot};
use std::hint::cold_path;

/// How an operand is kept: in six bytes, or in eight.
pub const PACKED: bool = true;
pub const PLAIN: bool = false;

impl<const IS_FAST: bool> Run<'_, IS_FAST> {
    #[inline(always)]
    fn read_kept_as(&self, slot: &RealSlot, is_packed: bool) -> f64 {
        let address = slot.address(self.frame);
        if is_packed {
            Format::Real.load(self.memory, address)
        } else {
            f64::from_le_bytes(self.memory.get(address))
        }
    }

    #[inline(always)]
    pub fn read_real(&self, slot: &RealSlot) -> f64 {
        self.read_kept_as(slot, slot.is_packed)
    }

    #[inline(always)]
    pub fn write_real(&mut self, slot: &RealSlot, value: f64) -> Outcome {
        let address = slot.address(self.frame);
        if slot.is_packed {
            let stored = Format::Real.store(self.memory, address, value);
            return self.attempt(stored);
        }
        self.memory.set(address, value.to_le_bytes());
        Ok(())
    }

    #[inline(always)]
    pub fn in_six_bytes<const LEFT: bool, const RIGHT: bool>(
        &mut self,
        it: &RealCalculation,
        op: RealOp,
    ) -> Outcome {
        let (left, right) =
            (self.read_kept_as(&it.left, LEFT), self.read_kept_as(&it.right, RIGHT));
        self.write_rounded(&it.to, op.apply(left, right, Precision::SixBytes))
    }

    #[inline(always)]
    pub fn square_packed(&mut self, it: &RealCalculation) -> Outcome {
        let value = self.read_kept_as(&it.left, PACKED);
        self.write_rounded(&it.to, RealOp::Multiply.apply(value, value, Precision::SixBytes))
    }

    #[inline(always)]
    fn write_rounded(&mut self, slot: &RealSlot, result: Result<f64, RunError>) -> Outcome {
        let value = self.attempt(result)?;
        let address = slot.address(self.frame);
        if slot.is_packed {
            cold_path();
            self.memory.set_real(address, pack_real(value))
        } else {
            self.memory.set(address, value.to_le_bytes())
        }
        Ok(())
    }

    #[inline(always)]
    pub fn calculate_real(
        &mut self,
        it: &RealCalculation,
        op: RealOp,
        precision: Precision,
    ) -> Outcome {
        let result = op.apply(self.read_real(&it.left), self.read_real(&it.right), precision);
        let result = self.attempt(result)?;
        self.write_real(&it.to, result)
    }

    #[inline(always)]
    pub fn load_real(&mut self, to: Register, address: usize, format: Format) -> Outcome {
        self.write_real(&RealSlot::plain(Slot::register(to)), format.load(self.memory, address))
    }

    #[inline(always)]
    pub fn store_real(&mut self, address: usize, from: &RealSlot, format: Format) -> Outcome {
        let value = self.read_real(from);
        let stored = format.store(self.memory, address, value);
        self.attempt(stored)
    }

    #[inline(always)]
    pub fn load_real_at(&mut self, to: Register, at: Pointer, format: Format) -> Outcome {
        if is_plain(at.linear()) {
            self.load_real(to, at.linear(), format)
        } else {
            self.pause(Pause::RealRead { at, format, to })
        }
    }

    #[inline(always)]
    pub fn store_real_at(&mut self, at: Pointer, from: &RealSlot, format: Format) -> Outcome {
        self.store_real(at.linear(), from, format)?;
        if is_plain(at.linear()) { Ok(()) } else { self.pause(Pause::RealWritten { at, format }) }
    }
}
