//! Blocks of bytes.

use crate::pascal::pc::bus;
use crate::pascal::vm::Vm;
use crate::pascal::vm::error::{Fault, RunError};
use crate::pascal::vm::memory::Pointer;

/// Move and FillChar take an instruction for each byte.
const NANOS_PER_BYTE: u32 = 333;

pub fn copy(vm: &mut Vm, from: Pointer, to: Pointer, count: u16) -> Result<(), Fault> {
    vm.work(u32::from(count) * NANOS_PER_BYTE);
    if bus::is_plain(from, count) && bus::is_plain(to, count) {
        vm.memory.copy(from, to, count);
        return Ok(());
    }
    bus::copy(vm, from, to, count)
}

pub fn fill(vm: &mut Vm, start: Pointer, count: u16, value: u8) {
    if bus::is_plain(start, count) {
        vm.memory.bytes_mut(start, count).fill(value);
    } else {
        bus::write(vm, start, &vec![value; count.into()]);
    }
    vm.work(u32::from(count) * NANOS_PER_BYTE);
}

/// For an open array that is passed by value. The copy goes when its routine returns.
pub fn copy_to_stack(
    vm: &mut Vm,
    array: Pointer,
    high: u16,
    element_size: u16,
) -> Result<Pointer, Fault> {
    let size = ((u32::from(high) + 1) * u32::from(element_size)).min(1 << 16).next_multiple_of(2);
    vm.processor.stack.check_room(size)?;
    let room = vm.processor.stack.push(size as u16);
    copy(vm, array, room, size as u16)?;
    Ok(room)
}

pub fn check_index(_: &mut Vm, index: i32, high: i32) -> Result<i32, RunError> {
    if (0..=high).contains(&index) { Ok(index) } else { Err(RunError::RANGE) }
}
