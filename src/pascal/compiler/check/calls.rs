//! Calls of declared routines, and their arguments.

use super::designators::Purpose;
use super::headings::{Definition, Pushed, RoutineKind};
use super::operand::Operand;
use super::scopes::Meaning;
use super::types::{Parameter, Passing, Signature, Type, TypeId};
use super::{Checked, Checker};
use crate::language::{Message, Part, sentence};
use crate::pascal::code::integer::Width;
use crate::pascal::code::program::RoutineId;
use crate::pascal::compiler::syntax::{Position, Switch, Symbol};
use crate::pascal::compiler::tree::{Callee, Expr, Place, Scalar};

type Arguments = Vec<(Expr, Scalar)>;

/// The object that a method is called for.
pub struct Receiver {
    pub address: Expr,
    /// The hidden word for a constructor or a destructor.
    pub table: u16,
    /// Where the object has its table, if a virtual method is to be looked up in that.
    pub virtual_in: Option<u16>,
}

impl Checker {
    pub(super) fn call(
        &mut self,
        routine: RoutineId,
        receiver: Option<Receiver>,
        position: Position,
        purpose: Purpose,
    ) -> Checked<Operand> {
        let heading = self.heading(routine).clone();
        let name = self.routine_name(routine).to_owned();

        self.refuse_function_as_variable(routine, position)?;
        let text_result = self.room_for_result(&heading.signature)?;
        let mut arguments = self.arguments(&heading.signature, name.to_message())?;
        let ty = heading.signature.result.unwrap_or(TypeId::NOTHING);
        match heading.definition {
            Definition::Native { routine, nanos, checks_io } => {
                let stored = arguments.into_iter().map(|(value, scalar)| as_stored(value, scalar));
                let call =
                    Expr::BuiltIn { routine, nanos, arguments: stored.collect(), text_result };
                return Ok(position.value(ty, if checks_io { self.io_checked(call) } else { call }));
            }
            Definition::Hardware => return Err(self.needs_hardware(name.to_message(), position)),
            Definition::External => {
                _ = self.heading_mut(routine).first_call.get_or_insert(position)
            }
            _ => {}
        }

        let mut callee = Callee::Routine(routine);
        if let Some(Receiver { address, table, virtual_in }) = receiver {
            if heading.takes_table() {
                arguments.push((table.into(), Scalar::WORD));
            }
            arguments.push((address, Scalar::POINTER));
            if let Some(table_field) = virtual_in
                && let Some(entry) = heading.table_entry
            {
                callee = Callee::Virtual { table_field, entry };
            }
        } else if heading.depth > 0 {
            arguments.push((self.frame_at(heading.depth - 1).address(), Scalar::WORD));
        }

        let call = pascal_call(callee, text_result, arguments);
        Ok(match heading.kind {
            RoutineKind::Constructor if purpose == Purpose::Value => {
                position.value(TypeId::BOOLEAN, call.differs_from_zero())
            }
            _ => position.value(ty, call),
        })
    }

    pub(super) fn method_call(
        &mut self,
        object: Operand,
        method: RoutineId,
        purpose: Purpose,
    ) -> Checked<Operand> {
        let position = object.position;
        let record = self.types.record(object.ty).unwrap_or_default();
        let table =
            if self.heading(method).kind == RoutineKind::Constructor { record.table } else { 0 };

        let address = self.place_of_variable(object)?.address();
        self.call(
            method,
            Some(Receiver { address, table, virtual_in: record.table_field }),
            position,
            purpose,
        )
    }

    pub(super) fn indirect_call(
        &mut self,
        variable: Operand,
        signature: &Signature,
    ) -> Checked<Operand> {
        let position = variable.position;
        let callee = Callee::Address(Box::new(self.scalar(variable)?));
        let text_result = self.room_for_result(signature)?;
        let arguments = self.arguments(signature, sentence!(ThisProceduralVariable))?;
        Ok(position.value(
            signature.result.unwrap_or(TypeId::NOTHING),
            pascal_call(callee, text_result, arguments),
        ))
    }

    /// A routine's name or a variable, where the procedural type `ty` is wanted.
    pub(super) fn routine_value(&mut self, ty: TypeId) -> Checked<Operand> {
        let position = self.position();
        let routine = match self.meaning()? {
            Meaning::Routine(routine) => routine,
            meaning => return self.designator_from(meaning, position, Purpose::Variable),
        };

        let heading = self.heading(routine);
        let name = self.routine_name(routine);
        if !matches!(&self.types[ty], Type::Procedure(wanted) if self.types.signatures_match(wanted, &heading.signature))
        {
            return Err(position.refuses(sentence!(
                OtherParameters,
                self.types.describe(ty),
                name
            )));
        }
        if !heading.is_far || heading.depth > 0 {
            return Err(position.refuses(sentence!(NotFar, name)));
        }
        Ok(position.whole(ty, routine.address().into()))
    }

    fn room_for_result(&mut self, signature: &Signature) -> Checked<Option<Place>> {
        self.returns_string(signature).then(|| self.temporary(256)).transpose()
    }

    // arguments = "(" argument { "," argument } ")"
    fn arguments(&mut self, signature: &Signature, routine: Message) -> Checked<Arguments> {
        let mut arguments = Vec::new();
        let count = signature.parameters.len();
        if count == 0 {
            if self.is_at(Symbol::Open) {
                return Err(self.position().refuses(sentence!(NoArguments, routine)));
            }
            return Ok(arguments);
        }

        let takes = sentence!(SinceTakes, routine, count);
        for (index, parameter) in signature.parameters.iter().enumerate() {
            let (separator, what) = if index == 0 {
                (Symbol::Open, sentence!(Arguments))
            } else {
                (Symbol::Comma, sentence!(AnotherArgument))
            };
            if !self.accept(separator)? {
                return Err(self.expected(sentence!(SeparatorAnd, separator, what, takes)));
            }
            self.argument(parameter, &mut arguments)?;
        }

        if !self.accept(Symbol::Close)? {
            return Err(self.expected(sentence!(CloseAfterArguments, takes)));
        }
        Ok(arguments)
    }

    // argument = expression | designator
    fn argument(&mut self, parameter: &Parameter, arguments: &mut Arguments) -> Checked<()> {
        let ty = parameter.ty;
        let pushed = match self.pushed(parameter) {
            Pushed::OpenAddress => {
                let (address, high) = self.open_argument(parameter)?;
                arguments.push((address, Scalar::POINTER));
                (high, Scalar::WORD)
            }
            Pushed::Address if parameter.passing == Passing::Var || ty == TypeId::UNTYPED => {
                (self.variable_argument(parameter)?.address(), Scalar::POINTER)
            }
            Pushed::Address => {
                let operand = self.expression()?;
                (self.address_as(operand, ty)?, Scalar::POINTER)
            }
            Pushed::Value(scalar) if self.types.scalar(ty).is_some() => {
                (self.value_for(ty)?, scalar)
            }
            Pushed::Value(scalar) => {
                let operand = self.expression()?;
                (Expr::Load(Place::at(self.address_as(operand, ty)?), scalar), scalar)
            }
        };

        arguments.push(pushed);
        Ok(())
    }

    fn variable_argument(&mut self, parameter: &Parameter) -> Checked<Place> {
        let variable = self.designator(Purpose::Variable)?;
        let types = &self.types;
        let is_fit = parameter.ty == TypeId::UNTYPED
            || types.are_identical(variable.ty, parameter.ty)
            || types.descends_from(variable.ty, parameter.ty)
            || types.is_string(parameter.ty)
                && types.is_string(variable.ty)
                && !self.is_on(Switch::StrictStrings)
            || types.is_pointer(variable.ty)
                && types.is_pointer(parameter.ty)
                && [variable.ty, parameter.ty].contains(&TypeId::POINTER);

        if !is_fit && variable.as_variable().is_some() {
            let wanted = sentence!(ExactType, types.describe(parameter.ty), parameter.name);
            return Err(self.mismatch(wanted, &variable));
        }
        if parameter.passing == Passing::Var && parameter.ty != TypeId::UNTYPED {
            self.writable(variable)
        } else {
            self.place_of_variable(variable)
        }
    }

    /// The address and the highest index for an open array or an open string.
    fn open_argument(&mut self, parameter: &Parameter) -> Checked<(Expr, Expr)> {
        let operand = if parameter.passing == Passing::Var {
            self.designator(Purpose::Variable)?
        } else {
            self.expression()?
        };
        if matches!(self.types[parameter.ty], Type::OpenArray(element) if self.types.is_char(element))
            && let Some(text) = self.constant_text(&operand)
        {
            // No array is empty.
            let text = if text.is_empty() { vec![0] } else { text.to_vec() };
            let high = text.len() as u16 - 1;
            return Ok((self.literal(text)?.into(), high.into()));
        }
        let open_high = operand.as_variable().and_then(|variable| variable.high.clone());

        let high = match (&self.types[parameter.ty], &self.types[operand.ty]) {
            (Type::String(_), &Type::String(capacity)) => capacity.into(),
            (&Type::OpenArray(wanted), &Type::Array { index, element, .. })
                if self.types.are_identical(wanted, element) =>
            {
                (index.count() - 1) as u16
            }
            (&Type::OpenArray(wanted), &Type::OpenArray(element))
                if self.types.are_identical(wanted, element) =>
            {
                0
            }
            // One variable counts as an array of one.
            (&Type::OpenArray(wanted), _) if self.types.are_identical(wanted, operand.ty) => {
                return Ok((self.place_of_variable(operand)?.address(), 0.into()));
            }
            (&Type::OpenArray(wanted), _) => {
                return Err(
                    self.mismatch(sentence!(ArrayOf, self.types.describe(wanted)), &operand)
                );
            }
            _ => return Err(self.mismatch(sentence!(StringVariable), &operand)),
        };
        let high = open_high.map_or(high.into(), |high| high.load(Width::Word));
        Ok((self.place_of_variable(operand)?.address(), high))
    }
}

fn pascal_call(callee: Callee, text_result: Option<Place>, mut arguments: Arguments) -> Expr {
    if let Some(place) = text_result {
        arguments.insert(0, (place.address(), Scalar::POINTER));
    }
    Expr::Call(callee, arguments)
}

/// A routine in Rust takes its arguments in registers, where nothing has cut them to size yet.
fn as_stored(value: Expr, scalar: Scalar) -> Expr {
    match (scalar, &value) {
        (_, Expr::Load(_, loaded)) if *loaded == scalar => value,
        (Scalar::Whole(width), _) => value.wrapped(width),
        (Scalar::Real(_), _) => value,
    }
}
