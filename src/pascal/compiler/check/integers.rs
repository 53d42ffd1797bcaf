//! The type in which an operation on whole numbers runs, and so where it wraps.
//!
//! Turbo Pascal goes by ranges alone. An operand's *class* is the first of these that holds the range
//! of its type, or for a constant its value:
//!
//! | class | range | wraps as |
//! |---|---|---|
//! | tiny | 0..127 | ShortInt |
//! | ShortInt, Byte | their own | themselves |
//! | small | 0..32767 | Integer |
//! | Integer, Word, LongInt | their own | themselves |
//!
//! Two operands have the class that holds both ranges, and so does their result, whatever its value.
//! `and`, `or`, `xor`, `not`, Succ and Pred keep a class of eight bits, and all else starts at small.
//! Where both are small, Turbo Pascal trusts them to have no sign if that gives shorter code.
//! Only a cast gives a constant a class above its value's, and no name or operation passes that on.

use super::operand::Operand;
use super::types::TypeId;
use super::{Checked, Checker};
use crate::language::sentence;
use crate::pascal::code::integer::{IntegerOp, Width};
use crate::pascal::compiler::syntax::Switch;
use crate::pascal::compiler::tree::Expr;

type Range = (i32, i32);

fn union(one: Range, other: Range) -> Range {
    (one.0.min(other.0), one.1.max(other.1))
}

/// The class of a range, among those of 16 bits or more.
fn wide_class(range: Range) -> TypeId {
    if range.0 >= 0 && Width::Integer.holds(range) {
        return TypeId::SMALL;
    }
    let width = [Width::Integer, Width::Word].into_iter().find(|width| width.holds(range));
    TypeId::of_width(width.unwrap_or(Width::LongInt))
}

fn class(range: Range) -> TypeId {
    match (Width::ShortInt.holds(range), Width::Byte.holds(range)) {
        (true, true) => TypeId::TINY,
        (true, false) => TypeId::SHORT_INT,
        (false, true) => TypeId::BYTE,
        (false, false) => wide_class(range),
    }
}

impl Checker {
    /// A literal's range is its value.
    fn range(&self, operand: &Operand) -> Range {
        match operand.whole_constant() {
            Some(value) if operand.ty == TypeId::LITERAL => (value, value),
            _ => self
                .types
                .ordinal(operand.ty)
                .map_or(Width::LongInt.range(), |ordinal| ordinal.range),
        }
    }

    pub(super) fn width_of(&self, ty: TypeId) -> Width {
        self.types.ordinal(ty).map_or(Width::LongInt, |ordinal| ordinal.width)
    }

    /// An operand's value, as an operation of this width sees it.
    fn widened(&self, operand: Operand, width: Width) -> Checked<Expr> {
        let is_unchanged = width.holds(self.width_of(operand.ty).range());
        let value = self.scalar(operand)?;
        Ok(if is_unchanged { value } else { value.wrapped(width) })
    }

    pub(super) fn integer_operation(
        &self,
        left: Operand,
        op: IntegerOp,
        right: Operand,
    ) -> Checked<Operand> {
        let position = left.position;
        if let (Some(a), Some(b)) = (left.whole_constant(), right.whole_constant()) {
            let value = op
                .apply(a, b, Width::LongInt)
                .map_err(|_| right.position.refuses(sentence!(DivisionByZero)))?;
            return Ok(position.whole(TypeId::LITERAL, value));
        }

        let range = union(self.range(&left), self.range(&right));
        let is_bitwise = matches!(op, IntegerOp::And | IntegerOp::Or | IntegerOp::Xor);
        let ty = if is_bitwise { class(range) } else { wide_class(range) };
        if ty == TypeId::SMALL {
            return Ok(position.value(ty, self.small_operation(left, op, right)?));
        }

        let width = self.width_of(ty);
        let [left, right] = [self.widened(left, width)?, self.widened(right, width)?];
        Ok(position.value(ty, left.calculate(self.checked_if_asked(op), width, right)))
    }

    /// `--checks` alone finds no overflow here, since the result may be meant as a Word.
    fn small_operation(&self, left: Operand, op: IntegerOp, right: Operand) -> Checked<Expr> {
        let op = if self.is_on(Switch::OverflowChecks) { op.with_overflow_check() } else { op };
        let [left, right] = [self.scalar(left)?, self.scalar(right)?];

        Ok(match (op, &right) {
            (IntegerOp::Divide, &Expr::Integer(divisor)) if divisor.count_ones() == 1 => {
                let places = Expr::Integer(divisor.trailing_zeros() as i32);
                left.calculate(IntegerOp::ShiftRight, Width::Integer, places)
            }
            (IntegerOp::CheckedMultiply, _) => {
                let [left, right] = [left, right].map(|factor| factor.wrapped(Width::Word));
                left.calculate(op, Width::Word, right).wrapped(Width::Integer)
            }
            _ => left.calculate(op, Width::Integer, right),
        })
    }

    /// Two whole numbers, as a comparison of them sees them.
    pub(super) fn comparable_integers(&self, left: Operand, right: Operand) -> Checked<[Expr; 2]> {
        let width = self.width_of(wide_class(union(self.range(&left), self.range(&right))));
        Ok([self.widened(left, width)?, self.widened(right, width)?])
    }

    /// The type of minus, Abs and Sqr, which must be able to hold a sign.
    pub(super) fn signed_type(&self, operand: &Operand) -> TypeId {
        if Width::Integer.holds(self.range(operand)) { TypeId::INTEGER } else { TypeId::LONG_INT }
    }

    pub(super) fn negate(&self, operand: Operand) -> Checked<Operand> {
        let position = operand.position;
        if operand.whole_constant().is_some() {
            return self.integer_operation(
                position.whole(TypeId::LITERAL, 0),
                IntegerOp::Subtract,
                operand,
            );
        }

        let ty = self.signed_type(&operand);
        let op = self.checked_if_asked(IntegerOp::Subtract);
        Ok(position
            .value(ty, Expr::Integer(0).calculate(op, self.width_of(ty), self.scalar(operand)?)))
    }

    pub(super) fn complement(&self, operand: Operand) -> Checked<Operand> {
        let position = operand.position;
        if let Some(value) = operand.whole_constant() {
            return Ok(position.whole(TypeId::LITERAL, !value));
        }

        let ty = self.class_of(&operand);
        Ok(position.value(
            ty,
            self.scalar(operand)?.calculate(IntegerOp::Xor, self.width_of(ty), Expr::Integer(-1)),
        ))
    }

    pub(super) fn class_of(&self, operand: &Operand) -> TypeId {
        class(self.range(operand))
    }

    pub(super) fn checked_if_asked(&self, op: IntegerOp) -> IntegerOp {
        if self.checks(Switch::OverflowChecks) { op.with_overflow_check() } else { op }
    }
}
