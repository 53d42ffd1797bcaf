//! Where a whole number is, and how an instruction gets at it.

use super::Emitter;
use crate::pascal::code::instructions::{Detail, Op, Size, Work};
use crate::pascal::code::integer::Width;
use crate::pascal::code::operand::{Operand, Start};
use crate::pascal::code::slot::{MAX_CONSTANTS, Register, Slot};
use crate::pascal::compiler::tree::Expr;

/// A number that has not been read yet.
#[derive(Clone, Copy)]
pub struct Whole {
    /// Its size may be more than the width takes.
    pub operand: Operand,
    pub width: Width,
}

impl Whole {
    pub fn new(operand: Operand, width: Width) -> Self {
        Self { operand, width }
    }

    pub fn in_slot(slot: Slot, size: u16, width: Width) -> Self {
        Self::new(Operand::simple(slot, size), width)
    }

    pub fn in_register(register: Register, width: Width) -> Self {
        Self::in_slot(Slot::register(register), 4, width)
    }

    pub fn size(self) -> u16 {
        if self.operand.size == Operand::ADDRESS { 4 } else { self.operand.size.into() }
    }

    pub fn fits(self, width: Width) -> bool {
        width.holds(self.width.range())
    }

    /// For an instruction, which may have to widen it.
    pub fn source(self) -> Operand {
        Operand { sign: self.width.sign(), ..self.operand }
    }
}

pub fn long_in(register: Register) -> Operand {
    Operand::simple(Slot::register(register), 4)
}

/// A whole or a real number that waits for its instruction.
pub trait Pending: Copy {
    fn operand(self) -> Operand;

    /// Reads it now, unless it is a plain variable.
    fn settled(self, emitter: &mut Emitter, register: Register) -> Self;
}

impl Pending for Whole {
    fn operand(self) -> Operand {
        self.operand
    }

    fn settled(self, emitter: &mut Emitter, register: Register) -> Self {
        if self.operand.is_simple() {
            return self;
        }
        emitter.copy(self, long_in(register));
        Self::in_register(register, self.width)
    }
}

impl Emitter {
    pub(super) fn constant(&mut self, bits: u64, free: Register) -> Slot {
        let count = self.constants.len();
        if count == MAX_CONSTANTS && !self.constants.contains_key(&bits) {
            // With no slot left, it goes into a register, half by half.
            for half in [0, 1] {
                let slot = Slot::register(free).plus(4 * half);
                let operands = [
                    Operand::simple(slot, 4),
                    Operand::constant(slot, (bits >> (32 * half)) as u32),
                ];
                self.push(Op::new(Work::Move(Size::Long), &operands, Detail::None));
            }
            return Slot::register(free);
        }
        *self.constants.entry(bits).or_insert(Slot::constant(count))
    }

    pub(super) fn integer(&mut self, value: i32, free: Register) -> Whole {
        let narrowest = [Width::Byte, Width::Integer, Width::Word]
            .into_iter()
            .find(|width| width.holds((value, value)));
        let slot = self.constant(value.cast_unsigned().into(), free);
        let width = narrowest.unwrap_or(Width::LongInt);
        Whole::new(Operand::constant(slot, value.cast_unsigned()), width)
    }

    /// A slot with at least `size` bytes of it.
    pub(super) fn in_slot(&mut self, value: Whole, size: u16, register: Register) -> Slot {
        if value.operand.is_simple() && value.size() >= size {
            return value.operand.slot;
        }
        self.copy(value, long_in(register));
        Slot::register(register)
    }

    pub(super) fn copy(&mut self, value: Whole, to: Operand) {
        let size = to.size.into();
        self.push(Op::new(Work::Move(Size::of(size)), &[to, value.source()], Detail::None));
    }

    /// Calculates a number into a place, with at least one instruction.
    pub(super) fn put(&mut self, expr: Expr, to: Operand, free: Register) {
        let start = self.here();
        let value = self.whole_for(expr, free, Some(to));
        if value.operand != to || self.here() == start {
            self.copy(value, to);
        }
    }

    /// The first register above `own` and above those that an operand needs.
    pub(super) fn after(&mut self, operand: Operand, own: Register) -> Register {
        let indices = operand.indices.into_iter().filter(|index| index.scale != 0);
        let slots = indices
            .map(|index| index.word)
            .chain((operand.start != Start::Frame).then_some(operand.slot));
        self.above(slots.filter_map(Slot::as_register).fold(own, Register::max))
    }

    /// Calculates two operands, the right one first if it has a call in it. A variable is read last.
    pub(super) fn pair<T: Pending>(
        &mut self,
        [left, right]: [Expr; 2],
        free: Register,
        calculate: fn(&mut Self, Expr, Register) -> T,
    ) -> [T; 2] {
        let is_reversed = right.has_call();
        let [earlier, later] = if is_reversed { [right, left] } else { [left, right] };

        let mut first = calculate(self, earlier, free);
        if later.has_call() {
            first = first.settled(self, free);
        }
        let next = self.after(first.operand(), free);
        let second = calculate(self, later, next);
        if is_reversed { [second, first] } else { [first, second] }
    }
}
