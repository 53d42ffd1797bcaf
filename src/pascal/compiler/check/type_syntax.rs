//! Types as a source writes them.

use super::declarations::constant_of;
use super::operand::Constant;
use super::scopes::Meaning;
use super::types::{Family, Member, MemberKind, Ordinal, Record, Type, TypeId};
use super::{Checked, Checker};
use crate::language::sentence;
use crate::pascal::compiler::syntax::{Name, Position, Refusal, Symbol};
use std::rc::Rc;

fn too_large(position: Position) -> Refusal {
    position.refuses(sentence!(TypeTooLarge, u16::MAX))
}

impl Checker {
    // type = [ "packed" ] ( pointer | array | record | set | file | string | enumeration |
    //   procedure | name | subrange )
    pub(super) fn type_syntax(&mut self) -> Checked<TypeId> {
        self.accept(Symbol::Packed)?;
        self.nested(|checker| match checker.symbol() {
            Some(Symbol::Caret) => checker.pointer_type(),
            Some(Symbol::Array) => checker.array_type(),
            Some(Symbol::Record) => checker.record_type(),
            Some(Symbol::Set) => checker.set_type(),
            Some(Symbol::File) => checker.file_type(),
            Some(Symbol::String) => checker.string_type(),
            Some(Symbol::Open) => checker.enumeration(),
            Some(Symbol::Procedure | Symbol::Function) => checker.procedure_type(),
            _ => checker.named_type_or_subrange(),
        })
    }

    /// Where only a type's name may stand, as for a parameter.
    // type_name = "string" | "file" | [ unit "." ] name
    pub(super) fn type_name(&mut self) -> Checked<TypeId> {
        if self.accept(Symbol::String)? {
            return Ok(TypeId::STRING);
        }
        if self.accept(Symbol::File)? {
            return Ok(TypeId::FILE);
        }
        if !self.is_at_name() {
            return Err(self.expected(sentence!(NamedType)));
        }

        let position = self.position();
        match self.meaning()? {
            Meaning::Type(ty) => Ok(ty),
            _ => Err(position.refuses(sentence!(ExpectedTypeName))),
        }
    }

    // subrange = simple_expression ".." simple_expression
    fn named_type_or_subrange(&mut self) -> Checked<TypeId> {
        let position = self.position();
        let low = if self.is_at_name() {
            match self.meaning()? {
                Meaning::Type(TypeId::OPEN_STRING) => return Ok(TypeId::STRING),
                Meaning::Type(ty) if !self.is_at(Symbol::Open) => return Ok(ty),
                meaning => self.simple_expression_from(meaning, position)?,
            }
        } else if self
            .symbol()
            .is_none_or(|symbol| matches!(symbol, Symbol::Minus | Symbol::Plus | Symbol::Not))
        {
            self.simple_expression()?
        } else {
            return Err(self.expected(sentence!(AType)));
        };

        let family = self.ordinal_of(&low)?.family;
        self.expect(Symbol::Range)?;
        let high = self.simple_expression()?;
        if self.types.family(high.ty) != Some(family) {
            return Err(self.mismatch(self.types.describe(low.ty), &high));
        }

        match (constant_of(low)?, constant_of(high)?) {
            (Constant::Whole(low), Constant::Whole(high)) if low <= high => {
                Ok(self.types.add(Type::Ordinal(Ordinal::spanning(family, (low, high)))))
            }
            _ => Err(position.refuses(sentence!(BoundsReversed))),
        }
    }

    pub(super) fn ordinal_type(&mut self) -> Checked<(TypeId, Ordinal)> {
        let position = self.position();
        let ty = self.type_syntax()?;
        let ordinal = self
            .types
            .ordinal(ty)
            .ok_or_else(|| position.refuses(sentence!(ExpectedOrdinalType)))?;
        Ok((ty, ordinal))
    }

    // enumeration = "(" names ")"
    fn enumeration(&mut self) -> Checked<TypeId> {
        let names = self.in_parentheses(|checker| checker.list(Self::name))?;
        let ty = self.types.add(Type::Untyped);
        let ordinal = Ordinal::spanning(Family::Enumeration(ty), (0, names.len() as i32 - 1));
        self.types.redefine(ty, Type::Ordinal(ordinal));
        self.types.name_values(ty, names.iter().map(|(name, _)| name.clone()).collect());

        for (value, (name, position)) in (0..).zip(names) {
            self.declare(name, Meaning::Constant(ty, Constant::Whole(value)), position)?;
        }
        Ok(ty)
    }

    /// In a `type` section, what it points to may be declared later.
    // pointer_type = "^" type_name
    fn pointer_type(&mut self) -> Checked<TypeId> {
        self.advance()?;
        let is_qualified =
            matches!(self.peek_meaning(), Some(Meaning::Unit(unit)) if unit != self.module.number);
        if self.pointers_to_resolve.is_none() || !self.is_at_name() || is_qualified {
            let target = self.type_name()?;
            return Ok(self.types.add(Type::Pointer(target)));
        }

        let (name, position) = self.name()?;
        let pointer = self.types.add(Type::Pointer(TypeId::UNTYPED));
        self.pointers_to_resolve.get_or_insert_default().push((pointer, name, position));
        Ok(pointer)
    }

    // array_type = "array" "[" type { "," type } "]" "of" type
    fn array_type(&mut self) -> Checked<TypeId> {
        let position = self.position();
        self.advance()?;
        if self.is_at(Symbol::Of) {
            return Err(position.refuses(sentence!(DynamicArray)));
        }
        self.expect(Symbol::OpenBracket)?;
        let indices = self.list(Self::ordinal_type)?;
        self.expect(Symbol::CloseBracket)?;
        self.expect(Symbol::Of)?;

        let mut element = self.type_syntax()?;
        for (index_type, index) in indices.into_iter().rev() {
            if index.count() * u64::from(self.types.size(element)) > u16::MAX.into() {
                return Err(too_large(position));
            }
            element = self.types.add(Type::Array { index, index_type, element });
        }
        Ok(element)
    }

    // set_type = "set" "of" type
    fn set_type(&mut self) -> Checked<TypeId> {
        self.advance()?;
        self.expect(Symbol::Of)?;
        let position = self.position();
        let (base, Ordinal { range: (low, high), .. }) = self.ordinal_type()?;

        if low < 0 || high > 255 {
            return Err(position.refuses(sentence!(BadSetBase)));
        }
        Ok(self.types.add(Type::Set(base)))
    }

    // file_type = "file" [ "of" type ]
    fn file_type(&mut self) -> Checked<TypeId> {
        self.advance()?;
        if !self.accept(Symbol::Of)? {
            return Ok(TypeId::FILE);
        }
        let component = self.type_syntax()?;
        Ok(self.types.add(Type::File(component)))
    }

    // string_type = "string" [ "[" constant "]" ]
    fn string_type(&mut self) -> Checked<TypeId> {
        self.advance()?;
        if !self.accept(Symbol::OpenBracket)? {
            return Ok(TypeId::STRING);
        }

        let position = self.position();
        let Ok(capacity @ 1..) = u8::try_from(self.whole_constant(TypeId::LONG_INT)?) else {
            return Err(position.refuses(sentence!(BadStringLength)));
        };
        self.expect(Symbol::CloseBracket)?;
        Ok(self.types.add(Type::String(capacity)))
    }

    // procedure_type = ( "procedure" | "function" ) signature
    fn procedure_type(&mut self) -> Checked<TypeId> {
        let is_function = self.is_at(Symbol::Function);
        self.advance()?;
        let signature = self.signature(is_function)?;
        Ok(self.types.add(Type::Procedure(Rc::new(signature))))
    }

    // record_type = "record" field_list "end"
    fn record_type(&mut self) -> Checked<TypeId> {
        self.advance()?;
        let mut record = Record::default();
        self.field_list(&mut record)?;
        self.expect(Symbol::End)?;
        Ok(self.types.add(Type::Record(Rc::new(record))))
    }

    // field_list = { fields ";" } [ "case" variants ]
    fn field_list(&mut self, record: &mut Record) -> Checked<()> {
        while self.is_at_name() {
            self.fields(record, None)?;
            if !self.accept(Symbol::Semicolon)? {
                return Ok(());
            }
        }

        if self.accept(Symbol::Case)? {
            self.nested(|checker| checker.variants(record))?;
        }
        Ok(())
    }

    /// Such as `X, Y: Integer`.
    // fields = names ":" type
    pub(super) fn fields(&mut self, record: &mut Record, private_to: Option<usize>) -> Checked<()> {
        let names = self.list(Self::name)?;
        self.expect(Symbol::Colon)?;
        let ty = self.type_syntax()?;
        names.into_iter().try_for_each(|name| self.add_field(record, name, ty, private_to))
    }

    fn add_field(
        &self,
        record: &mut Record,
        (name, position): (Name, Position),
        ty: TypeId,
        private_to: Option<usize>,
    ) -> Checked<()> {
        let is_visible =
            |other: Member| other.private_to.is_none_or(|unit| unit == self.module.number);
        let earlier = self.types.member(record, &name);
        if earlier.is_some_and(is_visible) {
            return Err(position.refuses(sentence!(FieldTwice, name)));
        }

        self.spend(1)?;
        record.member_count += usize::from(earlier.is_none());
        record.members.insert(
            name,
            Member { kind: MemberKind::Field { ty, offset: record.size }, private_to },
        );
        record.size =
            record.size.checked_add(self.types.size(ty)).ok_or_else(|| too_large(position))?;
        Ok(())
    }

    /// What follows `case`. All variants start at one offset, and the longest counts.
    // variants = [ name ":" ] type "of" { ranges ":" "(" field_list ")" ";" }
    fn variants(&mut self, record: &mut Record) -> Checked<()> {
        let first = if self.is_at_name() { Some(self.name()?) } else { None };
        match first {
            Some(tag) if self.accept(Symbol::Colon)? => {
                let (ty, _) = self.ordinal_type()?;
                self.add_field(record, tag, ty, None)?;
            }
            Some(_) if self.accept(Symbol::Dot)? => _ = self.name()?,
            Some(_) => {}
            None => _ = self.ordinal_type()?,
        }
        self.expect(Symbol::Of)?;

        let start = record.size;
        let mut end = start;
        while !self.is_at(Symbol::End) && !self.is_at(Symbol::Close) {
            self.constant()?;
            while self.accept(Symbol::Comma)? || self.accept(Symbol::Range)? {
                self.constant()?;
            }
            self.expect(Symbol::Colon)?;

            record.size = start;
            self.in_parentheses(|checker| checker.field_list(record))?;
            end = end.max(record.size);
            if !self.accept(Symbol::Semicolon)? {
                break;
            }
        }
        record.size = end;
        Ok(())
    }
}
