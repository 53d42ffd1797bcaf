//! What a program says and marks outside the emulated PC, for the people who watch it.

use super::Machine;
use crate::video::Label;
use crate::video::{Color, Grid, Rect};
use crate::world::{Activity, Step, StepKind};
use crate::{Language, PanelLine, Stop};
use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

impl Machine {
    /// Marks the end of one step of the program. While the run is paused, Right or `.` takes it
    /// to the next mark.
    pub fn step(&mut self) -> Result<(), Stop> {
        self.end_step(StepKind::Large.into())
    }

    /// The same, for a step that Tab skips on its way to the next [`step`](Self::step).
    pub fn small_step(&mut self) -> Result<(), Stop> {
        self.end_step(StepKind::Small.into())
    }

    /// The same, with all that can be said of a step, so that a person can step over and out.
    pub fn end_step(&mut self, step: Step) -> Result<(), Stop> {
        self.tick()?;
        self.hardware.show(Activity::EndOfStep(step))?;
        self.tick()
    }

    /// Leaves `time` to read the panel, wherever that shows. No emulated time passes.
    pub fn dwell(&mut self, time: Duration) -> Result<(), Stop> {
        self.tick()?;
        self.hardware.show(Activity::Dwelling(time))
    }

    /// Whether the run is paused, and only taking single steps. Asking costs less than a
    /// [`step`](Self::step) does.
    pub fn is_paused(&self) -> bool {
        self.hardware.is_paused
    }

    /// Says that `area` of the picture is a grid of squares, each `tile` pixels a side. The terminal
    /// then keeps them sharp, and beside a panel the displays enlarge the grid to fill the picture.
    pub fn set_grid(&mut self, area: Rect, tile: i32) {
        let area = self.graph().frame.bounds.overlap(area);
        let area = area.filter(|area| (1..=area.width().min(area.height())).contains(&tile));
        self.hardware.screen.grid = area.map(|area| Grid { area, tile });
    }

    /// Says that `text` is written in `ink` on the grid's square that has this top left corner.
    /// A terminal cannot show such small shapes, and puts real characters in their place.
    pub fn label_tile(&mut self, corner: (i32, i32), text: String, ink: Color) {
        let ink = ink.0.min(self.graph().get_max_color().0) as u8;
        self.hardware.screen.labels.insert(corner, Label { text, ink });
    }

    /// The one that [`Options::language`](crate::Options::language) asks for.
    pub fn language(&self) -> Language {
        self.hardware.language
    }

    /// Says in the status line what is expected now, or how things ended.
    pub fn hint(&mut self, hint: &str) {
        hint.clone_into(&mut self.hardware.caption.hint);
    }

    /// Whether [`Options::panel`](crate::Options::panel) asked for a panel.
    pub fn shows_panel(&self) -> bool {
        self.shows_panel
    }

    /// Whether there is a panel to fill. A [page](crate::Options::page) always has one.
    pub fn has_panel(&self) -> bool {
        self.hardware.caption.panel.is_some()
    }

    /// The panel's lines, for testing a program.
    pub fn panel(&self) -> &[PanelLine] {
        self.hardware.caption.panel.as_deref().unwrap_or_default()
    }

    /// Replaces the panel's lines. If nothing shows or saves them, they are not even made.
    pub fn set_panel(&mut self, lines: impl FnOnce() -> Vec<PanelLine>) {
        let is_seen = self.panel_room().is_some();
        if let Some(panel) = self.hardware.caption.panel.as_mut().filter(|_| is_seen) {
            *panel = lines();
        }
    }

    /// The same for how a run has ended, which even a full page shows. `lines` gets the
    /// [`panel_room`](Self::panel_room).
    pub fn set_last_panel(&mut self, lines: impl FnOnce((usize, usize)) -> Vec<PanelLine>) {
        let room = self.panel_room().unwrap_or(self.usual_panel_room);
        self.hardware.caption.is_panel_last = true;
        if let Some(panel) = &mut self.hardware.caption.panel {
            *panel = lines(room);
        }
    }

    /// The columns and rows that the panel has wherever it is shown or saved, if it is.
    pub fn panel_room(&self) -> Option<(usize, usize)> {
        self.hardware.caption.panel.as_ref().and_then(|_| self.hardware.world.panel_room())
    }

    /// Says where the program is, for the status line during a pause.
    pub fn set_place(&mut self, place: String) {
        self.hardware.caption.place = place;
    }

    /// Whether a window or a terminal shows the screen.
    pub fn has_display(&self) -> bool {
        self.hardware.world.has_display()
    }

    /// Adds to the file that [`Options::transcript`](crate::Options::transcript) names, if any.
    pub fn transcribe(&mut self, text: &str) {
        self.hardware.world.transcribe(text);
    }

    /// Adds a line that goes to standard output when the program has ended.
    pub fn report(&mut self, line: impl Display + Send + 'static) {
        self.results.push(Box::new(line));
    }

    /// Adds a message that goes to standard error when the program has ended.
    pub fn note(&mut self, message: impl Into<String>) {
        self.notes.push(message.into());
    }

    /// The lines that [`report`](Self::report) has been given.
    pub fn reports(&self) -> impl Iterator<Item = String> {
        self.results.iter().map(ToString::to_string)
    }

    /// What scrolled away, the last screen if it is text, and the reports.
    pub(crate) fn write_results(&self, out: &mut impl Write) -> io::Result<()> {
        let screen = &self.hardware.screen;
        if let Some(scrollback) = &screen.scrollback {
            out.write_all(scrollback.text.as_bytes())?;
        }
        out.write_all(screen.shown_characters().as_bytes())?;
        self.results.iter().try_for_each(|line| writeln!(out, "{line}"))
    }

    /// The messages that [`note`](Self::note) has been given.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}
