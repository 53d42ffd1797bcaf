//! Arrays and the heap, with their parts in rows and columns.

use super::flow::{Flow, INDENT, MORE, Row, span, width_of};
use crate::language::translate;
use crate::pascal::debugger::HeapBlock;
use crate::pascal::debugger::value::{Array, Content, Value};
use retrobgi::{Color, Language, TextSpan};

pub const VALUES: Color = Color::LIGHT_CYAN;
const LABELS: Color = Color::LIGHT_GRAY;

/// Rows that belong together.
#[derive(Default)]
pub struct Block {
    pub heading: Vec<Row>,
    pub body: Vec<Row>,
    /// Whether rows are missing before and after the body.
    is_cut: (bool, bool),
}

impl Block {
    pub fn of(body: Vec<Row>) -> Self {
        Self { body, ..Self::default() }
    }

    pub fn height(&self) -> usize {
        self.heading.len()
            + self.body.len()
            + usize::from(self.is_cut.0)
            + usize::from(self.is_cut.1)
    }

    /// At most `count` rows, which have the first change among them.
    pub fn rows(mut self, count: usize) -> Vec<Row> {
        let changed = self.body.iter().position(|row| row.iter().any(|span| span.stands_out));
        let changed = changed.unwrap_or(0);

        let mut shown = 0..self.body.len();
        let mut height = self.height();
        while height > count && shown.len() > 1 {
            let was_cut = if shown.end - 1 > changed {
                shown.end -= 1;
                std::mem::replace(&mut self.is_cut.1, true)
            } else {
                shown.start += 1;
                std::mem::replace(&mut self.is_cut.0, true)
            };
            height -= usize::from(was_cut);
        }

        let more = |is_cut: bool| is_cut.then(|| vec![span(format!("  {MORE}"), LABELS)]);
        let mut rows = self.heading;
        rows.extend(more(self.is_cut.0 && height <= count));
        rows.extend(self.body.drain(shown));
        rows.extend(more(self.is_cut.1));
        rows.truncate(count);
        rows
    }
}

fn length(text: &str) -> usize {
    text.chars().count()
}

fn widest<'a>(texts: impl Iterator<Item = &'a String>) -> usize {
    texts.map(|text| length(text)).max().unwrap_or(0)
}

fn cell(value: &Value) -> TextSpan {
    let ink = if value.is_dangling() { Color::LIGHT_RED } else { VALUES };
    TextSpan { text: value.content.to_string(), ink, stands_out: value.is_changed }
}

/// Among their own kind, characters need no quotes and truth no word.
fn narrow_cell(value: &Value) -> TextSpan {
    match value.content {
        Content::Boolean(truth) => {
            TextSpan { text: if truth { "T" } else { "·" }.into(), ..cell(value) }
        }
        Content::Char(c) if c >= ' ' => TextSpan { text: c.into(), ..cell(value) },
        Content::Char('\0') => TextSpan { text: "·".into(), ..cell(value) },
        _ => cell(value),
    }
}

/// Right-aligned.
fn push_cell(row: &mut Row, cell: TextSpan, width: usize) {
    row.push(span(" ".repeat(width.saturating_sub(length(&cell.text))), LABELS));
    row.push(cell);
}

fn labelled(label: &str, width: usize) -> Row {
    vec![span(format!("{label:>0$}", INDENT + width), LABELS)]
}

fn indices(array: &Array) -> Vec<String> {
    array.elements.iter().map(|(index, _)| index.to_string()).collect()
}

pub fn array(array: &Array, columns: usize, language: Language) -> Block {
    let labels = indices(array);
    let values: Vec<&Value> = array.elements.iter().map(|(_, value)| value).collect();
    let block = match values.first().map(|first| &first.content) {
        Some(Content::Array(_)) => grid(&labels, &values, columns),
        Some(Content::Record(_)) => records(&labels, &values, columns),
        _ if values
            .iter()
            .any(|value| matches!(value.content, Content::Text(_) | Content::Set(_))) =>
        {
            None
        }
        _ => vector(&labels, &values, columns),
    };

    let block = block.unwrap_or_else(|| one_by_one(&labels, &values, columns, language));
    Block { is_cut: (array.left_out.0 > 0, array.left_out.1 > 0), ..block }
}

/// Several to a row, which starts with the index of its first.
fn vector(labels: &[String], values: &[&Value], columns: usize) -> Option<Block> {
    let cells: Vec<TextSpan> = values.iter().map(|value| narrow_cell(value)).collect();
    let width = 1 + widest(cells.iter().map(|cell| &cell.text));
    let label_width = widest(labels.iter()) + 1;
    let fitting = columns.checked_sub(INDENT + label_width)? / width;
    let across = match fitting {
        0 => return None,
        10.. => fitting / 5 * 5,
        _ => fitting,
    };

    let row = |(labels, cells): (&[String], &[TextSpan])| {
        let mut row = labelled(&format!("{}:", labels[0]), label_width);
        cells.iter().for_each(|cell| push_cell(&mut row, cell.clone(), width));
        row
    };
    Some(Block::of(labels.chunks(across).zip(cells.chunks(across)).map(row).collect()))
}

/// An array of arrays of simple values. If it is too wide, the columns around a change show.
fn grid(labels: &[String], lines: &[&Value], columns: usize) -> Option<Block> {
    let mut table: Vec<Vec<TextSpan>> = Vec::new();
    let mut inner = None;
    for line in lines {
        let Content::Array(line) = &line.content else { return None };
        if line.left_out.0 > 0 || !line.elements.iter().all(|(_, value)| value.is_simple()) {
            return None;
        }
        table.push(line.elements.iter().map(|(_, value)| narrow_cell(value)).collect());
        inner = Some(line);
    }
    let headings = indices(inner?);

    let label_width = widest(labels.iter());
    let room = columns.checked_sub(INDENT + label_width + 1)?;
    let narrowest = widest(table.iter().flatten().map(|cell| &cell.text));
    let roomy = 1 + narrowest.max(widest(headings.iter()));
    let widths = [roomy, 1 + narrowest];
    let width = widths.into_iter().find(|width| width * headings.len() <= room + 1);
    let width = width.unwrap_or(if narrowest == 1 { 1 } else { 1 + narrowest });

    let is_whole =
        width * headings.len() <= room + usize::from(width > 1) && inner?.left_out.1 == 0;
    let across = if is_whole {
        headings.len()
    } else {
        (room.checked_sub(MORE.len())? / width).min(headings.len())
    };
    let changed = table.iter().find_map(|line| line.iter().position(|cell| cell.stands_out));
    let first = (changed.unwrap_or(0).checked_div(across)? * across).min(headings.len() - across);

    let row = |label: &str, cells: &[TextSpan]| {
        let mut row = labelled(label, label_width);
        row.extend((width == 1).then(|| span(" ", LABELS)));
        cells[first..first + across]
            .iter()
            .for_each(|cell| push_cell(&mut row, cell.clone(), width));
        row.extend((!is_whole).then(|| span(MORE, LABELS)));
        row
    };
    let heading = if widest(headings.iter()) < width {
        vec![row("", &headings.iter().map(|text| span(text, LABELS)).collect::<Vec<_>>())]
    } else if first > 0 {
        vec![vec![span(
            format!("{}{}{MORE}", " ".repeat(INDENT + label_width + 1), headings[first]),
            LABELS,
        )]]
    } else {
        Vec::new()
    };
    let body = labels.iter().zip(&table).map(|(label, cells)| row(label, cells)).collect();
    Some(Block { heading, body, ..Block::default() })
}

/// A row for each record and a column for each field, if they are alike and all of that fits.
fn records(labels: &[String], values: &[&Value], columns: usize) -> Option<Block> {
    let Content::Record(first) = &values.first()?.content else { return None };
    let mut table =
        vec![first.iter().map(|(name, _)| span(name.as_str(), LABELS)).collect::<Vec<_>>()];
    for value in values {
        let Content::Record(fields) = &value.content else { return None };
        let is_alike = fields.iter().map(|field| &field.0).eq(first.iter().map(|field| &field.0));
        if !is_alike || !fields.iter().all(|(_, field)| field.is_simple()) {
            return None;
        }
        table.push(fields.iter().map(|(_, field)| cell(field)).collect());
    }

    let width_at = |place: usize| 1 + widest(table.iter().map(|line| &line[place].text));
    let widths: Vec<usize> = (0..first.len()).map(width_at).collect();
    let label_width = widest(labels.iter());
    let row = |(label, cells): (&str, Vec<TextSpan>)| {
        let mut row = labelled(label, label_width);
        cells.into_iter().zip(&widths).for_each(|(cell, &width)| push_cell(&mut row, cell, width));
        row
    };

    let labels = [""].into_iter().chain(labels.iter().map(String::as_str));
    let mut heading: Vec<Row> = labels.zip(table).map(row).collect();
    let body = heading.split_off(1);
    (width_of(&heading[0]) <= columns).then(|| Block { heading, body, ..Block::default() })
}

/// Each as running text.
fn one_by_one(labels: &[String], values: &[&Value], columns: usize, language: Language) -> Block {
    let label_width = widest(labels.iter());
    let rows = |(label, value): (&String, &&Value)| {
        let mut flow = Flow::new(LABELS, language);
        flow.text(&format!("{label:>label_width$}: "));
        flow.set_ink(VALUES);
        flow.value(value);
        flow.first_rows(INDENT, columns, 3)
    };
    Block::of(labels.iter().zip(values).flat_map(rows).collect())
}

/// The blocks that are alive, and then a row for each that is not.
pub fn heap(blocks: &[HeapBlock], has_more: bool, columns: usize, language: Language) -> Block {
    let label = |block: &HeapBlock| format!("#{}", block.view.block.number);
    let alive = blocks.iter().filter_map(|block| Some((label(block), block.value.as_ref()?)));
    let (labels, values): (Vec<_>, Vec<_>) = alive.unzip();
    let mut table = records(&labels, &values, columns)
        .unwrap_or_else(|| one_by_one(&labels, &values, columns, language));

    for block in blocks {
        let Some(disposal) = block.view.block.disposal else { continue };
        let mut flow = Flow::new(Color::LIGHT_RED, language);
        let line = disposal
            .place
            .map(|place| translate!(language, AtShortLine, place.line))
            .unwrap_or_default();
        flow.text(&format!("{} {}{line}", label(block), translate!(language, Disposed)));
        table.body.extend(flow.rows(INDENT, columns));
    }
    Block { is_cut: (false, has_more), ..table }
}
