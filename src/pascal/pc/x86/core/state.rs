//! The processor's registers.

use super::Size;
use super::flags::Flags;
use crate::pascal::code::memory::Pointer;
use crate::pascal::pc::registers::Registers;
use Register::*;

/// In the order of their numbers in machine code.
#[derive(Clone, Copy, PartialEq)]
#[rustfmt::skip]
pub enum Register {
    Ax, Cx, Dx, Bx, Sp, Bp, Si, Di,
    Es, Cs, Ss, Ds, Fs, Gs,
    /// For an address that adds no register.
    Zero,
    /// It holds the current instruction's number, which so needs no cases of its own.
    Immediate,
}

impl Register {
    pub const GENERAL: [Self; 8] = [Ax, Cx, Dx, Bx, Sp, Bp, Si, Di];
    pub const SEGMENTS: [Self; 6] = [Es, Cs, Ss, Ds, Fs, Gs];
    /// In the order of Dos's record.
    const OF_SERVICES: [Self; 9] = [Ax, Bx, Cx, Dx, Bp, Si, Di, Ds, Es];
}

#[derive(Clone, Copy, Default)]
pub struct State {
    registers: [u32; 16],
    pub ip: u16,
    pub flags: Flags,
    /// SS and SP as they were when SS last changed.
    former_stack: Pointer,
}

impl State {
    #[inline(always)]
    pub fn get(&self, register: Register, size: Size) -> u32 {
        self.registers[register as usize] & size.mask()
    }

    #[inline(always)]
    pub fn set(&mut self, register: Register, size: Size, value: u32) {
        self.set_bits(register, size.mask(), value);
    }

    #[inline(always)]
    pub(super) fn set_bits(&mut self, register: Register, bits: u32, value: u32) {
        let whole = &mut self.registers[register as usize];
        *whole = *whole & !bits | value & bits;
    }

    #[inline(always)]
    pub fn word(&self, register: Register) -> u16 {
        self.registers[register as usize] as u16
    }

    #[inline(always)]
    pub fn set_word(&mut self, register: Register, value: u16) {
        self.set(register, Size::Word, value.into());
    }

    #[inline(always)]
    pub(super) fn advance(&mut self, register: Register, amount: i32) {
        self.set_word(register, self.word(register).wrapping_add(amount as u16));
    }

    #[inline(always)]
    pub(super) fn pointer(&self, segment: Register, offset: Register) -> Pointer {
        Pointer::new(self.word(segment), self.word(offset))
    }

    pub(super) fn set_segment(&mut self, register: Register, value: u16) {
        if register == Ss {
            self.former_stack = self.pointer(Ss, Sp);
        }
        self.set_word(register, value);
    }

    /// Machine code may have moved to a stack of its own.
    #[inline]
    pub fn top_of_stack_in(&self, segment: u16) -> Option<u16> {
        let tops = [self.pointer(Ss, Sp), self.former_stack];
        tops.into_iter().find(|top| top.segment == segment).map(|top| top.offset)
    }

    #[inline(always)]
    pub fn next_instruction(&self) -> Pointer {
        Pointer::new(self.word(Cs), self.ip)
    }

    #[inline]
    pub fn go_to(&mut self, address: Pointer) {
        self.set_word(Cs, address.segment);
        self.ip = address.offset;
    }

    /// After a routine of Pascal's, whose CLI or STI still holds.
    pub fn restore(&mut self, earlier: Self) {
        let are_interrupts_off = self.flags.are_interrupts_off;
        *self = earlier;
        self.flags.are_interrupts_off = are_interrupts_off;
    }

    pub fn for_service(&self) -> Registers {
        let mut registers = Registers { flags: self.flags.word(), ..Registers::default() };
        for (field, register) in registers.as_record().into_iter().zip(Register::OF_SERVICES) {
            *field = self.word(register);
        }
        registers
    }

    /// A service leaves interrupts on or off as they were.
    pub fn take_from_service(&mut self, mut registers: Registers) {
        let are_interrupts_off = self.flags.are_interrupts_off;
        self.flags = Flags::of_word(registers.flags);
        self.flags.are_interrupts_off = are_interrupts_off;
        for (field, register) in registers.as_record().into_iter().zip(Register::OF_SERVICES) {
            self.set_word(register, *field);
        }
    }
}
