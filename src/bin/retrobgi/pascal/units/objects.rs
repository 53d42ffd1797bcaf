//! What constructors and destructors do besides their own statements.
//!
//! They are passed Self and, above it, a word. For a constructor that is the table of methods to
//! install, or 0 if a descendant's constructor has done so.

use super::{heap, memory};
use crate::pascal::vm::Vm;
use crate::pascal::vm::error::{Fault, RunError};
use crate::pascal::vm::memory::Pointer;

/// That word, when the object's memory is to be given back by a destructor or by Fail.
pub const ON_HEAP: u16 = 1;

/// `hidden` is where Self was passed. If it is nil, the object is made on the heap.
/// Says whether there is an object.
pub fn construct(vm: &mut Vm, hidden: Pointer, table_field: u16) -> Result<bool, Fault> {
    let table = vm.memory.word(hidden.plus(4));
    if table == 0 {
        return Ok(true);
    }

    let mut object = vm.memory.pointer(hidden);
    vm.memory.set_word(hidden.plus(4), if object == Pointer::NIL { ON_HEAP } else { 0 });
    if object == Pointer::NIL {
        object = heap::allocate(vm, vm.memory.word(Pointer::global(table)))?;
        vm.memory.set_pointer(hidden, object);
    }

    if object != Pointer::NIL {
        vm.memory.set_word(object.plus(table_field), table);
    }
    Ok(object != Pointer::NIL)
}

pub fn destroy(vm: &mut Vm, hidden: Pointer, table_field: u16) -> Result<(), RunError> {
    let object = vm.memory.pointer(hidden);
    vm.memory.set_pointer(hidden, Pointer::NIL);
    if vm.memory.word(hidden.plus(4)) != ON_HEAP {
        return Ok(());
    }

    let table = vm.memory.word(object.plus(table_field));
    heap::free(vm, object, vm.memory.word(Pointer::global(table)))
}

/// An assignment does not change what type an object is.
pub fn copy(
    vm: &mut Vm,
    from: Pointer,
    to: Pointer,
    size: u16,
    table_field: u16,
) -> Result<(), Fault> {
    let table = vm.memory.word(to.plus(table_field));
    memory::copy(vm, from, to, size)?;
    vm.memory.set_word(to.plus(table_field), table);
    Ok(())
}

/// The body of a routine that is in an object file, should it be called through its address.
pub fn call_object_code(_: &mut Vm) -> Result<(), RunError> {
    Err(RunError::WILD_CALL)
}
