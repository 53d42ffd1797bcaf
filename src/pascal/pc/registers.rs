//! The processor's registers, as a service or an interrupt procedure gets and returns them.

use crate::pascal::code::memory::Pointer;

pub const CARRY: u16 = 0x0001;
pub const ZERO: u16 = 0x0040;

#[derive(Clone, Copy, Default)]
pub struct Registers {
    pub ax: u16,
    pub bx: u16,
    pub cx: u16,
    pub dx: u16,
    pub bp: u16,
    pub si: u16,
    pub di: u16,
    pub ds: u16,
    pub es: u16,
    pub flags: u16,
}

impl Registers {
    /// In the order of Dos's record.
    pub fn as_record(&mut self) -> [&mut u16; 10] {
        let Self { ax, bx, cx, dx, bp, si, di, ds, es, flags } = self;
        [ax, bx, cx, dx, bp, si, di, ds, es, flags]
    }

    /// In the order of an interrupt procedure's parameters, which have CS and IP second and third.
    pub fn as_parameters<'a>(&'a mut self, [cs, ip]: &'a mut [u16; 2]) -> [&'a mut u16; 12] {
        let Self { ax, bx, cx, dx, bp, si, di, ds, es, flags } = self;
        [flags, cs, ip, ax, bx, cx, dx, si, di, ds, es, bp]
    }

    pub fn set_flag(&mut self, flag: u16, is_set: bool) {
        self.flags = with_flag(self.flags, flag, is_set);
    }

    pub fn ds_dx(&self) -> Pointer {
        Pointer::new(self.ds, self.dx)
    }
}

/// The two bytes of a register, such as AH and AL.
pub trait Halves {
    fn high(self) -> u8;
    fn low(self) -> u8;
    fn set_high(&mut self, byte: u8);
    fn set_low(&mut self, byte: u8);
}

impl Halves for u16 {
    fn high(self) -> u8 {
        (self >> 8) as u8
    }

    fn low(self) -> u8 {
        self as u8
    }

    fn set_high(&mut self, byte: u8) {
        *self = word(byte, self.low());
    }

    fn set_low(&mut self, byte: u8) {
        *self = word(self.high(), byte);
    }
}

pub fn word(high: u8, low: u8) -> u16 {
    u16::from_be_bytes([high, low])
}

pub fn with_flag(flags: u16, flag: u16, is_set: bool) -> u16 {
    if is_set { flags | flag } else { flags & !flag }
}
