//! Pascal's types, with the sizes that Turbo Pascal gave them.

use super::effort::Effort;
use crate::language::{Message, Part, sentence};
use crate::pascal::code::integer::Width;
use crate::pascal::code::outline::ShapeId;
use crate::pascal::code::program::RoutineId;
use crate::pascal::code::real::Format;
use crate::pascal::compiler::syntax::Name;
use crate::pascal::compiler::tree::Scalar;
use std::collections::HashMap;
use std::rc::Rc;

/// Two types are the same only if they are one declaration.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TypeId(usize);

/// Declares the types that exist before any source does, each with a constant for it.
macro_rules! built_in_types {
    ($($(#[$doc:meta])* $ID:ident $($name:literal)? = $type:expr;)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms, reason = "it only numbers the constants")]
        enum BuiltIn { $($ID),* }

        #[allow(dead_code, reason = "only a source names some of them")]
        impl TypeId {
            $($(#[$doc])* pub const $ID: Self = Self(BuiltIn::$ID as usize);)*
        }

        impl Default for Types {
            fn default() -> Self {
                let mut types = Self { all: Vec::new(), effort: Effort::default() };
                $(types.add($type);
                $(types.name(TypeId::$ID, $name);)?)*
                types
            }
        }
    };
}

built_in_types! {
    BYTE "Byte" = Type::whole(Family::Integer, Width::Byte);
    SHORT_INT "ShortInt" = Type::whole(Family::Integer, Width::ShortInt);
    WORD "Word" = Type::whole(Family::Integer, Width::Word);
    INTEGER "Integer" = Type::whole(Family::Integer, Width::Integer);
    LONG_INT "LongInt" = Type::whole(Family::Integer, Width::LongInt);
    CHAR "Char" = Type::whole(Family::Char, Width::Byte);
    BOOLEAN "Boolean" = Type::boolean(Width::Byte);
    BYTE_BOOL "ByteBool" = Type::boolean(Width::Byte);
    WORD_BOOL "WordBool" = Type::boolean(Width::Word);
    LONG_BOOL "LongBool" = Type::boolean(Width::LongInt);
    REAL "Real" = Type::Real(Format::Real);
    SINGLE "Single" = Type::Real(Format::Single);
    DOUBLE "Double" = Type::Real(Format::Double);
    EXTENDED "Extended" = Type::Real(Format::Extended);
    COMP "Comp" = Type::Real(Format::Comp);
    POINTER "Pointer" = Type::Pointer(TypeId::UNTYPED);
    PCHAR "PChar" = Type::Pointer(TypeId::CHAR);
    TEXT "Text" = Type::Text;
    OPEN_STRING "OpenString" = Type::String(u8::MAX);

    // A source cannot name the rest.
    STRING "string" = Type::String(u8::MAX);
    FILE "file" = Type::File(TypeId::UNTYPED);
    UNTYPED = Type::Untyped;
    /// What a procedure gives.
    NOTHING = Type::Untyped;
    EMPTY_SET = Type::Set(TypeId::BYTE);
    /// A constant, whose range is its value.
    LITERAL = Type::whole(Family::Integer, Width::LongInt);
    /// These two wrap as signed types, but go with unsigned ones too. `integers.rs` has the rules.
    TINY "ShortInt" = Type::Ordinal(Ordinal { family: Family::Integer, range: (0, 127), width: Width::ShortInt });
    SMALL "Integer" = Type::Ordinal(Ordinal { family: Family::Integer, range: (0, 32767), width: Width::Integer });
}

#[derive(Clone)]
pub enum Type {
    Ordinal(Ordinal),
    Real(Format),
    /// With its greatest length.
    String(u8),
    Pointer(TypeId),
    Array {
        index: Ordinal,
        index_type: TypeId,
        element: TypeId,
    },
    OpenArray(TypeId),
    /// A record or an object.
    Record(Rc<Record>),
    Set(TypeId),
    Text,
    File(TypeId),
    Procedure(Rc<Signature>),
    Untyped,
}

#[derive(Clone, Copy)]
pub struct Ordinal {
    pub family: Family,
    pub range: (i32, i32),
    pub width: Width,
}

/// Ordinal types go together if they are of one family.
#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    Integer,
    Char,
    Boolean,
    Enumeration(TypeId),
}

#[derive(Clone, Default)]
pub struct Record {
    pub size: u16,
    /// Without those of an object's ancestors.
    pub members: HashMap<Name, Member>,
    /// With those.
    pub member_count: usize,
    pub is_object: bool,
    pub parent: Option<TypeId>,
    /// Where an object keeps the offset of its table of virtual methods, and that offset.
    pub table_field: Option<u16>,
    pub table: u16,
    pub virtual_methods: Vec<RoutineId>,
}

#[derive(Clone, Copy)]
pub struct Member {
    pub kind: MemberKind,
    /// The number of the only unit that sees it, if it is private.
    pub private_to: Option<usize>,
}

#[derive(Clone, Copy)]
pub enum MemberKind {
    Field { ty: TypeId, offset: u16 },
    Method(RoutineId),
}

#[derive(Clone, Default)]
pub struct Signature {
    pub parameters: Vec<Parameter>,
    pub result: Option<TypeId>,
}

#[derive(Clone)]
pub struct Parameter {
    pub name: Name,
    pub ty: TypeId,
    pub passing: Passing,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Passing {
    Value,
    Var,
    Const,
}

impl Type {
    fn whole(family: Family, width: Width) -> Self {
        Self::Ordinal(Ordinal { family, range: width.range(), width })
    }

    fn boolean(width: Width) -> Self {
        Self::Ordinal(Ordinal { family: Family::Boolean, range: (0, 1), width })
    }
}

impl Ordinal {
    /// Stored in the first width that holds the range.
    pub fn spanning(family: Family, range: (i32, i32)) -> Self {
        let widths = [Width::ShortInt, Width::Byte, Width::Integer, Width::Word];
        let width = match family {
            Family::Char | Family::Boolean => Width::Byte,
            _ => widths.into_iter().find(|width| width.holds(range)).unwrap_or(Width::LongInt),
        };
        Self { family, range, width }
    }

    pub fn count(self) -> u64 {
        u64::from(self.range.1.abs_diff(self.range.0)) + 1
    }
}

impl TypeId {
    /// An outline has a shape for each type, in the same order.
    pub fn shape(self) -> ShapeId {
        ShapeId(self.0)
    }

    pub fn of_width(width: Width) -> Self {
        match width {
            Width::Byte => Self::BYTE,
            Width::ShortInt => Self::SHORT_INT,
            Width::Word => Self::WORD,
            Width::Integer => Self::INTEGER,
            Width::LongInt => Self::LONG_INT,
        }
    }
}

struct Entry {
    definition: Type,
    size: u16,
    name: Option<Name>,
    /// An enumeration's.
    values: Rc<[Name]>,
}

pub struct Types {
    all: Vec<Entry>,
    /// Of the whole compiler. It is here because comparing types counts too.
    pub effort: Effort,
}

impl std::ops::Index<TypeId> for Types {
    type Output = Type;

    fn index(&self, id: TypeId) -> &Type {
        &self.all[id.0].definition
    }
}

impl Types {
    /// The types that System declares.
    pub fn predeclared(&self) -> impl Iterator<Item = (Name, TypeId)> {
        (0..=TypeId::OPEN_STRING.0).filter_map(|id| Some((self.all[id].name.clone()?, TypeId(id))))
    }

    pub fn ids(&self) -> impl Iterator<Item = TypeId> {
        (0..self.all.len()).map(TypeId)
    }

    pub fn add(&mut self, definition: Type) -> TypeId {
        self.all.push(Entry {
            size: self.size_of(&definition),
            definition,
            name: None,
            values: Rc::default(),
        });
        TypeId(self.all.len() - 1)
    }

    /// Completes a type that had to exist before it was known, such as a pointer to a later one.
    pub fn redefine(&mut self, id: TypeId, definition: Type) {
        self.all[id.0].size = self.size_of(&definition);
        self.all[id.0].definition = definition;
    }

    /// A type keeps its first name, for messages.
    pub fn name(&mut self, id: TypeId, name: &str) {
        self.all[id.0].name.get_or_insert_with(|| Name::new(name));
    }

    pub fn name_of(&self, id: TypeId) -> Option<&Name> {
        self.all[id.0].name.as_ref()
    }

    pub fn name_values(&mut self, enumeration: TypeId, values: Rc<[Name]>) {
        self.all[enumeration.0].values = values;
    }

    pub fn values_of(&self, enumeration: TypeId) -> Rc<[Name]> {
        self.all[enumeration.0].values.clone()
    }

    pub fn describe(&self, id: TypeId) -> Message {
        if let Some(name) = self.name_of(id) {
            return name.to_message();
        }

        match self[id] {
            _ if id == TypeId::UNTYPED => sentence!(UntypedVariable),
            _ if id == TypeId::NOTHING => sentence!(AProcedure),
            _ if id == TypeId::EMPTY_SET => sentence!(EmptySet),
            _ if id == TypeId::LITERAL => sentence!(WholeNumber),
            Type::Ordinal(Ordinal { family: Family::Integer, range: (low, high), .. }) => {
                format!("{low}..{high}").to_message()
            }
            Type::Ordinal(Ordinal { family: Family::Char, .. }) => sentence!(CharacterRange),
            Type::Ordinal(_) => sentence!(AnEnumeration),
            Type::String(capacity) => format!("string[{capacity}]").to_message(),
            Type::Pointer(_) => sentence!(APointer),
            Type::Array { .. } | Type::OpenArray(_) => sentence!(AnArray),
            Type::Record(_) => sentence!(ARecord),
            Type::Set(_) => sentence!(ASet),
            Type::Procedure(_) => sentence!(ProceduralVariable),
            _ => sentence!(AFile),
        }
    }

    pub fn size(&self, id: TypeId) -> u16 {
        self.all[id.0].size
    }

    fn size_of(&self, definition: &Type) -> u16 {
        match definition {
            Type::Ordinal(ordinal) => ordinal.width.size(),
            Type::Real(format) => format.size(),
            Type::String(capacity) => u16::from(*capacity) + 1,
            Type::Pointer(_) | Type::Procedure(_) => 4,
            Type::Array { index, element, .. } => {
                (index.count() * u64::from(self.size(*element))) as u16
            }
            Type::Record(record) => record.size,
            Type::Set(base) => self.set_bytes(*base).1,
            Type::Text => 256,
            Type::File(_) => 128,
            Type::OpenArray(_) | Type::Untyped => 0,
        }
    }

    /// A set stores only those of its 32 bytes that its `base` needs: the first, and how many.
    pub fn set_bytes(&self, base: TypeId) -> (u16, u16) {
        let (low, high) = self.ordinal(base).map_or((0, 255), |ordinal| ordinal.range);
        let first = low.clamp(0, 255) as u16 / 8;
        (first, high.clamp(0, 255) as u16 / 8 - first + 1)
    }

    pub fn ordinal(&self, id: TypeId) -> Option<Ordinal> {
        if let Type::Ordinal(ordinal) = self[id] { Some(ordinal) } else { None }
    }

    pub fn family(&self, id: TypeId) -> Option<Family> {
        self.ordinal(id).map(|ordinal| ordinal.family)
    }

    pub fn record(&self, id: TypeId) -> Option<Rc<Record>> {
        if let Type::Record(record) = &self[id] { Some(record.clone()) } else { None }
    }

    /// A record itself, and then each of its ancestors.
    pub fn lineage<'a>(&'a self, record: &'a Record) -> impl Iterator<Item = &'a Record> {
        std::iter::successors(Some(record), |record| {
            self.effort.spend(1);
            if let Type::Record(parent) = &self[record.parent?] { Some(parent) } else { None }
        })
    }

    pub fn member(&self, record: &Record, name: &Name) -> Option<Member> {
        self.lineage(record).find_map(|record| record.members.get(name).copied())
    }

    /// How a value of this type is stored, if it fits a register.
    pub fn scalar(&self, id: TypeId) -> Option<Scalar> {
        match self[id] {
            Type::Ordinal(ordinal) => Some(Scalar::Whole(ordinal.width)),
            Type::Real(format) => Some(Scalar::Real(format)),
            Type::Pointer(_) | Type::Procedure(_) => Some(Scalar::POINTER),
            _ => None,
        }
    }

    pub fn is_integer(&self, id: TypeId) -> bool {
        self.family(id) == Some(Family::Integer)
    }

    pub fn is_real(&self, id: TypeId) -> bool {
        matches!(self[id], Type::Real(_))
    }

    pub fn is_number(&self, id: TypeId) -> bool {
        self.is_integer(id) || self.is_real(id)
    }

    pub fn is_char(&self, id: TypeId) -> bool {
        self.family(id) == Some(Family::Char)
    }

    pub fn is_boolean(&self, id: TypeId) -> bool {
        self.family(id) == Some(Family::Boolean)
    }

    pub fn is_string(&self, id: TypeId) -> bool {
        matches!(self[id], Type::String(_))
    }

    pub fn is_pointer(&self, id: TypeId) -> bool {
        matches!(self[id], Type::Pointer(_))
    }

    pub fn is_pchar(&self, id: TypeId) -> bool {
        matches!(self[id], Type::Pointer(TypeId::CHAR))
    }

    pub fn is_file(&self, id: TypeId) -> bool {
        matches!(self[id], Type::Text | Type::File(_))
    }

    pub fn is_char_array(&self, id: TypeId) -> bool {
        matches!(self[id], Type::Array { element, .. } if self.is_char(element))
    }

    /// An array of characters from index 0, which `{$X+}` lets stand for a PChar.
    pub fn is_zero_based_text(&self, id: TypeId) -> bool {
        match self[id] {
            Type::Array { index, element, .. } => {
                self.is_char(element) && index.family == Family::Integer && index.range.0 == 0
            }
            Type::OpenArray(element) => self.is_char(element),
            _ => false,
        }
    }

    /// Whether it can stand for a string.
    pub fn is_textual(&self, id: TypeId) -> bool {
        self.is_string(id) || self.is_char(id) || self.is_char_array(id) && self.size(id) <= 255
    }

    /// Whether `id` is `ancestor`, or an object that descends from it.
    pub fn descends_from(&self, id: TypeId, ancestor: TypeId) -> bool {
        let is_heir =
            |record: Rc<Record>| self.lineage(&record).any(|older| older.parent == Some(ancestor));
        id == ancestor || self.record(id).is_some_and(is_heir)
    }

    /// Whether a variable of one can be passed for a `var` parameter of the other.
    pub fn are_identical(&self, one: TypeId, other: TypeId) -> bool {
        match (&self[one], &self[other]) {
            (Type::String(a), Type::String(b)) => a == b,
            (Type::OpenArray(a), Type::OpenArray(b)) => self.are_identical(*a, *b),
            (Type::Pointer(a), Type::Pointer(b)) => a == b,
            _ => one == other,
        }
    }

    pub fn signatures_match(&self, one: &Signature, other: &Signature) -> bool {
        self.effort.spend(one.parameters.len());
        let results_match = match (one.result, other.result) {
            (Some(a), Some(b)) => self.are_identical(a, b),
            (a, b) => a == b,
        };

        let alike = |(a, b): (&Parameter, &Parameter)| {
            a.passing == b.passing && self.are_identical(a.ty, b.ty)
        };
        results_match
            && one.parameters.len() == other.parameters.len()
            && one.parameters.iter().zip(&other.parameters).all(alike)
    }
}
