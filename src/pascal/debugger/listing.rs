//! The lines of source around a statement.

use crate::pascal::code::outline::StatementOutline;
use crate::pascal::compiler::Sources;
use retrobgi::PanelLine;

/// On either side of the statement's line.
const NEIGHBOURS: u32 = 4;
/// Of a very long line, only so many bytes on either side of the statement's start are shown.
const REACH: usize = 200;
const TAB: &str = "  ";

pub fn around(statement: &StatementOutline, sources: &Sources) -> Vec<PanelLine> {
    let text = &sources.file(statement.start.file).text;
    let start = statement.start.offset as usize;
    let number = statement.start.line;
    let mut before = text[..start].rsplit('\n');
    let mut after = text[start..].split('\n');

    // The statement's own line is what comes before it, and the rest.
    let head = before.next().unwrap_or_default();
    let head = head[head.ceil_char_boundary(head.len().saturating_sub(REACH))..].replace('\t', TAB);
    let tail = shortened(after.next().unwrap_or_default());

    let marked = shortened(text.get(start..statement.end as usize).unwrap_or_default());
    let marked = marked.lines().next().unwrap_or_default().trim_end();
    let mark = head.chars().count()..head.chars().count() + marked.chars().count();

    let plain = |(number, line)| PanelLine::Source { number, text: shortened(line), mark: None };
    let mut lines: Vec<PanelLine> =
        (1..number).rev().take(NEIGHBOURS as usize).zip(before).map(plain).collect();
    lines.reverse();
    lines.push(PanelLine::Source { number, text: head + &tail, mark: Some(mark) });
    lines.extend((number + 1..=number + NEIGHBOURS).zip(after).map(plain));
    lines
}

fn shortened(line: &str) -> String {
    line[..line.floor_char_boundary(REACH)].replace('\t', TAB)
}
