//! Expressions and calls, in Turbo Pascal's order of evaluation.

use super::{Emitter, costs};
use crate::pascal::code::built_in::BuiltIn;
use crate::pascal::code::integer::{IntegerOp, Width};
use crate::pascal::code::program::{Op, Register, Source};
use crate::pascal::code::real::RealOp;
use crate::pascal::compiler::tree::{Callee, Expr, Place, Scalar};

impl Emitter {
    pub(super) fn value(&mut self, expr: Expr, to: Register) {
        match expr {
            Expr::Integer(value) => self.push(Op::Set { to, from: Source::Constant(value) }),
            Expr::Real(value) => self.push(Op::SetReal { to, value }),
            Expr::Load(place, scalar) => self.load(place, scalar, to),
            Expr::Address(place) => self.address(place, to),
            Expr::InStack(offset) => {
                self.value(*offset, to);
                self.push(Op::InStack { to });
            }
            Expr::Calculate(op, width, pair) => self.calculate(op, width, *pair, to),
            Expr::Checked(value, bounds) => {
                self.value(*value, to);
                self.emit(Op::CheckRange { value: to, bounds }, costs::CALL);
            }
            Expr::Guarded(address, guard, span) => self.guard(*address, guard, span, to),
            Expr::ToReal(value) => {
                let from = self.source(*value, to);
                self.emit(Op::ToReal { to, from }, costs::TO_REAL);
            }
            Expr::CalculateReal(op, precision, pair) => {
                let [left, right] = self.operands(*pair, to, Self::real_source);
                let instruction = match op {
                    RealOp::Add => Op::AddReals { to, left, right, precision },
                    RealOp::Subtract => Op::SubtractReals { to, left, right, precision },
                    RealOp::Multiply => Op::MultiplyReals { to, left, right, precision },
                    RealOp::Divide => Op::DivideReals { to, left, right, precision },
                };
                self.emit(instruction, costs::real(op, precision));
            }
            Expr::CompareReals(pair) => {
                let [left, right] = self.operands(*pair, to, Self::real_source);
                self.emit(Op::CompareReals { to, left, right }, costs::COMPARE_REALS);
            }
            Expr::Compare(..) | Expr::Among(..) | Expr::And(_) | Expr::Or(_) | Expr::Not(_) => {
                self.truth(expr, to)
            }
            Expr::Call(callee, arguments) => self.call(callee, arguments, to),
            Expr::BuiltIn { routine, arguments, .. }
                if is_simple_put_pixel(&routine, &arguments) =>
            {
                self.put_pixel(arguments, to)
            }
            Expr::BuiltIn { routine, nanos, arguments, text_result } => {
                self.built_in_arguments(arguments, text_result, to);
                self.call_built_in(routine, nanos, to)
            }
        }
    }

    /// Calculates two operands, the right one first if it has a call in it. A variable is read last.
    pub(super) fn operands<S>(
        &mut self,
        [left, right]: [Expr; 2],
        first: Register,
        source: fn(&mut Self, Expr, Register) -> S,
    ) -> [S; 2] {
        let second = self.above(first);
        if right.has_call() {
            let right = source(self, right, first);
            [source(self, left, second), right]
        } else {
            [source(self, left, first), source(self, right, second)]
        }
    }

    fn calculate(&mut self, op: IntegerOp, width: Width, pair: [Expr; 2], to: Register) {
        let [left, right] = self.operands(pair, to, Self::source);
        let instruction = match op {
            IntegerOp::Add => Op::Add { to, left, right, width },
            IntegerOp::Subtract => Op::Subtract { to, left, right, width },
            IntegerOp::Multiply => Op::Multiply { to, left, right, width },
            _ => Op::Calculate { op, to, left, right, width },
        };
        self.emit(instruction, costs::integer(op, width));
    }

    /// A recursion's argument is so often `N - 1` that one instruction does both.
    fn push_word(&mut self, argument: Expr, to: Register) -> Op {
        if let Expr::Calculate(op @ (IntegerOp::Add | IntegerOp::Subtract), width, pair) = &argument
            && let [left, Expr::Integer(amount)] = &**pair
            && !left.has_call()
            && width.size() > 1
        {
            self.count(costs::integer(*op, *width));
            let plus = if *op == IntegerOp::Add { *amount } else { amount.wrapping_neg() };
            return Op::PushWord { from: self.source(left.clone(), to), plus };
        }
        Op::PushWord { from: self.source(argument, to), plus: 0 }
    }

    fn call(&mut self, callee: Callee, arguments: Vec<(Expr, Scalar)>, to: Register) {
        for (argument, scalar) in arguments {
            let push = match scalar {
                Scalar::Whole(Width::LongInt) => Op::PushLong { from: self.source(argument, to) },
                Scalar::Whole(_) => self.push_word(argument, to),
                Scalar::Real(format) => {
                    self.value(argument, to);
                    Op::PushReal { from: to, format }
                }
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

    fn built_in_arguments(
        &mut self,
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
    }

    fn call_built_in(&mut self, routine: BuiltIn, nanos: u32, to: Register) {
        let all = &mut self.program.built_ins;
        let number = *self.built_in_numbers.entry(routine).or_insert_with_key(|routine| {
            all.push(routine.clone());
            all.len() as u32 - 1
        });
        let ticks = self.ticks_with(nanos);
        self.push(Op::CallBuiltIn { number, to, ticks });
    }

    /// It has an instruction of its own: see `processor/queue.rs`.
    fn put_pixel(&mut self, mut arguments: Vec<Expr>, to: Register) {
        // That cuts the colour to a Word by itself.
        if let Expr::Calculate(IntegerOp::Add, Width::Word, pair) = &arguments[2]
            && let [color, Expr::Integer(0)] = &**pair
        {
            arguments[2] = color.clone();
        }

        let mut register = to;
        let [x, y, color] = [0, 1, 2].map(|index| {
            register = self.above(register);
            self.source(arguments[index].clone(), register)
        });
        self.push(Op::PutPixel { x, y, color });
    }
}

fn is_simple_put_pixel(routine: &BuiltIn, arguments: &[Expr]) -> bool {
    matches!(routine, BuiltIn::External { routine, .. } if routine.is("PutPixel"))
        && !arguments.iter().any(Expr::has_call)
}
