//! The routines that take any ordinal type, or any string or set.

use super::{Table, procedure};
use crate::language::sentence;
use crate::pascal::code::built_in::BuiltIn;
use crate::pascal::code::integer::{IntegerOp, Width};
use crate::pascal::code::program::Bounds;
use crate::pascal::code::time::INSTRUCTION;
use crate::pascal::compiler::check::operand::Operand;
use crate::pascal::compiler::check::types::{Family, Ordinal, Type, TypeId};
use crate::pascal::compiler::check::{Checked, Checker};
use crate::pascal::compiler::syntax::{Position, Switch, Symbol};
use crate::pascal::compiler::tree::{Action, Expr, Place, Scalar};

pub const ALL: Table = &[
    ("Chr", |checker, position| {
        Ok(position.value(TypeId::CHAR, whole_argument(checker)?.wrapped(Width::Byte)))
    }),
    ("Concat", concat),
    ("Dec", |checker, position| increase(checker, position, IntegerOp::Subtract)),
    ("Exclude", |checker, position| change_set(checker, position, false)),
    ("Hi", |checker, position| byte_of(checker, position, 8)),
    ("Inc", |checker, position| increase(checker, position, IntegerOp::Add)),
    ("Include", |checker, position| change_set(checker, position, true)),
    ("Length", length),
    ("Lo", |checker, position| byte_of(checker, position, 0)),
    ("Odd", |checker, position| {
        Ok(position
            .value(TypeId::BOOLEAN, fold(whole_argument(checker)?, IntegerOp::And, Width::Byte, 1)))
    }),
    ("Ord", ord),
    ("Pred", |checker, position| neighbour(checker, position, IntegerOp::Subtract)),
    ("Succ", |checker, position| neighbour(checker, position, IntegerOp::Add)),
    ("Swap", swap),
];

fn whole_argument(checker: &mut Checker) -> Checked<Expr> {
    checker.in_parentheses(|checker| checker.value_for(TypeId::LONG_INT))
}

/// An operation with a constant, done now if `left` is one too. It must be one that cannot fail.
pub fn fold(left: Expr, op: IntegerOp, width: Width, right: i32) -> Expr {
    match left {
        Expr::Integer(left) => Expr::Integer(op.apply(left, right, width).unwrap_or_default()),
        left => left.calculate(op, width, Expr::Integer(right)),
    }
}

/// A whole number of type `ty`. If it is a constant, its range is its value.
pub fn whole_number(position: Position, ty: TypeId, value: Expr) -> Operand {
    position.value(if matches!(value, Expr::Integer(_)) { TypeId::LITERAL } else { ty }, value)
}

fn byte_of(checker: &mut Checker, position: Position, shift: i32) -> Checked<Operand> {
    let shifted = fold(whole_argument(checker)?, IntegerOp::ShiftRight, Width::Word, shift);
    Ok(whole_number(position, TypeId::BYTE, shifted.wrapped(Width::Byte)))
}

fn swap(checker: &mut Checker, position: Position) -> Checked<Operand> {
    Ok(match whole_argument(checker)? {
        Expr::Integer(value) => position.whole(TypeId::LITERAL, (value as u16).swap_bytes().into()),
        value => {
            position.value(TypeId::WORD, Expr::built_in(BuiltIn::Swap, [value]).taking(INSTRUCTION))
        }
    })
}

/// It has the range of its argument.
fn ord(checker: &mut Checker, position: Position) -> Checked<Operand> {
    let argument = checker.only_argument()?;
    let Ordinal { family, range, .. } = checker.ordinal_of(&argument)?;
    if family == Family::Integer {
        return Ok(whole_number(position, argument.ty, checker.scalar(argument)?));
    }

    let ordinal = Ordinal::spanning(Family::Integer, range);
    let value = match family {
        Family::Boolean => checker.convert(argument, TypeId::BOOLEAN)?,
        _ => checker.scalar(argument)?,
    };
    Ok(whole_number(position, checker.types.add(Type::Ordinal(ordinal)), value))
}

fn neighbour(checker: &mut Checker, position: Position, op: IntegerOp) -> Checked<Operand> {
    let argument = checker.only_argument()?;
    let Ordinal { family, width, .. } = checker.ordinal_of(&argument)?;
    let ty = if family == Family::Integer { checker.class_of(&argument) } else { argument.ty };

    Ok(match checker.scalar(argument)? {
        constant @ Expr::Integer(_) if family == Family::Integer => {
            whole_number(position, ty, fold(constant, op, Width::LongInt, 1))
        }
        constant @ Expr::Integer(_) => position.value(ty, fold(constant, op, width, 1)),
        value => position
            .value(ty, value.calculate(checker.checked_if_asked(op), width, Expr::Integer(1))),
    })
}

/// Inc and Dec. A pointer moves by the size of what it points to, within its segment.
fn increase(checker: &mut Checker, position: Position, op: IntegerOp) -> Checked<Operand> {
    checker.expect(Symbol::Open)?;
    let variable = checker.variable()?;
    let amount = checker.optional_value(TypeId::LONG_INT, 1)?;
    checker.expect(Symbol::Close)?;

    let (ordinal, step) = match checker.types[variable.ty] {
        Type::Pointer(target) => (
            Ordinal::spanning(Family::Integer, Width::Word.range()),
            checker.types.size(target).into(),
        ),
        _ => (checker.ordinal_of(&variable)?, 1),
    };
    let Ordinal { range, width, family } = ordinal;
    let amount = checker.as_meant(amount, range);
    let step: i32 = if op == IntegerOp::Add { step } else { -step };
    let amount =
        if step == 1 { amount } else { fold(amount, IntegerOp::Multiply, Width::LongInt, step) };
    let target = checker.writable(variable.clone())?;
    checker.note_assignment(&target, position);
    let place = checker.place_to_read(variable)?;

    // It wraps first, so `{$R+}` sees only a value that leaves a subrange. `{$Q+}` sees nothing, and
    // counters of bytes and words were meant to wrap.
    let may_leave_range =
        checker.checks(Switch::RangeChecks) && range != width.range() && family != Family::Boolean;
    let may_overflow = checker.is_implied(Switch::OverflowChecks)
        && matches!(width, Width::Integer | Width::LongInt);
    if !may_leave_range && !may_overflow {
        checker.add(Action::Increase(place, width, amount))?;
        return Ok(position.nothing());
    }

    let place = checker.pin(place)?;
    let add = if may_overflow { IntegerOp::CheckedAdd } else { IntegerOp::Add };
    let sum = place.clone().load(width).calculate(add, width, amount);
    let bounds = Bounds { low: range.0, high: range.1, are_chars: family == Family::Char };
    checker.add(Action::Store(
        place,
        Scalar::Whole(width),
        Expr::Checked(Box::new(sum), bounds),
    ))?;
    Ok(position.nothing())
}

fn length(checker: &mut Checker, position: Position) -> Checked<Operand> {
    let argument = checker.only_argument()?;
    if let Some(text) = checker.constant_text(&argument) {
        return Ok(position.whole(TypeId::LITERAL, text.len() as i32));
    }
    Ok(position.value(TypeId::BYTE, Place::at(checker.string(argument)?).load(Width::Byte)))
}

fn concat(checker: &mut Checker, position: Position) -> Checked<Operand> {
    checker.in_parentheses(|checker| {
        let mut sum = Operand { position, ..checker.expression()? };
        while checker.accept(Symbol::Comma)? {
            checker.count_operator()?;
            let next = checker.expression()?;
            sum = checker.concatenation(sum, next)?;
        }
        Ok(sum)
    })
}

fn change_set(checker: &mut Checker, position: Position, is_member: bool) -> Checked<Operand> {
    checker.expect(Symbol::Open)?;
    let set = checker.variable()?;
    let Type::Set(base) = checker.types[set.ty] else {
        return Err(checker.mismatch(sentence!(SetVariable), &set));
    };
    checker.writable(set.clone())?;
    let element = checker.next_value(base)?;
    checker.expect(Symbol::Close)?;

    let [address, first, count] = checker.stored_set(set)?;
    procedure(
        position,
        Expr::built_in(
            BuiltIn::ChangeSet,
            [element, address, first, count, u16::from(is_member).into()],
        ),
    )
}
