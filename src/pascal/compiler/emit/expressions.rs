//! Expressions of whole numbers, in Turbo Pascal's order of evaluation.

use super::operands::{Pending, Whole, by_size, written};
use super::{Emitter, costs};
use crate::pascal::code::instructions::{Calculation, Move, Op};
use crate::pascal::code::integer::{Divisor, IntegerOp, Width};
use crate::pascal::code::operand::Operand;
use crate::pascal::code::slot::{Register, Slot};
use crate::pascal::code::watch::Watch;
use crate::pascal::compiler::tree::{Expr, Scalar};

pub fn is_real(expr: &Expr) -> bool {
    matches!(
        expr,
        Expr::Real(_) | Expr::Load(_, Scalar::Real(_)) | Expr::ToReal(_) | Expr::CalculateReal(..)
    )
}

impl Emitter {
    /// Leaves a long or a real in the register.
    pub(super) fn value(&mut self, expr: Expr, to: Register) {
        let slot = Slot::register(to);
        if is_real(&expr) {
            self.put_real(expr, Operand::simple(slot, Operand::PLAIN.into()), to);
        } else {
            self.put(expr, Operand::simple(slot, 4), to);
        }
    }

    /// A variable, a field, an element or a constant needs no instruction.
    pub(super) fn whole(&mut self, expr: Expr, free: Register) -> Whole {
        self.whole_for(expr, free, None)
    }

    /// A calculation may leave its result where it is `wanted`.
    pub(super) fn whole_for(
        &mut self,
        expr: Expr,
        free: Register,
        wanted: Option<Operand>,
    ) -> Whole {
        match expr {
            Expr::Integer(value) => return self.integer(value, free),
            Expr::Load(place, Scalar::Whole(width)) => return self.load(place, width, free),
            Expr::Address(place) => return self.address(place, free),
            Expr::Calculate(op, width, pair) => {
                return self.calculate(op, width, *pair, free, wanted);
            }

            // The rest leave a long in the register.
            Expr::InStack(offset) => {
                let from = self.number(*offset, free).sized(2);
                self.push(Op::InStack(Move { to: Operand::simple(Slot::register(free), 4), from }));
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
            | Expr::Not(_) => {
                let to = wanted.unwrap_or(Operand::simple(Slot::register(free), 4));
                self.truth(expr, to, free);
                return Whole::new(to, Width::Byte);
            }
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
        Whole::in_register(free, Width::LongInt)
    }

    /// For an instruction that may work in fewer than four bytes, and so cannot read an address.
    pub(super) fn number(&mut self, expr: Expr, free: Register) -> Whole {
        let value = self.whole(expr, free);
        if value.operand.size == Operand::ADDRESS { value.settled(self, free) } else { value }
    }

    fn calculate(
        &mut self,
        op: IntegerOp,
        width: Width,
        pair: [Expr; 2],
        free: Register,
        wanted: Option<Operand>,
    ) -> Whole {
        if let (IntegerOp::Add, [_, Expr::Integer(0)]) = (op, &pair) {
            let [value, _] = pair;
            return self.cut(value, width, free, wanted);
        }

        let [left, right] = self.pair(pair, free, Self::number);
        let are_integers = width == Width::Integer && left.fits(width) && right.fits(width);
        let special = special_instruction(op, width, are_integers);
        let size = if special.is_some() { width.size() } else { 4 };

        let in_register = Operand::simple(Slot::register(free), size);
        let to = wanted.filter(|wanted| u16::from(wanted.size) <= size).unwrap_or(in_register);
        let slots =
            Calculation { to: written(to, size), left: left.sized(size), right: right.sized(size) };
        let instruction = match special {
            Some(_) if op == IntegerOp::Add => addition(slots, right, size),
            Some(make) => with_constant(make(slots), right).unwrap_or(make(slots)),
            None => Op::Calculate { op, width, slots },
        };
        self.emit(instruction, costs::integer(op, width));
        Whole::new(to, width)
    }

    /// Adding 0 is how a number is cut to a width, and its low bytes are there already.
    fn cut(&mut self, value: Expr, width: Width, free: Register, wanted: Option<Operand>) -> Whole {
        let size = width.size();
        let wanted = wanted.filter(|wanted| u16::from(wanted.size) <= size);
        let mut value = self.whole_for(value, free, wanted);
        self.count(costs::integer(IntegerOp::Add, width));

        let is_address = value.operand.size == Operand::ADDRESS;
        if Some(value.operand) == wanted || value.fits(width) && !is_address {
            return value;
        }
        if value.size() < size || is_address {
            value.operand = Operand::simple(self.in_slot(value, 4, free), 4);
        }
        Whole::new(Operand { size: size as u8, ..value.operand }, width)
    }
}

fn without_right(it: Calculation) -> Move {
    Move { to: it.to, from: it.left }
}

/// `right` is that of the calculation.
pub fn addition(it: Calculation, right: Whole, size: u16) -> Op {
    let is_in_place = Operand { sign: 0, ..it.left } == it.to && u16::from(it.to.size) == size;
    match (right.constant, size) {
        (Some(amount), _) if is_in_place => {
            by_size(size, [Op::IncreaseByte, Op::IncreaseWord, Op::IncreaseLong])(it.to, amount)
        }
        (Some(amount), 2) => Op::AddToWord(without_right(it), amount),
        (Some(amount), 4) => Op::AddToLong(without_right(it), amount),
        _ => by_size(size, [Op::AddBytes, Op::AddWords, Op::AddLongs])(it),
    }
}

/// One that carries its right operand, if that is a constant and there is such.
fn with_constant(op: Op, right: Whole) -> Option<Op> {
    let constant = right.constant?;
    let negated = Whole { constant: Some(constant.wrapping_neg()), ..right };
    Some(match op {
        Op::SubtractWords(it) => addition(it, negated, 2),
        Op::SubtractLongs(it) => addition(it, negated, 4),
        Op::MultiplyWords(it) => Op::ScaleWord(without_right(it), constant),
        Op::MultiplyLongs(it) => Op::ScaleLong(without_right(it), constant),
        Op::DivideIntegers(it) => Op::IntegerQuotient(without_right(it), Divisor::new(constant)?),
        Op::DivideLongs(it) => Op::LongQuotient(without_right(it), Divisor::new(constant)?),
        Op::ModuloIntegers(it) => Op::IntegerRemainder(without_right(it), Divisor::new(constant)?),
        Op::ModuloLongs(it) => Op::LongRemainder(without_right(it), Divisor::new(constant)?),
        _ => return None,
    })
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
