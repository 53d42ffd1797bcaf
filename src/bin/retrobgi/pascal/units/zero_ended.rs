//! The Strings unit's routines that go through a whole text. `strings.pas` builds the rest on them.

use super::{Bindings, strings};
use crate::pascal::vm::Vm;
use crate::pascal::vm::memory::Pointer;
use crate::pascal::vm::native::{Native, Text};

pub fn bindings() -> Bindings {
    vec![
        (
            "StrLComp",
            Native::of(|vm: &mut Vm, left, right, limit| {
                compare(vm, [left, right], limit, |code| code)
            }),
        ),
        (
            "StrLIComp",
            Native::of(|vm: &mut Vm, left, right, limit| {
                compare(vm, [left, right], limit, |code| code.to_ascii_uppercase())
            }),
        ),
        ("StrLen", Native::of(str_len)),
        ("StrPas", Native::of(str_pas)),
        ("StrPCopy", Native::of(str_p_copy)),
        ("StrPos", Native::of(str_pos)),
    ]
}

fn str_len(vm: &mut Vm, text: Pointer) -> u16 {
    let length = vm.memory.zero_ended(text).len() as u16;
    vm.work(u32::from(length) * 1000);
    length
}

pub fn str_pas(vm: &mut Vm, text: Pointer) -> Text {
    let length = str_len(vm, text);
    strings::of_array(vm, text, length)
}

pub fn str_p_copy(vm: &mut Vm, to: Pointer, mut text: Text) -> Pointer {
    text.0.push(0);
    vm.memory.set_bytes(to, &text.0);
    to
}

fn str_pos(vm: &mut Vm, text: Pointer, piece: Pointer) -> Pointer {
    let length = str_len(vm, text);
    let piece_length = vm.memory.zero_ended(piece).len() as u16;
    let found = strings::find(vm, (piece, piece_length), (text, length));
    found.map_or(Pointer::NIL, |index| text.plus(index as u16))
}

/// The difference between the first two characters that differ once they are `folded`.
fn compare(vm: &mut Vm, [left, right]: [Pointer; 2], limit: u16, folded: fn(u8) -> u8) -> i16 {
    for index in 0..limit.min(str_len(vm, left).saturating_add(1)) {
        let code = |text: Pointer| i16::from(folded(vm.memory.byte(text.plus(index))));
        if code(left) != code(right) {
            return code(left) - code(right);
        }
    }
    0
}
