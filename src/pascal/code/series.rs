//! The functions of six-byte reals, to the last bit. The rules are fitted to the recordings, and each
//! step is rounded to six bytes.

use super::error::RunError;
use super::real::{Precision, RealOp, round};
use std::f64::consts::{self, FRAC_1_SQRT_2, SQRT_2};

type Real = Result<f64, RunError>;

/// The Real that is nearest to a number, with so many more in its last bit.
const fn constant(exact: f64, more: i64) -> f64 {
    f64::from_bits((((exact.to_bits() + (1 << 12)) >> 13) as i64 + more).cast_unsigned() << 13)
}

const PI: f64 = constant(consts::PI, 0);
const HALF_PI: f64 = PI / 2.0;
const LN_2: f64 = constant(consts::LN_2, 0);
const SQRT_3: f64 = 1.732_050_807_568_877_2;

#[inline(always)]
fn add(left: f64, right: f64) -> Real {
    RealOp::Add.apply(left, right, Precision::SixBytes)
}

#[inline(always)]
fn multiply(left: f64, right: f64) -> Real {
    RealOp::Multiply.apply(left, right, Precision::SixBytes)
}

fn divide(left: f64, right: f64) -> Real {
    RealOp::Divide.apply(left, right, Precision::SixBytes)
}

/// By Horner's rule, from the highest coefficient on. Each is a Real.
fn polynomial(x: f64, coefficients: &[f64]) -> Real {
    let (&highest, others) = coefficients.split_first().unwrap_or((&0.0, &[]));
    others.iter().try_fold(highest, |sum, &coefficient| add(multiply(sum, x)?, coefficient))
}

/// One that has only odd powers.
fn odd_polynomial(x: f64, coefficients: &[f64]) -> Real {
    multiply(polynomial(multiply(x, x)?, coefficients)?, x)
}

const fn reciprocals<const TERMS: usize>(mut numbers: [f64; TERMS]) -> [f64; TERMS] {
    let mut index = 0;
    while index < TERMS {
        numbers[index] = constant(1.0 / numbers[index], 0);
        index += 1;
    }
    numbers
}

fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

/// The angle is brought into a quarter turn, so that Sin(Pi) is exactly 0. Taylor's series then makes
/// the sine of a right angle just under 1, which shows wherever a plot truncates it.
pub fn sine(x: f64) -> Real {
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
    let mut angle = x.abs();
    if angle >= 2.0 * PI {
        angle = multiply(divide(angle, 2.0 * PI)?.fract(), 2.0 * PI)?;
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
    Ok(sign * odd_polynomial(angle, &const { reciprocals(FACTORIALS) })?)
}

pub fn cosine(x: f64) -> Real {
    sine(add(HALF_PI, -x)?)
}

/// The last step of Newton's iteration.
pub fn root(x: f64) -> Real {
    let root = round(x.sqrt())?;
    Ok(add(divide(x, root)?, root)? / 2.0)
}

/// The mantissa is brought near 1, where the series of `artanh` is quick.
pub fn logarithm(x: f64) -> Real {
    if x == 1.0 {
        return Ok(0.0);
    }

    let exponent = (x.to_bits() >> 52) as i32 - 1023;
    let near_one = multiply(x / power_of_two(exponent), constant(FRAC_1_SQRT_2, 1))?;
    let z = divide(add(near_one, -1.0)?, add(near_one, 1.0)?)?;

    let series =
        2.0 * odd_polynomial(z, &const { reciprocals([13.0, 11.0, 9.0, 7.0, 5.0, 3.0, 1.0]) })?;
    add(add(series, LN_2 / 2.0)?, multiply(exponent.into(), LN_2)?)
}

/// As a power of 2, whose exponent is split into halves and a small rest.
pub fn exponential(x: f64) -> Real {
    const COEFFICIENTS: [f64; 9] = {
        let (mut coefficients, mut exact) = ([1.0; 9], 1.0);
        let mut power = 1;
        while power < 9 {
            exact = exact * consts::LN_2 / power as f64;
            coefficients[8 - power] = constant(exact, 0);
            power += 1;
        }
        coefficients
    };
    if x < 0.0 {
        return divide(1.0, exponential(-x)?);
    }

    let exponent = divide(x, LN_2)?;
    let halves = (2.0 * exponent).round();
    if halves > 256.0 {
        return Err(RunError::REAL_OVERFLOW);
    }
    let rest = polynomial(add(exponent, -halves / 2.0)?, &COEFFICIENTS)?;
    let mantissa = if halves as i32 % 2 == 0 { rest } else { multiply(rest, constant(SQRT_2, 1))? };
    round(mantissa * power_of_two(halves as i32 / 2))
}

/// The angle is turned back by the nearest twelfth of a half turn.
pub fn arc_tangent(x: f64) -> Real {
    const DIVISORS: [f64; 6] = [-11.0, 9.0, -7.0, 5.0, -3.0, 1.0];
    /// Each with its tangent.
    const TWELFTHS: [(f64, f64); 4] = [
        (0.0, 0.0),
        (constant(consts::PI / 12.0, -2), constant(2.0 - SQRT_3, 0)),
        (constant(consts::PI / 6.0, -2), constant(1.0 / SQRT_3, 0)),
        (PI / 4.0, 1.0),
    ];
    let size = x.abs();
    let slope = if size >= 1.0 { divide(1.0, size)? } else { size };

    let (twelfth, tangent) = TWELFTHS[(slope.atan() * 12.0 / consts::PI).round() as usize];
    let z = divide(add(slope, -tangent)?, add(multiply(slope, tangent)?, 1.0)?)?;
    let angle = add(odd_polynomial(z, &const { reciprocals(DIVISORS) })?, twelfth)?;
    Ok(if size >= 1.0 { add(HALF_PI, -angle)? } else { angle }.copysign(x))
}
