//! The BIOS's variables in segment $40. Those that mirror a device are brought up to date when
//! a program looks at them.

use super::{Bus, key_buffer, keyboard, video};
use crate::pascal::code::memory::{BIOS_TICKS, Memory, Pointer, ROM_SEGMENT};
use retrobgi::{Adapter, Pacing};
use std::ops::Range;

const fn field(offset: u16) -> Pointer {
    Pointer::new(0x40, offset)
}

pub const EQUIPMENT: Pointer = field(0x10);
pub const KILOBYTES: Pointer = field(0x13);
pub const SHIFT_FLAGS: Pointer = field(0x17);
pub const KEYS_HEAD: Pointer = field(0x1A);
pub const KEYS_TAIL: Pointer = field(0x1C);
pub const KEYS: Pointer = field(0x1E);
const KEYS_END: Pointer = field(0x3E);
pub const VIDEO_MODE: Pointer = field(0x49);
pub const COLUMNS: Pointer = field(0x4A);
pub const PAGE_BYTES: Pointer = field(0x4C);
pub const PAGE_START: Pointer = field(0x4E);
/// The column and the row, for each of eight pages.
pub const CURSORS: Pointer = field(0x50);
pub const CURSOR_SHAPE: Pointer = field(0x60);
pub const PAGE: Pointer = field(0x62);
const CRT_PORT: Pointer = field(0x63);
pub const CGA_MODE: Pointer = field(0x65);
pub const CGA_COLORS: Pointer = field(0x66);
const KEYS_BOUNDS: Pointer = field(0x80);
pub const LAST_ROW: Pointer = field(0x84);
pub const LETTER_HEIGHT: Pointer = field(0x85);
pub const VIDEO_CONTROL: Pointer = field(0x87);
const EGA_SWITCHES: Pointer = field(0x88);
const VGA_FLAGS: Pointer = field(0x89);
const KEYBOARD_KIND: Pointer = field(0x96);
const ROM_DATE: Pointer = Pointer::new(ROM_SEGMENT, 0xFFF5);
const MODEL: Pointer = Pointer::new(ROM_SEGMENT, 0xFFFE);

/// A diskette drive, a coprocessor, and 80 columns in colour.
pub const EQUIPMENT_BITS: u8 = 0x23;
pub const BASE_KILOBYTES: u16 = 640;

pub fn fill(memory: &mut Memory, adapter: Adapter) {
    memory.set_word(EQUIPMENT, EQUIPMENT_BITS.into());
    // It is an AT, with a keyboard of 101 keys.
    memory.set_byte(MODEL, 0xFC);
    memory.set_bytes(ROM_DATE, b"01/01/92");
    memory.set_byte(KEYBOARD_KIND, 0x10);
    if adapter != Adapter::Cga {
        // It has 256 KiB, and a colour monitor of its own kind.
        memory.set_byte(VIDEO_CONTROL, 0x60);
        memory.set_byte(EGA_SWITCHES, 0x09);
    }
    if adapter == Adapter::Vga {
        // It is the active one, and shows text on 400 lines.
        memory.set_byte(VGA_FLAGS, 0x51);
    }
    memory.set_word(KILOBYTES, BASE_KILOBYTES);
    memory.set_word(CRT_PORT, 0x3D4);
    memory.set_word(CURSOR_SHAPE, video::UNDERLINE);

    for pointer in [KEYS_HEAD, KEYS_TAIL, KEYS_BOUNDS] {
        memory.set_word(pointer, KEYS.offset);
    }
    memory.set_word(KEYS_BOUNDS.plus(2), KEYS_END.offset);
}

#[inline]
fn touches(range: &Range<usize>, first: Pointer, end: Pointer) -> bool {
    range.start < end.linear() && first.linear() < range.end
}

#[inline]
pub fn before_reading(bus: &mut Bus, range: &Range<usize>) {
    if touches(range, SHIFT_FLAGS, KEYS_END) {
        keyboard::look_for_typed_key(bus);
    }
    if touches(range, BIOS_TICKS, BIOS_TICKS.plus(4)) {
        bus.layer.machine.note_pacing(Pacing::Clock);
    }
    show_video_state(bus, range);
}

#[inline]
pub fn around_writing(bus: &mut Bus, range: &Range<usize>, write: impl FnOnce(&mut Bus)) {
    // What is written may be half of a value, whose other half must be right.
    show_video_state(bus, range);
    let had_keys = touches(range, KEYS_HEAD, KEYS_END) && !key_buffer::is_empty(bus.memory);
    write(bus);

    // A program that empties the buffer by hand means all that has been typed.
    if had_keys && key_buffer::is_empty(bus.memory) {
        keyboard::discard_typed_keys(bus.layer.machine);
    }
    if touches(range, CURSORS, CURSORS.plus(2)) {
        video::take_cursor(bus);
    }
}

#[inline]
fn show_video_state(bus: &mut Bus, range: &Range<usize>) {
    if touches(range, VIDEO_MODE, CGA_COLORS.plus(1))
        || touches(range, LAST_ROW, LETTER_HEIGHT.plus(2))
    {
        video::show_state(bus);
    }
}
