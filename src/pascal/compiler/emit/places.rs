//! Loads, stores and addresses.

use super::expressions::calculation;
use super::operands::{Pending, Whole, long_in};
use super::{Emitter, costs};
use crate::pascal::code::integer::{IntegerOp, Width};
use crate::pascal::code::memory::Pointer;
use crate::pascal::code::operand::{Index, Operand, Start};
use crate::pascal::code::slot::{Register, Slot};
use crate::pascal::code::watch::Watch;
use crate::pascal::compiler::tree::{Expr, Place, Scalar};

pub fn slot_of(place: &Place) -> Option<Slot> {
    match *place {
        Place::Global(offset) => Some(Slot::global(offset)),
        Place::Local(offset) => Some(Slot::local(offset)),
        _ => None,
    }
}

/// As with `Mem` and `absolute`. It is most likely a device, for which the order of reads counts.
fn is_at_fixed_address(place: &Place) -> bool {
    match place {
        Place::At(pointer, _) => matches!(**pointer, Expr::Integer(_) | Expr::Calculate(..)),
        Place::Element { array, .. } => is_at_fixed_address(array),
        _ => false,
    }
}

impl Emitter {
    pub(super) fn variable(&mut self, place: Place, size: u16, free: Register) -> Operand {
        match slot_of(&place) {
            Some(slot) => Operand::simple(slot, size),
            None => Operand { size: size as u8, ..self.locate(place, free) },
        }
    }

    pub(super) fn load(&mut self, place: Place, width: Width, free: Register) -> Whole {
        self.count(costs::moving(Scalar::Whole(width)));
        let is_read_at_once = is_at_fixed_address(&place);
        let value = Whole::new(self.variable(place, width.size(), free), width);
        if is_read_at_once { value.settled(self, free) } else { value }
    }

    /// With [`Self::increase`], this is the only way to a store, so that the ledger misses none.
    /// The place counts as the left operand, and the value as the right one.
    pub(super) fn store(&mut self, place: Place, scalar: Scalar, value: Expr) {
        let (size, start) = (scalar.size(), self.here());
        let is_in_one_go = place.is_direct() || !(value.has_call() || self.keeps_ledger);
        match scalar {
            Scalar::Real(format) => self.store_real(place, format, value, is_in_one_go),
            Scalar::Whole(_) if is_in_one_go => {
                let (to, free) = self.destination(place, size);
                self.put(value, to, free);
                self.watch_written(to, free);
            }
            Scalar::Whole(_) => {
                let (to, value) = self.place_and_value(place, value, size, Self::whole);
                self.copy(value, to);
            }
        }
        self.count_afterwards(start, costs::moving(scalar));
    }

    /// With the first register that it leaves free.
    pub(super) fn destination(&mut self, place: Place, size: u16) -> (Operand, Register) {
        let to = self.variable(place, size, 0);
        (to, if to.is_simple() { 0 } else { self.after(to, 0) })
    }

    /// For a store that is to come at once, and that the ledger is told of.
    pub(super) fn place_and_value<T: Pending>(
        &mut self,
        place: Place,
        value: Expr,
        size: u16,
        calculate: fn(&mut Self, Expr, Register) -> T,
    ) -> (Operand, T) {
        let (to, value, free) = if value.has_call() {
            let value = calculate(self, value, 0).settled(self, 0);
            let to = self.variable(place, size, 1);
            (to, value, self.after(to, 1))
        } else {
            let (to, free) = self.destination(place, size);
            let value = calculate(self, value, free);
            (to, value, self.after(value.operand(), free))
        };
        self.watch_written(to, free);
        (to, value)
    }

    pub(super) fn watch_written(&mut self, to: Operand, free: Register) {
        let size = to.size.into();
        if to.is_simple() {
            self.watch(Watch::Write { slot: to.slot, size });
        } else if self.keeps_ledger {
            let address = Whole::new(Operand { size: Operand::ADDRESS, ..to }, Width::LongInt);
            address.settled(self, free);
            self.watch(Watch::WriteAt { pointer: free, size });
        }
    }

    pub(super) fn increase(&mut self, place: Place, width: Width, amount: Expr) {
        let size = width.size();
        let mut amount = self.number(amount, 0);
        if place.has_call() {
            self.copy(amount, long_in(0));
            amount = Whole::in_register(0, amount.width);
        }

        let nanos = if place.is_direct() {
            costs::moving(Scalar::Whole(width))
        } else {
            self.count_field_address(&place);
            costs::integer(IntegerOp::Add, width)
        };
        let free = self.after(amount.operand, 0);
        let to = self.variable(place, size, free);
        let free = self.after(to, free);
        self.watch_written(to, free);

        self.emit(calculation(IntegerOp::Add, width, to, [Whole::new(to, width), amount]), nanos);
    }

    pub(super) fn address(&mut self, place: Place, free: Register) -> Whole {
        self.count_field_address(&place);
        let operand = self.locate(place, free);
        match (operand.start, operand.indices[0].scale, operand.offset) {
            (Start::Global, 0, offset) => self.integer(Pointer::global(offset).into(), free),
            (Start::Pointer, 0, 0) => Whole::in_slot(operand.slot, 4, Width::LongInt),
            _ => Whole::new(operand, Width::LongInt),
        }
    }

    /// Turbo Pascal took an instruction to add a field's offset to its pointer.
    fn count_field_address(&mut self, place: &Place) {
        if let Place::At(_, 1..) = place {
            self.count(costs::INSTRUCTION);
        }
    }

    /// It may need three registers.
    fn locate(&mut self, place: Place, free: Register) -> Operand {
        match place {
            Place::Global(offset) => Operand::at(Start::Global, Slot::global(0), offset),
            Place::Local(offset) => Operand::at(Start::Frame, Slot::local(0), offset as u16),
            Place::At(pointer, offset) => {
                let pointer = self.whole(*pointer, free);
                match pointer.operand {
                    it if it.size == Operand::ADDRESS => {
                        Operand { offset: it.offset.wrapping_add(offset), ..it }
                    }
                    _ => Operand::at(Start::Pointer, self.in_slot(pointer, 4, free), offset),
                }
            }
            Place::Element { array, index, scale, offset } => {
                if let Place::At(pointer, 1..) = &*array
                    && !matches!(**pointer, Expr::Integer(_))
                {
                    self.count(costs::INSTRUCTION);
                }
                let (index, added) = self.without_constant(*index);
                let (mut operand, word) = self.array_and_index(*array, index, free);
                self.count(costs::INDEX);

                operand.offset =
                    operand.offset.wrapping_add(offset).wrapping_add(added.wrapping_mul(scale));
                operand.indices[usize::from(operand.indices[0].scale != 0)] = Index { word, scale };
                operand
            }
        }
    }

    /// An index with a call in it comes first. The array has room for one more index.
    fn array_and_index(&mut self, array: Place, index: Expr, free: Register) -> (Operand, Slot) {
        let word = |emitter: &mut Self, index, free| {
            let index = emitter.whole(index, free);
            emitter.in_slot(index, 2, free)
        };
        let with_room = |emitter: &mut Self, array, free| {
            let operand = emitter.locate(array, free);
            if operand.indices[1].scale == 0 {
                return operand;
            }
            let pointer = emitter.in_slot(Whole::new(operand, Width::LongInt), 4, free);
            Operand::at(Start::Pointer, pointer, 0)
        };

        if index.has_call() {
            let word = word(self, index, free);
            let next = self.above(free);
            (with_room(self, array, next), word)
        } else {
            let array = with_room(self, array, free);
            let next = self.after(array, free);
            (array, word(self, index, next))
        }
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
