//! Single instructions for what takes several. Those stay, since a jump may lead to them.

use crate::pascal::code::instructions::{Case, Detail, Op, Size, Target, Work};
use crate::pascal::code::operand::Operand;
use crate::pascal::code::program::Program;
use crate::pascal::code::slot::Base;
use crate::pascal::code::time::Ticks;
use std::collections::BTreeSet;

/// Fewer tests in a row are as quick as a table.
pub const LEAST_TESTS: usize = 4;
/// A table has a case for every value if that takes no more than so many for each test.
const CASES_PER_TEST: usize = 64;
const MAX_CASES: usize = 1 << 18;

/// It jumps for `first` and the `more` values after it.
struct Test {
    first: u32,
    more: u32,
    target: Target,
}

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
fn return_at_once(Program { code, ticks, .. }: &mut Program, index: usize) {
    let Op { work, operands: [to, from, _], target, .. } = code[index];
    let following = target.filter(|_| work == Work::Jump).map_or(index + 1, |it| it as usize);
    let mut leave = code[following];
    let result = &mut leave.operands[1];

    match (work, leave.work) {
        (Work::Jump, Work::Return | Work::ReturnWith) => {}
        (Work::Move(_), Work::ReturnWith)
            if to == (Operand { sign: 0, ..*result })
                && to.slot.base() == Base::Frame
                && from.is_simple()
                && from.size >= to.size =>
        {
            *result = Operand { size: result.size, sign: result.sign, ..from }
        }
        _ => return,
    }
    code[index] = leave;
    let more = ticks[following];
    ticks[index] += more;
}

/// In place of a row of tests of one value, if that pays. Returns the length of the row.
fn make_table(program: &mut Program, index: usize) -> usize {
    let Op { work: work @ Work::Test(size), operands: [value, ..], .. } = program.code[index]
    else {
        return 0;
    };
    let in_row = |op: &Op| match op.detail {
        Detail::Range { first, more } if (op.work, op.operands[0]) == (work, value) => {
            Some(Test { first: first as u32, more: more as u32, target: op.target? })
        }
        _ => None,
    };
    let tests: Vec<Test> = program.code[index..].iter().map_while(in_row).collect();
    if tests.len() < LEAST_TESTS {
        return tests.len();
    }

    let first =
        tests.iter().map(|test| test.first.cast_signed()).min().unwrap_or_default().cast_unsigned();
    let mut cases = cases_of(&tests, first, size, &program.ticks[index..], index);

    let last = cases[cases.len() - 1].distance;
    let is_dense =
        (last as usize) < CASES_PER_TEST * tests.len() && program.cases.len() < MAX_CASES;
    if is_dense {
        let case_at = |distance| cases[cases.partition_point(|case| case.distance <= distance) - 1];
        cases = (0..=last).map(case_at).collect();
    }

    let (first_case, last) = (program.cases.len() as u32, cases.len() as u32 - 1);
    let table = Detail::Table { first: first.cast_signed(), first_case, last };
    let work = if is_dense { Work::Switch(size) } else { Work::Search(size) };
    program.code[index] = Op::new(work, &[value], table);
    program.cases.extend(cases);
    tests.len()
}

/// One for each stretch of distances from `first` in which all tests come out alike.
fn cases_of(tests: &[Test], first: u32, size: Size, ticks: &[Ticks], index: usize) -> Vec<Case> {
    let values = 1u64 << (8 * size as u32);
    let stretches_of = |test: &Test| {
        let start = u64::from(test.first.wrapping_sub(first)) % values;
        let end = start + u64::from(test.more) + 1;
        [start..end.min(values), 0..end.saturating_sub(values)]
    };
    let ends = tests.iter().flat_map(stretches_of).flat_map(|stretch| [stretch.start, stretch.end]);
    let mut undecided: BTreeSet<u64> = ends.filter(|&end| end < values).collect();

    // The first test's time stays with the instruction that replaces it.
    let target = (index + tests.len()) as Target;
    let mut passed = Case { distance: 0, target, ticks: Ticks::default() };
    let mut cases = Vec::new();
    for (number, test) in tests.iter().enumerate() {
        passed.ticks += if number > 0 { ticks[number] } else { Ticks::default() };
        for stretch in stretches_of(test) {
            let starts = undecided.extract_if(stretch, |_| true);
            cases.extend(starts.map(|start| Case {
                distance: start as u32,
                target: test.target,
                ..passed
            }));
        }
    }

    cases.extend(undecided.into_iter().map(|start| Case { distance: start as u32, ..passed }));
    cases.sort_by_key(|case| case.distance);
    cases
}
