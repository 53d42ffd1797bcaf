//! The type in which an operation on whole numbers runs, and so where it wraps.

use super::operand::Operand;
use super::types::TypeId;
use super::{Checked, Checker};
use crate::language::sentence;
use crate::pascal::code::integer::{IntegerOp, Width};
use crate::pascal::compiler::syntax::Switch;
use crate::pascal::compiler::tree::Expr;

type Range = (i32, i32);

/// What both an Integer and a Word hold.
const SMALL: Range = (0, 32767);

fn union(one: Range, other: Range) -> Range {
    (one.0.min(other.0), one.1.max(other.1))
}

/// The first of Integer, Word and LongInt that holds the range.
fn wide_type(range: Range) -> TypeId {
    if union(range, SMALL) == SMALL {
        return TypeId::SMALL;
    }
    let width = [Width::Integer, Width::Word].into_iter().find(|width| width.holds(range));
    TypeId::of_width(width.unwrap_or(Width::LongInt))
}

/// The same, but for operations that keep 8-bit types.
fn narrow_type(range: Range) -> TypeId {
    let width = [Width::Byte, Width::ShortInt].into_iter().find(|width| width.holds(range));
    width.map_or(wide_type(range), TypeId::of_width)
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
            let is_long = [left.ty, right.ty].contains(&TypeId::LONG_INT);
            return Ok(
                position.whole(if is_long { TypeId::LONG_INT } else { TypeId::LITERAL }, value)
            );
        }

        let range = union(self.range(&left), self.range(&right));
        let ty = if matches!(op, IntegerOp::And | IntegerOp::Or | IntegerOp::Xor) {
            narrow_type(range)
        } else {
            wide_type(range)
        };
        let width = self.width_of(ty);
        let op = if self.checks(Switch::OverflowChecks) && ty != TypeId::SMALL {
            op.with_overflow_check()
        } else {
            op
        };
        Ok(position.value(
            ty,
            self.widened(left, width)?.calculate(op, width, self.widened(right, width)?),
        ))
    }

    /// Two whole numbers, as a comparison of them sees them.
    pub(super) fn comparable_integers(&self, left: Operand, right: Operand) -> Checked<[Expr; 2]> {
        let width = self.width_of(wide_type(union(self.range(&left), self.range(&right))));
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

        let ty = self.own_width_type(&operand);
        Ok(position.value(
            ty,
            self.scalar(operand)?.calculate(IntegerOp::Xor, self.width_of(ty), Expr::Integer(-1)),
        ))
    }

    /// The type of `not`, Succ and Pred, which keep their operand's width.
    pub(super) fn own_width_type(&self, operand: &Operand) -> TypeId {
        if operand.ty == TypeId::SMALL {
            TypeId::SMALL
        } else {
            TypeId::of_width(self.width_of(operand.ty))
        }
    }

    pub(super) fn checked_if_asked(&self, op: IntegerOp) -> IntegerOp {
        if self.checks(Switch::OverflowChecks) { op.with_overflow_check() } else { op }
    }
}
