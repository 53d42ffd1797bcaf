//! Loads, stores and addresses.

use super::{Emitter, costs};
use crate::pascal::tree::{Expr, Place, Scalar};
use crate::pascal::vm::code::{Op, Register, Slot};
use crate::pascal::vm::integer::Width;
use crate::pascal::vm::memory::Pointer;

pub fn slot_of(place: &Place) -> Option<Slot> {
    match *place {
        Place::Global(offset) => Some(Slot::global(offset)),
        Place::Local(offset) => Some(Slot::local(offset)),
        _ => None,
    }
}

/// For an element of a global array: its scale, and the offset of index 0 in the data segment.
fn global_element(place: &Place) -> Option<(u16, u16)> {
    let Place::Element { array, scale, offset, .. } = place else { return None };
    let Place::Global(start) = **array else { return None };
    Some((*scale, start.wrapping_add(*offset)))
}

impl Emitter {
    pub(super) fn load(&mut self, place: Place, scalar: Scalar, to: Register) {
        let op = match (slot_of(&place), global_element(&place), scalar, place) {
            (Some(slot), _, Scalar::Whole(Width::Integer), _) => Op::LoadInteger { to, slot },
            (Some(slot), _, Scalar::Whole(Width::Word), _) => Op::LoadWord { to, slot },
            (Some(slot), _, Scalar::Whole(Width::LongInt), _) => Op::LoadLong { to, slot },
            (Some(slot), _, Scalar::Whole(width), _) => Op::Load { to, slot, width },
            (Some(slot), _, Scalar::Real(format), _) => Op::LoadReal { to, slot, format },
            (_, Some((scale, offset)), Scalar::Whole(width), Place::Element { index, .. }) => {
                self.index(*index, to);
                Op::LoadElement { to, scale, offset, width }
            }
            (_, _, Scalar::Whole(width), place) => {
                Op::LoadAt { to, offset: self.pointer_near(place, to), width }
            }
            (_, _, Scalar::Real(format), place) => {
                Op::LoadRealAt { to, offset: self.pointer_near(place, to), format }
            }
        };
        self.emit(op, costs::moving(scalar));
    }

    /// The value is calculated first, unless only the place has a call in it.
    pub(super) fn store(&mut self, place: Place, scalar: Scalar, value: Expr) {
        let from = 0;
        let op = if place.has_call() && !value.has_call() {
            let offset = self.pointer_near(place, 0);
            self.value(value, 1);
            store_at(1, 0, offset, scalar)
        } else {
            self.value(value, from);
            match (slot_of(&place), global_element(&place), scalar, place) {
                (Some(slot), _, Scalar::Whole(Width::Integer | Width::Word), _) => {
                    Op::StoreWord { from, slot }
                }
                (Some(slot), _, Scalar::Whole(Width::LongInt), _) => Op::StoreLong { from, slot },
                (Some(slot), _, Scalar::Whole(width), _) => Op::Store { from, slot, width },
                (Some(slot), _, Scalar::Real(format), _) => Op::StoreReal { from, slot, format },
                (_, Some((scale, offset)), Scalar::Whole(width), Place::Element { index, .. }) => {
                    self.index(*index, 1);
                    Op::StoreElement { from, index: 1, scale, offset, width }
                }
                (.., place) => store_at(from, 1, self.pointer_near(place, 1), scalar),
            }
        };
        self.emit(op, costs::moving(scalar));
    }

    pub(super) fn address(&mut self, place: Place, to: Register) {
        let offset = self.pointer_near(place, to);
        if offset != 0 {
            self.emit(Op::Offset { to, offset }, costs::INSTRUCTION);
        }
    }

    /// Leaves a pointer in `to`, and returns how far after that the place is.
    fn pointer_near(&mut self, place: Place, to: Register) -> u16 {
        match place {
            Place::Global(offset) => {
                self.push(Op::Integer { to, value: Pointer::global(offset).into() })
            }
            Place::Local(offset) => self.push(Op::AddressOfLocal { to, offset: offset as u16 }),
            Place::At(pointer, offset) => {
                self.value(*pointer, to);
                return offset;
            }
            Place::Element { array, index, scale, offset } => {
                let [pointer, index] = self.operands([array.address(), *index], to);
                self.emit(Op::Index { to, pointer, index, scale, offset }, costs::INDEX);
            }
        }
        0
    }

    fn index(&mut self, index: Expr, to: Register) {
        self.value(index, to);
        self.count(costs::INDEX);
    }
}

fn store_at(from: Register, pointer: Register, offset: u16, scalar: Scalar) -> Op {
    match scalar {
        Scalar::Whole(width) => Op::StoreAt { from, pointer, offset, width },
        Scalar::Real(format) => Op::StoreRealAt { from, pointer, offset, format },
    }
}
