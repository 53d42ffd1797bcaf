//! Lays a panel's lines out as rows of coloured characters, for whatever room a display has.

use crate::charset::printable;
use crate::video::{Color, Mode, Palette};
use crate::world::Output;
use crate::{Language, Options, PanelLine, Swatch, TextSpan};

/// A character outside the PC's screen, with the colours of its paper and its ink.
pub type Sign = (char, [u8; 2]);

/// A dark grey of [`palette`], which no picture in 16 colours has.
pub const GROUND: u8 = 19;
const BLACK: u8 = 0;
/// Black on yellow.
const MARKED: [u8; 2] = [Color::YELLOW.0 as u8, BLACK];
const WIDE_COLUMNS: usize = 2 * PanelLine::COLUMNS;
/// For a call's later rows, so that it reads as one.
const INDENT: &str = "  ";
/// The window draws these three more like the picture than any font has them.
pub const BALL: char = '●';
pub const BLACK_BALL: char = '○';
pub const CHEQUER: char = '▒';

/// Under the picture, when the panel is wide.
pub const SOURCE_ROWS: usize = 5;

/// It starts with the 16 standard colours.
pub fn palette() -> Palette {
    Palette::new(Mode::Vga256)
}

#[derive(Clone, Copy, PartialEq)]
pub enum PanelSize {
    Narrow,
    /// It has source under the picture, too.
    Wide,
}

impl PanelSize {
    pub fn columns(self) -> usize {
        if self == Self::Wide { WIDE_COLUMNS } else { PanelLine::COLUMNS }
    }
}

#[derive(Clone, Copy)]
pub struct Panel<'a> {
    pub lines: &'a [PanelLine],
    pub size: PanelSize,
    pub language: Language,
}

impl Panel<'_> {
    /// An empty one.
    pub fn new(options: &Options) -> Self {
        let size = if options.wide_panel { PanelSize::Wide } else { PanelSize::Narrow };
        Self { lines: &[], size, language: options.language }
    }

    /// `None` unless the displays have a panel.
    pub fn shown_by(options: &Options) -> Option<Self> {
        options.panel.then(|| Self::new(options))
    }

    /// The same, with the lines that a program has now.
    pub fn of<'a>(self, output: &Output<'a>) -> Panel<'a> {
        let lines = output.caption.panel.as_deref().unwrap_or_default();
        Panel { lines, size: self.size, language: self.language }
    }

    /// Exactly `count` rows of `columns` signs.
    pub fn rows(&self, columns: usize, count: usize, shows_labels: bool) -> Vec<Vec<Sign>> {
        let mut rows = Vec::new();
        let mut stack = None;
        for line in self.lines {
            match line {
                PanelLine::Heading(text) => rows.push(written(text, Color::YELLOW)),
                PanelLine::Text(text) => rows.push(written(text, Color::WHITE)),
                PanelLine::Key(swatches, text) => rows.push(key(swatches, text)),
                PanelLine::Paragraph(color, text) => {
                    rows.extend(wrapped(text, *color, columns, INDENT))
                }
                PanelLine::Spans(spans) => rows.push(fitted(spans, columns)),
                PanelLine::AboutLabels(text) if shows_labels => {
                    rows.extend(wrapped(text, Color::WHITE, columns, ""));
                }
                PanelLine::Calls { newest, count } => stack = Some((rows.len(), newest, *count)),
                PanelLine::AboutLabels(_) | PanelLine::Source { .. } => {}
            }
        }

        if let Some((place, newest, depth)) = stack {
            let room = count.saturating_sub(rows.len());
            rows.splice(place..place, self.stack_rows(newest, depth, columns, room));
        }
        rows.resize(count, Vec::new());
        rows.into_iter().map(|row| padded(row, columns)).collect()
    }

    fn stack_rows(
        &self,
        newest: &[String],
        depth: usize,
        columns: usize,
        room: usize,
    ) -> Vec<Vec<Sign>> {
        let mut rows = Vec::new();
        let mut below = depth;
        for call in newest {
            let call_rows = wrapped(call, Color::WHITE, columns, INDENT);
            let row_for_the_rest = usize::from(below > 1);
            if rows.len() + call_rows.len() + row_for_the_rest > room {
                break;
            }
            rows.extend(call_rows);
            below = below.saturating_sub(1);
        }

        if below > 0 {
            rows.push(written(&(self.language.phrases().calls_below)(below), Color::LIGHT_GRAY));
        }
        rows.resize(room, Vec::new());
        rows
    }

    /// Exactly `count` rows of `columns` signs, with the marked line in the middle.
    pub fn source_rows(&self, columns: usize, count: usize) -> Vec<Vec<Sign>> {
        const MARGIN: usize = 7;
        let lines = self.lines.iter().filter_map(|line| match line {
            PanelLine::Source { number, text, mark } => Some((number, text, mark.clone())),
            _ => None,
        });
        let lines: Vec<_> = lines.collect();
        let marked = lines.iter().position(|(_, _, mark)| mark.is_some()).unwrap_or(0);

        // A long line moves left until its mark shows.
        let mark = lines.get(marked).and_then(|line| line.2.clone()).unwrap_or_default();
        let hidden =
            (mark.end + MARGIN + 1).saturating_sub(columns).min(mark.start.saturating_sub(1));

        let mut rows = Vec::new();
        for (number, text, mark) in
            lines.into_iter().skip(marked.saturating_sub(count / 2)).take(count)
        {
            let (arrow, ink) =
                if mark.is_some() { ('►', Color::WHITE) } else { (' ', Color::LIGHT_GRAY) };
            let mut code = written(text, ink);
            let mark = mark.unwrap_or_default();
            for sign in code.iter_mut().take(mark.end).skip(mark.start) {
                sign.1 = MARKED;
            }

            let mut row = written(&format!("{number:4} {arrow} "), Color::LIGHT_CYAN);
            let is_start_hidden = text.chars().take(hidden).any(|c| c != ' ');
            row.extend(is_start_hidden.then_some(cut_mark('«')));
            row.extend(code.into_iter().skip(hidden + usize::from(is_start_hidden)));
            if row.iter().skip(columns).any(|sign| sign.0 != ' ') {
                row.truncate(columns.saturating_sub(1));
                row.push(cut_mark('»'));
            }
            rows.push(row);
        }
        rows.resize(count, Vec::new());
        rows.into_iter().map(|row| padded(row, columns)).collect()
    }
}

fn written(text: &str, ink: Color) -> Vec<Sign> {
    printable(text).chars().map(|c| (c, [GROUND, ink.0 as u8 & 15])).collect()
}

fn cut_mark(c: char) -> Sign {
    (c, [GROUND, Color::LIGHT_CYAN.0 as u8])
}

fn fitted(spans: &[TextSpan], columns: usize) -> Vec<Sign> {
    let mut row = Vec::new();
    for span in spans {
        let signs = written(&span.text, span.ink);
        if row.len() + signs.len() > columns {
            row.push(cut_mark('»'));
            break;
        }
        row.extend(
            signs.into_iter().map(|(c, colors)| (c, if span.stands_out { MARKED } else { colors })),
        );
    }
    row
}

fn wrapped(text: &str, ink: Color, columns: usize, indent: &str) -> Vec<Vec<Sign>> {
    if text.chars().count() <= columns {
        return vec![written(text, ink)];
    }
    let options = textwrap::Options::new(columns).subsequent_indent(indent);
    let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(&printable(text), options).iter().map(|row| written(row, ink)).collect()
}

fn key(swatches: &[Swatch], text: &str) -> Vec<Sign> {
    let sign = |swatch: &Swatch| {
        let (c, color) = match *swatch {
            Swatch::Solid(color) => ('█', color),
            Swatch::Chequer(color) => (CHEQUER, color),
            Swatch::Dots(color) => ('░', color),
            Swatch::Ball(Color::BLACK) => (BLACK_BALL, Color::WHITE),
            Swatch::Ball(color) => (BALL, color),
        };
        (c, [BLACK, color.0 as u8 & 15])
    };

    let blank = (' ', [BLACK; 2]);
    let patch: Vec<Sign> = match swatches {
        [ball @ Swatch::Ball(_)] => vec![blank, sign(ball), blank],
        _ => swatches.iter().cycle().take(3).map(sign).collect(),
    };
    [patch, written(text, Color::WHITE)].concat()
}

fn padded(mut row: Vec<Sign>, columns: usize) -> Vec<Sign> {
    row.resize(columns, (' ', [GROUND; 2]));
    row
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(rows: Vec<Vec<Sign>>) -> Vec<String> {
        let text = |row: Vec<Sign>| row.iter().map(|sign| sign.0).collect::<String>();
        rows.into_iter().map(|row| text(row).trim_end().into()).collect()
    }

    fn panel(lines: &[PanelLine]) -> Panel<'_> {
        Panel { lines, size: PanelSize::Wide, language: Language::English }
    }

    #[test]
    fn a_stack_takes_the_rows_that_are_left_and_counts_the_rest() {
        let newest = ["F(A=1, B=2)", "G", "H"].map(String::from).to_vec();
        let lines = [PanelLine::Calls { newest, count: 3 }, PanelLine::Text("end".into())];
        assert_eq!(plain(panel(&lines).rows(11, 5, true)), ["F(A=1, B=2)", "G", "H", "", "end"]);
        assert_eq!(plain(panel(&lines).rows(11, 3, true)), ["F(A=1, B=2)", "and 2 below", "end"]);
        assert_eq!(plain(panel(&lines).rows(10, 5, true)), ["F(A=1,", "  B=2)", "G", "H", "end"]);
    }

    #[test]
    fn a_mark_far_along_a_line_is_brought_into_view() {
        let text = format!("{}Write(X)", "A := 1; ".repeat(9));
        let lines = [PanelLine::Source { number: 12, text, mark: Some(72..80) }];
        assert_eq!(plain(panel(&lines).source_rows(18, 1)), ["  12 ► « Write(X)"]);
    }
}
