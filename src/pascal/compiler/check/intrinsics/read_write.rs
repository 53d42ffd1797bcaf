//! Read, Write, Str and Val. Each argument becomes a call of the routine for its type.

use super::{Table, procedure};
use crate::language::sentence;
use crate::pascal::code::built_in::BuiltIn;
use crate::pascal::code::integer::Width;
use crate::pascal::code::memory::Pointer;
use crate::pascal::code::real::Precision;
use crate::pascal::compiler::check::operand::Operand;
use crate::pascal::compiler::check::types::{Type, TypeId};
use crate::pascal::compiler::check::{Checked, Checker};
use crate::pascal::compiler::syntax::{Position, Switch, Symbol};
use crate::pascal::compiler::tree::{Expr, Place};

pub const ALL: Table = &[
    ("Read", |checker, position| transfer(checker, position, Direction::Read, false)),
    ("ReadLn", |checker, position| transfer(checker, position, Direction::Read, true)),
    ("Str", str),
    ("Val", val),
    ("Write", |checker, position| transfer(checker, position, Direction::Write, false)),
    ("WriteLn", |checker, position| transfer(checker, position, Direction::Write, true)),
];

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Read,
    Write,
}

fn transfer(
    checker: &mut Checker,
    position: Position,
    direction: Direction,
    ends_line: bool,
) -> Checked<Operand> {
    let mut file_type = TypeId::TEXT;
    let mut file = match direction {
        Direction::Read => checker.standard_input(),
        Direction::Write => Place::Global(checker.emitter.program.system.output.offset),
    };

    if checker.accept(Symbol::Open)? {
        let mut is_first = true;
        let mut file_effort = 0;
        checker.list(|checker| {
            let effort_before = checker.effort_so_far();
            let frame_used = checker.body()?.frame_used;
            let item = if direction == Direction::Read {
                checker.variable()?
            } else {
                checker.expression()?
            };
            if std::mem::take(&mut is_first) && checker.types.is_file(item.ty) {
                file_type = item.ty;
                file_effort = checker.effort_so_far() - effort_before;
                file = checker.pin(checker.place_of_variable(item)?)?;
                return Ok(());
            }

            // Each item gets a copy of the file's expression.
            checker.spend(file_effort)?;
            transfer_item(checker, direction, file_type, file.clone().address(), item)?;
            checker.body()?.frame_used = frame_used;
            Ok(())
        })?;
        checker.expect(Symbol::Close)?;
    }

    let file = file.address();
    let last_call = match (direction, ends_line) {
        (_, true) if file_type != TypeId::TEXT => {
            return Err(position.refuses(sentence!(NotTextFile)));
        }
        _ if file_type != TypeId::TEXT => 0.into(),
        (Direction::Read, true) => Expr::built_in(BuiltIn::SkipLine, [file]),
        (Direction::Write, true) => Expr::built_in(BuiltIn::WriteLineEnd, [file]),
        (_, false) => Expr::built_in(BuiltIn::EndTextStatement, [file]),
    };
    procedure(position, checker.io_checked(last_call))
}

fn transfer_item(
    checker: &mut Checker,
    direction: Direction,
    file_type: TypeId,
    file: Expr,
    item: Operand,
) -> Checked<()> {
    let Type::File(component) = checker.types[file_type] else {
        return if direction == Direction::Read {
            read_text(checker, file, item)
        } else {
            write_text(checker, file, item)
        };
    };

    if !checker.types.are_identical(component, item.ty) {
        return Err(
            checker.mismatch(sentence!(FilesType, checker.types.describe(component)), &item)
        );
    }
    let transfer =
        if direction == Direction::Read { BuiltIn::BlockRead } else { BuiltIn::BlockWrite };
    let variable = checker.place_of_variable(item)?.address();
    checker.evaluate(Expr::built_in(transfer, [file, variable, 1.into(), Pointer::NIL.into()]))
}

/// What may follow a value: `:width`, and for a real `:decimals`.
fn field(checker: &mut Checker, value: &Operand) -> Checked<[Expr; 2]> {
    let is_real = checker.types.is_real(value.ty);
    let mut width =
        Expr::Integer(if is_real { checker.precision().full_width().into() } else { 0 });
    let mut decimals = Expr::Integer(-1);

    if checker.accept(Symbol::Colon)? {
        width = checker.value_for(TypeId::LONG_INT)?;
        if checker.is_at(Symbol::Colon) && !is_real {
            return Err(checker.mismatch(sentence!(RealWithDecimals), value));
        }
        if checker.accept(Symbol::Colon)? {
            decimals = checker.value_for(TypeId::LONG_INT)?;
        }
    }
    Ok([width, decimals])
}

/// Tells a routine which arithmetic is in use.
fn uses_coprocessor(checker: &Checker) -> Expr {
    u16::from(checker.precision() == Precision::Coprocessor).into()
}

fn is_zero_ended(checker: &Checker, ty: TypeId) -> bool {
    checker.is_on(Switch::ExtendedSyntax)
        && (checker.types.is_pchar(ty) || checker.types.is_zero_based_text(ty))
}

fn write_text(checker: &mut Checker, file: Expr, value: Operand) -> Checked<()> {
    let [width, decimals] = field(checker, &value)?;
    let ty = value.ty;
    let types = &checker.types;

    let call = if types.is_integer(ty) {
        Expr::built_in(BuiltIn::WriteInteger, [file, checker.scalar(value)?, width])
    } else if types.is_real(ty) {
        Expr::built_in(
            BuiltIn::WriteReal,
            [file, checker.real(value)?, width, decimals, uses_coprocessor(checker)],
        )
        .taking(400_000)
    } else if types.is_boolean(ty) {
        Expr::built_in(BuiltIn::WriteBoolean, [file, checker.scalar(value)?, width])
    } else if types.is_char(ty) {
        Expr::built_in(BuiltIn::WriteChar, [file, checker.scalar(value)?, width])
    } else if is_zero_ended(checker, ty) {
        Expr::built_in(
            BuiltIn::WriteZeroEnded,
            [file, checker.convert(value, TypeId::PCHAR)?, width],
        )
    } else if types.is_textual(ty) {
        Expr::built_in(BuiltIn::WriteString, [file, checker.string(value)?, width])
    } else {
        return Err(checker.mismatch(sentence!(Writable), &value));
    };
    checker.evaluate(call)
}

fn read_text(checker: &mut Checker, file: Expr, variable: Operand) -> Checked<()> {
    let position = variable.position;
    let ty = variable.ty;
    let size = checker.types.size(ty);

    let value = match checker.types[ty] {
        _ if checker.types.is_integer(ty) => {
            position.value(TypeId::LONG_INT, Expr::built_in(BuiltIn::ReadInteger, [file]))
        }
        _ if checker.types.is_char(ty) => {
            position.value(TypeId::CHAR, Expr::built_in(BuiltIn::ReadChar, [file]))
        }
        Type::Real(_) => position.value(
            TypeId::REAL,
            Expr::built_in(BuiltIn::ReadReal, [file, uses_coprocessor(checker)]),
        ),
        Type::String(_) => {
            let open_high = variable.as_variable().and_then(|variable| variable.high.clone());
            let capacity = open_high.map_or((size - 1).into(), |high| high.load(Width::Word));
            let place = checker.writable(variable)?;
            checker.note_assignment(&place, position);
            let string = place.address();
            return checker.evaluate(Expr::built_in(BuiltIn::ReadString, [file, string, capacity]));
        }
        Type::Array { .. } if is_zero_ended(checker, ty) => {
            let array = checker.writable(variable)?.address();
            return checker.evaluate(Expr::built_in(
                BuiltIn::ReadZeroEnded,
                [file, array, (size - 1).into()],
            ));
        }
        _ => {
            return Err(checker.mismatch(sentence!(Readable), &variable));
        }
    };
    checker.assign(variable, value)
}

fn str(checker: &mut Checker, position: Position) -> Checked<Operand> {
    checker.expect(Symbol::Open)?;
    let number = checker.expression()?;
    let [width, decimals] = field(checker, &number)?;
    checker.expect(Symbol::Comma)?;
    let target = checker.variable()?;
    checker.expect(Symbol::Close)?;

    let text = if checker.types.is_integer(number.ty) {
        Expr::built_in(BuiltIn::StrInteger, [checker.scalar(number)?, width])
    } else {
        Expr::built_in(
            BuiltIn::StrReal,
            [checker.real(number)?, width, decimals, uses_coprocessor(checker)],
        )
        .taking(400_000)
    };
    let text = text.storing_in(checker.temporary(256)?);

    if checker.types.is_zero_based_text(target.ty) {
        return procedure(
            position,
            Expr::built_in(BuiltIn::StoreZeroEnded, [checker.writable(target)?.address(), text]),
        );
    }
    checker.assign(target, position.value(TypeId::STRING, text))?;
    Ok(position.nothing())
}

fn val(checker: &mut Checker, position: Position) -> Checked<Operand> {
    checker.expect(Symbol::Open)?;
    let text = checker.expression()?;
    let text = if is_zero_ended(checker, text.ty) {
        Expr::built_in(BuiltIn::StringOfPChar, [checker.convert(text, TypeId::PCHAR)?])
            .storing_in(checker.temporary(256)?)
    } else {
        checker.string(text)?
    };
    checker.expect(Symbol::Comma)?;
    let target = checker.variable()?;
    checker.expect(Symbol::Comma)?;
    let code = checker.word_variable()?;
    checker.expect(Symbol::Close)?;

    let value = if checker.types.is_real(target.ty) {
        position.value(
            TypeId::REAL,
            Expr::built_in(BuiltIn::ValReal, [text, code, uses_coprocessor(checker)]),
        )
    } else {
        position.value(TypeId::LONG_INT, Expr::built_in(BuiltIn::ValInteger, [text, code]))
    };
    checker.assign(target, value)?;
    Ok(position.nothing())
}
