//! Expressions of real numbers, and their stores.

use super::places::slot_of;
use super::{Emitter, costs};
use crate::pascal::code::instructions::{Op, RealCalculation};
use crate::pascal::code::real::{Format, Precision, RealOp};
use crate::pascal::code::slot::{RealSlot, Register, Slot};
use crate::pascal::code::watch::Watch;
use crate::pascal::compiler::tree::{Expr, Place, Scalar};

/// For a variable that an instruction can use as it is.
fn real_slot(place: &Place, format: Format) -> Option<RealSlot> {
    match format {
        Format::Real => slot_of(place).map(RealSlot::packed),
        Format::Double => slot_of(place).map(RealSlot::plain),
        _ => None,
    }
}

fn calculation(op: RealOp, precision: Precision, slots: RealCalculation) -> Op {
    let swapped = RealCalculation { left: slots.right, right: slots.left, ..slots };
    match (op, slots.left.is_packed, slots.right.is_packed) {
        _ if precision == Precision::Coprocessor => Op::CalculateReal { op, precision, slots },
        (RealOp::Add, false, false) => Op::AddReals(slots),
        (RealOp::Add, true, false) => Op::AddPackedAndReal(slots),
        (RealOp::Add, false, true) => Op::AddPackedAndReal(swapped),
        (RealOp::Add, true, true) => Op::AddPacked(slots),
        (RealOp::Subtract, false, false) => Op::SubtractReals(slots),
        (RealOp::Subtract, true, false) => Op::SubtractFromPacked(slots),
        (RealOp::Subtract, false, true) => Op::SubtractPackedFromReal(slots),
        (RealOp::Subtract, true, true) => Op::SubtractPacked(slots),
        (RealOp::Multiply, false, false) => Op::MultiplyReals(slots),
        (RealOp::Multiply, true, false) => Op::MultiplyPackedAndReal(slots),
        (RealOp::Multiply, false, true) => Op::MultiplyPackedAndReal(swapped),
        (RealOp::Multiply, true, true) if slots.left == slots.right => Op::SquarePacked(slots),
        (RealOp::Multiply, true, true) => Op::MultiplyPacked(slots),
        (RealOp::Divide, ..) => Op::CalculateReal { op, precision, slots },
    }
}

impl Emitter {
    pub(super) fn real_operand(&mut self, expr: Expr, free: Register) -> RealSlot {
        self.real_operand_for(expr, free, RealSlot::plain(Slot::register(free)))
    }

    /// As [`Self::put`].
    pub(super) fn put_real(&mut self, expr: Expr, to: RealSlot, free: Register) {
        let start = self.here();
        let from = self.real_operand_for(expr, free, to);
        if from != to || self.here() == start {
            self.push(Op::MoveReal { to, from });
        }
    }

    /// What is calculated is left in `to`.
    fn real_operand_for(&mut self, expr: Expr, free: Register, to: RealSlot) -> RealSlot {
        match expr {
            Expr::Real(value) => RealSlot::plain(self.constant(value.to_bits(), free)),
            Expr::Load(place, Scalar::Real(format)) => self.load_real(place, format, free),
            Expr::ToReal(value) => {
                let from = self.sized_value(*value, 4, free);
                self.emit(Op::ToReal { to, from }, costs::TO_REAL);
                to
            }
            Expr::CalculateReal(op, precision, pair) => {
                let [left, right] = self.operands(*pair, free, Self::real_operand);
                let instruction = calculation(op, precision, RealCalculation { to, left, right });
                self.emit(instruction, costs::real(op, precision));
                to
            }
            call => RealSlot::plain(self.operand(call, free).slot),
        }
    }

    fn load_real(&mut self, place: Place, format: Format, to: Register) -> RealSlot {
        self.count(costs::moving(Scalar::Real(format)));
        if let Some(slot) = real_slot(&place, format) {
            return slot;
        }

        let load = match slot_of(&place) {
            Some(from) => Op::LoadReal { to, from, format },
            None => {
                let location = self.locate(place, to);
                let (pointer, offset) = self.without_index(location, to);
                Op::LoadRealField { to, pointer, offset, format }
            }
        };
        self.push(load);
        RealSlot::plain(Slot::register(to))
    }

    pub(super) fn store_real(&mut self, place: Place, format: Format, value: Expr) {
        let Some(slot) = slot_of(&place) else {
            let (location, from, spare) =
                self.place_and_value(place, value, format.size(), Self::real_operand);
            let (pointer, offset) = self.without_index(location, spare);
            return self.push(Op::StoreRealField { from, pointer, offset, format });
        };

        match real_slot(&place, format) {
            Some(to) => self.put_real(value, to, 0),
            None => {
                let from = self.real_operand(value, 0);
                self.push(Op::StoreReal { to: slot, from, format });
            }
        }
        self.watch(Watch::Write { slot, size: format.size() });
    }
}
