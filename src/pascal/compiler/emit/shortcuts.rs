//! Single instructions for what takes several. Those stay, since a jump may lead to them.

use crate::pascal::code::instructions::{Case, Op, Return, Target, Test};
use crate::pascal::code::program::Program;
use crate::pascal::code::slot::{Base, Slot};

/// Fewer tests in a row are as quick as a table.
const LEAST_TESTS: usize = 4;
const MAX_CASES_IN_TABLE: u32 = 512;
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
    let leave = *it;
    let is_only_returned = |slot: Slot| slot == leave.result && slot.base() == Base::Frame;

    code[index] = match (code[index], code[following]) {
        (Op::Jump(jump), _) => {
            it.ticks = it.ticks.saturating_add(jump.ticks);
            second
        }
        (Op::MoveByte(store), Op::ReturnByte(_))
        | (Op::MoveWord(store), Op::ReturnWord(_))
        | (Op::MoveLong(store), Op::ReturnLong(_))
            if is_only_returned(store.to) =>
        {
            it.result = store.from;
            second
        }
        (Op::WidenWord(store), Op::ReturnLong(_)) if is_only_returned(store.to) => {
            Op::ReturnWord(Return { result: store.from, sign: store.sign, ..leave })
        }
        (Op::AddWords(sum), Op::ReturnWord(_)) if is_only_returned(sum.to) => {
            Op::ReturnWordSum { leave: Return { result: sum.left, ..leave }, plus: sum.right }
        }
        (Op::AddLongs(sum), Op::ReturnLong(_)) if is_only_returned(sum.to) => {
            Op::ReturnLongSum { leave: Return { result: sum.left, ..leave }, plus: sum.right }
        }
        _ => return,
    };
    recorded_ticks[index] += recorded_ticks[following];
}

/// In place of a row of tests of one value, if that pays. Returns the length of the row.
fn make_table(program: &mut Program, index: usize) -> usize {
    let Some((Test { value, .. }, size)) = program.code[index].as_test() else { return 0 };
    let in_row =
        |op: &Op| op.as_test().filter(|(test, own_size)| test.value == value && *own_size == size);
    let tests: Vec<Test> =
        program.code[index..].iter().map_while(in_row).map(|(test, _)| test).collect();

    let start_of = |test: &Test| i64::from(test.first.cast_signed());
    let first = tests.iter().map(start_of).min().unwrap_or_default();
    let end = tests
        .iter()
        .map(|test| start_of(test) + i64::from(test.more) + 1)
        .max()
        .unwrap_or_default();
    let most = i64::from(MAX_CASES_IN_TABLE).min(1 << (8 * size));
    if tests.len() < LEAST_TESTS || end - first > most || program.cases.len() > MAX_CASES {
        return tests.len();
    }

    // The first test's recorded time stays with the instruction that replaces it.
    let mut passed =
        Case { target: (index + tests.len()) as Target, fast_ticks: 0, recorded_ticks: 0 };
    let mut cases = vec![None; (end - first) as usize + 1];
    for (number, test) in tests.iter().enumerate() {
        passed.fast_ticks += u32::from(test.jump.ticks);
        passed.recorded_ticks +=
            if number > 0 { program.recorded_ticks[index + number] } else { 0 };
        for case in &mut cases[(start_of(test) - first) as usize..][..=test.more as usize] {
            case.get_or_insert(Case { target: test.jump.target, ..passed });
        }
    }

    let (count, first_case) = ((end - first) as u16, program.cases.len() as u32);
    program.code[index] = Op::Switch { value, size, first: first as u32, count, first_case };
    program.cases.extend(cases.into_iter().map(|case| case.unwrap_or(passed)));
    tests.len()
}
