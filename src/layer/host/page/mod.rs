//! Saves a run as one web page, which `page.js` plays. All of the program's text travels as
//! compressed data, and none of it as HTML.

mod packed;
mod tiles;

use super::output_file::OutputFile;
use super::panel::{self, Panel, PanelSize, Sign};
use crate::charset::printable;
use crate::video::{Color, Palette, Rect};
use crate::world::{Output, StepKind};
use crate::{Options, PanelLine, Stop};
use miniserde::{Serialize, json};
use packed::Packed;
use std::collections::HashMap;
use std::hash::Hash;
use std::io::{self, Write};
use std::time::Duration;
use tiles::Tiles;

const MAX_STEPS: usize = 100_000;
/// Before compression.
const MAX_BYTES: usize = 32 << 20;
const SOURCE_COLUMNS: usize = 90;

/// Things that many steps have in common, each kept once and known by its number.
struct Shared<T> {
    numbers: HashMap<T, usize>,
    list: Packed,
}

impl<T: Hash + Eq> Shared<T> {
    /// `opening` is the JSON before the first of them.
    fn new(opening: &str) -> Self {
        Self { numbers: HashMap::new(), list: Packed::list(opening) }
    }

    fn number_of(&mut self, thing: T, to_json: impl FnOnce(&T) -> String) -> usize {
        let next = self.numbers.len();
        *self.numbers.entry(thing).or_insert_with_key(|thing| {
            self.list.add_item(&to_json(thing));
            next
        })
    }
}

/// Characters in one pair of colours.
#[derive(Serialize)]
struct Stretch {
    text: String,
    paper: u8,
    ink: u8,
}

/// How a step's tiles make its picture.
#[derive(PartialEq)]
struct PageSizes {
    width: i32,
    tile: (i32, i32),
    shown: Rect,
    palette: Palette,
}

/// A step, without its tiles and its time.
#[derive(PartialEq)]
struct Look {
    layout: usize,
    hint: usize,
    panel: Vec<usize>,
    source: Vec<usize>,
}

pub struct Page {
    file: OutputFile,
    title: String,
    panel: Panel<'static>,
    tiles: Tiles,
    layouts: Shared<String>,
    latest_layout: Option<(PageSizes, usize)>,
    hints: Vec<String>,
    rows: Shared<Vec<Sign>>,
    steps: Packed,
    /// With those that were left out, so that a loop which changes nothing fills the page too.
    step_count: usize,
    kept_steps: usize,
    latest_look: Option<Look>,
    since_step: Duration,
}

impl Page {
    pub fn new(file: OutputFile, options: &Options) -> Self {
        Self {
            file,
            title: printable(&options.title),
            panel: Panel::new(options),
            tiles: Tiles::default(),
            layouts: Shared::new("["),
            latest_layout: None,
            hints: Vec::new(),
            rows: Shared::new(r#"{"rows":["#),
            steps: Packed::list("["),
            step_count: 0,
            kept_steps: 0,
            latest_look: None,
            since_step: Duration::ZERO,
        }
    }

    pub fn has_room(&self) -> bool {
        let shared = self.rows.list.size + self.layouts.list.size;
        self.step_count < MAX_STEPS && self.steps.size + self.tiles.pixels.size + shared < MAX_BYTES
    }

    pub fn pass(&mut self, time: Duration) {
        self.since_step += time;
    }

    pub fn add_step(&mut self, output: &Output, kind: StepKind) {
        if self.has_room() {
            self.step_count += 1;
            self.add(output, self.panel.of(output), kind);
        }
    }

    /// With a note, if the page is cut.
    pub fn finish(mut self, output: &Output) -> Result<(OutputFile, Option<String>), Stop> {
        let is_cut = !self.has_room();
        let phrases = self.panel.language.phrases();
        let cut_note = [PanelLine::Paragraph(Color::YELLOW, phrases.end_of_cut_page.into())];
        // Once the page was full, the program may have stopped making the panel.
        let is_stale = is_cut && !output.caption.is_panel_last;
        let panel =
            if is_stale { Panel { lines: &cut_note, ..self.panel } } else { self.panel.of(output) };
        self.add(output, panel, StepKind::Large);

        let name = &self.file.destination.name;
        let note = is_cut.then(|| format!(
            "{name} is cut after {} steps, since a page follows {MAX_STEPS} steps and holds {} MiB; its last step is the run's end",
            self.kept_steps, MAX_BYTES >> 20));
        let written = self.take_html(is_cut).and_then(|html| {
            self.file.write_all(html.as_bytes())?;
            self.file.flush()
        });
        written.map_err(|error| self.file.destination.failure(error))?;
        Ok((self.file, note))
    }

    /// A step that looks like the one before it is left out.
    fn add(&mut self, output: &Output, panel: Panel, kind: StepKind) {
        let changes = self.tiles.changes(output.screen);
        let look = self.look(output, panel);
        if changes.is_empty() && self.latest_look.as_ref() == Some(&look) {
            return;
        }

        let milliseconds = self.since_step.as_millis().min(u32::MAX.into()) as u32;
        self.since_step -= Duration::from_millis(milliseconds.into());
        let is_large = u8::from(kind != StepKind::Small);
        let Look { layout, hint, panel, source } = &look;
        let step =
            format!("[{milliseconds},{is_large},{layout},{hint},{panel:?},{source:?},{changes:?}]");
        self.steps.add_item(&step.replace(' ', ""));
        self.kept_steps += 1;
        self.latest_look = Some(look);
    }

    fn look(&mut self, output: &Output, panel: Panel) -> Look {
        let count = if panel.lines.is_empty() { 0 } else { PanelLine::ROWS };
        let panel_rows = panel.rows(panel.size.columns(), count, !output.screen.labels.is_empty());
        let count = if panel.size == PanelSize::Wide { panel::SOURCE_ROWS } else { 0 };
        let source_rows = panel.source_rows(SOURCE_COLUMNS, count);

        let mut numbers = |rows: Vec<Vec<Sign>>| {
            rows.into_iter().map(|row| self.rows.number_of(row, |row| stretches(row))).collect()
        };
        Look {
            panel: numbers(panel_rows),
            source: numbers(source_rows),
            hint: self.hint_number(printable(&output.caption.hint)),
            layout: self.layout_number(output),
        }
    }

    fn hint_number(&mut self, hint: String) -> usize {
        if self.hints.last() != Some(&hint) {
            self.hints.push(hint);
        }
        self.hints.len() - 1
    }

    fn layout_number(&mut self, output: &Output) -> usize {
        let Some((frame, tile)) = &self.tiles.latest else { return 0 };
        let layout = PageSizes {
            width: frame.bounds.width(),
            tile: *tile,
            shown: output.screen.part_in_use(frame.bounds),
            palette: frame.palette.clone(),
        };
        if let Some((latest, number)) = &self.latest_layout
            && *latest == layout
        {
            return *number;
        }

        let PageSizes { width, tile, shown, palette } = &layout;
        let tile = [tile.0, tile.1];
        let shown = [shown.width(), shown.height()];
        let palette = palette.shown();
        let description = format!(
            r#"{{"width":{width},"tile":{tile:?},"shown":{shown:?},"palette":{palette:?}}}"#
        );
        let number = self.layouts.number_of(description, String::clone);
        self.latest_layout = Some((layout, number));
        number
    }

    fn take_html(&mut self, is_cut: bool) -> io::Result<String> {
        let phrases = self.panel.language.phrases();
        let note = if is_cut { (phrases.page_is_cut)(self.kept_steps) } else { String::new() };
        let fields = [
            format!(r#""title":{}"#, json::to_string(&self.title)),
            format!(r#""note":{}"#, json::to_string(&note)),
            format!(r#""columns":{}"#, self.panel.size.columns()),
            format!(r#""colors":{:?}"#, &panel::palette().shown()[..=panel::GROUND.into()]),
            format!(r#""hints":{}"#, json::to_string(&self.hints)),
        ];
        let rest_of_run = format!("],{}}}", fields.join(","));

        let fillings = [
            ("language", phrases.code),
            ("first", phrases.first),
            ("back", phrases.back),
            ("play", phrases.play),
            ("pause", phrases.stop_playing),
            ("forward", phrases.forward),
            ("last", phrases.last),
            ("earlier call", phrases.earlier_call),
            ("later call", phrases.later_call),
            ("step", phrases.step),
            ("speed", phrases.page_speed),
            ("save", phrases.save_picture),
            ("keys", phrases.page_keys),
            ("needs script", phrases.needs_script),
            ("style", include_str!("page.css")),
            ("script", include_str!("page.js")),
            ("run", &self.rows.list.finish(&rest_of_run)?),
            ("layouts", &self.layouts.list.finish("]")?),
            ("tiles", &self.tiles.pixels.finish("")?),
            ("steps", &self.steps.finish("]")?),
        ];
        let mut html = include_str!("page.html").to_string();
        for (name, filling) in fillings {
            html = html.replace(&format!("{{{{{name}}}}}"), filling);
        }
        Ok(html)
    }
}

fn stretches(row: &[Sign]) -> String {
    let blank = (' ', [panel::GROUND; 2]);
    let row = &row[..row.iter().rposition(|&sign| sign != blank).map_or(0, |last| last + 1)];
    let stretch = |signs: &[Sign]| {
        let [paper, ink] = signs[0].1;
        Stretch { text: signs.iter().map(|sign| sign.0).collect(), paper, ink }
    };
    json::to_string(&row.chunk_by(|a, b| a.1 == b.1).map(stretch).collect::<Vec<_>>())
}
