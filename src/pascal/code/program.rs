//! A compiled program: its instructions, its routines, and its memory as it starts.

use super::built_in::BuiltIn;
use super::instructions::{Callee, Case, Op, Target};
use super::memory::{self, Memory, Pointer};
use super::outline::Outline;
use super::source::{Position, Span};
use super::time::Ticks;
use std::collections::HashMap;

#[derive(Clone, Copy)]
pub struct Bounds {
    pub low: i32,
    pub high: i32,
    /// For the message.
    pub are_chars: bool,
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
    /// The bytes between its BP and its arguments: the caller's BP, and the return address.
    pub fn link_size(&self) -> u16 {
        2 + self.return_size
    }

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
    /// For each instruction.
    pub ticks: Vec<Ticks>,
    pub cases: Vec<Case>,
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

    pub fn callee(&self, routine: RoutineId) -> Option<Callee> {
        let found = self.routines.get(usize::from(routine.0))?;
        let &Routine { entry, argument_size, frame_size, .. } = found;
        let [link_size, argument_size, frame_size] =
            [found.link_size(), argument_size, frame_size].map(u32::from);
        Some(Callee { routine, entry, link_size, argument_size, frame_size })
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
