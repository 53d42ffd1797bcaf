//! New, Dispose and FillChar.

use super::{Table, procedure};
use crate::language::sentence;
use crate::pascal::code::built_in::{BuiltIn, ON_HEAP};
use crate::pascal::code::memory::Pointer;
use crate::pascal::compiler::check::calls::Receiver;
use crate::pascal::compiler::check::designators::Purpose;
use crate::pascal::compiler::check::headings::RoutineKind;
use crate::pascal::compiler::check::operand::{Form, Operand};
use crate::pascal::compiler::check::scopes::Meaning;
use crate::pascal::compiler::check::types::{Type, TypeId};
use crate::pascal::compiler::check::{Checked, Checker};
use crate::pascal::compiler::syntax::{Position, Symbol};
use crate::pascal::compiler::tree::Expr;

pub const ALL: Table = &[("Dispose", dispose), ("FillChar", fill_char), ("New", new)];

fn target_of(checker: &Checker, pointer: &Operand) -> Checked<TypeId> {
    match checker.types[pointer.ty] {
        Type::Pointer(target) => Ok(target),
        _ => Err(checker.mismatch(sentence!(APointer), pointer)),
    }
}

/// With a pointer type in place of a variable, it is a function.
fn new(checker: &mut Checker, position: Position) -> Checked<Operand> {
    checker.expect(Symbol::Open)?;
    let start = checker.position();
    let pointer = match checker.meaning()? {
        Meaning::Type(ty) if !checker.is_at(Symbol::Open) => start.whole(ty, 0),
        meaning => checker.designator_from(meaning, start, Purpose::Variable)?,
    };
    let target = target_of(checker, &pointer)?;

    // A constructor that is given no object takes the memory itself.
    let block = if checker.accept(Symbol::Comma)? {
        let table = checker.types.record(target).unwrap_or_default().table;
        special_method(
            checker,
            target,
            RoutineKind::Constructor,
            Receiver { address: Pointer::NIL.into(), table, virtual_in: None },
        )?
    } else {
        Expr::built_in(BuiltIn::Allocate, [checker.types.size(target).into()]).taking(40_000)
    };
    checker.outline_allocation(target)?;
    checker.expect(Symbol::Close)?;

    let block = position.value(pointer.ty, block);
    if pointer.whole_constant().is_some() {
        return Ok(block);
    }
    checker.assign(pointer, block)?;
    Ok(position.nothing())
}

fn dispose(checker: &mut Checker, position: Position) -> Checked<Operand> {
    checker.expect(Symbol::Open)?;
    let pointer = checker.expression()?;
    let target = target_of(checker, &pointer)?;
    let address = checker.scalar(pointer)?;

    let call = if checker.accept(Symbol::Comma)? {
        let virtual_in = checker.types.record(target).and_then(|object| object.table_field);
        special_method(
            checker,
            target,
            RoutineKind::Destructor,
            Receiver { address, table: ON_HEAP, virtual_in },
        )?
    } else {
        Expr::built_in(BuiltIn::Free, [address, checker.types.size(target).into()]).taking(40_000)
    };
    checker.expect(Symbol::Close)?;
    procedure(position, call)
}

fn special_method(
    checker: &mut Checker,
    object: TypeId,
    kind: RoutineKind,
    receiver: Receiver,
) -> Checked<Expr> {
    let position = checker.position();
    let method = checker.method_of(object)?;
    match checker.call(method, Some(receiver), position, Purpose::Statement)?.form {
        Form::Value(call) if checker.heading(method).kind == kind => Ok(call),
        _ if kind == RoutineKind::Constructor => {
            Err(position.refuses(sentence!(ExpectedConstructor)))
        }
        _ => Err(position.refuses(sentence!(ExpectedDestructor))),
    }
}

fn fill_char(checker: &mut Checker, position: Position) -> Checked<Operand> {
    checker.expect(Symbol::Open)?;
    let start = checker.any_variable()?;
    let count = checker.next_value(TypeId::WORD)?;
    checker.expect(Symbol::Comma)?;
    let value = checker.expression()?;
    checker.ordinal_of(&value)?;
    checker.expect(Symbol::Close)?;
    procedure(position, Expr::built_in(BuiltIn::FillBytes, [start, count, checker.scalar(value)?]))
}
