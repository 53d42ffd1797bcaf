//! A compiled program: its instructions, its routines, and its memory as it starts.
//!
//! Instructions work on registers that hold plain numbers. Each register is a whole number and a
//! real one side by side, and the instruction says which is meant. Variables live in memory.

use super::integer::{IntegerOp, Relation, Width};
use super::memory::{Memory, Pointer};
use super::native::Native;
use super::real::{Format, Precision, RealOp};
use crate::pascal::syntax::{MemorySizes, Position};

pub type Register = u8;

/// Emulated time, in the unit of the program's [`Pace`](super::Pace). An instruction that may
/// leave a straight run of code carries the time of that whole run.
pub type Ticks = u16;

/// An instruction's place in the code.
pub type Target = u32;

/// The address of a global variable, or of one in the current frame.
#[derive(Clone, Copy)]
pub struct Slot(i32);

impl Slot {
    /// Makes every local's number negative, which tells it from a global's.
    const LOCAL_BIAS: i32 = 1 << 17;

    pub fn global(offset: u16) -> Self {
        Self(Pointer::global(offset).linear() as i32)
    }

    pub fn local(offset: i32) -> Self {
        Self(offset - Self::LOCAL_BIAS)
    }

    /// `frame` is the address that BP points at.
    #[inline(always)]
    pub fn address(self, frame: usize) -> usize {
        let base = if self.0 < 0 { frame + Self::LOCAL_BIAS as usize } else { 0 };
        base.wrapping_add_signed(self.0 as isize)
    }
}

#[derive(Clone, Copy)]
pub enum Op {
    Integer {
        to: Register,
        value: i32,
    },
    Real {
        to: Register,
        value: f64,
    },

    // The commonest widths have instructions of their own, which saves choosing as they run.
    LoadInteger {
        to: Register,
        slot: Slot,
    },
    LoadWord {
        to: Register,
        slot: Slot,
    },
    LoadLong {
        to: Register,
        slot: Slot,
    },
    Load {
        to: Register,
        slot: Slot,
        width: Width,
    },
    StoreWord {
        from: Register,
        slot: Slot,
    },
    StoreLong {
        from: Register,
        slot: Slot,
    },
    Store {
        from: Register,
        slot: Slot,
        width: Width,
    },
    AddToSlot {
        from: Register,
        slot: Slot,
        width: Width,
    },
    /// An element of a global array, at `offset + index * scale` in the data segment.
    LoadElement {
        to: Register,
        scale: u16,
        offset: u16,
        width: Width,
    },
    StoreElement {
        from: Register,
        index: Register,
        scale: u16,
        offset: u16,
        width: Width,
    },
    /// Through the pointer that `to` holds.
    LoadAt {
        to: Register,
        offset: u16,
        width: Width,
    },
    StoreAt {
        from: Register,
        pointer: Register,
        offset: u16,
        width: Width,
    },
    LoadReal {
        to: Register,
        slot: Slot,
        format: Format,
    },
    StoreReal {
        from: Register,
        slot: Slot,
        format: Format,
    },
    LoadRealAt {
        to: Register,
        offset: u16,
        format: Format,
    },
    StoreRealAt {
        from: Register,
        pointer: Register,
        offset: u16,
        format: Format,
    },

    AddressOfLocal {
        to: Register,
        offset: u16,
    },
    /// Makes an offset a pointer into the stack.
    InStack {
        to: Register,
    },
    /// Moves a pointer on by `index * scale + offset`.
    Index {
        to: Register,
        pointer: Register,
        index: Register,
        scale: u16,
        offset: u16,
    },
    Offset {
        to: Register,
        offset: u16,
    },

    Add {
        to: Register,
        left: Register,
        right: Register,
        width: Width,
    },
    AddConstant {
        to: Register,
        value: i32,
        width: Width,
    },
    /// A load and then `AddConstant`.
    LoadPlus {
        to: Register,
        slot: Slot,
        value: i32,
        width: Width,
    },
    Calculate {
        op: IntegerOp,
        to: Register,
        left: Register,
        right: Register,
        width: Width,
    },
    CalculateWith {
        op: IntegerOp,
        to: Register,
        value: i32,
        width: Width,
    },
    CheckRange {
        value: Register,
        low: i32,
        high: i32,
    },
    ToReal {
        to: Register,
    },
    CalculateReal {
        op: RealOp,
        to: Register,
        left: Register,
        right: Register,
        precision: Precision,
    },
    /// Gives -1, 0 or 1.
    CompareReals {
        to: Register,
        left: Register,
        right: Register,
    },

    Spend {
        ticks: u32,
    },
    Jump {
        target: Target,
        ticks: Ticks,
    },
    JumpIf {
        left: Register,
        relation: Relation,
        right: Register,
        target: Target,
        ticks: Ticks,
    },
    /// Jumps if the value is `first`, or one of the `more` numbers after it.
    JumpIfAmong {
        value: Register,
        first: i32,
        more: u32,
        target: Target,
        ticks: Ticks,
    },
    /// The end of a `for` loop, whose limit is in the frame.
    NextTurn {
        slot: Slot,
        limit: i16,
        step: i8,
        width: Width,
        target: Target,
        ticks: Ticks,
    },

    PushWord {
        from: Register,
    },
    PushLong {
        from: Register,
    },
    PushReal {
        from: Register,
        format: Format,
    },
    /// The routine's registers start at `to`, where it leaves its result.
    Call {
        routine: RoutineId,
        to: Register,
        ticks: Ticks,
    },
    /// Calls the routine whose address is in `to`.
    CallAddress {
        to: Register,
        ticks: Ticks,
    },
    /// Finds the address of a virtual method of the object that was pushed last.
    FindMethod {
        to: Register,
        table_field: u16,
        entry: u16,
    },
    /// Its arguments are in the registers after `to`.
    CallNative {
        native: u32,
        to: Register,
        ticks: Ticks,
    },
    Return {
        ticks: Ticks,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub struct RoutineId(pub u16);

impl RoutineId {
    /// Routines are not in memory. Their addresses are their numbers, in a segment of the ROM.
    const SEGMENT: u16 = 0xE000;

    pub fn address(self) -> Pointer {
        Pointer::new(Self::SEGMENT, self.0)
    }

    pub fn at(address: Pointer) -> Option<Self> {
        (address.segment == Self::SEGMENT).then_some(Self(address.offset))
    }
}

#[derive(Clone, Default)]
pub struct Routine {
    /// As messages call it.
    pub name: String,
    pub entry: Target,
    /// The bytes of its return address, of the arguments that it removes, and of its variables.
    pub return_size: u16,
    pub argument_size: u16,
    pub frame_size: u16,
}

/// The variables and routines of the System unit that its Rust half needs.
#[derive(Clone, Copy, Default)]
pub struct SystemNames {
    pub exit_proc: Pointer,
    pub exit_code: Pointer,
    pub error_addr: Pointer,
    pub in_out_res: Pointer,
    pub rand_seed: Pointer,
    pub file_mode: Pointer,
    pub heap_org: Pointer,
    pub heap_ptr: Pointer,
    pub heap_end: Pointer,
    pub heap_error: Pointer,
    pub input: Pointer,
    pub output: Pointer,
    pub open_text_file: Pointer,
}

#[derive(Default)]
pub struct Program {
    pub code: Vec<Op>,
    /// Where each statement's code starts, in order. Built-in units have no places.
    pub places: Vec<(Target, Option<Position>)>,
    pub routines: Vec<Routine>,
    pub natives: Vec<Native>,
    /// Each unit's initialization, and last the main program.
    pub start_up: Vec<RoutineId>,
    pub system: SystemNames,
    /// Where the program first calls Exec, which starts another program.
    pub calls_exec: Option<Position>,
}

/// A program's memory as it starts.
pub struct Image {
    pub memory: Memory,
    /// The size of the globals, and the address at which the literals begin.
    pub data_size: u16,
    pub literals_start: usize,
    pub sizes: MemorySizes,
}

impl Program {
    /// The place of the statement that an instruction belongs to, if that is the user's.
    pub fn place_of(&self, instruction: Target) -> Option<Position> {
        let later = self.places.partition_point(|&(start, _)| start <= instruction);
        self.places[..later].last()?.1
    }
}
