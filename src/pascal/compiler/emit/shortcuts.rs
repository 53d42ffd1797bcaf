//! Single instructions for common pairs. The second of a pair stays, since a jump may lead to it.

use crate::pascal::code::memory::Pointer;
use crate::pascal::code::program::{Op, Program, Slot, Source, Target};

/// Improves the finished routine that starts at `entry`.
pub fn take(Program { code, recorded_ticks, .. }: &mut Program, entry: Target) {
    for index in (entry as usize..code.len() - 1).rev() {
        let following = match code[index] {
            Op::Jump { target, .. } => target as usize,
            _ => index + 1,
        };
        if let Some(shortcut) = joined(code[index], code[following]) {
            code[index] = shortcut;
            // The processor counts the second's time as it passes it, which a return does not.
            if matches!(shortcut, Op::Return { .. } | Op::ReturnWith { .. }) {
                recorded_ticks[index] += recorded_ticks[following];
            }
        }
    }
}

fn joined(first: Op, second: Op) -> Option<Op> {
    match (first, second) {
        (Op::Jump { ticks, .. }, Op::Return { result, ticks: more }) => {
            Some(Op::Return { result, ticks: ticks.saturating_add(more) })
        }
        (Op::PushWord { from, plus }, Op::Call { routine, to, ticks }) => {
            Some(Op::PushAndCall { from, plus, routine, to, ticks })
        }
        (
            Op::Index { to, pointer: Source::Constant(base), index, scale: 1, offset },
            Op::StoreAt { from, pointer, offset: 0, width },
        ) if pointer == to => {
            Some(Op::StoreFrom { base: Pointer::from(base).plus(offset), index, from, width })
        }
        (_, Op::Return { result: Some((result, width)), ticks }) => {
            let (from, slot, size) = as_store(first)?;
            (slot == result && size == width.size()).then_some(Op::ReturnWith {
                from,
                width,
                ticks,
            })
        }
        _ => None,
    }
}

/// What is stored, where, and in how many bytes.
fn as_store(op: Op) -> Option<(Source, Slot, u16)> {
    match op {
        Op::StoreByte { from, slot } => Some((from, slot, 1)),
        Op::StoreWord { from, slot } => Some((from, slot, 2)),
        Op::StoreLong { from, slot } => Some((from, slot, 4)),
        _ => None,
    }
}
