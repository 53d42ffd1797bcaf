//! The fonts in the ROM, and function $11 of the video BIOS.

use super::Bus;
use super::registers::{Halves, Registers};
use crate::pascal::code::memory::{Memory, Pointer};
use retrobgi::Video;

const FONT_8: Pointer = Pointer::new(0xC000, 0);
const FONT_14: Pointer = Pointer::new(0xC000, 0x1000);
const FONT_16: Pointer = Pointer::new(0xC000, 0x2000);
const UPPER_HALF_8: Pointer = Pointer::new(0xC000, 128 * 8);
/// Every PC had the lower half here, and programs count on it.
const LOWER_HALF_8: Pointer = Pointer::new(0xF000, 0xFA6E);
/// These two interrupts' vectors point at no code, but at the letters for graphics.
const UPPER_HALF_VECTOR: Pointer = Pointer::new(0, 4 * 0x1F);
const FONT_VECTOR: Pointer = Pointer::new(0, 4 * 0x43);
const MAX_HEIGHT: u8 = 32;

pub fn fill_rom(memory: &mut Memory, video: &Video) {
    for (height, place) in [(8, FONT_8), (14, FONT_14), (16, FONT_16)] {
        memory.set_bytes(place, &video.font(height).unwrap_or_default());
    }
    memory.copy(FONT_8, LOWER_HALF_8, 128 * 8);
    memory.set_pointer(UPPER_HALF_VECTOR, UPPER_HALF_8);
}

pub fn set_vector(memory: &mut Memory, video: &Video) {
    let font = match video.cell_height() {
        14 if video.mode().is_some() => FONT_14,
        16 if video.mode().is_some() => FONT_16,
        _ => FONT_8,
    };
    memory.set_pointer(FONT_VECTOR, font);
}

pub fn serve(bus: &mut Bus, registers: &mut Registers) -> bool {
    let Registers { ax, bx, cx, dx, es, bp, .. } = *registers;
    let mut video = bus.layer.machine.video();

    match ax.low() {
        // CX letters of BH rows each, from the code in DX on.
        0x00 | 0x10 if (1..=MAX_HEIGHT).contains(&bx.high()) => {
            let height = bx.high();
            let rows = bus.bytes(Pointer::new(es, bp), cx.min(256) * u16::from(height)).to_vec();
            for (code, letter) in (dx.low()..=u8::MAX).zip(rows.chunks(height.into())) {
                bus.layer.machine.video().set_letter(code, letter);
            }
        }
        0x11 => video.set_cell_height(14),
        0x12 => video.set_cell_height(8),
        0x14 => video.set_cell_height(16),
        0x30 => {
            let font = match bx.high() {
                0 | 4 => UPPER_HALF_8,
                1 => bus.memory.pointer(FONT_VECTOR),
                3 => FONT_8,
                2 | 5 => FONT_14,
                _ => FONT_16,
            };
            [registers.es, registers.bp] = [font.segment, font.offset];
            registers.cx = video.cell_height() as u16;
            registers.dx.set_low(video.cells().bottom as u8);
        }
        _ => return false,
    }
    true
}
