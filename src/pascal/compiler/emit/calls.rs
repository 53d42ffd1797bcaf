//! Calls and returns.

use super::expressions::is_real;
use super::operands::{Whole, long_in};
use super::places::slot_of;
use super::{Emitter, costs};
use crate::pascal::code::built_in::BuiltIn;
use crate::pascal::code::functions::Function;
use crate::pascal::code::instructions::{self, Detail, Op, Size, Work};
use crate::pascal::code::integer::Width;
use crate::pascal::code::operand::Operand;
use crate::pascal::code::slot::{Register, Slot};
use crate::pascal::compiler::tree::{Callee, Expr, Place, Scalar};

impl Emitter {
    pub(super) fn call(&mut self, callee: Callee, arguments: Vec<(Expr, Scalar)>, to: Register) {
        let has_arguments = !arguments.is_empty();
        for (argument, scalar) in arguments {
            let (work, from, detail) = match scalar {
                Scalar::Whole(Width::LongInt) => {
                    (Work::Push(Size::Long), self.whole(argument, to).source(), Detail::Plus(0))
                }
                Scalar::Whole(_) => {
                    let (rest, plus) = self.without_constant(argument);
                    (Work::Push(Size::Word), self.whole(rest, to).source(), Detail::Plus(plus))
                }
                Scalar::Real(format) => {
                    (Work::PushReal, self.real(argument, to), Detail::Format(format))
                }
            };
            self.emit(Op::new(work, &[from], detail), costs::moving(scalar));
        }

        match callee {
            Callee::Routine(routine) => {
                let callee = instructions::Callee { routine, ..Default::default() };
                let op = match self.program.code.last() {
                    Some(&Op {
                        work: Work::Push(size),
                        operands,
                        detail: Detail::Plus(plus),
                        ..
                    }) if has_arguments => {
                        self.take_back_last();
                        Op::new(Work::CallWith(size), &operands, Detail::Call { callee, to, plus })
                    }
                    _ => Op::new(Work::Call, &[], Detail::Call { callee, to, plus: 0 }),
                };
                return self.end_run(op, costs::CALL);
            }
            Callee::Address(address) => self.value(*address, to),
            Callee::Virtual { table_field, entry } => {
                let method = Detail::Method { table_field, entry };
                self.emit(Op::new(Work::FindMethod, &[long_in(to)], method), costs::INDEX)
            }
        }
        self.end_run(Op::new(Work::CallAddress, &[long_in(to)], Detail::None), costs::CALL);
    }

    pub(super) fn call_built_in(
        &mut self,
        routine: BuiltIn,
        nanos: u32,
        arguments: Vec<Expr>,
        text_result: Option<Place>,
        to: Register,
    ) {
        let is_put_pixel =
            matches!(&routine, BuiltIn::External { routine, .. } if routine.is("PutPixel"));
        if is_put_pixel && !arguments.iter().any(Expr::has_call) {
            return self.put_pixel(arguments, to);
        }

        let mut register = if text_result.is_some() { to } else { self.above(to) };
        let mut arguments: Vec<Expr> =
            text_result.map(Place::address).into_iter().chain(arguments).collect();
        let is_own = |argument: &&Expr| !is_real(argument) && !argument.has_call();
        let count = arguments.iter().rev().take(3).take_while(is_own).count();
        let own = arguments.split_off(arguments.len() - count);
        for argument in arguments {
            self.value(argument, register);
            register = self.above(register);
        }
        let arguments = self.operands_from(own, Self::whole, register);

        let all = &mut self.program.built_ins;
        let number = *self.built_in_numbers.entry(routine).or_insert_with_key(|routine| {
            all.push(routine.clone());
            all.len() as u16 - 1
        });
        let detail = Detail::BuiltIn { number, to, first: register };
        self.end_run(Op::new(Work::CallBuiltIn, &arguments, detail), nanos);
    }

    pub(super) fn function(
        &mut self,
        function: Function,
        argument: Expr,
        nanos: u32,
        to: Register,
    ) {
        let (work, detail) = match function {
            Function::Abs(op, width) => (Work::Abs(op, width), Detail::Arithmetic(op, width)),
            Function::Square(op, width) => (Work::Square, Detail::Arithmetic(op, width)),
            Function::Real(function, precision) => {
                (Work::RealFunction, Detail::Function(function, precision))
            }
            Function::ToWhole(rounding) => (Work::ToWhole, Detail::Rounding(rounding)),
        };
        let from = match function {
            Function::Abs(..) | Function::Square(..) => self.number(argument, to).source(),
            Function::Real(..) | Function::ToWhole(_) => self.real(argument, to),
        };
        let size = if work == Work::RealFunction { Operand::PLAIN.into() } else { 4 };
        self.end_run(
            Op::new(work, &[Operand::simple(Slot::register(to), size), from], detail),
            nanos,
        );
    }

    fn put_pixel(&mut self, arguments: Vec<Expr>, free: Register) {
        let operands = self.operands_from(arguments, Self::number, free);
        self.push(Op::new(Work::PutPixel, &operands, Detail::None));
    }

    /// Of numbers of which only the first may call anything.
    fn operands_from(
        &mut self,
        numbers: Vec<Expr>,
        calculate: fn(&mut Self, Expr, Register) -> Whole,
        mut free: Register,
    ) -> Vec<Operand> {
        let mut operands = Vec::new();
        for number in numbers {
            let value = calculate(self, number, free);
            operands.push(value.source());
            free = self.after(value.operand, free);
        }
        operands
    }

    pub(super) fn leave(&mut self, result: Option<Expr>) {
        if let Some(Expr::Load(place, Scalar::Whole(width))) = &result
            && let Some(slot) = slot_of(place)
        {
            let result = Whole::in_slot(slot, width.size(), *width).source();
            return self.end_run(Op::new(Work::ReturnWith, &[long_in(0), result], Detail::None), 0);
        }

        result.into_iter().for_each(|result| self.value(result, 0));
        self.end_run(Op::new(Work::Return, &[], Detail::None), 0);
    }
}
