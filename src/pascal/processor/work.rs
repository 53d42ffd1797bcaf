//! What each instruction does.

use super::dispatch::{Instruction, Next};
use super::operands::Role::{First, Second, Third};
use super::run::{Links, Run, State};
use super::shapes::{ANY, Shape};
use super::{Pause, versions};
use crate::pascal::code::error::RunError;
use crate::pascal::code::functions::abs;
use crate::pascal::code::instructions::{Detail, Work};
use crate::pascal::code::integer::IntegerOp;
use crate::pascal::code::memory::Memory;

pub struct Version<const N: usize>;

impl<const N: usize> Version<N> {
    pub const NUMBER: usize = N;
    /// A number beyond the last is never used.
    const FACTS: (Work, [Shape; 3]) =
        if let Some(facts) = versions::version(N) { facts } else { (Work::Spend, [ANY; 3]) };
}

/// All arms but one fall away when this is compiled for a version's number.
#[inline(never)]
#[rustfmt::skip]
pub fn run_version<'c, const N: usize>(state: &mut State<'_, 'c>, running: &'c Instruction<'c>, memory: &mut Memory, room: u32) -> Next<'c> {
    let (work, shapes) = Version::<N>::FACTS;
    macro_rules! works {
        ($run:ident; $($Work:ident $(($($fact:pat),+))?, $detail:pat => $body:expr;)*) => {$(
            if const { matches!(Version::<N>::FACTS.0, Work::$Work { .. }) }
                && let Work::$Work $(($($fact),+))? = work
                && let Some(links @ Links { detail: $detail, .. }) = running.links.get()
            {
                let (frame, size) = (state.frame, work.size());
                let run = Run { state, memory, frame, running, links, size, shapes, room, next: None };
                return run.finish(#[inline(always)] |$run| $body);
            }
        )*};
    }

    works! { run;
        Move(_), _ => { let value = run.read(Second)?; run.write(value) };
        Calculate(op, _), _ => run.calculate(Second, op, run.signed_width());
        Update(op, _), _ => run.calculate(First, op, run.signed_width());
        CalculateAny, Detail::Arithmetic(op, width) => run.calculate(Second, *op, *width);
        DivideByConstant(op, _), Detail::Divisor(by) => {
            let value = run.signed_width().wrap(run.read(Second)?);
            run.write(if op == IntegerOp::Divide { by.quotient(value) } else { by.remainder(value) })
        };
        Abs(op, width), _ => run.function(|value| abs(value, op, width));
        Square, Detail::Arithmetic(op, width) => run.function(|value| op.apply(value, value, *width));
        CheckRange, Detail::Bounds(bounds) => {
            let holds = (bounds.low..=bounds.high).contains(&run.read(First)?);
            if holds { Ok(()) } else { run.pause(Pause::Error(RunError::RANGE)) }
        };

        MoveReal, _ => run.move_real();
        ToReal, _ => { let value = run.read(Second)?; run.write_real(value.into(), false) };
        CalculateReal(op, precision), _ => run.calculate_real(op, precision);
        RealFunction, Detail::Function(function, precision) => run.real_function(*function, *precision);
        ToWhole, Detail::Rounding(rounding) => run.convert_to_whole(*rounding);
        LoadReal, Detail::Format(format) => {
            let address = run.source(Second)?;
            run.write_real(format.load(run.memory, address), false)
        };
        StoreReal, Detail::Format(format) => {
            let value = run.read_real(Second)?;
            run.store(|memory, address| format.store(memory, address, value))
        };

        Spend, _ => run.jump_if(false);
        Jump, _ => run.jump_if(true);
        Test(_), Detail::Range { first, more } => {
            let distance = run.distance_from(*first as i32)?;
            run.jump_if(distance <= *more as u32)
        };
        Compare(width), Detail::Range { first, more } => run.compare(width, first, more);
        CompareReals, Detail::Relation(relation) => {
            let holds = relation.holds(run.read_real(First)?, run.read_real(Second)?);
            run.jump_if(holds)
        };
        Switch(_), Detail::Table { first, first_case, last } => {
            let number = run.distance_from(*first)?.min(*last);
            run.take_case((first_case + number) as usize)
        };
        Search(_), Detail::Table { first, first_case, last } => {
            let (distance, start) = (run.distance_from(*first)?, *first_case as usize);
            let cases = &run.state.program.cases[start..][..=*last as usize];
            run.take_case(start + cases.partition_point(|case| case.distance <= distance) - 1)
        };
        NextTurn(_), Detail::Plus(step) => run.next_turn(step);

        Push(_), Detail::Plus(plus) => run.push(*plus);
        PushReal, Detail::Format(format) => {
            let value = run.read_real(First)?;
            let stored = format.store(run.memory, run.frame.grow(format.size()), value);
            run.attempt(stored)
        };
        Call, Detail::Call { callee, to, .. } => run.call(callee, to, run.links.target);
        CallWith(_), Detail::Call { callee, to, plus } => { run.push(*plus)?; run.call(callee, to, run.links.target) };
        CallAddress, _ => run.call_address();
        CallBuiltIn, Detail::BuiltIn { number, to, first } => run.call_built_in(number, to, first);
        FindMethod, Detail::Method { table_field, entry } => run.find_method(*table_field, *entry);
        Return, _ => run.leave();
        ReturnWith, _ => { let result = run.read(Second)?; run.write(result)?; run.leave() };

        PutPixel, _ => {
            let pixel = [run.read(First)? as i16, run.read(Second)? as i16, run.read(Third)? as i16];
            if run.state.mailbox.pixels.add(pixel) { run.pause(Pause::PixelsDue) } else { Ok(()) }
        };
        Watch, Detail::Watch(watch) => {
            let outcome = watch.run(run.state.program, run.memory, run.frame);
            run.attempt(outcome)
        };
    }
    is_not_linked()
}

#[cold]
#[inline(never)]
fn is_not_linked<'c>() -> Next<'c> {
    unreachable!("an instruction has the detail that its work needs")
}
