//! The assembler's expressions, and what Pascal's names mean in them.

use super::operand::{BP, CS, Operand, Reach, Value};
use super::{Block, OWN_START};
use crate::language::{Part, sentence};
use crate::pascal::code::memory::DATA_SEGMENT;
use crate::pascal::code::program::RoutineId;
use crate::pascal::compiler::check::operand::Constant;
use crate::pascal::compiler::check::scopes::{Declared, Home, Meaning};
use crate::pascal::compiler::check::types::{MemberKind, TypeId};
use crate::pascal::compiler::check::{Checked, Checker};
use crate::pascal::compiler::syntax::{AsmToken, Name, Position};

/// The operators that stand between two values, from those that bind least.
const LEVELS: [&[&str]; 4] =
    [&["or", "xor"], &["and"], &["+", "-"], &["*", "/", "mod", "shl", "shr"]];
/// The sizes that have a name of their own. A jump's distance is found by itself.
const SIZES: [(&str, u16); 7] =
    [("byte", 1), ("word", 2), ("dword", 4), ("qword", 8), ("tbyte", 10), ("near", 0), ("far", 0)];

impl Block<'_> {
    pub(super) fn operand(&mut self) -> Checked<Operand> {
        self.checker.operators = 0;
        let register = if let AsmToken::Word(name) = &self.token {
            Operand::register(name.as_str())
        } else {
            None
        };
        let Some(register) = register else {
            let value = self.value(0)?;
            return Ok(match value.lone_register {
                Some((number, size)) => Operand::Register(number, size),
                None => Operand::Value(value),
            });
        };
        self.advance()?;

        match register {
            Operand::Segment(number) if self.accept(':')? => {
                let value = self.value(0)?;
                Ok(Operand::Value(Value {
                    is_memory: true,
                    segment_register: Some(number),
                    ..value
                }))
            }
            register => Ok(register),
        }
    }

    fn value(&mut self, level: usize) -> Checked<Value> {
        let Some(operators) = LEVELS.get(level) else { return self.prefixed() };
        let mut left = self.value(level + 1)?;

        while let Some(&operator) =
            operators.iter().find(|&&operator| self.is_at_operator(operator))
        {
            let position = self.position;
            self.advance()?;
            let right = self.value(level + 1)?;
            left = combine(left, operator, right)
                .ok_or_else(|| position.refuses(sentence!(AsmOperator, operator)))?;
        }
        Ok(left)
    }

    /// On a new line, `and` is an instruction.
    fn is_at_operator(&self, operator: &str) -> bool {
        self.is_at(operator) && !self.is_at_end_of_instruction()
    }

    fn is_at(&self, operator: &str) -> bool {
        self.is_at_word(operator)
            || matches!(self.token, AsmToken::Mark(mark) if operator.starts_with(mark))
    }

    fn prefixed(&mut self) -> Checked<Value> {
        // It is the one way into any nesting, so the limit on operators bounds that too.
        self.checker.count_operator()?;
        let operators = ["-", "+", "not", "offset", "seg", "type", "high", "low", "short"];
        let Some(operator) = operators.into_iter().find(|operator| self.is_at(operator)) else {
            return self.selected();
        };
        self.advance()?;

        let value = self.prefixed()?;
        Ok(match operator {
            "-" => Value::of(value.number.wrapping_neg()),
            "not" => Value::of(!value.number),
            "offset" => {
                Value { label: value.label, is_linked: value.is_linked, ..Value::of(value.number) }
            }
            "seg" => Value {
                adds_code_segment: value.segment.is_none(),
                is_linked: true,
                ..Value::of(value.segment.unwrap_or(0).into())
            },
            "type" => Value::of(value.size.into()),
            "high" => Value::of(value.number >> 8 & 255),
            "low" => Value::of(value.number & 255),
            _ => value,
        })
    }

    /// A value, with the fields, indexes and casts that follow it.
    fn selected(&mut self) -> Checked<Value> {
        let mut value = self.primary()?;
        while !self.is_at_end_of_instruction() {
            if self.is_at_word("ptr") {
                value = self.cast(value)?;
            } else if self.token == AsmToken::Mark('(') {
                // After an address it is a type or an index, and after a type what is cast to that.
                let inner = self.primary()?;
                value =
                    if value.is_memory { value.with_part(inner) } else { inner.cast_to(&value) };
            } else if self.token == AsmToken::Mark('[') {
                value = value.plus(self.primary()?);
            } else if self.accept('.')? {
                let outer = std::mem::replace(&mut self.record, value.ty);
                let mut part = self.primary()?;
                if self.is_at_word("ptr") && !self.is_at_end_of_instruction() {
                    part = self.cast(part)?;
                }
                self.record = outer;
                value = value.with_part(part);
            } else {
                break;
            }
        }
        Ok(value)
    }

    /// From `ptr` on.
    fn cast(&mut self, ty: Value) -> Checked<Value> {
        self.advance()?;
        Ok(self.prefixed()?.cast_to(&ty))
    }

    fn field(&self, name: &Name) -> Option<Value> {
        let record = self.checker.types.record(self.record?)?;
        match self.checker.types.member(&record, name)?.kind {
            MemberKind::Field { ty, offset } => Some(self.checker.typed(offset.into(), ty)),
            MemberKind::Method(_) => None,
        }
    }

    fn primary(&mut self) -> Checked<Value> {
        let position = self.position;
        let token = self.token.clone();
        if self.is_at_word("end") {
            return Err(self.expected(sentence!(AnOperand)));
        }
        self.advance()?;

        match token {
            AsmToken::Number(number) => Ok(Value::of(number)),
            AsmToken::Text(text) => Ok(text_value(text)),
            AsmToken::Word(name) => self.named(name, position),
            AsmToken::Mark(open @ ('(' | '[')) => {
                let value = self.value(0)?;
                let close = if open == '(' { ')' } else { ']' };
                if !self.accept(close)? {
                    return Err(self.expected(format!("'{close}'").to_message()));
                }
                Ok(if open == '[' {
                    Value { is_memory: true, lone_register: None, routine: None, ..value }
                } else {
                    value
                })
            }
            AsmToken::Mark(_) => Err(position.refuses(sentence!(ExpectedOperand))),
        }
    }

    fn named(&mut self, name: Name, position: Position) -> Checked<Value> {
        if let Some(field) = self.field(&name) {
            return Ok(field);
        }
        match Operand::register(name.as_str()) {
            Some(Operand::Register(number, size)) => {
                // No address can add all registers, which is what a byte register counts as.
                let registers = if size == 2 { 1 << number } else { u8::MAX };
                return Ok(Value {
                    registers,
                    is_memory: true,
                    lone_register: Some((number, size)),
                    ..Value::default()
                });
            }
            Some(Operand::Segment(number)) if self.accept(':')? => {
                return Ok(Value {
                    is_memory: true,
                    segment_register: Some(number),
                    lone_register: None,
                    ..self.prefixed()?
                });
            }
            Some(_) => return Err(position.refuses(sentence!(NotInAddress, name))),
            None => {}
        }
        if let Some(&(_, size)) = SIZES.iter().find(|(word, _)| name.is(word)) {
            return Ok(Value { size, ..Value::default() });
        }

        let meaning = match name.as_str().to_lowercase().as_str() {
            "@data" => return Ok(Value { segment: Some(DATA_SEGMENT), ..Value::default() }),
            "@code" => return Ok(Value::default()),
            "@result" => self.checker.body()?.result.map(Meaning::Variable),
            label if label.starts_with('@') => return Ok(self.label_value(name, position)),
            _ => self.checker.look_up(&Name::new(name.as_str().trim_start_matches('&'))),
        };
        match meaning {
            Some(Meaning::Label(..)) => Ok(self.label_value(name, position)),
            Some(Meaning::Routine(routine)) if Some(routine) == self.whole_routine => {
                let start = self.label_value(Name::new(OWN_START), position);
                Ok(Value { routine: Some(self.checker.reach_of(routine)), ..start })
            }
            // What follows a unit's name and a dot is looked up by itself.
            Some(Meaning::Unit(_)) => Ok(Value::default()),
            meaning => self.checker.assembler_value(&name, meaning, position),
        }
    }

    /// Data at a label is read through CS, unless another segment is named.
    fn label_value(&mut self, name: Name, position: Position) -> Value {
        Value {
            label: Some(self.label(name, position)),
            is_memory: true,
            segment_register: Some(CS),
            ..Value::default()
        }
    }
}

impl Checker {
    pub(super) fn assembler_value(
        &mut self,
        name: &Name,
        meaning: Option<Meaning>,
        position: Position,
    ) -> Checked<Value> {
        Ok(match meaning {
            Some(Meaning::Constant(_, Constant::Whole(number))) => Value::of(number),
            Some(Meaning::Constant(_, Constant::Text(text))) => {
                self.spend(text.len())?;
                text_value(text.to_vec())
            }
            Some(Meaning::Type(ty)) => self.typed(0, ty),
            Some(Meaning::Routine(routine) | Meaning::Method(routine, _)) => {
                let address = self.address_of_routine(routine)?;
                let address =
                    if address == routine.address() { self.thunk(routine)? } else { address };
                Value {
                    routine: Some(self.reach_of(routine)),
                    segment: Some(address.segment),
                    segment_register: Some(CS),
                    is_memory: true,
                    is_linked: true,
                    ..Value::of(address.offset.into())
                }
            }
            Some(Meaning::Variable(variable)) => self.variable_value(name, variable),
            Some(_) => return Err(position.refuses(sentence!(NotForAssembler, name))),
            None => return Err(position.refuses(sentence!(Unknown, name))),
        })
    }

    fn variable_value(&self, name: &Name, variable: Declared) -> Value {
        let record = self.bodies.last().and_then(|body| self.types.record(body.object?.ty));
        let is_field = record.is_some_and(|object| self.types.member(&object, name).is_some());

        // A method's fields are offsets, and a var parameter is the pointer that was passed.
        let ty = match variable.behind_pointer {
            Some(offset) if is_field => return self.typed(offset.into(), variable.ty),
            Some(_) => TypeId::POINTER,
            None => variable.ty,
        };
        let (offset, registers, segment) = match variable.home {
            Home::Global(offset) => (offset.into(), 0, DATA_SEGMENT),
            Home::Fixed(address) => (address.offset.into(), 0, address.segment),
            Home::Frame { offset, .. } => (offset, 1 << BP, 0),
        };
        let is_linked = registers == 0;
        Value {
            is_memory: true,
            is_linked,
            registers,
            segment: Some(segment),
            ..self.typed(offset, ty)
        }
    }

    pub(super) fn reach_of(&self, routine: RoutineId) -> Reach {
        if self.heading(routine).is_far { Reach::Far } else { Reach::Near }
    }

    fn typed(&self, number: i32, ty: TypeId) -> Value {
        Value { size: self.types.size(ty), ty: Some(ty), ..Value::of(number) }
    }
}

/// As a number, its first character is the highest byte.
fn text_value(text: Vec<u8>) -> Value {
    let number = text.iter().fold(0, |number, &code| number << 8 | i32::from(code));
    Value { text: Some(text), ..Value::of(number) }
}

fn combine(left: Value, operator: &str, right: Value) -> Option<Value> {
    let is_plain = |value: &Value| value.is_constant() && value.registers == 0;
    let a = left.number;
    let b = right.number;
    match operator {
        "+" => return Some(left.plus(right)),
        "-" if is_plain(&right) => return Some(left.plus(Value::of(b.wrapping_neg()))),
        _ if !is_plain(&left) || !is_plain(&right) => return None,
        _ => {}
    }

    Some(Value::of(match operator {
        "*" => a.wrapping_mul(b),
        "/" => a.checked_div(b)?,
        "mod" => a.checked_rem(b)?,
        "shl" => a.wrapping_shl(b as u32),
        "shr" => (a as u32).wrapping_shr(b as u32) as i32,
        "and" => a & b,
        "or" => a | b,
        _ => a ^ b,
    }))
}
