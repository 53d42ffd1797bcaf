//! Calls and returns.

use super::expressions::is_real;
use super::operands::{Pending, by_size};
use super::places::slot_of;
use super::{Emitter, costs};
use crate::pascal::code::built_in::BuiltIn;
use crate::pascal::code::instructions::{self, BuiltInCall, Call, Function, Op, Return};
use crate::pascal::code::integer::Width;
use crate::pascal::code::operand::Operand;
use crate::pascal::code::slot::{Register, Slot};
use crate::pascal::compiler::tree::{Callee, Expr, Place, Scalar};

impl Emitter {
    pub(super) fn call(&mut self, callee: Callee, arguments: Vec<(Expr, Scalar)>, to: Register) {
        let has_arguments = !arguments.is_empty();
        for (argument, scalar) in arguments {
            let push = match scalar {
                Scalar::Whole(Width::LongInt) => {
                    Op::PushLong { from: self.whole(argument, to).sized(4) }
                }
                Scalar::Whole(_) => {
                    let (rest, plus) = self.without_constant(argument);
                    Op::PushWord { from: self.number(rest, to).sized(2), plus }
                }
                Scalar::Real(format) => Op::PushReal { from: self.real(argument, to), format },
            };
            self.emit(push, costs::moving(scalar));
        }

        match callee {
            Callee::Routine(routine) => {
                let callee = instructions::Callee { routine, ..Default::default() };
                let call = Call { callee, to, ticks: self.ticks_with(costs::CALL), return_to: 0 };
                return match self.program.code.last() {
                    Some(&Op::PushWord { from, plus }) if has_arguments => {
                        self.replace_last(Op::CallWithWord { from, plus, call })
                    }
                    Some(&Op::PushLong { from }) if has_arguments => {
                        self.replace_last(Op::CallWithLong { from, call })
                    }
                    _ => self.push(Op::Call(call)),
                };
            }
            Callee::Address(address) => self.value(*address, to),
            Callee::Virtual { table_field, entry } => {
                self.emit(Op::FindMethod { to, table_field, entry }, costs::INDEX)
            }
        }
        let ticks = self.ticks_with(costs::CALL);
        self.push(Op::CallAddress { to, ticks });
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

        if let BuiltIn::Abs(op, width) | BuiltIn::Square(op, width) = routine {
            let [from, ..] = self.operands_from(arguments, 4, to);
            let make = if matches!(routine, BuiltIn::Abs(..)) { Op::Abs } else { Op::Square };
            let ticks = self.ticks_with(nanos);
            return self.push(make(Function { to, from, op, width, ticks }));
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
        let arguments = self.operands_from(own, 4, register);

        let all = &mut self.program.built_ins;
        let number = *self.built_in_numbers.entry(routine).or_insert_with_key(|routine| {
            all.push(routine.clone());
            all.len() as u16 - 1
        });
        let ticks = self.ticks_with(nanos);
        self.push(Op::CallBuiltIn(BuiltInCall {
            number,
            to,
            ticks,
            arguments,
            count: count as u8,
            first: register,
        }));
    }

    fn put_pixel(&mut self, arguments: Vec<Expr>, free: Register) {
        let operands = self.operands_from(arguments, 2, free);
        self.push(Op::PutPixel(operands));
    }

    /// Of up to three numbers, of which only the first may call anything. Only the first may need a device, since after that
    /// the instruction starts again.
    fn operands_from(&mut self, numbers: Vec<Expr>, size: u16, mut free: Register) -> [Operand; 3] {
        let mut operands = [Operand::simple(Slot::register(0), size); 3];
        for (index, number) in numbers.into_iter().enumerate() {
            let mut value =
                if size == 4 { self.whole(number, free) } else { self.number(number, free) };
            if index > 0 && value.operand.follows_pointer() {
                value = value.settled(self, free);
            }
            operands[index] = value.sized(size);
            free = self.after(value.operand, free);
        }
        operands
    }

    pub(super) fn leave(&mut self, result: Option<Expr>) {
        let (leave, result, sign): (fn(Return) -> Op, _, _) = match result {
            Some(Expr::Load(place, Scalar::Whole(width))) if let Some(slot) = slot_of(&place) => (
                by_size(width.size(), [Op::ReturnByte, Op::ReturnWord, Op::ReturnLong]),
                slot,
                width.sign(),
            ),
            other => {
                other.into_iter().for_each(|result| self.value(result, 0));
                (Op::Return, Slot::register(0), 0)
            }
        };
        let ticks = self.ticks_with(0);
        self.push(leave(Return { result, sign, ticks }));
    }
}
