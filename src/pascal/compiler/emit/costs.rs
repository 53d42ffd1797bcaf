//! What each piece of work took on 3,000 cycles, in nanoseconds. They are fitted to
//! `tests/reference/pace-code.tsv`.

use crate::pascal::code::integer::{IntegerOp, Width};
use crate::pascal::code::real::{Precision, RealOp};
use crate::pascal::compiler::tree::Scalar;

pub use crate::pascal::code::time::INSTRUCTION;

pub const INDEX: u32 = 2 * INSTRUCTION;
pub const BRANCH: u32 = 2 * INSTRUCTION;
/// With the stack check, and making and dropping the frame.
pub const CALL: u32 = 13 * INSTRUCTION;
pub const TO_REAL: u32 = 30 * INSTRUCTION;
pub const COMPARE_REALS: u32 = 15 * INSTRUCTION;

/// A load, a store or a push moves a word at a time.
pub fn moving(scalar: Scalar) -> u32 {
    u32::from(scalar.pushed_size()) / 2 * INSTRUCTION
}

pub fn turn(width: Width) -> u32 {
    3 * moving(Scalar::Whole(width))
}

pub fn integer(op: IntegerOp, width: Width) -> u32 {
    let instructions = match (op, width == Width::LongInt) {
        (IntegerOp::Multiply | IntegerOp::CheckedMultiply, true) => 8,
        (IntegerOp::Divide | IntegerOp::Modulo, true) => 13,
        (
            IntegerOp::Multiply
            | IntegerOp::CheckedMultiply
            | IntegerOp::Divide
            | IntegerOp::Modulo,
            false,
        )
        | (_, true) => 2,
        (_, false) => 1,
    };
    instructions * INSTRUCTION
}

/// The coprocessor was not timed, so each of its operations counts as a few instructions.
pub fn real(op: RealOp, precision: Precision) -> u32 {
    match (precision, op) {
        (Precision::Coprocessor, _) => 3 * INSTRUCTION,
        (_, RealOp::Add | RealOp::Subtract) => 20_400,
        (_, RealOp::Multiply) => 31_600,
        (_, RealOp::Divide) => 160_800,
    }
}
