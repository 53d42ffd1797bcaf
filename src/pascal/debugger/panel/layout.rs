//! What goes into the panel's room: first the news, then the newest call with all that it names,
//! the heap behind those, the older calls, and last the other globals.

use super::flow::{Flow, INDENT, Row, span};
use super::listing;
use super::tables::{self, Block, VALUES};
use crate::language::translate;
use crate::pascal::code::ledger::Step;
use crate::pascal::debugger::value::{Content, Value};
use crate::pascal::debugger::{Call, Choice, News, Stopped, Variable};
use retrobgi::{Color, Language, PanelLine};

/// More of them than any panel has room for are not even read.
const MAX_VARIABLES: usize = 60;
const MAX_BLOCKS: usize = 40;
/// However much the newest call has, its callers keep so many rows.
const ROWS_FOR_CALLERS: usize = 3;
const ROWS_OF_A_CALLER: usize = 3;
/// A table is not made lower than this to let in the next.
const LOWEST_TABLE: usize = 4;

struct PanelBuilder<'a> {
    stopped: &'a Stopped<'a>,
    since: Step,
    columns: usize,
    language: Language,
}

pub fn lines(
    stopped: &Stopped,
    (columns, height): (usize, usize),
    language: Language,
) -> Vec<PanelLine> {
    let Some(newest) = stopped.newest() else { return Vec::new() };
    let layout = PanelBuilder { stopped, since: stopped.last_step(), columns, language };

    let mut rows = layout.news(newest);
    let kept = ROWS_FOR_CALLERS.min(stopped.calls().len() - 1);
    rows.extend(shared(layout.newest_call(newest), height.saturating_sub(rows.len() + kept)));
    rows.extend(layout.callers(height.saturating_sub(rows.len())));

    let room = height.saturating_sub(rows.len());
    if room > 0 {
        let others: Vec<_> = stopped
            .globals(Choice::Others, layout.since)
            .filter(|global| !global.is_typed_constant)
            .take(MAX_VARIABLES)
            .collect();
        rows.extend(shared(layout.blocks_of(&others), room));
    }

    let mut lines: Vec<PanelLine> = rows.into_iter().map(PanelLine::Spans).collect();
    lines.extend(
        newest.place().into_iter().flat_map(|place| listing::around(place, stopped.sources())),
    );
    lines
}

/// The highest blocks give up rows until all fit. If that is not enough, the last are left out.
fn shared(blocks: Vec<Block>, mut room: usize) -> Vec<Row> {
    let mut heights: Vec<usize> = blocks.iter().map(|block| block.height().min(room)).collect();
    while heights.iter().sum::<usize>() > room
        && let Some(highest) = heights.iter_mut().max().filter(|height| **height > LOWEST_TABLE)
    {
        *highest -= 1;
    }

    let mut rows = Vec::new();
    for (block, height) in blocks.into_iter().zip(heights) {
        let is_only_heading = room < height && room <= block.heading.len();
        if !is_only_heading {
            let shown = block.rows(height.min(room));
            room -= shown.len();
            rows.extend(shown);
        }
    }
    rows
}

impl PanelBuilder<'_> {
    fn flow(&self, ink: Color, text: &str) -> Flow {
        let mut flow = Flow::new(ink, self.language);
        flow.text(text);
        flow
    }

    fn news(&self, newest: Call) -> Vec<Row> {
        let language = self.language;
        let name = newest.name();
        let (ink, news) = match self.stopped.news {
            News::Statement => (Color::YELLOW, String::new()),
            News::Called => (Color::YELLOW, format!("↓ {}", translate!(language, IsCalled, name))),
            News::Returning(_) if newest.is_outermost() => {
                (Color::YELLOW, translate!(language, AllReturned).into())
            }
            News::Returning(None) => {
                (Color::YELLOW, format!("↑ {}", translate!(language, HasEnded, name)))
            }
            News::Returning(Some(result)) => (
                Color::YELLOW,
                format!("↑ {name} {} {}", translate!(language, Returns), result.content),
            ),
            News::Failed(message) => (Color::LIGHT_RED, message.into()),
        };
        let mut rows = self.flow(ink, &news).first_rows(0, self.columns, 9);

        let mut place = translate!(language, Depths, self.stopped.depth(), self.stopped.deepest());
        let sources = self.stopped.sources();
        if let Some(statement) = newest.place().filter(|_| sources.user_files().nth(1).is_some()) {
            let file = sources.file(statement.start.file).path.file_name().unwrap_or_default();
            place += &translate!(language, InRoutine, &file.to_string_lossy());
        }
        rows.extend(self.flow(Color::LIGHT_GRAY, &place).rows(0, self.columns));
        rows
    }

    fn newest_call(&self, call: Call) -> Vec<Block> {
        let since = self.since;
        let parameters: Vec<_> = call.parameters(since).take(MAX_VARIABLES).collect();
        let heading = self.heading(call, &parameters, Color::LIGHT_GREEN);

        let result =
            call.result(since).filter(|result| !matches!(result.value.content, Content::Unset));
        let outer = call.outer_calls().flat_map(|outer| outer.named_variables(since));
        let named = (call.variables(since).chain(result).chain(call.fields(since)).chain(outer))
            .chain(self.stopped.globals(Choice::Named, since));
        let (large, simple): (Vec<_>, Vec<_>) =
            parameters.into_iter().partition(|parameter| !self.is_short(parameter));
        let mut variables: Vec<_> = large.into_iter().chain(named).take(MAX_VARIABLES).collect();
        variables.sort_by_key(|variable| variable.is_typed_constant);

        let mut blocks = vec![Block::of(heading.rows(0, self.columns))];
        blocks.extend(self.blocks_of(&variables));
        blocks.extend(self.heap(simple.iter().chain(&variables)));
        blocks
    }

    /// Whether it goes into running text, and needs no table.
    fn is_short(&self, variable: &Variable) -> bool {
        match &variable.value.content {
            Content::Array(array) if array.elements.len() > self.columns => false,
            Content::Array(array)
                if array.elements.iter().any(|(_, element)| !element.is_simple()) =>
            {
                false
            }
            Content::Array(_) | Content::Record(_) => {
                let mut flow = self.flow(VALUES, &format!("{}=", variable.name));
                flow.value(&variable.value);
                flow.rows(INDENT, self.columns).len() == 1
            }
            _ => true,
        }
    }

    /// As it would be called, and then what has come back to it in its current statement.
    fn heading(&self, call: Call, parameters: &[Variable], ink: Color) -> Flow {
        let mut flow = self.flow(ink, call.name());
        for (place, parameter) in parameters.iter().enumerate() {
            flow.text(if place == 0 { "(" } else { ", " });
            self.add_variable(&mut flow, parameter);
        }
        flow.text(if parameters.is_empty() { "" } else { ")" });

        for (place, result) in call.received().iter().enumerate() {
            flow.text(if place == 0 { " ← " } else { ", " });
            flow.value(result);
        }
        flow
    }

    /// Of a large one, only the name.
    fn add_variable(&self, flow: &mut Flow, variable: &Variable) {
        flow.text(variable.name.as_str());
        if self.is_short(variable) {
            flow.text("=");
            flow.value(&variable.value);
        }
        if let Some(earlier) = variable.was {
            flow.text(&format!(" ({} {earlier})", translate!(self.language, Was)));
        }
        if let Some(owner) = &variable.owner {
            let whose = match &owner.routine {
                Some(routine) => translate!(self.language, IsVariableOf, owner.path, routine),
                None => translate!(self.language, IsVariable, owner.path),
            };
            flow.text(&format!(" ({whose})"));
        }
    }

    /// The short ones together, and then a table for each of the others.
    fn blocks_of(&self, variables: &[Variable]) -> Vec<Block> {
        let mut short = self.flow(VALUES, "");
        let mut blocks = Vec::new();
        for variable in variables {
            if self.is_short(variable) {
                short.text(if short.is_empty() { "" } else { ", " });
                self.add_variable(&mut short, variable);
            } else {
                self.add_tables(&mut blocks, variable.name.as_str(), &variable.value);
            }
        }

        if !short.is_empty() {
            blocks.insert(0, Block::of(short.rows(INDENT, self.columns)));
        }
        blocks
    }

    /// A record's own arrays get tables too.
    fn add_tables(&self, blocks: &mut Vec<Block>, name: &str, value: &Value) {
        match &value.content {
            Content::Array(array) => {
                let mut table = tables::array(array, self.columns, self.language);
                table
                    .heading
                    .splice(..0, self.flow(VALUES, &format!("{name}=")).rows(INDENT, self.columns));
                blocks.push(table);
            }
            Content::Record(fields) => {
                let (arrays, others): (Vec<_>, _) = fields
                    .iter()
                    .cloned()
                    .partition(|(_, field)| matches!(field.content, Content::Array(_)));
                if !others.is_empty() {
                    let mut flow = self.flow(VALUES, &format!("{name}="));
                    flow.value(&Value { content: Content::Record(others), is_changed: false });
                    blocks.push(Block::of(flow.rows(INDENT, self.columns)));
                }
                for (field, array) in &arrays {
                    self.add_tables(blocks, &format!("{name}.{field}"), array);
                }
            }
            _ => {}
        }
    }

    fn heap<'v>(&self, variables: impl Iterator<Item = &'v Variable>) -> Option<Block> {
        let mut blocks =
            self.stopped.heap(variables.map(|variable| &variable.value), MAX_BLOCKS, self.since);
        let has_more = blocks.len() == MAX_BLOCKS;
        blocks.sort_by_key(|block| block.view.block.number);
        (!blocks.is_empty()).then(|| tables::heap(&blocks, has_more, self.columns, self.language))
    }

    /// Newest first, each with its own variables.
    fn callers(&self, room: usize) -> Vec<Row> {
        let mut rows = Vec::new();
        let mut below = self.stopped.calls().len() - 1;
        for call in self.stopped.calls().rev().skip(1) {
            let parameters: Vec<_> = call.parameters(self.since).take(MAX_VARIABLES).collect();
            let mut flow = self.heading(call, &parameters, Color::WHITE);
            flow.set_ink(Color::CYAN);
            for variable in call.variables(self.since).take(MAX_VARIABLES) {
                if !variable.is_typed_constant && self.is_short(&variable) {
                    flow.text(" ");
                    self.add_variable(&mut flow, &variable);
                }
            }

            let left = room.saturating_sub(rows.len() + usize::from(below > 1));
            if left == 0 {
                break;
            }
            rows.extend(flow.first_rows(0, self.columns, left.min(ROWS_OF_A_CALLER)));
            below -= 1;
        }

        if below > 0 && room > 0 {
            rows.push(vec![span(translate!(self.language, CallsBelow, below), Color::LIGHT_GRAY)]);
        }
        rows
    }
}
