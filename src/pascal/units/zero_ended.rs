//! The Strings unit's routines that go through a whole text. `strings.pas` builds the rest on them.

use super::native::{Text, native};
use super::{Bindings, strings};
use crate::pascal::code::memory::Pointer;
use crate::pascal::pc::Bus;

pub fn bindings() -> Bindings {
    vec![
        (
            "StrLComp",
            native(|bus: &mut Bus, left, right, limit| {
                compare(bus, [left, right], limit, |code| code)
            }),
        ),
        (
            "StrLIComp",
            native(|bus: &mut Bus, left, right, limit| {
                compare(bus, [left, right], limit, |code| code.to_ascii_uppercase())
            }),
        ),
        ("StrLen", native(str_len)),
        ("StrPas", native(str_pas)),
        ("StrPCopy", native(str_p_copy)),
        ("StrPos", native(str_pos)),
    ]
}

fn str_len(bus: &mut Bus, text: Pointer) -> u16 {
    let length = bus.zero_ended(text).len() as u16;
    bus.layer.meter.work(u32::from(length) * 1000);
    length
}

pub fn str_pas(bus: &mut Bus, text: Pointer) -> Text {
    let length = str_len(bus, text);
    strings::of_array(bus, text, length)
}

pub fn str_p_copy(bus: &mut Bus, to: Pointer, mut text: Text) -> Pointer {
    text.0.push(0);
    bus.set_bytes(to, &text.0);
    to
}

fn str_pos(bus: &mut Bus, text: Pointer, piece: Pointer) -> Pointer {
    let length = str_len(bus, text);
    let piece_length = bus.zero_ended(piece).len() as u16;
    let found = strings::find(bus, (piece, piece_length), (text, length));
    found.map_or(Pointer::NIL, |index| text.plus(index as u16))
}

/// The difference between the first two characters that differ once they are `folded`.
fn compare(bus: &mut Bus, [left, right]: [Pointer; 2], limit: u16, folded: fn(u8) -> u8) -> i16 {
    for index in 0..limit.min(str_len(bus, left).saturating_add(1)) {
        let mut code = |text: Pointer| i16::from(folded(bus.byte(text.plus(index))));
        if code(left) != code(right) {
            return code(left) - code(right);
        }
    }
    0
}
