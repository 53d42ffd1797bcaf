//! `inline`, whose machine code is a list of numbers, and the results of routines in machine code.

use super::operand::Value;
use crate::language::sentence;
use crate::pascal::code::built_in::BuiltIn;
use crate::pascal::code::machine_code;
use crate::pascal::code::memory::Pointer;
use crate::pascal::compiler::check::designators::Purpose;
use crate::pascal::compiler::check::scopes::Meaning;
use crate::pascal::compiler::check::{Checked, Checker};
use crate::pascal::compiler::syntax::{Symbol, TokenKind};
use crate::pascal::compiler::tree::{Action, Expr, Scalar};

impl Checker {
    pub(in crate::pascal::compiler::check) fn inline_statement(&mut self) -> Checked<()> {
        let start = self.inline_code()?;
        self.evaluate(Expr::built_in(BuiltIn::RunMachineCode, [start.into()]))
    }

    /// The body of a routine that is nothing but `inline(..)`.
    pub(in crate::pascal::compiler::check) fn inline_body(&mut self) -> Checked<()> {
        let start = self.inline_code()?;
        self.evaluate(Expr::built_in(BuiltIn::RunInlineRoutine, [start.into()]))
    }

    /// Machine code leaves a function's result in AL, AX, DX:AX, or DX:BX:AX for a Real.
    pub(in crate::pascal::compiler::check) fn take_result_from_registers(&mut self) -> Checked<()> {
        match self.result_place()? {
            Some((place, Some(whole @ Scalar::Whole(_)))) => self.add(Action::Store(
                place,
                whole,
                Expr::built_in(BuiltIn::WholeResultOfCode, []),
            )),
            Some((place, Some(Scalar::Real(_)))) => {
                self.evaluate(Expr::built_in(BuiltIn::StoreRealResultOfCode, [place.address()]))
            }
            _ => Ok(()),
        }
    }

    fn inline_code(&mut self) -> Checked<Pointer> {
        self.forget_value_parameters();
        self.advance()?;
        self.expect(Symbol::Open)?;
        let mut code = Vec::new();
        loop {
            let is_byte = self.accept(Symbol::Less)?;
            let is_word = !is_byte && self.accept(Symbol::Greater)?;
            let value = self.inline_value()?;

            let fits_a_byte = !value.is_memory && u8::try_from(value.number).is_ok();
            let size = if is_byte || fits_a_byte && !is_word { 1 } else { 2 };
            code.extend(&value.number.to_le_bytes()[..size]);
            if !self.accept(Symbol::Slash)? || self.is_at(Symbol::Close) {
                break;
            }
        }
        self.expect(Symbol::Close)?;

        self.add_code(&[code, machine_code::exit(0)].concat())
    }

    /// A sum of numbers, constants and the offsets of variables.
    fn inline_value(&mut self) -> Checked<Value> {
        let mut sum = Value::default();
        loop {
            let is_subtracted = self.accept(Symbol::Minus)?;
            self.accept(Symbol::Plus)?;
            let term = self.inline_term()?;
            sum =
                sum.plus(if is_subtracted { Value::of(term.number.wrapping_neg()) } else { term });
            if !self.is_at(Symbol::Plus) && !self.is_at(Symbol::Minus) {
                return Ok(sum);
            }
        }
    }

    fn inline_term(&mut self) -> Checked<Value> {
        let position = self.position();
        let term = match (self.module.token.kind.clone(), self.peek_meaning()) {
            (TokenKind::Integer(number), _) => Value::of(number),
            (TokenKind::Text(text), _) if text.len() == 1 => Value::of(text[0].into()),
            (_, Some(Meaning::Type(_) | Meaning::Intrinsic(_))) => {
                let number = self.designator(Purpose::Value)?.whole_constant();
                return number
                    .map(Value::of)
                    .ok_or_else(|| position.refuses(sentence!(ExpectedConstant)));
            }
            (TokenKind::Name(name), meaning) => self.assembler_value(&name, meaning, position)?,
            _ => return Err(self.expected(sentence!(NumberOrVariable))),
        };

        self.advance()?;
        Ok(term)
    }
}
