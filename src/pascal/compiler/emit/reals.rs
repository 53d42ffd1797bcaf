//! Expressions of real numbers, and their stores.

use super::operands::Pending;
use super::{Emitter, costs};
use crate::pascal::code::instructions::{Detail, Op, Work};
use crate::pascal::code::operand::Operand;
use crate::pascal::code::real::Format;
use crate::pascal::code::slot::{Register, Slot};
use crate::pascal::compiler::tree::{Expr, Place, Scalar};

fn plain(slot: Slot) -> Operand {
    Operand::simple(slot, Operand::PLAIN.into())
}

/// Whether any instruction can use a variable of it as it is.
fn is_usual(format: Format) -> bool {
    matches!(format, Format::Real | Format::Double)
}

/// A bare operand is a real number.
impl Pending for Operand {
    fn operand(self) -> Operand {
        self
    }

    fn settled(self, emitter: &mut Emitter, register: Register) -> Self {
        if self.is_simple() {
            return self;
        }
        let to = plain(Slot::register(register));
        emitter.push(Op::new(Work::MoveReal, &[to, self], Detail::None));
        to
    }
}

impl Emitter {
    pub(super) fn real(&mut self, expr: Expr, free: Register) -> Operand {
        self.real_for(expr, free, plain(Slot::register(free)))
    }

    /// As [`Self::put`].
    pub(super) fn put_real(&mut self, expr: Expr, to: Operand, free: Register) {
        let start = self.here();
        let from = self.real_for(expr, free, to);
        if from != to || self.here() == start {
            self.push(Op::new(Work::MoveReal, &[to, from], Detail::None));
        }
    }

    /// What is calculated is left in `to`.
    fn real_for(&mut self, expr: Expr, free: Register, to: Operand) -> Operand {
        match expr {
            Expr::Real(value) => plain(self.constant(value.to_bits(), free)),
            Expr::Load(place, Scalar::Real(format)) => self.load_real(place, format, free),
            Expr::ToReal(value) => {
                let from = self.number(*value, free).source();
                self.emit(Op::new(Work::ToReal, &[to, from], Detail::None), costs::TO_REAL);
                to
            }
            Expr::CalculateReal(op, precision, pair) => {
                let [left, right] = self.pair(*pair, free, Self::real);
                let work = Work::CalculateReal(op, precision);
                self.emit(
                    Op::new(work, &[to, left, right], Detail::RealOp(op)),
                    costs::real(op, precision),
                );
                to
            }
            call => plain(self.whole(call, free).operand.slot),
        }
    }

    fn load_real(&mut self, place: Place, format: Format, free: Register) -> Operand {
        self.count(costs::moving(Scalar::Real(format)));
        let from = self.variable(place, format.size(), free);
        if is_usual(format) {
            return from;
        }
        let to = plain(Slot::register(free));
        self.push(Op::new(Work::LoadReal, &[to, from], Detail::Format(format)));
        to
    }

    pub(super) fn store_real(
        &mut self,
        place: Place,
        format: Format,
        value: Expr,
        is_in_one_go: bool,
    ) {
        if is_in_one_go && is_usual(format) {
            let (to, free) = self.destination(place, format.size());
            self.put_real(value, to, free);
            return self.watch_written(to, free);
        }
        let (to, from) = self.place_and_value(place, value, format.size(), Self::real);
        self.push(Op::new(Work::StoreReal, &[to, from], Detail::Format(format)));
    }
}
