//! The processor's instructions.
//!
//! Choosing the next one is the slowest thing that the processor does. So each names all its operands,
//! and there is one for each size of number: a byte, a word of two bytes, and a long of four.

use super::integer::{IntegerOp, Relation, Width};
use super::program::{Bounds, RoutineId};
use super::real::{Format, Precision, RealOp};
use super::slot::{RealSlot, Register, Slot};
use super::watch::Watch;
use std::num::NonZeroU16;

/// Time at the fast [`Pace`](super::time::Pace). An instruction that may leave a straight run of code
/// carries the time of that whole run.
pub type Ticks = u16;

/// An instruction's place in the code.
pub type Target = u32;

/// Its size is a power of two, so that a jump finds its target with a shift.
#[derive(Clone, Copy)]
#[repr(u8, align(32))]
#[rustfmt::skip]
pub enum Op {
    MoveByte(Move), MoveWord(Move), MoveLong(Move),
    /// These two make a long.
    WidenByte(Move), WidenWord(Move),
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
    /// Any other, on longs.
    Calculate { op: IntegerOp, width: Width, slots: Calculation },
    CheckRange { value: Register, bounds: Bounds },

    // A byte is always loaded as a long. An element of a global array needs no pointer, and a field
    // needs no index.
    LoadGlobalByte(Access), LoadGlobalWord(Access), LoadGlobalLong(Access),
    LoadFieldByte(Access), LoadFieldWord(Access), LoadFieldLong(Access),
    LoadElementByte(Access), LoadElementWord(Access), LoadElementLong(Access),
    StoreGlobalByte(Access), StoreGlobalWord(Access), StoreGlobalLong(Access),
    StoreFieldByte(Access), StoreFieldWord(Access), StoreFieldLong(Access),
    StoreElementByte(Access), StoreElementWord(Access), StoreElementLong(Access),
    AddressOfElement(Access),
    AddressOfLocal { to: Slot, offset: u16 },
    /// Makes an offset a pointer into the stack.
    InStack(Move),

    MoveReal { to: RealSlot, from: RealSlot },
    /// From a long.
    ToReal { to: RealSlot, from: Slot },
    // These give six bytes. Their names say which operands are packed variables.
    AddReals(RealCalculation), AddPackedAndReal(RealCalculation), AddPacked(RealCalculation),
    SubtractReals(RealCalculation), SubtractPacked(RealCalculation),
    SubtractFromPacked(RealCalculation), SubtractPackedFromReal(RealCalculation),
    MultiplyReals(RealCalculation), MultiplyPackedAndReal(RealCalculation), MultiplyPacked(RealCalculation),
    /// A product of a variable with itself, which is read once.
    SquarePacked(RealCalculation),
    /// Any other.
    CalculateReal { op: RealOp, precision: Precision, slots: RealCalculation },
    LoadReal { to: Register, from: Slot, format: Format },
    StoreReal { to: Slot, from: RealSlot, format: Format },
    LoadRealField { to: Register, pointer: Slot, offset: u16, format: Format },
    StoreRealField { from: RealSlot, pointer: Slot, offset: u16, format: Format },

    Spend { ticks: u32 },
    Jump(Jump),
    TestByte(Test), TestWord(Test), TestLong(Test),
    CompareWords(Comparison), CompareLongs(Comparison),
    CompareReals { left: RealSlot, relation: Relation, right: RealSlot, jump: Jump },
    /// Stands for a row of tests, with so many [`Case`]s for the values from `first` on, and one for all others.
    Switch { value: Slot, size: u8, first: u32, count: u16, first_case: u32 },
    NextByte(Turn), NextWord(Turn), NextLong(Turn),

    /// An argument is so often `N - 1` that this does both.
    PushWord { from: Slot, plus: u16 },
    PushLong { from: Slot },
    PushReal { from: RealSlot, format: Format },
    Call(Call),
    /// These push the last argument too.
    CallWithWord { from: Slot, plus: u16, call: Call },
    CallWithLong { from: Slot, call: Call },
    /// Calls the routine whose address is in `to`.
    CallAddress { to: Register, ticks: Ticks },
    /// Its arguments are in the registers after `to`.
    CallBuiltIn { number: u32, to: Register, ticks: Ticks },
    /// Finds the address of a virtual method of the object that was pushed last.
    FindMethod { to: Register, table_field: u16, entry: u16 },
    Return(Return), ReturnByte(Return), ReturnWord(Return), ReturnLong(Return),
    /// A recursive function so often ends with a sum that these add to the result first.
    ReturnWordSum { leave: Return, plus: Slot }, ReturnLongSum { leave: Return, plus: Slot },

    /// Three words: see `processor/queue.rs`.
    PutPixel([Slot; 3]),
    Watch(Watch),
}

const _: () = assert!(size_of::<Op>() == 32);

#[derive(Clone, Copy)]
pub struct Move {
    pub to: Slot,
    pub from: Slot,
    /// For widening: the sign's bit, or 0 if there is none.
    pub sign: u16,
}

#[derive(Clone, Copy)]
pub struct Calculation {
    pub to: Slot,
    pub left: Slot,
    pub right: Slot,
}

#[derive(Clone, Copy)]
pub struct RealCalculation {
    pub to: RealSlot,
    pub left: RealSlot,
    pub right: RealSlot,
}

/// Between `value` and the place that is `index * scale + offset` after a pointer.
#[derive(Clone, Copy)]
pub struct Access {
    pub value: Slot,
    pub pointer: Slot,
    pub index: Slot,
    pub scale: u16,
    pub offset: u16,
}

#[derive(Clone, Copy)]
pub struct Jump {
    pub target: Target,
    pub ticks: Ticks,
}

/// Jumps if the value is `first`, or one of the `more` numbers after it, wrapping round in its size.
#[derive(Clone, Copy)]
pub struct Test {
    pub value: Slot,
    pub first: u32,
    pub more: u32,
    pub jump: Jump,
}

#[derive(Clone, Copy)]
pub struct Comparison {
    pub left: Slot,
    pub relation: Relation,
    pub right: Slot,
    /// As for widening. Longs need none.
    pub sign: u16,
    pub jump: Jump,
}

/// Where a value leads, and the time of the tests that it would have gone through.
#[derive(Clone, Copy)]
pub struct Case {
    pub target: Target,
    pub fast_ticks: u32,
    pub recorded_ticks: u32,
}

/// The end of a `for` loop.
#[derive(Clone, Copy)]
pub struct Turn {
    pub variable: Slot,
    pub limit: Slot,
    pub step: i8,
    pub jump: Jump,
}

#[derive(Clone, Copy)]
pub struct Call {
    pub callee: Callee,
    /// The routine's registers start here, where it leaves its result.
    pub to: Register,
    pub ticks: Ticks,
}

/// What a call must know of its routine.
#[derive(Clone, Copy, Default)]
pub struct Callee {
    pub routine: RoutineId,
    pub entry: Target,
    /// The bytes of the return address and the caller's BP.
    pub link_size: u16,
    pub argument_size: u16,
    pub frame_size: u16,
    /// With one, the call makes the routine's first test, and `entry` is where that fails.
    pub base_test: Option<BaseTest>,
}

#[derive(Clone, Copy)]
pub struct Return {
    /// It is widened into the first register.
    pub result: Slot,
    pub sign: u16,
    pub ticks: Ticks,
}

/// A routine may start by testing an argument and returning at once, as a recursion does at its end.
/// In a tree of calls, half end there, and need no frame.
#[derive(Clone, Copy)]
pub struct BaseCase {
    /// Its slot is as the caller sees it.
    pub leave: Return,
    /// A procedure's is 0.
    pub result_size: u8,
    pub recorded_ticks: u32,
}

/// Holds if the word that is `offset` above SP is one of `count` from `first` on, wrapping round.
#[derive(Clone, Copy)]
pub struct BaseTest {
    pub offset: u16,
    pub first: u16,
    pub count: NonZeroU16,
}

impl Op {
    pub fn jump_mut(&mut self) -> Option<&mut Jump> {
        match self {
            Self::Jump(jump) | Self::CompareReals { jump, .. } => Some(jump),
            Self::TestByte(test) | Self::TestWord(test) | Self::TestLong(test) => {
                Some(&mut test.jump)
            }
            Self::CompareWords(comparison) | Self::CompareLongs(comparison) => {
                Some(&mut comparison.jump)
            }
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

    /// With the bytes of its result.
    pub fn as_return(self) -> Option<(Return, u8)> {
        match self {
            Self::Return(leave) => Some((leave, 0)),
            Self::ReturnByte(leave) => Some((leave, 1)),
            Self::ReturnWord(leave) => Some((leave, 2)),
            Self::ReturnLong(leave) => Some((leave, 4)),
            _ => None,
        }
    }

    pub fn is_decision(self) -> bool {
        use Op::{CompareLongs, CompareReals, CompareWords, Switch};
        self.as_test().is_some()
            || matches!(
                self,
                CompareWords(_) | CompareLongs(_) | CompareReals { .. } | Switch { .. }
            )
    }
}
