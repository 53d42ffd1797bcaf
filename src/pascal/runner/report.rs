//! What is said of a run-time error, and of all else that a run leaves to be said.

use crate::pascal::calls::Layer;
use crate::pascal::code::error::RunError;
use crate::pascal::code::program::RoutineId;
use crate::pascal::code::source::Position;
use crate::pascal::compiler::Sources;
use crate::pascal::pc::Pc;
use crate::pascal::words::{Words, words, words_in};
use retrobgi::Language;

/// What is known of a run-time error, gathered before the exit procedures take the stack.
#[derive(Default)]
pub struct Report {
    pub place: Option<Position>,
    explanation: String,
}

impl Report {
    pub fn of(error: RunError, pc: &Pc) -> Self {
        let words = words(pc.layer.machine);
        let place = pc.processor.user_place(&pc.program);
        let mut explanation = error.meaning(words).to_string();

        if error == RunError::STACK_OVERFLOW {
            explanation += &overflow_cause(pc);
        } else {
            if let Some(name) = pc.dos.failed_file.as_ref().filter(|_| error.is_about_a_file()) {
                explanation += &format!(" ({name})");
            }
            if let Some((_, routine)) = place {
                explanation += &(words.in_routine)(pc.program.name_of(routine));
            }
        }
        Self { place: place.map(|(place, _)| place), explanation }
    }

    pub fn show(&self, code: u16, layer: &mut Layer, sources: &Sources) {
        // The screen has Turbo Pascal's own line, whatever the language.
        let headline =
            |words: &Words| (words.error_note)(code, &sources.describe(self.place, words));
        layer.write_error(&headline(words_in(Language::English)));

        let mut note = headline(words(layer.machine));
        if !self.explanation.is_empty() {
            note += &format!(" {}.", self.explanation);
        }
        layer.machine.note(note);
    }
}

/// Names the routine that is open most often.
fn overflow_cause(pc: &Pc) -> String {
    let mut counts = vec![0; pc.program.routines.len()];
    for frame in pc.processor.frames.iter() {
        counts[usize::from(frame.routine.0)] += 1;
    }
    let count_of = |routine: &RoutineId| counts[usize::from(routine.0)];
    let open = pc.processor.frames.iter().map(|frame| frame.routine);
    let Some(routine) = open.max_by_key(count_of) else { return String::new() };

    let name = pc.program.name_of(routine);
    let words = words(pc.layer.machine);
    let cause = match count_of(&routine) {
        1 => (words.variables_do_not_fit)(name),
        count => (words.kept_calling)(name, count),
    };
    format!(": {cause}. {}", (words.stack_advice)(pc.stack_size))
}

pub fn add_last_notes(pc: &mut Pc, sources: &Sources) {
    let machine = &mut *pc.layer.machine;
    for (what, place) in &pc.devices.missing {
        let place = sources.describe(*place, words_in(Language::English));
        machine.note(format!("the program used {what}{place}, which this PC does not have"));
    }
    for note in pc.dos.handles.files.notes(&pc.layer.disk) {
        machine.note(note);
    }
}
