//! What names mean, and where they are looked up.

use super::operand::{Constant, Form, Operand, Variable};
use super::types::{MemberKind, TypeId};
use super::{Checked, Checker, effort};
use crate::language::sentence;
use crate::pascal::code::integer::Width;
use crate::pascal::code::memory::Pointer;
use crate::pascal::code::program::RoutineId;
use crate::pascal::compiler::syntax::{Name, Position, Symbol, TokenKind};
use crate::pascal::compiler::tree::{Expr, Label, Place};
use std::collections::HashMap;
use std::rc::Rc;

/// It reads the rest of a call such as `Write(..)`, whose name was at the position.
pub type Intrinsic = fn(&mut Checker, Position) -> Checked<Operand>;

pub type Names = HashMap<Name, Meaning>;

#[derive(Clone)]
pub enum Meaning {
    Constant(TypeId, Constant),
    Type(TypeId),
    Variable(Declared),
    Routine(RoutineId),
    /// A method of this object, from a `with` statement or from Self.
    Method(RoutineId, Declared),
    Intrinsic(Intrinsic),
    /// With the depth of the routine that declares it.
    Label(Label, usize),
    /// With its number.
    Unit(usize),
}

/// A declared variable. Its place depends on which routine asks.
#[derive(Clone, Copy)]
pub struct Declared {
    pub ty: TypeId,
    pub home: Home,
    /// If its home holds only a pointer, how far after where that points it is.
    pub behind_pointer: Option<u16>,
    pub is_read_only: bool,
    /// Whether its highest index was pushed after it.
    pub is_open: bool,
}

#[derive(Clone, Copy)]
pub enum Home {
    Global(u16),
    /// In the frame of the open routine at this depth.
    Frame {
        depth: usize,
        offset: i32,
    },
    Fixed(Pointer),
}

pub enum Scope {
    Declared(Names),
    /// A unit's interface.
    Used(Rc<Names>),
    With(Declared),
}

impl Declared {
    pub fn new(ty: TypeId, home: Home) -> Self {
        Self { ty, home, behind_pointer: None, is_read_only: false, is_open: false }
    }

    pub fn by_reference(self) -> Self {
        Self { behind_pointer: Some(0), ..self }
    }

    /// The part of it that starts `bytes` further on, and has type `ty`.
    pub fn part(mut self, ty: TypeId, bytes: u16) -> Self {
        match (&mut self.behind_pointer, &mut self.home) {
            (Some(offset), _)
            | (None, Home::Global(offset) | Home::Fixed(Pointer { offset, .. })) => {
                *offset = offset.wrapping_add(bytes)
            }
            (None, Home::Frame { offset, .. }) => *offset += i32::from(bytes),
        }
        Self { ty, is_open: false, ..self }
    }
}

impl Checker {
    pub(super) fn declare(
        &mut self,
        name: Name,
        meaning: Meaning,
        position: Position,
    ) -> Checked<()> {
        let names = self.innermost_names();
        if names.contains_key(&name) {
            return Err(position.refuses(sentence!(DeclaredTwice, name)));
        }
        names.insert(name, meaning);
        Ok(())
    }

    pub(super) fn innermost_names(&mut self) -> &mut Names {
        let declared = self.module.scopes.iter_mut().rev().find_map(|scope| match scope {
            Scope::Declared(names) => Some(names),
            _ => None,
        });
        declared.expect("every module has a scope of its own")
    }

    pub(super) fn look_up(&self, name: &Name) -> Option<Meaning> {
        self.types.effort.spend(self.module.scopes.len());
        self.module.scopes.iter().rev().find_map(|scope| match scope {
            Scope::Declared(names) => names.get(name).cloned(),
            Scope::Used(names) => names.get(name).cloned(),
            Scope::With(record) => match self.member(record.ty, name)? {
                MemberKind::Field { ty, offset } => {
                    Some(Meaning::Variable(record.part(ty, offset)))
                }
                MemberKind::Method(method) => Some(Meaning::Method(method, *record)),
            },
        })
    }

    pub(super) fn member(&self, record: TypeId, name: &Name) -> Option<MemberKind> {
        let member = self.types.member(&*self.types.record(record)?, name)?;
        if self.types.name_of(record).is_some_and(|name| name.is("Registers")) {
            self.touches_hardware.set(true);
        }
        member.private_to.is_none_or(|unit| unit == self.module.number).then_some(member.kind)
    }

    /// What the current token means, if it is a name. It is not taken.
    pub(super) fn peek_meaning(&self) -> Option<Meaning> {
        if let TokenKind::Name(name) = &self.module.token.kind { self.look_up(name) } else { None }
    }

    /// Takes a name, with a unit's name before it if there is one.
    pub(super) fn meaning(&mut self) -> Checked<Meaning> {
        let position = self.position();
        let TokenKind::Name(name) = &self.module.token.kind else {
            return Err(self.expected(sentence!(AName)));
        };
        let Some(meaning) = self.look_up(name) else {
            let name = name.clone();
            return Err(position.refuses(self.unknown(&name)));
        };
        self.advance()?;
        if let Meaning::Variable(declared) = meaning {
            self.outline_mention(declared);
            self.note_mention(declared);
        }

        let Meaning::Unit(unit) = meaning else { return Ok(meaning) };
        self.expect(Symbol::Dot)?;
        let (name, position) = self.name()?;
        self.look_up_in_unit(unit, &name)
            .ok_or_else(|| position.refuses(sentence!(NotInUnit, name)))
    }

    pub(super) fn look_up_in_unit(&self, unit: usize, name: &Name) -> Option<Meaning> {
        if unit != self.module.number {
            return self.units[unit].exports.as_ref()?.get(name).cloned();
        }
        self.module.scopes.iter().find_map(|scope| match scope {
            Scope::Declared(names) => names.get(name).cloned(),
            _ => None,
        })
    }

    pub(super) fn operand_of(&self, declared: Declared, position: Position) -> Operand {
        let home = self.place_of(declared.home);
        let high = declared.is_open.then(|| home.clone().plus(-2));
        let place = match declared.behind_pointer {
            Some(offset) => Place::At(Box::new(home.load_pointer()), offset),
            None => home,
        };

        Operand {
            ty: declared.ty,
            form: Form::Variable(Variable {
                place,
                is_read_only: declared.is_read_only,
                high,
                spelling_end: Some(self.module.end_of_taken),
            }),
            position,
        }
    }

    pub(super) fn place_of(&self, home: Home) -> Place {
        match home {
            Home::Global(offset) => Place::Global(offset),
            Home::Fixed(address) => Place::at(address.into()),
            Home::Frame { depth, offset } => self.frame_at(depth).plus(offset),
        }
    }

    /// The frame of an enclosing routine. Each nested one is passed its parent's BP, last of all.
    pub(super) fn frame_at(&self, depth: usize) -> Place {
        let mut frame = Place::Local(0);
        for body in self.bodies.iter().skip(depth + 1).rev() {
            self.types.effort.spend(effort::OUTER_FRAME);
            let link = frame.plus(2 + i32::from(self.heading(body.routine).return_size()));
            frame = Place::at(Expr::InStack(Box::new(link.load(Width::Word))));
        }
        frame
    }
}
