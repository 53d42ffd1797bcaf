//! Each instruction is written once, and compiled in a version for each usual size and shape of its
//! operands. So it has little to decide while it runs.
//!
//! The lists of shapes only trade speed against the engine's size. Each ends in one that suits all.

use super::shapes::*;
use crate::pascal::code::instructions::Size::{Byte, Long, Word};
use crate::pascal::code::instructions::{Op, Work, Work::*};
use crate::pascal::code::integer::{IntegerOp::*, Width};
use crate::pascal::code::real::{Precision::*, RealOp};

const PLACES: &[Shape] = &[SIMPLE, FIELD, GLOBAL, LOCAL, POINTED, OUTER, VALUE];
const SOURCES: &[Shape] = &[CONSTANT, SIMPLE, NARROW, FIELD, GLOBAL, LOCAL, POINTED, OUTER, ANY];
const COMPARED: &[Shape] = &[SIMPLE, NARROW, FIELD, GLOBAL, LOCAL, POINTED, VALUE];
const NUMBERS: &[Shape] = &[SIMPLE, NARROW, VALUE];
const REALS: &[Shape] = &[SIMPLE, REAL, GLOBAL, POINTED, VALUE];
const FEW_REALS: &[Shape] = &[SIMPLE, REAL, VALUE];
const ARGUMENTS: &[Shape] = &[CONSTANT, SIMPLE, LOCAL_ADDRESS, ANY];
const FEW: &[Shape] = &[SIMPLE, VALUE];
const ONE: &[Shape] = &[ANY];

/// Each of a family's works has a version for each combination of its operands' shapes.
#[rustfmt::skip]
const FAMILIES: &[(&[Work], [&[Shape]; 3])] = &[
    (&[Move(Byte), Move(Word), Move(Long)], [PLACES, SOURCES, ONE]),
    (&[Update(Add, Byte), Update(Add, Word), Update(Add, Long), Update(Subtract, Byte), Update(Subtract, Word), Update(Subtract, Long)],
        [&[SIMPLE, GLOBAL, POINTED, VALUE], ONE, &[CONSTANT, SIMPLE, NARROW, POINTED, VALUE]]),
    (&[Calculate(Add, Word), Calculate(Subtract, Word), Calculate(Multiply, Word),
        Calculate(Add, Long), Calculate(Subtract, Long), Calculate(Multiply, Long)],
        [FEW, &[SIMPLE, NARROW, GLOBAL, POINTED, VALUE], &[CONSTANT, SIMPLE, NARROW, GLOBAL, POINTED, VALUE]]),
    (&[Calculate(And, Word), Calculate(Or, Word), Calculate(Xor, Word), Calculate(ShiftLeft, Word), Calculate(ShiftRight, Word),
        Calculate(And, Long), Calculate(Or, Long), Calculate(Xor, Long), Calculate(ShiftLeft, Long), Calculate(ShiftRight, Long)],
        [FEW, FEW, &[CONSTANT, SIMPLE, VALUE]]),
    (&[Calculate(Divide, Word), Calculate(Modulo, Word), Calculate(Divide, Long), Calculate(Modulo, Long)], [FEW, NUMBERS, NUMBERS]),
    (&[CalculateAny], [&[SLOT, VALUE], &[SLOT, VALUE], &[CONSTANT, SLOT, VALUE]]),
    (&[DivideByConstant(Divide, Word), DivideByConstant(Modulo, Word), DivideByConstant(Divide, Long), DivideByConstant(Modulo, Long)],
        [&[SIMPLE, SLOT, GLOBAL, POINTED, VALUE], NUMBERS, ONE]),
    (&[Abs(Subtract, Width::Integer), Abs(Subtract, Width::LongInt), Abs(CheckedSubtract, Width::Integer),
        Abs(CheckedSubtract, Width::LongInt), Square], [&[SIMPLE], NUMBERS, ONE]),

    (&[MoveReal], [REALS, REALS, ONE]),
    (&[RealFunction, ToWhole], [&[SLOT], FEW_REALS, ONE]),
    (&[ToReal], [&[SLOT, VALUE], NUMBERS, ONE]),
    (&[CalculateReal(RealOp::Add, SixBytes), CalculateReal(RealOp::Subtract, SixBytes),
        CalculateReal(RealOp::Multiply, SixBytes), CalculateReal(RealOp::Divide, SixBytes)], [FEW_REALS, REALS, REALS]),
    (&[CalculateReal(RealOp::Add, Coprocessor), CalculateReal(RealOp::Subtract, Coprocessor),
        CalculateReal(RealOp::Multiply, Coprocessor), CalculateReal(RealOp::Divide, Coprocessor)], [FEW; 3]),

    (&[Test(Byte), Test(Word), Test(Long)], [PLACES, ONE, ONE]),
    (&[Compare(Width::Byte), Compare(Width::Integer), Compare(Width::Word), Compare(Width::LongInt)], [COMPARED, COMPARED, ONE]),
    (&[CompareReals], [FEW_REALS, FEW_REALS, ONE]),
    (&[Switch(Byte), Switch(Word), Switch(Long), Search(Byte), Search(Word), Search(Long)], [&[SIMPLE, GLOBAL, POINTED, VALUE], ONE, ONE]),
    (&[NextTurn(Byte), NextTurn(Word), NextTurn(Long), CheckRange, FindMethod, CallAddress], [&[SIMPLE], &[SIMPLE], ONE]),

    (&[Push(Word), CallWith(Word)], [&[SIMPLE, NARROW, FIELD, GLOBAL, LOCAL_ADDRESS, OUTER.address(), ANY], ONE, ONE]),
    (&[Push(Long), CallWith(Long)],
        [&[SIMPLE, FIELD, LOCAL_ADDRESS, GLOBAL.address(), FIELD.address(), POINTED.address(), ANY], ONE, ONE]),
    (&[CallBuiltIn], [ARGUMENTS, ARGUMENTS, &[CONSTANT, ANY]]),
    (&[ReturnWith], [&[SIMPLE], &[SIMPLE, NARROW, SLOT], ONE]),
    (&[PutPixel], [FEW; 3]),
    (&[LoadReal, StoreReal, PushReal], [&[SLOT, VALUE], &[SLOT, VALUE], ONE]),
    (&[Spend, Jump, Call, Return, Watch], [ONE; 3]),
];

/// They are numbered through the families, and the last operand's shape changes fastest.
pub const fn version(mut number: usize) -> Option<(Work, [Shape; 3])> {
    let mut families = FAMILIES;
    while let [(works, [first, second, third]), later @ ..] = families {
        let each = first.len() * second.len() * third.len();
        if number < works.len() * each {
            let first = first[number % each / (second.len() * third.len())];
            let second = second[number / third.len() % second.len()];
            return Some((works[number / each], [first, second, third[number % third.len()]]));
        }
        (number, families) = (number - works.len() * each, later);
    }
    None
}

/// Of the first version that suits it.
pub fn number_for(op: &Op) -> usize {
    let mut passed = 0;
    for (works, lists) in FAMILIES {
        if let Some(mut number) = works.iter().position(|&work| work == op.work) {
            for (list, operand) in lists.iter().zip(&op.operands) {
                let place = list.iter().position(|shape| shape.suits(operand, op.work.size()));
                number = number * list.len() + place.expect("a list's last shape suits all");
            }
            return passed + number;
        }
        passed += lists.iter().fold(works.len(), |count, list| count * list.len());
    }
    unreachable!("every work has a family")
}
