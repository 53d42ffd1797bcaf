//! For a debugger: notes the user's routines, variables and statements, and has the program tell
//! of each. For any other program none of this does anything.

use super::scopes::{Declared, Home};
use super::types::{Family, MemberKind, Record, Type, TypeId};
use super::{Checked, Checker, modules};
use crate::pascal::code::built_in::{BuiltIn, Event};
use crate::pascal::code::memory::Pointer;
use crate::pascal::code::outline::{self, Field, Form, Outline, Shape, Variable};
use crate::pascal::compiler::syntax::{Name, Position, Span};
use crate::pascal::compiler::tree::{Action, Expr};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Parameter,
    Variable,
    TypedConstant,
}

#[derive(Default)]
pub struct Outliner {
    outline: Outline,
    /// They are declared before the program's, and are listed after them.
    globals_of_units: Vec<Variable>,
}

impl Checker {
    fn is_outlining(&self) -> bool {
        self.settings.explains && !self.module.is_built_in
    }

    pub(super) fn take_outline(&mut self) -> Outline {
        let Outliner { mut outline, globals_of_units } = std::mem::take(&mut self.outliner);
        outline.globals.extend(globals_of_units);

        for ty in self.types.ids().filter(|_| self.settings.explains) {
            outline.shapes.push(Shape { size: self.types.size(ty), form: self.form_of(ty) });
            if let Some(object) =
                self.types.record(ty).filter(|record| record.table_field.is_some())
            {
                outline.objects.insert(object.table, ty.shape());
            }
        }
        outline
    }

    pub(super) fn outline_variable(&mut self, role: Role, name: &Name, declared: Declared) {
        if !self.is_outlining() {
            return;
        }
        let is_typed_constant = role == Role::TypedConstant;
        let variable = Variable { is_typed_constant, ..self.outlined(name, declared) };

        let Outliner { outline, globals_of_units } = &mut self.outliner;
        let routine =
            self.bodies.last().map(|body| outline.routines.entry(body.routine).or_default());
        match routine {
            Some(routine) if role == Role::Parameter => routine.parameters.push(variable),
            Some(routine) => routine.variables.push(variable),
            None if self.module.number == modules::PROGRAM => outline.globals.push(variable),
            None => globals_of_units.push(variable),
        }
    }

    /// At a routine's `begin`.
    pub(super) fn outline_start(&mut self) -> Checked<()> {
        let Some((body, outer)) = self.bodies.split_last().filter(|_| self.is_outlining()) else {
            return Ok(());
        };
        let name =
            Name::new(self.routine_name(body.routine).rsplit('.').next().unwrap_or_default());
        let result = body.result.map(|result| self.outlined(&name, result));
        let object = body.object.map(|object| self.outlined(&Name::new("Self"), object));

        let routine = self.outliner.outline.routines.entry(body.routine).or_default();
        routine.result = result;
        routine.object = object;
        routine.outer = outer.last().map(|outer| outer.routine);
        routine.is_outermost = body.is_outermost;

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

    /// Before a `New`, so that its block is known by its type.
    pub(super) fn outline_allocation(&mut self, ty: TypeId) -> Checked<()> {
        if !self.body()?.is_outlined {
            return Ok(());
        }
        let shape = Expr::Integer(ty.shape().0 as i32);
        self.add(Action::Explain(Expr::built_in(BuiltIn::Event(Event::Allocate), [shape])))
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
        if let Some(body) = self.bodies.last().filter(|body| body.is_outlined) {
            let home = self.outlined_home(declared.home);
            self.outliner.outline.routines.entry(body.routine).or_default().named.insert(home);
        }
    }

    fn add_outlined_statement(&mut self, start: Position, end: u32) -> usize {
        let statements = &mut self.outliner.outline.statements;
        statements.push(Span { start, end });
        statements.len() - 1
    }

    fn outlined_home(&self, home: Home) -> outline::Home {
        match home {
            Home::Global(offset) => outline::Home::Fixed(Pointer::global(offset)),
            Home::Fixed(address) => outline::Home::Fixed(address),
            Home::Frame { depth, offset } => {
                outline::Home::Frame(self.bodies[depth].routine, offset)
            }
        }
    }

    fn outlined(&self, name: &Name, declared: Declared) -> Variable {
        Variable {
            name: name.clone(),
            home: self.outlined_home(declared.home),
            behind_pointer: declared.behind_pointer,
            is_typed_constant: false,
            shape: declared.ty.shape(),
        }
    }

    fn form_of(&self, ty: TypeId) -> Form {
        match self.types[ty] {
            Type::Ordinal(ordinal) => match ordinal.family {
                Family::Integer => Form::Whole(ordinal.width),
                Family::Char => Form::Char,
                Family::Boolean => Form::Boolean(ordinal.width),
                Family::Enumeration(whole) => {
                    Form::Enumeration(ordinal.width, self.types.values_of(whole))
                }
            },
            Type::Real(format) => Form::Real(format),
            Type::String(_) => Form::String,
            Type::Pointer(target) => Form::Pointer(target.shape()),
            Type::Array { index, index_type, element } => Form::Array {
                index: index_type.shape(),
                first: index.range.0,
                count: Some(index.count() as usize),
                element: element.shape(),
            },
            Type::OpenArray(element) => Form::Array {
                index: TypeId::WORD.shape(),
                first: 0,
                count: None,
                element: element.shape(),
            },
            Type::Set(base) => {
                Form::Set { first_byte: self.types.set_bytes(base).0, element: base.shape() }
            }
            Type::Record(ref record) => form_of_record(record),
            Type::Procedure(_) => Form::Routine,
            Type::Text | Type::File(_) | Type::Untyped => Form::Opaque,
        }
    }
}

fn form_of_record(record: &Record) -> Form {
    let mut fields = Vec::new();
    for (name, member) in &record.members {
        if let MemberKind::Field { ty, offset } = member.kind {
            fields.push(Field { name: name.clone(), offset, shape: ty.shape() });
        }
    }
    fields.sort_by(|a, b| (a.offset, a.name.as_str()).cmp(&(b.offset, b.name.as_str())));
    Form::Record {
        parent: record.parent.map(TypeId::shape),
        fields,
        table_field: record.table_field,
    }
}
