//! What surrounds a Pascal program's run, whichever compiler made it.

use super::Ending;
use crate::pascal::calls::Layer;
use crate::pascal::words::{Words, words};
use retrobgi::Stop;
use std::time::Duration;

/// How long a program runs when nobody can stop it from a keyboard.
const UNATTENDED_TIME: Duration = Duration::from_secs(60);

/// Gives the program the keyboard and its limit of emulated time, runs it, and says how it ended.
/// `program` hands the layer back.
pub fn supervise<'a>(
    layer: Layer<'a>,
    stop_after: Option<Duration>,
    program: impl FnOnce(Layer<'a>) -> (Layer<'a>, Ending),
) -> Result<(), Stop> {
    let is_unattended = !layer.machine.has_keyboard() && layer.batch.is_none();
    let limit = stop_after.or(is_unattended.then_some(UNATTENDED_TIME));
    if let Some(limit) = limit {
        layer.machine.stop_after(limit);
    }
    layer.machine.take_all_keys();

    let (mut layer, ending) = program(layer);
    let flushed = finish_batch(&mut layer);
    let machine = &mut *layer.machine;
    machine.recall_picture();

    machine.hint(&last_hint(&ending, layer.error.map(|error| error.message), words(machine)));
    match ending {
        Ending::Exited(0) => flushed,
        Ending::Exited(code) => flushed.and(Err(Stop::Halt(code))),
        Ending::NoInput => {
            machine.note(
                "stopped where the program waits for input, as there is no keyboard or script",
            );
            Ok(())
        }
        Ending::Stopped(Stop::TimeUp, _) => {
            let seconds = limit.unwrap_or_default().as_secs_f64();
            machine.note(format!(
                "stopped after {seconds} emulated seconds; --stop-after sets the limit"
            ));
            flushed.and(Err(Stop::TimeUp))
        }
        Ending::Stopped(stop, _) => Err(stop),
    }
}

fn last_hint(ending: &Ending, error: Option<String>, words: &Words) -> String {
    match (ending, error) {
        (Ending::Exited(_), Some(error)) => error.trim_end_matches('.').into(),
        (Ending::Exited(0), _) => words.program_ended.into(),
        (Ending::Exited(code), _) => (words.ended_with_code)(*code),
        (Ending::NoInput, _) => words.waits_for_input.into(),
        (Ending::Stopped(Stop::TimeUp, _), _) => words.time_is_up.into(),
        (Ending::Stopped(..), _) => words.was_stopped.into(),
    }
}

fn finish_batch(layer: &mut Layer) -> Result<(), Stop> {
    let Some(batch) = &mut layer.batch else { return Ok(()) };
    if batch.has_lost_letters {
        layer.machine.note(
            "standard input has characters that the program's code page lacks; --codepage sets that",
        );
    }
    batch.finish()
}
