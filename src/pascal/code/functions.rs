//! The functions of real numbers, which the compiler applies to constants too.

use super::error::RunError;
use super::real::{Precision, RealOp};
use super::series;
use super::time::INSTRUCTION;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum RealFunction {
    Abs,
    ArcTan,
    Cos,
    Exp,
    Frac,
    Int,
    Ln,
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
            _ if precision == Precision::Coprocessor => 5000,
            Self::Abs => INSTRUCTION,
            Self::Frac | Self::Int | Self::Sqr => 31_600,
            Self::Sin | Self::Cos => 531_000,
            Self::ArcTan | Self::Exp | Self::Ln => 683_000,
            Self::Sqrt => 1_138_000,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Rounding {
    TowardsZero,
    HalfAwayFromZero,
    HalfToEven,
}

impl Rounding {
    pub fn apply(self, x: f64) -> Result<i32, RunError> {
        let whole = match self {
            Self::TowardsZero => x.trunc(),
            Self::HalfAwayFromZero => x.round(),
            Self::HalfToEven => x.round_ties_even(),
        };
        let long = whole as i32;
        if f64::from(long) == whole { Ok(long) } else { Err(RunError::INVALID_REAL) }
    }
}
