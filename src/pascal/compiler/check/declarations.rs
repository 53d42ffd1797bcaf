//! The sections that declare labels, constants, types and variables.

use super::operand::{Constant, Form, Operand};
use super::outlining::Role;
use super::scopes::{Declared, Home, Meaning};
use super::types::{Type, TypeId};
use super::{Checked, Checker};
use crate::language::sentence;
use crate::pascal::code::memory::Pointer;
use crate::pascal::compiler::syntax::{Name, Position, Symbol, TokenKind};

impl Checker {
    // declarations = { label_section | "const" constant_declaration+ | type_section | "var"
    //   variable_declaration+ | routine_declaration }
    pub(super) fn declarations(&mut self) -> Checked<()> {
        loop {
            match self.symbol() {
                Some(Symbol::Label) => self.label_section()?,
                Some(Symbol::Const) => self.section(Self::constant_declaration)?,
                Some(Symbol::Type) => self.type_section()?,
                Some(Symbol::Var) => self.section(Self::variable_declaration)?,
                Some(
                    Symbol::Procedure | Symbol::Function | Symbol::Constructor | Symbol::Destructor,
                ) => self.nested(Self::routine_declaration)?,
                _ => return Ok(()),
            }
        }
    }

    // section = keyword { declaration ";" }+
    fn section(&mut self, declaration: fn(&mut Self) -> Checked<()>) -> Checked<()> {
        self.advance()?;
        loop {
            self.operators = 0;
            self.forgiving(declaration)?;
            self.expect(Symbol::Semicolon)?;
            if !self.is_at_name() {
                return Ok(());
            }
        }
    }

    // label_section = "label" label { "," label } ";"
    fn label_section(&mut self) -> Checked<()> {
        self.advance()?;
        for (name, position) in self.list(Self::label_name)? {
            let label = self.emitter.new_label();
            self.declare(name, Meaning::Label(label, self.depth()), position)?;
        }
        self.expect(Symbol::Semicolon)
    }

    /// A name or a number.
    pub(super) fn label_name(&mut self) -> Checked<(Name, Position)> {
        let TokenKind::Integer(number) = self.module.token.kind else { return self.name() };
        let position = self.position();
        self.advance()?;
        Ok((Name::new(&number.to_string()), position))
    }

    // constant_declaration = name ( "=" constant | ":" type "=" typed_constant )
    fn constant_declaration(&mut self) -> Checked<()> {
        let (name, position) = self.name()?;
        if !self.accept(Symbol::Colon)? {
            self.expect(Symbol::Equal)?;
            let (ty, constant) = self.constant()?;
            let ty = if self.types.is_integer(ty) { TypeId::LITERAL } else { ty };
            return self.declare(name, Meaning::Constant(ty, constant), position);
        }

        // A typed constant is a global variable with a first value, wherever it is declared.
        let ty = self.type_syntax()?;
        let offset = self.allocate_global(self.types.size(ty))?;
        let declared = Declared::new(ty, Home::Global(offset));
        self.outline_variable(Role::TypedConstant, &name, declared);
        self.declare(name, Meaning::Variable(declared), position)?;
        self.expect(Symbol::Equal)?;
        self.typed_constant(ty, Pointer::global(offset))
    }

    // constant = expression
    pub(super) fn constant(&mut self) -> Checked<(TypeId, Constant)> {
        let operand = self.expression()?;
        Ok((operand.ty, constant_of(operand)?))
    }

    /// A constant that could be assigned to an ordinal or a pointer of this type.
    pub(super) fn whole_constant(&mut self, ty: TypeId) -> Checked<i32> {
        let operand = self.expression_for(ty)?;
        let position = operand.position;
        let value = self.convert(operand, ty)?;
        position
            .value(ty, value)
            .whole_constant()
            .ok_or_else(|| position.refuses(sentence!(NotConstant)))
    }

    // type_section = "type" { type_declaration ";" }+
    fn type_section(&mut self) -> Checked<()> {
        self.pointers_to_resolve = Some(Vec::new());
        self.section(Self::type_declaration)?;

        for (pointer, name, position) in self.pointers_to_resolve.take().unwrap_or_default() {
            let Some(Meaning::Type(target)) = self.look_up(&name) else {
                return Err(position.refuses(sentence!(TypeMissing, name)));
            };
            self.types.redefine(pointer, Type::Pointer(target));
        }
        Ok(())
    }

    // type_declaration = name "=" [ "packed" ] ( object_declaration | type )
    fn type_declaration(&mut self) -> Checked<()> {
        let (name, position) = self.name()?;
        self.expect(Symbol::Equal)?;
        self.accept(Symbol::Packed)?;
        if self.is_at(Symbol::Object) {
            return self.object_declaration(name, position);
        }

        let ty = self.type_syntax()?;
        self.types.name(ty, name.as_str());
        self.declare(name, Meaning::Type(ty), position)
    }

    // variable_declaration = names ":" type [ "absolute" absolute ]
    fn variable_declaration(&mut self) -> Checked<()> {
        let names = self.list(Self::name)?;
        self.expect(Symbol::Colon)?;
        let ty = self.type_syntax()?;
        if self.is_at(Symbol::Equal) || self.is_at(Symbol::Assign) {
            let cause = sentence!(VariableWithValue, names[0].0, self.types.describe(ty));
            return Err(self.position().refuses(cause));
        }
        let overlay = if self.accept_word("absolute")? { Some(self.absolute(ty)?) } else { None };

        let size = self.types.size(ty);
        for (name, position) in names {
            let declared = match overlay {
                Some(declared) => declared,
                None if self.bodies.is_empty() => {
                    Declared::new(ty, Home::Global(self.allocate_global(size)?))
                }
                None => Declared::new(ty, self.allocate_local(size)?),
            };
            self.outline_variable(Role::Variable, &name, declared);
            self.declare(name, Meaning::Variable(declared), position)?;
        }
        Ok(())
    }

    /// What follows `absolute`: another variable, or a segment and an offset.
    // absolute = variable_name | constant ":" constant
    fn absolute(&mut self, ty: TypeId) -> Checked<Declared> {
        let position = self.position();
        if let Some(Meaning::Variable(_) | Meaning::Unit(_)) = self.peek_meaning() {
            let Meaning::Variable(other) = self.meaning()? else {
                return Err(position.refuses(sentence!(ExpectedVariable)));
            };
            return Ok(Declared { is_read_only: false, ..other.part(ty, 0) });
        }

        let segment = self.whole_constant(TypeId::LONG_INT)?;
        self.expect(Symbol::Colon)?;
        let offset = self.whole_constant(TypeId::LONG_INT)?;
        Ok(Declared::new(ty, Home::Fixed(Pointer::new(segment as u16, offset as u16))))
    }
}

pub fn constant_of(operand: Operand) -> Checked<Constant> {
    match operand.form {
        Form::Constant(constant) => Ok(constant),
        _ => Err(operand.position.refuses(sentence!(NotConstant))),
    }
}
