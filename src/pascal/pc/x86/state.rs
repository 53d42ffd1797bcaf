//! The processor's registers and flags.

use crate::pascal::pc::registers::{Registers, with_flag};
use iced_x86::Register::{self, AH, AX, BH, BP, BX, CX, DI, DS, DX, ES, SI};

pub use crate::pascal::pc::registers::{CARRY, ZERO};
pub const PARITY: u16 = 0x0004;
pub const HALF_CARRY: u16 = 0x0010;
pub const SIGN: u16 = 0x0080;
pub const INTERRUPTS: u16 = 0x0200;
pub const DOWNWARDS: u16 = 0x0400;
pub const OVERFLOW: u16 = 0x0800;

/// In the order of Dos's record.
const SERVICE_REGISTERS: [Register; 9] = [AX, BX, CX, DX, BP, SI, DI, DS, ES];

#[derive(Clone, Copy, Default)]
pub struct State {
    /// Eight general registers, six segment registers, and one for any that a 386 lacks.
    registers: [u32; 15],
    pub flags: u16,
}

/// All the bits of a value of so many bytes.
pub fn mask(size: usize) -> u32 {
    u32::MAX >> (32 - 8 * size)
}

/// Which of `State`'s registers holds it, after how many bits, and in how many bytes.
#[inline]
fn place(register: Register) -> (usize, u32, usize) {
    let after = |first: Register| register as usize - first as usize;
    match register {
        _ if (Register::AL..AH).contains(&register) => (after(Register::AL), 0, 1),
        _ if (AH..=BH).contains(&register) => (after(AH), 8, 1),
        _ if (AX..=DI).contains(&register) => (after(AX), 0, 2),
        _ if (Register::EAX..=Register::EDI).contains(&register) => (after(Register::EAX), 0, 4),
        _ if (ES..=Register::GS).contains(&register) => (8 + after(ES), 0, 2),
        _ => (14, 0, 4),
    }
}

pub fn size_of(register: Register) -> usize {
    place(register).2
}

impl State {
    #[inline]
    pub fn get(&self, register: Register) -> u32 {
        let (index, shift, size) = place(register);
        self.registers[index] >> shift & mask(size)
    }

    #[inline]
    pub fn word(&self, register: Register) -> u16 {
        self.get(register) as u16
    }

    #[inline]
    pub fn set(&mut self, register: Register, value: u32) {
        let (index, shift, size) = place(register);
        let bits = mask(size) << shift;
        self.registers[index] = self.registers[index] & !bits | value << shift & bits;
    }

    pub fn add(&mut self, register: Register, amount: i32) {
        self.set(register, self.get(register).wrapping_add_signed(amount));
    }

    pub fn has(&self, flag: u16) -> bool {
        self.flags & flag != 0
    }

    pub fn set_flag(&mut self, flag: u16, is_set: bool) {
        self.flags = with_flag(self.flags, flag, is_set);
    }

    pub fn for_service(&self) -> Registers {
        let mut registers = Registers { flags: self.flags, ..Registers::default() };
        for (field, register) in registers.as_record().into_iter().zip(SERVICE_REGISTERS) {
            *field = self.word(register);
        }
        registers
    }

    pub fn take_from_service(&mut self, mut registers: Registers) {
        self.flags = registers.flags;
        for (field, register) in registers.as_record().into_iter().zip(SERVICE_REGISTERS) {
            self.set(register, (*field).into());
        }
    }
}
