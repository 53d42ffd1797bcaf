//! What is said of a run-time error.

use super::diagnosis;
use crate::language::{Message, sentence};
use crate::pascal::calls::Layer;
use crate::pascal::code::error::RunError;
use crate::pascal::code::source::Position;
use crate::pascal::compiler::Sources;
use crate::pascal::pc::Pc;
use retrobgi::Language;

/// The run-time error that a program has ended with.
pub struct LastError {
    pub message: Message,
    #[cfg_attr(not(any(test, target_family = "wasm")), expect(dead_code))]
    pub place: Option<Position>,
}

/// What is known of a run-time error, gathered before the exit procedures take the stack.
#[derive(Default)]
pub struct Report {
    pub place: Option<Position>,
    explanation: Option<Message>,
}

impl Report {
    pub fn of(error: RunError, pc: &mut Pc, sources: &Sources) -> Self {
        let place = pc.processor.user_place(&pc.program).map(|(place, _)| place);
        let explanation = Some(diagnosis::explain(error, pc, sources));
        if let Some(ledger) = &mut pc.memory.ledger {
            ledger.misuse = None;
        }
        Self { place, explanation }
    }

    /// All that there is to say.
    pub fn message(&self, code: u16, sources: &Sources) -> Message {
        match &self.explanation {
            Some(explanation) => sentence!(Explained, self.headline(code, sources), *explanation),
            None => self.headline(code, sources),
        }
    }

    fn headline(&self, code: u16, sources: &Sources) -> Message {
        sentence!(ErrorNote, code, sources.describe(self.place))
    }

    pub fn show(&self, code: u16, layer: &mut Layer, sources: &Sources) -> LastError {
        // The screen has Turbo Pascal's own line, whatever the language.
        layer.write_error(&self.headline(code, sources).text_in(Language::English));
        LastError { message: self.message(code, sources), place: self.place }
    }
}
