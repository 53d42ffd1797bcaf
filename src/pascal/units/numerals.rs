//! Numbers as text and text as numbers, for Str, Val, Write and Read.

use super::native::Text;
use crate::pascal::code::error::RunError;
use crate::pascal::code::memory::Pointer;
use crate::pascal::code::real::{Precision, RealOp, round};
use crate::pascal::pc::Bus;
use std::f64::consts::LOG10_2;

/// How each arithmetic writes a real.
struct Style {
    /// Digits after so many are zeros.
    digits: usize,
    max_decimals: usize,
    exponent_digits: usize,
}

impl Style {
    fn of(precision: Precision) -> Self {
        match precision {
            Precision::SixBytes => Self { digits: 11, max_decimals: 11, exponent_digits: 2 },
            Precision::Coprocessor => Self { digits: 18, max_decimals: 18, exponent_digits: 4 },
        }
    }
}

pub fn precision(uses_coprocessor: bool) -> Precision {
    if uses_coprocessor { Precision::Coprocessor } else { Precision::SixBytes }
}

/// Turbo Pascal brings a Real between 1 and 10 in its own arithmetic, by a power of ten that it
/// guesses from the exponent. That is inexact, so some exact halves round down.
fn scaled(size: f64, precision: Precision) -> Result<(f64, i32), RunError> {
    if precision == Precision::Coprocessor || size == 0.0 {
        return Ok((size, 0));
    }
    let binary_exponent = (size.to_bits() >> 52) as i32 - 1022;
    let power = (f64::from(binary_exponent) * LOG10_2).floor() as i32;
    let scaled = times_power_of_ten(size, -power)?;
    Ok(if scaled < 1.0 { (times_power_of_ten(scaled, 1)?, power - 1) } else { (scaled, power) })
}

/// A number's first `count` digits, with a half rounded up, and the power of ten of the first.
fn leading_digits(
    size: f64,
    precision: Precision,
    count: impl FnOnce(i32) -> i32,
) -> (Vec<u8>, i32) {
    let (size, power) = scaled(size, precision).unwrap_or((size, 0));
    let exact = format!("{size:.40e}");
    let (mantissa, exponent) = exact.split_once('e').unwrap_or_default();
    let mut exponent = power + exponent.parse::<i32>().unwrap_or_default();
    let mut digits: Vec<u8> = mantissa.bytes().filter(u8::is_ascii_digit).collect();

    let Ok(count) = usize::try_from(count(exponent)) else { return (Vec::new(), exponent) };
    let rounds_up = digits.get(count).is_some_and(|&next| next >= b'5');
    digits.truncate(count);
    if rounds_up {
        while digits.pop_if(|digit| *digit == b'9').is_some() {}
        match digits.last_mut() {
            Some(digit) => *digit += 1,
            None => {
                digits.push(b'1');
                exponent += 1;
            }
        }
    }
    (digits, exponent)
}

/// With negative `decimals` it has an exponent, and as many digits as `width` has room for.
pub fn real_text(value: f64, width: i16, decimals: i16, precision: Precision) -> String {
    let style = Style::of(precision);
    let digit_at =
        |digits: &[u8], index: i32| char::from(digits.get(index as usize).copied().unwrap_or(b'0'));

    let Ok(decimals) = usize::try_from(decimals) else {
        let count =
            (i32::from(width) - 4 - style.exponent_digits as i32).clamp(2, style.digits as i32);
        let (digits, exponent) = leading_digits(value.abs(), precision, |_| count);
        let fraction: String = (1..count).map(|index| digit_at(&digits, index)).collect();
        let sign = if value < 0.0 { '-' } else { ' ' };
        return format!(
            "{sign}{}.{fraction}E{exponent:+0length$}",
            digit_at(&digits, 0),
            length = style.exponent_digits + 1
        );
    };

    let decimals = decimals.min(style.max_decimals) as i32;
    let (digits, exponent) = leading_digits(value.abs(), precision, |exponent| {
        (exponent + 1 + decimals).min(style.digits as i32)
    });
    let mut text = String::from(if value < 0.0 { "-" } else { "" });
    for power in (-decimals..=exponent.max(0)).rev() {
        if power == -1 {
            text.push('.');
        }
        text.push(digit_at(&digits, exponent - power));
    }
    text
}

fn padded(text: String, width: i16) -> Text {
    Text(format!("{text:>width$}", width = width.clamp(0, 255) as usize).into())
}

pub fn str_integer(value: i32, width: i16) -> Text {
    padded(value.to_string(), width)
}

pub fn str_real(value: f64, width: i16, decimals: i16, uses_coprocessor: bool) -> Text {
    padded(real_text(value, width, decimals, precision(uses_coprocessor)), width)
}

/// The index of the character at which a text stops being a number.
pub struct NotANumber(usize);

struct Scanner<'a> {
    text: &'a [u8],
    index: usize,
}

impl<'a> Scanner<'a> {
    fn after_spaces(text: &'a [u8]) -> Self {
        Self { text, index: text.iter().take_while(|&&code| code == b' ').count() }
    }

    fn accept(&mut self, codes: &[u8]) -> bool {
        let is_there = self.text.get(self.index).is_some_and(|code| codes.contains(code));
        self.index += usize::from(is_there);
        is_there
    }

    fn is_negative(&mut self) -> bool {
        !self.accept(b"+") && self.accept(b"-")
    }

    fn digit(&mut self, radix: u32) -> Option<u32> {
        let digit = char::from(*self.text.get(self.index)?).to_digit(radix)?;
        self.index += 1;
        Some(digit)
    }

    fn fail<T>(&self) -> Result<T, NotANumber> {
        Err(NotANumber(self.index))
    }

    fn end<T>(&self, value: T) -> Result<T, NotANumber> {
        if self.index == self.text.len() { Ok(value) } else { self.fail() }
    }

    /// A sign and at least one digit.
    fn integer(&mut self) -> Result<i32, NotANumber> {
        let is_negative = self.is_negative();
        let radix = if self.accept(b"$") { 16 } else { 10 };
        let Some(mut size) = self.digit(radix) else { return self.fail() };
        while let Some(digit) = self.digit(radix) {
            // A decimal number is given up as soon as another digit could overflow 32 bits.
            let longer = size.checked_mul(radix).and_then(|size| size.checked_add(digit));
            size = longer.filter(|_| size < 1 << 28).ok_or(NotANumber(self.index - 1))?;
        }

        let value = if is_negative { -i64::from(size) } else { size.into() };
        if radix == 10 && i32::try_from(value).is_err() { self.fail() } else { Ok(value as i32) }
    }
}

pub fn parse_integer(text: &[u8]) -> Result<i32, NotANumber> {
    let mut lexer = Scanner::after_spaces(text);
    let value = lexer.integer()?;
    lexer.end(value)
}

pub fn parse_real(text: &[u8], precision: Precision) -> Result<f64, NotANumber> {
    let mut lexer = Scanner::after_spaces(text);
    let sign = if lexer.is_negative() { -1.0 } else { 1.0 };
    let mut digits: Vec<u32> = std::iter::from_fn(|| lexer.digit(10)).collect();
    let whole_digits = digits.len();
    if lexer.accept(b".") {
        digits.extend(std::iter::from_fn(|| lexer.digit(10)));
    } else if digits.is_empty() {
        return lexer.fail();
    }

    let mut exponent = whole_digits as i32 - digits.len() as i32;
    if lexer.accept(b"eE") {
        exponent = exponent.saturating_add(lexer.integer()?);
    }

    let size = match precision {
        Precision::SixBytes => six_byte_value(&digits, exponent).ok(),
        Precision::Coprocessor => {
            let digits: String = digits.iter().map(u32::to_string).collect();
            format!("0{digits}e{exponent}").parse().ok().filter(|size: &f64| size.is_finite())
        }
    };
    lexer.end(size.ok_or(NotANumber(lexer.index))? * sign + 0.0)
}

/// Each step is rounded to six bytes, so the last bit may differ from a constant's.
fn six_byte_value(digits: &[u32], exponent: i32) -> Result<f64, RunError> {
    let mut value = 0.0;
    for &digit in digits {
        value =
            RealOp::Add.apply(times_power_of_ten(value, 1)?, digit.into(), Precision::SixBytes)?;
    }
    times_power_of_ten(value, exponent)
}

fn times_power_of_ten(mut value: f64, exponent: i32) -> Result<f64, RunError> {
    /// The highest that is applied in one step.
    const MAX_STEP: u32 = 36;
    let op = if exponent < 0 { RealOp::Divide } else { RealOp::Multiply };
    let mut powers_left = exponent.unsigned_abs();
    while powers_left > 0 && value != 0.0 {
        let step = powers_left.min(MAX_STEP);
        value = op.apply(value, round(10f64.powi(step as i32))?, Precision::SixBytes)?;
        powers_left -= step;
    }
    Ok(value)
}

/// Stores Val's code, which is 0 or the place of the fault counted from 1.
fn report<T: Default>(bus: &mut Bus, parsed: Result<T, NotANumber>, code: Pointer) -> T {
    bus.set_word(code, parsed.as_ref().err().map_or(0, |fault| fault.0 as u16 + 1));
    parsed.unwrap_or_default()
}

pub fn val_integer(bus: &mut Bus, text: Text, code: Pointer) -> i32 {
    report(bus, parse_integer(&text.0), code)
}

pub fn val_real(bus: &mut Bus, text: Text, code: Pointer, uses_coprocessor: bool) -> f64 {
    report(bus, parse_real(&text.0, precision(uses_coprocessor)), code)
}
