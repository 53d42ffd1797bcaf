//! The loop, which gives each instruction to the function that does its work.
//!
//! All of those are inlined, so that what changes all the time stays in the real processor's
//! registers. After some of them a `then_` function looks for the instruction that most often comes
//! next, which is much quicker than choosing among all.

use super::numbers::{BYTE, Element, Field, Global, LONG, WORD};
use super::reals::{PACKED, PLAIN};
use super::{Mailbox, Pause, Processor};
use crate::pascal::code::error::RunError;
use crate::pascal::code::instructions::{Op, Target};
use crate::pascal::code::integer::{IntegerOp, Width};
use crate::pascal::code::memory::{Memory, Pointer};
use crate::pascal::code::program::Program;
use crate::pascal::code::real::RealOp;
use crate::pascal::code::slot::{RealSlot, Slot};
use crate::pascal::code::stack::{Frame, Stack};
use std::hint::cold_path;
use std::ops::{BitAnd, BitOr, BitXor};

/// At the fast pace only the instructions that carry ticks take time. At any other, each has its own.
pub struct Run<'a, const IS_FAST: bool> {
    pub mailbox: &'a mut Mailbox,
    pub memory: &'a mut Memory,
    pub program: &'a Program,
    pub code: &'a [Op],
    pub stack: &'a Stack,
    pub frame: &'a Frame,
    pub next: usize,
    pub ticks_left: i64,
}

/// The mailbox has the reason.
pub struct Paused;
pub type Outcome<T = ()> = Result<T, Paused>;

/// A guess was wrong. That is one jump in any case, so the code is laid out for a right one.
#[inline(always)]
fn missed() -> Outcome {
    cold_path();
    Ok(())
}

/// Returns the ticks that are left. `code` is the program's: as an argument, it is known not to change.
#[inline(never)]
pub fn run<const IS_FAST: bool>(
    processor: &mut Processor,
    program: &Program,
    code: &[Op],
    memory: &mut Memory,
    ticks_left: i64,
) -> i64 {
    // Asked once here, it need not be asked at every instruction.
    assert!(!code.is_empty());
    let next = processor.next as usize;
    let Processor { mailbox, stack, .. } = processor;
    let mut run = Run::<IS_FAST> {
        mailbox,
        memory,
        program,
        code,
        stack,
        frame: stack.running(),
        next,
        ticks_left,
    };

    while run.step().is_ok() {}
    processor.next = run.next as Target;
    let ticks_left = run.ticks_left;
    stack.depth = run.frame.depth();
    ticks_left
}

impl<'a, const IS_FAST: bool> Run<'a, IS_FAST> {
    #[inline(always)]
    #[rustfmt::skip]
    fn step(&mut self) -> Outcome {
        let op = self.upcoming();
        self.advance();

        match op {
            Op::MoveByte(it) => self.copy::<BYTE>(it),
            Op::MoveWord(it) => self.copy::<WORD>(it),
            Op::MoveLong(it) => self.copy::<LONG>(it),
            Op::WidenByte(it) => self.widen::<BYTE>(it),
            Op::WidenWord(it) => self.widen::<WORD>(it),
            &Op::Set { to, bits } => self.write_real(&RealSlot::plain(Slot::register(to)), f64::from_bits(bits))?,

            Op::AddBytes(it) => self.calculate::<BYTE>(it, u32::wrapping_add),
            Op::AddWords(it) => { self.calculate::<WORD>(it, u32::wrapping_add); self.then_end_of_turn()? }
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
            Op::DivideIntegers(it) => self.apply::<WORD>(it, IntegerOp::Divide, Width::Integer)?,
            Op::ModuloIntegers(it) => self.apply::<WORD>(it, IntegerOp::Modulo, Width::Integer)?,
            Op::DivideLongs(it) => self.apply::<LONG>(it, IntegerOp::Divide, Width::LongInt)?,
            Op::ModuloLongs(it) => self.apply::<LONG>(it, IntegerOp::Modulo, Width::LongInt)?,
            Op::Calculate { op, width, slots } => self.apply::<LONG>(slots, *op, *width)?,
            Op::CheckRange { value, bounds } => self.check_range(*value, bounds)?,

            Op::LoadGlobalByte(it) => self.search::<BYTE>(it)?,
            Op::LoadGlobalWord(it) => self.search::<WORD>(it)?,
            Op::LoadGlobalLong(it) => self.load::<LONG, Global>(it)?,
            Op::LoadFieldByte(it) => self.load::<BYTE, Field>(it)?,
            Op::LoadFieldWord(it) => self.load::<WORD, Field>(it)?,
            Op::LoadFieldLong(it) => self.load::<LONG, Field>(it)?,
            Op::LoadElementByte(it) => self.load::<BYTE, Element>(it)?,
            Op::LoadElementWord(it) => self.load::<WORD, Element>(it)?,
            Op::LoadElementLong(it) => self.load::<LONG, Element>(it)?,
            Op::StoreGlobalByte(it) => self.fill::<BYTE, Global>(it)?,
            Op::StoreGlobalWord(it) => self.fill::<WORD, Global>(it)?,
            Op::StoreGlobalLong(it) => self.store::<LONG, Global>(it)?,
            Op::StoreFieldByte(it) => self.store::<BYTE, Field>(it)?,
            Op::StoreFieldWord(it) => self.store::<WORD, Field>(it)?,
            Op::StoreFieldLong(it) => self.store::<LONG, Field>(it)?,
            Op::StoreElementByte(it) => { self.fill::<BYTE, Element>(it)?; self.then_end_of_turn()? }
            Op::StoreElementWord(it) => self.store::<WORD, Element>(it)?,
            Op::StoreElementLong(it) => self.store::<LONG, Element>(it)?,
            Op::AddressOfElement(it) => self.write_pointer(&it.value, self.place::<Element>(it)),
            Op::AddressOfLocal { to, offset } => self.write_pointer(to, self.stack.base_of(self.frame).plus(*offset)),
            Op::InStack(it) => {
                let offset = self.read::<WORD>(&it.from) as u16;
                self.write_pointer(&it.to, Pointer::new(self.stack.segment(), offset))
            }

            Op::MoveReal { to, from } => self.write_real(to, self.read_real(from))?,
            Op::ToReal { to, from } => self.write_real(to, self.read::<LONG>(from).cast_signed().into())?,
            Op::AddReals(it) => self.in_six_bytes::<PLAIN, PLAIN>(it, RealOp::Add)?,
            Op::AddPackedAndReal(it) => self.in_six_bytes::<PACKED, PLAIN>(it, RealOp::Add)?,
            Op::AddPacked(it) => self.in_six_bytes::<PACKED, PACKED>(it, RealOp::Add)?,
            Op::SubtractReals(it) => self.in_six_bytes::<PLAIN, PLAIN>(it, RealOp::Subtract)?,
            Op::SubtractFromPacked(it) => self.in_six_bytes::<PACKED, PLAIN>(it, RealOp::Subtract)?,
            Op::SubtractPackedFromReal(it) => self.in_six_bytes::<PLAIN, PACKED>(it, RealOp::Subtract)?,
            Op::SubtractPacked(it) => self.in_six_bytes::<PACKED, PACKED>(it, RealOp::Subtract)?,
            Op::MultiplyReals(it) => self.in_six_bytes::<PLAIN, PLAIN>(it, RealOp::Multiply)?,
            Op::MultiplyPackedAndReal(it) => self.in_six_bytes::<PACKED, PLAIN>(it, RealOp::Multiply)?,
            Op::MultiplyPacked(it) => self.in_six_bytes::<PACKED, PACKED>(it, RealOp::Multiply)?,
            Op::SquarePacked(it) => self.square_packed(it)?,
            Op::CalculateReal { op, precision, slots } => self.calculate_real(slots, *op, *precision)?,
            &Op::LoadReal { to, ref from, format } => self.load_real(to, from.address(self.frame), format)?,
            &Op::StoreReal { ref to, ref from, format } => self.store_real(to.address(self.frame), from, format)?,
            &Op::LoadRealField { to, ref pointer, offset, format } => {
                self.load_real_at(to, self.read_pointer(pointer).plus(offset), format)?
            }
            &Op::StoreRealField { ref from, ref pointer, offset, format } => {
                self.store_real_at(self.read_pointer(pointer).plus(offset), from, format)?
            }

            &Op::Spend { ticks } => self.spend(ticks),
            Op::Jump(it) => self.jump_if(true, it)?,
            Op::TestByte(it) => self.test::<BYTE>(it)?,
            Op::TestWord(it) => self.test::<WORD>(it)?,
            Op::TestLong(it) => self.test::<LONG>(it)?,
            Op::CompareWords(it) => self.compare::<WORD>(it)?,
            Op::CompareLongs(it) => self.compare::<LONG>(it)?,
            Op::CompareReals { left, relation, right, jump } => {
                self.jump_if(relation.holds(self.read_real(left), self.read_real(right)), jump)?
            }
            &Op::Switch { ref value, size, first, count, first_case } => self.switch(value, size, first, count, first_case)?,
            Op::NextByte(it) => self.next_turn::<BYTE>(it)?,
            Op::NextWord(it) => self.next_turn::<WORD>(it)?,
            Op::NextLong(it) => self.next_turn::<LONG>(it)?,

            &Op::PushWord { ref from, plus } => self.push::<WORD>(from, plus),
            Op::PushLong { from } => self.push::<LONG>(from, 0),
            &Op::PushReal { ref from, format } => {
                let top = self.frame.grow(format.size());
                self.store_real(top, from, format)?
            }
            Op::Call(call) => self.call(call)?,
            Op::CallWithWord { from, plus, call } => { self.push::<WORD>(from, *plus); self.call(call)? }
            Op::CallWithLong { from, call } => { self.push::<LONG>(from, 0); self.call(call)? }
            &Op::CallAddress { to, ticks } => self.call_address(to, ticks)?,
            &Op::CallBuiltIn { number, to, ticks } => {
                self.spend(ticks.into());
                self.pause(Pause::BuiltIn { number, to })?
            }
            &Op::FindMethod { to, table_field, entry } => self.find_method(to, table_field, entry)?,
            Op::Return(it) => self.leave(it)?,
            Op::ReturnByte(it) => self.leave_with::<BYTE>(it)?,
            Op::ReturnWord(it) => self.leave_with::<WORD>(it)?,
            Op::ReturnLong(it) => self.leave_with::<LONG>(it)?,
            Op::ReturnWordSum { leave, plus } => self.leave_with_sum::<WORD>(leave, plus)?,
            Op::ReturnLongSum { leave, plus } => self.leave_with_sum::<LONG>(leave, plus)?,

            Op::PutPixel(it) => { self.put_pixel(it)?; self.then_end_of_turn()? }
            Op::Watch(watch) => {
                let outcome = watch.run(self.program, self.memory, self.stack, self.frame);
                self.attempt(outcome)?
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn then_end_of_turn(&mut self) -> Outcome {
        let Op::NextWord(it) = self.upcoming() else { return self.then_decision() };
        self.advance();
        self.next_turn::<WORD>(it)
    }

    #[inline(always)]
    pub fn then_decision(&mut self) -> Outcome {
        let Op::TestWord(it) = self.upcoming() else { return missed() };
        self.advance();
        self.test::<WORD>(it)
    }

    #[inline(always)]
    pub fn upcoming(&self) -> &'a Op {
        // The code's length is a power of two, so this needs no branch to stay inside.
        &self.code[self.next & (self.code.len() - 1)]
    }

    #[inline(always)]
    pub fn advance(&mut self) {
        if !IS_FAST {
            self.ticks_left -= i64::from(self.program.recorded_ticks[self.next]);
        }
        self.next += 1;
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
        cold_path();
        self.mailbox.pause = reason;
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
