//! The three loops, and which of them are only delays.

use super::designators::Purpose;
use super::{Checked, Checker};
use crate::language::sentence;
use crate::pascal::code::integer::{IntegerOp, Relation, Width};
use crate::pascal::code::memory::{BIOS_TICKS, Pointer};
use crate::pascal::compiler::syntax::Symbol;
use crate::pascal::compiler::tree::{Action, Expr, Label, Place, Scalar, Statement};

/// The labels of a loop, and where its statements start.
struct Loop {
    body: Label,
    next: Label,
    done: Label,
    first_statement: usize,
}

impl Checker {
    /// The test is at the bottom, so that a turn has only one jump.
    // while_loop = "while" condition "do" statement
    pub(super) fn while_loop(&mut self) -> Checked<()> {
        let position = self.position();
        self.advance()?;
        let condition = self.condition()?;
        let may_wait = self.has_interrupt_procedure || may_change_by_itself(&condition);
        self.expect_before_body(Symbol::Do, may_wait)?;

        let step = self.latest_step();
        let test = self.emitter.new_label();
        let turns = self.open_loop()?;
        self.add(Action::Goto(test))?;
        self.loop_body(&turns, Self::statement)?;
        self.body()?.position = position;
        self.repeat_step(step)?;
        self.add(Action::Label(test))?;
        self.add(Action::GotoIf(condition, turns.body))?;
        self.close_loop(turns)
    }

    // repeat_loop = "repeat" statements "until" condition
    pub(super) fn repeat_loop(&mut self) -> Checked<()> {
        self.open_block(Symbol::Repeat)?;
        let turns = self.open_loop()?;
        self.loop_body(&turns, |checker| checker.statements_until(Symbol::Until))?;

        let until = self.body()?.position;
        self.outline_statement(until)?;
        let condition = self.condition()?;
        self.end_outlined_statement();
        self.add(Action::GotoIf(condition.negated(), turns.body))?;
        self.close_loop(turns)
    }

    /// The limit is calculated first, and once. The loop ends when the variable equals it.
    // for_loop = "for" designator ":=" expression ( "to" | "downto" ) expression "do" statement
    pub(super) fn for_loop(&mut self) -> Checked<()> {
        let position = self.position();
        self.advance()?;
        if self.is_at(Symbol::Var) {
            return Err(self.position().refuses(sentence!(DeclarationInFor)));
        }
        let variable = self.designator(Purpose::Variable)?;
        let ty = variable.ty;
        let width = self.ordinal_of(&variable)?.width;
        let variable = self.writable(variable)?;
        let scalar = Scalar::Whole(width);

        match self.symbol() {
            Some(Symbol::In) => return Err(self.position().refuses(sentence!(ForIn))),
            _ => self.expect(Symbol::Assign)?,
        }
        let first = self.value_for(ty)?;
        let (step, is_past) = match self.symbol() {
            Some(Symbol::To) => (1, Relation::GREATER),
            Some(Symbol::Downto) => (-1, Relation::LESS),
            _ => return Err(self.expected(sentence!(ToOrDownto))),
        };
        self.advance()?;
        let last = self.value_for(ty)?;
        self.expect_before_body(Symbol::Do, false)?;

        let limit = self.temporary(width.size())?;
        self.add(Action::Store(limit.clone(), scalar, last))?;
        let start = match first {
            Expr::Integer(_) => first,
            _ => {
                let start = self.temporary(width.size())?;
                self.add(Action::Store(start.clone(), scalar, first))?;
                start.load(width)
            }
        };

        let turns = self.open_loop()?;
        self.add(Action::GotoIf(
            start.clone().compare(is_past, limit.clone().load(width)),
            turns.done,
        ))?;
        self.add(Action::Store(variable.clone(), scalar, start))?;
        let head = self.latest_step();
        self.loop_body(&turns, Self::statement)?;
        self.body()?.position = position;
        self.repeat_step(head)?;
        self.next_turn(variable, width, limit, step, &turns)?;
        self.close_loop(turns)
    }

    fn next_turn(
        &mut self,
        variable: Place,
        width: Width,
        limit: Place,
        step: i8,
        turns: &Loop,
    ) -> Checked<()> {
        if let Place::Local(offset) = limit
            && let Ok(limit) = offset.try_into()
            && variable.is_direct()
        {
            return self.add(Action::NextTurn { variable, width, limit, step, body: turns.body });
        }

        let is_last = variable.clone().load(width).compare(Relation::EQUAL, limit.load(width));
        self.add(Action::GotoIf(is_last, turns.done))?;
        self.add(Action::Increase(variable, width, Expr::Integer(step.into())))?;
        self.add(Action::Goto(turns.body))
    }

    fn open_loop(&mut self) -> Checked<Loop> {
        let [body, next, done] = [(); 3].map(|()| self.emitter.new_label());
        Ok(Loop { body, next, done, first_statement: self.body()?.statements.len() })
    }

    fn loop_body(
        &mut self,
        turns: &Loop,
        read: impl FnOnce(&mut Self) -> Checked<()>,
    ) -> Checked<()> {
        self.add(Action::Label(turns.body))?;
        self.body()?.loops.push([turns.done, turns.next]);
        read(self)?;
        self.body()?.loops.pop();
        self.add(Action::Label(turns.next))
    }

    fn close_loop(&mut self, turns: Loop) -> Checked<()> {
        let length = self.body()?.statements.len() - turns.first_statement;
        self.spend(length / 4)?;

        let statements = &mut self.body()?.statements[turns.first_statement..];
        if statements.iter().all(|statement| only_counts(statement, &turns)) {
            for statement in statements {
                statement.is_delay = true;
            }
        }
        self.add(Action::Label(turns.done))
    }
}

/// Whether it calls something, or reads at a fixed address as `Mem` does.
fn may_change_by_itself(condition: &Expr) -> bool {
    match condition {
        Expr::Load(Place::At(pointer, _), _) => matches!(**pointer, Expr::Integer(_)),
        Expr::Not(inner) | Expr::Among(inner, _) => may_change_by_itself(inner),
        Expr::Calculate(_, _, pair) | Expr::Compare(_, pair) | Expr::And(pair) | Expr::Or(pair) => {
            pair.iter().any(may_change_by_itself)
        }
        other => other.has_call(),
    }
}

/// Whether a statement can be part of a loop that was written as a delay.
fn only_counts(statement: &Statement, turns: &Loop) -> bool {
    match &statement.action {
        _ if statement.is_delay => true,
        Action::Label(_) | Action::Goto(_) | Action::Explain(_) | Action::NextTurn { .. } => true,
        Action::Increase(place, _, amount) => {
            is_variable(place) && matches!(amount, Expr::Integer(_))
        }
        Action::Store(place, _, value) => is_variable(place) && is_count(value),
        // Any other jump is an `if`, and so a decision.
        Action::GotoIf(condition, label) => {
            [turns.body, turns.done].contains(label) && is_test_of_counts(condition)
        }
        _ => false,
    }
}

/// A variable of its own, which may be a `var` parameter or an enclosing routine's, or the
/// BIOS's count of ticks.
fn is_variable(place: &Place) -> bool {
    match place {
        Place::At(pointer, _) => match **pointer {
            Expr::InStack(_) | Expr::Load(Place::Local(1..), _) => true,
            Expr::Guarded(ref address, ..) => is_variable(&Place::at((**address).clone())),
            Expr::Integer(address) => Pointer::from(address).linear() == BIOS_TICKS.linear(),
            _ => false,
        },
        place => place.is_direct(),
    }
}

/// A constant, a variable, or one of those moved on by a constant.
fn is_count(value: &Expr) -> bool {
    use IntegerOp::{Add, CheckedAdd, CheckedSubtract, Subtract};
    match value {
        Expr::Integer(_) => true,
        Expr::Load(place, Scalar::Whole(_)) => is_variable(place),
        Expr::Checked(value, _) => is_count(value),
        Expr::Calculate(Add | Subtract | CheckedAdd | CheckedSubtract, _, pair) => {
            is_count(&pair[0]) && matches!(pair[1], Expr::Integer(_))
        }
        _ => false,
    }
}

fn is_test_of_counts(condition: &Expr) -> bool {
    match condition {
        Expr::Not(inner) => is_test_of_counts(inner),
        Expr::Compare(_, pair) => pair.iter().all(is_count),
        other => is_count(other),
    }
}
