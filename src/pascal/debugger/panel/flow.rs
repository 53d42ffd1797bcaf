//! Values as running text, which is broken into rows only between words.

use crate::language::translate;
use crate::pascal::debugger::notation::runs;
use crate::pascal::debugger::value::{Content, Value};
use retrobgi::{Color, Language, TextSpan};

pub type Row = Vec<TextSpan>;

pub const INDENT: usize = 2;
pub const MORE: &str = "...";

pub fn span(text: impl Into<String>, ink: Color) -> TextSpan {
    TextSpan { text: text.into(), ink, stands_out: false }
}

pub fn width_of(row: &[TextSpan]) -> usize {
    row.iter().map(|span| span.text.chars().count()).sum()
}

/// What must stay on one row.
#[derive(Default)]
struct Word {
    spans: Row,
    has_space_before: bool,
}

pub struct Flow {
    words: Vec<Word>,
    ink: Color,
    language: Language,
    /// It takes no more than a whole panel could show.
    length_left: usize,
}

impl Flow {
    pub fn new(ink: Color, language: Language) -> Self {
        Self { words: vec![Word::default()], ink, language, length_left: 800 }
    }

    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|word| word.spans.is_empty())
    }

    pub fn is_full(&self) -> bool {
        self.length_left == 0
    }

    pub fn set_ink(&mut self, ink: Color) {
        self.ink = ink;
    }

    /// A row may end at each space in it.
    pub fn text(&mut self, text: &str) {
        self.marked_text(text, false);
    }

    fn marked_text(&mut self, text: &str, stands_out: bool) {
        self.length_left = self.length_left.saturating_sub(text.len());
        for (index, piece) in text.split(' ').enumerate() {
            if index > 0 {
                self.words.push(Word { spans: Row::new(), has_space_before: true });
            }
            if let Some(word) = self.words.last_mut().filter(|_| !piece.is_empty()) {
                word.spans.push(TextSpan { text: piece.into(), ink: self.ink, stands_out });
            }
        }
    }

    /// A row may end here too.
    fn comma(&mut self) {
        self.text(",");
        self.words.push(Word::default());
    }

    pub fn value(&mut self, value: &Value) {
        match &value.content {
            _ if self.is_full() => {}
            Content::Array(array) => {
                self.text(if array.left_out.0 > 0 { "[...," } else { "[" });
                for (place, (_, element)) in array.elements.iter().enumerate() {
                    if self.is_full() {
                        break;
                    }
                    if place > 0 {
                        self.comma();
                    }
                    self.value(element);
                }
                self.text(if array.left_out.1 > 0 { ",...]" } else { "]" });
            }
            Content::Record(fields) => {
                self.text("(");
                for (place, (name, field)) in fields.iter().enumerate() {
                    self.text(&format!("{}{name}:", if place > 0 { " " } else { "" }));
                    self.value(field);
                }
                self.text(")");
            }
            Content::Set(members) => {
                self.marked_text("[", value.is_changed);
                for (place, run) in runs(members).iter().enumerate() {
                    if place > 0 {
                        self.comma();
                    }
                    self.marked_text(run, value.is_changed);
                }
                self.marked_text("]", value.is_changed);
            }
            _ if value.is_dangling() => {
                let ink = std::mem::replace(&mut self.ink, Color::LIGHT_RED);
                self.marked_text(
                    &format!("{} ({})", value.content, translate!(self.language, Disposed)),
                    value.is_changed,
                );
                self.ink = ink;
            }
            simple => self.marked_text(&simple.to_string(), value.is_changed),
        }
    }

    /// The first row starts at `margin`, and the later ones further in.
    pub fn rows(self, margin: usize, columns: usize) -> Vec<Row> {
        let blank = |width: usize| vec![span(" ".repeat(width), Color::WHITE)];
        let later_margin = if margin == 0 { INDENT } else { margin + 1 };
        let mut rows = Vec::new();
        let mut row = blank(margin);

        for word in self.words.into_iter().flat_map(|word| word.fitted(columns - later_margin)) {
            let space = usize::from(word.has_space_before);
            if width_of(&row) + space + width_of(&word.spans) > columns {
                rows.push(std::mem::replace(&mut row, blank(later_margin)));
            } else {
                row.extend(blank(space));
            }
            row.extend(word.spans);
        }
        rows.push(row);
        rows
    }

    /// At most `count` of them. The last then says that there is more.
    pub fn first_rows(self, margin: usize, columns: usize, count: usize) -> Vec<Row> {
        let mut rows = self.rows(margin, columns);
        if rows.len() > count {
            rows.truncate(count);
            if let Some(last) = rows.last_mut() {
                while width_of(last) + MORE.len() > columns && last.pop().is_some() {}
                last.push(span(MORE, Color::LIGHT_GRAY));
            }
        }
        rows
    }
}

impl Word {
    /// One that is longer than a row comes apart between its name and its value. Only a name or a
    /// string that is longer by itself must go on in the next row.
    fn fitted(self, columns: usize) -> Vec<Self> {
        if width_of(&self.spans) <= columns {
            return vec![self];
        }

        let mut parts = Vec::new();
        for whole in self.spans {
            for piece in whole.text.chars().collect::<Vec<_>>().chunks(columns) {
                let spans = vec![TextSpan { text: piece.iter().collect(), ..whole }];
                parts.push(Self {
                    spans,
                    has_space_before: self.has_space_before && parts.is_empty(),
                });
            }
        }
        parts
    }
}
