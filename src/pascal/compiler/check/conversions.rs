//! From an operand to the kind of value that its surroundings need.

use super::guards::is_bit_pattern;
use super::operand::{Constant, Form, Operand};
use super::types::{Family, Ordinal, Type, TypeId};
use super::{Checked, Checker};
use crate::language::{Message, Part, sentence};
use crate::pascal::code::built_in::BuiltIn;
use crate::pascal::code::program::Bounds;
use crate::pascal::code::real::{self, Precision};
use crate::pascal::compiler::syntax::{Refusal, Switch};
use crate::pascal::compiler::tree::{Expr, Place};
use std::rc::Rc;

impl Checker {
    pub(super) fn mismatch(&self, wanted: Message, found: &Operand) -> Refusal {
        let found_type = self.types.describe(found.ty);
        let advice = if found_type == wanted { sentence!(DeclaredApart) } else { "".to_message() };

        found.position.refuses(sentence!(Mismatch, wanted, found_type, advice))
    }

    pub(super) fn ordinal_of(&self, operand: &Operand) -> Checked<Ordinal> {
        let wanted = sentence!(AnOrdinalType);
        self.types.ordinal(operand.ty).ok_or_else(|| self.mismatch(wanted, operand))
    }

    pub(super) fn place_of_variable(&self, operand: Operand) -> Checked<Place> {
        match operand.form {
            Form::Variable(variable) => Ok(variable.place),
            Form::Constant(_) => Err(operand.position.refuses(sentence!(ConstantForVariable))),
            Form::Value(_) => Err(operand.position.refuses(sentence!(ValueForVariable))),
        }
    }

    pub(super) fn writable(&self, operand: Operand) -> Checked<Place> {
        if operand.as_variable().is_some_and(|variable| variable.is_read_only) {
            return Err(operand.position.refuses(sentence!(ReadOnly)));
        }
        self.place_of_variable(operand)
    }

    pub(super) fn precision(&self) -> Precision {
        if self.is_on(Switch::Coprocessor) { Precision::Coprocessor } else { Precision::SixBytes }
    }

    /// The value of anything that fits a register.
    pub(super) fn scalar(&self, operand: Operand) -> Checked<Expr> {
        let Some(scalar) = self.types.scalar(operand.ty) else {
            return Err(self.mismatch(sentence!(SimpleValue), &operand));
        };

        match operand.form {
            Form::Constant(Constant::Whole(value)) => Ok(Expr::Integer(value)),
            Form::Constant(_) => self.real(operand),
            Form::Variable(_) => Ok(Expr::Load(self.place_to_read(operand)?, scalar)),
            Form::Value(value) => Ok(value),
        }
    }

    pub(super) fn real_constant(&self, operand: &Operand) -> Option<f64> {
        match operand.form {
            Form::Constant(Constant::Real(value)) => Some(value),
            Form::Constant(Constant::Whole(value)) if self.types.is_integer(operand.ty) => {
                Some(value.into())
            }
            _ => None,
        }
    }

    /// Any number as a real one. Constants are folded more exactly, and rounded only here.
    pub(super) fn real(&self, operand: Operand) -> Checked<Expr> {
        match self.real_constant(&operand) {
            Some(value) if self.precision() == Precision::Coprocessor => Ok(Expr::Real(value)),
            Some(value) => real::round(value)
                .map(Expr::Real)
                .map_err(|_| operand.position.refuses(sentence!(TooLargeForReal))),
            None if self.types.is_integer(operand.ty) => {
                Ok(Expr::ToReal(Box::new(self.scalar(operand)?)))
            }
            None if self.types.is_real(operand.ty)
                && !matches!(operand.form, Form::Constant(_)) =>
            {
                self.scalar(operand)
            }
            None => Err(self.mismatch(sentence!(ANumber), &operand)),
        }
    }

    pub(super) fn constant_text(&self, operand: &Operand) -> Option<Rc<[u8]>> {
        match &operand.form {
            Form::Constant(Constant::Text(text)) => {
                self.types.effort.spend_on_bytes(text.len());
                Some(text.clone())
            }
            &Form::Constant(Constant::Whole(code)) if self.types.is_char(operand.ty) => {
                Some([code as u8].into())
            }
            _ => None,
        }
    }

    /// The address of a string with the operand's characters.
    pub(super) fn string(&mut self, operand: Operand) -> Checked<Expr> {
        if let Some(text) = self.constant_text(&operand) {
            let text = &text[..text.len().min(255)];
            return Ok(self.literal([&[text.len() as u8], text].concat())?.into());
        }
        if !self.types.is_textual(operand.ty) {
            return Err(self.mismatch(sentence!(AString), &operand));
        }

        let size = self.types.size(operand.ty);
        let converted = match operand.form {
            Form::Value(address) if self.types.is_string(operand.ty) => return Ok(address),
            _ if self.types.is_string(operand.ty) => {
                return Ok(self.place_to_read(operand)?.address());
            }
            _ if self.types.is_char(operand.ty) => {
                Expr::built_in(BuiltIn::StringOfChar, [self.scalar(operand)?])
            }
            _ => Expr::built_in(
                BuiltIn::StringOfArray,
                [self.place_of_variable(operand)?.address(), size.into()],
            ),
        };
        Ok(converted.storing_in(self.temporary(size + 1)?))
    }

    /// A whole number that must be in `range`.
    pub(super) fn integer_within(&self, operand: Operand, range: (i32, i32)) -> Checked<Expr> {
        if !self.types.is_integer(operand.ty) {
            return Err(self.mismatch(sentence!(WholeNumber), &operand));
        }
        self.within(operand, range)
    }

    /// A constant is checked now, and anything else under `{$R+}` as the program runs.
    pub(super) fn within(&self, operand: Operand, (low, high): (i32, i32)) -> Checked<Expr> {
        if let Some(value) = operand.whole_constant() {
            if !(low..=high).contains(&value) {
                return Err(operand.position.refuses(sentence!(OutOfRange, low, high, value)));
            }
            return Ok(Expr::Integer(value));
        }

        // Succ and typecasts can leave an enumeration, so only a variable of one is trusted.
        let Ordinal { family, range, width } = self.ordinal_of(&operand)?;
        let is_sure = low <= range.0
            && range.1 <= high
            && (family == Family::Integer || operand.as_variable().is_some());
        let value = self.as_meant(self.scalar(operand)?, (low, high));
        let is_checked = self.is_on(Switch::RangeChecks)
            || self.is_implied(Switch::RangeChecks)
                && !is_bit_pattern(&value)
                && !self.only_changes_sign(width, (low, high));
        Ok(if is_sure || !is_checked {
            value
        } else {
            Expr::Checked(Box::new(value), Bounds { low, high, are_chars: family == Family::Char })
        })
    }

    /// The operand as a value of `ty`, which fits a register, by the rules of assignment.
    pub(super) fn convert(&mut self, operand: Operand, ty: TypeId) -> Checked<Expr> {
        match (&self.types[ty], &self.types[operand.ty]) {
            (Type::Ordinal(wanted), Type::Ordinal(found)) if wanted.family == found.family => {
                match wanted.family {
                    Family::Boolean if operand.ty != ty && operand.whole_constant().is_none() => {
                        Ok(self.scalar(operand)?.differs_from_zero())
                    }
                    Family::Boolean => self.scalar(operand),
                    _ => self.within(operand, wanted.range),
                }
            }
            (Type::Ordinal(Ordinal { family: Family::Integer, .. }), Type::Real(_)) => {
                let wanted = self.types.describe(ty);
                Err(operand.position.refuses(sentence!(RealForWhole, wanted)))
            }
            (Type::Real(_), _) => self.real(operand),
            (Type::Pointer(TypeId::CHAR), _) if self.stands_for_pchar(&operand) => {
                match self.constant_text(&operand) {
                    Some(text) => Ok(self.literal([&text[..], &[0]].concat())?.into()),
                    None => Ok(self.place_of_variable(operand)?.constant_address()),
                }
            }
            (&Type::Pointer(wanted), &Type::Pointer(found)) if self.can_point_to(wanted, found) => {
                self.scalar(operand)
            }
            (Type::Procedure(wanted), Type::Procedure(found))
                if self.types.signatures_match(wanted, found) =>
            {
                self.scalar(operand)
            }
            (Type::Procedure(_), Type::Pointer(TypeId::UNTYPED))
                if operand.whole_constant() == Some(0) =>
            {
                self.scalar(operand)
            }
            _ => Err(self.mismatch(self.types.describe(ty), &operand)),
        }
    }

    pub(super) fn can_point_to(&self, wanted: TypeId, found: TypeId) -> bool {
        [wanted, found].contains(&TypeId::UNTYPED)
            || self.types.are_identical(wanted, found)
            || self.types.descends_from(found, wanted)
    }

    pub(super) fn stands_for_pchar(&self, operand: &Operand) -> bool {
        self.is_on(Switch::ExtendedSyntax)
            && (self.constant_text(operand).is_some() || self.types.is_zero_based_text(operand.ty))
    }

    /// The address of the operand as a value of `ty`, which does not fit a register.
    pub(super) fn address_as(&mut self, operand: Operand, ty: TypeId) -> Checked<Expr> {
        let size = usize::from(self.types.size(ty));
        match (&self.types[ty], self.constant_text(&operand)) {
            (Type::String(_), _) => self.string(operand),
            (&Type::Set(base), _) => {
                self.check_set(&operand, base)?;
                self.set(operand)
            }
            (_, Some(text)) if self.types.is_char_array(ty) && text.len() == size => {
                Ok(self.literal(text.to_vec())?.into())
            }
            (_, Some(text)) if self.types.is_char_array(ty) => {
                Err(operand.position.refuses(sentence!(NotExactLength, size, text.len())))
            }
            (Type::Array { .. } | Type::Record(_), _)
                if self.is_assignable_whole(operand.ty, ty) =>
            {
                Ok(self.place_of_variable(operand)?.address())
            }
            (Type::Text | Type::File(_), _) if operand.ty == ty => {
                Ok(self.place_of_variable(operand)?.address())
            }
            _ => Err(self.mismatch(self.types.describe(ty), &operand)),
        }
    }

    /// Arrays of characters go together if they are equally long.
    fn is_assignable_whole(&self, found: TypeId, wanted: TypeId) -> bool {
        let types = &self.types;
        types.descends_from(found, wanted)
            || types.is_char_array(found)
                && types.is_char_array(wanted)
                && types.size(found) == types.size(wanted)
    }
}
