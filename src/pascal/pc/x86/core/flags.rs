//! The flags, each kept in the form that is cheapest to set, and the conditions on them.

use super::Size;
use crate::pascal::pc::registers::{CARRY, ZERO};

const ALWAYS_SET: u16 = 0x0002;
const PARITY: u16 = 0x0004;
const HALF_CARRY: u16 = 0x0010;
const SIGN: u16 = 0x0080;
const INTERRUPTS: u16 = 0x0200;
const DOWNWARDS: u16 = 0x0400;
const OVERFLOW: u16 = 0x0800;
/// These do nothing here. That they keep their values tells a program that this is a 386.
const IDLE: u16 = 0x7100;

#[derive(Clone, Copy, Default)]
pub struct Flags {
    pub carry: bool,
    pub zero: bool,
    pub sign: bool,
    pub overflow: bool,
    pub half_carry: bool,
    /// The parity flag says whether this has an even number of bits set.
    last_byte: u8,
    pub downwards: bool,
    /// As after CLI.
    pub are_interrupts_off: bool,
    idle: u16,
}

impl Flags {
    pub fn of_word(word: u16) -> Self {
        let has = |flag: u16| word & flag != 0;
        Self {
            carry: has(CARRY),
            zero: has(ZERO),
            sign: has(SIGN),
            overflow: has(OVERFLOW),
            half_carry: has(HALF_CARRY),
            last_byte: (!has(PARITY)).into(),
            downwards: has(DOWNWARDS),
            are_interrupts_off: !has(INTERRUPTS),
            idle: word & IDLE,
        }
    }

    pub fn word(self) -> u16 {
        let flags = [
            (CARRY, self.carry),
            (PARITY, self.parity()),
            (HALF_CARRY, self.half_carry),
            (ZERO, self.zero),
            (SIGN, self.sign),
            (INTERRUPTS, !self.are_interrupts_off),
            (DOWNWARDS, self.downwards),
            (OVERFLOW, self.overflow),
        ];
        flags
            .iter()
            .fold(ALWAYS_SET | self.idle, |word, &(flag, is_set)| word | (flag * u16::from(is_set)))
    }

    fn parity(self) -> bool {
        self.last_byte.count_ones().is_multiple_of(2)
    }

    /// Sets the three that depend on a result alone. Returns it, cut to its size.
    #[inline(always)]
    pub(super) fn describe(&mut self, result: u32, size: Size) -> u32 {
        let result = result & size.mask();
        self.zero = result == 0;
        self.sign = size.is_negative(result);
        self.last_byte = result as u8;
        result
    }

    /// By the number that a conditional jump has for it. Each odd one is the opposite of the one before.
    #[inline(always)]
    pub(super) fn meet(&self, condition: u8) -> bool {
        let holds = match condition / 2 {
            0 => self.overflow,
            1 => self.carry,
            2 => self.zero,
            3 => self.carry || self.zero,
            4 => self.sign,
            5 => self.parity(),
            6 => self.sign != self.overflow,
            _ => self.sign != self.overflow || self.zero,
        };
        holds == condition.is_multiple_of(2)
    }
}
