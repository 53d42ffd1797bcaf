//! Leaving a loop, a routine or the program.

use super::{Table, procedure};
use crate::language::sentence;
use crate::pascal::code::built_in::BuiltIn;
use crate::pascal::compiler::check::headings::RoutineKind;
use crate::pascal::compiler::check::operand::Operand;
use crate::pascal::compiler::check::types::TypeId;
use crate::pascal::compiler::check::{Checked, Checker};
use crate::pascal::compiler::syntax::{Position, Symbol};
use crate::pascal::compiler::tree::{Action, Expr};

pub const ALL: Table = &[
    ("Break", |checker, position| leave_loop(checker, position, 0)),
    ("Continue", |checker, position| leave_loop(checker, position, 1)),
    ("Exit", exit),
    ("Fail", fail),
    ("Halt", |checker, position| {
        procedure(position, Expr::built_in(BuiltIn::Halt, [code(checker)?]))
    }),
    ("RunError", |checker, position| {
        procedure(position, Expr::built_in(BuiltIn::RunError, [code(checker)?]))
    }),
];

fn leave_loop(checker: &mut Checker, position: Position, which_label: usize) -> Checked<Operand> {
    let Some(labels) = checker.body()?.loops.last().copied() else {
        return Err(position.refuses(sentence!(NoLoop)));
    };
    checker.add(Action::Goto(labels[which_label]))?;
    Ok(position.nothing())
}

fn exit(checker: &mut Checker, position: Position) -> Checked<Operand> {
    if checker.is_at(Symbol::Open) {
        return Err(checker.exit_with_value()?);
    }
    let exit = checker.body()?.exit;
    checker.add(Action::Goto(exit))?;
    Ok(position.nothing())
}

fn fail(checker: &mut Checker, position: Position) -> Checked<Operand> {
    let routine = checker.body()?.routine;
    if checker.heading(routine).kind != RoutineKind::Constructor {
        return Err(position.refuses(sentence!(StrayFail)));
    }
    checker.evaluate(Expr::built_in(BuiltIn::Destroy, checker.object_arguments(routine)))?;
    exit(checker, position)
}

fn code(checker: &mut Checker) -> Checked<Expr> {
    if !checker.is_at(Symbol::Open) {
        return Ok(0.into());
    }
    checker.in_parentheses(|checker| checker.value_for(TypeId::LONG_INT))
}
