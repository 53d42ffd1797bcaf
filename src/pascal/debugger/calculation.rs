//! The value of an expression in a stopped program.

use super::Stopped;
use super::reader::Reader;
use super::value::{Content, Value};
use crate::language::Message;
use crate::pascal::code::ledger::Step;
use crate::pascal::code::memory::Pointer;
use crate::pascal::code::outline::Form;
use crate::pascal::compiler::formula::{Formula, Outcome};

impl Stopped<'_> {
    /// The formula must have been compiled for the newest call's statement.
    pub fn calculate(&self, formula: &Formula, since: Step) -> Result<Value, Message> {
        let base = self.stack.frames.last().map_or(Pointer::NIL, |frame| frame.base);
        let reader = Reader::new(self, since);

        let content = match formula.calculate(self.memory, base)? {
            Outcome::Variable(at, shape) => return Ok(reader.value(at, shape)),
            Outcome::OpenArray(at, count, shape) => return Ok(reader.array(at, shape, count)),
            Outcome::Whole(value, shape) => match self.stack.outline[shape].form {
                Form::Pointer(target) => Content::Pointer(reader.target(value.into(), target)),
                _ => reader.ordinal(value, shape),
            },
            Outcome::Real(value) => Content::Real(value),
            Outcome::Text(codes) => {
                Content::Text(codes.iter().map(|&code| reader.character(code)).collect())
            }
            Outcome::Set(bytes, element) => reader.set(&bytes, 0, element),
        };
        Ok(Value { content, is_changed: false })
    }
}
