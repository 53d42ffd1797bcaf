//! The heap. It grows up from HeapOrg to HeapPtr, and the lowest hole that fits is used first.

use super::holes::{GRAIN, Holes};
use crate::pascal::code::error::{Fault, RunError};
use crate::pascal::code::memory::{Memory, Pointer};
use crate::pascal::code::program::SystemNames;
use crate::pascal::code::time::Meter;
use crate::pascal::pc::{Bus, Pc};
use std::cell::RefCell;

/// A routine from a closure that uses the shared heap.
macro_rules! on_heap {
    ($heap:ident, $($closure:tt)*) => {{
        let $heap = std::rc::Rc::clone($heap);
        $crate::pascal::units::native::native(move $($closure)*)
    }};
}
pub(super) use on_heap;

/// All of its routines share one.
pub struct Heap {
    system: SystemNames,
    holes: RefCell<Holes>,
}

impl Heap {
    pub fn new(system: SystemNames) -> Self {
        Self { system, holes: RefCell::default() }
    }

    /// When there is no room, HeapError decides: 1 gives nil, 2 tries again, and all else is an error.
    pub fn allocate(&self, pc: &mut Pc, size: u16) -> Result<Pointer, Fault> {
        let rounded = usize::from(size).next_multiple_of(GRAIN);
        if size == 0 {
            return Ok(Pointer::NIL);
        }

        loop {
            self.take_search_time(&mut pc.layer.meter);
            if let Some(address) = self.take_hole(rounded) {
                return Ok(Pointer::from_linear(address));
            }
            if rounded <= self.room_at_top(&pc.memory) {
                let address = self.top(&pc.memory);
                self.set_top(&mut pc.memory, address + rounded);
                self.tell_heap_error(pc, 0)?;
                return Ok(Pointer::from_linear(address));
            }

            match self.tell_heap_error(pc, size)? {
                1 => return Ok(Pointer::NIL),
                2 => pc.let_time_pass()?,
                _ => return Err(RunError::HEAP_OVERFLOW.into()),
            }
        }
    }

    pub fn get_mem(&self, pc: &mut Pc, variable: Pointer, size: u16) -> Result<(), Fault> {
        let block = self.allocate(pc, size)?;
        pc.memory.set_pointer(variable, block);
        Ok(())
    }

    pub fn free(&self, memory: &mut Memory, block: Pointer, size: u16) -> Result<(), RunError> {
        if size == 0 {
            return Ok(());
        }
        let mut start = block.linear();
        let mut end = start + usize::from(size).next_multiple_of(GRAIN);
        let bottom = memory.pointer(self.system.heap_org).linear();
        let top = self.top(memory);

        let holes = &mut *self.holes.borrow_mut();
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
            self.set_top(memory, start);
        } else {
            holes.add(start, end - start);
        }
        Ok(())
    }

    /// It also forgets the holes below the mark.
    pub fn release(&self, memory: &mut Memory, mark: Pointer) {
        self.holes.borrow_mut().clear();
        self.set_top(memory, mark.linear());
    }

    pub fn mem_avail(&self, bus: &mut Bus) -> i32 {
        self.take_search_time(&mut bus.layer.meter);
        (self.room_at_top(bus.memory) + self.holes.borrow().total_size()) as i32
    }

    pub fn max_avail(&self, bus: &mut Bus) -> i32 {
        self.take_search_time(&mut bus.layer.meter);
        self.holes.borrow().largest_size().max(self.room_at_top(bus.memory)) as i32
    }

    fn top(&self, memory: &Memory) -> usize {
        memory.pointer(self.system.heap_ptr).linear()
    }

    fn set_top(&self, memory: &mut Memory, address: usize) {
        memory.set_pointer(self.system.heap_ptr, Pointer::from_linear(address));
    }

    fn room_at_top(&self, memory: &Memory) -> usize {
        memory.pointer(self.system.heap_end).linear().saturating_sub(self.top(memory))
    }

    /// Turbo Pascal went through a list of all holes.
    fn take_search_time(&self, meter: &mut Meter) {
        meter.work(self.holes.borrow().count() as u32 * 3000);
    }

    fn take_hole(&self, size: usize) -> Option<usize> {
        let holes = &mut *self.holes.borrow_mut();
        let address = holes.lowest_fit(size)?;

        let room = holes.remove(address);
        if room > size {
            holes.add(address + size, room - size);
        }
        Some(address)
    }

    /// It is also told, with a size of 0, each time that the heap grows.
    fn tell_heap_error(&self, pc: &mut Pc, size: u16) -> Result<i32, Fault> {
        match pc.memory.pointer(self.system.heap_error) {
            Pointer::NIL => Ok(0),
            function => pc.call(function, &[size]),
        }
    }
}
