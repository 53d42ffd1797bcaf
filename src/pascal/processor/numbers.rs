//! The instructions that move whole numbers and calculate with them. `N` is their size in bytes.

use super::Pause;
use super::operands::{LONG, WORD};
use super::run::{Outcome, Run};
use crate::pascal::code::error::RunError;
use crate::pascal::code::instructions::{Calculation, Function, Move};
use crate::pascal::code::integer::{IntegerOp, Width};
use crate::pascal::code::memory::Pointer;
use crate::pascal::code::operand::Operand;
use crate::pascal::code::program::Bounds;
use crate::pascal::code::slot::{Register, Slot};

impl<const IS_FAST: bool> Run<'_, IS_FAST> {
    #[inline(always)]
    pub fn convert<const N: usize>(&mut self, it: &Move, op: impl Fn(u32) -> u32) -> Outcome {
        let value = self.read::<N>(&it.from)?;
        self.write::<N>(&it.to, op(value))
    }

    #[inline(always)]
    pub fn increase<const N: usize>(&mut self, it: &Operand, amount: u32) -> Outcome {
        let value = self.read::<N>(it)?;
        self.write::<N>(it, value.wrapping_add(amount))
    }

    #[inline(always)]
    pub fn calculate<const N: usize>(
        &mut self,
        it: &Calculation,
        op: impl Fn(u32, u32) -> u32,
    ) -> Outcome {
        let result = op(self.read::<N>(&it.left)?, self.read::<N>(&it.right)?);
        self.write::<N>(&it.to, result)
    }

    /// A calculation that can fail. Its words are Integers.
    #[inline(always)]
    pub fn apply<const N: usize>(
        &mut self,
        it: &Calculation,
        op: IntegerOp,
        width: Width,
    ) -> Outcome {
        let signed =
            |value: u32| if N == WORD { (value as i16).into() } else { value.cast_signed() };
        let (left, right) = (signed(self.read::<N>(&it.left)?), signed(self.read::<N>(&it.right)?));
        let result = self.attempt(op.apply(left, right, width))?;
        self.write::<N>(&it.to, result.cast_unsigned())
    }

    #[inline(always)]
    pub fn apply_alone(
        &mut self,
        it: &Function,
        op: impl Fn(i32) -> Result<i32, RunError>,
    ) -> Outcome {
        let value = self.read::<LONG>(&it.from)?;
        self.spend(it.ticks.into());
        let result = self.attempt(op(value.cast_signed()))?;
        self.write_slot::<LONG>(&Slot::register(it.to), result.cast_unsigned());
        Ok(())
    }

    #[inline(always)]
    pub fn check_range(&mut self, value: Register, bounds: &Bounds) -> Outcome {
        let value = self.read_slot::<LONG>(&Slot::register(value)).cast_signed();
        if (bounds.low..=bounds.high).contains(&value) {
            Ok(())
        } else {
            self.pause(Pause::Error(RunError::RANGE))
        }
    }

    #[inline(always)]
    pub fn in_stack(&mut self, it: &Move) -> Outcome {
        let pointer = Pointer::new(self.parts.stack.segment(), self.read::<WORD>(&it.from)? as u16);
        self.write_slot::<LONG>(&it.to.slot, i32::from(pointer).cast_unsigned());
        Ok(())
    }

    #[inline(always)]
    pub fn put_pixel(&mut self, [x, y, color]: &[Operand; 3]) -> Outcome {
        let pixel = [self.read::<WORD>(x)?, self.read::<WORD>(y)?, self.read::<WORD>(color)?];
        if self.parts.mailbox.pixels.add(pixel.map(|word| word as i16)) {
            self.pause(Pause::PixelsDue)
        } else {
            Ok(())
        }
    }
}
