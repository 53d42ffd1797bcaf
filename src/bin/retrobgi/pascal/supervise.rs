//! What surrounds a Pascal program's run, whichever compiler made it.

use crate::calls::Units;
use crate::words::words;
use retrobgi::Stop;
use std::time::Duration;

/// How long a program runs when nobody can stop it from a keyboard.
const UNATTENDED_TIME: Duration = Duration::from_secs(60);

/// Gives the program the keyboard and its time limit, runs it, and says how it ended.
/// `program` hands the units back.
pub fn supervise<'a>(
    units: Units<'a>,
    stop_after: Option<Duration>,
    program: impl FnOnce(Units<'a>) -> (Units<'a>, Result<(), Stop>),
) -> Result<(), Stop> {
    let is_unattended = !units.pc.has_keyboard() && units.batch.is_none();
    let limit = stop_after.or(is_unattended.then_some(UNATTENDED_TIME));
    if let Some(limit) = limit {
        units.pc.stop_after(limit);
    }
    units.pc.take_all_keys();

    let (mut units, mut ending) = program(units);
    let pc = &mut *units.pc;
    pc.recall_picture();

    match &ending {
        Err(Stop::Error(_)) if pc.crt().script_is_empty() => {
            pc.note("stopped where the program waits for input, as there is no keyboard or script");
            ending = Ok(());
        }
        Err(Stop::TimeUp) => {
            let seconds = limit.unwrap_or_default().as_secs_f64();
            pc.note(format!(
                "stopped after {seconds} emulated seconds; --stop-after sets the limit"
            ));
        }
        Ok(()) => pc.hint(words(pc).program_ended),
        Err(Stop::Halt(code)) => pc.hint(&(words(pc).ended_with_code)(*code)),
        Err(_) => {}
    }
    let flushed = finish_batch(&mut units);
    if matches!(ending, Err(Stop::Error(_) | Stop::Interrupted)) {
        ending
    } else {
        flushed.and(ending)
    }
}

fn finish_batch(units: &mut Units) -> Result<(), Stop> {
    let Some(batch) = &mut units.batch else { return Ok(()) };
    if batch.has_lost_letters {
        units.pc.note(
            "standard input has characters that the program's code page lacks; --codepage sets that",
        );
    }
    batch.finish()
}
