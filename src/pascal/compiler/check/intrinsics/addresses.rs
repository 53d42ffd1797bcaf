//! The functions that ask where a thing is, how large it is, or what range it has.

use super::Table;
use super::ordinals::{fold, whole_number};
use crate::language::sentence;
use crate::pascal::code::built_in::BuiltIn;
use crate::pascal::code::integer::{IntegerOp, Width};
use crate::pascal::code::memory::Pointer;
use crate::pascal::compiler::check::designators::Purpose;
use crate::pascal::compiler::check::operand::Operand;
use crate::pascal::compiler::check::scopes::Meaning;
use crate::pascal::compiler::check::types::{Family, Type, TypeId};
use crate::pascal::compiler::check::{Checked, Checker};
use crate::pascal::compiler::syntax::{Position, Symbol};
use crate::pascal::compiler::tree::{Expr, Place, Scalar};

pub const ALL: Table = &[
    ("Addr", |checker, position| Ok(position.value(TypeId::POINTER, address(checker)?))),
    ("Assigned", assigned),
    ("High", |checker, position| bound(checker, position, true)),
    ("Low", |checker, position| bound(checker, position, false)),
    ("Mem", |checker, position| memory(checker, position, TypeId::BYTE)),
    ("MemL", |checker, position| memory(checker, position, TypeId::LONG_INT)),
    ("MemW", |checker, position| memory(checker, position, TypeId::WORD)),
    ("Ofs", |checker, position| {
        Ok(position.value(TypeId::WORD, address(checker)?.wrapped(Width::Word)))
    }),
    ("Port", |checker, position| port(checker, position, TypeId::BYTE)),
    ("PortW", |checker, position| port(checker, position, TypeId::WORD)),
    ("Ptr", ptr),
    ("Seg", |checker, position| {
        Ok(position.value(
            TypeId::WORD,
            fold(address(checker)?, IntegerOp::ShiftRight, Width::LongInt, 16),
        ))
    }),
    ("SizeOf", size_of),
    ("TypeOf", type_of),
];

fn address(checker: &mut Checker) -> Checked<Expr> {
    let target = checker.in_parentheses(Checker::routine_or_variable)?;
    match target.whole_constant() {
        Some(routine) if target.ty == TypeId::NOTHING => Ok(Expr::Integer(routine)),
        _ => Ok(checker.place_of_variable(target)?.constant_address()),
    }
}

fn assigned(checker: &mut Checker, position: Position) -> Checked<Operand> {
    let pointer = checker.in_parentheses(Checker::variable)?;
    if checker.types.scalar(pointer.ty) != Some(Scalar::POINTER) {
        return Err(checker.mismatch(sentence!(PointerOrProcedural), &pointer));
    }
    Ok(position.value(TypeId::BOOLEAN, checker.scalar(pointer)?.differs_from_zero()))
}

fn ptr(checker: &mut Checker, position: Position) -> Checked<Operand> {
    let pointer = checker.in_parentheses(|checker| segment_and_offset(checker, Symbol::Comma))?;
    Ok(position.value(TypeId::POINTER, pointer))
}

fn memory(checker: &mut Checker, position: Position, ty: TypeId) -> Checked<Operand> {
    checker.expect(Symbol::OpenBracket)?;
    let address = segment_and_offset(checker, Symbol::Colon)?;
    checker.expect(Symbol::CloseBracket)?;
    Ok(position.variable(ty, Place::at(address)))
}

/// A port looks like a variable, but can only be read or assigned to.
fn port(checker: &mut Checker, position: Position, ty: TypeId) -> Checked<Operand> {
    checker.expect(Symbol::OpenBracket)?;
    let number = checker.value_for(TypeId::LONG_INT)?;
    checker.expect(Symbol::CloseBracket)?;

    checker.touches_hardware.set(true);
    let is_assigned = checker.accept(Symbol::Assign)?;
    Ok(match (is_assigned, ty == TypeId::WORD) {
        (false, false) => position.value(ty, Expr::built_in(BuiltIn::ReadPort, [number])),
        (false, true) => position.value(ty, Expr::built_in(BuiltIn::ReadPortWord, [number])),
        (true, false) => position.value(
            TypeId::NOTHING,
            Expr::built_in(
                BuiltIn::WritePort,
                [number, checker.wrapping(|checker| checker.value_for(ty))?],
            ),
        ),
        (true, true) => position.value(
            TypeId::NOTHING,
            Expr::built_in(
                BuiltIn::WritePortWord,
                [number, checker.wrapping(|checker| checker.value_for(ty))?],
            ),
        ),
    })
}

fn segment_and_offset(checker: &mut Checker, separator: Symbol) -> Checked<Expr> {
    checker.touches_hardware.set(true);
    let segment = checker.value_for(TypeId::LONG_INT)?;
    checker.expect(separator)?;
    let offset = checker.wrapping(|checker| checker.value_for(TypeId::LONG_INT))?;

    let array = Box::new(Place::at(fold(segment, IntegerOp::ShiftLeft, Width::LongInt, 16)));
    Ok(match offset {
        Expr::Integer(offset) => array.plus(offset).constant_address(),
        index => Place::Element { array, index: Box::new(index), scale: 1, offset: 0 }.address(),
    })
}

/// A type's name or a variable, in parentheses. For a type, the operand is only a stand-in.
fn type_or_variable(checker: &mut Checker) -> Checked<Operand> {
    checker.in_parentheses(|checker| {
        let position = checker.position();
        let meaning = if checker.is_at_name() {
            checker.meaning()?
        } else {
            Meaning::Type(checker.type_name()?)
        };
        match meaning {
            Meaning::Type(ty) if !checker.is_at(Symbol::Open) => Ok(position.whole(ty, 0)),
            meaning => checker.designator_from(meaning, position, Purpose::Variable),
        }
    })
}

fn open_high(operand: &Operand) -> Option<Expr> {
    Some(operand.as_variable()?.high.clone()?.load(Width::Word))
}

/// The address of an object's table of methods: its own if it is a variable, else its type's.
fn method_table(checker: &Checker, operand: &Operand) -> Option<Expr> {
    let object = checker.types.record(operand.ty)?;
    let field = object.table_field?;
    let Some(variable) = operand.as_variable() else {
        return Some(Pointer::global(object.table).into());
    };

    let index = Box::new(variable.place.clone().plus(field.into()).load(Width::Word));
    Some(Place::Element { array: Box::new(Place::Global(0)), index, scale: 1, offset: 0 }.address())
}

fn size_of(checker: &mut Checker, position: Position) -> Checked<Operand> {
    let operand = type_or_variable(checker)?;
    let size = match (open_high(&operand), method_table(checker, &operand)) {
        (Some(high), _) => {
            let element = if let Type::OpenArray(element) = checker.types[operand.ty] {
                element
            } else {
                TypeId::CHAR
            };
            let count = fold(high, IntegerOp::Add, Width::Word, 1);
            fold(count, IntegerOp::Multiply, Width::Word, checker.types.size(element).into())
        }
        (_, Some(table)) if operand.as_variable().is_some() => Place::at(table).load(Width::Word),
        _ => checker.types.size(operand.ty).into(),
    };
    Ok(whole_number(position, TypeId::WORD, size))
}

fn type_of(checker: &mut Checker, position: Position) -> Checked<Operand> {
    let operand = type_or_variable(checker)?;
    let table = method_table(checker, &operand)
        .ok_or_else(|| checker.mismatch(sentence!(VirtualObject), &operand))?;
    Ok(position.value(TypeId::POINTER, table))
}

fn bound(checker: &mut Checker, position: Position, is_high: bool) -> Checked<Operand> {
    let operand = type_or_variable(checker)?;
    if let Some(high) = open_high(&operand) {
        return Ok(whole_number(position, TypeId::WORD, if is_high { high } else { 0.into() }));
    }

    let (ty, (low, high)) = match checker.types[operand.ty] {
        Type::Ordinal(ordinal) => (operand.ty, ordinal.range),
        Type::Array { index, index_type, .. } => (index_type, index.range),
        Type::String(capacity) => (TypeId::LITERAL, (0, capacity.into())),
        _ => return Err(checker.mismatch(sentence!(TypeWithBounds), &operand)),
    };
    let ty = if checker.types.family(ty) == Some(Family::Integer) { TypeId::LITERAL } else { ty };
    Ok(position.whole(ty, if is_high { high } else { low }))
}
