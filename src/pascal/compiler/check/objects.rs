//! Object types, and their tables of virtual methods.

use super::headings::RoutineKind;
use super::scopes::Meaning;
use super::types::{Member, MemberKind, Record, Type, TypeId};
use super::{Checked, Checker};
use crate::language::sentence;
use crate::pascal::code::memory::Pointer;
use crate::pascal::compiler::syntax::{Name, Position, Symbol};
use std::collections::HashMap;
use std::rc::Rc;

/// A table has the object's size, the negative of that and two spare words, and then the methods.
const TABLE_HEADER: u16 = 8;
/// With its ancestors'.
const MAX_MEMBERS: usize = 1000;

impl Checker {
    // object_declaration = "object" inherit { "private" | "public" | fields ";" | method_heading
    //   } "end"
    pub(super) fn object_declaration(&mut self, name: Name, position: Position) -> Checked<()> {
        if !self.bodies.is_empty() {
            return Err(position.refuses(sentence!(LocalObject)));
        }
        self.advance()?;
        let mut object = if self.is_at(Symbol::Open) {
            self.in_parentheses(Self::inherit)?
        } else {
            Record::default()
        };
        object.is_object = true;

        // Its methods may take parameters of its own type.
        let ty = self.types.add(Type::Record(Rc::new(object.clone())));
        self.types.name(ty, name.as_str());
        self.declare(name, Meaning::Type(ty), position)?;

        let mut private_to = None;
        let mut needs_table = false;
        while !self.accept(Symbol::End)? {
            if self.accept_word("private")? {
                private_to = Some(self.module.number);
            } else if self.accept_word("public")? {
                private_to = None;
            } else if self.is_at_name() {
                self.fields(&mut object, private_to)?;
                self.end_of_member()?;
            } else {
                needs_table |= self.method_heading(ty, &mut object, private_to)?;
            }
            if object.member_count > MAX_MEMBERS {
                return Err(position.refuses(sentence!(TooManyMembers, MAX_MEMBERS)));
            }
        }

        if needs_table && object.table_field.is_none() {
            object.table_field = Some(object.size);
            object.size = object.size.saturating_add(2);
        }
        if object.table_field.is_some() {
            object.table = self.method_table(&object)?;
        }
        self.types.redefine(ty, Type::Record(Rc::new(object)));
        Ok(())
    }

    // inherit = [ "(" type_name ")" ]
    fn inherit(&mut self) -> Checked<Record> {
        let position = self.position();
        let parent = self.type_name()?;
        match self.types.record(parent) {
            Some(record) if record.is_object => Ok(Record {
                parent: Some(parent),
                members: HashMap::new(),
                virtual_methods: record.virtual_methods.clone(),
                ..*record
            }),
            _ => Err(position.refuses(sentence!(BadAncestor))),
        }
    }

    fn end_of_member(&mut self) -> Checked<()> {
        if self.is_at(Symbol::End) { Ok(()) } else { self.expect(Symbol::Semicolon) }
    }

    /// Says whether the object needs a table because of this method.
    // method_heading = routine_kind name signature ";" [ "virtual" [ constant ] ";" ]
    fn method_heading(
        &mut self,
        ty: TypeId,
        object: &mut Record,
        private_to: Option<usize>,
    ) -> Checked<bool> {
        let kind = self.routine_kind()?;
        let (name, position) = self.name()?;
        let signature = self.signature(kind == RoutineKind::Function)?;
        self.end_of_member()?;
        let method = self.add_heading(&name, kind, signature, Some(ty))?;

        let earlier = self.types.member(object, &name).map(|member| member.kind);
        object.member_count += usize::from(earlier.is_none());
        let overridden = match earlier {
            Some(MemberKind::Method(other)) if self.heading(other).object == Some(ty) => {
                return Err(position.refuses(sentence!(MethodTwice, name)));
            }
            Some(MemberKind::Method(other)) => {
                object.virtual_methods.iter().position(|&known| known == other)
            }
            _ => None,
        };
        object.members.insert(name, Member { kind: MemberKind::Method(method), private_to });

        if !self.accept_word("virtual")? {
            if overridden.is_some() {
                return Err(self.expected(sentence!(VirtualLikeAncestor)));
            }
            return Ok(matches!(kind, RoutineKind::Constructor | RoutineKind::Destructor));
        }
        // A dynamic method has a number, and differs from a virtual one only in its table's size.
        if !self.is_at(Symbol::Semicolon) && !self.is_at(Symbol::End) {
            self.constant()?;
        }
        self.end_of_member()?;

        let index = overridden.unwrap_or(object.virtual_methods.len());
        match object.virtual_methods.get_mut(index) {
            Some(other)
                if self.types.signatures_match(
                    &self.heading(*other).signature,
                    &self.heading(method).signature,
                ) =>
            {
                *other = method
            }
            Some(_) => {
                return Err(position.refuses(sentence!(UnlikeAncestor)));
            }
            None => object.virtual_methods.push(method),
        }
        self.heading_mut(method).table_entry = Some(TABLE_HEADER + 4 * index as u16);
        Ok(true)
    }

    fn method_table(&mut self, object: &Record) -> Checked<u16> {
        let offset =
            self.allocate_global(TABLE_HEADER + 4 * object.virtual_methods.len() as u16)?;
        let table = Pointer::global(offset);
        let memory = &mut self.storage.memory;
        memory.set_word(table, object.size);
        memory.set_word(table.plus(2), object.size.wrapping_neg());

        for (index, method) in (0..).zip(&object.virtual_methods) {
            memory.set_pointer(table.plus(TABLE_HEADER + 4 * index), method.address());
        }
        Ok(offset)
    }
}
