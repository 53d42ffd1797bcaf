//! A compiled program: its instructions, its routines, and its memory as it starts.
//!
//! Instructions work on registers that hold plain numbers. Each register is a whole number and a
//! real one side by side, and the instruction says which is meant. Variables live in memory.

use super::built_in::BuiltIn;
use super::integer::{IntegerOp, Relation, Width};
use super::memory::{self, Memory, Pointer};
use super::outline::Outline;
use super::real::{Format, Precision};
use super::source::{Position, Span};
use super::watch::Watch;
use std::collections::HashMap;

pub type Register = u8;

/// Time at the fast [`Pace`](super::time::Pace). An instruction that may leave a straight run of code
/// carries the time of that whole run.
pub type Ticks = u16;

/// An instruction's place in the code.
pub type Target = u32;

/// The address of a global variable, or of one in the current frame.
#[derive(Clone, Copy, PartialEq)]
pub struct Slot(i32);

impl Slot {
    /// Makes every local's number negative, which tells it from a global's. Addresses wrap round
    /// at this size, so it need not be taken off again.
    const LOCAL_BIAS: i32 = memory::SIZE as i32;

    pub fn global(offset: u16) -> Self {
        Self(Pointer::global(offset).linear() as i32)
    }

    pub fn local(offset: i32) -> Self {
        Self(offset - Self::LOCAL_BIAS)
    }

    /// `frame` is the address that BP points at.
    #[inline(always)]
    pub fn address(self, frame: usize) -> usize {
        let base = if self.0 < 0 { frame } else { 0 };
        base.wrapping_add_signed(self.0 as isize)
    }
}

/// Where an instruction finds a whole number. Choosing the next instruction is the slowest thing
/// that the machine does, so the commonest operands need no instruction of their own.
#[derive(Clone, Copy)]
pub enum Source {
    Register(Register),
    Constant(i32),
    /// An Integer, whose sign bit is `$8000`, or a Word, which has none.
    Variable {
        slot: Slot,
        sign_bit: u16,
    },
}

/// The same for a real number.
#[derive(Clone, Copy)]
pub enum RealSource {
    Register(Register),
    /// Of six bytes.
    Variable(Slot),
}

#[derive(Clone, Copy)]
pub struct Bounds {
    pub low: i32,
    pub high: i32,
    /// For the message.
    pub are_chars: bool,
}

#[derive(Clone, Copy)]
#[repr(u16)]
pub enum Op {
    SetReal {
        to: Register,
        value: f64,
    },

    Load {
        to: Register,
        slot: Slot,
        width: Width,
    },
    StoreByte {
        from: Source,
        slot: Slot,
    },
    AddToSlot {
        amount: Source,
        slot: Slot,
        width: Width,
    },
    /// Through the pointer that `to` holds.
    LoadAt {
        to: Register,
        offset: u16,
        width: Width,
    },
    LoadReal {
        to: Register,
        slot: Slot,
        format: Format,
    },
    StoreReal {
        from: RealSource,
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

    Subtract {
        to: Register,
        left: Source,
        right: Source,
        width: Width,
    },
    Multiply {
        to: Register,
        left: Source,
        right: Source,
        width: Width,
    },
    CheckRange {
        value: Register,
        bounds: Bounds,
    },
    ToReal {
        to: Register,
        from: Source,
    },
    AddReals {
        to: Register,
        left: RealSource,
        right: RealSource,
        precision: Precision,
    },
    SubtractReals {
        to: Register,
        left: RealSource,
        right: RealSource,
        precision: Precision,
    },
    MultiplyReals {
        to: Register,
        left: RealSource,
        right: RealSource,
        precision: Precision,
    },
    DivideReals {
        to: Register,
        left: RealSource,
        right: RealSource,
        precision: Precision,
    },
    /// Gives -1, 0 or 1.
    CompareReals {
        to: Register,
        left: RealSource,
        right: RealSource,
    },

    Spend {
        ticks: u32,
    },
    Jump {
        target: Target,
        ticks: Ticks,
    },
    JumpIf {
        left: Source,
        relation: Relation,
        right: Source,
        target: Target,
        ticks: Ticks,
    },
    /// Jumps if the value is `first`, or one of the `more` numbers after it.
    JumpIfAmong {
        value: Source,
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

    PushLong {
        from: Source,
    },
    PushReal {
        from: Register,
        format: Format,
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

    Watch(Watch),

    // The commonest are numbered far apart, so that they are found by comparing and not by a table
    // of jumps. Where the processor's guards against speculation are on, that is twice as fast.
    StoreWord {
        from: Source,
        slot: Slot,
    } = 1001,
    StoreLong {
        from: Source,
        slot: Slot,
    } = 2004,
    /// An element of a global array of numbers, whose index 0 is at `offset` in the data segment.
    LoadElement {
        to: Register,
        index: Source,
        offset: u16,
        width: Width,
    } = 3009,
    StoreElement {
        from: Source,
        index: Source,
        offset: u16,
        width: Width,
    } = 4016,
    Add {
        to: Register,
        left: Source,
        right: Source,
        width: Width,
    } = 5025,
    PushWord {
        from: Source,
        plus: i32,
    } = 6036,
    /// The routine's registers start at `to`, where it leaves its result.
    Call {
        routine: RoutineId,
        to: Register,
        ticks: Ticks,
    } = 7049,
    /// It first loads the result, if that is a whole number.
    Return {
        result: Option<(Slot, Width)>,
        ticks: Ticks,
    } = 8064,
    /// Does the work of a `PushWord`, and of the `Call` that follows it.
    PushAndCall {
        from: Source,
        plus: i32,
        routine: RoutineId,
        to: Register,
        ticks: Ticks,
    } = 9081,
    /// Does the work of storing a function's result, and of the `Return` that follows.
    ReturnWith {
        from: Source,
        width: Width,
        ticks: Ticks,
    } = 10100,
    Set {
        to: Register,
        from: Source,
    } = 11121,
    /// Its arguments are in the registers after `to`.
    CallBuiltIn {
        number: u32,
        to: Register,
        ticks: Ticks,
    } = 12144,
    Calculate {
        op: IntegerOp,
        to: Register,
        left: Source,
        right: Source,
        width: Width,
    } = 13169,
    PutPixel {
        x: Source,
        y: Source,
        color: Source,
    } = 14196,
    StoreAt {
        from: Source,
        pointer: Register,
        offset: u16,
        width: Width,
    } = 15225,
    /// Moves a pointer on by `index * scale + offset`.
    Index {
        to: Register,
        pointer: Source,
        index: Source,
        scale: u16,
        offset: u16,
    } = 16256,
    /// Does the work of an `Index` from a fixed address, and of the `StoreAt` that follows it.
    StoreFrom {
        base: Pointer,
        index: Source,
        from: Source,
        width: Width,
    } = 17289,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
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
    pub returns_string: bool,
    pub is_interrupt: bool,
    /// Whether it is all `asm` or `inline`, or in an object file.
    pub is_machine_code: bool,
    /// Where it is, if it is a whole routine in memory, with its own frame and return.
    pub machine_code: Option<Pointer>,
}

impl Routine {
    /// What its RET removes. The address for a string result is left to the caller.
    pub fn removed_size(&self) -> u16 {
        self.argument_size - if self.returns_string { 4 } else { 0 }
    }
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
    /// For each instruction, its ticks at the recorded pace.
    pub recorded_ticks: Vec<u32>,
    /// Where each statement's code starts, in order. Built-in units have no places.
    pub places: Vec<(Target, Option<Position>)>,
    pub routines: Vec<Routine>,
    /// Those that have `machine_code`, by that.
    pub in_machine_code: HashMap<Pointer, RoutineId>,
    /// By the numbers that `CallBuiltIn` has.
    pub built_ins: Vec<BuiltIn>,
    /// Each unit's initialization, and last the main program.
    pub start_up: Vec<RoutineId>,
    pub system: SystemNames,
    /// The source that each guard is about, in order.
    pub guarded: Vec<(Target, Span)>,
    /// Empty unless it was compiled to be explained.
    pub outline: Outline,
}

/// What `{$M}` sets, in bytes.
#[derive(Clone, Copy)]
pub struct MemorySizes {
    pub stack: u16,
    pub heap: u32,
}

/// A program's memory as it starts.
pub struct Image {
    pub memory: Box<Memory>,
    /// The addresses between which the stack and the heap have room.
    pub free_start: usize,
    pub literals_start: usize,
    pub sizes: MemorySizes,
}

impl Program {
    pub fn name_of(&self, routine: RoutineId) -> &str {
        &self.routines[usize::from(routine.0)].name
    }

    /// A routine in machine code has two addresses, since it may be named before it is laid down.
    #[inline]
    pub fn routine_at(&self, address: Pointer) -> Option<RoutineId> {
        RoutineId::at(address).or_else(|| self.in_machine_code.get(&address).copied())
    }

    /// The bytes that an address stands for, unless it is a service's or a Pascal routine's.
    pub fn machine_code_at(&self, address: Pointer) -> Option<Pointer> {
        match RoutineId::at(address) {
            Some(id) => self.routines.get(usize::from(id.0))?.machine_code,
            None => (address.segment != memory::ROM_SEGMENT).then_some(address),
        }
    }

    /// Whether code at this address expects the flags on the stack.
    pub fn is_handler(&self, address: Pointer) -> bool {
        let routine = RoutineId::at(address).and_then(|id| self.routines.get(usize::from(id.0)));
        address.segment == memory::ROM_SEGMENT
            || routine.is_some_and(|routine| routine.is_interrupt)
    }

    /// The place of the statement that an instruction belongs to, if that is the user's.
    pub fn place_of(&self, instruction: Target) -> Option<Position> {
        let later = self.places.partition_point(|&(start, _)| start <= instruction);
        self.places[..later].last()?.1
    }
}
