//! The heap. It grows up from HeapOrg to HeapPtr, and the lowest hole that fits is used first.

use crate::pascal::vm::Vm;
use crate::pascal::vm::error::{Fault, RunError};
use crate::pascal::vm::memory::Pointer;
use std::collections::BTreeMap;

/// Every block's size is a multiple of this.
const GRAIN: usize = 8;

/// The size of each hole below HeapPtr, by its address.
pub type FreeBlocks = BTreeMap<usize, usize>;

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

fn take_hole(vm: &mut Vm, size: usize) -> Option<usize> {
    vm.work(vm.runtime.free_blocks.len() as u32 * 3000);
    let holes = &mut vm.runtime.free_blocks;
    let (&address, &hole) = holes.iter().find(|&(_, &hole)| hole >= size)?;

    holes.remove(&address);
    if hole > size {
        holes.insert(address + size, hole - size);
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

    let holes = &mut vm.runtime.free_blocks;
    let below = holes.range(..end).next_back().map(|(&address, &size)| address..address + size);
    if start < bottom
        || start >= top
        || !start.is_multiple_of(GRAIN)
        || below.as_ref().is_some_and(|hole| hole.end > start)
    {
        return Err(RunError::INVALID_POINTER);
    }

    // Holes that touch become one.
    if let Some(hole) = below.filter(|hole| hole.end == start) {
        holes.remove(&hole.start);
        start = hole.start;
    }
    end += holes.remove(&end).unwrap_or(0);
    if end >= top {
        set_top(vm, start);
    } else {
        holes.insert(start, end - start);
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
    vm.runtime.free_blocks.clear();
    set_top(vm, mark.linear());
}

pub fn mem_avail(vm: &mut Vm) -> i32 {
    vm.work(vm.runtime.free_blocks.len() as u32 * 3000);
    (room_at_top(vm) + vm.runtime.free_blocks.values().sum::<usize>()) as i32
}

pub fn max_avail(vm: &mut Vm) -> i32 {
    vm.work(vm.runtime.free_blocks.len() as u32 * 3000);
    vm.runtime.free_blocks.values().copied().fold(room_at_top(vm), usize::max) as i32
}
