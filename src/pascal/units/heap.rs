//! The heap. It grows up from HeapOrg to HeapPtr, and the lowest hole that fits is used first.

use super::holes::{GRAIN, Holes};
use crate::pascal::code::error::{Fault, RunError};
use crate::pascal::code::memory::{Memory, Pointer};
use crate::pascal::code::program::SystemNames;
use crate::pascal::code::time::Meter;
use crate::pascal::pc::{Bus, Pc};
use std::cell::RefCell;
use std::collections::VecDeque;

/// Under `--checks`, a disposed block is not given out again at once, or a pointer to it would look
/// sound. The latest ones wait, up to this many bytes.
const MAX_RESTING: usize = 32 << 10;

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
    resting: RefCell<Resting>,
}

#[derive(Default)]
struct Resting {
    /// Oldest first.
    blocks: VecDeque<(Pointer, u16)>,
    size: usize,
}

impl Heap {
    pub fn new(system: SystemNames) -> Self {
        Self { system, holes: RefCell::default(), resting: RefCell::default() }
    }

    pub fn allocate(&self, pc: &mut Pc, size: u16) -> Result<Pointer, Fault> {
        let block = self.find_room(pc, size)?;
        if let Some(ledger) = pc.memory.ledger.as_mut().filter(|_| block != Pointer::NIL) {
            let shape = ledger.announced.take_if(|(_, own)| *own == size).map(|(shape, _)| shape);
            ledger.note_allocation(
                block.linear(),
                usize::from(size).next_multiple_of(GRAIN),
                shape,
            );
        }
        Ok(block)
    }

    /// When there is none, HeapError decides: 1 gives nil, 2 tries again, and all else is an error.
    fn find_room(&self, pc: &mut Pc, size: u16) -> Result<Pointer, Fault> {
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

            if self.end_rest(&mut pc.memory, 0) {
                continue;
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

    pub fn free(&self, pc: &mut Pc, block: Pointer, size: u16) -> Result<(), RunError> {
        if size == 0 {
            return Ok(());
        }
        let bytes = block.linear()..block.linear() + usize::from(size).next_multiple_of(GRAIN);
        let mut may_rest = false;
        if let Some(ledger) = pc.memory.ledger.as_mut().filter(|ledger| ledger.is_strict) {
            ledger.check_target(bytes.start)?;
            may_rest = ledger.block_at(bytes.start).is_some_and(|known| known.start == bytes.start);
        }

        if may_rest {
            self.let_rest(&mut pc.memory, block, size);
        } else {
            self.make_hole(&mut pc.memory, block, size)?;
        }
        note_disposal(pc, bytes);
        Ok(())
    }

    fn let_rest(&self, memory: &mut Memory, block: Pointer, size: u16) {
        self.resting.borrow_mut().blocks.push_back((block, size));
        self.resting.borrow_mut().size += usize::from(size);
        self.end_rest(memory, MAX_RESTING);
    }

    /// Frees resting blocks until they have at most `kept` bytes. Says whether it freed any.
    fn end_rest(&self, memory: &mut Memory, kept: usize) -> bool {
        let resting = &mut *self.resting.borrow_mut();
        let is_needed = resting.size > kept;
        while resting.size > kept
            && let Some((block, size)) = resting.blocks.pop_front()
        {
            resting.size -= usize::from(size);
            // The program may have moved HeapPtr below it since.
            let _ = self.make_hole(memory, block, size);
        }
        is_needed
    }

    fn make_hole(&self, memory: &mut Memory, block: Pointer, size: u16) -> Result<(), RunError> {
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
    pub fn release(&self, pc: &mut Pc, mark: Pointer) {
        note_disposal(pc, mark.linear()..self.top(&pc.memory).max(mark.linear()));
        self.resting.take();
        self.holes.borrow_mut().clear();
        self.set_top(&mut pc.memory, mark.linear());
    }

    pub fn mem_avail(&self, bus: &mut Bus) -> i32 {
        self.end_rest(bus.memory, 0);
        self.take_search_time(&mut bus.layer.meter);
        (self.room_at_top(bus.memory) + self.holes.borrow().total_size()) as i32
    }

    pub fn max_avail(&self, bus: &mut Bus) -> i32 {
        self.end_rest(bus.memory, 0);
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

fn note_disposal(pc: &mut Pc, bytes: std::ops::Range<usize>) {
    if let Some(ledger) = &mut pc.memory.ledger {
        ledger.note_disposal(bytes, pc.processor.user_place(&pc.program).map(|(place, _)| place));
    }
}
