//! What constructors and destructors do besides their own statements.
//!
//! They are passed Self and, above it, a word. For a constructor that is the table of methods to
//! install, or 0 if a descendant's constructor has done so.

use super::{heap::Heap, memory};
use crate::pascal::code::built_in::ON_HEAP;
use crate::pascal::code::error::{Fault, RunError};
use crate::pascal::code::memory::Pointer;
use crate::pascal::pc::{Bus, Pc};

/// `hidden` is where Self was passed. If it is nil, the object is made on the heap.
/// Says whether there is an object.
pub fn construct(
    heap: &Heap,
    pc: &mut Pc,
    hidden: Pointer,
    table_field: u16,
) -> Result<bool, Fault> {
    let table = pc.memory.word(hidden.plus(4));
    if table == 0 {
        return Ok(true);
    }

    let mut object = pc.memory.pointer(hidden);
    pc.memory.set_word(hidden.plus(4), if object == Pointer::NIL { ON_HEAP } else { 0 });
    if object == Pointer::NIL {
        object = heap.allocate(pc, pc.memory.word(Pointer::global(table)))?;
        pc.memory.set_pointer(hidden, object);
    }

    if object != Pointer::NIL {
        pc.memory.set_word(object.plus(table_field), table);
    }
    Ok(object != Pointer::NIL)
}

pub fn destroy(
    heap: &Heap,
    pc: &mut Pc,
    hidden: Pointer,
    table_field: u16,
) -> Result<(), RunError> {
    let memory = &mut pc.memory;
    let object = memory.pointer(hidden);
    memory.set_pointer(hidden, Pointer::NIL);
    if memory.word(hidden.plus(4)) != ON_HEAP {
        return Ok(());
    }

    let table = memory.word(object.plus(table_field));
    let size = memory.word(Pointer::global(table));
    heap.free(pc, object, size)
}

/// An assignment does not change what type an object is.
pub fn copy(bus: &mut Bus, from: Pointer, to: Pointer, size: u16, table_field: u16) {
    let table = bus.memory.word(to.plus(table_field));
    memory::copy(bus, from, to, size);
    bus.set_word(to.plus(table_field), table);
}
