//! The processor's instructions.
//!
//! Going on to the next one takes as long as a simple one's work, so each names all its operands.

use super::functions::{RealFunction, Rounding};
use super::integer::{Divisor, IntegerOp, Relation, Width};
use super::operand::Operand;
use super::program::{Bounds, RoutineId};
use super::real::{Format, Precision, RealOp};
use super::slot::{Register, Slot};
use super::time::Ticks;
use super::watch::Watch;

/// An instruction's place in the code.
pub type Target = u32;

/// The bytes that an instruction works in. It widens an operand that has fewer.
#[derive(Clone, Copy, PartialEq)]
pub enum Size {
    Byte = 1,
    Word = 2,
    Long = 4,
    Real = 8,
}

impl Size {
    /// Of a whole number.
    #[inline(always)]
    pub fn of(bytes: u16) -> Self {
        [Self::Byte, Self::Word, Self::Long][usize::from(bytes / 2)]
    }

    /// Without a sign, where there is such.
    #[inline(always)]
    pub fn width(self) -> Width {
        match self {
            Self::Byte => Width::Byte,
            Self::Word => Width::Word,
            Self::Long | Self::Real => Width::LongInt,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Op {
    pub work: Work,
    /// Where there is a result, the first gets it.
    pub operands: [Operand; 3],
    pub detail: Detail,
    /// Where it may jump to, or the routine that it calls.
    pub target: Option<Target>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Work {
    Move(Size),
    /// Keeps the result's low bytes. A division's words are Integers.
    Calculate(IntegerOp, Size),
    /// The same, where the first operand is the left one too.
    Update(IntegerOp, Size),
    /// Any other calculation, on longs.
    CalculateAny,
    DivideByConstant(IntegerOp, Size),
    /// With the subtraction, which may check for overflow.
    Abs(IntegerOp, Width),
    Square,
    CheckRange,

    /// The operands of these are Reals or plain.
    MoveReal,
    /// From a long.
    ToReal,
    CalculateReal(RealOp, Precision),
    RealFunction,
    ToWhole,
    /// From any other format, and to one.
    LoadReal,
    StoreReal,

    /// Only takes time.
    Spend,
    Jump,
    /// These two jump if the value is in a range, and if the difference of two is.
    Test(Size),
    Compare(Width),
    CompareReals,
    /// These stand for a row of tests. The first has a case for every value, the second for some.
    Switch(Size),
    Search(Size),
    /// Ends a `for` loop's turn. The operands are its variable and its limit.
    NextTurn(Size),

    Push(Size),
    PushReal,
    Call,
    /// Pushes the last argument too.
    CallWith(Size),
    /// Calls the routine whose address is in its operand, which is the register for the result.
    CallAddress,
    CallBuiltIn,
    /// Finds the address of a virtual method of the object that was pushed last.
    FindMethod,
    Return,
    /// Moves its result into the first register.
    ReturnWith,

    /// Of three words: see `processor/queue.rs`.
    PutPixel,
    Watch,
}

/// What an instruction needs besides its operands.
#[derive(Clone, Copy)]
#[repr(u8)]
#[rustfmt::skip]
pub enum Detail {
    None,
    Arithmetic(IntegerOp, Width),
    RealOp(RealOp),
    Function(RealFunction, Precision),
    Rounding(Rounding),
    Divisor(Divisor),
    Bounds(Bounds),
    Format(Format),
    /// `first`, and the `more` numbers after it, wrapping round.
    Range { first: i64, more: u64 },
    Relation(Relation),
    /// Its [`Case`]s are in the order of their distances from `first`.
    Table { first: i32, first_case: u32, last: u32 },
    /// A loop's step, or what is added to a word that is pushed, since that is so often `N - 1`.
    Plus(u16),
    /// The routine's registers start at `to`, where it leaves its result.
    Call { callee: Callee, to: Register, plus: u16 },
    /// Its arguments are in the registers after `to`. It puts its operands there itself, from `first` on.
    BuiltIn { number: u16, to: Register, first: Register },
    Method { table_field: u16, entry: u16 },
    Watch(Watch),
}

/// Where values lead, and the time of the tests that they would have gone through after the first.
#[derive(Clone, Copy)]
pub struct Case {
    /// It is for the distances from this one up to the next case's.
    pub distance: u32,
    pub target: Target,
    pub ticks: Ticks,
}

/// What a call must know of its routine.
#[derive(Clone, Copy, Default)]
pub struct Callee {
    pub routine: RoutineId,
    pub entry: Target,
    /// The bytes of the return address and the caller's BP.
    pub link_size: u32,
    pub argument_size: u32,
    pub frame_size: u32,
}

impl Op {
    pub fn new(work: Work, given: &[Operand], detail: Detail) -> Self {
        let mut operands = [Operand::constant(Slot::constant(0), 0); 3];
        operands[..given.len()].copy_from_slice(given);
        Self { work, operands, detail, target: None }
    }
}

impl Work {
    /// The size that it reads and writes its operands in.
    #[inline(always)]
    pub fn size(self) -> Size {
        use Work::*;
        match self {
            Move(size) | Calculate(_, size) | Update(_, size) | DivideByConstant(_, size) => size,
            Test(size) | Switch(size) | Search(size) | NextTurn(size) => size,
            Push(size) | CallWith(size) => size,
            Compare(width) => Size::of(width.size()),
            MoveReal | CalculateReal(..) | RealFunction | ToWhole | CompareReals => Size::Real,
            PutPixel => Size::Word,
            _ => Size::Long,
        }
    }
}
