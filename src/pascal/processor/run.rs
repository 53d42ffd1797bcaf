//! The loop, which gives each instruction to the function that does its work.
//!
//! All of those are inlined, so that what changes all the time stays in the real processor's
//! registers.

use super::operands::{BYTE, LONG, WORD};
use super::{Mailbox, Pause, Processor, RunInPassing};
use crate::pascal::code::error::RunError;
use crate::pascal::code::instructions::{Op, Target};
use crate::pascal::code::integer::{IntegerOp, Width};
use crate::pascal::code::memory::Memory;
use crate::pascal::code::program::Program;
use crate::pascal::code::real::RealOp;
use crate::pascal::code::slot::Slot;
use crate::pascal::code::stack::{Frame, Stack};
use std::convert::identity;
use std::hint::{black_box, cold_path};
use std::ops::{BitAnd, BitOr, BitXor};

/// At the fast pace only the instructions that carry ticks take time. At any other, each has its own.
pub struct Run<'a, const IS_FAST: bool> {
    pub memory: &'a mut Memory,
    pub frame: &'a Frame,
    /// The instructions from the running one on.
    upcoming: &'a [Op],
    pub ticks_left: i64,
    pub parts: &'a mut Parts<'a>,
}

/// What only some instructions need.
pub struct Parts<'a> {
    pub mailbox: &'a mut Mailbox,
    pub program: &'a Program,
    pub stack: &'a Stack,
    code: &'a [Op],
}

/// The mailbox has the reason.
pub struct Paused;
pub type Outcome<T = ()> = Result<T, Paused>;

/// Returns the ticks that are left. `code` is the program's: as an argument, it is known not to change.
#[inline(never)]
pub fn run<const IS_FAST: bool>(
    processor: &mut Processor,
    program: &Program,
    code: &[Op],
    memory: &mut Memory,
    run_in_passing: &mut impl RunInPassing,
    ticks_left: i64,
) -> i64 {
    let upcoming = &code[processor.next as usize..];
    let Processor { mailbox, stack, .. } = processor;
    let frame = stack.running();
    // Unless they are hidden from the optimizer, these crowd the rest out of the real registers.
    let parts = &mut Parts { mailbox, program, stack, code };
    let run_in_passing = black_box(run_in_passing);
    let mut run = Run::<IS_FAST> { memory, frame, upcoming, ticks_left, parts: black_box(parts) };

    while run.step(run_in_passing).is_ok() {}
    let (next, depth, ticks_left) = (run.here(), run.frame.depth(), run.ticks_left);
    (processor.next, processor.stack.depth) = (next, depth);
    ticks_left
}

impl<const IS_FAST: bool> Run<'_, IS_FAST> {
    #[inline(always)]
    #[rustfmt::skip]
    fn step(&mut self, run_in_passing: &mut impl RunInPassing) -> Outcome {
        let Some(op) = self.upcoming.first() else { return self.pause_after_jump(Pause::Error(RunError::WILD_CALL)) };
        if !IS_FAST && !self.parts.mailbox.is_fetched {
            self.ticks_left -= i64::from(self.parts.program.recorded_ticks[self.here() as usize]);
        }

        // Those that may jump return at once, since they choose the next instruction themselves.
        match op {
            Op::MoveByte(it) => self.convert::<BYTE>(it, identity),
            Op::MoveWord(it) => self.convert::<WORD>(it, identity),
            Op::MoveLong(it) => self.convert::<LONG>(it, identity),
            Op::SetByte(to, value) => self.write::<BYTE>(to, *value),
            Op::SetWord(to, value) => self.write::<WORD>(to, *value),
            Op::SetLong(to, value) => self.write::<LONG>(to, *value),
            &Op::Set { to, bits } => { self.memory.set(Slot::register(to).address(self.frame), bits.to_le_bytes()); Ok(()) }

            Op::AddBytes(it) => self.calculate::<BYTE>(it, u32::wrapping_add),
            Op::AddWords(it) => self.calculate::<WORD>(it, u32::wrapping_add),
            Op::AddLongs(it) => self.calculate::<LONG>(it, u32::wrapping_add),
            Op::SubtractWords(it) => self.calculate::<WORD>(it, u32::wrapping_sub),
            Op::SubtractLongs(it) => self.calculate::<LONG>(it, u32::wrapping_sub),
            Op::MultiplyWords(it) => self.calculate::<WORD>(it, u32::wrapping_mul),
            Op::MultiplyLongs(it) => self.calculate::<LONG>(it, u32::wrapping_mul),
            Op::AndWords(it) => self.calculate::<WORD>(it, u32::bitand),
            Op::AndLongs(it) => self.calculate::<LONG>(it, u32::bitand),
            Op::OrWords(it) => self.calculate::<WORD>(it, u32::bitor),
            Op::OrLongs(it) => self.calculate::<LONG>(it, u32::bitor),
            Op::XorWords(it) => self.calculate::<WORD>(it, u32::bitxor),
            Op::XorLongs(it) => self.calculate::<LONG>(it, u32::bitxor),
            Op::ShiftWordLeft(it) => self.calculate::<WORD>(it, u32::wrapping_shl),
            Op::ShiftLongLeft(it) => self.calculate::<LONG>(it, u32::wrapping_shl),
            Op::ShiftWordRight(it) => self.calculate::<WORD>(it, u32::wrapping_shr),
            Op::ShiftLongRight(it) => self.calculate::<LONG>(it, u32::wrapping_shr),
            Op::DivideIntegers(it) => self.apply::<WORD>(it, IntegerOp::Divide, Width::Integer),
            Op::ModuloIntegers(it) => self.apply::<WORD>(it, IntegerOp::Modulo, Width::Integer),
            Op::DivideLongs(it) => self.apply::<LONG>(it, IntegerOp::Divide, Width::LongInt),
            Op::ModuloLongs(it) => self.apply::<LONG>(it, IntegerOp::Modulo, Width::LongInt),
            Op::IncreaseByte(it, amount) => self.increase::<BYTE>(it, *amount),
            Op::IncreaseWord(it, amount) => self.increase::<WORD>(it, *amount),
            Op::IncreaseLong(it, amount) => self.increase::<LONG>(it, *amount),
            Op::AddToWord(it, amount) => self.convert::<WORD>(it, |value| value.wrapping_add(*amount)),
            Op::AddToLong(it, amount) => self.convert::<LONG>(it, |value| value.wrapping_add(*amount)),
            Op::ScaleWord(it, factor) => self.convert::<WORD>(it, |value| value.wrapping_mul(*factor)),
            Op::ScaleLong(it, factor) => self.convert::<LONG>(it, |value| value.wrapping_mul(*factor)),
            Op::IntegerQuotient(it, by) => self.convert::<WORD>(it, |value| by.quotient((value as i16).into()) as u32),
            Op::IntegerRemainder(it, by) => self.convert::<WORD>(it, |value| by.remainder((value as i16).into()) as u32),
            Op::LongQuotient(it, by) => self.convert::<LONG>(it, |value| by.quotient(value as i32) as u32),
            Op::LongRemainder(it, by) => self.convert::<LONG>(it, |value| by.remainder(value as i32) as u32),
            Op::Calculate { op, width, slots } => self.apply::<LONG>(slots, *op, *width),
            Op::Abs(it) => self.apply_alone(it, |value| if value < 0 { it.op.apply(0, value, it.width) } else { Ok(value) }),
            Op::Square(it) => self.apply_alone(it, |value| it.op.apply(value, value, it.width)),
            Op::CheckRange { value, bounds } => self.check_range(*value, bounds),
            Op::InStack(it) => self.in_stack(it),

            Op::MoveReal(it) => { let value = self.read_real(&it.from)?; self.write_real(&it.to, value) }
            Op::ToReal(it) => { let value = self.read::<LONG>(&it.from)?; self.write_real(&it.to, value.cast_signed().into()) }
            Op::AddReals(it) => self.in_six_bytes(it, RealOp::Add),
            Op::SubtractReals(it) => self.in_six_bytes(it, RealOp::Subtract),
            Op::MultiplyReals(it) => self.in_six_bytes(it, RealOp::Multiply),
            Op::CalculateReal { op, precision, slots } => self.calculate_real(slots, *op, *precision),
            Op::LoadReal(it, format) => self.load_real(it, *format),
            Op::StoreReal(it, format) => self.store_real(it, *format),

            &Op::Spend { ticks } => { self.spend(ticks); Ok(()) }
            Op::Jump(it) => return self.jump_if(true, it),
            Op::TestByte(it) => return self.test::<BYTE>(it),
            Op::TestWord(it) => return self.test::<WORD>(it),
            Op::TestLong(it) => return self.test::<LONG>(it),
            Op::CompareIntegers(it) => return self.compare::<WORD>(it, |value| (value as i16).into()),
            Op::CompareWords(it) => return self.compare::<WORD>(it, i64::from),
            Op::CompareLongs(it) => return self.compare::<LONG>(it, |value| value.cast_signed().into()),
            Op::CompareReals { left, relation, right, jump } => {
                let holds = relation.holds(self.read_real(left)?, self.read_real(right)?);
                return self.jump_if(holds, jump);
            }
            Op::Switch(it) => return self.switch(it),
            Op::NextByte(it) => return self.next_turn::<BYTE>(it),
            Op::NextWord(it) => return self.next_turn::<WORD>(it),
            Op::NextLong(it) => return self.next_turn::<LONG>(it),

            Op::PushWord { from, plus } => self.push::<WORD>(from, *plus),
            Op::PushLong { from } => self.push::<LONG>(from, 0),
            Op::PushReal { from, format } => self.push_real(from, *format),
            Op::Call(call) => return self.call(call),
            Op::CallWithWord { from, plus, call } => { self.push::<WORD>(from, *plus)?; return self.call(call); }
            Op::CallWithLong { from, call } => { self.push::<LONG>(from, 0)?; return self.call(call); }
            &Op::CallAddress { to, ticks } => return self.call_address(to, ticks),
            Op::CallBuiltIn(it) => self.call_built_in(it, run_in_passing),
            &Op::FindMethod { to, table_field, entry } => self.find_method(to, table_field, entry),
            Op::Return(it) => return self.leave(it),
            Op::ReturnByte(it) => return self.leave_with::<BYTE>(it),
            Op::ReturnWord(it) => return self.leave_with::<WORD>(it),
            Op::ReturnLong(it) => return self.leave_with::<LONG>(it),
            Op::ReturnConstant(it, value) => { self.write_slot::<LONG>(&Slot::register(0), *value); return self.leave(it); }

            Op::PutPixel(it) => self.put_pixel(it),
            Op::Watch(watch) => {
                cold_path();

let outcome = watch.run(self.parts.program, self.memory, self.parts.stack, self.frame);
                self.attempt(outcome)
            }
        }?;
        self.go_on()
    }

    #[inline(always)]
    pub fn go_on(&mut self) -> Outcome {
        self.upcoming = &self.upcoming[1..];
        Ok(())
    }

    #[inline(always)]
    pub fn here(&self) -> Target {
        (self.parts.code.len() - self.upcoming.len()) as Target
    }

    #[inline(always)]
    pub fn set_next(&mut self, target: Target) {
        self.upcoming = &self.parts.code[target as usize..];
    }

    #[inline(always)]
    pub fn spend(&mut self, fast_ticks: u32) {
        if IS_FAST {
            self.ticks_left -= i64::from(fast_ticks);
        }
    }

    /// For instructions that were passed over.
    #[inline(always)]
    pub fn spend_either(&mut self, fast_ticks: u32, recorded_ticks: u32) {
        self.ticks_left -= i64::from(if IS_FAST { fast_ticks } else { recorded_ticks });
    }

    #[inline(always)]
    pub fn pause<T>(&mut self, reason: Pause) -> Outcome<T> {
        self.go_on()?;
        self.pause_after_jump(reason)
    }

    #[inline(always)]
    pub fn pause_after_jump<T>(&mut self, reason: Pause) -> Outcome<T> {
        cold_path();
        self.parts.mailbox.pause = reason;
        Err(Paused)
    }

    #[inline(always)]
    pub fn attempt<T>(&mut self, result: Result<T, RunError>) -> Outcome<T> {
        match result {
            Ok(value) => Ok(value),
            Err(error) => self.pause(Pause::Error(error)),
        }
    }
}
