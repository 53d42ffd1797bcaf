//! The functions of one number, which the compiler applies to constants too.

use super::error::RunError;
use super::integer::{IntegerOp, Width};
use super::real::{Precision, RealOp};
use super::series;
use super::time::INSTRUCTION;

#[derive(Clone, Copy)]
pub enum Function {
    /// With the subtraction, or the multiplication, which may check for overflow.
    Abs(IntegerOp, Width),
    Square(IntegerOp, Width),
    Real(RealFunction, Precision),
    ToWhole(Rounding),
}

/// `subtract` may check for overflow.
#[inline(always)]
pub fn abs(value: i32, subtract: IntegerOp, width: Width) -> Result<i32, RunError> {
    subtract.apply(value.max(0), value.min(0), width)
}

#[derive(Clone, Copy, PartialEq)]
pub enum RealFunction {
    Abs,
    ArcTan,
    Cos,
    Exp,
    Frac,
    Int,
    Ln,
    Negate,
    Sin,
    Sqr,
    Sqrt,
}

impl RealFunction {
    pub fn apply(self, x: f64, precision: Precision) -> Result<f64, RunError> {
        let is_six_bytes = precision == Precision::SixBytes;
        precision.fit(match self {
            Self::Abs => x.abs(),
            Self::ArcTan if is_six_bytes => series::arc_tangent(x)?,
            Self::ArcTan => x.atan(),
            Self::Cos if is_six_bytes => series::cosine(x)?,
            Self::Cos => x.cos(),
            Self::Exp if is_six_bytes => series::exponential(x)?,
            Self::Exp => x.exp(),
            Self::Frac => x.fract(),
            Self::Int => x.trunc(),
            Self::Ln if x <= 0.0 => return Err(RunError::INVALID_REAL),
            Self::Ln if is_six_bytes => series::logarithm(x)?,
            Self::Ln => x.ln(),
            Self::Negate => return Ok(0.0 - x),
            Self::Sin if is_six_bytes => series::sine(x)?,
            Self::Sin => x.sin(),
            Self::Sqr => RealOp::Multiply.apply(x, x, precision)?,
            Self::Sqrt if is_six_bytes && x > 0.0 => series::root(x)?,
            Self::Sqrt => x.sqrt(),
        })
    }

    /// How long it takes on 3,000 cycles. Sin, Ln and Sqrt were timed, and the others are like them.
    pub fn nanos(self, precision: Precision) -> u32 {
        match self {
            Self::Negate => 1000,
            _ if precision == Precision::Coprocessor => 5000,
            Self::Abs => INSTRUCTION,
            Self::Frac | Self::Int | Self::Sqr => 31_600,
            Self::Sin | Self::Cos => 531_000,
            Self::ArcTan | Self::Exp | Self::Ln => 683_000,
            Self::Sqrt => 1_138_000,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Rounding {
    TowardsZero,
    HalfAwayFromZero,
    HalfToEven,
}

impl Rounding {
    pub fn apply(self, x: f64) -> Result<i32, RunError> {
        // A cast cuts towards zero, and needs no call of the C library, as `trunc` and `round` may.
        let (cut, rest) = (x as i64, x - (x as i64) as f64);
        let is_away = match self {
            Self::TowardsZero => false,
            Self::HalfAwayFromZero => rest.abs() >= 0.5,
            Self::HalfToEven => rest.abs() > 0.5 || rest.abs() == 0.5 && cut % 2 != 0,
        };
        let whole = cut.saturating_add(i64::from(is_away) * if x < 0.0 { -1 } else { 1 });
        i32::try_from(whole).ok().filter(|_| !x.is_nan()).ok_or(RunError::INVALID_REAL)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded_cases;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(seeded_cases(5000))]

        #[test]
        fn roundings_agree_with_those_in_floating_point(quarters in any::<i64>(), shift in 0..64, any in any::<f64>()) {
            let near = (quarters >> shift) as f64 / 4.0;
            for x in [near, near.next_up(), near.next_down(), any, f64::NAN, 2_147_483_647.5, -2_147_483_648.5] {
                for (rounding, whole) in [
                    (Rounding::TowardsZero, x.trunc()),
                    // MinGW's `round` is wrong for the number just under a half.
                    (Rounding::HalfAwayFromZero, (x + 0.5f64.next_down().copysign(x)).trunc()),
                    (Rounding::HalfToEven, x.round_ties_even()),
                ] {
                    let expected = Some(whole as i32).filter(|&long| f64::from(long) == whole);
                    prop_assert_eq!(rounding.apply(x).ok(), expected);
                }
            }
        }
    }
}
