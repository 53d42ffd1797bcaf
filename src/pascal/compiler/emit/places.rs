//! Loads, stores and addresses.

use super::{Emitter, costs};
use crate::pascal::code::integer::{IntegerOp, Width};
use crate::pascal::code::memory::Pointer;
use crate::pascal::code::program::{Op, RealSource, Register, Slot, Source};
use crate::pascal::code::real::Format;
use crate::pascal::compiler::tree::{Expr, Place, Scalar};

pub fn slot_of(place: &Place) -> Option<Slot> {
    match *place {
        Place::Global(offset) => Some(Slot::global(offset)),
        Place::Local(offset) => Some(Slot::local(offset)),
        _ => None,
    }
}

/// For an element of a global array of whole numbers: the offset of index 0 in the data segment.
fn global_element(place: &Place, scalar: Scalar) -> Option<u16> {
    let Place::Element { array, scale, offset, .. } = place else { return None };
    let Place::Global(start) = **array else { return None };
    let Scalar::Whole(width) = scalar else { return None };
    (*scale == width.size()).then_some(start.wrapping_add(*offset))
}

impl Emitter {
    /// Where an instruction will find a whole number. If it must be calculated, that is in `to`.
    pub(super) fn source(&mut self, expr: Expr, to: Register) -> Source {
        if let Expr::Integer(value) = expr {
            return Source::Constant(value);
        }
        if let Expr::Load(place, Scalar::Whole(width @ (Width::Integer | Width::Word))) = &expr
            && let Some(slot) = slot_of(place)
        {
            self.count(costs::moving(Scalar::WORD));
            return Source::Variable {
                slot,
                sign_bit: if *width == Width::Integer { 0x8000 } else { 0 },
            };
        }

        self.value(expr, to);
        Source::Register(to)
    }

    pub(super) fn real_source(&mut self, expr: Expr, to: Register) -> RealSource {
        if let Expr::Load(place, scalar @ Scalar::Real(Format::Real)) = &expr
            && let Some(slot) = slot_of(place)
        {
            self.count(costs::moving(*scalar));
            return RealSource::Variable(slot);
        }

        self.value(expr, to);
        RealSource::Register(to)
    }

    /// Moves a constant that is added to an index into the element's offset, which wraps at 16 bits
    /// as the sum did. The addition still counts for its time.
    fn with_plain_index(&mut self, place: Place) -> Place {
        let Place::Element { array, mut index, scale, mut offset } = place else { return place };
        while let Expr::Calculate(op @ (IntegerOp::Add | IntegerOp::Subtract), width, pair) =
            &*index
            && let [rest, Expr::Integer(constant)] = &**pair
            && width.size() >= 2
        {
            let distance = (*constant as u16).wrapping_mul(scale);
            offset = if *op == IntegerOp::Add {
                offset.wrapping_add(distance)
            } else {
                offset.wrapping_sub(distance)
            };
            self.count(costs::integer(*op, *width));
            *index = rest.clone();
        }
        Place::Element { array, index, scale, offset }
    }

    pub(super) fn load(&mut self, place: Place, scalar: Scalar, to: Register) {
        let place = self.with_plain_index(place);
        let op = match (slot_of(&place), global_element(&place, scalar), scalar, place) {
            (Some(slot), _, Scalar::Whole(width), _) => Op::Load { to, slot, width },
            (Some(slot), _, Scalar::Real(format), _) => Op::LoadReal { to, slot, format },
            (_, Some(offset), Scalar::Whole(width), Place::Element { index, .. }) => {
                self.count(costs::INDEX);
                Op::LoadElement { to, index: self.source(*index, to), offset, width }
            }
            (_, _, Scalar::Whole(width), place) => {
                Op::LoadAt { to, offset: self.pointer_near(place, to), width }
            }
            (_, _, Scalar::Real(format), place) => {
                Op::LoadRealAt { to, offset: self.pointer_near(place, to), format }
            }
        };
        self.emit(op, costs::moving(scalar));
    }

    /// The place counts as the left operand, and the value as the right one.
    pub(super) fn store(&mut self, place: Place, scalar: Scalar, value: Expr) {
        let place = self.with_plain_index(place);
        let op = match (slot_of(&place), global_element(&place, scalar), scalar, place) {
            (Some(slot), _, Scalar::Whole(Width::LongInt), _) => {
                Op::StoreLong { from: self.source(value, 0), slot }
            }
            (Some(slot), _, Scalar::Whole(Width::Integer | Width::Word), _) => {
                Op::StoreWord { from: self.source(value, 0), slot }
            }
            (Some(slot), _, Scalar::Whole(_), _) => {
                Op::StoreByte { from: self.source(value, 0), slot }
            }
            (Some(slot), _, Scalar::Real(format), _) => {
                Op::StoreReal { from: self.real_source(value, 0), slot, format }
            }
            (_, Some(offset), Scalar::Whole(width), Place::Element { index, .. }) => {
                self.count(costs::INDEX);
                let [index, from] = self.operands([*index, value], 0, Self::source);
                Op::StoreElement { from, index, offset, width }
            }
            (.., place) => self.store_through_pointer(place, scalar, value),
        };
        self.emit(op, costs::moving(scalar));
    }

    fn store_through_pointer(&mut self, place: Place, scalar: Scalar, value: Expr) -> Op {
        let calculate = |emitter: &mut Self, value: Expr, to: Register| match scalar {
            Scalar::Whole(_) => emitter.source(value, to),
            Scalar::Real(_) => {
                emitter.value(value, to);
                Source::Register(to)
            }
        };

        let is_value_first = value.has_call();
        let (register, pointer) = if is_value_first { (0, 1) } else { (1, 0) };
        let (from, offset) = if is_value_first {
            let from = calculate(self, value, register);
            (from, self.pointer_near(place, pointer))
        } else {
            let offset = self.pointer_near(place, pointer);
            (calculate(self, value, register), offset)
        };

        match scalar {
            Scalar::Whole(width) => Op::StoreAt { from, pointer, offset, width },
            Scalar::Real(format) => Op::StoreRealAt { from: register, pointer, offset, format },
        }
    }

    pub(super) fn address(&mut self, place: Place, to: Register) {
        let offset = self.pointer_near(place, to);
        if offset != 0 {
            let op = Op::Index {
                to,
                pointer: Source::Register(to),
                index: Source::Constant(0),
                scale: 0,
                offset,
            };
            self.emit(op, costs::INSTRUCTION);
        }
    }

    /// Leaves a pointer in `to`, and returns how far after that the place is.
    fn pointer_near(&mut self, place: Place, to: Register) -> u16 {
        match place {
            Place::Global(offset) => self.value(Pointer::global(offset).into(), to),
            Place::Local(offset) => self.push(Op::AddressOfLocal { to, offset: offset as u16 }),
            Place::At(pointer, offset) => {
                self.value(*pointer, to);
                return offset;
            }
            Place::Element { array, index, scale, offset } => {
                let [pointer, index] =
                    self.operands([array.constant_address(), *index], to, Self::source);
                self.emit(Op::Index { to, pointer, index, scale, offset }, costs::INDEX);
            }
        }
        0
    }
}
