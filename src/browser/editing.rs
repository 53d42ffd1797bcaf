//! Answers the editor: what a name is, what may be written, and what the library has.

use super::files::Files;
use super::job::{Job, Task};
use super::reading::{program_of, shows_unit};
use super::reports::{Place, Report};
use crate::pascal::code::source::Span;
use crate::pascal::compiler::Sources;
use crate::pascal::compiler::questions::{self, Declaration, Origin};
use crate::pascal::text::cursor::{self, Cursor};
use crate::pascal::text::lexer::{self, Kind};
use miniserde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
pub struct Declared {
    name: String,
    heading: String,
    /// The built-in unit that has it, or else its place.
    unit: Option<String>,
    place: Option<Place>,
}

#[derive(Default, Serialize, TS)]
pub struct Answer {
    /// Whether the cursor is where a name can be, and so in no comment or string.
    is_in_code: bool,
    is_after_dot: bool,
    /// The word at the cursor, with what it is a field of and its indices.
    expression: String,
    word: Option<Declared>,
    names: Vec<Declared>,
    call: Option<OpenCall>,
    /// Where the name of one more unit goes.
    uses: Option<Place>,
    has_uses: bool,
}

/// A heading in three parts, of which the second is the parameter that is being written.
#[derive(Serialize, TS)]
struct OpenCall {
    before: String,
    parameter: String,
    after: String,
}

impl Declared {
    fn of(Declaration { name, heading, origin }: Declaration, sources: &Sources) -> Self {
        let (unit, place) = match origin {
            Origin::BuiltInUnit(unit) => (Some(unit.to_string()), None),
            Origin::Source(start) => {
                let end = start.offset + name.as_str().len() as u32;
                (None, Some(Place::of(Span { start, end }, sources)))
            }
        };
        Self { name: name.to_string(), heading, unit, place }
    }
}

impl OpenCall {
    fn of(heading: &str, commas: usize) -> Option<Self> {
        let open = heading.find('(')?;
        let mut parameters = Vec::new();
        let (mut start, mut is_type) = (open, false);
        for lexeme in lexer::lexemes(&heading[open..]) {
            is_type = lexeme.text == ":" || is_type && ![";", ","].contains(&lexeme.text);
            if lexeme.kind == Kind::Word && !is_type && !["var", "const"].contains(&lexeme.text) {
                parameters.push(start..start + lexeme.text.len());
            }
            start += lexeme.text.len();
        }

        // The last parameter of such a heading repeats, and the file before it may be left out.
        let marked =
            if heading.contains("...") { parameters.last() } else { parameters.get(commas) };
        let marked = marked.cloned().unwrap_or(heading.len()..heading.len());
        Some(Self {
            before: heading[..marked.start].into(),
            after: heading[marked.end..].into(),
            parameter: heading[marked].into(),
        })
    }
}

pub fn answer(job: &Job, files: &Files) {
    let alphabet = job.alphabet().unwrap_or_default();
    let text = alphabet.decode(files.get(&job.shown).unwrap_or_default().into()).text;
    let root = if shows_unit(job, files) { &job.shown } else { program_of(job, files) };
    let Some(project) = files.project(root, job) else { return };
    let Some(cursor) = Cursor::at(&text, offset_in(&text, job.line, job.column)) else {
        return Report::Answer(Box::default()).send();
    };

    let (knowledge, sources) = questions::at_cursor(
        Sources::new(&project, alphabet),
        job.compile_options().settings(),
        job.shown.as_ref(),
        &cursor,
        job.task == Task::Complete,
    );
    let declared = |declaration| Declared::of(declaration, &sources);
    let commas = cursor.call.map_or(0, |(_, commas)| commas);
    let (uses, has_uses) = cursor::place_for_unit(&text);

    let answer = Answer {
        is_in_code: true,
        is_after_dot: cursor.word.owner.is_some(),
        expression: cursor.expression.into(),
        word: knowledge.word.map(declared),
        names: knowledge.names.into_iter().map(declared).collect(),
        call: knowledge.callee.and_then(|callee| OpenCall::of(&callee.heading, commas)),
        uses: (root == job.shown).then(|| Place::after(job.shown.as_ref(), &text[..uses])),
        has_uses,
    };
    Report::Answer(answer.into()).send();
}

fn offset_in(text: &str, line: u32, column: usize) -> usize {
    let earlier_lines = text.split_inclusive('\n').take(line.saturating_sub(1) as usize);
    let start: usize = earlier_lines.map(str::len).sum();

    let mut units = 0;
    let before = text[start..].chars().take_while(|c| {
        units += c.len_utf16();
        units <= column
    });
    start + before.map(char::len_utf8).sum::<usize>()
}

/// All of System, Crt, Graph and Dos. A keyword has no heading.
pub fn list_library(job: &Job) {
    let files = Files(vec![("A.PAS".into(), b"uses Crt, Graph, Dos; begin end.".into())]);
    let Some(project) = files.project("A.PAS", job) else { return };
    let sources = Sources::new(&project, Default::default());
    let exports = questions::exports(sources.afresh(), job.compile_options().settings());

    let mut all: Vec<_> = exports.into_iter().map(|one| Declared::of(one, &sources)).collect();
    all.retain(|one| one.unit.as_deref() != Some("RetroCalls"));
    all.extend(questions::keywords().map(|name| Declared {
        name: name.into(),
        heading: String::new(),
        unit: None,
        place: None,
    }));
    all.sort_by_key(|one| (one.name.to_lowercase(), one.unit.clone()));
    Report::Library(all).send();
}
