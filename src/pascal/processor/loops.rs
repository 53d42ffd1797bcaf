//! Loops that only fill an array or look through one.
//!
//! At the fast pace their turns are taken here, with the index held outside memory. The turn that
//! ends the loop, uses up the time or comes near a variable is left to the ordinary instructions.

use super::numbers::{Addressing, Global, LONG, WORD, read_at, write_at};
use super::run::{Outcome, Run};
use crate::pascal::code::instructions::{Access, Jump, Op, Test, Ticks};
use crate::pascal::code::memory::{Memory, PLAIN, Pointer, is_plain};
use crate::pascal::code::slot::{Base, Slot};
use std::ops::Range;

/// `first` and the `more` words after it, wrapping round.
#[derive(Clone, Copy)]
struct Words {
    first: u16,
    more: u16,
}

impl Words {
    #[inline(always)]
    fn of(test: &Test) -> Self {
        Self { first: test.first as u16, more: test.more as u16 }
    }

    #[inline(always)]
    fn all_but(word: u16) -> Self {
        Self { first: word.wrapping_add(1), more: u16::MAX - 1 }
    }

    #[inline(always)]
    fn contains(self, word: u16) -> bool {
        word.wrapping_sub(self.first) <= self.more
    }
}

/// How a loop counts.
struct Count<'a> {
    step: u16,
    /// The loop goes on while the next index is one of these.
    indices: Words,
    /// The limit or the step, whichever is a variable.
    operand: &'a Slot,
    ticks: Ticks,
}

/// All that the turns need, with the slots as addresses.
struct Turns {
    index: Range<usize>,
    /// What is read only once.
    operands: [Range<usize>; 3],
    start: Pointer,
    scale: u16,
    step: u16,
    indices: Words,
    ticks: i64,
}

impl<'a, const IS_FAST: bool> Run<'a, IS_FAST> {
    /// A store, which may be all of a loop's body.
    #[inline(always)]
    pub fn fill<const N: usize, A: Addressing>(&mut self, it: &Access) -> Outcome {
        if let Some(count) = self.count_at(self.next, &it.index)
            && it.value != it.index
            && (!A::HAS_POINTER || is_plain(self.place::<A>(it).linear()))
        {
            let value = self.read::<N>(&it.value);
            let turns = self.turns::<N, A>(it, &count, 0);
            self.ticks_left = turns.take(self.memory, self.ticks_left, move |memory, address| {
                write_at::<N>(memory, address, value);
                true
            });
        }
        self.store::<N, A>(it)
    }

    /// A load, whose test may skip the rest of a loop's body.
    #[inline(always)]
    pub fn search<const N: usize>(&mut self, it: &Access) -> Outcome {
        let Op::TestWord(test) = self.upcoming() else { return self.load::<N, Global>(it) };
        let skipped = Words::of(test);
        let skips = move |memory: &mut Memory, address| {
            skipped.contains(read_at::<N>(memory, address) as u16)
        };

        if let Some(count) = self.count_at(test.jump.target as usize, &it.index)
            && test.value == it.value
            && it.value.base() == Base::Window
            && skips(self.memory, self.place::<Global>(it).linear())
        {
            let turns = self.turns::<N, Global>(it, &count, test.jump.ticks);
            self.ticks_left = turns.take(self.memory, self.ticks_left, skips);
        }
        self.load::<N, Global>(it)?;
        self.then_decision()
    }

    /// If the instructions there only change the index and lead back to the running one.
    #[inline(always)]
    fn count_at(&self, end: usize, index: &Slot) -> Option<Count<'a>> {
        let leads_back = |jump: &Jump| IS_FAST && jump.target as usize + 1 == self.next;
        match self.code.get(end..)? {
            [Op::NextWord(turn), ..] if leads_back(&turn.jump) && turn.variable == *index => {
                let step = i16::from(turn.step).cast_unsigned();
                let beyond = (self.read::<WORD>(&turn.limit) as u16).wrapping_add(step);
                let indices = Words::all_but(beyond);
                Some(Count { step, indices, operand: &turn.limit, ticks: turn.jump.ticks })
            }
            [Op::AddWords(sum), Op::TestWord(test), ..]
                if leads_back(&test.jump) && [sum.to, sum.left, test.value] == [*index; 3] =>
            {
                let step = self.read::<WORD>(&sum.right) as u16;
                let indices = Words::of(test);
                Some(Count { step, indices, operand: &sum.right, ticks: test.jump.ticks })
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn turns<const N: usize, A: Addressing>(
        &self,
        it: &Access,
        count: &Count,
        body_ticks: Ticks,
    ) -> Turns {
        let &Count { step, indices, operand, ticks } = count;
        let span = |slot: &Slot, size| slot.address(self.frame)..slot.address(self.frame) + size;
        Turns {
            index: span(&it.index, WORD),
            operands: [span(operand, WORD), span(&it.value, N), span(&it.pointer, LONG)],
            start: self.pointer_of::<A>(it).plus(it.offset),
            scale: it.scale,
            step,
            indices,
            ticks: i64::from(ticks) + i64::from(body_ticks),
        }
    }
}

impl Turns {
    /// Goes on for as long as `body` holds for an element. Returns the ticks that are left.
    #[inline(never)]
    fn take(
        self,
        memory: &mut Memory,
        mut ticks_left: i64,
        body: impl Fn(&mut Memory, usize) -> bool,
    ) -> i64 {
        let element = |index: u16| self.start.plus(index.wrapping_mul(self.scale)).linear();
        let mut index = read_at::<WORD>(memory, self.index.start) as u16;
        let free = self.free_around(element(index));

        loop {
            let next = index.wrapping_add(self.step);
            let goes_on = self.indices.contains(next) && ticks_left >= self.ticks;
            if !(goes_on && free.contains(&element(index)) && body(memory, element(index))) {
                break;
            }
            index = next;
            ticks_left -= self.ticks;
        }
        write_at::<WORD>(memory, self.index.start, index.into());
        ticks_left
    }

    /// Where an element can lie and touch neither a device nor one of the loop's variables.
    #[inline(always)]
    fn free_around(&self, address: usize) -> Range<usize> {
        let overlaps_index = |operand: &Range<usize>| {
            operand.start < self.index.end && self.index.start < operand.end
        };
        if self.operands.iter().any(overlaps_index) {
            return 0..0;
        }

        let mut free = PLAIN.start..PLAIN.end - WORD;
        for variable in self.operands.iter().chain([&self.index]) {
            if variable.start < address {
                free.start = free.start.max(variable.end);
            } else {
                free.end = free.end.min(variable.start.saturating_sub(WORD));
            }
        }
        free
    }
}
