//! Sets. A stored one is given by its address, the first of the 32 bytes that it has, and how many.

use crate::pascal::code::built_in::Mix;
use crate::pascal::code::memory::Pointer;
use crate::pascal::pc::Bus;

const FULL: u16 = 32;

/// Copies a stored set into one of full size, and returns that.
pub fn expand(bus: &mut Bus, stored: Pointer, first: u16, count: u16, full: Pointer) -> Pointer {
    bus.fill(full, FULL, 0);
    bus.copy(stored, full.plus(first), count);
    full
}

/// The byte and the bit of an element, unless the set does not store it.
fn locate(element: u8, stored: Pointer, first: u16, count: u16) -> Option<(Pointer, u8)> {
    let index = u16::from(element / 8).checked_sub(first).filter(|&index| index < count)?;
    Some((stored.plus(index), 1 << (element % 8)))
}

pub fn contains(bus: &mut Bus, element: u8, stored: Pointer, first: u16, count: u16) -> bool {
    locate(element, stored, first, count).is_some_and(|(byte, bit)| bus.byte(byte) & bit != 0)
}

#[inline]
pub fn change(
    bus: &mut Bus,
    element: u8,
    stored: Pointer,
    first: u16,
    count: u16,
    is_member: bool,
) {
    if let Some((byte, bit)) = locate(element, stored, first, count) {
        let others = bus.byte(byte) & !bit;
        bus.set_byte(byte, if is_member { others | bit } else { others });
    }
}

pub fn add_element(bus: &mut Bus, set: Pointer, element: u8) -> Pointer {
    add_range(bus, set, element, element)
}

pub fn add_range(bus: &mut Bus, set: Pointer, first: u8, last: u8) -> Pointer {
    for element in first..=last {
        change(bus, element, set, 0, FULL, true);
    }
    set
}

/// A routine that mixes a second set into the first, which is a temporary one.
pub fn mixer(mix: Mix) -> impl Fn(&mut Bus, Pointer, Pointer) -> Pointer {
    move |bus, set, other| {
        bus.fetch(other, FULL);
        let other: [u8; FULL as usize] = bus.memory.get(other.linear());
        for (byte, other) in bus.memory.bytes_mut(set, FULL).iter_mut().zip(other) {
            *byte = mix.apply(*byte, other);
        }
        set
    }
}

pub fn is_empty(bus: &mut Bus, set: Pointer) -> bool {
    bus.bytes(set, FULL).iter().all(|&byte| byte == 0)
}
