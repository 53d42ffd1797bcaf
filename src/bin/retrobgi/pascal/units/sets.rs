//! Sets. A stored one is given by its address, the first of the 32 bytes that it has, and how many.

use crate::pascal::vm::Vm;
use crate::pascal::vm::memory::Pointer;

const FULL: u16 = 32;

/// Copies a stored set into one of full size, and returns that.
pub fn expand(vm: &mut Vm, stored: Pointer, first: u16, count: u16, full: Pointer) -> Pointer {
    vm.memory.bytes_mut(full, FULL).fill(0);
    vm.memory.copy(stored, full.plus(first), count);
    full
}

/// The byte and the bit of an element, unless the set does not store it.
fn locate(element: u8, stored: Pointer, first: u16, count: u16) -> Option<(Pointer, u8)> {
    let index = u16::from(element / 8).checked_sub(first).filter(|&index| index < count)?;
    Some((stored.plus(index), 1 << (element % 8)))
}

pub fn contains(vm: &mut Vm, element: u8, stored: Pointer, first: u16, count: u16) -> bool {
    locate(element, stored, first, count).is_some_and(|(byte, bit)| vm.memory.byte(byte) & bit != 0)
}

pub fn change(vm: &mut Vm, element: u8, stored: Pointer, first: u16, count: u16, is_member: bool) {
    if let Some((byte, bit)) = locate(element, stored, first, count) {
        let others = vm.memory.byte(byte) & !bit;
        vm.memory.set_byte(byte, if is_member { others | bit } else { others });
    }
}

pub fn add_element(vm: &mut Vm, set: Pointer, element: u8) -> Pointer {
    add_range(vm, set, element, element)
}

pub fn add_range(vm: &mut Vm, set: Pointer, first: u8, last: u8) -> Pointer {
    for element in first..=last {
        change(vm, element, set, 0, FULL, true);
    }
    set
}

/// A routine that mixes a second set into the first, byte by byte.
pub fn mixer(mix: fn(u8, u8) -> u8) -> impl Fn(&mut Vm, Pointer, Pointer) -> Pointer {
    move |vm, set, other| {
        let other: [u8; FULL as usize] = vm.memory.get(other.linear());
        for (byte, other) in vm.memory.bytes_mut(set, FULL).iter_mut().zip(other) {
            *byte = mix(*byte, other);
        }
        set
    }
}

pub fn is_empty(vm: &mut Vm, set: Pointer) -> bool {
    vm.memory.bytes(set, FULL).iter().all(|&byte| byte == 0)
}
