//! The grammar of expressions.

use super::designators::Purpose;
use super::operand::{Constant, Operand};
use super::scopes::Meaning;
use super::types::{Type, TypeId};
use super::{Checked, Checker};
use crate::language::sentence;
use crate::pascal::compiler::syntax::{Position, Symbol, TokenKind};
use crate::pascal::compiler::tree::Expr;

const RELATIONS: &[Symbol] = &[
    Symbol::Equal,
    Symbol::NotEqual,
    Symbol::Less,
    Symbol::AtMost,
    Symbol::Greater,
    Symbol::AtLeast,
    Symbol::In,
];
const ADDING: &[Symbol] = &[Symbol::Plus, Symbol::Minus, Symbol::Or, Symbol::Xor];
const MULTIPLYING: &[Symbol] = &[
    Symbol::Times,
    Symbol::Slash,
    Symbol::Div,
    Symbol::Mod,
    Symbol::And,
    Symbol::Shl,
    Symbol::Shr,
];

impl Checker {
    // expression = simple_expression [ ( "=" | "<>" | "<" | "<=" | ">" | ">=" | "in" )
    //   simple_expression ]
    pub(super) fn expression(&mut self) -> Checked<Operand> {
        let left = self.simple_expression()?;
        let Some(operator) = self.operator(RELATIONS)? else { return Ok(left) };
        let right = self.simple_expression()?;

        if self.symbol().is_some_and(|symbol| RELATIONS.contains(&symbol)) {
            return Err(self.expected(sentence!(EndOfComparison)));
        }
        self.binary(left, operator, right)
    }

    /// Where a beginner may write `:=` for `=`.
    pub(super) fn expression_not_assignment(&mut self) -> Checked<Operand> {
        let operand = self.expression()?;
        if self.is_at(Symbol::Assign) {
            return Err(self.position().refuses(sentence!(AssignmentForComparison)));
        }
        Ok(operand)
    }

    /// Where a procedural type is wanted, a routine's name is that routine and no call of it.
    pub(super) fn expression_for(&mut self, ty: TypeId) -> Checked<Operand> {
        match self.types[ty] {
            Type::Procedure(_) if self.is_at_name() => self.routine_value(ty),
            _ => self.expression(),
        }
    }

    /// An expression, converted as for an assignment to a `ty` that fits a register.
    pub(super) fn value_for(&mut self, ty: TypeId) -> Checked<Expr> {
        let operand = self.expression_for(ty)?;
        self.convert(operand, ty)
    }

    // simple_expression = term { ( "+" | "-" | "or" | "xor" ) term }
    pub(super) fn simple_expression(&mut self) -> Checked<Operand> {
        let first = self.term()?;
        self.chain(first, ADDING, Self::term)
    }

    /// The same, where its first name has been taken already.
    pub(super) fn simple_expression_from(
        &mut self,
        meaning: Meaning,
        position: Position,
    ) -> Checked<Operand> {
        let factor = self.designator_from(meaning, position, Purpose::Value)?;
        let term = self.chain(factor, MULTIPLYING, Self::factor)?;
        self.chain(term, ADDING, Self::term)
    }

    // term = factor { ( "*" | "/" | "div" | "mod" | "and" | "shl" | "shr" ) factor }
    fn term(&mut self) -> Checked<Operand> {
        let first = self.factor()?;
        self.chain(first, MULTIPLYING, Self::factor)
    }

    fn chain(
        &mut self,
        mut left: Operand,
        operators: &[Symbol],
        operand: fn(&mut Self) -> Checked<Operand>,
    ) -> Checked<Operand> {
        while let Some(operator) = self.operator(operators)? {
            let right = operand(self)?;
            left = self.binary(left, operator, right)?;
        }
        Ok(left)
    }

    fn operator(&mut self, operators: &[Symbol]) -> Checked<Option<Symbol>> {
        let operator = self.symbol().filter(|symbol| operators.contains(symbol));
        if operator.is_some() {
            self.count_operator()?;
            self.advance()?;
        }
        Ok(operator)
    }

    /// A sign belongs to the factor after it, so `-I shr 1` shifts a negative number.
    // factor = ( "+" | "-" | "not" ) factor | "(" expression ")" selectors | set_constructor |
    //   designator | literal
    fn factor(&mut self) -> Checked<Operand> {
        let position = self.position();
        self.nested(|checker| match checker.symbol() {
            Some(operator @ (Symbol::Plus | Symbol::Minus | Symbol::Not)) => {
                checker.advance()?;
                let operand = checker.factor()?;
                checker.unary(operator, Operand { position, ..operand })
            }
            Some(Symbol::Open) => {
                let inner = checker.in_parentheses(Self::expression_not_assignment)?;
                checker.selectors(Operand { position, ..inner }, Purpose::Value)
            }
            Some(Symbol::OpenBracket) => checker.set_constructor(),
            Some(Symbol::Caret) => {
                checker.module.token.kind = checker.module.tokens.control_character(position)?;
                checker.literal_operand()
            }
            Some(Symbol::At | Symbol::Inherited | Symbol::String | Symbol::File) => {
                checker.value_designator()
            }
            None if checker.is_at_name() => checker.value_designator(),
            _ => checker.literal_operand(),
        })
    }

    fn value_designator(&mut self) -> Checked<Operand> {
        let operand = self.designator(Purpose::Value)?;
        if operand.ty == TypeId::NOTHING {
            return Err(operand.position.refuses(sentence!(ProcedureForValue)));
        }
        Ok(operand)
    }

    // literal = number | string | "nil"
    fn literal_operand(&mut self) -> Checked<Operand> {
        let position = self.position();
        let operand = match &self.module.token.kind {
            TokenKind::Integer(value) => position.whole(TypeId::LITERAL, *value),
            TokenKind::Real(value) => position.constant(TypeId::REAL, Constant::Real(*value)),
            TokenKind::Text(text) if text.len() == 1 => {
                position.whole(TypeId::CHAR, text[0].into())
            }
            TokenKind::Text(text) => {
                position.constant(TypeId::STRING, Constant::Text(text.clone()))
            }
            TokenKind::Symbol(Symbol::Nil) => position.whole(TypeId::POINTER, 0),
            _ => return Err(self.expected(sentence!(AnExpression))),
        };

        self.advance()?;
        Ok(operand)
    }
}
