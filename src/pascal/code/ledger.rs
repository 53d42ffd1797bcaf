//! What is known of memory beyond its bytes: which of them have a value and since when, and which
//! blocks the heap has given out. Only a program that is explained or checked keeps one.

use super::error::RunError;
use super::memory::END_OF_RAM;
use super::outline::ShapeId;
use super::source::Position;
use std::collections::BTreeMap;
use std::ops::Range;

/// Counts the steps that a debugger has seen. What a program starts with is from step 0.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub struct Step(u32);

/// These two stand where a byte has no step.
const UNSET: Step = Step(u32::MAX);
const DISPOSED: Step = Step(u32::MAX - 1);

/// What New or GetMem gave. It is remembered until its memory is given out again.
#[derive(Clone, Copy)]
pub struct Block {
    /// Counted from 1, in the order in which they were made.
    pub number: u32,
    pub start: usize,
    pub size: usize,
    /// GetMem gives none.
    pub shape: Option<ShapeId>,
    pub disposal: Option<Disposal>,
}

#[derive(Clone, Copy)]
pub struct Disposal {
    pub place: Option<Position>,
}

/// A mistake that Turbo Pascal could not see.
#[derive(Clone, Copy)]
pub enum Misuse {
    Nil,
    /// With the place of the Dispose.
    Disposed(Option<Position>),
    NoValue,
}

pub struct Ledger {
    /// For each byte, the step that last wrote it.
    written: Vec<Step>,
    now: Step,
    /// By their addresses.
    blocks: BTreeMap<usize, Block>,
    blocks_made: u32,
    /// That of the next block, with its size.
    pub announced: Option<(ShapeId, u16)>,
    /// Whether misuses end the program.
    pub is_strict: bool,
    /// What the latest error was about, if it was about that.
    pub misuse: Option<Misuse>,
}

fn in_ram(bytes: Range<usize>) -> Range<usize> {
    bytes.start.min(END_OF_RAM)..bytes.end.min(END_OF_RAM)
}

impl Ledger {
    pub fn new(is_strict: bool) -> Self {
        Self {
            written: vec![Step(0); END_OF_RAM],
            now: Step(0),
            blocks: BTreeMap::new(),
            blocks_made: 0,
            announced: None,
            is_strict,
            misuse: None,
        }
    }

    pub fn now(&self) -> Step {
        self.now
    }

    pub fn next_step(&mut self) {
        self.now.0 = (self.now.0 + 1).min(DISPOSED.0 - 1);
    }

    pub fn note_write(&mut self, bytes: Range<usize>) {
        for step in &mut self.written[in_ram(bytes)] {
            if *step != DISPOSED {
                *step = self.now;
            }
        }
    }

    /// A copy of what has no value has none either.
    pub fn note_copy(&mut self, from: usize, to: usize, count: usize) {
        let gaps: Vec<usize> = (in_ram(from..from + count).zip(to..END_OF_RAM))
            .filter_map(|(from, to)| (self.written[from] == UNSET).then_some(to))
            .collect();
        self.note_write(to..to + count);
        for address in gaps {
            self.forget_values(address..address + 1);
        }
    }

    pub fn forget_values(&mut self, bytes: Range<usize>) {
        self.written[in_ram(bytes)].fill(UNSET);
    }

    /// One byte is enough, since a variant record may be written through a smaller field.
    pub fn has_value(&self, bytes: Range<usize>) -> bool {
        let steps = &self.written[in_ram(bytes)];
        steps.is_empty() || steps.iter().any(|&step| step != UNSET)
    }

    pub fn is_written_since(&self, since: Step, bytes: Range<usize>) -> bool {
        since != Step(0)
            && self.written[in_ram(bytes)].iter().any(|step| (since..DISPOSED).contains(step))
    }

    pub fn note_allocation(&mut self, start: usize, size: usize, shape: Option<ShapeId>) {
        while let Some(old) =
            self.last_block_before(start + size).filter(|old| old.start + old.size > start)
        {
            self.blocks.remove(&old.start);
        }
        self.blocks_made = self.blocks_made.wrapping_add(1);
        let block = Block { number: self.blocks_made, start, size, shape, disposal: None };
        self.blocks.insert(start, block);
        self.forget_values(start..start + size);
    }

    /// FreeMem may give back several blocks at once, or a part of one.
    pub fn note_disposal(&mut self, bytes: Range<usize>, place: Option<Position>) {
        for block in self.blocks.range_mut(bytes.clone()).map(|(_, block)| block) {
            block.disposal.get_or_insert(Disposal { place });
        }
        self.written[in_ram(bytes)].fill(DISPOSED);
    }

    pub fn block_at(&self, address: usize) -> Option<Block> {
        self.last_block_before(address + 1).filter(|block| address < block.start + block.size)
    }

    fn last_block_before(&self, address: usize) -> Option<Block> {
        self.blocks.range(..address).next_back().map(|(_, &block)| block)
    }

    /// For a pointer that is about to be followed, or disposed.
    pub fn check_target(&mut self, address: usize) -> Result<(), RunError> {
        let misuse = if address == 0 {
            Misuse::Nil
        } else if self.written.get(address) == Some(&DISPOSED) {
            Misuse::Disposed(self.block_at(address).and_then(|block| block.disposal?.place))
        } else {
            return Ok(());
        };
        self.misuse = Some(misuse);
        Err(RunError::INVALID_POINTER)
    }

    /// For a value that is about to be used.
    pub fn check_value(&mut self, bytes: Range<usize>) -> Result<(), RunError> {
        self.check_target(bytes.start)?;
        if !self.has_value(bytes) {
            self.misuse = Some(Misuse::NoValue);
            return Err(RunError::NO_VALUE);
        }
        Ok(())
    }
}
