//! The battery's clock and its memory, behind ports $70 and $71.

use super::Pc;
use super::data_area::{BASE_KILOBYTES, EQUIPMENT_BITS};
use super::timer::packed_decimal;

const STATUS_A: usize = 0x0A;
const STATUS_B: usize = 0x0B;
const STATUS_C: usize = 0x0C;
const STATUS_D: usize = 0x0D;
const DISKETTES: usize = 0x10;
const EQUIPMENT: usize = 0x14;
const BASE_MEMORY: usize = 0x15;
/// Of all from `DISKETTES` up to it, with the high byte first.
const CHECKSUM: usize = 0x2E;
const CENTURY: usize = 0x32;
/// In `STATUS_B`. Without it, the clock's fields are in packed decimal.
const COUNTS_IN_BINARY: u8 = 0x04;

pub struct Cmos {
    index: usize,
    bytes: [u8; 128],
}

impl Default for Cmos {
    fn default() -> Self {
        let mut bytes = [0; 128];
        // It runs at its usual rate, counts 24 hours, and has a good battery.
        (bytes[STATUS_A], bytes[STATUS_B], bytes[STATUS_D]) = (0x26, 0x02, 0x80);
        // One drive of 1.44 MB, and no memory above the first megabyte.
        bytes[DISKETTES] = 0x40;
        bytes[EQUIPMENT] = EQUIPMENT_BITS;
        bytes[BASE_MEMORY..][..2].copy_from_slice(&BASE_KILOBYTES.to_le_bytes());

        let sum: u16 = bytes[DISKETTES..CHECKSUM].iter().copied().map(u16::from).sum();
        bytes[CHECKSUM..][..2].copy_from_slice(&sum.to_be_bytes());
        Self { index: 0, bytes }
    }
}

impl Cmos {
    /// The high bit is for another chip.
    pub fn choose(&mut self, index: u8) {
        self.index = usize::from(index) % self.bytes.len();
    }

    /// The time is not set so, and what is written lasts only for the run.
    pub fn write(&mut self, value: u8) {
        if !matches!(self.index, STATUS_C | STATUS_D) {
            self.bytes[self.index] = value;
        }
    }
}

pub fn read(pc: &mut Pc) -> u8 {
    let [hour, minute, second, _] = pc.dos().battery_time();
    let [year, month, day, weekday] = pc.dos().date();
    let Cmos { index, bytes } = &pc.devices.cmos;

    let field = match *index {
        0 => second,
        2 => minute,
        4 => hour,
        6 => weekday + 1,
        7 => day,
        8 => month,
        9 => year % 100,
        CENTURY => year / 100,
        index => return bytes[index],
    };
    if bytes[STATUS_B] & COUNTS_IN_BINARY == 0 { packed_decimal(field) } else { field as u8 }
}
