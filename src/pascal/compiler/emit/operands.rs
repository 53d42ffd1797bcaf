//! Where a whole number is, and how it gets to the size that an instruction needs.

use super::Emitter;
use crate::pascal::code::instructions::{Move, Op};
use crate::pascal::code::integer::Width;
use crate::pascal::code::slot::{MAX_CONSTANTS, Register, Slot};
use crate::pascal::compiler::tree::Expr;

#[derive(Clone, Copy)]
pub struct Operand {
    pub slot: Slot,
    /// How many of the bytes there are the number's. They may be more than its width takes.
    pub size: u16,
    pub width: Width,
    /// The register in which it may be widened.
    pub spare: Register,
}

/// Where a number is wanted, and in how many bytes. An instruction whose result has that size can
/// leave it there.
#[derive(Clone, Copy)]
pub struct Destination {
    pub slot: Slot,
    pub size: u16,
}

impl Operand {
    /// For an instruction's result of `size` bytes.
    pub fn result(size: u16, width: Width, free: Register, wanted: Option<Destination>) -> Self {
        let wanted = wanted.filter(|wanted| wanted.size == size);
        Self {
            slot: wanted.map_or(Slot::register(free), |wanted| wanted.slot),
            size,
            width,
            spare: free,
        }
    }

    pub fn in_register(register: Register, width: Width) -> Self {
        Self::result(4, width, register, None)
    }

    pub fn fits(self, width: Width) -> bool {
        width.holds(self.width.range())
    }
}

/// Chooses among the things for a byte, a word and a long.
pub fn by_size<T: Copy>(size: u16, all: [T; 3]) -> T {
    all[usize::from(size / 2)]
}

impl Emitter {
    pub(super) fn constant(&mut self, bits: u64, free: Register) -> Slot {
        let count = self.constants.len();
        if count == MAX_CONSTANTS && !self.constants.contains_key(&bits) {
            self.push(Op::Set { to: free, bits });
            return Slot::register(free);
        }
        *self.constants.entry(bits).or_insert(Slot::constant(count))
    }

    pub(super) fn integer(&mut self, value: i32, free: Register) -> Operand {
        let narrowest = [Width::Byte, Width::Integer, Width::Word]
            .into_iter()
            .find(|width| width.holds((value, value)));
        let slot = self.constant(value.cast_unsigned().into(), free);
        Operand { slot, size: 4, width: narrowest.unwrap_or(Width::LongInt), spare: free }
    }

    /// A slot with at least `size` bytes of it.
    pub(super) fn sized(&mut self, operand: Operand, size: u16) -> Slot {
        if operand.size >= size {
            return operand.slot;
        }
        let to = Slot::register(operand.spare);
        self.widen(operand, to);
        to
    }

    pub(super) fn sized_value(&mut self, expr: Expr, size: u16, free: Register) -> Slot {
        let operand = self.operand(expr, free);
        self.sized(operand, size)
    }

    fn widen(&mut self, operand: Operand, to: Slot) {
        let widen = if operand.width.size() == 1 { Op::WidenByte } else { Op::WidenWord };
        self.push(widen(Move { to, from: operand.slot, sign: operand.width.sign() }));
    }

    /// Calculates a number into a place, with at least one instruction.
    pub(super) fn put(&mut self, expr: Expr, wanted: Destination, free: Register) {
        let start = self.here();
        let operand = self.operand_for(expr, free, Some(wanted));
        if wanted.size == 4 && operand.size < 4 {
            return self.widen(operand, wanted.slot);
        }

        let from = self.sized(operand, wanted.size);
        if from != wanted.slot || self.here() == start {
            let copy = by_size(wanted.size, [Op::MoveByte, Op::MoveWord, Op::MoveLong]);
            self.push(copy(Move { to: wanted.slot, from, sign: 0 }));
        }
    }

    /// Calculates two operands, the right one first if it has a call in it. A variable is read last.
    pub(super) fn operands<T>(
        &mut self,
        [left, right]: [Expr; 2],
        first: Register,
        operand: fn(&mut Self, Expr, Register) -> T,
    ) -> [T; 2] {
        let second = self.above(first);
        if right.has_call() {
            let right = operand(self, right, first);
            [operand(self, left, second), right]
        } else {
            [operand(self, left, first), operand(self, right, second)]
        }
    }
}
