//! Calculations, and the flags that they leave. Each size is in bytes.

use super::state::{CARRY, HALF_CARRY, OVERFLOW, PARITY, SIGN, State, ZERO, mask};
use crate::pascal::code::error::RunError;
use iced_x86::Mnemonic::{self, *};
use iced_x86::Register::{self, AH, AL, AX, DX, EAX, EDX};

fn is_negative(value: u32, size: usize) -> bool {
    value >> (8 * size - 1) & 1 == 1
}

pub fn signed(value: u32, size: usize) -> i64 {
    let spare = 64 - 8 * size;
    i64::from(value) << spare >> spare
}

/// The low and the high half of a product or a dividend.
pub fn accumulator(size: usize) -> [Register; 2] {
    match size {
        1 => [AL, AH],
        2 => [AX, DX],
        _ => [EAX, EDX],
    }
}

impl State {
    fn result(&mut self, value: u32, size: usize) -> u32 {
        let value = value & mask(size);
        self.set_flag(ZERO, value == 0);
        self.set_flag(SIGN, is_negative(value, size));
        self.set_flag(PARITY, (value as u8).count_ones().is_multiple_of(2));
        value
    }

    pub fn calculate(&mut self, mnemonic: Mnemonic, left: u32, right: u32, size: usize) -> u32 {
        let right = right & mask(size);
        if let And | Test | Or | Xor = mnemonic {
            self.set_flag(CARRY | OVERFLOW | HALF_CARRY, false);
            let value = match mnemonic {
                Or => left | right,
                Xor => left ^ right,
                _ => left & right,
            };
            return self.result(value, size);
        }

        let carry = i64::from(matches!(mnemonic, Adc | Sbb) && self.has(CARRY));
        let sign = if matches!(mnemonic, Add | Adc | Inc) { 1 } else { -1 };
        let exact = i64::from(left) + sign * (i64::from(right) + carry);
        let exact_signed = signed(left, size) + sign * (signed(right, size) + carry);
        let value = self.result(exact as u32, size);

        if !matches!(mnemonic, Inc | Dec) {
            self.set_flag(CARRY, exact != value.into());
        }
        self.set_flag(OVERFLOW, exact_signed != signed(value, size));
        self.set_flag(HALF_CARRY, (left ^ right ^ value) & 0x10 != 0);
        value
    }

    /// Also rotates. It goes a bit at a time, which is how the flags are defined.
    pub fn shift(&mut self, mnemonic: Mnemonic, mut value: u32, count: u32, size: usize) -> u32 {
        let is_left = matches!(mnemonic, Shl | Sal | Rol | Rcl);
        for _ in 0..count % 32 {
            let was_negative = is_negative(value, size);
            let leaving = if is_left { was_negative } else { value & 1 == 1 };
            let entering = u32::from(match mnemonic {
                Rol | Ror => leaving,
                Rcl | Rcr => self.has(CARRY),
                Sar => was_negative,
                _ => false,
            });

            value = if is_left {
                value << 1 & mask(size) | entering
            } else {
                value >> 1 | entering << (8 * size - 1)
            };
            self.set_flag(CARRY, leaving);
            self.set_flag(OVERFLOW, was_negative != is_negative(value, size));
        }

        let is_shift = matches!(mnemonic, Shl | Sal | Shr | Sar) && !count.is_multiple_of(32);
        if is_shift { self.result(value, size) } else { value }
    }

    pub fn multiply(&mut self, is_signed: bool, left: u32, right: u32, size: usize) -> u64 {
        let widened =
            |value: u32| if is_signed { signed(value, size) } else { (value & mask(size)).into() };
        let product = widened(left).wrapping_mul(widened(right));
        self.set_flag(CARRY | OVERFLOW, product != widened(product as u32));
        product.cast_unsigned()
    }

    pub fn divide(&mut self, is_signed: bool, divisor: u32, size: usize) -> Result<(), RunError> {
        let widened = |value: u32| {
            i128::from(if is_signed { signed(value, size) } else { (value & mask(size)).into() })
        };
        let [low, high] = accumulator(size);
        let dividend = widened(self.get(high)) << (8 * size) | i128::from(self.get(low));

        let quotient = dividend.checked_div(widened(divisor));
        let quotient = quotient
            .filter(|&exact| exact == widened(exact as u32))
            .ok_or(RunError::DIVISION_BY_ZERO)?;
        self.set(low, quotient as u32);
        self.set(high, (dividend % widened(divisor)) as u32);
        Ok(())
    }

    /// The instructions for decimal digits.
    pub fn adjust(&mut self, mnemonic: Mnemonic, base: u32) -> Result<(), RunError> {
        let al = self.get(AL);
        let sign = if matches!(mnemonic, Daa | Aaa) { 1 } else { -1 };
        let low_carries = al & 15 > 9 || self.has(HALF_CARRY);

        match mnemonic {
            Aam => {
                self.set(AH, al.checked_div(base).ok_or(RunError::DIVISION_BY_ZERO)?);
                self.set(AL, al % base);
            }
            Aad => self.set(AX, (al + self.get(AH) * base) & 255),
            Aaa | Aas => {
                self.add(AX, sign * 0x106 * i32::from(low_carries));
                self.set(AL, self.get(AL) & 15);
                self.set_flag(CARRY | HALF_CARRY, low_carries);
            }
            _ => {
                let high_carries = al > 0x99 || self.has(CARRY);
                self.add(AL, sign * (6 * i32::from(low_carries) + 0x60 * i32::from(high_carries)));
                self.set_flag(HALF_CARRY, low_carries);
                self.set_flag(CARRY, high_carries);
            }
        }
        self.result(self.get(AL), 1);
        Ok(())
    }
}
