//! Pascal's strings.

use super::native::{Character, Characters, Text};
use crate::pascal::code::memory::Pointer;
use crate::pascal::code::time::INSTRUCTION;
use crate::pascal::pc::Bus;

pub fn of_char(code: u8) -> Character {
    Character(code)
}

pub fn of_array(bus: &mut Bus, array: Pointer, length: u16) -> Text {
    Text(bus.bytes(array, length).into())
}

pub fn duplicate(bus: &mut Bus, text: Pointer) -> Characters {
    Characters { start: text.plus(1), count: bus.string(text).len() as u8 }
}

pub fn store(bus: &mut Bus, from: Pointer, to: Pointer, capacity: u8) {
    let length = bus.byte(from).min(capacity);
    bus.copy(from.plus(1), to.plus(1), length.into());
    bus.set_byte(to, length);
}

/// Adds to a string of full size, and returns it.
pub fn append(bus: &mut Bus, sum: Pointer, more: Pointer) -> Pointer {
    let length = bus.byte(sum);
    let added = bus.byte(more).min(u8::MAX - length);
    bus.copy(more.plus(1), sum.plus(1 + u16::from(length)), added.into());
    bus.set_byte(sum, length + added);
    sum
}

/// -1, 0 or 1.
pub fn compare(bus: &mut Bus, left: Pointer, right: Pointer) -> i32 {
    // These fetch both.
    bus.string(left);
    bus.string(right);
    // Most differ at once, sooner than a call to `memcmp` could start.
    bus.memory.string(left).iter().cmp(bus.memory.string(right)) as i32
}

/// The characters from `index` on, counted from 1. An index below 1 counts as 1.
fn span(text: &[u8], index: i16, count: i16) -> std::ops::Range<usize> {
    let start = (index.max(1) as usize - 1).min(text.len());
    start..(start + count.max(0) as usize).min(text.len())
}

pub fn copy(bus: &mut Bus, text: Pointer, index: i16, count: i16) -> Characters {
    let span = span(bus.string(text), index, count);
    Characters { start: text.plus(1 + span.start as u16), count: span.len() as u8 }
}

pub fn delete(bus: &mut Bus, string: Pointer, capacity: u8, index: i16, count: i16) {
    let length = bus.string(string).len();
    let gap = span(bus.memory.string(string), index, count);
    let kept = (length - gap.len()).min(capacity.into());
    let [from, to] = [gap.end, gap.start].map(|index| string.plus(1 + index as u16));
    bus.copy(from, to, kept.saturating_sub(gap.start) as u16);
    bus.set_byte(string, kept as u8);
}

pub fn insert(bus: &mut Bus, piece: Text, string: Pointer, capacity: u8, index: i16) {
    let mut text = bus.string(string).to_vec();
    text.splice(span(&text, index, 0), piece.0);
    bus.set_string(string, &text, capacity);
}

pub fn pos(bus: &mut Bus, piece: Pointer, text: Pointer) -> u8 {
    let [piece, text] = [piece, text].map(|at| (at.plus(1), bus.byte(at).into()));
    find(bus, piece, text).map_or(0, |index| index as u8 + 1)
}

/// Each is an address and a length. An empty piece is never found.
pub fn find(bus: &mut Bus, piece: (Pointer, u16), text: (Pointer, u16)) -> Option<usize> {
    /// The time of so many comparisons is part of the call's own.
    const USUAL_COMPARISONS: usize = 256;
    bus.fetch(piece.0, piece.1);
    bus.fetch(text.0, text.1);
    let [piece, text] = [piece, text].map(|(at, length)| bus.memory.bytes(at, length));
    let first = piece.first()?;

    let mut comparisons = 0;
    let found = text.windows(piece.len()).position(|window| {
        let starts_alike = window[0] == *first;
        comparisons += if starts_alike { piece.len() } else { 0 };
        starts_alike && window == piece
    });
    if comparisons > USUAL_COMPARISONS {
        bus.layer.meter.work((comparisons as u32).saturating_mul(INSTRUCTION));
    }
    found
}

pub fn up_case(code: u8) -> u8 {
    code.to_ascii_uppercase()
}
