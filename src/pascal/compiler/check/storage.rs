//! Gives out the addresses of globals and literals, and fills in what they start as.

use super::{Checked, Checker};
use crate::language::sentence;
use crate::pascal::code::machine_code;
use crate::pascal::code::memory::{DATA_SEGMENT, END_OF_RAM, Memory, Pointer};
use crate::pascal::code::program::{Image, MemorySizes, RoutineId};
use crate::pascal::compiler::syntax::Switch;
use std::collections::HashMap;

/// The most that the data segment, a frame or one type can hold.
pub const MAX_SEGMENT: u32 = 65520;
const SEGMENT: usize = 1 << 16;
/// Machine code is laid upwards from above the largest data segment.
const CODE_START: usize = DATA_SEGMENT as usize * 16 + SEGMENT;

pub struct Storage {
    pub memory: Box<Memory>,
    data_size: u16,
    /// Literals are laid downwards from the end of memory, and the heap ends where they start.
    pub literals_start: usize,
    literals: HashMap<Vec<u8>, Pointer>,
    code_end: usize,
    /// The segment of machine code that is being filled, and the number of its module.
    code_segment: Option<(u16, usize)>,
    /// By their routines and their segments.
    thunks: HashMap<(RoutineId, u16), Pointer>,
}

impl Default for Storage {
    fn default() -> Self {
        // No variable has offset 0, which in an object means that it has no table of methods.
        Self {
            memory: Memory::new(),
            data_size: 2,
            literals_start: END_OF_RAM,
            literals: HashMap::new(),
            code_end: CODE_START,
            code_segment: None,
            thunks: HashMap::new(),
        }
    }
}

impl Storage {
    /// Each byte, by its address, of the literals that were made since they started there.
    pub fn literals_since(&self, start: usize) -> impl Iterator<Item = (usize, u8)> {
        (self.literals_start..start).map(|address| (address, self.memory.get::<1>(address)[0]))
    }

    pub fn into_image(self, sizes: MemorySizes) -> Image {
        let data_end = Pointer::global(self.data_size).linear();
        Image {
            memory: self.memory,
            free_start: if self.code_segment.is_some() { self.code_end } else { data_end },
            literals_start: self.literals_start,
            sizes,
        }
    }
}

impl Checker {
    /// `{$A+}` starts all that is larger than a byte at an even address. It does not pad records.
    pub(super) fn alignment(&self, size: u16) -> u32 {
        if size > 1 && self.is_on(Switch::AlignData) { 2 } else { 1 }
    }

    pub(super) fn allocate_global(&mut self, size: u16) -> Checked<u16> {
        let start = u32::from(self.storage.data_size).next_multiple_of(self.alignment(size));
        let end = start + u32::from(size);
        if end > MAX_SEGMENT {
            let cause = sentence!(TooManyGlobals, MAX_SEGMENT);
            return Err(self.position().refuses(cause));
        }

        self.storage.data_size = end as u16;
        Ok(start as u16)
    }

    /// The largest stack must still fit between the code and the literals.
    fn check_room(&self, size: usize) -> Checked<()> {
        if self.storage.literals_start < self.storage.code_end + SEGMENT + size {
            let limit = (END_OF_RAM - CODE_START - SEGMENT) >> 10;
            return Err(self.position().refuses(sentence!(TooManyLiterals, limit)));
        }
        Ok(())
    }

    /// Where so many bytes of this module's machine code would go next.
    pub(super) fn next_code(&mut self, size: usize) -> Checked<Pointer> {
        let way_out = machine_code::exit(0);
        if size + way_out.len() >= SEGMENT {
            return Err(self.position().refuses(sentence!(TooMuchCode, MAX_SEGMENT)));
        }
        self.check_room(size + 32)?;

        let storage = &mut self.storage;
        if let Some((segment, module)) = storage.code_segment {
            let offset = storage.code_end - Pointer::new(segment, 0).linear();
            if module == self.module.number && offset + size < SEGMENT {
                return Ok(Pointer::new(segment, offset as u16));
            }
        }
        let start = Pointer::from_linear(storage.code_end.next_multiple_of(16));
        storage.memory.set_bytes(start, &way_out);
        storage.code_segment = Some((start.segment, self.module.number));
        storage.code_end = start.linear() + way_out.len();
        Ok(start.plus(way_out.len() as u16))
    }

    pub(super) fn add_code(&mut self, code: &[u8]) -> Checked<Pointer> {
        let start = self.next_code(code.len())?;
        self.storage.memory.set_bytes(start, code);
        self.storage.code_end += code.len();
        Ok(start)
    }

    /// An address in this module's machine code that leads to a routine.
    pub(super) fn thunk(&mut self, routine: RoutineId) -> Checked<Pointer> {
        let code = machine_code::thunk(routine);
        let key = (routine, self.next_code(code.len())?.segment);
        if let Some(&known) = self.storage.thunks.get(&key) {
            return Ok(known);
        }
        let address = self.add_code(&code)?;
        self.storage.thunks.insert(key, address);
        Ok(address)
    }

    /// Makes room among the literals.
    pub(super) fn reserve(&mut self, size: usize) -> Checked<Pointer> {
        self.check_room(size)?;
        self.storage.literals_start -= size;
        Ok(Pointer::from_linear(self.storage.literals_start))
    }

    /// The address of some bytes that are only read.
    pub(super) fn literal(&mut self, bytes: Vec<u8>) -> Checked<Pointer> {
        if let Some(&address) = self.storage.literals.get(&bytes) {
            return Ok(address);
        }
        let address = self.reserve(bytes.len())?;
        self.storage.memory.set_bytes(address, &bytes);
        self.storage.literals.insert(bytes, address);
        Ok(address)
    }
}
