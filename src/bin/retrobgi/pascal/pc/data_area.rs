//! The BIOS's variables in segment $40. Those that mirror a device are brought up to date when
//! a program looks at them.

use super::{keyboard, video};
use crate::pascal::vm::Vm;
use crate::pascal::vm::error::Fault;
use crate::pascal::vm::memory::Pointer;
use retrobgi::Adapter;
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
pub const TICKS: Pointer = field(0x6C);
const KEYS_BOUNDS: Pointer = field(0x80);
pub const LAST_ROW: Pointer = field(0x84);
pub const LETTER_HEIGHT: Pointer = field(0x85);

pub fn fill(vm: &mut Vm) {
    // A diskette drive and a coprocessor. Only a CGA says that it is one.
    let is_cga = vm.units.pc.detect_graph().adapter() == Adapter::Cga;
    vm.memory.set_word(EQUIPMENT, if is_cga { 0x23 } else { 0x03 });
    vm.memory.set_word(KILOBYTES, 640);
    vm.memory.set_word(CRT_PORT, 0x3D4);
    vm.memory.set_word(CURSOR_SHAPE, video::UNDERLINE);

    for pointer in [KEYS_HEAD, KEYS_TAIL, KEYS_BOUNDS] {
        vm.memory.set_word(pointer, KEYS.offset);
    }
    vm.memory.set_word(KEYS_BOUNDS.plus(2), KEYS_END.offset);
}

#[inline]
fn touches(range: &Range<usize>, first: Pointer, end: Pointer) -> bool {
    range.start < end.linear() && first.linear() < range.end
}

#[inline]
pub fn before_reading(vm: &mut Vm, range: Range<usize>) -> Result<(), Fault> {
    if touches(&range, SHIFT_FLAGS, KEYS_END) {
        keyboard::look_for_key(vm)?;
    }
    before_writing(vm, &range);
    Ok(())
}

/// What is written may be half of a value, whose other half must be right.
#[inline]
pub fn before_writing(vm: &mut Vm, range: &Range<usize>) {
    if touches(range, KEYS_HEAD, KEYS_END) {
        keyboard::show_buffer(vm);
    }
    if touches(range, VIDEO_MODE, CRT_PORT) || touches(range, LAST_ROW, LETTER_HEIGHT.plus(2)) {
        video::show_state(vm);
    }
}

#[inline]
pub fn after_writing(vm: &mut Vm, range: &Range<usize>) {
    if touches(range, KEYS_HEAD, KEYS_END) {
        keyboard::take_buffer(vm);
    }
    if touches(range, CURSORS, CURSORS.plus(2)) {
        video::take_cursor(vm);
    }
}
