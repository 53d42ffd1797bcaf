//! Expressions of whole numbers, in Turbo Pascal's order of evaluation.

use super::operands::{Pending, Whole, long_in};
use super::{Emitter, costs};
use crate::pascal::code::instructions::{Detail, Op, Size, Work};
use crate::pascal::code::integer::{Divisor, IntegerOp, Width};
use crate::pascal::code::operand::{Operand, Start};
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
            Expr::InStack(offset) => {
                let offset = self.whole(*offset, free);
                let link = self.in_slot(offset, 2, free);
                return Whole::new(Operand::at(Start::Link, link, 0), Width::LongInt);
            }
            Expr::Calculate(op, width, pair) => {
                return self.calculate(op, width, *pair, free, wanted);
            }

            // The rest leave a long in the register.
            Expr::Checked(value, bounds) => {
                self.value(*value, free);
                self.emit(
                    Op::new(Work::CheckRange, &[long_in(free)], Detail::Bounds(bounds)),
                    costs::CALL,
                );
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
                let to = wanted.unwrap_or(long_in(free));
                self.truth(expr, to, free);
                return Whole::new(to, Width::Byte);
            }
            Expr::Function(function, argument, nanos) => {
                self.function(function, *argument, nanos, free)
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

    /// For an instruction that cannot read an address.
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
        // Of a byte's result, which is calculated as a word, only the low half is right.
        let size = match working_size(op, width, [left, right]) {
            Some(_) if needs_only_low_bytes(op) => width.size(),
            size => size.unwrap_or(Size::Long) as u16,
        };
        let wanted = wanted.filter(|wanted| u16::from(wanted.size) <= size);
        let to = wanted.unwrap_or(Operand::simple(Slot::register(free), size.max(2)));
        self.emit(calculation(op, width, to, [left, right]), costs::integer(op, width));
        Whole::new(Operand { size: to.size.min(size as u8), ..to }, width)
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

/// Whether the result's low bytes follow from those of the operands, with nothing to check.
fn needs_only_low_bytes(op: IntegerOp) -> bool {
    use IntegerOp::{Add, And, Multiply, Or, ShiftLeft, Subtract, Xor};
    matches!(op, Add | Subtract | Multiply | And | Or | Xor | ShiftLeft)
}

/// The size to work in, unless it takes longs and then a look at the width.
fn working_size(op: IntegerOp, width: Width, operands: [Whole; 2]) -> Option<Size> {
    let all_fit = operands.iter().all(|operand| operand.fits(width));
    match (op, width) {
        (IntegerOp::Divide | IntegerOp::Modulo, Width::Integer) => all_fit.then_some(Size::Word),
        (IntegerOp::Divide | IntegerOp::Modulo, Width::Word | Width::LongInt) => {
            all_fit.then_some(Size::Long)
        }
        (IntegerOp::ShiftRight, _) if width.size() > 1 => Some(Size::of(width.size())),
        _ => needs_only_low_bytes(op).then(|| Size::of(width.size().max(2))),
    }
}

/// The quickest instruction for it. `to` is no wider than the size that it works in.
pub fn calculation(op: IntegerOp, width: Width, to: Operand, [left, right]: [Whole; 2]) -> Op {
    let is_update = Operand { sign: 0, ..left.operand } == to;
    let divisor = Divisor::new(right.operand.value).filter(|_| right.operand.is_constant);

    let (work, detail) = match (op, working_size(op, width, [left, right]), divisor) {
        (IntegerOp::Add | IntegerOp::Subtract, ..) if is_update => {
            (Work::Update(op, Size::of(to.size.into())), Detail::None)
        }
        (IntegerOp::Divide | IntegerOp::Modulo, Some(size), Some(divisor)) => {
            (Work::DivideByConstant(op, size), Detail::Divisor(divisor))
        }
        (_, Some(_), _) if needs_only_low_bytes(op) && to.size <= 2 => {
            (Work::Calculate(op, Size::Word), Detail::None)
        }
        (_, Some(size), _) => (Work::Calculate(op, size), Detail::None),
        (_, None, _) => (Work::CalculateAny, Detail::Arithmetic(op, width)),
    };
    Op::new(work, &[to, left.source(), right.source()], detail)
}
