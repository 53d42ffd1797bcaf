//! Expressions of whole numbers, in Turbo Pascal's order of evaluation.

use super::operands::{Destination, Operand};
use super::{Emitter, costs};
use crate::pascal::code::instructions::{Calculation, Move, Op};
use crate::pascal::code::integer::{IntegerOp, Width};
use crate::pascal::code::slot::{RealSlot, Register, Slot};
use crate::pascal::code::watch::Watch;
use crate::pascal::compiler::tree::{Expr, Scalar};

impl Emitter {
    /// Leaves a long or a real in the register.
    pub(super) fn value(&mut self, expr: Expr, to: Register) {
        let slot = Slot::register(to);
        match expr {
            Expr::Real(_)
            | Expr::Load(_, Scalar::Real(_))
            | Expr::ToReal(_)
            | Expr::CalculateReal(..) => self.put_real(expr, RealSlot::plain(slot), to),
            _ => self.put(expr, Destination { slot, size: 4 }, to),
        }
    }

    /// A variable or a constant needs no instruction.
    pub(super) fn operand(&mut self, expr: Expr, free: Register) -> Operand {
        self.operand_for(expr, free, None)
    }

    pub(super) fn operand_for(
        &mut self,
        expr: Expr,
        free: Register,
        wanted: Option<Destination>,
    ) -> Operand {
        match expr {
            Expr::Integer(value) => return self.integer(value, free),
            Expr::Load(place, Scalar::Whole(width)) => {
                return self.load(place, width, free, wanted);
            }
            Expr::Address(place) => return self.address(place, free),
            Expr::Calculate(op, width, pair) => {
                return self.calculate(op, width, *pair, free, wanted);
            }

            // The rest leave a long in the register.
            Expr::InStack(offset) => {
                let from = self.sized_value(*offset, 2, free);
                self.push(Op::InStack(Move { to: Slot::register(free), from, sign: 0 }));
            }
            Expr::Checked(value, bounds) => {
                self.value(*value, free);
                self.emit(Op::CheckRange { value: free, bounds }, costs::CALL);
            }
            Expr::Guarded(address, guard, span) => {
                self.value(*address, free);
                self.program.guarded.push((self.here(), span));
                self.watch(Watch::Guard { pointer: free, guard });
            }
            Expr::Compare(..)
            | Expr::CompareReals(..)
            | Expr::Among(..)
            | Expr::And(_)
            | Expr::Or(_)
            | Expr::Not(_) => self.truth(expr, free),
            Expr::Call(callee, arguments) => self.call(callee, arguments, free),
            Expr::BuiltIn { routine, nanos, arguments, text_result } => {
                self.call_built_in(routine, nanos, arguments, text_result, free)
            }
            Expr::Real(_)
            | Expr::Load(_, Scalar::Real(_))
            | Expr::ToReal(_)
            | Expr::CalculateReal(..) => {
                unreachable!("the checker lets no real stand for a whole number")
            }
        }
        Operand::in_register(free, Width::LongInt)
    }

    fn calculate(
        &mut self,
        op: IntegerOp,
        width: Width,
        pair: [Expr; 2],
        free: Register,
        wanted: Option<Destination>,
    ) -> Operand {
        // Adding 0 is how a number is cut to a width, and its low bytes are there already.
        if let (IntegerOp::Add, [_, Expr::Integer(0)]) = (op, &pair) {
            let [value, _] = pair;
            let size = width.size();
            let value = self.operand_for(value, free, wanted.filter(|wanted| wanted.size == size));
            self.count(costs::integer(op, width));
            return Operand { slot: self.sized(value, size), size, width, spare: free };
        }

        let [left, right] = self.operands(pair, free, Self::operand);
        let are_integers = width == Width::Integer && left.fits(width) && right.fits(width);
        let special = special_instruction(op, width, are_integers);
        let size = if special.is_some() { width.size() } else { 4 };

        let result = Operand::result(size, width, free, wanted);
        let slots = Calculation {
            to: result.slot,
            left: self.sized(left, size),
            right: self.sized(right, size),
        };
        let instruction = special.map_or(Op::Calculate { op, width, slots }, |make| make(slots));
        self.emit(instruction, costs::integer(op, width));
        result
    }
}

/// One that works in the width's own size, if there is such.
fn special_instruction(
    op: IntegerOp,
    width: Width,
    are_integers: bool,
) -> Option<fn(Calculation) -> Op> {
    Some(match (op, width.size()) {
        (IntegerOp::Add, 1) => Op::AddBytes,
        (IntegerOp::Add, 2) => Op::AddWords,
        (IntegerOp::Add, 4) => Op::AddLongs,
        (IntegerOp::Subtract, 2) => Op::SubtractWords,
        (IntegerOp::Subtract, 4) => Op::SubtractLongs,
        (IntegerOp::Multiply, 2) => Op::MultiplyWords,
        (IntegerOp::Multiply, 4) => Op::MultiplyLongs,
        (IntegerOp::And, 2) => Op::AndWords,
        (IntegerOp::And, 4) => Op::AndLongs,
        (IntegerOp::Or, 2) => Op::OrWords,
        (IntegerOp::Or, 4) => Op::OrLongs,
        (IntegerOp::Xor, 2) => Op::XorWords,
        (IntegerOp::Xor, 4) => Op::XorLongs,
        (IntegerOp::ShiftLeft, 2) => Op::ShiftWordLeft,
        (IntegerOp::ShiftLeft, 4) => Op::ShiftLongLeft,
        (IntegerOp::ShiftRight, 2) => Op::ShiftWordRight,
        (IntegerOp::ShiftRight, 4) => Op::ShiftLongRight,
        (IntegerOp::Divide, 2) if are_integers => Op::DivideIntegers,
        (IntegerOp::Divide, 4) => Op::DivideLongs,
        (IntegerOp::Modulo, 2) if are_integers => Op::ModuloIntegers,
        (IntegerOp::Modulo, 4) => Op::ModuloLongs,
        _ => return None,
    })
}
