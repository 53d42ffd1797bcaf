//! What starts with a name or `@`: variables and their parts, calls and typecasts.

use super::calls::Receiver;
use super::guards::unfollowed;
use super::operand::{Form, Operand, Variable};
use super::scopes::Meaning;
use super::types::{MemberKind, Ordinal, Type, TypeId};
use super::{Checked, Checker};
use crate::language::sentence;
use crate::pascal::code::built_in::BuiltIn;
use crate::pascal::code::integer::Width;
use crate::pascal::code::program::RoutineId;
use crate::pascal::compiler::syntax::{Position, Switch, Symbol};
use crate::pascal::compiler::tree::{Expr, Place, Scalar};

/// What a designator is read for, which decides whether naming a routine calls it.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Value,
    Statement,
    /// A procedural variable is not called.
    Variable,
}

impl Checker {
    // designator = ( "@" address | inherited_call | name [ arguments | typecast ] ) selectors
    pub(super) fn designator(&mut self, purpose: Purpose) -> Checked<Operand> {
        let position = self.position();
        let meaning = match self.symbol() {
            Some(Symbol::At) => {
                self.advance()?;
                let address = self.nested(|checker| checker.address_of(position))?;
                return self.selectors(address, purpose);
            }
            Some(Symbol::Inherited) => {
                let call = self.inherited_call(purpose)?;
                return self.selectors(call, purpose);
            }
            Some(Symbol::String | Symbol::File) => Meaning::Type(self.type_name()?),
            _ if self.is_at_name() => self.meaning()?,
            _ => return Err(self.expected(sentence!(AVariable))),
        };
        self.designator_from(meaning, position, purpose)
    }

    /// The rest of one whose name has been taken. Every call and every index nests through this.
    pub(super) fn designator_from(
        &mut self,
        meaning: Meaning,
        position: Position,
        purpose: Purpose,
    ) -> Checked<Operand> {
        self.nested(|checker| checker.after_name(meaning, position, purpose))
    }

    fn after_name(
        &mut self,
        meaning: Meaning,
        position: Position,
        purpose: Purpose,
    ) -> Checked<Operand> {
        if let Meaning::Routine(routine) | Meaning::Method(routine, _) = meaning
            && purpose == Purpose::Statement
            && let Some(result) = self.assigned_result(routine, position)
        {
            return self.selectors(result, purpose);
        }

        let operand = match meaning {
            Meaning::Constant(ty, constant) => position.constant(ty, constant),
            Meaning::Variable(declared) => self.operand_of(declared, position),
            Meaning::Routine(routine) => self.call(routine, None, position, purpose)?,
            Meaning::Method(method, object) => {
                let object = self.operand_of(object, position);
                self.method_call(object, method, purpose)?
            }
            Meaning::Type(ty) if self.accept(Symbol::Dot)? => {
                self.call_of_ancestor(ty, position, purpose)?
            }
            Meaning::Type(ty) => self.typecast(ty, position)?,
            Meaning::Intrinsic(read) => read(self, position)?,
            Meaning::Label(..) | Meaning::Unit(_) => {
                return Err(position.refuses(sentence!(LabelForValue)));
            }
        };
        self.selectors(operand, purpose)
    }

    /// Inside a function, its name before `:=` or `[` is its result.
    fn assigned_result(&self, routine: RoutineId, position: Position) -> Option<Operand> {
        let result = self.bodies.iter().find(|body| body.routine == routine)?.result?;
        let is_assigned = self.is_at(Symbol::Assign)
            || self.is_at(Symbol::OpenBracket) && self.types.is_string(result.ty);
        is_assigned.then(|| self.operand_of(result, position))
    }

    /// Any number of `[..]`, `.name`, `^`, and calls through a procedural variable.
    // selectors = { indices | field | "^" | arguments }
    pub(super) fn selectors(&mut self, mut operand: Operand, purpose: Purpose) -> Checked<Operand> {
        loop {
            if let Form::Variable(Variable { spelling_end: Some(end), .. }) = &mut operand.form {
                *end = self.module.end_of_taken;
            }
            operand = match (self.symbol(), self.types[operand.ty].clone()) {
                (Some(Symbol::OpenBracket), Type::Pointer(target)) if target != TypeId::CHAR => {
                    return Err(self.caret_missing(&operand));
                }
                (Some(Symbol::OpenBracket), _) => self.indices(operand)?,
                (Some(Symbol::Dot), Type::Record(_)) => self.field(operand, purpose)?,
                (Some(Symbol::Caret), Type::Pointer(target)) => self.target(operand, target)?,
                (Some(Symbol::Dot), Type::Pointer(_)) => return Err(self.caret_missing(&operand)),
                (Some(Symbol::Caret), _) => {
                    return Err(self.mismatch(sentence!(PointerBeforeCaret), &operand));
                }
                (Some(Symbol::Dot), _) => {
                    return Err(self.mismatch(sentence!(RecordBeforeDot), &operand));
                }
                (next, Type::Procedure(signature)) => {
                    let is_called = match purpose {
                        _ if next == Some(Symbol::Open) => true,
                        Purpose::Statement => next != Some(Symbol::Assign),
                        Purpose::Value => {
                            signature.result.is_some() && signature.parameters.is_empty()
                        }
                        Purpose::Variable => false,
                    };
                    if !is_called {
                        return Ok(operand);
                    }
                    self.indirect_call(operand, &signature)?
                }
                _ => return Ok(operand),
            };
            self.count_operator()?;
        }
    }

    fn target(&mut self, pointer: Operand, ty: TypeId) -> Checked<Operand> {
        let position = pointer.position;
        let place = self.place_behind(pointer)?;
        self.advance()?;

        let spelling_end = Some(self.module.end_of_taken);
        let variable = Variable { place, is_read_only: false, high: None, spelling_end };
        Ok(Operand { ty, form: Form::Variable(variable), position })
    }

    // field = "." name [ arguments ]
    fn field(&mut self, record: Operand, purpose: Purpose) -> Checked<Operand> {
        self.advance()?;
        let (name, position) = self.name()?;
        match self.member(record.ty, &name) {
            Some(MemberKind::Field { ty, offset }) => {
                self.part_of(record, ty, |place| place.plus(offset.into()))
            }
            Some(MemberKind::Method(method)) => self.method_call(record, method, purpose),
            None => {
                Err(position.refuses(sentence!(NoSuchField, self.types.describe(record.ty), name)))
            }
        }
    }

    /// A part is read-only if the whole is.
    fn part_of(
        &mut self,
        whole: Operand,
        ty: TypeId,
        locate: impl FnOnce(Place) -> Place,
    ) -> Checked<Operand> {
        let position = whole.position;
        let is_read_only = whole.as_variable().is_none_or(|variable| variable.is_read_only);
        // Programs look past a string's length, and then at that length.
        let variable = whole.as_variable().filter(|_| !self.types.is_string(whole.ty));
        let spelling_end = variable.and_then(|variable| variable.spelling_end);
        let place = match whole.form {
            Form::Variable(variable) => variable.place,
            _ => Place::at(self.string(whole)?),
        };

        Ok(Operand {
            ty,
            form: Form::Variable(Variable {
                place: locate(place),
                is_read_only,
                high: None,
                spelling_end,
            }),
            position,
        })
    }

    // indices = "[" expression { "," expression } "]"
    fn indices(&mut self, mut operand: Operand) -> Checked<Operand> {
        loop {
            self.count_operator()?;
            self.advance()?;
            operand = self.element(operand)?;
            if !self.is_at(Symbol::Comma) {
                self.expect(Symbol::CloseBracket)?;
                return Ok(operand);
            }
        }
    }

    fn element(&mut self, mut array: Operand) -> Checked<Operand> {
        let open_high = array.as_variable().and_then(|variable| variable.high.clone());
        let (element, low, index) = match self.types[array.ty] {
            // Such an array stands for one of any length.
            Type::Array { index: Ordinal { range: (low, high), .. }, index_type, element }
                if low == high =>
            {
                (element, low, self.wrapping(|checker| checker.value_for(index_type))?)
            }
            Type::Array { index: Ordinal { range, .. }, index_type, element } => {
                (element, range.0, self.value_for(index_type)?)
            }
            Type::String(capacity) if open_high.is_none() => {
                let index = self.expression()?;
                (TypeId::CHAR, 0, self.integer_within(index, (0, capacity.into()))?)
            }
            Type::String(_) => (TypeId::CHAR, 0, self.open_index(open_high)?),
            Type::OpenArray(element) => (element, 0, self.open_index(open_high)?),
            Type::Pointer(TypeId::CHAR) => {
                array = array.position.variable(TypeId::CHAR, Place::at(self.scalar(array)?));
                (TypeId::CHAR, 0, self.value_for(TypeId::LONG_INT)?)
            }
            _ => return Err(self.mismatch(sentence!(ArrayBeforeBracket), &array)),
        };

        let scale = self.types.size(element);
        self.part_of(array, element, |array| match index {
            Expr::Integer(index) => array.plus(index.wrapping_sub(low).wrapping_mul(scale.into())),
            index => {
                let offset = (low as u16).wrapping_mul(scale).wrapping_neg();
                Place::Element { array: Box::new(array), index: Box::new(index), scale, offset }
            }
        })
    }

    fn open_index(&mut self, high: Option<Place>) -> Checked<Expr> {
        let index = self.value_for(TypeId::LONG_INT)?;
        Ok(match high {
            Some(high) if self.checks(Switch::RangeChecks) => {
                Expr::built_in(BuiltIn::CheckIndex, [index, high.load(Width::Word)])
            }
            _ => index,
        })
    }

    /// What follows `@`. For a procedural variable it is the address that the variable holds.
    // address = routine_or_variable
    pub(super) fn address_of(&mut self, position: Position) -> Checked<Operand> {
        let target = self.routine_or_variable()?;
        if matches!(self.types[target.ty], Type::Procedure(_)) || target.ty == TypeId::NOTHING {
            return Ok(Operand { ty: TypeId::POINTER, position, ..target });
        }

        let ty = if self.is_on(Switch::TypedAddresses) {
            self.types.add(Type::Pointer(target.ty))
        } else {
            TypeId::POINTER
        };
        Ok(position.value(ty, self.place_of_variable(target)?.constant_address()))
    }

    /// A variable, or else a routine's address as a constant that has no type.
    // routine_or_variable = "(" routine_or_variable ")" selectors | [ type_name "." ]
    //   routine_name | designator
    pub(super) fn routine_or_variable(&mut self) -> Checked<Operand> {
        if self.is_at(Symbol::Open) {
            let inner = self.nested(|checker| checker.in_parentheses(Self::routine_or_variable))?;
            return self.selectors(inner, Purpose::Variable);
        }
        if !self.is_at_name() {
            return self.designator(Purpose::Variable);
        }

        let position = self.position();
        let routine = match self.meaning()? {
            Meaning::Routine(routine) | Meaning::Method(routine, _)
                if self.heading(routine).signature.result.is_none()
                    || !self.is_at(Symbol::Open) && !self.is_at(Symbol::Caret) =>
            {
                routine
            }
            Meaning::Type(object) if self.accept(Symbol::Dot)? => self.method_of(object)?,
            meaning => {
                if let Meaning::Variable(declared) = meaning {
                    self.note_escape(declared);
                }
                return self.designator_from(meaning, position, Purpose::Variable).map(unfollowed);
            }
        };
        Ok(position.whole(TypeId::NOTHING, self.address_of_routine(routine)?.into()))
    }

    /// A variable can be seen as any type of its size, or as its low part, as in `Inc(Word(P))`.
    /// A value can change between ordinals and pointers.
    // typecast = "(" expression ")"
    fn typecast(&mut self, ty: TypeId, position: Position) -> Checked<Operand> {
        if !self.is_at(Symbol::Open) {
            return Err(position.refuses(sentence!(TypeForValue, self.types.describe(ty))));
        }
        let operand = self.in_parentheses(Self::expression)?;
        let new_size = self.types.size(ty);
        let old_size = self.types.size(operand.ty);
        let is_low_part = [TypeId::BYTE, TypeId::WORD, TypeId::INTEGER].contains(&ty)
            && matches!(self.types.scalar(operand.ty), Some(Scalar::Whole(_)))
            && new_size < old_size;
        let fits = operand.ty == TypeId::UNTYPED || new_size == old_size || is_low_part;

        match (self.types.scalar(ty), self.types.scalar(operand.ty), &operand.form) {
            (.., Form::Variable(variable)) if fits => Ok(Operand {
                ty,
                form: Form::Variable(Variable { high: None, ..variable.clone() }),
                position,
            }),
            _ if self.types.is_pchar(ty) && self.stands_for_pchar(&operand) => {
                Ok(position.value(ty, self.convert(operand, ty)?))
            }
            (Some(Scalar::Whole(width)), Some(Scalar::Whole(_)), _) => {
                Ok(position.value(ty, self.scalar(operand)?.wrapped(width)))
            }
            _ if self.types.are_identical(ty, operand.ty) => Ok(operand),
            _ => Err(self.mismatch(sentence!(VariableOfSize, self.types.describe(ty)), &operand)),
        }
    }

    // inherited_call = "inherited" name [ arguments ]
    fn inherited_call(&mut self, purpose: Purpose) -> Checked<Operand> {
        let position = self.position();
        let object = self.bodies.first().and_then(|body| body.object);
        let Some(parent) = object.and_then(|object| self.types.record(object.ty)?.parent) else {
            return Err(position.refuses(sentence!(StrayInherited)));
        };

        self.advance()?;
        self.call_of_ancestor(parent, position, purpose)
    }

    /// A call of the method of exactly this type, for Self.
    fn call_of_ancestor(
        &mut self,
        ancestor: TypeId,
        position: Position,
        purpose: Purpose,
    ) -> Checked<Operand> {
        let method = self.method_of(ancestor)?;
        let object = self.bodies.first().and_then(|body| body.object);
        let Some(object) = object.filter(|object| self.types.descends_from(object.ty, ancestor))
        else {
            return Err(position.refuses(sentence!(TypeBeforeMethod)));
        };

        let address = self.place_of_variable(self.operand_of(object, position))?.address();
        self.call(method, Some(Receiver { address, table: 0, virtual_in: None }), position, purpose)
    }

    pub(super) fn method_of(&mut self, object: TypeId) -> Checked<RoutineId> {
        let (name, position) = self.name()?;
        match self.member(object, &name) {
            Some(MemberKind::Method(method)) => Ok(method),
            _ => Err(position.refuses(sentence!(NoSuchMethod, self.types.describe(object), name))),
        }
    }
}
