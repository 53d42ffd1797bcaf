//! Words for the user, on standard error.

use crate::language::{Message, Part, sentence};
use crate::pascal::compiler::Diagnostic;
use crate::pascal::notes::{Note, Remedy};
use crate::programs::flaw::{Flaw, Place};
use retrobgi::Language;
use retrobgi::charset::printable;
use std::io::{self, Write};

/// Prints a message. If standard error is closed there is nobody to tell.
pub fn say(message: &Message, language: Language) {
    let _ = writeln!(io::stderr(), "retrobgi: {}", printable(&message.text_in(language)));
}

/// A note, with each of its remedies as an option.
pub fn with_options(note: &Note) -> Message {
    let option = |remedy: &Remedy| match remedy {
        Remedy::Alphabet(alphabet, sample) => sentence!(OptionCodePage, alphabet.number(), sample),
        Remedy::Recode { from, to, .. } => sentence!(OptionRecode, from, to.number()),
        Remedy::AllowFolder => sentence!(OptionAllow),
        Remedy::UnitFolder => sentence!(OptionUnits),
        Remedy::KeepWrites => sentence!(OptionSaves),
        Remedy::MoreTime => sentence!(OptionStopAfter),
    };
    let add = |before, remedy| sentence!(Joined, before, sentence!(Besides, option(remedy)));
    note.remedies.iter().fold(note.message.clone(), add)
}

/// Why the command cannot start its program, or what is doubtful about that.
#[derive(Debug)]
pub struct Failure {
    pub message: Message,
    /// The line of source that it is about, if it has one.
    excerpt: String,
}

impl Failure {
    pub fn of_writing(target: impl Part, cause: &io::Error) -> Self {
        sentence!(CannotWrite, target, Message::of_error(cause)).into()
    }

    pub fn say(&self, language: Language) {
        say(&self.message, language);
        for line in self.excerpt.lines() {
            let _ = writeln!(io::stderr(), "{}", printable(line));
        }
    }
}

impl From<Message> for Failure {
    fn from(message: Message) -> Self {
        Self { message, excerpt: String::new() }
    }
}

impl From<Diagnostic> for Failure {
    fn from(Diagnostic { path, line, cause, excerpt, .. }: Diagnostic) -> Self {
        let flaw = Place::Line(line as usize).has(with_options(&cause));
        Self { excerpt, ..flaw.in_input(path.display()) }
    }
}

impl Flaw {
    pub fn in_input(self, input: impl Part) -> Failure {
        sentence!(About, input, self).into()
    }
}
