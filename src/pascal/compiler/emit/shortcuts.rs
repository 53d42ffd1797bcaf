//! Single instructions for what takes several. Those stay, since a jump may lead to them.

use crate::pascal::code::instructions::{Case, Move, Op, Switch, Target, Test};
use crate::pascal::code::operand::Operand;
use crate::pascal::code::program::Program;
use crate::pascal::code::slot::Base;
use std::collections::BTreeSet;

/// Fewer tests in a row are as quick as a table.
const LEAST_TESTS: usize = 4;
/// A table has a case for every value if that takes no more than so many for each test.
const CASES_PER_TEST: usize = 64;
const MAX_CASES: usize = 1 << 18;

/// Improves the finished routine that starts at `entry`.
pub fn take(program: &mut Program, entry: Target) {
    for index in (entry as usize..program.code.len() - 1).rev() {
        return_at_once(program, index);
    }

    let mut index = entry as usize;
    while index < program.code.len() {
        index += make_table(program, index).max(1);
    }
}

/// In place of a jump to a return, and of storing a function's result just before one.
fn return_at_once(Program { code, recorded_ticks, .. }: &mut Program, index: usize) {
    let following = if let Op::Jump(jump) = code[index] { jump.target as usize } else { index + 1 };
    let mut second = code[following];
    let (Op::Return(it) | Op::ReturnByte(it) | Op::ReturnWord(it) | Op::ReturnLong(it)) =
        &mut second
    else {
        return;
    };

    let result = it.result;
    let is_result = |to: Operand| to.is_simple && to.slot == result && result.base() == Base::Frame;

    match (code[index], code[following]) {
        (Op::Jump(jump), _) => it.ticks = it.ticks.saturating_add(jump.ticks),
        (Op::MoveByte(Move { to, from }), Op::ReturnByte(_))
        | (Op::MoveWord(Move { to, from }), Op::ReturnWord(_))
        | (Op::MoveLong(Move { to, from }), Op::ReturnLong(_))
            if is_result(to) && from.is_simple =>
        {
            it.result = from.slot
        }
        (Op::SetByte(to, value), Op::ReturnByte(_)) if is_result(to) && it.sign == 0 => {
            second = Op::ReturnConstant(*it, value & 0xFF)
        }
        _ => return,
    }
    code[index] = second;
    recorded_ticks[index] += recorded_ticks[following];
}

/// In place of a row of tests of one value, if that pays. Returns the length of the row.
fn make_table(program: &mut Program, index: usize) -> usize {
    let Some((Test { value, .. }, size)) = program.code[index].as_test() else { return 0 };
    let in_row =
        |op: &Op| op.as_test().filter(|(test, own_size)| test.value == value && *own_size == size);
    let tests: Vec<Test> =
        program.code[index..].iter().map_while(in_row).map(|(test, _)| test).collect();
    if tests.len() < LEAST_TESTS || !value.is_simple {
        return tests.len();
    }

    let first =
        tests.iter().map(|test| test.first.cast_signed()).min().unwrap_or_default().cast_unsigned();
    let mut cases = cases_of(&tests, first, size, &program.recorded_ticks[index..], index);

    let last = cases[cases.len() - 1].distance;
    let is_dense =
        (last as usize) < CASES_PER_TEST * tests.len() && program.cases.len() < MAX_CASES;
    if is_dense {
        let case_at = |distance| cases[cases.partition_point(|case| case.distance <= distance) - 1];
        cases = (0..=last).map(case_at).collect();
    }

    let (first_case, count) = (program.cases.len() as u32, cases.len() as u32);
    program.code[index] =
        Op::Switch(Switch { value: value.slot, size, first, first_case, count, is_dense });
    program.cases.extend(cases);
    tests.len()
}

/// One for each stretch of distances from `first` in which all tests come out alike.
fn cases_of(
    tests: &[Test],
    first: u32,
    size: u8,
    recorded_ticks: &[u32],
    index: usize,
) -> Vec<Case> {
    let values = 1u64 << (8 * size);
    let stretches_of = |test: &Test| {
        let start = u64::from(test.first.wrapping_sub(first)) % values;
        let end = start + u64::from(test.more) + 1;
        [start..end.min(values), 0..end.saturating_sub(values)]
    };
    let ends = tests.iter().flat_map(stretches_of).flat_map(|stretch| [stretch.start, stretch.end]);
    let mut undecided: BTreeSet<u64> = ends.filter(|&end| end < values).collect();

    // The first test's recorded time stays with the instruction that replaces it.
    let target = (index + tests.len()) as Target;
    let mut passed = Case { distance: 0, target, fast_ticks: 0, recorded_ticks: 0 };
    let mut cases = Vec::new();
    for (number, test) in tests.iter().enumerate() {
        passed.fast_ticks += u32::from(test.jump.ticks);
        passed.recorded_ticks += if number > 0 { recorded_ticks[number] } else { 0 };
        for stretch in stretches_of(test) {
            let starts = undecided.extract_if(stretch, |_| true);
            cases.extend(starts.map(|start| Case {
                distance: start as u32,
                target: test.jump.target,
                ..passed
            }));
        }
    }

    cases.extend(undecided.into_iter().map(|start| Case { distance: start as u32, ..passed }));
    cases.sort_by_key(|case| case.distance);
    cases
}
