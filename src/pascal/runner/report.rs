//! What is said of a run-time error, and of all else that a run leaves to be said.

use super::diagnosis;
use crate::pascal::calls::{LastError, Layer};
use crate::pascal::code::error::RunError;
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
    pub fn of(error: RunError, pc: &mut Pc, sources: &Sources) -> Self {
        let place = pc.processor.user_place(&pc.program).map(|(place, _)| place);
        let explanation = diagnosis::explain(error, pc, sources);
        if let Some(ledger) = &mut pc.memory.ledger {
            ledger.misuse = None;
        }
        Self { place, explanation }
    }

    /// All that there is to say.
    pub fn message(&self, code: u16, sources: &Sources, words: &Words) -> String {
        let mut message = self.headline(code, sources, words);
        if !self.explanation.is_empty() {
            message += &format!(" {}.", self.explanation);
        }
        message
    }

    fn headline(&self, code: u16, sources: &Sources, words: &Words) -> String {
        (words.error_note)(code, &sources.describe(self.place, words))
    }

    pub fn show(&self, code: u16, layer: &mut Layer, sources: &Sources) {
        // The screen has Turbo Pascal's own line, whatever the language.
        layer.write_error(&self.headline(code, sources, words_in(Language::English)));

        let message = self.message(code, sources, words(layer.machine));
        layer.machine.note(message.clone());
        let place = self.place.map(|place| (sources.file(place.file).path.clone(), place.line));
        layer.error = Some(LastError { message, place });
    }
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
