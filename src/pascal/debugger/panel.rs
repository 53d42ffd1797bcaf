//! The panel of a Pascal program: the news, the newest call with its variables, and its callers.

use super::values::{Reader, cut};
use super::{Call, Explainer, News, listing};
use crate::pascal::code::outline::Variable;
use crate::pascal::code::program::Program;
use crate::pascal::words::Words;
use retrobgi::{Color, PanelLine};

/// Four rows or so, which leaves room for the callers.
const MAX_LIST_LENGTH: usize = 140;

impl Explainer {
    pub(super) fn panel(
        &self,
        news: &News,
        program: &Program,
        reader: &Reader,
        words: &Words,
    ) -> Vec<PanelLine> {
        let Some((newest, callers)) = self.calls.split_last() else { return Vec::new() };
        let outline = self.outline_of(newest);
        let name_of = |call: &Call| program.routines[usize::from(call.routine.0)].name.as_str();
        let describe = |call: &Call| self.describe(call, name_of(call), reader, words);

        let name = name_of(newest);
        let news = match news {
            News::Nothing => String::new(),
            News::Called => format!("↓ {}", (words.is_called)(name)),
            News::Returning(_) if outline.is_outermost => words.all_returned.into(),
            News::Returning(None) => format!("↑ {}", (words.has_ended)(name)),
            News::Returning(Some(result)) => format!("↑ {name} {} {result}", words.returns),
        };

        let mut lines = vec![
            PanelLine::Paragraph(Color::YELLOW, news),
            PanelLine::Text((words.depths)(newest.depth, self.deepest)),
            PanelLine::Text(String::new()),
            PanelLine::Paragraph(Color::LIGHT_GREEN, describe(newest)),
        ];
        if !outline.variables.is_empty() {
            let values = outline.variables.iter().map(|variable| named(newest, variable, reader));
            let variables = format!("  {}", listed(values));
            lines.push(PanelLine::Paragraph(Color::LIGHT_CYAN, variables));
        }
        let shown = callers.iter().rev().take(PanelLine::MAX_CALLS).map(describe).collect();
        lines.push(PanelLine::Calls { newest: shown, count: callers.len() });

        if let Some(statement) = newest.statement {
            lines.extend(listing::around(&self.outline.statements[statement], &self.sources));
        }
        lines
    }

    /// As it would be called, and then what has come back to it in its current statement.
    fn describe(&self, call: &Call, name: &str, reader: &Reader, words: &Words) -> String {
        let mut text = name.to_string();
        let parameters = &self.outline_of(call).parameters;
        if !parameters.is_empty() {
            let argument = |(index, parameter)| {
                let argument = named(call, parameter, reader);
                match call.earlier_value(index, parameter, reader.memory) {
                    Some(earlier) => format!("{argument} ({} {earlier})", words.was),
                    None => argument,
                }
            };
            text += &format!("({})", listed(parameters.iter().enumerate().map(argument)));
        }
        if !call.received.is_empty() {
            text += &format!(" ← {}", cut(call.received.join(", "), MAX_LIST_LENGTH));
        }
        text
    }
}

fn named(call: &Call, variable: &Variable, reader: &Reader) -> String {
    format!("{}={}", variable.name, call.value_of(variable, reader))
}

fn listed(items: impl Iterator<Item = String>) -> String {
    let mut text = String::new();
    for item in items {
        if !text.is_empty() {
            text += ", ";
        }
        if text.len() > MAX_LIST_LENGTH {
            return text + "...";
        }
        text += &item;
    }
    text
}
