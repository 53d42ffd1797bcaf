//! An expression that is calculated beside a program that stands still, and changes nothing of it.

use super::tree::{Expr, Place, Scalar};
use crate::language::{Message, sentence};
use crate::pascal::code::built_in::BuiltIn;
use crate::pascal::code::error::RunError;
use crate::pascal::code::functions::{Function, abs};
use crate::pascal::code::integer::Width;
use crate::pascal::code::memory::{Memory, Pointer};
use crate::pascal::code::outline::ShapeId;
use crate::pascal::code::watch::Guard;
use std::collections::HashMap;

const SET_BYTES: u16 = 32;

pub struct Formula {
    pub(super) result: Yield,
    /// The program's memory lacks these bytes.
    pub(super) literals: HashMap<usize, u8>,
}

pub(super) enum Yield {
    Variable(Place, ShapeId),
    /// With the place of its highest index.
    OpenArray(Place, Place, ShapeId),
    Whole(Expr, ShapeId),
    Real(Expr),
    Text(Expr),
    /// With the shape of its elements.
    Set(Expr, ShapeId),
}

pub enum Outcome {
    Variable(Pointer, ShapeId),
    /// With its count.
    OpenArray(Pointer, usize, ShapeId),
    Whole(i32, ShapeId),
    Real(f64),
    Text(Vec<u8>),
    Set(Vec<u8>, ShapeId),
}

type Calculated<T> = Result<T, Message>;

impl Formula {
    /// `base` is the BP of the call that it is in.
    pub fn calculate(&self, memory: &Memory, base: Pointer) -> Calculated<Outcome> {
        let mut it = Calculator { memory, base, scratch: self.literals.clone() };
        Ok(match &self.result {
            Yield::Variable(place, shape) => Outcome::Variable(it.address(place)?, *shape),
            Yield::OpenArray(place, high, shape) => {
                let high = it.whole(&high.clone().load(Width::Word))?;
                Outcome::OpenArray(it.address(place)?, high as usize + 1, *shape)
            }
            Yield::Whole(value, shape) => Outcome::Whole(it.whole(value)?, *shape),
            Yield::Real(value) => Outcome::Real(it.real(value)?),
            Yield::Text(address) => Outcome::Text(it.text(address)?),
            Yield::Set(address, element) => {
                let address = it.pointer(address)?;
                Outcome::Set(it.bytes(address, SET_BYTES), *element)
            }
        })
    }
}

struct Calculator<'a> {
    memory: &'a Memory,
    base: Pointer,
    /// Literals and temporary strings and sets, which lie over the memory.
    scratch: HashMap<usize, u8>,
}

fn failure(error: RunError) -> Message {
    sentence!(WatchFails, error.0)
}

impl Calculator<'_> {
    fn bytes(&self, at: Pointer, count: u16) -> Vec<u8> {
        let byte = |address| {
            self.scratch.get(&address).copied().unwrap_or(self.memory.get::<1>(address)[0])
        };
        at.span(count).map(byte).collect()
    }

    fn store(&mut self, at: Pointer, bytes: &[u8]) -> i32 {
        self.scratch.extend((at.linear()..).zip(bytes.iter().copied()));
        at.into()
    }

    fn store_text(&mut self, at: Pointer, text: &[u8]) -> i32 {
        let text = &text[..text.len().min(255)];
        self.store(at, &[&[text.len() as u8], text].concat())
    }

    fn text_at(&self, at: Pointer) -> Vec<u8> {
        self.bytes(at.plus(1), self.bytes(at, 1)[0].into())
    }

    fn text(&mut self, address: &Expr) -> Calculated<Vec<u8>> {
        let at = self.pointer(address)?;
        Ok(self.text_at(at))
    }

    fn pointer(&mut self, value: &Expr) -> Calculated<Pointer> {
        self.whole(value).map(Pointer::from)
    }

    fn address(&mut self, place: &Place) -> Calculated<Pointer> {
        Ok(match place {
            Place::Global(offset) => Pointer::global(*offset),
            Place::Local(offset) => self.base.plus(*offset as u16),
            Place::At(pointer, offset) => self.pointer(pointer)?.plus(*offset),
            Place::Element { array, index, scale, offset } => {
                let distance = (self.whole(index)? as u16).wrapping_mul(*scale);
                self.address(array)?.plus(distance.wrapping_add(*offset))
            }
        })
    }

    fn real(&mut self, value: &Expr) -> Calculated<f64> {
        match value {
            Expr::Real(value) => Ok(*value),
            Expr::Load(place, Scalar::Real(format)) => {
                Ok(format.load(self.memory, self.address(place)?.linear()))
            }
            Expr::ToReal(whole) => self.whole(whole).map(f64::from),
            Expr::CalculateReal(op, precision, pair) => {
                op.apply(self.real(&pair[0])?, self.real(&pair[1])?, *precision).map_err(failure)
            }
            Expr::Function(Function::Real(function, precision), argument, _) => {
                function.apply(self.real(argument)?, *precision).map_err(failure)
            }
            _ => Err(sentence!(WatchCalls)),
        }
    }

    fn whole(&mut self, value: &Expr) -> Calculated<i32> {
        Ok(match value {
            Expr::Integer(value) => *value,
            Expr::Load(place, Scalar::Whole(width)) => {
                let at = self.address(place)?;
                let bytes = self.bytes(at, width.size());
                width.wrap(bytes.iter().rfold(0, |value, &byte| value << 8 | i32::from(byte)))
            }
            Expr::Address(place) => self.address(place)?.into(),
            Expr::InStack(offset) => {
                Pointer::new(self.base.segment, self.whole(offset)? as u16).into()
            }
            Expr::Calculate(op, width, pair) => {
                op.apply(self.whole(&pair[0])?, self.whole(&pair[1])?, *width).map_err(failure)?
            }
            Expr::Checked(value, bounds) => within(self.whole(value)?, bounds.low, bounds.high)?,
            Expr::Guarded(address, guard, _) => self.guarded(address, *guard)?.into(),
            Expr::CompareReals(relation, pair) => {
                relation.holds(self.real(&pair[0])?, self.real(&pair[1])?).into()
            }
            Expr::Compare(relation, pair) => {
                relation.holds(self.whole(&pair[0])?, self.whole(&pair[1])?).into()
            }
            Expr::Among(value, ranges) => {
                let value = self.whole(value)?;
                ranges.iter().any(|&(low, high)| (low..=high).contains(&value)).into()
            }
            Expr::And(pair) => (self.whole(&pair[0])? != 0 && self.whole(&pair[1])? != 0).into(),
            Expr::Or(pair) => (self.whole(&pair[0])? != 0 || self.whole(&pair[1])? != 0).into(),
            Expr::Not(value) => (self.whole(value)? == 0).into(),
            Expr::Function(Function::ToWhole(rounding), argument, _) => {
                rounding.apply(self.real(argument)?).map_err(failure)?
            }
            Expr::Function(Function::Abs(subtract, width), argument, _) => {
                abs(self.whole(argument)?, *subtract, *width).map_err(failure)?
            }
            Expr::Function(Function::Square(multiply, width), argument, _) => {
                let value = self.whole(argument)?;
                multiply.apply(value, value, *width).map_err(failure)?
            }
            Expr::BuiltIn { routine, arguments, text_result, .. } => {
                let arguments = arguments.iter().map(|argument| self.whole(argument));
                let arguments = arguments.collect::<Calculated<Vec<_>>>()?;
                let result =
                    text_result.as_ref().map_or(Ok(Pointer::NIL), |place| self.address(place))?;
                self.operator(routine, &arguments, result)?
            }
            _ => return Err(sentence!(WatchCalls)),
        })
    }

    fn guarded(&mut self, address: &Expr, guard: Guard) -> Calculated<Pointer> {
        let at = self.pointer(address)?;
        let Some(ledger) = &self.memory.ledger else { return Ok(at) };
        match guard {
            Guard::Value(size) if !ledger.has_value(at.span(size)) => Err(sentence!(WatchUnset)),
            Guard::Target if at == Pointer::NIL => Err(sentence!(WatchNil)),
            _ if ledger.block_at(at.linear()).is_some_and(|block| block.disposal.is_some()) => {
                Err(sentence!(WatchDisposed))
            }
            _ => Ok(at),
        }
    }

    /// What the compiler makes a routine of, though the source calls none. A string goes to `result`.
    fn operator(
        &mut self,
        routine: &BuiltIn,
        arguments: &[i32],
        result: Pointer,
    ) -> Calculated<i32> {
        let at = |index: usize| Pointer::from(arguments[index]);
        Ok(match (routine, arguments) {
            (BuiltIn::CheckIndex, &[index, high]) => within(index, 0, high)?,

            (BuiltIn::StringOfChar, &[code]) => self.store_text(result, &[code as u8]),
            (BuiltIn::StringOfArray, &[_, count]) => {
                self.store_text(result, &self.bytes(at(0), count as u16))
            }
            (BuiltIn::DuplicateString, _) => self.store_text(result, &self.text_at(at(0))),
            (BuiltIn::AppendString, _) => {
                self.store_text(at(0), &[self.text_at(at(0)), self.text_at(at(1))].concat())
            }
            (BuiltIn::CompareStrings, _) => self.text_at(at(0)).cmp(&self.text_at(at(1))) as i32,

            (BuiltIn::ExpandSet, &[_, first, count, _]) => {
                self.store(at(3), &self.full_set(at(0), first, count))
            }
            (BuiltIn::SetContains, &[element, _, first, count]) => {
                (self.full_set(at(1), first, count)[element as usize / 8 % 32] >> (element & 7) & 1)
                    .into()
            }
            (BuiltIn::AddToSet, &[_, first @ last])
            | (BuiltIn::AddRangeToSet, &[_, first, last]) => {
                let mut set = self.bytes(at(0), SET_BYTES);
                (first as u8..=last as u8)
                    .for_each(|one| set[usize::from(one / 8)] |= 1 << (one % 8));
                self.store(at(0), &set)
            }
            (BuiltIn::MixSets(mix), _) => {
                let pairs =
                    self.bytes(at(0), SET_BYTES).into_iter().zip(self.bytes(at(1), SET_BYTES));
                self.store(at(0), &Vec::from_iter(pairs.map(|(one, other)| mix.apply(one, other))))
            }
            (BuiltIn::SetIsEmpty, _) => {
                self.bytes(at(0), SET_BYTES).iter().all(|&byte| byte == 0).into()
            }
            _ => return Err(sentence!(WatchCalls)),
        })
    }

    fn full_set(&self, stored: Pointer, first: i32, count: i32) -> Vec<u8> {
        let mut set = [vec![0; first as usize], self.bytes(stored, count as u16)].concat();
        set.resize(SET_BYTES.into(), 0);
        set
    }
}

fn within(value: i32, low: i32, high: i32) -> Calculated<i32> {
    if (low..=high).contains(&value) { Ok(value) } else { Err(sentence!(WatchIndex)) }
}
