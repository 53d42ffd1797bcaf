//! Expressions and calls, in Turbo Pascal's order of evaluation.

use super::places::slot_of;
use super::{Emitter, costs};
use crate::pascal::tree::{Callee, Expr, Place, Scalar};
use crate::pascal::vm::code::{Op, Register};
use crate::pascal::vm::integer::{IntegerOp, Width};
use crate::pascal::vm::native::Native;

impl Emitter {
    pub(super) fn value(&mut self, expr: Expr, to: Register) {
        match expr {
            Expr::Integer(value) => self.push(Op::Integer { to, value }),
            Expr::Real(value) => self.push(Op::Real { to, value }),
            Expr::Load(place, scalar) => self.load(place, scalar, to),
            Expr::Address(place) => self.address(place, to),
            Expr::InStack(offset) => {
                self.value(*offset, to);
                self.push(Op::InStack { to });
            }
            Expr::Calculate(op, width, pair) => self.calculate(op, width, *pair, to),
            Expr::Checked(value, (low, high)) => {
                self.value(*value, to);
                self.emit(Op::CheckRange { value: to, low, high }, costs::CALL);
            }
            Expr::ToReal(value) => {
                self.value(*value, to);
                self.emit(Op::ToReal { to }, costs::TO_REAL);
            }
            Expr::CalculateReal(op, precision, pair) => {
                let [left, right] = self.operands(*pair, to);
                self.emit(
                    Op::CalculateReal { op, to, left, right, precision },
                    costs::real(op, precision),
                );
            }
            Expr::CompareReals(pair) => {
                let [left, right] = self.operands(*pair, to);
                self.emit(Op::CompareReals { to, left, right }, costs::COMPARE_REALS);
            }
            Expr::Compare(..) | Expr::Among(..) | Expr::And(_) | Expr::Or(_) | Expr::Not(_) => {
                self.truth(expr, to)
            }
            Expr::Call(callee, arguments) => self.call(callee, arguments, to),
            Expr::Native { native, arguments, text_result } => {
                self.call_native(native, arguments, text_result, to)
            }
        }
    }

    /// Calculates two operands, the right one first if it has a call in it. Returns their registers.
    pub(super) fn operands(&mut self, [left, right]: [Expr; 2], first: Register) -> [Register; 2] {
        let second = self.above(first);
        if right.has_call() {
            self.value(right, first);
            self.value(left, second);
            [second, first]
        } else {
            self.value(left, first);
            self.value(right, second);
            [first, second]
        }
    }

    fn calculate(&mut self, op: IntegerOp, width: Width, pair: [Expr; 2], to: Register) {
        let instruction = match (op, pair) {
            (IntegerOp::Add, [left, Expr::Integer(value)]) => {
                self.add_constant(left, value, width, to)
            }
            (IntegerOp::Subtract, [left, Expr::Integer(value)]) => {
                self.add_constant(left, value.wrapping_neg(), width, to)
            }
            (_, [left, Expr::Integer(value)])
            | (IntegerOp::Multiply, [Expr::Integer(value), left]) => {
                self.value(left, to);
                Op::CalculateWith { op, to, value, width }
            }
            (_, pair) => {
                let [left, right] = self.operands(pair, to);
                match op {
                    IntegerOp::Add => Op::Add { to, left, right, width },
                    _ => Op::Calculate { op, to, left, right, width },
                }
            }
        };
        self.emit(instruction, costs::integer(op, width));
    }

    fn add_constant(&mut self, left: Expr, value: i32, width: Width, to: Register) -> Op {
        if let Expr::Load(place, scalar) = &left
            && *scalar == Scalar::Whole(width)
            && let Some(slot) = slot_of(place)
        {
            self.count(costs::moving(*scalar));
            return Op::LoadPlus { to, slot, value, width };
        }

        self.value(left, to);
        Op::AddConstant { to, value, width }
    }

    fn call(&mut self, callee: Callee, arguments: Vec<(Expr, Scalar)>, to: Register) {
        for (argument, scalar) in arguments {
            self.value(argument, to);
            let push = match scalar {
                Scalar::Whole(Width::LongInt) => Op::PushLong { from: to },
                Scalar::Whole(_) => Op::PushWord { from: to },
                Scalar::Real(format) => Op::PushReal { from: to, format },
            };
            self.emit(push, costs::moving(scalar));
        }

        match callee {
            Callee::Routine(routine) => {
                let ticks = self.ticks_with(costs::CALL);
                return self.push(Op::Call { routine, to, ticks });
            }
            Callee::Address(address) => self.value(*address, to),
            Callee::Virtual { table_field, entry } => {
                self.emit(Op::FindMethod { to, table_field, entry }, costs::INDEX)
            }
        }
        let ticks = self.ticks_with(costs::CALL);
        self.push(Op::CallAddress { to, ticks });
    }

    fn call_native(
        &mut self,
        native: Native,
        arguments: Vec<Expr>,
        text_result: Option<Place>,
        to: Register,
    ) {
        if let Some(place) = text_result {
            self.address(place, to);
        }
        let mut register = to;
        for argument in arguments {
            register = self.above(register);
            self.value(argument, register);
        }

        let ticks = self.ticks_with(native.nanos);
        self.push(Op::CallNative { native: self.program.natives.len() as u32, to, ticks });
        self.program.natives.push(native);
    }
}
