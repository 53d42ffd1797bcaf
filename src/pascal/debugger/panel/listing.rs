//! The lines of source around a statement.

use crate::pascal::code::source::Span;
use crate::pascal::compiler::Sources;
use retrobgi::PanelLine;

/// On either side of the statement's line.
const NEIGHBOURS: u32 = 4;
/// Of a line, more than any display shows.
const REACH: usize = 200;
const TAB: &str = "  ";

pub fn around(statement: Span, sources: &Sources) -> Vec<PanelLine> {
    let number = statement.start.line;
    let (head, tail) = sources.line_around(statement.start);
    let head = head.replace('\t', TAB);
    let marked = &tail
        [..tail.floor_char_boundary(statement.end.saturating_sub(statement.start.offset) as usize)];
    let mark =
        head.chars().count()..head.chars().count() + shortened(marked.trim_end()).chars().count();

    let (before, after) =
        sources.file(statement.start.file).text.split_at(statement.start.offset as usize);
    let plain = |(number, line)| PanelLine::Source { number, text: shortened(line), mark: None };
    let earlier = (1..number).rev().take(NEIGHBOURS as usize).zip(before.rsplit('\n').skip(1));

    let mut lines: Vec<PanelLine> = earlier.map(plain).collect();
    lines.reverse();
    lines.push(PanelLine::Source { number, text: head + &shortened(tail), mark: Some(mark) });
    lines.extend((number + 1..=number + NEIGHBOURS).zip(after.split('\n').skip(1)).map(plain));
    lines
}

fn shortened(line: &str) -> String {
    line[..line.floor_char_boundary(REACH)].replace('\t', TAB)
}
