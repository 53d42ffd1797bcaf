//! Write and WriteLn on a text file.

use super::files::OUTPUT;
use super::numerals;
use super::text_files::{
    BUFFER_POINTER, BUFFER_POSITION, BUFFER_SIZE, Device, call_device, end_statement, is_ready,
};
use crate::pascal::vm::Vm;
use crate::pascal::vm::error::Fault;
use crate::pascal::vm::memory::Pointer;
use crate::pascal::vm::native::Text;

/// Writes `text` at the right of a field of `width`.
fn put(vm: &mut Vm, file: Pointer, text: &[u8], width: i16) -> Result<(), Fault> {
    if !is_ready(vm, file, OUTPUT) {
        return Ok(());
    }

    let padding = (width.max(0) as usize).saturating_sub(text.len());
    for &code in std::iter::repeat_n(&b' ', padding).chain(text) {
        let position = vm.memory.word(file.plus(BUFFER_POSITION));
        vm.memory.set_byte(vm.memory.pointer(file.plus(BUFFER_POINTER)).plus(position), code);
        vm.memory.set_word(file.plus(BUFFER_POSITION), position.wrapping_add(1));

        let is_full = position.saturating_add(1) >= vm.memory.word(file.plus(BUFFER_SIZE));
        if is_full && !call_device(vm, file, Device::InOut)? {
            break;
        }
    }
    vm.work((padding + text.len()) as u32 * 333);
    Ok(())
}

pub fn string(vm: &mut Vm, file: Pointer, text: Text, width: i16) -> Result<(), Fault> {
    put(vm, file, &text.0, width)
}

pub fn character(vm: &mut Vm, file: Pointer, code: u8, width: i16) -> Result<(), Fault> {
    put(vm, file, &[code], width)
}

pub fn zero_ended(vm: &mut Vm, file: Pointer, text: Pointer, width: i16) -> Result<(), Fault> {
    let text = vm.memory.zero_ended(text).to_vec();
    put(vm, file, &text, width)
}

pub fn integer(vm: &mut Vm, file: Pointer, value: i32, width: i16) -> Result<(), Fault> {
    put(vm, file, value.to_string().as_bytes(), width)
}

/// Only the low byte counts, even of a WordBool.
pub fn boolean(vm: &mut Vm, file: Pointer, value: u8, width: i16) -> Result<(), Fault> {
    put(vm, file, if value == 0 { b"FALSE" } else { b"TRUE" }, width)
}

pub fn real(
    vm: &mut Vm,
    file: Pointer,
    value: f64,
    width: i16,
    decimals: i16,
    uses_coprocessor: bool,
) -> Result<(), Fault> {
    let text = numerals::real_text(value, width, decimals, numerals::precision(uses_coprocessor));
    put(vm, file, text.as_bytes(), width)
}

pub fn end_line(vm: &mut Vm, file: Pointer) -> Result<(), Fault> {
    put(vm, file, b"\r\n", 0)?;
    end_statement(vm, file)
}
