//! Assignment, for every kind of type.

use super::operand::Operand;
use super::types::Type;
use super::{Checked, Checker};
use crate::pascal::code::built_in::BuiltIn;
use crate::pascal::code::integer::Width;
use crate::pascal::compiler::tree::{Action, Expr, Place};

impl Checker {
    pub(super) fn assign(&mut self, target: Operand, value: Operand) -> Checked<()> {
        let ty = target.ty;
        let size = self.types.size(ty);
        let open_high = target.as_variable().and_then(|variable| variable.high.clone());
        let position = target.position;
        let place = self.writable(target)?;
        self.note_assignment(&place, position);

        if let Some(scalar) = self.types.scalar(ty) {
            let value = self.convert(value, ty)?;
            return self.add(Action::Store(place, scalar, value));
        }

        let from = self.address_as(value, ty)?;
        let to = place.address();
        let copy =
            match (&self.types[ty], self.types.record(ty).and_then(|object| object.table_field)) {
                (&Type::String(capacity), _) => {
                    let capacity =
                        open_high.map_or(u16::from(capacity).into(), |high| high.load(Width::Word));
                    Expr::built_in(BuiltIn::StoreString, [from, to, capacity])
                }
                (&Type::Set(base), _) => {
                    let stored_part = Place::at(from).plus(self.types.set_bytes(base).0.into());
                    Expr::built_in(BuiltIn::CopyBytes, [stored_part.address(), to, size.into()])
                }
                (_, Some(table_field)) => {
                    Expr::built_in(BuiltIn::CopyObject, [from, to, size.into(), table_field.into()])
                }
                _ => Expr::built_in(BuiltIn::CopyBytes, [from, to, size.into()]),
            };
        self.evaluate(copy)
    }
}
