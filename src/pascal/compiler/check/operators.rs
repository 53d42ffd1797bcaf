//! What each operator means for each kind of operand.

use super::operand::{Constant, Form, Operand};
use super::types::{Type, TypeId};
use super::{Checked, Checker};
use crate::language::{Part, sentence};
use crate::pascal::code::built_in::BuiltIn;
use crate::pascal::code::functions::{Function, RealFunction};
use crate::pascal::code::integer::{IntegerOp, Relation, Width};
use crate::pascal::code::real::{Precision, RealOp};
use crate::pascal::compiler::syntax::{Refusal, Switch, Symbol};
use crate::pascal::compiler::tree::{Expr, Place};

fn relation_of(symbol: Symbol) -> Option<Relation> {
    Some(match symbol {
        Symbol::Equal => Relation::EQUAL,
        Symbol::NotEqual => Relation::NOT_EQUAL,
        Symbol::Less => Relation::LESS,
        Symbol::AtMost => Relation::AT_MOST,
        Symbol::Greater => Relation::GREATER,
        Symbol::AtLeast => Relation::AT_LEAST,
        _ => return None,
    })
}

fn integer_op(symbol: Symbol) -> Option<IntegerOp> {
    Some(match symbol {
        Symbol::Plus => IntegerOp::Add,
        Symbol::Minus => IntegerOp::Subtract,
        Symbol::Times => IntegerOp::Multiply,
        Symbol::Div => IntegerOp::Divide,
        Symbol::Mod => IntegerOp::Modulo,
        Symbol::And => IntegerOp::And,
        Symbol::Or => IntegerOp::Or,
        Symbol::Xor => IntegerOp::Xor,
        Symbol::Shl => IntegerOp::ShiftLeft,
        Symbol::Shr => IntegerOp::ShiftRight,
        _ => return None,
    })
}

fn real_op(symbol: Symbol) -> Option<RealOp> {
    Some(match symbol {
        Symbol::Plus => RealOp::Add,
        Symbol::Minus => RealOp::Subtract,
        Symbol::Times => RealOp::Multiply,
        Symbol::Slash => RealOp::Divide,
        _ => return None,
    })
}

impl Checker {
    pub(super) fn unary(&mut self, operator: Symbol, operand: Operand) -> Checked<Operand> {
        let position = operand.position;
        let ty = operand.ty;
        match (operator, &operand.form) {
            (Symbol::Plus, _) if self.types.is_number(ty) || self.types.is_textual(ty) => {
                Ok(operand)
            }
            (Symbol::Minus, _) if self.types.is_integer(ty) => self.negate(operand),
            (Symbol::Minus, &Form::Constant(Constant::Real(value))) => {
                Ok(position.constant(ty, Constant::Real(-value)))
            }
            (Symbol::Minus, _) if self.types.is_real(ty) => {
                let (negate, precision) = (RealFunction::Negate, self.precision());
                let function = Function::Real(negate, precision);
                Ok(position
                    .value(ty, self.scalar(operand)?.given_to(function, negate.nanos(precision))))
            }
            (Symbol::Not, _) if self.types.is_integer(ty) => self.complement(operand),
            (Symbol::Not, &Form::Constant(Constant::Whole(value))) if self.types.is_boolean(ty) => {
                Ok(position.whole(TypeId::BOOLEAN, (value == 0).into()))
            }
            (Symbol::Not, _) if self.types.is_boolean(ty) => {
                Ok(position.value(TypeId::BOOLEAN, self.scalar(operand)?.negated()))
            }
            (Symbol::Not, _) => Err(self.mismatch(sentence!(AfterNot), &operand)),
            _ => Err(self.mismatch(sentence!(NumberAfter, operator), &operand)),
        }
    }

    pub(super) fn binary(
        &mut self,
        left: Operand,
        operator: Symbol,
        right: Operand,
    ) -> Checked<Operand> {
        let both = |is: fn(&super::types::Types, TypeId) -> bool| {
            is(&self.types, left.ty) && is(&self.types, right.ty)
        };

        if operator == Symbol::In {
            self.membership(left, right)
        } else if matches!(self.types[left.ty], Type::Set(_)) {
            self.set_operation(left, operator, right)
        } else if let Some(relation) = relation_of(operator) {
            self.comparison(left, operator, relation, right)
        } else if let Some(op) =
            integer_op(operator).filter(|_| both(|types, ty| types.is_integer(ty)))
        {
            self.integer_operation(left, op, right)
        } else if let Some(op) = real_op(operator).filter(|_| both(|types, ty| types.is_number(ty)))
        {
            self.real_operation(left, op, right)
        } else if matches!(operator, Symbol::And | Symbol::Or | Symbol::Xor)
            && both(|types, ty| types.is_boolean(ty))
        {
            self.boolean_operation(left, operator, right)
        } else if operator == Symbol::Plus && both(|types, ty| types.is_textual(ty)) {
            self.concatenation(left, right)
        } else {
            self.pchar_arithmetic(left, operator, right)
        }
    }

    pub(super) fn unfit_operands(
        &self,
        left: &Operand,
        operator: Symbol,
        right: &Operand,
    ) -> Refusal {
        let is_text_and_number = |text: &Operand, number: &Operand| {
            self.types.is_textual(text.ty) && self.types.is_number(number.ty)
        };
        let advice = match operator {
            Symbol::Plus if is_text_and_number(left, right) || is_text_and_number(right, left) => {
                sentence!(TextPlusNumber)
            }
            Symbol::And | Symbol::Or | Symbol::Xor => {
                sentence!(NeedsParentheses)
            }
            Symbol::Div | Symbol::Mod | Symbol::Shl | Symbol::Shr => sentence!(NeedsWholeNumbers),
            _ => sentence!(NeedsOneKind),
        };

        let left_type = self.types.describe(left.ty);
        right.position.refuses(sentence!(
            CannotJoin,
            operator,
            left_type,
            self.types.describe(right.ty),
            advice
        ))
    }

    fn real_operation(&self, left: Operand, op: RealOp, right: Operand) -> Checked<Operand> {
        let position = left.position;
        if let (Some(a), Some(b)) = (self.real_constant(&left), self.real_constant(&right)) {
            let value = op.apply(a, b, Precision::Coprocessor).map_err(|error| {
                let meaning = error.meaning().text_in(self.settings.language);
                right.position.refuses(meaning.to_lowercase().to_message())
            })?;
            return Ok(position.constant(TypeId::REAL, Constant::Real(value)));
        }

        let operands = Box::new([self.real(left)?, self.real(right)?]);
        Ok(position.value(TypeId::REAL, Expr::CalculateReal(op, self.precision(), operands)))
    }

    fn boolean_operation(
        &mut self,
        left: Operand,
        operator: Symbol,
        right: Operand,
    ) -> Checked<Operand> {
        let position = left.position;
        let op = integer_op(operator).unwrap_or(IntegerOp::Xor);
        let left = self.convert(left, TypeId::BOOLEAN)?;
        let right = self.convert(right, TypeId::BOOLEAN)?;

        let value = match (op, [left, right]) {
            (_, [Expr::Integer(a), Expr::Integer(b)]) => {
                Expr::Integer(op.apply(a, b, Width::Byte).unwrap_or_default())
            }
            (IntegerOp::And, pair) if !self.is_on(Switch::CompleteBooleans) => {
                Expr::And(Box::new(pair))
            }
            (IntegerOp::Or, pair) if !self.is_on(Switch::CompleteBooleans) => {
                Expr::Or(Box::new(pair))
            }
            (_, [left, right]) => left.calculate(op, Width::Byte, right),
        };
        Ok(position.value(TypeId::BOOLEAN, value))
    }

    pub(super) fn concatenation(&mut self, left: Operand, right: Operand) -> Checked<Operand> {
        let position = left.position;
        if let (Some(a), Some(b)) = (self.constant_text(&left), self.constant_text(&right)) {
            // Only an array of characters or a PChar could use more than a string holds.
            let mut joined = [a, b].concat();
            joined.truncate(u16::MAX.into());
            return Ok(position.constant(TypeId::STRING, Constant::Text(joined.into())));
        }

        let sum = self.temporary_string(left)?;
        Ok(position.value(
            TypeId::STRING,
            Expr::built_in(BuiltIn::AppendString, [sum, self.string(right)?]).taking(18_000),
        ))
    }

    /// The operand in a string of full size that is free to be changed.
    fn temporary_string(&mut self, operand: Operand) -> Checked<Expr> {
        if matches!(operand.form, Form::Value(_)) && self.types.is_string(operand.ty) {
            return self.string(operand);
        }
        let copy = Expr::built_in(BuiltIn::DuplicateString, [self.string(operand)?]);
        Ok(copy.storing_in(self.temporary(256)?))
    }

    fn comparison(
        &mut self,
        left: Operand,
        operator: Symbol,
        relation: Relation,
        right: Operand,
    ) -> Checked<Operand> {
        let position = left.position;
        let truth = |holds: bool| position.whole(TypeId::BOOLEAN, holds.into());
        let types = &self.types;
        let is_equality = [Relation::EQUAL, Relation::NOT_EQUAL].contains(&relation);

        let pair = if types.family(left.ty).is_some()
            && types.family(left.ty) == types.family(right.ty)
        {
            if types.is_integer(left.ty) {
                self.comparable_integers(left, right)?
            } else {
                [self.scalar(left)?, self.scalar(right)?]
            }
        } else if let (Some(a), Some(b)) = (self.real_constant(&left), self.real_constant(&right)) {
            return Ok(truth(relation.holds(a, b)));
        } else if types.is_number(left.ty) && types.is_number(right.ty) {
            let pair = Box::new([self.real(left)?, self.real(right)?]);
            return Ok(position.value(TypeId::BOOLEAN, Expr::CompareReals(relation, pair)));
        } else if let (Some(a), Some(b)) = (self.constant_text(&left), self.constant_text(&right)) {
            return Ok(truth(relation.holds(a, b)));
        } else if types.is_textual(left.ty) && types.is_textual(right.ty) {
            [
                Expr::built_in(BuiltIn::CompareStrings, [self.string(left)?, self.string(right)?]),
                Expr::Integer(0),
            ]
        } else if is_equality && self.are_comparable_pointers(left.ty, right.ty) {
            [self.scalar(left)?, self.scalar(right)?]
        } else if self.is_pchar_like(&left) && self.is_pchar_like(&right) {
            let width = if is_equality { Width::LongInt } else { Width::Word };
            [
                self.convert(left, TypeId::PCHAR)?.wrapped(width),
                self.convert(right, TypeId::PCHAR)?.wrapped(width),
            ]
        } else {
            return Err(self.unfit_operands(&left, operator, &right));
        };

        Ok(match pair {
            [Expr::Integer(a), Expr::Integer(b)] => truth(relation.holds(a, b)),
            [left, right] => position.value(TypeId::BOOLEAN, left.compare(relation, right)),
        })
    }

    fn are_comparable_pointers(&self, one: TypeId, other: TypeId) -> bool {
        match (&self.types[one], &self.types[other]) {
            (&Type::Pointer(a), &Type::Pointer(b)) => {
                self.can_point_to(a, b) || self.can_point_to(b, a)
            }
            _ => false,
        }
    }

    fn is_pchar_like(&self, operand: &Operand) -> bool {
        self.is_on(Switch::ExtendedSyntax)
            && (self.types.is_pchar(operand.ty) || self.types.is_zero_based_text(operand.ty))
    }

    /// Only a pointer's offset takes part.
    fn pchar_arithmetic(
        &mut self,
        left: Operand,
        operator: Symbol,
        right: Operand,
    ) -> Checked<Operand> {
        let position = left.position;
        let (pointer, distance, scale) =
            match (self.is_pchar_like(&left), operator, self.is_pchar_like(&right)) {
                (true, Symbol::Minus, true) => {
                    let from = self.convert(right, TypeId::PCHAR)?;
                    let distance = self.convert(left, TypeId::PCHAR)?.calculate(
                        IntegerOp::Subtract,
                        Width::Word,
                        from,
                    );
                    return Ok(position.value(TypeId::WORD, distance));
                }
                (true, Symbol::Plus, _) if self.types.is_integer(right.ty) => (left, right, 1),
                (true, Symbol::Minus, _) if self.types.is_integer(right.ty) => {
                    (left, right, u16::MAX)
                }
                (_, Symbol::Plus, true) if self.types.is_integer(left.ty) => (right, left, 1),
                _ => return Err(self.unfit_operands(&left, operator, &right)),
            };

        let array = Box::new(Place::at(self.convert(pointer, TypeId::PCHAR)?));
        let moved =
            Place::Element { array, index: Box::new(self.scalar(distance)?), scale, offset: 0 };
        Ok(position.value(TypeId::PCHAR, moved.address()))
    }
}
