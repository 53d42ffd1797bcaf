//! Sets in expressions. A variable stores only some of a set's 32 bytes, and a value has all.

use super::operand::{Constant, Form, Operand, SetBits};
use super::types::{Type, TypeId};
use super::{Checked, Checker};
use crate::language::sentence;
use crate::pascal::code::built_in::{BuiltIn, Mix};
use crate::pascal::code::integer::Width;
use crate::pascal::code::program::Bounds;
use crate::pascal::compiler::syntax::{Switch, Symbol};
use crate::pascal::compiler::tree::Expr;

/// Up to so many comparisons are quicker than looking a bit up.
const FEW_RANGES: usize = 4;

impl Checker {
    /// Such as `['a'..'z', C]`.
    // set_constructor = "[" [ element { "," element } ] "]", where element = expression [ ".."
    //   expression ]
    pub(super) fn set_constructor(&mut self) -> Checked<Operand> {
        let position = self.position();
        self.advance()?;
        if self.accept(Symbol::CloseBracket)? {
            return Ok(position.constant(TypeId::EMPTY_SET, Constant::Set(SetBits::default())));
        }

        let mut base = None;
        let ranges = self.list(|checker| {
            let first = checker.set_element(&mut base)?;
            let last = if checker.accept(Symbol::Range)? {
                Some(checker.set_element(&mut base)?)
            } else {
                None
            };
            Ok((first, last))
        })?;
        self.expect(Symbol::CloseBracket)?;

        let mut bits = SetBits::default();
        let mut calculated = Vec::new();
        for range in ranges {
            match range {
                (Expr::Integer(element), None) => bits.include(element as u8),
                (Expr::Integer(first), Some(Expr::Integer(last))) => {
                    for element in first..=last {
                        bits.include(element as u8);
                    }
                }
                range => calculated.push(range),
            }
        }

        let ty = self.types.add(Type::Set(base.unwrap_or(TypeId::BYTE)));
        let constant = position.constant(ty, Constant::Set(bits));
        if calculated.is_empty() {
            return Ok(constant);
        }

        let mut set = self.temporary_set(constant)?;
        for (first, last) in calculated {
            self.count_operator()?;
            set = match last {
                Some(last) => Expr::built_in(BuiltIn::AddRangeToSet, [set, first, last]),
                None => Expr::built_in(BuiltIn::AddToSet, [set, first]),
            };
        }
        Ok(position.value(ty, set))
    }

    /// The first element decides the `base` type.
    fn set_element(&mut self, base: &mut Option<TypeId>) -> Checked<Expr> {
        let element = self.expression()?;
        let family = self.ordinal_of(&element)?.family;
        let base = *base.get_or_insert(element.ty);
        if self.types.family(base) != Some(family) {
            return Err(self.mismatch(self.types.describe(base), &element));
        }

        if element.whole_constant().is_some_and(|value| u8::try_from(value).is_err()) {
            return Err(element.position.refuses(sentence!(ElementOutOfRange)));
        }
        if self.is_on(Switch::RangeChecks) && !Width::Byte.holds(self.ordinal_of(&element)?.range) {
            return self.within(element, Width::Byte.range());
        }
        self.scalar(element)
    }

    pub(super) fn check_set(&self, operand: &Operand, base: TypeId) -> Checked<()> {
        match self.types[operand.ty] {
            _ if operand.ty == TypeId::EMPTY_SET => Ok(()),
            Type::Set(found) if self.types.family(found) == self.types.family(base) => Ok(()),
            _ => Err(self.mismatch(sentence!(SetOf, self.types.describe(base)), operand)),
        }
    }

    /// The address of a set as it is stored, the first of the 32 bytes that it has, and how many.
    pub(super) fn stored_set(&mut self, operand: Operand) -> Checked<[Expr; 3]> {
        let (address, (first, count)) = match (operand.form.clone(), &self.types[operand.ty]) {
            (Form::Constant(Constant::Set(bits)), _) => {
                (self.literal(bits.0.into())?.into(), (0, 32))
            }
            (Form::Value(address), _) => (address, (0, 32)),
            (Form::Variable(_), &Type::Set(base)) => {
                (self.place_to_read(operand)?.address(), self.types.set_bytes(base))
            }
            _ => return Err(operand.position.refuses(sentence!(ExpectedSet))),
        };
        Ok([address, first.into(), count.into()])
    }

    /// The address of all 32 bytes.
    pub(super) fn set(&mut self, operand: Operand) -> Checked<Expr> {
        match self.stored_set(operand)? {
            [address, _, Expr::Integer(32)] => Ok(address),
            stored => self.expand(stored),
        }
    }

    /// The same, in a copy that is free to be changed.
    fn temporary_set(&mut self, operand: Operand) -> Checked<Expr> {
        if let Form::Value(address) = operand.form {
            return Ok(address);
        }
        let stored = self.stored_set(operand)?;
        self.expand(stored)
    }

    fn expand(&mut self, [address, first, count]: [Expr; 3]) -> Checked<Expr> {
        Ok(Expr::built_in(
            BuiltIn::ExpandSet,
            [address, first, count, self.temporary(32)?.address()],
        ))
    }

    /// Only the element's low byte counts.
    pub(super) fn membership(&mut self, element: Operand, set: Operand) -> Checked<Operand> {
        let position = element.position;
        self.ordinal_of(&element)?;
        self.check_set(&set, element.ty)?;

        let is_byte = self.width_of(element.ty) == Width::Byte;
        let element = match self.scalar(element)? {
            element if is_byte => element,
            Expr::Integer(constant) => Expr::Integer(constant & 255),
            element if self.is_on(Switch::RangeChecks) => {
                Expr::Checked(Box::new(element), Bounds { low: 0, high: 255, are_chars: false })
            }
            element => element.wrapped(Width::Byte),
        };

        let test = match (&set.form, element) {
            (Form::Constant(Constant::Set(bits)), Expr::Integer(element)) => {
                Expr::Integer(bits.contains(element as u8).into())
            }
            (Form::Constant(Constant::Set(bits)), element) if bits.ranges().len() <= FEW_RANGES => {
                Expr::Among(Box::new(element), bits.ranges())
            }
            (_, element) => {
                let [address, first, count] = self.stored_set(set)?;
                Expr::built_in(BuiltIn::SetContains, [element, address, first, count]).taking(5000)
            }
        };
        Ok(position.value(TypeId::BOOLEAN, test))
    }

    pub(super) fn set_operation(
        &mut self,
        left: Operand,
        operator: Symbol,
        right: Operand,
    ) -> Checked<Operand> {
        let position = left.position;
        let ty = if left.ty == TypeId::EMPTY_SET { right.ty } else { left.ty };
        let Type::Set(base) = self.types[ty] else {
            return Err(self.unfit_operands(&left, operator, &right));
        };
        self.check_set(&right, base)?;

        let mix = match operator {
            Symbol::Plus => Mix::Union,
            Symbol::Times => Mix::Intersection,
            Symbol::Minus | Symbol::AtMost => Mix::OnlyInFirst,
            Symbol::AtLeast => Mix::OnlyInSecond,
            Symbol::Equal | Symbol::NotEqual => Mix::OnlyInOne,
            _ => {
                return Err(right.position.refuses(sentence!(BadSetOperator, operator)));
            }
        };
        // A comparison asks whether anything is left of that mixture.
        let is_true_if_empty = match operator {
            Symbol::Equal | Symbol::AtMost | Symbol::AtLeast => Some(true),
            Symbol::NotEqual => Some(false),
            _ => None,
        };

        if let (Form::Constant(Constant::Set(a)), Form::Constant(Constant::Set(b))) =
            (&left.form, &right.form)
        {
            let mixed = SetBits(std::array::from_fn(|index| mix.apply(a.0[index], b.0[index])));
            return Ok(match is_true_if_empty {
                Some(wanted) => position
                    .whole(TypeId::BOOLEAN, ((mixed == SetBits::default()) == wanted).into()),
                None => position.constant(ty, Constant::Set(mixed)),
            });
        }

        let mixed =
            Expr::built_in(BuiltIn::MixSets(mix), [self.temporary_set(left)?, self.set(right)?])
                .taking(30_000);
        Ok(match is_true_if_empty {
            Some(true) => {
                position.value(TypeId::BOOLEAN, Expr::built_in(BuiltIn::SetIsEmpty, [mixed]))
            }
            Some(false) => position
                .value(TypeId::BOOLEAN, Expr::built_in(BuiltIn::SetIsEmpty, [mixed]).negated()),
            None => position.value(ty, mixed),
        })
    }
}
