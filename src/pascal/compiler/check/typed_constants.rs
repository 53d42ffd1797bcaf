//! The first values of typed constants, which go straight into the program's memory.

use super::declarations::constant_of;
use super::operand::Constant;
use super::types::{MemberKind, Type, TypeId};
use super::{Checked, Checker};
use crate::language::sentence;
use crate::pascal::code::memory::Pointer;
use crate::pascal::compiler::syntax::{Switch, Symbol};
use crate::pascal::compiler::tree::Scalar;
use std::rc::Rc;

impl Checker {
    // typed_constant = constant | elements | field_values
    pub(super) fn typed_constant(&mut self, ty: TypeId, at: Pointer) -> Checked<()> {
        self.operators = 0;
        let position = self.position();

        match (self.types[ty].clone(), self.types.scalar(ty)) {
            (_, Some(Scalar::Whole(width))) => {
                let value = self.whole_constant(ty)?;
                width.store(&mut self.storage.memory, at.linear(), value);
            }
            (_, Some(Scalar::Real(format))) => {
                let operand = self.expression()?;
                let value = self
                    .real_constant(&operand)
                    .ok_or_else(|| self.mismatch(sentence!(ConstantNumber), &operand))?;
                let stored = format.store(&mut self.storage.memory, at.linear(), value);
                stored.map_err(|_| position.refuses(sentence!(TooLargeForType)))?;
            }
            (Type::String(capacity), _) => {
                let text = self.text_constant()?;
                self.storage.memory.set_string(at, &text, capacity);
            }
            (Type::Set(base), _) => {
                let operand = self.expression()?;
                self.check_set(&operand, base)?;
                if let Constant::Set(bits) = constant_of(operand)? {
                    let (first, count) = self.types.set_bytes(base);
                    self.storage.memory.set_bytes(at, &bits.0[first.into()..][..count.into()]);
                }
            }
            (Type::Array { .. }, _)
                if self.types.is_char_array(ty) && !self.is_at(Symbol::Open) =>
            {
                self.characters(ty, at)?
            }
            (Type::Array { index, element, .. }, _) => {
                self.nested(|checker| checker.elements(index.count(), element, at))?
            }
            (Type::Record(_), _) => self.nested(|checker| checker.field_values(ty, at))?,
            _ => return Err(position.refuses(sentence!(ConstantFile))),
        }
        Ok(())
    }

    fn text_constant(&mut self) -> Checked<Rc<[u8]>> {
        let operand = self.expression()?;
        self.constant_text(&operand)
            .ok_or_else(|| self.mismatch(sentence!(ConstantString), &operand))
    }

    /// A string for an array of characters. Under `{$X+}` it may be shorter.
    fn characters(&mut self, array: TypeId, at: Pointer) -> Checked<()> {
        let position = self.position();
        let text = self.text_constant()?;
        let size = usize::from(self.types.size(array));

        if text.len() > size || text.len() < size && !self.is_on(Switch::ExtendedSyntax) {
            return Err(position.refuses(sentence!(OtherLength, size, text.len())));
        }

        self.storage.memory.set_bytes(at, &text);
        Ok(())
    }

    // elements = "(" typed_constant { "," typed_constant } ")"
    fn elements(&mut self, count: u64, element: TypeId, mut at: Pointer) -> Checked<()> {
        self.expect(Symbol::Open)?;
        for given in 0..count {
            if given > 0 && !self.accept(Symbol::Comma)? {
                return Err(self.expected(sentence!(MoreElements, count, given)));
            }
            self.typed_constant(element, at)?;
            at = at.plus(self.types.size(element));
        }

        if !self.accept(Symbol::Close)? {
            return Err(self.expected(sentence!(CloseAfterElements, count)));
        }
        Ok(())
    }

    /// Such as `(X: 3; Y: 4)`. An object also gets its table of methods, as if constructed.
    // field_values = "(" [ name ":" typed_constant { ";" name ":" typed_constant } ] ")"
    fn field_values(&mut self, ty: TypeId, at: Pointer) -> Checked<()> {
        if let Some(object) = self.types.record(ty)
            && let Some(field) = object.table_field
        {
            self.storage.memory.set_word(at.plus(field), object.table);
        }
        self.expect(Symbol::Open)?;
        if self.accept(Symbol::Close)? {
            return Ok(());
        }

        loop {
            if !self.is_at_name() {
                return Err(self.expected(sentence!(FieldName)));
            }
            let (name, position) = self.name()?;
            let Some(MemberKind::Field { ty, offset }) = self.member(ty, &name) else {
                return Err(position.refuses(sentence!(
                    NoSuchField,
                    self.types.describe(ty),
                    name
                )));
            };
            self.expect(Symbol::Colon)?;
            self.typed_constant(ty, at.plus(offset))?;

            if !self.accept(Symbol::Semicolon)? {
                return self.expect(Symbol::Close);
            }
        }
    }
}
