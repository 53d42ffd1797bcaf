//! Statements, other than loops. Each becomes labels, jumps and stores.

use super::designators::Purpose;
use super::operand::Form;
use super::scopes::{Declared, Home, Meaning, Scope};
use super::types::TypeId;
use super::{Checked, Checker};
use crate::language::{Part, sentence};
use crate::pascal::code::integer::Width;
use crate::pascal::compiler::syntax::{Position, Switch, Symbol, TokenKind};
use crate::pascal::compiler::tree::{Action, Expr, Label, Place, Scalar};

impl Checker {
    // compound_statement = "begin" statements "end"
    pub(super) fn compound_statement(&mut self) -> Checked<()> {
        self.open_block(Symbol::Begin)?;
        self.statements_until(Symbol::End)
    }

    // statements = statement { ";" statement }
    pub(super) fn statements_until(&mut self, end: Symbol) -> Checked<()> {
        loop {
            if !self.is_at(end)
                && !self.is_at(Symbol::Else)
                && let Some(refusal) = self.unclosed_block()
            {
                return Err(refusal);
            }
            self.forgiving(Self::statement)?;
            if self.is_at(end) {
                self.body()?.position = self.position();
                return self.close_block();
            }

            if !self.accept(Symbol::Semicolon)? && !self.may_lack_semicolon() {
                return Err(self.unclosed_block().unwrap_or_else(|| match self.symbol() {
                    Some(Symbol::Else) => self.position().refuses(sentence!(StrayElse)),
                    _ => self.expected(sentence!(SemicolonOr, end)),
                }));
            }
        }
    }

    // statement = [ labelled | simple | compound | if | case | while | repeat | for | with |
    //   goto | asm | inline ]
    pub(super) fn statement(&mut self) -> Checked<()> {
        let position = self.position();
        let body = self.body()?;
        let frame_used = body.frame_used;
        body.position = position;
        self.operators = 0;
        self.touches_hardware.set(false);

        // A statement that only holds others, or is empty, is no step.
        self.end_outlined_statement();
        let is_label = matches!(self.module.token.kind, TokenKind::Integer(_))
            || matches!(self.peek_meaning(), Some(Meaning::Label(..)));
        let no_steps = [
            Symbol::Begin,
            Symbol::Repeat,
            Symbol::Semicolon,
            Symbol::End,
            Symbol::Else,
            Symbol::Until,
        ];
        if !is_label && !no_steps.into_iter().any(|symbol| self.is_at(symbol)) {
            self.outline_statement(position)?;
        }

        self.nested(|checker| match (&checker.module.token.kind, checker.symbol()) {
            _ if is_label => checker.labelled_statement(),
            (TokenKind::Name(_), _)
            | (_, Some(Symbol::Inherited | Symbol::At | Symbol::String | Symbol::File)) => {
                checker.simple_statement()
            }
            (_, Some(Symbol::Begin)) => checker.compound_statement(),
            (_, Some(Symbol::If)) => checker.if_statement(),
            (_, Some(Symbol::Case)) => checker.case_statement(),
            (_, Some(Symbol::While)) => checker.while_loop(),
            (_, Some(Symbol::Repeat)) => checker.repeat_loop(),
            (_, Some(Symbol::For)) => checker.for_loop(),
            (_, Some(Symbol::With)) => checker.with_statement(),
            (_, Some(Symbol::Goto)) => checker.goto_statement(),
            (_, Some(Symbol::Asm)) => checker.assembler_block(),
            (_, Some(Symbol::Inline)) => checker.inline_statement(),
            (_, Some(Symbol::Semicolon | Symbol::End | Symbol::Else | Symbol::Until)) => Ok(()),
            (_, Some(Symbol::Var | Symbol::Const | Symbol::Type)) => {
                Err(position.refuses(sentence!(LateDeclaration)))
            }
            _ => Err(checker.expected(sentence!(AStatement))),
        })?;

        self.end_outlined_statement();
        self.body()?.frame_used = frame_used;
        Ok(())
    }

    /// An assignment or a call.
    // simple_statement = designator [ ":=" expression ]
    fn simple_statement(&mut self) -> Checked<()> {
        let target = self.designator(Purpose::Statement)?;
        if self.accept(Symbol::Assign)? {
            let value = self.expression_for(target.ty)?;
            return self.assign(target, value);
        }

        match target.form {
            Form::Value(call) if target.ty == TypeId::NOTHING => self.evaluate(call),
            _ if target.ty == TypeId::NOTHING => Ok(()),
            Form::Value(call) if call.has_call() && self.is_on(Switch::ExtendedSyntax) => {
                self.evaluate(call)
            }
            Form::Variable(_) => Err(self.expected("':='".to_message())),
            _ => Err(target.position.refuses(sentence!(ValueForStatement))),
        }
    }

    /// A condition's temporary strings are free again once it is known.
    // condition = expression
    pub(super) fn condition(&mut self) -> Checked<Expr> {
        let frame_used = self.body()?.frame_used;
        let operand = self.expression_not_assignment()?;
        if !self.types.is_boolean(operand.ty) {
            return Err(self.mismatch(sentence!(ACondition), &operand));
        }

        let condition = self.scalar(operand)?;
        self.body()?.frame_used = frame_used;
        Ok(condition)
    }

    // if_statement = "if" condition "then" statement [ "else" statement ]
    fn if_statement(&mut self) -> Checked<()> {
        self.advance()?;
        let condition = self.condition()?;
        // `if IOResult <> 0 then;` throws a result away.
        self.expect_before_body(Symbol::Then, condition.has_call())?;

        let otherwise = self.emitter.new_label();
        self.add(Action::GotoIf(condition.negated(), otherwise))?;
        self.statement()?;
        if !self.accept(Symbol::Else)? {
            return self.add(Action::Label(otherwise));
        }

        let done = self.emitter.new_label();
        self.add(Action::Goto(done))?;
        self.add(Action::Label(otherwise))?;
        self.statement()?;
        self.add(Action::Label(done))
    }

    // case_statement = "case" expression "of" { ranges ":" statement ";" } [ "else" statements ]
    //   "end"
    fn case_statement(&mut self) -> Checked<()> {
        self.open_block(Symbol::Case)?;
        let selector = self.expression()?;
        let family = self.ordinal_of(&selector)?.family;
        let selector_type = selector.ty;
        let selector = self.scalar(selector)?;
        self.expect(Symbol::Of)?;
        self.end_outlined_statement();

        // The arms are filled in as they come.
        let switch = self.body()?.statements.len();
        let otherwise = self.emitter.new_label();
        let done = self.emitter.new_label();
        self.add(Action::Switch(selector, Vec::new()))?;
        self.add(Action::Goto(otherwise))?;

        let choice = |checker: &mut Self| {
            checker.operators = 0;
            let operand = checker.expression()?;
            let value = operand
                .whole_constant()
                .filter(|_| checker.types.family(operand.ty) == Some(family));
            value.ok_or_else(|| {
                checker.mismatch(
                    sentence!(ConstantFor, checker.types.describe(selector_type)),
                    &operand,
                )
            })
        };
        while !self.is_at(Symbol::Else) && !self.is_at(Symbol::End) {
            let arm = self.emitter.new_label();
            let as_statement = self.statement_for_choice();
            let choices = self.list(|checker| {
                let low = choice(checker)?;
                let high = if checker.accept(Symbol::Range)? { choice(checker)? } else { low };
                Ok(((low, high), arm))
            });
            let choices = choices.map_err(|refusal| as_statement.unwrap_or(refusal))?;
            if let Action::Switch(_, arms) = &mut self.body()?.statements[switch].action {
                arms.extend(choices);
            }

            self.expect(Symbol::Colon)?;
            self.add(Action::Label(arm))?;
            self.statement()?;
            self.add(Action::Goto(done))?;
            if !self.accept(Symbol::Semicolon)? {
                break;
            }
        }

        // Only the low word of a LongInt is compared. Labels that need more are our own addition.
        let is_long = self.width_of(selector_type) == Width::LongInt;
        if let Action::Switch(selector, arms) = &mut self.body()?.statements[switch].action
            && is_long
            && arms.iter().all(|&(range, _)| Width::Integer.holds(range))
        {
            *selector = selector.clone().wrapped(Width::Integer);
        }

        self.add(Action::Label(otherwise))?;
        if self.accept(Symbol::Else)? {
            self.statements_until(Symbol::End)?;
        } else if self.is_at(Symbol::End) {
            self.close_block()?;
        } else {
            return Err(self
                .unclosed_block()
                .unwrap_or_else(|| self.expected(sentence!(SemicolonElseOrEnd))));
        }
        self.add(Action::Label(done))
    }

    // with_statement = "with" designator { "," designator } "do" statement
    fn with_statement(&mut self) -> Checked<()> {
        let outer_scopes = self.module.scopes.len();
        self.advance()?;
        self.list(|checker| {
            checker.count_operator()?;
            let record = checker.with_record()?;
            checker.module.scopes.push(Scope::With(record));
            Ok(())
        })?;

        self.expect_before_body(Symbol::Do, false)?;
        self.statement()?;
        self.module.scopes.truncate(outer_scopes);
        Ok(())
    }

    /// A record whose address needs calculating has that done once, at the start.
    fn with_record(&mut self) -> Checked<Declared> {
        let record = self.designator(Purpose::Variable)?;
        let ty = record.ty;
        if self.types.record(ty).is_none() {
            return Err(self.mismatch(sentence!(RecordOrObject), &record));
        }

        Ok(match self.place_of_variable(record)? {
            Place::Global(offset) => Declared::new(ty, Home::Global(offset)),
            Place::Local(offset) => {
                Declared::new(ty, Home::Frame { depth: self.bodies.len() - 1, offset })
            }
            place => {
                let pointer = self.allocate_local(4)?;
                self.add(Action::Store(self.place_of(pointer), Scalar::POINTER, place.address()))?;
                Declared::new(ty, pointer).by_reference()
            }
        })
    }

    // label = name | number
    fn label(&mut self) -> Checked<(Label, Position)> {
        let (name, position) = self.label_name()?;
        match self.look_up(&name) {
            Some(Meaning::Label(label, depth)) if depth == self.depth() => Ok((label, position)),
            _ => Err(position.refuses(sentence!(NotLabel, name))),
        }
    }

    // labelled_statement = label ":" statement
    fn labelled_statement(&mut self) -> Checked<()> {
        let (label, position) = self.label()?;
        self.expect(Symbol::Colon)?;

        if !self.body()?.placed_labels.insert(label) {
            return Err(position.refuses(sentence!(LabelTwice)));
        }
        self.add(Action::Label(label))?;
        self.statement()
    }

    // goto_statement = "goto" label
    fn goto_statement(&mut self) -> Checked<()> {
        self.advance()?;
        let (label, position) = self.label()?;
        self.body()?.gotos.push((label, position));
        self.add(Action::Goto(label))
    }
}
