//! What the engine tells the page. Each report is JSON with a `kind` and a `body`, and may have bytes.

use super::boundary;
use super::state::State;
use crate::pascal::code::source::Span;
use crate::pascal::compiler::{Diagnostic, Sources};
use miniserde::{Serialize, json};
use retrobgi::stage::Picture;
use std::path::Path;

pub enum Report<'a> {
    Programs(Vec<String>),
    Decoded(String),
    Checked(Checked),
    File(&'a Path, &'a [u8]),
    Erased(&'a Path),
    /// Its bytes are the palette, three for each colour, and then the pixels.
    Picture(&'a Picture),
    Sound(&'a [i16]),
    Output(&'a Output),
    Status(&'a Status),
    State(State),
    Ended(Ended),
    /// What was asked for cannot be done.
    Failed(String),
    /// The engine itself has a fault.
    Crashed(String),
}

/// A stretch of one line. As in JavaScript, columns count units of UTF-16 from 0.
#[derive(Serialize)]
pub struct Place {
    pub path: String,
    pub line: u32,
    pub column: usize,
    pub length: usize,
}

#[derive(Serialize)]
pub struct Problem {
    pub place: Place,
    pub cause: String,
    pub is_warning: bool,
}

#[derive(Serialize)]
pub struct Checked {
    pub problems: Vec<Problem>,
    /// The files that the compiler has read.
    pub paths: Vec<String>,
}

/// What the program has written to the screen since the last such report.
#[derive(Default, Serialize)]
pub struct Output {
    /// How much came before it. After a step back that is less than the page has.
    pub start: u64,
    pub text: String,
}

#[derive(Default, PartialEq, Serialize)]
pub struct Status {
    pub hint: String,
    pub uses_mouse: bool,
    pub holdup: Option<&'static str>,
}

#[derive(Serialize)]
pub struct Ended {
    pub code: u8,
    pub was_stopped: bool,
    pub results: Vec<String>,
    pub notes: Vec<String>,
    pub error: Option<Problem>,
    pub steps: u64,
}

#[derive(Serialize)]
struct Sizes<'a> {
    width: u32,
    height: u32,
    colors: usize,
    text: &'a Option<String>,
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
    pub fn of(diagnostic: &Diagnostic, sources: &Sources, is_warning: bool) -> Self {
        Self {
            place: Place::of(diagnostic.span, sources),
            cause: diagnostic.cause.clone(),
            is_warning,
        }
    }
}

impl Report<'_> {
    pub fn send(self) {
        let send = |kind: &str, body: &dyn Serialize, bytes: &[u8]| {
            boundary::send(
                &format!(r#"{{"kind":"{kind}","body":{}}}"#, json::to_string(body)),
                bytes,
            );
        };
        match self {
            Self::Programs(paths) => send("Programs", &paths, &[]),
            Self::Decoded(text) => send("Decoded", &text, &[]),
            Self::Checked(checked) => send("Checked", &checked, &[]),
            Self::File(path, bytes) => send("File", &name_of(path), bytes),
            Self::Erased(path) => send("Erased", &name_of(path), &[]),
            Self::Picture(Picture { width, height, palette, pixels, text }) => {
                let sizes = Sizes { width: *width, height: *height, colors: palette.len(), text };
                send("Picture", &sizes, &[palette.as_flattened(), pixels].concat());
            }
            Self::Sound(samples) => {
                let bytes: Vec<u8> =
                    samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
                send("Sound", &retrobgi::stage::Ear::RATE, &bytes);
            }
            Self::Output(output) => send("Output", output, &[]),
            Self::Status(status) => send("Status", status, &[]),
            Self::State(state) => send("State", &state, &[]),
            Self::Ended(ended) => send("Ended", &ended, &[]),
            Self::Failed(cause) => send("Failed", &cause, &[]),
            Self::Crashed(cause) => send("Crashed", &cause, &[]),
        }
    }
}
