//! Real numbers. All are calculated as `f64`, and a six-byte Real is then rounded to its 40 bits.

use super::error::RunError;
use super::memory::Memory;
use std::hint::cold_path;

/// The bits of an `f64`'s mantissa that a Real lacks, and half of their worth.
const SPARE_BITS: u64 = (1 << 13) - 1;
const HALF: u64 = 1 << 12;
/// An `f64`'s exponent field, less that of a Real of the same value.
const EXPONENT_SHIFT: u64 = 1023 - 129;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Real,
    Single,
    Double,
    Extended,
    Comp,
}

/// What does the arithmetic: Turbo Pascal's own routines, or the coprocessor under `{$N+}`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Precision {
    SixBytes,
    Coprocessor,
}

#[derive(Clone, Copy, PartialEq)]
pub enum RealOp {
    Add,
    Subtract,
    Multiply,
    Divide,
}

/// To the nearest Real, with halves away from zero. What is too small becomes 0.
#[inline(always)]
pub fn round(value: f64) -> Result<f64, RunError> {
    // Bits 31 to 62 lack the sign, and have the exponent as their highest part. Longer constants
    // would each hold one of the real processor's registers.
    const LEAST: u32 = (EXPONENT_SHIFT as u32 + 1) << 21;
    let bits = value.to_bits().wrapping_add(HALF) & !SPARE_BITS;
    if ((bits >> 31) as u32).wrapping_sub(LEAST) < 255 << 21 {
        return Ok(f64::from_bits(bits));
    }

    cold_path();
    if f64::from_bits(bits).abs() < 1.0 { Ok(0.0) } else { Err(RunError::REAL_OVERFLOW) }
}

impl Precision {
    /// The width in which Write gives a real that has none of its own.
    pub fn full_width(self) -> u16 {
        if self == Self::SixBytes { 17 } else { 23 }
    }

    /// The result of a function, as this arithmetic has it.
    #[inline]
    pub fn fit(self, value: f64) -> Result<f64, RunError> {
        match self {
            _ if value.is_nan() => Err(RunError::INVALID_REAL),
            Self::SixBytes => round(value),
            Self::Coprocessor if value.is_finite() => Ok(value),
            Self::Coprocessor => Err(RunError::REAL_OVERFLOW),
        }
    }
}

impl RealOp {
    #[inline(always)]
    pub fn apply(self, left: f64, right: f64, precision: Precision) -> Result<f64, RunError> {
        match self.apply_plainly(left, right, precision) {
            Some(result) => result,
            None => round(self.settle_half(left, right, self.unrounded(left, right))),
        }
    }

    /// `None` if the result would be rounded twice, and so perhaps wrongly.
    #[inline(always)]
    pub fn apply_plainly(
        self,
        left: f64,
        right: f64,
        precision: Precision,
    ) -> Option<Result<f64, RunError>> {
        if self == Self::Divide && right == 0.0 {
            return Some(Err(RunError::DIVISION_BY_ZERO));
        }
        let result = self.unrounded(left, right);
        if precision == Precision::Coprocessor {
            return Some(precision.fit(result));
        }

        // A sum is often a half, but seldom inexact, so that is asked first.
        let is_exact = match self {
            Self::Add => result - left == right && result - right == left,
            Self::Subtract => left - result == right && result + right == left,
            Self::Multiply | Self::Divide => false,
        };
        if !is_exact && result.to_bits() & SPARE_BITS == HALF {
            cold_path();
            return None;
        }
        Some(round(result))
    }

    #[inline(always)]
    fn unrounded(self, left: f64, right: f64) -> f64 {
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left / right,
        }
    }

    /// `result` lies halfway between two Reals, but may only have been rounded to there. If the
    /// exact result is nearer to zero, this moves it off the half.
    #[cold]
    #[inline(never)]
    fn settle_half(self, left: f64, right: f64, result: f64) -> f64 {
        let lost_in_sum = |a: f64, b: f64| {
            let b_kept = result - a;
            (a - (result - b_kept)) + (b - b_kept)
        };
        let remainder = match self {
            Self::Add => lost_in_sum(left, right),
            Self::Subtract => lost_in_sum(left, -right),
            Self::Multiply => left.mul_add(right, -result),
            Self::Divide => (-result).mul_add(right, left) / right,
        };

        if remainder * result < 0.0 { f64::from_bits(result.to_bits() - 1) } else { result }
    }
}

impl Format {
    pub fn size(self) -> u16 {
        match self {
            Self::Single => 4,
            Self::Real => 6,
            Self::Double | Self::Comp => 8,
            Self::Extended => 10,
        }
    }

    #[inline(always)]
    pub fn load(self, memory: &Memory, address: usize) -> f64 {
        if self != Self::Real {
            return self.load_for_coprocessor(memory, address);
        }
        let (low, high) = memory.real(address);
        unpack_real(low, high)
    }

    #[inline(always)]
    pub fn store(self, memory: &mut Memory, address: usize, value: f64) -> Result<(), RunError> {
        if self != Self::Real {
            return self.store_for_coprocessor(memory, address, value);
        }
        memory.set_real(address, pack_real(round(value)?));
        Ok(())
    }

    /// Out of line, to keep the usual case short.
    #[inline(never)]
    fn load_for_coprocessor(self, memory: &Memory, address: usize) -> f64 {
        match self {
            Self::Single => f32::from_le_bytes(memory.get(address)).into(),
            Self::Real | Self::Double => f64::from_le_bytes(memory.get(address)),
            Self::Comp => i64::from_le_bytes(memory.get(address)) as f64,
            Self::Extended => unpack_extended(
                u64::from_le_bytes(memory.get(address)),
                u16::from_le_bytes(memory.get(address + 8)),
            ),
        }
    }

    #[inline(never)]
    fn store_for_coprocessor(
        self,
        memory: &mut Memory,
        address: usize,
        value: f64,
    ) -> Result<(), RunError> {
        match self {
            Self::Single if (value as f32).is_infinite() => return Err(RunError::REAL_OVERFLOW),
            Self::Single => memory.set(address, (value as f32).to_le_bytes()),
            Self::Real | Self::Double => memory.set(address, value.to_le_bytes()),
            Self::Comp if value.abs() > i64::MAX as f64 => return Err(RunError::INVALID_REAL),
            Self::Comp => memory.set(address, (value.round_ties_even() as i64).to_le_bytes()),
            Self::Extended => {
                let (mantissa, top) = pack_extended(value);
                memory.set(address, mantissa.to_le_bytes());
                memory.set(address + 8, top.to_le_bytes());
            }
        }
        Ok(())
    }
}

/// From low to high, a Real has 8 bits of exponent, 39 of mantissa, and its sign.
#[inline(always)]
pub fn unpack_real(low: u16, high: u32) -> f64 {
    const SIGN_AND_MANTISSA: u64 = 1 << 63 | ((1 << 39) - 1) << 13;
    let exponent = u64::from(low as u8);
    if exponent == 0 {
        cold_path();
        return 0.0;
    }

    // A shift that keeps the sign leaves room for the longer exponent.
    let spread =
        ((u64::from(high) << 32 | u64::from(low) << 16).cast_signed() >> 11).cast_unsigned();
    f64::from_bits(spread & SIGN_AND_MANTISSA | (exponent + EXPONENT_SHIFT) << 52)
}

/// `value` must have been rounded.
#[inline(always)]
pub fn pack_real(value: f64) -> (u16, u32) {
    let bits = value.to_bits();
    if bits << 1 == 0 {
        cold_path();
        return (0, 0);
    }

    let exponent = (bits >> 52).wrapping_sub(EXPONENT_SHIFT) as u8;
    let high = (bits >> 21) as u32 & !(1 << 31) | (bits >> 32) as u32 & 1 << 31;
    (u16::from_le_bytes([exponent, (bits >> 13) as u8]), high)
}

/// An Extended has 64 bits of mantissa, the first of which is written, then 15 of exponent and its sign.
fn unpack_extended(mantissa: u64, top: u16) -> f64 {
    let exponent = i32::from(top & 0x7FFF) - 16383;
    let size = mantissa as f64 / 2f64.powi(63) * 2f64.powi(exponent.clamp(-1100, 1023));
    if top >> 15 == 1 { -size } else { size }
}

fn pack_extended(value: f64) -> (u64, u16) {
    let bits = value.to_bits();
    let sign = (bits >> 48) as u16 & 0x8000;
    match (bits >> 52) as u16 & 0x7FF {
        0 => (0, sign),
        exponent => (1 << 63 | bits << 11, sign | (exponent + (16383 - 1023))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded_cases;
    use proptest::prelude::*;

    const LEADING_BIT: u64 = 1 << 39;

    /// A product of two mantissas, rounded in whole numbers.
    fn exact_product(left: u64, right: u64) -> f64 {
        let product = u128::from(left) * u128::from(right);
        let dropped = product.ilog2() - 39;
        let kept = (product + (1 << (dropped - 1))) >> dropped;
        kept as f64 * 2f64.powi(dropped as i32)
    }

    #[test]
    fn a_product_just_under_a_half_is_not_rounded_twice() {
        // The dropped bits are 0111...1, which an f64 rounds up to a half.
        let left = LEADING_BIT + 1;
        let right = LEADING_BIT + (LEADING_BIT >> 1) - 1;
        let product = RealOp::Multiply.apply(left as f64, right as f64, Precision::SixBytes);
        assert_eq!(product, Ok(exact_product(left, right)));
        assert_ne!(product, round(left as f64 * right as f64));
    }

    proptest! {
        #![proptest_config(seeded_cases(20_000))]

        #[test]
        fn products_are_exact_and_survive_storage(left in LEADING_BIT..2 * LEADING_BIT, right in LEADING_BIT..2 * LEADING_BIT) {
            let product = RealOp::Multiply.apply(left as f64, right as f64, Precision::SixBytes).unwrap();
            prop_assert_eq!(product, exact_product(left, right));

            let (low, high) = pack_real(-product);
            prop_assert_eq!(unpack_real(low, high), -product);
        }
    }
}
