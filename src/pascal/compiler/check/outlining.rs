//! For `--explain`: notes the user's routines, variables and statements, and has the program tell
//! the explainer of each. Without that option none of this does anything.

use super::scopes::{Declared, Home};
use super::types::{Family, MemberKind, Type, TypeId};
use super::{Checked, Checker, modules};
use crate::pascal::code::built_in::{BuiltIn, Event};
use crate::pascal::code::memory::Pointer;
use crate::pascal::code::outline::{self, Outline, Shape, StatementOutline, Variable};
use crate::pascal::compiler::syntax::{Name, Position};
use crate::pascal::compiler::tree::{Action, Expr};
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

/// How far a value is shown into the arrays, records and pointers that it is made of.
const MAX_DEPTH: usize = 3;
const MAX_FIELDS: usize = 6;

#[derive(Clone, Copy)]
pub enum Role {
    Parameter,
    Variable,
}

#[derive(Default)]
pub struct Outliner {
    pub outline: Outline,
    /// The main program's, which are declared before it has a number.
    globals: Vec<Variable>,
    /// By their types and depths, so that variables share them.
    shapes: RefCell<HashMap<(TypeId, usize), Rc<Shape>>>,
}

impl Checker {
    fn is_outlining(&self) -> bool {
        self.settings.explains && !self.module.is_built_in
    }

    pub(super) fn outline_variable(&mut self, role: Role, name: &Name, declared: Declared) {
        if !self.is_outlining() {
            return;
        }
        let Some(variable) = self.outlined(name, declared) else { return };
        let Some(body) = self.bodies.last() else {
            if self.module.number == modules::PROGRAM {
                self.outliner.globals.push(variable);
            }
            return;
        };

        let routine = self.outliner.outline.routines.entry(body.routine).or_default();
        match role {
            Role::Parameter => routine.parameters.push(variable),
            Role::Variable => routine.variables.push(variable),
        }
    }

    /// At a routine's `begin`.
    pub(super) fn outline_start(&mut self) -> Checked<()> {
        if !self.is_outlining() {
            return Ok(());
        }
        let Some(body) = self.bodies.last() else { return Ok(()) };
        let result = body.result.and_then(|result| self.outlined(&Name::new(""), result));
        let routine = self.outliner.outline.routines.entry(body.routine).or_default();
        routine.result = result;
        routine.is_outermost = body.is_outermost;
        if body.is_outermost && self.module.number == modules::PROGRAM {
            routine.variables = std::mem::take(&mut self.outliner.globals);
        }

        self.body()?.is_outlined = true;
        self.add(Action::Explain(Expr::built_in(BuiltIn::Event(Event::Enter), [])))
    }

    /// At its `end`, after the place that Exit goes to.
    pub(super) fn outline_end(&mut self) -> Checked<()> {
        if !self.body()?.is_outlined {
            return Ok(());
        }
        let start = self.body()?.position;
        let number = self.add_outlined_statement(start, start.offset + "end".len() as u32);
        self.add(Action::Explain(Expr::built_in(
            BuiltIn::Event(Event::Leave),
            [Expr::Integer(number as i32)],
        )))
    }

    /// A step for the statement that starts at `start`.
    pub(super) fn outline_statement(&mut self, start: Position) -> Checked<()> {
        if !self.body()?.is_outlined {
            return Ok(());
        }
        let number = self.add_outlined_statement(start, u32::MAX);
        self.repeat_step(Some(number))
    }

    /// For a loop, which comes back to its statement at each turn.
    pub(super) fn repeat_step(&mut self, number: Option<usize>) -> Checked<()> {
        let Some(number) = number else { return Ok(()) };
        self.add(Action::Explain(Expr::built_in(
            BuiltIn::Event(Event::Statement),
            [Expr::Integer(number as i32)],
        )))
    }

    /// The latest statement, or its head, ends before the current token.
    pub(super) fn end_outlined_statement(&mut self) {
        let here = self.position();
        if let Some(latest) = self.outliner.outline.statements.last_mut() {
            latest.end = latest.end.min(here.offset);
        }
    }

    pub(super) fn latest_step(&self) -> Option<usize> {
        if !self.is_outlining() {
            return None;
        }
        self.outliner.outline.statements.len().checked_sub(1)
    }

    pub(super) fn outline_mention(&mut self, declared: Declared) {
        if let Home::Frame { depth, offset } = declared.home
            && depth + 1 == self.bodies.len()
            && let Some(latest) = self.outliner.outline.statements.last_mut()
            && latest.end == u32::MAX
        {
            latest.mentions.push(offset);
        }
    }

    fn add_outlined_statement(&mut self, start: Position, end: u32) -> usize {
        let statements = &mut self.outliner.outline.statements;
        statements.push(StatementOutline { start, end, mentions: Vec::new() });
        statements.len() - 1
    }

    /// `None` for one that lies over a variable of an enclosing routine.
    fn outlined(&self, name: &Name, declared: Declared) -> Option<Variable> {
        let home = match declared.home {
            Home::Global(offset) => outline::Home::Fixed(Pointer::global(offset)),
            Home::Fixed(address) => outline::Home::Fixed(address),
            Home::Frame { depth, offset } if depth + 1 == self.bodies.len() => {
                outline::Home::Frame(offset)
            }
            Home::Frame { .. } => return None,
        };
        Some(Variable {
            name: name.clone(),
            home,
            behind_pointer: declared.behind_pointer,
            size: self.types.size(declared.ty),
            shape: self.shape(declared.ty, 0),
        })
    }

    fn shape(&self, ty: TypeId, depth: usize) -> Rc<Shape> {
        if let Some(known) = self.outliner.shapes.borrow().get(&(ty, depth)) {
            return known.clone();
        }
        let shape = Rc::new(self.new_shape(ty, depth));
        self.outliner.shapes.borrow_mut().insert((ty, depth), shape.clone());
        shape
    }

    fn new_shape(&self, ty: TypeId, depth: usize) -> Shape {
        let inner = |ty| self.shape(ty, depth + 1);
        match self.types[ty] {
            Type::Ordinal(ordinal) => match ordinal.family {
                Family::Integer => Shape::Whole(ordinal.width),
                Family::Char => Shape::Char,
                Family::Boolean => Shape::Boolean(ordinal.width),
                Family::Enumeration(whole) => {
                    Shape::Enumeration(ordinal.width, self.types.values_of(whole))
                }
            },
            Type::Real(format) => Shape::Real(format),
            Type::String(capacity) => Shape::String(capacity),
            Type::Pointer(target) if depth == 0 => Shape::Pointer(inner(target)),
            Type::Pointer(_) => Shape::Pointer(Rc::new(Shape::NotShown)),
            _ if depth == MAX_DEPTH => Shape::NotShown,

            Type::Array { index, element, .. } => Shape::Array {
                count: Some(index.count()),
                stride: self.types.size(element),
                element: inner(element),
            },
            Type::OpenArray(element) => Shape::Array {
                count: None,
                stride: self.types.size(element),
                element: inner(element),
            },
            Type::Set(base) => {
                Shape::Set { bytes: self.types.set_bytes(base), element: inner(base) }
            }
            Type::Record(ref record) => {
                let mut fields = Vec::new();
                for (name, member) in self.types.lineage(record).flat_map(|record| &record.members)
                {
                    if let MemberKind::Field { ty, offset } = member.kind {
                        fields.push((offset, name, ty));
                    }
                }
                self.types.effort.spend(fields.len());
                fields.sort_by_key(|&(offset, name, _)| (offset, name.as_str()));

                let field =
                    |(offset, name, ty): (u16, &Name, TypeId)| (name.clone(), offset, inner(ty));
                Shape::Record(fields.into_iter().take(MAX_FIELDS).map(field).collect())
            }
            _ => Shape::NotShown,
        }
    }
}
