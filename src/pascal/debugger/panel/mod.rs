//! `--explain`: shows each step in the panel, leaves time to read it, and pauses at breakpoints.

mod flow;
mod layout;
mod listing;
mod pacing;
mod tables;

use super::{News, Observer, Stopped};
use crate::pascal::words::words;
use pacing::Pacing;
use retrobgi::{Machine, Stop};
use std::collections::HashSet;

/// With nobody to stop it, an endless loop would take hours to reach its emulated time limit.
const MAX_UNATTENDED_STEPS: u32 = 50_000_000;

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
            machine.note(format!(
                "stopped after {MAX_UNATTENDED_STEPS} explained statements, as there is no keyboard"
            ));
            return Err(Stop::Quit);
        }
        Ok(())
    }
}

impl Observer for Panel {
    fn observe(&mut self, stopped: &Stopped, machine: &mut Machine) -> Result<(), Stop> {
        let words = words(machine);
        if let News::Failed(_) = stopped.news {
            machine.set_last_panel(|room| layout::lines(stopped, room, words));
            return Ok(());
        }

        self.count_step(machine)?;
        match machine.panel_room() {
            Some(room) => machine.set_panel(|| layout::lines(stopped, room, words)),
            // A full page must not slow down the rest of the run.
            None if !machine.has_display() => return Ok(()),
            None => {}
        }

        machine.set_depth(stopped.depth());
        if stopped.statement().is_some_and(|number| self.breakpoints.contains(&number)) {
            machine.pause_at_next_step();
        }
        if let News::Statement = stopped.news {
            machine.small_step()?
        } else {
            machine.step()?
        }

        // Who has set a breakpoint wants to get there.
        let reading_time = self.pacing.reading_time(stopped);
        if !reading_time.is_zero() && self.breakpoints.is_empty() {
            machine.dwell(reading_time)?;
        }
        Ok(())
    }
}
