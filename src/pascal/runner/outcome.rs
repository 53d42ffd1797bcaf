//! How a run has ended: its exit code, its status line, and all that it leaves to be said.

use super::lifecycle::Ending;
use super::{LastError, RunOptions};
use crate::language::{Message, sentence};
use crate::pascal::code::error::Wanted;
use crate::pascal::compiler::Sources;
use crate::pascal::debugger::panel::MAX_UNATTENDED_STEPS;
use crate::pascal::notes::{Note, Remedy};
use crate::pascal::pc::Pc;
use crate::pascal::units;
use retrobgi::{Machine, Stop};
use std::time::Duration;

/// How long a program runs when nobody can stop it from a keyboard.
const UNATTENDED_TIME: Duration = Duration::from_secs(60);
/// These are no [`Stop::Error`], since what the run has drawn is still worth saving.
const LACKS_INPUT: Stop = Stop::Halt(2);
const CUT_SHORT: Stop = Stop::Halt(124);

/// In emulated time.
#[derive(Clone, Copy)]
pub enum TimeLimit {
    None,
    /// The user wants a run of this length.
    Chosen(Duration),
    Unattended,
}

impl TimeLimit {
    pub fn of(options: &RunOptions, machine: &Machine) -> Self {
        match options.stop_after {
            Some(time) => Self::Chosen(time),
            None if !machine.has_keyboard() && options.streams.is_none() => Self::Unattended,
            None => Self::None,
        }
    }

    pub fn time(self) -> Option<Duration> {
        match self {
            Self::None => None,
            Self::Chosen(time) => Some(time),
            Self::Unattended => Some(UNATTENDED_TIME),
        }
    }
}

pub struct Outcome {
    pub result: Result<(), Stop>,
    pub notes: Vec<Note>,
    pub error: Option<LastError>,
    /// Where a run that was stopped had got to, as in ` at line 3 of A.PAS`.
    pub place: Message,
}

impl Outcome {
    pub fn of(ending: Ending, mut pc: Pc, sources: &Sources, limit: TimeLimit) -> Self {
        let unclosed = units::write_buffers(&mut pc.dos());
        let flushed = pc.layer.batch.as_mut().map_or(Ok(()), |batch| batch.finish());
        let mut notes = last_notes(&mut pc, sources);
        if let Ending::Exited(..) = ending {
            notes.extend(unclosed.first().map(|name| sentence!(NotClosed, name).into()));
        }

        let machine = &mut *pc.layer.machine;
        machine.recall_picture();
        let hint = last_hint(&ending).text_in(machine.language());
        machine.hint(hint.trim_end_matches('.'));

        let mut outcome = Self { result: Ok(()), notes, error: None, place: Message::NONE };
        match ending {
            Ending::Exited(code, error) => {
                outcome.result = if code == 0 { Ok(()) } else { Err(Stop::Halt(code)) };
                outcome.error = error;
            }
            Ending::NoInput(Wanted::Value, place) => {
                outcome.notes.push(sentence!(StoppedAtRead, place).into());
                outcome.result = Err(LACKS_INPUT);
            }
            Ending::NoInput(..) => outcome.notes.push(sentence!(StoppedAtPause).into()),
            Ending::Stopped(Stop::TimeUp, _) => outcome.run_out_of_time(limit, machine.elapsed()),
            Ending::Stopped(stop, place) => return Self { result: Err(stop), place, ..outcome },
        }
        Self { result: flushed.and(outcome.result), ..outcome }
    }

    fn run_out_of_time(&mut self, limit: TimeLimit, elapsed: Duration) {
        let Some(time) = limit.time().filter(|&time| elapsed >= time) else {
            self.notes.push(sentence!(StoppedAfterSteps, MAX_UNATTENDED_STEPS).into());
            self.result = Err(CUT_SHORT);
            return;
        };

        let note = Note::from(sentence!(StoppedAfterTime, time.as_secs_f64()));
        self.notes.push(note.with(Remedy::MoreTime));
        self.result = Err(if let TimeLimit::Chosen(_) = limit { Stop::TimeUp } else { CUT_SHORT });
    }
}

fn last_notes(pc: &mut Pc, sources: &Sources) -> Vec<Note> {
    let mut notes = std::mem::take(&mut pc.layer.notes);
    for (what, place) in &pc.devices.missing {
        notes.push(sentence!(UsedMissingPart, *what, sources.describe(*place)).into());
    }
    notes.extend(pc.dos.handles.files.notes(&pc.layer.disk));
    notes.extend(pc.dos.limit_met.take().map(|limit| sentence!(WriteFailed, limit).into()));

    let letters = &mut pc.layer.input_letters;
    letters.extend(pc.layer.batch.iter().flat_map(|batch| &batch.letters));
    notes.extend(Note::on_losses(letters, pc.layer.machine.code_page(), |page, changes| {
        sentence!(InputLettersLost, page, changes)
    }));
    notes
}

fn last_hint(ending: &Ending) -> Message {
    match ending {
        Ending::Exited(_, Some(error)) => error.message.clone(),
        Ending::Exited(0, _) => sentence!(ProgramEnded),
        Ending::Exited(code, _) => sentence!(EndedWithCode, code),
        Ending::NoInput(..) => sentence!(WaitsForInput),
        Ending::Stopped(Stop::TimeUp, _) => sentence!(TimeIsUp),
        Ending::Stopped(..) => sentence!(WasStopped),
    }
}
