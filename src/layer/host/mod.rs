//! The real world: displays, real time, standard input and output files.

mod canvas;
mod console;
mod display;
mod interrupt;
mod leftovers;
mod monitor;
mod output_file;
mod pace;
mod page;
mod panel;
mod recorder;
mod resample;
mod screenshot;
mod sound;
mod stdin;
#[cfg(feature = "terminal")]
mod terminal;
mod transcript;
#[cfg(feature = "window")]
mod window;

pub use console::Console;
pub use display::open_display;
pub use interrupt::{Interrupt, InterruptibleWriter};
pub use leftovers::{Leftovers, abandon_runs};
pub use output_file::OutputFile;
pub use page::Page;
pub use recorder::Recorder;
pub use screenshot::write_screenshot;
pub use sound::SoundRecorder;
pub use stdin::StdinScript;
pub use transcript::Transcript;

use crate::Stop;
use crate::world::{Activity, Event, Output, ScriptLine, Step, StepKind, Typist, World};
use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;
use std::time::{Duration, Instant};

/// How long a recording dwells on a screen that asks for input.
const TYPING_TIME: Duration = Duration::from_millis(400);
/// How often a wait for a script's line looks for Ctrl-C.
const SCRIPT_WAIT: Duration = Duration::from_millis(50);
/// The most emulated time that passes with no look for Ctrl-C or at the display.
const MAX_ALLOWANCE: Duration = Duration::from_millis(1);

/// All that a machine is plugged into.
pub struct Host {
    pub console: Option<Console>,
    pub script: Option<StdinScript>,
    pub recorder: Option<Recorder>,
    pub sound_recorder: Option<SoundRecorder>,
    pub page: Option<Page>,
    pub transcript: Option<Transcript>,
    pub shows_panel: bool,
    pub usual_panel_room: (usize, usize),
    pub interrupt: Interrupt,
    /// A person types the script with no display, and needs to see what is asked.
    pub prompts: bool,
    pub started: Instant,
}

/// A run shares its host with the machine, so that it can close the files and the display after.
impl World for Rc<RefCell<Host>> {
    fn show(&mut self, output: &Output, activity: Activity) -> Result<Duration, Stop> {
        let mut host = self.borrow_mut();
        match activity {
            Activity::Running(time) => host.keep_step(output, time)?,
            Activity::Asking { is_typed_ahead } => host.ask(output, is_typed_ahead)?,
            Activity::EndOfStep(step) => host.end_step(output, step),
            Activity::Dwelling(time) => host.dwell(output, time)?,
        }

        host.interrupt.check()?;
        Ok(host.allowance())
    }

    fn idle(&mut self, output: &Output) -> Result<Duration, Stop> {
        let host = &mut *self.borrow_mut();
        let since = Instant::now();
        if let Some(console) = &mut host.console {
            console.idle(output)?;
        } else if let Some(script) = &mut host.script {
            script.wait(SCRIPT_WAIT);
        }

        host.interrupt.check()?;
        Ok(since.elapsed())
    }

    fn next_event(&mut self) -> Option<Event> {
        self.borrow_mut().console.as_mut()?.events.pop_front()
    }

    fn next_line(&mut self) -> Result<ScriptLine, Stop> {
        let host = &mut *self.borrow_mut();
        let Some(script) = &mut host.script else { return Ok(ScriptLine::Ended) };

        // With no display, what a run does must not depend on how soon a line arrives.
        if host.console.is_none() && !host.prompts {
            while script.is_worth_waiting_for() {
                script.wait(SCRIPT_WAIT);
                host.interrupt.check()?;
            }
        }
        script.next_line()
    }

    fn typist(&self) -> Typist {
        let host = self.borrow();
        match &host.console {
            Some(console) if console.monitor.has_keyboard() => Typist::Keys,
            _ if host.prompts => Typist::Lines,
            _ => Typist::Nobody,
        }
    }

    fn has_display(&self) -> bool {
        self.borrow().console.is_some()
    }

    fn transcribe(&mut self, text: &str) {
        if let Some(transcript) = &mut self.borrow_mut().transcript {
            transcript.add(text);
        }
    }

    fn is_paused(&self) -> bool {
        self.borrow().console.as_ref().is_some_and(|console| console.pace.is_paused())
    }

    fn panel_room(&self) -> Option<(usize, usize)> {
        let host = self.borrow();
        let usual = host.usual_panel_room;
        let console = host.console.as_ref().filter(|_| host.shows_panel);
        let live = console.map(|console| console.monitor.panel_room().unwrap_or(usual));

        let is_saved = host.shows_panel && host.recorder.is_some()
            || host.page.as_ref().is_some_and(Page::has_room);
        let rooms = live.into_iter().chain(is_saved.then_some(usual));
        rooms.reduce(|one, other| (one.0.min(other.0), one.1.min(other.1)))
    }

    fn watch(&self) -> Option<Duration> {
        Some(self.borrow().started.elapsed())
    }
}

impl Host {
    fn keep_step(&mut self, output: &Output, time: Duration) -> Result<(), Stop> {
        self.record(output, time)?;

        if let Some(console) = &mut self.console {
            console.owe(output, time);
            while !console.catch_up(output)? {
                self.interrupt.check()?;
            }
        }
        Ok(())
    }

    fn end_step(&mut self, output: &Output, step: Step) {
        if let Some(console) = &mut self.console {
            console.end_step(output, step);
        }
        if let Some(page) = &mut self.page {
            page.add_step(output, step.kind);
        }
    }

    fn dwell(&mut self, output: &Output, time: Duration) -> Result<(), Stop> {
        if self.shows_panel {
            return self.keep_step(output, time);
        }
        if let Some(page) = &mut self.page {
            page.pass(time);
        }
        Ok(())
    }

    fn ask(&mut self, output: &Output, is_typed_ahead: bool) -> Result<(), Stop> {
        if self.prompts {
            let screen = output.screen.text.to_unicode();
            let _ = writeln!(io::stderr(), "{screen}[{}]", output.caption.hint);
        }

        if let Some(console) = &mut self.console {
            console.is_asked_while_paused = console.pace.is_paused();
        }

        // Keys that are already waiting were pasted or typed ahead, and took no time.
        if is_typed_ahead {
            return Ok(());
        }
        if let Some(page) = &mut self.page {
            page.add_step(output, StepKind::Large);
        }
        self.record(output, TYPING_TIME)
    }

    fn record(&mut self, output: &Output, time: Duration) -> Result<(), Stop> {
        if let Some(recorder) = &mut self.recorder {
            recorder.pass(output, time)?;
        }
        if let Some(page) = &mut self.page {
            page.pass(time);
        }
        if let Some(recorder) = &mut self.sound_recorder {
            for note in output.speaker.notes(time) {
                recorder.add(note)?;
            }
        }
        Ok(())
    }

    /// How much emulated time may pass before the display or the recording must see the screen.
    fn allowance(&self) -> Duration {
        let mut allowance = MAX_ALLOWANCE;
        if let Some(console) = &self.console {
            allowance = allowance.min(console.pace.allowance());
        }
        if let Some(recorder) = &self.recorder {
            allowance = allowance.min(recorder.time_to_next_sample());
        }
        allowance
    }
}
