//! The heap. It grows up from HeapOrg to HeapPtr, and the lowest hole that fits is used first.

use super::holes::GRAIN;
use crate::pascal::vm::Vm;
use crate::pascal::vm::error::{Fault, RunError};
use crate::pascal::vm::memory::Pointer;

fn top(vm: &Vm) -> usize {
    vm.memory.pointer(vm.program.system.heap_ptr).linear()
}

fn set_top(vm: &mut Vm, address: usize) {
    vm.memory.set_pointer(vm.program.system.heap_ptr, Pointer::from_linear(address));
}

fn room_at_top(vm: &Vm) -> usize {
    vm.memory.pointer(vm.program.system.heap_end).linear().saturating_sub(top(vm))
}

/// When there is no room, HeapError decides: 1 gives nil, 2 tries again, and all else is an error.
pub fn allocate(vm: &mut Vm, size: u16) -> Result<Pointer, Fault> {
    let rounded = usize::from(size).next_multiple_of(GRAIN);
    if size == 0 {
        return Ok(Pointer::NIL);
    }

    loop {
        if let Some(address) = take_hole(vm, rounded) {
            return Ok(Pointer::from_linear(address));
        }
        if rounded <= room_at_top(vm) {
            let address = top(vm);
            set_top(vm, address + rounded);
            tell_heap_error(vm, 0)?;
            return Ok(Pointer::from_linear(address));
        }

        match tell_heap_error(vm, size)? {
            1 => return Ok(Pointer::NIL),
            2 => vm.let_time_pass()?,
            _ => return Err(RunError::HEAP_OVERFLOW.into()),
        }
    }
}

/// Turbo Pascal went through a list of all holes.
fn take_search_time(vm: &mut Vm) {
    vm.work(vm.runtime.holes.count() as u32 * 3000);
}

fn take_hole(vm: &mut Vm, size: usize) -> Option<usize> {
    take_search_time(vm);
    let holes = &mut vm.runtime.holes;
    let address = holes.lowest_fit(size)?;

    let room = holes.remove(address);
    if room > size {
        holes.add(address + size, room - size);
    }
    Some(address)
}

/// It is also told, with a size of 0, each time that the heap grows.
fn tell_heap_error(vm: &mut Vm, size: u16) -> Result<i32, Fault> {
    match vm.memory.pointer(vm.program.system.heap_error) {
        Pointer::NIL => Ok(0),
        function => vm.call(function, &[size]),
    }
}

pub fn free(vm: &mut Vm, block: Pointer, size: u16) -> Result<(), RunError> {
    if size == 0 {
        return Ok(());
    }
    let mut start = block.linear();
    let mut end = start + usize::from(size).next_multiple_of(GRAIN);
    let bottom = vm.memory.pointer(vm.program.system.heap_org).linear();
    let top = top(vm);

    let holes = &mut vm.runtime.holes;
    let below = holes.last_before(end);
    if start < bottom
        || start >= top
        || !start.is_multiple_of(GRAIN)
        || below.as_ref().is_some_and(|hole| hole.end > start)
    {
        return Err(RunError::INVALID_POINTER);
    }

    // Holes that touch become one.
    if let Some(hole) = below.filter(|hole| hole.end == start) {
        holes.remove(hole.start);
        start = hole.start;
    }
    end += holes.remove(end);
    if end >= top {
        set_top(vm, start);
    } else {
        holes.add(start, end - start);
    }
    Ok(())
}

pub fn get_mem(vm: &mut Vm, variable: Pointer, size: u16) -> Result<(), Fault> {
    let block = allocate(vm, size)?;
    vm.memory.set_pointer(variable, block);
    Ok(())
}

/// It also forgets the holes below the mark.
pub fn release(vm: &mut Vm, mark: Pointer) {
    vm.runtime.holes.clear();
    set_top(vm, mark.linear());
}

pub fn mem_avail(vm: &mut Vm) -> i32 {
    take_search_time(vm);
    (room_at_top(vm) + vm.runtime.holes.total_size()) as i32
}

pub fn max_avail(vm: &mut Vm) -> i32 {
    take_search_time(vm);
    vm.runtime.holes.largest_size().max(room_at_top(vm)) as i32
}
