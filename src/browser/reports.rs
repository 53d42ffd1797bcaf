//! What the engine tells the page. Each report is JSON with a `kind` and a `body`, and may have bytes.

use super::boundary;
use super::state::State;
use crate::pascal::code::source::Span;
use crate::pascal::compiler::{Diagnostic, Sources};
use crate::pascal::notes;
use miniserde::{Serialize, json};
use retrobgi::Language;
use retrobgi::world::{self, Output};
use std::path::Path;
use ts_rs::TS;

/// A kind's name is spelled once, for Rust, for the JSON and for TypeScript.
macro_rules! reports {
    ($($(#[$comment:meta])* $Kind:ident($Body:ty),)*) => {
        #[derive(TS)]
        #[ts(rename = "EngineReport", tag = "kind", content = "body")]
        pub enum Report { $($(#[$comment])* $Kind($Body)),* }

        impl Report {
            fn parts(&self) -> (&'static str, &dyn Serialize) {
                match self { $(Self::$Kind(body) => (stringify!($Kind), body)),* }
            }
        }
    };
}

reports! {
    Programs(Vec<String>),
    Decoded(String),
    Checked(Checked),
    /// A path, with the file's bytes.
    File(String),
    Erased(String),
    /// Its bytes are the palette, three for each colour, and then the pixels.
    Picture(Picture),
    /// How many of its samples make a second.
    Sound(u32),
    Output(Transcribed),
    Status(Status),
    State(State),
    Ended(Ended),
    /// What was asked for cannot be done.
    Failed(String),
    /// The engine itself has a fault.
    Crashed(String),
}

/// A stretch of one line. As in JavaScript, columns count units of UTF-16 from 0.
#[derive(Serialize, TS)]
pub struct Place {
    pub path: String,
    pub line: u32,
    pub column: usize,
    pub length: usize,
}

#[derive(Serialize, TS)]
pub struct Problem {
    pub place: Place,
    pub cause: String,
    pub is_warning: bool,
}

#[derive(Serialize, TS)]
pub struct Checked {
    pub problems: Vec<Problem>,
    /// The files that the compiler has read.
    pub paths: Vec<String>,
    /// On how its strings will look.
    pub note: Option<Note>,
}

/// What the program has written to the screen since the last such report.
#[derive(Default, Serialize, TS)]
pub struct Transcribed {
    /// How much came before it. After a step back that is less than the page has.
    pub start: u64,
    pub text: String,
}

#[derive(Clone, Default, PartialEq, Serialize, TS)]
pub struct Status {
    pub hint: String,
    pub uses_mouse: bool,
    pub slowdown: Option<Slowdown>,
}

#[derive(Clone, Copy, PartialEq, Serialize, TS)]
pub enum Slowdown {
    Drawing,
    Delays,
    TooFast,
}

#[derive(Serialize, TS)]
pub struct Note {
    pub text: String,
    pub remedies: Vec<Remedy>,
}

/// The page shows it as a button. Its only setting that a note can be about is the alphabet.
#[derive(Serialize, TS)]
pub struct Remedy {
    #[ts(type = "Alphabet")]
    alphabet: &'static str,
    /// What would then show.
    sample: String,
}

#[derive(Serialize, TS)]
pub struct Ended {
    pub code: u8,
    pub was_stopped: bool,
    pub results: Vec<String>,
    pub notes: Vec<Note>,
    pub error: Option<Problem>,
    pub steps: u64,
}

#[derive(Serialize, TS)]
pub struct Picture {
    width: usize,
    height: usize,
    colors: usize,
    text: Option<String>,
}

pub fn name_of(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

impl Place {
    pub fn of(span: Span, sources: &Sources) -> Self {
        let file = sources.file(span.start.file);
        let before =
            file.text[..span.start.offset as usize].rsplit('\n').next().unwrap_or_default();
        let stretch = sources.text_of(span).lines().next().unwrap_or_default().trim_end();
        Self {
            path: name_of(&file.path),
            line: span.start.line,
            column: before.encode_utf16().count(),
            length: stretch.encode_utf16().count(),
        }
    }

    pub fn whole_line(path: &Path, line: u32) -> Self {
        Self { path: name_of(path), line, column: 0, length: u16::MAX.into() }
    }
}

impl Problem {
    pub fn of(
        diagnostic: &Diagnostic,
        sources: &Sources,
        is_warning: bool,
        language: Language,
    ) -> Self {
        Self {
            place: Place::of(diagnostic.span, sources),
            cause: diagnostic.cause.message.text_in(language),
            is_warning,
        }
    }
}

impl Note {
    pub fn of(note: &notes::Note, language: Language) -> Self {
        let remedies = note.remedies.iter().filter_map(|remedy| match remedy {
            notes::Remedy::Alphabet(alphabet, sample) => {
                Some(Remedy { alphabet: alphabet.number(), sample: sample.clone() })
            }
            _ => None,
        });
        Self { text: note.message.text_in(language), remedies: remedies.collect() }
    }

    pub fn plain(text: &str) -> Self {
        Self { text: text.into(), remedies: Vec::new() }
    }
}

impl Status {
    pub fn of(output: &Output, speed: f64) -> Self {
        let slowdown = output.pace_advice(speed).map(|slowdown| match slowdown {
            world::PaceAdvice::Drawing => Slowdown::Drawing,
            world::PaceAdvice::TooFast => Slowdown::TooFast,
            _ => Slowdown::Delays,
        });
        Self { hint: output.hint().into(), uses_mouse: output.uses_mouse(), slowdown }
    }
}

pub fn send_picture(picture: &world::Picture, text: Option<String>) {
    let world::Picture { width, height, palette, pixels, .. } = picture;
    let report = Picture { width: *width, height: *height, colors: palette.len(), text };
    Report::Picture(report).send_with(&[palette.as_flattened(), pixels].concat());
}

impl Report {
    pub fn send(self) {
        self.send_with(&[]);
    }

    pub fn send_with(self, bytes: &[u8]) {
        let (kind, body) = self.parts();
        boundary::send(&format!(r#"{{"kind":"{kind}","body":{}}}"#, json::to_string(body)), bytes);
    }
}
