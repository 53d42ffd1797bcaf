//! The processor's instructions.
//!
//! Choosing the next one is the slowest thing that the processor does. So each names all its operands,
//! and there is one for each size of number: a byte, a word of two bytes, and a long of four.

use super::integer::{Divisor, IntegerOp, Relation, Width};
use super::operand::Operand;
use super::program::{Bounds, RoutineId};
use super::real::{Format, Precision, RealOp};
use super::slot::{Register, Slot};
use super::watch::Watch;

/// Time at the fast [`Pace`](super::time::Pace). An instruction that may leave a straight run of code
/// carries the time of that whole run.
pub type Ticks = u16;

/// An instruction's place in the code.
pub type Target = u32;

#[derive(Clone, Copy)]
#[repr(u8)]
#[rustfmt::skip]
pub enum Op {
    MoveByte(Move), MoveWord(Move), MoveLong(Move),
    SetByte(Operand, u32), SetWord(Operand, u32), SetLong(Operand, u32),
    /// For a constant that has no slot, since a program has so many.
    Set { to: Register, bits: u64 },

    AddBytes(Calculation), AddWords(Calculation), AddLongs(Calculation),
    SubtractWords(Calculation), SubtractLongs(Calculation),
    MultiplyWords(Calculation), MultiplyLongs(Calculation),
    AndWords(Calculation), AndLongs(Calculation),
    OrWords(Calculation), OrLongs(Calculation),
    XorWords(Calculation), XorLongs(Calculation),
    ShiftWordLeft(Calculation), ShiftLongLeft(Calculation),
    ShiftWordRight(Calculation), ShiftLongRight(Calculation),
    DivideIntegers(Calculation), ModuloIntegers(Calculation),
    DivideLongs(Calculation), ModuloLongs(Calculation),
    // The right operand of these is a constant.
    IncreaseByte(Operand, u32), IncreaseWord(Operand, u32), IncreaseLong(Operand, u32),
    AddToWord(Move, u32), AddToLong(Move, u32),
    ScaleWord(Move, u32), ScaleLong(Move, u32),
    IntegerQuotient(Move, Divisor), IntegerRemainder(Move, Divisor),
    LongQuotient(Move, Divisor), LongRemainder(Move, Divisor),
    /// Any other, on longs.
    Calculate { op: IntegerOp, slots: Calculation, width: Width },
    Abs(Function), Square(Function),
    CheckRange { value: Register, bounds: Bounds },
    /// Makes an offset a pointer into the stack.
    InStack(Move),

    /// The operands of these are Reals or plain.
    MoveReal(Move),
    /// From a long.
    ToReal(Move),
    // These three give six bytes.
    AddReals(Calculation), SubtractReals(Calculation), MultiplyReals(Calculation),
    /// Any other.
    CalculateReal { op: RealOp, precision: Precision, slots: Calculation },
    /// From any other format, and to one.
    LoadReal(Move, Format), StoreReal(Move, Format),

    Spend { ticks: u32 },
    Jump(Jump),
    TestByte(Test), TestWord(Test), TestLong(Test),
    CompareIntegers(Comparison), CompareWords(Comparison), CompareLongs(Comparison),
    CompareReals { left: Operand, relation: Relation, right: Operand, jump: Jump },
    Switch(Switch),
    NextByte(Turn), NextWord(Turn), NextLong(Turn),

    /// An argument is so often `N - 1` that this does both.
    PushWord { from: Operand, plus: u16 },
    PushLong { from: Operand },
    PushReal { from: Operand, format: Format },
    Call(Call),
    /// These push the last argument too.
    CallWithWord { from: Operand, plus: u16, call: Call },
    CallWithLong { from: Operand, call: Call },
    /// Calls the routine whose address is in `to`.
    CallAddress { to: Register, ticks: Ticks },
    CallBuiltIn(BuiltInCall),
    /// Finds the address of a virtual method of the object that was pushed last.
    FindMethod { to: Register, table_field: u16, entry: u16 },
    Return(Return), ReturnByte(Return), ReturnWord(Return), ReturnLong(Return),
    ReturnConstant(Return, u32),

    /// Three words: see `processor/queue.rs`.
    PutPixel([Operand; 3]),
    Watch(Watch),
}

#[derive(Clone, Copy)]
pub struct Move {
    pub to: Operand,
    pub from: Operand,
}

#[derive(Clone, Copy)]
pub struct Calculation {
    pub to: Operand,
    pub left: Operand,
    pub right: Operand,
}

/// Of one long. `op` is the subtraction or the multiplication that it takes, with or without a check.
#[derive(Clone, Copy)]
pub struct Function {
    pub to: Register,
    pub from: Operand,
    pub op: IntegerOp,
    pub width: Width,
    pub ticks: Ticks,
}

#[derive(Clone, Copy)]
pub struct Jump {
    pub target: Target,
    pub ticks: Ticks,
}

/// Jumps if the value is `first`, or one of the `more` numbers after it, wrapping round in its size.
#[derive(Clone, Copy)]
pub struct Test {
    pub value: Operand,
    pub first: u32,
    pub more: u32,
    pub jump: Jump,
}

/// Jumps if `left - right` is `first`, or one of the `more` numbers after it, wrapping round.
#[derive(Clone, Copy)]
pub struct Comparison {
    pub left: Operand,
    pub right: Operand,
    pub first: i64,
    pub more: u64,
    pub jump: Jump,
}

/// Stands for a row of tests. Its [`Case`]s are in the order of their distances from `first`.
#[derive(Clone, Copy)]
pub struct Switch {
    pub value: Slot,
    pub size: u8,
    pub first: u32,
    pub first_case: u32,
    pub count: u32,
    /// Whether there is one for each distance, up to the last.
    pub is_dense: bool,
}

/// Where values lead, and the time of the tests that they would have gone through.
#[derive(Clone, Copy)]
pub struct Case {
    /// It is for the distances from this one up to the next case's.
    pub distance: u32,
    pub target: Target,
    pub fast_ticks: u32,
    pub recorded_ticks: u32,
}

/// The end of a `for` loop.
#[derive(Clone, Copy)]
pub struct Turn {
    pub variable: Slot,
    /// Where it is, from BP.
    pub limit: i32,
    pub step: i8,
    pub jump: Jump,
}

#[derive(Clone, Copy)]
pub struct Call {
    pub callee: Callee,
    /// The routine's registers start here, where it leaves its result.
    pub to: Register,
    pub ticks: Ticks,
    pub return_to: Target,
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

/// Its arguments are in the registers after `to`. It puts the last `count` there itself, from `first` on.
#[derive(Clone, Copy)]
pub struct BuiltInCall {
    pub number: u16,
    pub to: Register,
    pub ticks: Ticks,
    pub arguments: [Operand; 3],
    pub count: u8,
    pub first: Register,
}

#[derive(Clone, Copy)]
pub struct Return {
    /// It is widened into the first register.
    pub result: Slot,
    pub sign: u16,
    pub ticks: Ticks,
}

impl Op {
    pub fn jump_mut(&mut self) -> Option<&mut Jump> {
        match self {
            Self::Jump(jump) | Self::CompareReals { jump, .. } => Some(jump),
            Self::TestByte(test) | Self::TestWord(test) | Self::TestLong(test) => {
                Some(&mut test.jump)
            }
            Self::CompareIntegers(comparison)
            | Self::CompareWords(comparison)
            | Self::CompareLongs(comparison) => Some(&mut comparison.jump),
            Self::NextByte(turn) | Self::NextWord(turn) | Self::NextLong(turn) => {
                Some(&mut turn.jump)
            }
            _ => None,
        }
    }

    pub fn call_mut(&mut self) -> Option<&mut Call> {
        match self {
            Self::Call(call)
            | Self::CallWithWord { call, .. }
            | Self::CallWithLong { call, .. } => Some(call),
            _ => None,
        }
    }

    /// With the bytes of its value.
    pub fn as_test(self) -> Option<(Test, u8)> {
        match self {
            Self::TestByte(test) => Some((test, 1)),
            Self::TestWord(test) => Some((test, 2)),
            Self::TestLong(test) => Some((test, 4)),
            _ => None,
        }
    }

    pub fn is_decision(self) -> bool {
        use Op::{CompareIntegers, CompareLongs, CompareReals, CompareWords, Switch};
        self.as_test().is_some()
            || matches!(
                self,
                CompareIntegers(_)
                    | CompareWords(_)
                    | CompareLongs(_)
                    | CompareReals { .. }
                    | Switch(_)
            )
    }
}
