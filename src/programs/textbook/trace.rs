//! The calls of a small recursion, as `--explain` shows them: going down, and coming back up.

use crate::language::translate;
use crate::programs::panels::{calls, figure, heading, report_deepest, text};
use retrobgi::world::StepKind;
use retrobgi::{Machine, Stop};
use std::fmt::Arguments;
use std::time::Duration;

/// Long enough to read what has just happened.
const READING_TIME: Duration = Duration::from_millis(800);

pub struct Trace {
    name: &'static str,
    /// The open calls, oldest first. With no panel none are kept.
    calls: Vec<String>,
    deepest: usize,
}

impl Trace {
    pub fn new(pc: &mut Machine, name: &'static str) -> Self {
        let trace = Self { name, calls: Vec::new(), deepest: 0 };
        trace.show(pc, translate!(pc.language(), NoCallYet).into());
        trace
    }

    /// A new call begins. This and the others are out of line, to keep a recursion's frames small.
    #[inline(never)]
    pub fn enter(&mut self, pc: &mut Machine, call: Arguments) {
        if pc.has_panel() {
            self.calls.push(call.to_string());
            self.deepest = self.deepest.max(self.calls.len());
            self.show_new_call(pc);
        }
    }

    /// The newest call knows more than it did.
    #[inline(never)]
    pub fn update(&mut self, call: Arguments) {
        if let Some(newest) = self.calls.last_mut() {
            *newest = call.to_string();
        }
    }

    /// Shows what the newest call has learnt since it began, and ends a step.
    #[inline(never)]
    pub fn dwell_on_update(&self, pc: &mut Machine) -> Result<(), Stop> {
        if pc.has_panel() {
            self.show_new_call(pc);
        }
        self.dwell(pc)
    }

    /// The newest call ends.
    #[inline(never)]
    pub fn leave(&mut self, pc: &mut Machine, result: Arguments) -> Result<(), Stop> {
        if pc.has_panel() {
            self.show(pc, format!("↑ {result}"));
            pc.end_step(StepKind::Return.into())?;
            pc.dwell(READING_TIME)?;
            self.calls.pop();
        }
        Ok(())
    }

    /// Ends a step, and leaves time to read the panel if there is one.
    pub fn dwell(&self, pc: &mut Machine) -> Result<(), Stop> {
        pc.step()?;
        if pc.has_panel() { pc.dwell(READING_TIME) } else { Ok(()) }
    }

    pub fn finish(self, pc: &mut Machine, outcome: &str) {
        self.show(pc, translate!(pc.language(), AllReturned).into());
        report_deepest(pc, self.deepest);
        pc.hint(outcome);
    }

    fn show_new_call(&self, pc: &mut Machine) {
        self.show(pc, format!("↓ {}", translate!(pc.language(), ANewCall)));
    }

    fn show(&self, pc: &mut Machine, news: String) {
        let language = pc.language();
        pc.set_panel(|| {
            vec![
                heading(news),
                figure(translate!(language, Depth), self.calls.len()),
                figure(translate!(language, Deepest), self.deepest),
                text(""),
                heading(self.name),
                calls(&self.calls, String::clone),
            ]
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::programs::panels::plain;
    use retrobgi::Mode;

    #[test]
    fn a_deep_trace_has_its_newest_call_on_top() {
        let mut pc = Machine::headless(Mode::VgaHi, 0, "").with_panel();
        let mut trace = Trace::new(&mut pc, "F");
        for n in 1..=40 {
            trace.enter(&mut pc, format_args!("F({n})"));
        }
        trace.leave(&mut pc, format_args!("gone")).unwrap();
        trace.update(format_args!("F(39) = ?"));
        trace.leave(&mut pc, format_args!("returns 7")).unwrap();

        let rows = plain(pc.panel());
        assert_eq!(
            rows[..7],
            ["↑ returns 7", "depth 39", "deepest 40", "", "F", "F(39) = ?", "F(38)"]
        );
    }
}
