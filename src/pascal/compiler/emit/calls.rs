//! Calls and returns.

use super::operands::by_size;
use super::places::slot_of;
use super::{Emitter, costs};
use crate::pascal::code::built_in::BuiltIn;
use crate::pascal::code::instructions::{self, Call, Op, Return};
use crate::pascal::code::integer::Width;
use crate::pascal::code::slot::{Register, Slot};
use crate::pascal::compiler::tree::{Callee, Expr, Place, Scalar};

impl Emitter {
    pub(super) fn call(&mut self, callee: Callee, arguments: Vec<(Expr, Scalar)>, to: Register) {
        let has_arguments = !arguments.is_empty();
        for (argument, scalar) in arguments {
            let push = match scalar {
                Scalar::Whole(Width::LongInt) => {
                    Op::PushLong { from: self.sized_value(argument, 4, to) }
                }
                Scalar::Whole(_) => {
                    let (rest, plus) = self.without_constant(argument);
                    Op::PushWord { from: self.sized_value(rest, 2, to), plus }
                }
                Scalar::Real(format) => {
                    Op::PushReal { from: self.real_operand(argument, to), format }
                }
            };
            self.emit(push, costs::moving(scalar));
        }

        match callee {
            Callee::Routine(routine) => {
                let callee = instructions::Callee { routine, ..Default::default() };
                let call = Call { callee, to, ticks: self.ticks_with(costs::CALL) };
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

        if let Some(place) = text_result {
            self.value(place.address(), to);
        }
        let mut register = to;
        for argument in arguments {
            register = self.above(register);
            self.value(argument, register);
        }

        let all = &mut self.program.built_ins;
        let number = *self.built_in_numbers.entry(routine).or_insert_with_key(|routine| {
            all.push(routine.clone());
            all.len() as u32 - 1
        });
        let ticks = self.ticks_with(nanos);
        self.push(Op::CallBuiltIn { number, to, ticks });
    }

    fn put_pixel(&mut self, arguments: Vec<Expr>, mut free: Register) {
        let mut slots = [Slot::register(0); 3];
        for (slot, argument) in slots.iter_mut().zip(arguments) {
            free = self.above(free);
            *slot = self.sized_value(argument, 2, free);
        }
        self.push(Op::PutPixel(slots));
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
