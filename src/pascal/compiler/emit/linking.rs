//! Tells each call of its routine, once all routines are there.

use crate::pascal::code::instructions::{BaseCase, BaseTest, Callee, Op, Return, Target, Ticks};
use crate::pascal::code::program::Program;

/// A routine's first test, which its callers make for it.
struct Opening {
    test: BaseTest,
    ticks: Ticks,
    /// Where the routine goes on if it does not return.
    body: Target,
    base_case: BaseCase,
}

pub fn link(program: &mut Program) {
    for index in 0..program.code.len() {
        let mut op = program.code[index];
        let Some(call) = op.call_mut() else { continue };
        let Some(callee) = program.callee(call.callee.routine) else { continue };
        call.callee = callee;

        if let Some(Opening { test, ticks, body, base_case }) = opening_of(program, &callee) {
            call.callee = Callee { base_test: Some(test), entry: body, ..callee };
            call.ticks = call.ticks.saturating_add(ticks);
            program.recorded_ticks[index] += program.recorded_ticks[callee.entry as usize];
            program.routines[usize::from(callee.routine.0)].base_case = Some(base_case);
        }
        program.code[index] = op;
    }

    // Nothing leads to these. The processor needs a length that is a power of two.
    program.code.resize(program.code.len().next_power_of_two(), Op::Spend { ticks: 0 });
}

/// If a routine starts by testing a word among its arguments, and one outcome is to return.
fn opening_of(program: &Program, callee: &Callee) -> Option<Opening> {
    let Op::TestWord(test) = program.code[callee.entry as usize] else { return None };
    let offset = test.value.before_call(callee.link_size).above_top()?;
    let mut first = test.first as u16;
    let mut count = (test.more as u16).wrapping_add(1);
    let mut exit = test.jump.target;
    let mut body = callee.entry + 1;

    // If the jump does not lead to a return, all other values may.
    if program.code[exit as usize].as_return().is_none() {
        std::mem::swap(&mut exit, &mut body);
        first = first.wrapping_add(count);
        count = count.wrapping_neg();
    }

    let (leave, result_size) = program.code[exit as usize].as_return()?;
    let base_case = BaseCase {
        leave: Return { result: leave.result.before_call(callee.link_size), ..leave },
        result_size,
        recorded_ticks: program.recorded_ticks[exit as usize],
    };
    let test_of_caller = BaseTest { offset, first, count: count.try_into().ok()? };
    Some(Opening { test: test_of_caller, ticks: test.jump.ticks, body, base_case })
}
