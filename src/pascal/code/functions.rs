//! The functions of real numbers, which the compiler applies to constants too.

use super::error::RunError;
use super::real::{Precision, RealOp};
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
            Self::ArcTan => x.atan(),
            Self::Cos if is_six_bytes => six_byte_sine(add(HALF_PI, -x)?)?,
            Self::Cos => x.cos(),
            // Turbo Pascal's own Exp finds the result for a positive argument first.
            Self::Exp if is_six_bytes => precision.fit((-x).exp()).and(Ok(x.exp()))?,
            Self::Exp => x.exp(),
            Self::Frac => x.fract(),
            Self::Int => x.trunc(),
            Self::Ln if x <= 0.0 => return Err(RunError::INVALID_REAL),
            Self::Ln => x.ln(),
            Self::Sin if is_six_bytes => six_byte_sine(x)?,
            Self::Sin => x.sin(),
            Self::Sqr => RealOp::Multiply.apply(x, x, precision)?,
            Self::Sqrt if is_six_bytes && x > 0.0 => six_byte_root(x)?,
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

/// Pi as a Real holds it.
const PI: f64 = 863_554_413_089.0 / 274_877_906_944.0;
const HALF_PI: f64 = PI / 2.0;

fn add(left: f64, right: f64) -> Result<f64, RunError> {
    RealOp::Add.apply(left, right, Precision::SixBytes)
}

/// The angle is brought into a quarter turn in six-byte arithmetic, so that Sin(Pi) is exactly 0.
fn six_byte_sine(x: f64) -> Result<f64, RunError> {
    let mut angle = x.abs();
    if angle >= 2.0 * PI {
        let turns = RealOp::Divide.apply(angle, 2.0 * PI, Precision::SixBytes)?;
        angle = RealOp::Multiply.apply(turns.fract(), 2.0 * PI, Precision::SixBytes)?;
    }
    if x < 0.0 {
        angle = add(2.0 * PI, -angle)?;
    }

    let sign = if angle >= PI { -1.0 } else { 1.0 };
    if angle >= PI {
        angle = add(angle, -PI)?;
    }
    if angle >= HALF_PI {
        angle = add(PI, -angle)?;
    }
    Ok(sign * sine_series(angle)?)
}

/// Taylor's series up to the 15th power, with each step rounded. So the sine of a right angle is
/// just under 1, which shows wherever a plot truncates it.
fn sine_series(angle: f64) -> Result<f64, RunError> {
    const FACTORIALS: [f64; 8] = [
        -1_307_674_368_000.0,
        6_227_020_800.0,
        -39_916_800.0,
        362_880.0,
        -5040.0,
        120.0,
        -6.0,
        1.0,
    ];
    let multiply = |left, right| RealOp::Multiply.apply(left, right, Precision::SixBytes);

    let square = multiply(angle, angle)?;
    let mut sum = 0.0;
    for factorial in FACTORIALS {
        sum = add(multiply(sum, square)?, Precision::SixBytes.fit(1.0 / factorial)?)?;
    }
    multiply(sum, angle)
}

/// The last step of Newton's iteration, in six-byte arithmetic.
fn six_byte_root(x: f64) -> Result<f64, RunError> {
    let root = Precision::SixBytes.fit(x.sqrt())?;
    Ok(add(RealOp::Divide.apply(x, root, Precision::SixBytes)?, root)? / 2.0)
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
