//! The calls of a small recursion, as `--explain` shows them: going down, and coming back up.

use crate::explain::{figure, heading, newest, text};
use retrobgi::{Machine, PanelLine, Stop};
use std::fmt::Arguments;

/// Long enough to read what has just happened, in milliseconds.
const READING_TIME: u32 = 800;
const CALL_ROWS: usize = PanelLine::ROWS - 5;

pub struct Trace {
    name: &'static str,
    /// The open calls, oldest first. With no panel none are kept.
    calls: Vec<String>,
    deepest: usize,
}

impl Trace {
    pub fn new(pc: &mut Machine, name: &'static str) -> Self {
        let trace = Self { name, calls: Vec::new(), deepest: 0 };
        trace.show(pc, "No call yet".into());
        trace
    }

    /// A new call begins. This and the others are out of line, to keep a recursion's frames small.
    #[inline(never)]
    pub fn enter(&mut self, pc: &mut Machine, call: Arguments) {
        if pc.has_panel() {
            self.calls.push(call.to_string());
            self.deepest = self.deepest.max(self.calls.len());
            self.show(pc, "↓ a new call".into());
        }
    }

    /// The newest call knows more than it did.
    #[inline(never)]
    pub fn update(&mut self, call: Arguments) {
        if let Some(newest) = self.calls.last_mut() {
            *newest = call.to_string();
        }
    }

    /// The newest call ends.
    #[inline(never)]
    pub fn leave(&mut self, pc: &mut Machine, result: Arguments) -> Result<(), Stop> {
        if pc.has_panel() {
            self.show(pc, format!("↑ {result}"));
            self.dwell(pc)?;
            self.calls.pop();
        }
        Ok(())
    }

    /// Ends a step, and leaves time to read the panel if there is one.
    pub fn dwell(&self, pc: &mut Machine) -> Result<(), Stop> {
        pc.step()?;
        if pc.has_panel() { pc.delay(READING_TIME) } else { Ok(()) }
    }

    pub fn finish(self, pc: &mut Machine, outcome: &str) {
        self.show(pc, "All have returned".into());
        super::report_deepest(pc, self.deepest);
        pc.hint(outcome);
    }

    fn show(&self, pc: &mut Machine, news: String) {
        pc.set_panel(|| {
            let (shown, hidden) = newest(&self.calls, CALL_ROWS);
            let depth = figure("depth", self.calls.len());
            let deepest = figure("deepest", self.deepest);
            let mut lines = vec![heading(self.name), depth, deepest, text("")];
            if hidden > 0 {
                lines.push(text(format!("{hidden} earlier calls")));
            }
            lines.extend(shown.iter().map(text).chain([heading(news)]));
            lines
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::explain::plain;
    use retrobgi::Mode;

    #[test]
    fn a_deep_trace_shows_its_newest_calls_and_counts_the_rest() {
        let mut pc = Machine::headless(Mode::VgaHi, 0, "").with_panel();
        let mut trace = Trace::new(&mut pc, "F");
        for n in 1..=40 {
            trace.enter(&mut pc, format_args!("F({n})"));
        }
        trace.leave(&mut pc, format_args!("gone")).unwrap();
        trace.update(format_args!("F(39) = ?"));
        trace.leave(&mut pc, format_args!("returns 7")).unwrap();

        let rows = plain(pc.panel());
        assert_eq!(rows[1..6], ["depth 39", "deepest 40", "", "25 earlier calls", "F(26)"]);
        assert_eq!(rows[18..], ["F(39) = ?", "↑ returns 7"]);
    }
}
