//! The routines of System that no Pascal heading could describe, such as Write and SizeOf.
//!
//! Each reads its own arguments.

mod addresses;
mod files;
mod flow;
mod heap;
mod numbers;
mod ordinals;
mod read_write;

use super::designators::Purpose;
use super::operand::Operand;
use super::scopes::Intrinsic;
use super::types::TypeId;
use super::{Checked, Checker};
use crate::language::sentence;
use crate::pascal::compiler::syntax::{Position, Symbol};
use crate::pascal::compiler::tree::Expr;

type Table = &'static [(&'static str, Intrinsic)];

pub fn all() -> impl Iterator<Item = (&'static str, Intrinsic)> {
    [addresses::ALL, files::ALL, flow::ALL, heap::ALL, numbers::ALL, ordinals::ALL, read_write::ALL]
        .into_iter()
        .flatten()
        .copied()
}

/// What a procedure gives that is this one call.
fn procedure(position: Position, call: Expr) -> Checked<Operand> {
    Ok(position.value(TypeId::NOTHING, call))
}

impl Checker {
    fn only_argument(&mut self) -> Checked<Operand> {
        self.in_parentheses(Self::expression)
    }

    fn variable(&mut self) -> Checked<Operand> {
        self.designator(Purpose::Variable)
    }

    /// A comma, and a value for a parameter of this type.
    fn next_value(&mut self, ty: TypeId) -> Checked<Expr> {
        self.expect(Symbol::Comma)?;
        self.value_for(ty)
    }

    /// The same if a comma comes, and else `default`.
    fn optional_value(&mut self, ty: TypeId, default: u16) -> Checked<Expr> {
        if self.is_at(Symbol::Comma) { self.next_value(ty) } else { Ok(default.into()) }
    }

    /// The address of any variable.
    fn any_variable(&mut self) -> Checked<Expr> {
        let variable = self.variable()?;
        Ok(self.place_of_variable(variable)?.address())
    }

    /// The address of a variable that is to be given a count or a place.
    fn word_variable(&mut self) -> Checked<Expr> {
        let variable = self.variable()?;
        if !self.types.is_integer(variable.ty) || self.types.size(variable.ty) != 2 {
            return Err(self.mismatch(sentence!(WordVariable), &variable));
        }
        Ok(self.writable(variable)?.address())
    }
}
