//! The functions of numbers whose types depend on their argument or on `{$N}`.

use super::Table;
use crate::language::sentence;
use crate::pascal::code::built_in::BuiltIn;
use crate::pascal::code::functions::{Function, RealFunction, Rounding};
use crate::pascal::code::integer::{IntegerOp, Width};
use crate::pascal::code::real::Precision;
use crate::pascal::compiler::check::operand::{Constant, Operand};
use crate::pascal::compiler::check::types::TypeId;
use crate::pascal::compiler::check::{Checked, Checker};
use crate::pascal::compiler::syntax::{Position, Switch, Symbol};
use crate::pascal::compiler::tree::Expr;

pub const ALL: Table = &[
    ("Abs", abs),
    ("ArcTan", |checker, position| real_function(checker, position, RealFunction::ArcTan)),
    ("Cos", |checker, position| real_function(checker, position, RealFunction::Cos)),
    ("Exp", |checker, position| real_function(checker, position, RealFunction::Exp)),
    ("Frac", |checker, position| real_function(checker, position, RealFunction::Frac)),
    ("Int", |checker, position| real_function(checker, position, RealFunction::Int)),
    ("Ln", |checker, position| real_function(checker, position, RealFunction::Ln)),
    ("Pi", |_, position| Ok(position.constant(TypeId::REAL, Constant::Real(std::f64::consts::PI)))),
    ("Random", random),
    ("Round", round),
    ("Sin", |checker, position| real_function(checker, position, RealFunction::Sin)),
    ("Sqr", sqr),
    ("Sqrt", |checker, position| real_function(checker, position, RealFunction::Sqrt)),
    ("Trunc", |checker, position| {
        to_whole(checker, position, Rounding::TowardsZero, Rounding::TowardsZero)
    }),
];

fn real_function(
    checker: &mut Checker,
    position: Position,
    function: RealFunction,
) -> Checked<Operand> {
    let argument = checker.only_argument()?;
    apply(checker, position, function, argument)
}

fn apply(
    checker: &Checker,
    position: Position,
    function: RealFunction,
    argument: Operand,
) -> Checked<Operand> {
    let folds = matches!(
        function,
        RealFunction::Abs | RealFunction::Sqr | RealFunction::Int | RealFunction::Frac
    );
    if folds && let Some(value) = checker.real_constant(&argument) {
        let value = function
            .apply(value, Precision::Coprocessor)
            .map_err(|_| position.refuses(sentence!(TooLarge)))?;
        return Ok(position.constant(TypeId::REAL, Constant::Real(value)));
    }

    let precision = checker.precision();
    let call = checker
        .real(argument)?
        .given_to(Function::Real(function, precision), function.nanos(precision));
    Ok(position.value(TypeId::REAL, call))
}

fn abs(checker: &mut Checker, position: Position) -> Checked<Operand> {
    let argument = checker.only_argument()?;
    if !checker.types.is_integer(argument.ty) {
        return apply(checker, position, RealFunction::Abs, argument);
    }
    if let Some(value) = argument.whole_constant() {
        return Ok(position.whole(TypeId::LITERAL, value.wrapping_abs()));
    }

    let ty = checker.signed_type(&argument);
    let function =
        Function::Abs(checker.checked_if_asked(IntegerOp::Subtract), checker.width_of(ty));
    Ok(position.value(ty, checker.scalar(argument)?.given_to(function, 1000)))
}

/// Even a constant's square wraps. `{$Q+}` does not check the square of a LongInt.
fn sqr(checker: &mut Checker, position: Position) -> Checked<Operand> {
    let argument = checker.only_argument()?;
    if !checker.types.is_integer(argument.ty) {
        return apply(checker, position, RealFunction::Sqr, argument);
    }

    let ty = checker.signed_type(&argument);
    let width = checker.width_of(ty);
    if let Some(value) = argument.whole_constant() {
        return Ok(position.whole(ty, width.wrap(value.wrapping_mul(value))));
    }

    let is_checked = checker.checks(Switch::OverflowChecks) && width != Width::LongInt;
    let op = if is_checked { IntegerOp::CheckedMultiply } else { IntegerOp::Multiply };
    Ok(position.value(ty, checker.scalar(argument)?.given_to(Function::Square(op, width), 1000)))
}

/// A half goes away from zero, except that the coprocessor takes the even neighbour.
fn round(checker: &mut Checker, position: Position) -> Checked<Operand> {
    let as_it_runs = if checker.precision() == Precision::Coprocessor {
        Rounding::HalfToEven
    } else {
        Rounding::HalfAwayFromZero
    };
    to_whole(checker, position, Rounding::HalfAwayFromZero, as_it_runs)
}

fn to_whole(
    checker: &mut Checker,
    position: Position,
    for_constants: Rounding,
    as_it_runs: Rounding,
) -> Checked<Operand> {
    let argument = checker.only_argument()?;
    if let Some(value) = checker.real_constant(&argument) {
        let whole = for_constants
            .apply(value)
            .map_err(|_| position.refuses(sentence!(TooLargeForLongInt)))?;
        return Ok(position.whole(TypeId::LITERAL, whole));
    }

    let call = checker.real(argument)?.given_to(Function::ToWhole(as_it_runs), 26_000);
    Ok(position.value(TypeId::LONG_INT, call))
}

fn random(checker: &mut Checker, position: Position) -> Checked<Operand> {
    if !checker.is_at(Symbol::Open) {
        return Ok(position.value(TypeId::REAL, Expr::built_in(BuiltIn::RandomFraction, [])));
    }
    let limit = checker.in_parentheses(|checker| checker.value_for(TypeId::WORD))?;
    Ok(position.value(TypeId::WORD, Expr::built_in(BuiltIn::RandomBelow, [limit])))
}
