//! Loads, stores and addresses.

use super::operands::{Destination, Operand, by_size};
use super::{Emitter, costs};
use crate::pascal::code::instructions::{Access, Calculation, Op};
use crate::pascal::code::integer::{IntegerOp, Width};
use crate::pascal::code::memory::Pointer;
use crate::pascal::code::slot::{Register, Slot};
use crate::pascal::code::watch::Watch;
use crate::pascal::compiler::tree::{Expr, Place, Scalar};

/// A store is a whole statement, whose operands are in the registers below this one.
const SPARE: Register = 4;

/// The instructions for each [`Addressing`], and in each of those for each size.
type Accesses = [[fn(Access) -> Op; 3]; 3];

const LOADS: Accesses = [
    [Op::LoadGlobalByte, Op::LoadGlobalWord, Op::LoadGlobalLong],
    [Op::LoadFieldByte, Op::LoadFieldWord, Op::LoadFieldLong],
    [Op::LoadElementByte, Op::LoadElementWord, Op::LoadElementLong],
];
const STORES: Accesses = [
    [Op::StoreGlobalByte, Op::StoreGlobalWord, Op::StoreGlobalLong],
    [Op::StoreFieldByte, Op::StoreFieldWord, Op::StoreFieldLong],
    [Op::StoreElementByte, Op::StoreElementWord, Op::StoreElementLong],
];

#[derive(Clone, Copy, PartialEq)]
enum Addressing {
    Global,
    Field,
    Element,
}

/// A place as an instruction has it. Whatever the addressing, all parts of the access are true.
#[derive(Clone, Copy)]
pub struct Location {
    addressing: Addressing,
    access: Access,
}

impl Location {
    fn field(pointer: Slot, offset: u16) -> Self {
        let access = Access { value: pointer, pointer, index: pointer, scale: 0, offset };
        Self { addressing: Addressing::Field, access }
    }

    fn instruction(self, all: Accesses, size: u16, value: Slot) -> Op {
        by_size(size, all[self.addressing as usize])(Access { value, ..self.access })
    }
}

pub fn slot_of(place: &Place) -> Option<Slot> {
    match *place {
        Place::Global(offset) => Some(Slot::global(offset)),
        Place::Local(offset) => Some(Slot::local(offset)),
        _ => None,
    }
}

impl Emitter {
    pub(super) fn load(
        &mut self,
        place: Place,
        width: Width,
        free: Register,
        wanted: Option<Destination>,
    ) -> Operand {
        let size = width.size();
        self.count(costs::moving(Scalar::Whole(width)));
        if let Some(slot) = slot_of(&place) {
            return Operand { slot, size, width, spare: free };
        }

        let location = self.locate(place, free);
        let result = match width {
            Width::Byte => Operand::result(4, width, free, wanted),
            // Its sign is still to be spread.
            Width::ShortInt => Operand::result(1, width, free, None),
            _ => Operand::result(size, width, free, wanted),
        };
        self.push(location.instruction(LOADS, size, result.slot));
        result
    }

    /// With [`Self::increase`], this is the only way to a store, so that the ledger misses none.
    pub(super) fn store(&mut self, place: Place, scalar: Scalar, value: Expr) {
        let size = scalar.size();
        match (scalar, slot_of(&place)) {
            (Scalar::Real(format), _) => self.store_real(place, format, value),
            (_, Some(slot)) => {
                self.put(value, Destination { slot, size }, 0);
                self.watch(Watch::Write { slot, size });
            }
            (_, None) => {
                let (location, value, _) = self.place_and_value(place, value, size, Self::operand);
                let from = self.sized(value, size);
                self.push(location.instruction(STORES, size, from));
            }
        }
        self.count_with_last(costs::moving(scalar));
    }

    /// For a store of `size` bytes, with a register that is still free. The place counts as the left
    /// operand, and the value as the right one.
    pub(super) fn place_and_value<T>(
        &mut self,
        place: Place,
        value: Expr,
        size: u16,
        operand: fn(&mut Self, Expr, Register) -> T,
    ) -> (Location, T, Register) {
        let (location, value) = if value.has_call() {
            let value = operand(self, value, 0);
            (self.locate(place, 1), value)
        } else {
            (self.locate(place, 0), operand(self, value, 2))
        };
        self.watch_write(location, size);
        (location, value, SPARE)
    }

    fn watch_write(&mut self, location: Location, size: u16) {
        if self.keeps_ledger {
            self.push(Op::AddressOfElement(Access {
                value: Slot::register(SPARE),
                ..location.access
            }));
            self.watch(Watch::WriteAt { pointer: SPARE, size });
        }
    }

    pub(super) fn increase(&mut self, place: Place, width: Width, amount: Expr) {
        let size = width.size();
        let add = by_size(size, [Op::AddBytes, Op::AddWords, Op::AddLongs]);
        let right = if place.has_call() {
            self.value(amount, 0);
            Slot::register(0)
        } else {
            self.sized_value(amount, size, 0)
        };

        if let Some(slot) = slot_of(&place) {
            self.watch(Watch::Write { slot, size });
            let sum = Calculation { to: slot, left: slot, right };
            return self.emit(add(sum), costs::moving(Scalar::Whole(width)));
        }

        let location = self.locate_for_address(place, 1);
        let value = Slot::register(3);
        self.watch_write(location, size);
        self.push(location.instruction(LOADS, size, value));
        self.push(add(Calculation { to: value, left: value, right }));
        self.emit(location.instruction(STORES, size, value), costs::integer(IntegerOp::Add, width));
    }

    pub(super) fn address(&mut self, place: Place, free: Register) -> Operand {
        let location = self.locate_for_address(place, free);
        let mut pointer = Operand::in_register(free, Width::LongInt);
        if location.addressing == Addressing::Field && location.access.offset == 0 {
            pointer.slot = location.access.pointer;
        } else {
            self.push(Op::AddressOfElement(Access { value: pointer.slot, ..location.access }));
        }
        pointer
    }

    /// Turbo Pascal took an instruction to add a field's offset to its pointer.
    fn locate_for_address(&mut self, place: Place, free: Register) -> Location {
        if let Place::At(_, 1..) = place {
            self.count(costs::INSTRUCTION);
        }
        self.locate(place, free)
    }

    /// A pointer, and how far after that the place is.
    pub(super) fn without_index(&mut self, location: Location, free: Register) -> (Slot, u16) {
        if location.addressing == Addressing::Field {
            return (location.access.pointer, location.access.offset);
        }
        let value = Slot::register(free);
        self.push(Op::AddressOfElement(Access { value, ..location.access }));
        (value, 0)
    }

    /// It may be in two registers.
    pub(super) fn locate(&mut self, place: Place, free: Register) -> Location {
        match place {
            Place::Global(offset) => {
                Location::field(self.sized_value(Pointer::global(offset).into(), 4, free), 0)
            }
            Place::Local(offset) => {
                self.push(Op::AddressOfLocal { to: Slot::register(free), offset: offset as u16 });
                Location::field(Slot::register(free), 0)
            }
            Place::At(pointer, offset) => {
                Location::field(self.sized_value(*pointer, 4, free), offset)
            }
            Place::Element { array, index, scale, offset } => {
                self.locate_element(*array, *index, scale, offset, free)
            }
        }
    }

    fn locate_element(
        &mut self,
        array: Place,
        index: Expr,
        scale: u16,
        offset: u16,
        free: Register,
    ) -> Location {
        let (addressing, pointer, start) = match array {
            Place::Global(start) => (Addressing::Global, Pointer::global(0).into(), start),
            Place::At(pointer, start) => {
                if start != 0 && !matches!(*pointer, Expr::Integer(_)) {
                    self.count(costs::INSTRUCTION);
                }
                (Addressing::Element, *pointer, start)
            }
            _ => (Addressing::Element, array.address(), 0),
        };
        let (index, added) = self.without_constant(index);
        let offset = offset.wrapping_add(start).wrapping_add(added.wrapping_mul(scale));

        let [pointer, index] = self.operands([pointer, index], free, Self::operand);
        let (pointer, index) = (self.sized(pointer, 4), self.sized(index, 2));
        self.count(costs::INDEX);
        Location { addressing, access: Access { value: pointer, pointer, index, scale, offset } }
    }

    /// For a word: the rest of a sum, and the constant that is added to it. That still takes its time.
    pub(super) fn without_constant(&mut self, mut sum: Expr) -> (Expr, u16) {
        let mut added = 0u16;
        while let Expr::Calculate(op @ (IntegerOp::Add | IntegerOp::Subtract), width, pair) =
            &mut sum
            && let [rest, Expr::Integer(constant)] = &mut **pair
            && width.size() >= 2
        {
            let constant = if *op == IntegerOp::Add { *constant } else { constant.wrapping_neg() };
            added = added.wrapping_add(constant as u16);
            self.count(costs::integer(*op, *width));
            sum = std::mem::replace(rest, Expr::Integer(0));
        }
        (sum, added)
    }
}
