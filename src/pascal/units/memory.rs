//! Blocks of bytes.

use crate::pascal::code::error::RunError;
use crate::pascal::code::memory::Pointer;
use crate::pascal::code::time::INSTRUCTION;
use crate::pascal::pc::{Bus, Pc};

/// Move and FillChar take an instruction for each byte.
pub fn copy(bus: &mut Bus, from: Pointer, to: Pointer, count: u16) {
    bus.layer.meter.work(u32::from(count) * INSTRUCTION);
    bus.copy(from, to, count);
}

pub fn fill(bus: &mut Bus, start: Pointer, count: u16, value: u8) {
    bus.layer.meter.work(u32::from(count) * INSTRUCTION);
    bus.fill(start, count, value);
}

/// For an open array that is passed by value. The copy goes when its routine returns.
pub fn copy_to_stack(
    pc: &mut Pc,
    array: Pointer,
    high: u16,
    element_size: u16,
) -> Result<Pointer, RunError> {
    let size = ((u32::from(high) + 1) * u32::from(element_size)).min(1 << 16).next_multiple_of(2);
    pc.processor.stack.check_room(size)?;
    let room = pc.processor.stack.push(size as u16);
    copy(&mut pc.bus(), array, room, size as u16);
    Ok(room)
}

pub fn check_index(index: i32, high: i32) -> Result<i32, RunError> {
    if (0..=high).contains(&index) { Ok(index) } else { Err(RunError::RANGE) }
}
