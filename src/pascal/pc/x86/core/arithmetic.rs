//! The instructions that calculate, and the flags that they leave.

use super::Register::{Ax, Dx};
use super::flags::Flags;
use super::operands::{AnyForm, Form, Instruction, Size};
use super::{Cpu, Outcome, Pause};
use crate::pascal::code::error::RunError;

const CANNOT_DIVIDE: Pause = Pause::Error(RunError::DIVISION_BY_ZERO);

impl Flags {
    #[inline(always)]
    fn add(&mut self, left: u32, right: u32, carry: bool, size: Size) -> u32 {
        let exact = u64::from(left) + u64::from(right) + u64::from(carry);
        let sum = self.describe(exact as u32, size);
        self.carry = exact > size.mask().into();
        self.overflow = size.is_negative((left ^ sum) & (right ^ sum));
        self.half_carry = (left ^ right ^ sum) & 0x10 != 0;
        sum
    }

    #[inline(always)]
    pub(super) fn subtract(&mut self, left: u32, right: u32, borrow: bool, size: Size) -> u32 {
        let exact = i64::from(left) - i64::from(right) - i64::from(borrow);
        let difference = self.describe(exact as u32, size);
        self.carry = exact < 0;
        self.overflow = size.is_negative((left ^ right) & (left ^ difference));
        self.half_carry = (left ^ right ^ difference) & 0x10 != 0;
        difference
    }

    #[inline(always)]
    fn of_logic(&mut self, result: u32, size: Size) -> u32 {
        (self.carry, self.overflow, self.half_carry) = (false, false, false);
        self.describe(result, size)
    }

    /// `carry` is the last bit that has left.
    #[inline(always)]
    fn of_shift(&mut self, result: u32, carry: u64, overflow: bool, size: Size) -> u32 {
        (self.carry, self.overflow) = (carry & 1 == 1, overflow);
        self.describe(result, size)
    }

    #[inline(always)]
    fn keeping_carry(&mut self, calculate: impl FnOnce(&mut Self) -> u32) -> u32 {
        let carry = self.carry;
        let result = calculate(self);
        self.carry = carry;
        result
    }

    /// It goes a bit at a time, which is how the flags are defined.
    fn rotate(
        &mut self,
        mut value: u32,
        count: u32,
        size: Size,
        is_left: bool,
        is_through_carry: bool,
    ) -> u32 {
        for _ in 0..count {
            let was_negative = size.is_negative(value);
            let leaving = if is_left { was_negative } else { value & 1 == 1 };
            let entering = u32::from(if is_through_carry { self.carry } else { leaving });
            value = if is_left {
                value << 1 & size.mask() | entering
            } else {
                value >> 1 | entering << (size.bits() - 1)
            };
            self.carry = leaving;
            self.overflow = was_negative != size.is_negative(value);
        }
        value
    }

    fn multiply(&mut self, is_signed: bool, left: u32, right: u32, size: Size) -> u64 {
        let product = widened(left, is_signed, size).wrapping_mul(widened(right, is_signed, size));
        self.carry = product != widened(product as u32, is_signed, size);
        self.overflow = self.carry;
        product.cast_unsigned()
    }
}

fn widened(value: u32, is_signed: bool, size: Size) -> i64 {
    if is_signed { size.signed(value).into() } else { (value & size.mask()).into() }
}

/// Each gives its first operand a value from the flags, its two operands and their size.
macro_rules! calculations {
    ($($name:ident = |$flags:ident, $left:ident, $right:pat_param, $size:ident| $result:expr;)*) => {$(
        pub fn $name<F: Form>(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
            let ($left, $right) = (cpu.read::<F>(instruction, 0), cpu.read::<F>(instruction, 1));
            let ($flags, $size) = (&mut cpu.state.flags, F::size(instruction));
            let result = $result;
            cpu.write::<F>(instruction, 0, result);
            Ok(())
        }
    )*};
}

calculations! {
    add = |flags, left, right, size| flags.add(left, right, false, size);
    add_with_carry = |flags, left, right, size| flags.add(left, right, flags.carry, size);
    subtract = |flags, left, right, size| flags.subtract(left, right, false, size);
    subtract_with_borrow = |flags, left, right, size| flags.subtract(left, right, flags.carry, size);
    and = |flags, left, right, size| flags.of_logic(left & right, size);
    or = |flags, left, right, size| flags.of_logic(left | right, size);
    xor = |flags, left, right, size| flags.of_logic(left ^ right, size);
    increase = |flags, value, _, size| flags.keeping_carry(|flags| flags.add(value, 1, false, size));
    decrease = |flags, value, _, size| flags.keeping_carry(|flags| flags.subtract(value, 1, false, size));
    negate = |flags, value, _, size| flags.subtract(0, value, false, size);
    invert = |_flags, value, _, _size| !value;
}

/// The same for shifts, which do nothing at all for a count of 0.
macro_rules! shifts {
    ($($name:ident = |$flags:ident, $value:ident, $count:ident, $size:ident| $result:expr;)*) => {
        calculations! {$(
            $name = |$flags, $value, $count, $size| match $count % 32 {
                0 => $value,
                $count => $result,
            };
        )*}
    };
}

shifts! {
    shift_left = |flags, value, count, size| {
        let wide = u64::from(value) << count;
        flags.of_shift(wide as u32, wide >> size.bits(), size.is_negative((wide ^ wide >> 1) as u32), size)
    };
    shift_right = |flags, value, count, size| {
        let nearly = value >> (count - 1);
        flags.of_shift(nearly >> 1, nearly.into(), size.is_negative(nearly), size)
    };
    shift_right_signed = |flags, value, count, size| {
        let nearly = size.signed(value) >> (count - 1);
        flags.of_shift((nearly >> 1) as u32, nearly as u64, false, size)
    };
    rotate_left = |flags, value, count, size| flags.rotate(value, count, size, true, false);
    rotate_right = |flags, value, count, size| flags.rotate(value, count, size, false, false);
    rotate_left_through_carry = |flags, value, count, size| flags.rotate(value, count, size, true, true);
    rotate_right_through_carry = |flags, value, count, size| flags.rotate(value, count, size, false, true);
}

pub fn compare<F: Form>(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
    let (left, right) = (cpu.read::<F>(instruction, 0), cpu.read::<F>(instruction, 1));
    cpu.state.flags.subtract(left, right, false, F::size(instruction));
    Ok(())
}

pub fn test<F: Form>(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
    let common = cpu.read::<F>(instruction, 0) & cpu.read::<F>(instruction, 1);
    cpu.state.flags.of_logic(common, F::size(instruction));
    Ok(())
}

/// The second operand supplies the bits that enter.
pub fn shift_pair<const IS_LEFT: bool>(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
    let [value, entering, count] =
        [0, 1, 2].map(|operand| cpu.read::<AnyForm>(instruction, operand));
    let (size, count) = (instruction.size, count % 32);
    if count == 0 {
        return Ok(());
    }

    let (result, carry) = if IS_LEFT {
        let wide =
            (u128::from(value) << size.bits() | u128::from(entering)) << count >> size.bits();
        (wide as u32, (wide >> size.bits()) as u64)
    } else {
        let nearly = (u64::from(entering) << size.bits() | u64::from(value)) >> (count - 1);
        ((nearly >> 1) as u32, nearly)
    };
    cpu.state.flags.of_shift(result, carry, size.is_negative(result ^ value), size);
    cpu.write::<AnyForm>(instruction, 0, result);
    Ok(())
}

impl Cpu<'_, '_> {
    /// A product's place, and a dividend's: AX, DX:AX or EDX:EAX.
    fn set_accumulator(&mut self, size: Size, low: u32, high: u32) {
        self.state.set(Ax, size, low);
        match size {
            Size::Byte => self.state.set_bits(Ax, 0xFF00, high << 8),
            _ => self.state.set(Dx, size, high),
        }
    }
}

pub fn multiply<const IS_SIGNED: bool>(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
    let (size, factor) = (instruction.size, cpu.read::<AnyForm>(instruction, 0));
    let product = cpu.state.flags.multiply(IS_SIGNED, cpu.state.get(Ax, size), factor, size);
    cpu.set_accumulator(size, product as u32, (product >> size.bits()) as u32);
    Ok(())
}

/// The factors are the second operand, and the one of the number `OTHER`.
pub fn multiply_into<const OTHER: usize>(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
    let [left, right] = [1, OTHER].map(|operand| cpu.read::<AnyForm>(instruction, operand));
    let product = cpu.state.flags.multiply(true, left, right, instruction.size);
    cpu.write::<AnyForm>(instruction, 0, product as u32);
    Ok(())
}

pub fn divide<const IS_SIGNED: bool>(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
    let size = instruction.size;
    let widened = |value: u32| i128::from(widened(value, IS_SIGNED, size));
    let divisor = widened(cpu.read::<AnyForm>(instruction, 0));
    let high = if size == Size::Byte {
        cpu.state.get(Ax, Size::Word) >> 8
    } else {
        cpu.state.get(Dx, size)
    };
    let dividend = widened(high) << size.bits() | i128::from(cpu.state.get(Ax, size));

    let quotient = dividend.checked_div(divisor).filter(|&exact| exact == widened(exact as u32));
    let quotient = quotient.ok_or(CANNOT_DIVIDE)?;
    cpu.set_accumulator(size, quotient as u32, (dividend - quotient * divisor) as u32);
    Ok(())
}

/// CBW and CWD, with their twins for long words.
pub fn extend_sign(cpu: &mut Cpu, from: Size, is_within_register: bool) -> Outcome {
    let value = from.signed(cpu.state.get(Ax, from));
    match from {
        Size::Word if is_within_register => cpu.state.set(Ax, Size::Long, value as u32),
        _ => cpu.set_accumulator(from, value as u32, (value >> 31) as u32),
    }
    Ok(())
}

/// BT and the three that also `change` the bit. In memory, a register's number may reach past the operand.
pub fn test_bit(
    cpu: &mut Cpu,
    instruction: &Instruction,
    change: Option<fn(u32, u32) -> u32>,
) -> Outcome {
    let size = instruction.size;
    let number = size.signed(cpu.read::<AnyForm>(instruction, 1));
    let mut instruction = *instruction;
    if instruction.operands[1].register != super::Register::Immediate {
        let distance = number.div_euclid(size.bits() as i32) * size as i32;
        instruction.address.displacement =
            instruction.address.displacement.wrapping_add(distance as u16);
    }

    let bit = 1 << (number as u32 % size.bits());
    let value = cpu.read::<AnyForm>(&instruction, 0);
    cpu.state.flags.carry = value & bit != 0;
    if let Some(change) = change {
        cpu.write::<AnyForm>(&instruction, 0, change(value, bit));
    }
    Ok(())
}

pub fn scan_bits(cpu: &mut Cpu, instruction: &Instruction, find: fn(u32) -> u32) -> Outcome {
    let value = cpu.read::<AnyForm>(instruction, 1);
    cpu.state.flags.zero = value == 0;
    if value != 0 {
        cpu.write::<AnyForm>(instruction, 0, find(value));
    }
    Ok(())
}

/// DAA and DAS, after two packed digits have been added or subtracted.
pub fn adjust_packed<const SIGN: i32>(cpu: &mut Cpu, _: &Instruction) -> Outcome {
    let digits = cpu.state.get(Ax, Size::Byte);
    let flags = &mut cpu.state.flags;
    flags.half_carry |= digits & 15 > 9;
    flags.carry |= digits > 0x99;

    let correction = SIGN * (6 * i32::from(flags.half_carry) + 0x60 * i32::from(flags.carry));
    // The low digit's correction may borrow by itself.
    flags.carry |= SIGN < 0 && flags.half_carry && digits < 6;
    let digits = flags.describe(digits.wrapping_add_signed(correction), Size::Byte);
    cpu.state.set(Ax, Size::Byte, digits);
    Ok(())
}

/// AAA and AAS, for one digit.
pub fn adjust_digit<const SIGN: i32>(cpu: &mut Cpu, _: &Instruction) -> Outcome {
    let carries = cpu.state.word(Ax) & 15 > 9 || cpu.state.flags.half_carry;
    cpu.state.advance(Ax, SIGN * 0x106 * i32::from(carries));
    cpu.state.set_bits(Ax, 0xF0, 0);
    (cpu.state.flags.carry, cpu.state.flags.half_carry) = (carries, carries);
    cpu.state.flags.describe(cpu.state.get(Ax, Size::Byte), Size::Byte);
    Ok(())
}

/// AAM.
pub fn split_digits(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
    let (number, base) = (cpu.state.get(Ax, Size::Byte), instruction.immediate);
    let high = number.checked_div(base).ok_or(CANNOT_DIVIDE)?;
    let low = cpu.state.flags.describe(number % base, Size::Byte);
    (cpu.state.flags.carry, cpu.state.flags.half_carry) = (false, false);
    cpu.set_accumulator(Size::Byte, low, high);
    Ok(())
}

/// AAD.
pub fn join_digits(cpu: &mut Cpu, instruction: &Instruction) -> Outcome {
    let [high, low] = cpu.state.word(Ax).to_be_bytes().map(u32::from);
    let number = cpu.state.flags.describe(low + high * instruction.immediate, Size::Byte);
    (cpu.state.flags.carry, cpu.state.flags.half_carry) = (false, false);
    cpu.state.set(Ax, Size::Word, number);
    Ok(())
}
