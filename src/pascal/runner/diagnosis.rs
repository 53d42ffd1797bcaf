//! What a run-time error means this time, from the instruction that raised it.

use crate::language::{Message, Part, sentence};
use crate::pascal::code::built_in::BuiltIn;
use crate::pascal::code::error::RunError;
use crate::pascal::code::instructions::{Detail, Op, Work};
use crate::pascal::code::ledger::Misuse;
use crate::pascal::code::program::{Bounds, RoutineId};
use crate::pascal::code::slot::Register;
use crate::pascal::code::watch::{Guard, Watch};
use crate::pascal::compiler::Sources;
use crate::pascal::debugger::value::Content;
use crate::pascal::pc::Pc;

/// Of a variable's spelling, so many characters are quoted.
const MAX_SPELLING: usize = 60;

/// A sentence, without its full stop.
pub fn explain(error: RunError, pc: &mut Pc, sources: &Sources) -> Message {
    let meaning = error.meaning().to_message();
    let limit_met = pc.dos.limit_met.take_if(|_| error == RunError::DISK_WRITE);
    let routine =
        pc.processor.user_place(&pc.program).map(|(_, routine)| pc.program.name_of(routine));
    let op = pc.program.code.get(pc.processor.current as usize).copied();

    let explanation = match (error, op.map(|op| op.detail)) {
        (RunError::STACK_OVERFLOW, _) => {
            return overflow_cause(pc)
                .map_or(meaning.clone(), |cause| sentence!(About, meaning, cause));
        }
        (RunError::NO_VALUE, Some(Detail::Watch(Watch::Guard { guard: Guard::Result(_), .. }))) => {
            return sentence!(HasNoResult, routine.unwrap_or_default());
        }
        (RunError::RANGE, _) => op.and_then(|op| range(op, pc)),
        (RunError::OVERFLOW, Some(Detail::Arithmetic(_, width))) => {
            let (low, high) = width.range();
            Some(sentence!(About, meaning, sentence!(DoesNotFit, width.name(), low, high)))
        }
        (RunError::INVALID_POINTER | RunError::NO_VALUE, _) => misuse(pc, sources),
        _ if error.is_about_a_file() => {
            pc.dos.failed_file.as_ref().map(|name| sentence!(WithFile, meaning, name))
        }
        _ => None,
    };

    let mut explanation = explanation.unwrap_or(meaning);
    if let Some(limit) = limit_met {
        explanation = sentence!(About, explanation, limit);
    }
    sentence!(Joined, explanation, routine.map_or(Message::NONE, |name| sentence!(InRoutine, name)))
}

fn range(op: Op, pc: &Pc) -> Option<Message> {
    let number_in = |register: Register| pc.memory.register(pc.register(register));
    let (value, bounds) = match op.detail {
        Detail::Bounds(bounds) => (number_in(op.operands[0].slot.as_register()?), bounds),
        Detail::BuiltIn { number, to, .. }
            if pc.program.built_ins[usize::from(number)] == BuiltIn::CheckIndex =>
        {
            (number_in(to + 1), Bounds { low: 0, high: number_in(to + 2), are_chars: false })
        }
        _ => return None,
    };

    let text = |number: i32| match u8::try_from(number) {
        Ok(code @ ..128) if bounds.are_chars => Content::Char(code.into()).to_string(),
        _ if bounds.are_chars => format!("#{number}"),
        _ => number.to_string(),
    };
    Some(sentence!(OutsideBounds, text(value), text(bounds.low), text(bounds.high)))
}

fn misuse(pc: &Pc, sources: &Sources) -> Option<Message> {
    let guarded = &pc.program.guarded;
    let spelling = match guarded.binary_search_by_key(&pc.processor.current, |&(at, _)| at) {
        Ok(index) => {
            let pieces: Vec<&str> = sources.text_of(guarded[index].1).split_whitespace().collect();
            pieces.join(" ").chars().take(MAX_SPELLING).collect::<String>().to_message()
        }
        Err(_) => sentence!(ThePointer),
    };

    Some(match pc.memory.ledger.as_ref()?.misuse? {
        Misuse::Nil => sentence!(IsNil, spelling),
        Misuse::Disposed(place) => sentence!(IsDisposed, spelling, sources.describe(place)),
        Misuse::NoValue => sentence!(HasNoValue, spelling),
    })
}

/// Names the routine that is open most often.
fn overflow_cause(pc: &Pc) -> Option<Message> {
    let mut counts = vec![0; pc.program.routines.len()];
    for frame in pc.processor.stack.calls() {
        counts[usize::from(frame.routine().0)] += 1;
    }
    let count_of = |routine: &RoutineId| counts[usize::from(routine.0)];
    let open = pc.processor.stack.calls().iter().map(|frame| frame.routine());
    let routine = open.max_by_key(count_of)?;

    let name = pc.program.name_of(routine);
    let bigger_stack = sentence!(StackAdvice, pc.processor.stack.size());
    Some(match count_of(&routine) {
        1 => sentence!(TwoSentences, sentence!(VariablesDoNotFit, name), bigger_stack),
        count => {
            let advice =
                if may_end(routine, pc) { bigger_stack } else { sentence!(BaseCaseAdvice) };
            sentence!(TwoSentences, sentence!(KeptCalling, name, count), advice)
        }
    })
}

/// Whether a recursion looks as if it only goes deep: it decides something before it calls, and
/// has an argument that is on its way down to zero.
fn may_end(id: RoutineId, pc: &Pc) -> bool {
    let routine = &pc.program.routines[usize::from(id.0)];
    let stack = &pc.processor.stack;
    let mut calls = stack.calls().windows(2).rev().filter(|pair| pair[0].routine() == id);
    let (Some([newer, callee]), Some([older, _])) = (calls.next(), calls.next()) else {
        return false;
    };

    let before_call = pc
        .program
        .code
        .get(routine.entry as usize..callee.return_to() as usize)
        .unwrap_or_default();
    let decides = before_call.iter().any(|op| {
        matches!(
            op.work,
            Work::Test(_)
                | Work::Compare(_)
                | Work::CompareReals
                | Work::Switch(_)
                | Work::Search(_)
        )
    });

    let is_falling = |offset: u16| {
        let [now, earlier] = [newer, older].map(|frame| {
            let base = frame.base_pointer();
            pc.memory.word(base.plus(routine.link_size()).plus(offset)).cast_signed()
        });
        (0..earlier).contains(&now) && earlier - now <= 2
    };
    decides && (0..routine.argument_size).step_by(2).any(is_falling)
}
