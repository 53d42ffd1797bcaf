//! Shows each step in the panel, leaves time to read it, and pauses at breakpoints.

mod flow;
mod layout;
mod listing;
mod pacing;
mod tables;

use super::{News, Observer, Stopped};
use pacing::Pacing;
use retrobgi::{Machine, Stop};
use std::collections::HashSet;

/// With nobody to stop it, an endless loop would take hours to reach its emulated time limit.
pub const MAX_UNATTENDED_STEPS: u32 = 50_000_000;

#[derive(Default)]
pub struct Panel {
    /// The numbers of statements.
    breakpoints: HashSet<usize>,
    pacing: Pacing,
    steps: u32,
}

impl Panel {
    pub fn new(breakpoints: HashSet<usize>) -> Self {
        Self { breakpoints, ..Self::default() }
    }

    fn count_step(&mut self, machine: &mut Machine) -> Result<(), Stop> {
        self.steps = self.steps.saturating_add(1);
        if self.steps == MAX_UNATTENDED_STEPS && !machine.has_keyboard() {
            return Err(Stop::TimeUp);
        }
        Ok(())
    }
}

impl Observer for Panel {
    fn observe(&mut self, stopped: &Stopped, machine: &mut Machine) -> Result<(), Stop> {
        let language = machine.language();
        if let News::Failed(_) = stopped.news {
            machine.set_last_panel(|room| layout::lines(stopped, room, language));
            return Ok(());
        }

        self.count_step(machine)?;
        match machine.panel_room() {
            Some(room) => machine.set_panel(|| layout::lines(stopped, room, language)),
            // A full page must not slow down the rest of the run.
            None if !machine.has_display() => return Ok(()),
            None => {}
        }

        machine.end_step(stopped.step(&self.breakpoints))?;

        // Who has set a breakpoint wants to get there.
        let reading_time = self.pacing.reading_time(stopped);
        if !reading_time.is_zero() && self.breakpoints.is_empty() {
            machine.dwell(reading_time)?;
        }
        Ok(())
    }
}
