//! The textbook's programs. A port keeps its listing's procedure names.

pub mod adivina;
pub mod pilas;
pub mod recursions;
mod trace;

use crate::language::{Message, sentence, translate};
use crate::programs::flaw::excerpt;
use crate::stack::deeper;
use retrobgi::{Crt, Language, Stop};

/// The error for what was just read, which names its line if a script gave it.
fn bad_input(crt: &Crt, language: Language, expected: Message, found: &str) -> Stop {
    let cause = sentence!(ExpectedFound, expected, excerpt(found));
    Stop::Error(match crt.script_line() {
        Some(line) => translate!(language, ScriptLine, line, cause),
        None => cause.text_in(language),
    })
}
