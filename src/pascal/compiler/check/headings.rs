//! A routine's heading, and how its arguments travel.

use super::types::{Parameter, Passing, Signature, Type, TypeId};
use super::{Checked, Checker};
use crate::language::sentence;
use crate::pascal::code::built_in::BuiltIn;
use crate::pascal::code::integer::Width;
use crate::pascal::code::program::{Routine, RoutineId};
use crate::pascal::compiler::syntax::{Name, Position, Switch, Symbol};
use crate::pascal::compiler::tree::Scalar;
use std::rc::Rc;

const MAX_PARAMETERS: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
pub enum RoutineKind {
    Procedure,
    Function,
    Constructor,
    Destructor,
}

#[derive(Clone)]
pub enum Definition {
    /// Only its heading has come.
    Awaited,
    Pascal,
    /// It is a built-in unit's, in Rust.
    Native {
        routine: BuiltIn,
        nanos: u32,
        /// Whether `{$I+}` checks after it.
        checks_io: bool,
    },
    /// It is in an object file.
    External,
    /// It is a built-in unit's, and needs more of the PC than there is.
    Hardware,
}

#[derive(Clone)]
pub struct Heading {
    pub kind: RoutineKind,
    pub signature: Rc<Signature>,
    pub definition: Definition,
    /// Where it is first called, if it is in an object file, which may be named only later.
    pub first_call: Option<Position>,
    /// For a method.
    pub object: Option<TypeId>,
    pub table_entry: Option<u16>,
    pub is_far: bool,
    /// How many routines enclose it.
    pub depth: usize,
    pub unit: usize,
    pub position: Position,
}

/// What is pushed for a parameter.
#[derive(Clone, Copy, PartialEq)]
pub enum Pushed {
    Value(Scalar),
    Address,
    /// And then the highest index.
    OpenAddress,
}

impl Heading {
    pub fn return_size(&self) -> u16 {
        if self.is_far { 4 } else { 2 }
    }

    /// These two are passed a word before Self: the table to install, or whether to free it.
    pub fn takes_table(&self) -> bool {
        matches!(self.kind, RoutineKind::Constructor | RoutineKind::Destructor)
    }
}

impl Pushed {
    pub fn size(self) -> u16 {
        match self {
            Self::Value(scalar) => scalar.pushed_size(),
            Self::Address => 4,
            Self::OpenAddress => 6,
        }
    }
}

impl Checker {
    pub(super) fn heading(&self, routine: RoutineId) -> &Heading {
        &self.headings[usize::from(routine.0)]
    }

    pub(super) fn heading_mut(&mut self, routine: RoutineId) -> &mut Heading {
        &mut self.headings[usize::from(routine.0)]
    }

    pub(super) fn routine_name(&self, routine: RoutineId) -> &str {
        &self.emitter.program.routines[usize::from(routine.0)].name
    }

    pub(super) fn add_heading(
        &mut self,
        name: &Name,
        kind: RoutineKind,
        signature: Signature,
        object: Option<TypeId>,
    ) -> Checked<RoutineId> {
        let Ok(number) = self.headings.len().try_into() else {
            return Err(self.position().refuses(sentence!(TooManyRoutines)));
        };

        let name = match object.and_then(|object| self.types.name_of(object)) {
            Some(object) => format!("{object}.{name}"),
            None => name.to_string(),
        };
        self.emitter.program.routines.push(Routine { name, ..Routine::default() });
        self.headings.push(Heading {
            kind,
            signature: Rc::new(signature),
            definition: Definition::Awaited,
            first_call: None,
            object,
            table_entry: None,
            is_far: object.is_some()
                || self.module.is_in_interface
                || self.is_on(Switch::FarCalls) && self.depth() == 0,
            depth: self.depth(),
            unit: self.module.number,
            position: self.position(),
        });
        Ok(RoutineId(number))
    }

    pub(super) fn add_outermost_routine(&mut self, description: String) -> Checked<RoutineId> {
        let routine = self.add_heading(
            &Name::new(&description),
            RoutineKind::Procedure,
            Signature::default(),
            None,
        )?;
        self.heading_mut(routine).definition = Definition::Pascal;
        Ok(routine)
    }

    pub(super) fn check_all_defined(&self, unit: usize) -> Checked<()> {
        let is_awaited = |heading: &Heading| {
            heading.unit == unit && matches!(heading.definition, Definition::Awaited)
        };
        let Some(number) = self.headings.iter().position(is_awaited) else { return Ok(()) };

        let name = self.routine_name(RoutineId(number as u16));
        let line = self.headings[number].position.line;
        Err(self.position().refuses(sentence!(BodyMissing, name, line)))
    }

    // routine_kind = "procedure" | "function" | "constructor" | "destructor"
    pub(super) fn routine_kind(&mut self) -> Checked<RoutineKind> {
        let kind = match self.symbol() {
            Some(Symbol::Procedure) => RoutineKind::Procedure,
            Some(Symbol::Function) => RoutineKind::Function,
            Some(Symbol::Constructor) => RoutineKind::Constructor,
            Some(Symbol::Destructor) => RoutineKind::Destructor,
            _ => return Err(self.expected(sentence!(FieldMethodOrEnd))),
        };

        self.advance()?;
        Ok(kind)
    }

    // signature = [ "(" parameter_group { ";" parameter_group } ")" ] [ ":" type_name ]
    pub(super) fn signature(&mut self, is_function: bool) -> Checked<Signature> {
        let mut signature = Signature::default();
        if self.accept(Symbol::Open)? {
            loop {
                self.parameter_group(&mut signature.parameters)?;
                if !self.accept(Symbol::Semicolon)? {
                    break;
                }
            }
            self.expect(Symbol::Close)?;
        }

        if is_function {
            self.expect(Symbol::Colon)?;
            let position = self.position();
            let result = self.type_name()?;
            if self.types.scalar(result).is_none() && !self.types.is_string(result) {
                return Err(position.refuses(sentence!(BadResultType)));
            }
            signature.result = Some(result);
        }
        Ok(signature)
    }

    // parameter_group = [ "var" | "const" ] names parameter_type
    fn parameter_group(&mut self, parameters: &mut Vec<Parameter>) -> Checked<()> {
        let passing = if self.accept(Symbol::Var)? {
            Passing::Var
        } else if self.accept(Symbol::Const)? {
            Passing::Const
        } else {
            Passing::Value
        };
        let names = self.list(Self::name)?;

        let position = self.position();
        let ty = self.parameter_type(passing)?;
        if self.types.is_file(ty) && passing == Passing::Value {
            return Err(position.refuses(sentence!(FileByValue)));
        }

        parameters.extend(names.into_iter().map(|(name, _)| Parameter { name, ty, passing }));
        if parameters.len() > MAX_PARAMETERS {
            return Err(position.refuses(sentence!(TooManyParameters, MAX_PARAMETERS)));
        }
        Ok(())
    }

    // parameter_type = [ ":" [ "array" "of" ] type_name ]
    fn parameter_type(&mut self, passing: Passing) -> Checked<TypeId> {
        if passing != Passing::Value && !self.is_at(Symbol::Colon) {
            return Ok(TypeId::UNTYPED);
        }
        self.expect(Symbol::Colon)?;

        if self.accept(Symbol::Array)? {
            if !self.accept(Symbol::Of)? {
                return Err(self.expected(sentence!(OfInOpenArray)));
            }
            let element = self.type_name()?;
            return Ok(self.types.add(Type::OpenArray(element)));
        }

        let is_keyword_string = self.is_at(Symbol::String);
        Ok(match self.type_name()? {
            TypeId::OPEN_STRING if passing != Passing::Var => TypeId::STRING,
            _ if is_keyword_string
                && passing == Passing::Var
                && self.is_on(Switch::OpenStrings) =>
            {
                TypeId::OPEN_STRING
            }
            ty => ty,
        })
    }

    /// An array or a record goes by value only if it is as large as a byte, a word or a LongInt.
    pub(super) fn pushed(&self, parameter: &Parameter) -> Pushed {
        let ty = parameter.ty;
        let is_plain_data = matches!(self.types[ty], Type::Array { .. })
            || self.types.record(ty).is_some_and(|record| !record.is_object);
        let small_width = [Width::Byte, Width::Word, Width::LongInt]
            .into_iter()
            .find(|width| is_plain_data && width.size() == self.types.size(ty));

        match self.types.scalar(ty).or(small_width.map(Scalar::Whole)) {
            _ if ty == TypeId::OPEN_STRING || matches!(self.types[ty], Type::OpenArray(_)) => {
                Pushed::OpenAddress
            }
            Some(scalar) if parameter.passing != Passing::Var => Pushed::Value(scalar),
            _ => Pushed::Address,
        }
    }

    pub(super) fn returns_string(&self, signature: &Signature) -> bool {
        signature.result.is_some_and(|result| self.types.is_string(result))
    }
}
