//! What the engine tells the page. Each report is JSON with a `kind` and a `body`, and may have bytes.

use super::boundary;
use super::call_tree::Calls;
use super::editing::{Answer, Declared};
use super::job::Pc;
use super::ports::PanelRow;
use super::state::State;
use crate::language::Message;
use crate::pascal::code::source::Span;
use crate::pascal::compiler::{Diagnostic, Sources};
use crate::pascal::disk::resolved;
use crate::pascal::notes;
use miniserde::{Serialize, json};
use retrobgi::world::{self, Output};
use retrobgi::{Language, Machine};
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
    Answer(Box<Answer>),
    Library(Vec<Declared>),
    /// The one that a zip names.
    Alphabet(String),
    /// Why a member of a zip cannot be unpacked.
    LeftOut(String),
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
    Figures(Figures),
    Panel(Vec<PanelRow>),
    State(Box<State>),
    Calls(Calls),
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
    /// The path of the one that was compiled, and what its `program` line calls it.
    pub program: String,
    pub name: Option<String>,
    /// That of its screen, and so of its data.
    #[ts(type = "Alphabet")]
    pub code_page: String,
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
    pub pc: Pc,
}

/// Those of the adapter.
#[derive(Serialize, TS)]
pub struct Figures {
    width: i32,
    height: i32,
    colors: u16,
    /// What the program makes of it.
    remark: String,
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

/// The page shows it as a button, which chooses that alphabet or converts a file to it.
#[derive(Serialize, TS)]
pub struct Remedy {
    #[ts(type = "Alphabet")]
    alphabet: String,
    /// What would then show.
    sample: String,
    path: Option<String>,
}

#[derive(Serialize, TS)]
pub struct Ended {
    pub code: u8,
    pub was_stopped: bool,
    pub results: Vec<String>,
    pub notes: Vec<Note>,
    pub error: Option<Problem>,
    pub steps: u64,
    /// Of emulated time.
    pub seconds: f64,
}

#[derive(Serialize, TS)]
pub struct Picture {
    width: usize,
    height: usize,
    colors: usize,
    text: Option<String>,
}

pub fn name_of(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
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

    /// Just after some text that a file starts with.
    pub fn after(path: &Path, text: &str) -> Self {
        let column = text.rsplit('\n').next().unwrap_or_default().encode_utf16().count();
        Self { path: name_of(path), line: text.split('\n').count() as u32, column, length: 0 }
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
            notes::Remedy::Alphabet(alphabet, sample) => Some(Remedy {
                alphabet: alphabet.number().into(),
                sample: sample.clone(),
                path: None,
            }),
            notes::Remedy::Recode { path, to, .. } => {
                let path = Some(name_of(&resolved(path)));
                Some(Remedy { alphabet: to.number().to_string(), sample: String::new(), path })
            }
            _ => None,
        });
        Self { text: note.message.text_in(language), remedies: remedies.collect() }
    }

    pub fn plain(text: &str) -> Self {
        Self { text: text.into(), remedies: Vec::new() }
    }
}

impl Figures {
    pub fn of(machine: &Machine, remark: &Message) -> Self {
        let mode = machine.detect_graph();
        let (width, height) = mode.size();
        Self { width, height, colors: mode.colors(), remark: remark.text_in(machine.language()) }
    }
}

impl Status {
    pub fn of(output: &Output, speed: f64) -> Self {
        let slowdown = output.pace_advice(speed).map(|slowdown| match slowdown {
            world::PaceAdvice::Drawing => Slowdown::Drawing,
            world::PaceAdvice::TooFast => Slowdown::TooFast,
            _ => Slowdown::Delays,
        });
        Self {
            hint: output.hint().into(),
            uses_mouse: output.uses_mouse(),
            slowdown,
            pc: output.pc_speed().into(),
        }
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
