//! Pascal's strings.

use crate::pascal::vm::Vm;
use crate::pascal::vm::memory::Pointer;
use crate::pascal::vm::native::Text;

pub fn of_char(_: &mut Vm, code: u8) -> Text {
    Text(vec![code])
}

pub fn of_array(vm: &mut Vm, array: Pointer, length: u16) -> Text {
    Text(vm.memory.bytes(array, length).into())
}

pub fn duplicate(_: &mut Vm, text: Text) -> Text {
    text
}

pub fn store(vm: &mut Vm, from: Pointer, to: Pointer, capacity: u8) {
    let length = vm.memory.byte(from).min(capacity);
    vm.memory.copy(from.plus(1), to.plus(1), length.into());
    vm.memory.set_byte(to, length);
}

/// Adds to a string of full size, and returns it.
pub fn append(vm: &mut Vm, sum: Pointer, more: Pointer) -> Pointer {
    let length = vm.memory.byte(sum);
    let added = vm.memory.byte(more).min(u8::MAX - length);
    vm.memory.copy(more.plus(1), sum.plus(1 + u16::from(length)), added.into());
    vm.memory.set_byte(sum, length + added);
    sum
}

/// -1, 0 or 1.
pub fn compare(vm: &mut Vm, left: Pointer, right: Pointer) -> i32 {
    vm.memory.string(left).cmp(vm.memory.string(right)) as i32
}

/// The characters from `index` on, counted from 1. An index below 1 counts as 1.
fn span(text: &[u8], index: i16, count: i16) -> std::ops::Range<usize> {
    let start = (index.max(1) as usize - 1).min(text.len());
    start..(start + count.max(0) as usize).min(text.len())
}

pub fn copy(vm: &mut Vm, text: Pointer, index: i16, count: i16) -> Text {
    let text = vm.memory.string(text);
    Text(text[span(text, index, count)].into())
}

pub fn delete(vm: &mut Vm, string: Pointer, capacity: u8, index: i16, count: i16) {
    let mut text = vm.memory.string(string).to_vec();
    text.drain(span(&text, index, count));
    vm.memory.set_string(string, &text, capacity);
}

pub fn insert(vm: &mut Vm, piece: Text, string: Pointer, capacity: u8, index: i16) {
    let mut text = vm.memory.string(string).to_vec();
    text.splice(span(&text, index, 0), piece.0);
    vm.memory.set_string(string, &text, capacity);
}

pub fn pos(vm: &mut Vm, piece: Pointer, text: Pointer) -> u8 {
    let [piece, text] = [piece, text].map(|at| (at.plus(1), vm.memory.byte(at).into()));
    find(vm, piece, text).map_or(0, |index| index as u8 + 1)
}

/// Each is an address and a length. An empty piece is never found.
pub fn find(vm: &mut Vm, piece: (Pointer, u16), text: (Pointer, u16)) -> Option<usize> {
    /// The time of so many comparisons is part of the call's own.
    const USUAL_COMPARISONS: usize = 256;
    let [piece, text] = [piece, text].map(|(at, length)| vm.memory.bytes(at, length));
    let first = piece.first()?;

    let mut comparisons = 0;
    let found = text.windows(piece.len()).position(|window| {
        let starts_alike = window[0] == *first;
        comparisons += if starts_alike { piece.len() } else { 0 };
        starts_alike && window == piece
    });
    if comparisons > USUAL_COMPARISONS {
        vm.work((comparisons as u32).saturating_mul(333));
    }
    found
}

pub fn up_case(_: &mut Vm, code: u8) -> u8 {
    code.to_ascii_uppercase()
}
