//! Write and WriteLn on a text file.

use super::files::OUTPUT;
use super::native::Text;
use super::numerals;
use super::text_files::{
    BUFFER_POINTER, BUFFER_POSITION, BUFFER_SIZE, Device, call_device, copy_buffer, end_statement,
    is_ready,
};
use crate::pascal::code::error::Fault;
use crate::pascal::code::memory::Pointer;
use crate::pascal::code::time::INSTRUCTION;
use crate::pascal::pc::Pc;

/// Writes `text` at the right of a field of `width`.
fn put(pc: &mut Pc, file: Pointer, text: &[u8], width: i16) -> Result<(), Fault> {
    if !is_ready(&mut pc.dos(), file, OUTPUT) {
        return Ok(());
    }

    let padding = (width.max(0) as usize).saturating_sub(text.len());
    for &code in std::iter::repeat_n(&b' ', padding).chain(text) {
        let position = pc.memory.word(file.plus(BUFFER_POSITION));
        pc.memory.set_byte(pc.memory.pointer(file.plus(BUFFER_POINTER)).plus(position), code);
        pc.memory.set_word(file.plus(BUFFER_POSITION), position.wrapping_add(1));

        let is_full = position.saturating_add(1) >= pc.memory.word(file.plus(BUFFER_SIZE));
        if is_full && !call_device(pc, file, Device::InOut)? {
            break;
        }
    }
    copy_buffer(pc, file);
    pc.layer.meter.work((padding + text.len()) as u32 * INSTRUCTION);
    Ok(())
}

pub fn string(pc: &mut Pc, file: Pointer, text: Text, width: i16) -> Result<(), Fault> {
    put(pc, file, &text.0, width)
}

pub fn character(pc: &mut Pc, file: Pointer, code: u8, width: i16) -> Result<(), Fault> {
    put(pc, file, &[code], width)
}

pub fn zero_ended(pc: &mut Pc, file: Pointer, text: Pointer, width: i16) -> Result<(), Fault> {
    let text = pc.bus().zero_ended(text).to_vec();
    put(pc, file, &text, width)
}

pub fn integer(pc: &mut Pc, file: Pointer, value: i32, width: i16) -> Result<(), Fault> {
    put(pc, file, value.to_string().as_bytes(), width)
}

/// Only the low byte counts, even of a WordBool.
pub fn boolean(pc: &mut Pc, file: Pointer, value: u8, width: i16) -> Result<(), Fault> {
    put(pc, file, if value == 0 { b"FALSE" } else { b"TRUE" }, width)
}

pub fn real(
    pc: &mut Pc,
    file: Pointer,
    value: f64,
    width: i16,
    decimals: i16,
    uses_coprocessor: bool,
) -> Result<(), Fault> {
    let text = numerals::real_text(value, width, decimals, numerals::precision(uses_coprocessor));
    put(pc, file, text.as_bytes(), width)
}

pub fn end_line(pc: &mut Pc, file: Pointer) -> Result<(), Fault> {
    put(pc, file, b"\r\n", 0)?;
    end_statement(pc, file)
}
