//! Gives out the addresses of globals and literals, and fills in what they start as.

use super::{Checked, Checker};
use crate::pascal::code::memory::{DATA_SEGMENT, END_OF_RAM, Memory, Pointer};
use crate::pascal::code::program::{Image, MemorySizes};
use crate::pascal::compiler::sentences::sentence;
use crate::pascal::compiler::syntax::Switch;
use std::collections::HashMap;

/// The most that the data segment, a frame or one type can hold.
pub const MAX_SEGMENT: u32 = 65520;
/// Literals stay above the largest data segment and the largest stack.
const LOWEST_LITERAL: usize = DATA_SEGMENT as usize * 16 + (2 << 16);

pub struct Storage {
    pub memory: Box<Memory>,
    data_size: u16,
    /// Literals are laid downwards from the end of memory, and the heap ends where they start.
    literals_start: usize,
    literals: HashMap<Vec<u8>, Pointer>,
}

impl Default for Storage {
    fn default() -> Self {
        // No variable has offset 0, which in an object means that it has no table of methods.
        Self {
            memory: Memory::new(),
            data_size: 2,
            literals_start: END_OF_RAM,
            literals: HashMap::new(),
        }
    }
}

impl Storage {
    pub fn into_image(self, sizes: MemorySizes) -> Image {
        Image {
            memory: self.memory,
            data_size: self.data_size,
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

    /// Makes room among the literals.
    pub(super) fn reserve(&mut self, size: usize) -> Checked<Pointer> {
        if self.storage.literals_start < LOWEST_LITERAL + size {
            let limit = (END_OF_RAM - LOWEST_LITERAL) >> 10;
            return Err(self.position().refuses(sentence!(TooManyLiterals, limit)));
        }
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
