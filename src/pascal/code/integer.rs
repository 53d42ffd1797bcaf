//! Whole numbers: how they are stored, and the operations on them.

use super::error::RunError;
use super::memory::Memory;

/// How a whole number is stored, and so where it wraps. Characters and pointers are stored so too.
/// Each is numbered by its highest value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(i32)]
pub enum Width {
    Byte = 255,
    ShortInt = 127,
    Word = 65535,
    Integer = 32767,
    LongInt = i32::MAX,
}

impl Width {
    pub fn size(self) -> u16 {
        match self {
            Self::Byte | Self::ShortInt => 1,
            Self::Word | Self::Integer => 2,
            Self::LongInt => 4,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Byte => "Byte",
            Self::ShortInt => "ShortInt",
            Self::Word => "Word",
            Self::Integer => "Integer",
            Self::LongInt => "LongInt",
        }
    }

    /// The lowest and the highest value.
    pub fn range(self) -> (i32, i32) {
        let highest = self as i32;
        (if matches!(self, Self::Byte | Self::Word) { 0 } else { -highest - 1 }, highest)
    }

    pub fn holds(self, (low, high): (i32, i32)) -> bool {
        self.range().0 <= low && high <= self.range().1
    }

    /// The part of a range that it holds.
    pub fn overlap(self, (low, high): (i32, i32)) -> Option<(i32, i32)> {
        Some((low.max(self.range().0), high.min(self.range().1))).filter(|(low, high)| low <= high)
    }

    #[inline(always)]
    pub fn wrap(self, value: i32) -> i32 {
        match self {
            Self::Byte => (value as u8).into(),
            Self::ShortInt => (value as i8).into(),
            Self::Word => (value as u16).into(),
            Self::Integer => (value as i16).into(),
            Self::LongInt => value,
        }
    }

    /// The sign's bit in a byte or a word that has one, and otherwise 0.
    pub fn sign(self) -> u16 {
        (self.range().0 as u16).wrapping_neg()
    }

    fn mask(self) -> i32 {
        (u32::MAX >> (32 - 8 * self.size())).cast_signed()
    }

    #[inline(always)]
    pub fn load(self, memory: &Memory, address: usize) -> i32 {
        match self {
            Self::Byte => u8::from_le_bytes(memory.get(address)).into(),
            Self::ShortInt => i8::from_le_bytes(memory.get(address)).into(),
            Self::Word => u16::from_le_bytes(memory.get(address)).into(),
            Self::Integer => i16::from_le_bytes(memory.get(address)).into(),
            Self::LongInt => i32::from_le_bytes(memory.get(address)),
        }
    }

    #[inline(always)]
    pub fn store(self, memory: &mut Memory, address: usize, value: i32) {
        match self {
            Self::Word | Self::Integer => memory.set(address, (value as u16).to_le_bytes()),
            Self::Byte | Self::ShortInt => memory.set(address, [value as u8]),
            Self::LongInt => memory.set(address, value.to_le_bytes()),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum IntegerOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    ShiftLeft,
    ShiftRight,
    /// Under `{$Q+}`.
    CheckedAdd,
    CheckedSubtract,
    CheckedMultiply,
    And,
    Or,
    Xor,
}

impl IntegerOp {
    #[inline(always)]
    pub fn apply(self, left: i32, right: i32, width: Width) -> Result<i32, RunError> {
        let checked = |exact: Option<i32>| {
            exact.filter(|&value| width.wrap(value) == value).ok_or(RunError::OVERFLOW)
        };

        Ok(width.wrap(match self {
            Self::Add => left.wrapping_add(right),
            Self::Subtract => left.wrapping_sub(right),
            Self::Multiply => left.wrapping_mul(right),
            // The processor treats a quotient that does not fit like a division by zero.
            Self::Divide | Self::Modulo
                if right == 0 || (left, right, width) == (-32768, -1, Width::Integer) =>
            {
                return Err(RunError::DIVISION_BY_ZERO);
            }
            Self::Divide => left.wrapping_div(right),
            Self::Modulo => left.wrapping_rem(right),
            Self::And => left & right,
            Self::Or => left | right,
            Self::Xor => left ^ right,
            Self::ShiftLeft => left.wrapping_shl(right as u32),
            Self::ShiftRight => ((left & width.mask()) as u32).wrapping_shr(right as u32) as i32,
            Self::CheckedAdd => checked(left.checked_add(right))?,
            Self::CheckedSubtract => checked(left.checked_sub(right))?,
            Self::CheckedMultiply => checked(left.checked_mul(right))?,
        }))
    }

    pub fn with_overflow_check(self) -> Self {
        match self {
            Self::Add => Self::CheckedAdd,
            Self::Subtract => Self::CheckedSubtract,
            Self::Multiply => Self::CheckedMultiply,
            other => other,
        }
    }
}

/// A constant above 1, prepared so that dividing by it is a multiplication, which is far quicker.
#[derive(Clone, Copy)]
pub struct Divisor {
    value: i32,
    /// Its reciprocal, rounded up to so many binary places.
    reciprocal: u32,
    places: u8,
}

impl Divisor {
    pub fn new(bits: u32) -> Option<Self> {
        let value = Some(bits.cast_signed()).filter(|&value| value > 1)?;
        let places = 31 + bits.next_power_of_two().ilog2() as u8;
        Some(Self { value, reciprocal: ((1u64 << places) / u64::from(bits) + 1) as u32, places })
    }

    #[inline(always)]
    pub fn quotient(&self, number: i32) -> i32 {
        ((i64::from(number) * i64::from(self.reciprocal)) >> self.places) as i32
            + i32::from(number < 0)
    }

    #[inline(always)]
    pub fn remainder(&self, number: i32) -> i32 {
        number - self.quotient(number) * self.value
    }
}

/// A comparison, as a bit for each outcome that makes it true: less, equal and greater.
#[derive(Clone, Copy, PartialEq)]
pub struct Relation(u8);

impl Relation {
    pub const LESS: Self = Self(0b001);
    pub const EQUAL: Self = Self(0b010);
    pub const AT_MOST: Self = Self(0b011);
    pub const GREATER: Self = Self(0b100);
    pub const NOT_EQUAL: Self = Self(0b101);
    pub const AT_LEAST: Self = Self(0b110);

    #[inline(always)]
    pub fn holds<T: PartialOrd>(self, left: T, right: T) -> bool {
        let outcome = u8::from(left >= right) + u8::from(left > right);
        self.0 >> outcome & 1 == 1
    }

    pub fn negated(self) -> Self {
        Self(self.0 ^ 0b111)
    }

    /// The differences of two numbers that stand in it: the first, and how many more, wrapping round.
    pub fn differences(self) -> (i64, u64) {
        const FURTHEST: i64 = 1 << 32;
        if self == Self::NOT_EQUAL {
            return (1, u64::MAX - 1);
        }
        let mut holding =
            [-FURTHEST, -1, 0, 1, FURTHEST].into_iter().filter(|&it| self.holds(it, 0));
        let first = holding.next().unwrap_or_default();
        (first, holding.next_back().unwrap_or(first).abs_diff(first))
    }

    /// The first and the last number of that width that stand in this relation to `right`. They may
    /// wrap round from the highest number to the lowest. `None` if there are none.
    pub fn solutions(self, right: i32, width: Width) -> Option<(i32, i32)> {
        width.overlap(match self {
            Self::LESS => (i32::MIN, right.checked_sub(1)?),
            Self::AT_MOST => (i32::MIN, right),
            Self::EQUAL => (right, right),
            Self::AT_LEAST => (right, i32::MAX),
            Self::GREATER => (right.checked_add(1)?, i32::MAX),
            _ if width.holds((right, right)) => {
                return Some((right.wrapping_add(1), right.wrapping_sub(1)));
            }
            _ => width.range(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded_cases;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(seeded_cases(2000))]

        #[test]
        fn a_prepared_divisor_divides_exactly(bits in 2..=i32::MAX, shift in 0..31u32, any in any::<i32>()) {
            let value: i32 = i32::max(bits >> shift, 2);
            let divisor = Divisor::new(value.cast_unsigned()).unwrap();
            let last_multiple = i32::MAX / value * value;
            for number in [any, i32::MIN, i32::MAX, last_multiple, last_multiple - 1, -last_multiple, 0] {
                prop_assert_eq!(divisor.quotient(number), number / value);
                prop_assert_eq!(divisor.remainder(number), number % value);
            }
        }
    }
}
