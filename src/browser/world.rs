//! The page as the machine's world: it cuts a run into turns, and reports what there is to see.
//!
//! Where a turn ends depends on the run alone. Whether the engine rests there is up to the page's
//! clock, and changes nothing that the program can notice.

use super::call_tree::CallTree;
use super::inbox::Stepping;
use super::job::Job;
use super::ports::{PanelRow, Port};
use super::reports::{self, Report, Status, Transcribed};
use super::sound::{self, Sampler};
use super::state::State;
use super::watched_store::WatchedDisk;
use super::{boundary, inbox};
use retrobgi::world::{
    Activity, Blink, Event, Output, Picture, ScriptLine, Step, StepRequest, Stepper, Typist, World,
};
use retrobgi::{PanelLine, Stop};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

const TURN: Duration = Duration::from_millis(1);
/// The page cuts it short when input comes.
const IDLE_TURN: Duration = Duration::from_millis(50);
const HALF_BLINK: Duration = Duration::from_millis(267);

#[derive(Default)]
pub struct Page {
    pub disk: Option<WatchedDisk>,
    pub stepper: Stepper,
    /// The latest that the page has sent.
    pub stepping: Stepping,
    /// Whether the run is on its way to a step that it has been at before, or has just got there.
    pub is_going_to_step: bool,
    pub tree: CallTree,
    pub last_state: Option<State>,
    elapsed: Duration,
    in_this_turn: Duration,
    sampler: Sampler,
    transcribed: Transcribed,
    /// As last reported.
    picture: Picture,
    status: Status,
    panel: Vec<PanelLine>,
}

/// Why the page is shown the PC.
#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    /// Only what has changed is reported.
    Frame,
    /// From here on all is reported, since the page may have gone back from a later moment.
    LongRest,
    Pause,
    End,
}

impl Page {
    fn end_turn(&mut self, output: &Output, is_idle: bool) -> Result<(), Stop> {
        self.in_this_turn = Duration::ZERO;
        let milliseconds = self.elapsed.as_secs_f64() * 1000.0;
        let is_due = boundary::end_turn(milliseconds, self.stepper.count() as f64, is_idle);
        self.rest_if(is_due, output)
    }

    /// Lets the page be heard in the middle of a turn.
    pub fn breathe(&mut self, output: &Output) -> Result<(), Stop> {
        self.rest_if(boundary::needs_rest(), output)
    }

    fn rest_if(&mut self, is_due: bool, output: &Output) -> Result<(), Stop> {
        if is_due {
            let occasion = if boundary::wants_all() { Occasion::LongRest } else { Occasion::Frame };
            self.show(output, occasion);
            boundary::rest(self.stepper.count() as f64, false);
        }
        if inbox::is_stopped() { Err(Stop::Quit) } else { Ok(()) }
    }

    /// At a step, until the page sends something.
    pub fn pause(&self) {
        boundary::rest(self.stepper.count() as f64, true);
    }

    /// Says whether there were any.
    pub fn take_requests(&mut self) -> bool {
        let mut has_any = false;
        while let Some(stepping) = inbox::next_stepping() {
            if let Some(request) = stepping.request() {
                self.is_going_to_step = matches!(request, StepRequest::To(_));
                self.stepper.request(request);
            }
            (self.stepping, has_any) = (stepping, true);
        }
        has_any
    }

    fn end_step_of_port(&mut self, output: &Output, step: Step, port: Port) -> Result<(), Stop> {
        self.take_requests();
        self.stepper.end_step(step);
        if port.is_small_recursion() {
            self.tree.follow_panel(output.panel(), step.kind, self.stepper.count());
        }

        while !self.stepper.may_run() && !inbox::is_stopped() {
            self.show(output, Occasion::Pause);
            self.pause();
            self.take_requests();
        }
        if inbox::is_stopped() { Err(Stop::Quit) } else { Ok(()) }
    }

    pub fn show(&mut self, output: &Output, occasion: Occasion) {
        let is_whole = occasion != Occasion::Frame;
        if !is_whole && boundary::watched_speed() == 0.0 {
            return;
        }

        let picture = output.picture(self.blink(occasion));
        if is_whole || picture != self.picture {
            reports::send_picture(&picture, output.text());
            self.picture = picture;
        }

        let status = Status::of(output, boundary::watched_speed());
        if is_whole || status != self.status {
            self.status = status.clone();
            Report::Status(status).send();
        }

        if is_whole || output.panel() != self.panel {
            self.panel = output.panel().into();
            Report::Panel(self.panel.iter().filter_map(PanelRow::of).collect()).send();
        }

        if is_whole || !self.transcribed.text.is_empty() {
            let start =
                self.transcribed.start + self.transcribed.text.encode_utf16().count() as u64;
            let next = Transcribed { start, text: String::new() };
            Report::Output(std::mem::replace(&mut self.transcribed, next)).send();
        }

        let samples = self.sampler.take_bytes();
        if occasion != Occasion::Pause && !samples.is_empty() {
            Report::Sound(sound::RATE).send_with(&samples);
        }

        if is_whole {
            Report::Calls(self.tree.calls.clone()).send();
        }
        self.disk.iter_mut().for_each(|disk| disk.report_changes(is_whole));
    }

    pub fn report_last_state(&mut self) {
        self.last_state.take().into_iter().for_each(|state| Report::State(state.into()).send());
    }

    fn blink(&self, occasion: Occasion) -> Blink {
        let is_off = self.elapsed.as_millis() / HALF_BLINK.as_millis() % 2 == 1;
        match occasion {
            Occasion::Frame if is_off => Blink::Off,
            Occasion::Frame | Occasion::LongRest | Occasion::Pause => Blink::On,
            Occasion::End => Blink::Still,
        }
    }

    fn pass(&mut self, output: &Output, time: Duration) {
        let speed = boundary::watched_speed();
        if speed > 0.0 {
            output.notes(time).for_each(|note| self.sampler.add(note, speed));
        }
        self.elapsed += time;
        self.in_this_turn += time;
    }
}

/// The debugger has the page too.
pub struct PageWorld {
    page: Rc<RefCell<Page>>,
    typist: Typist,
    lines: VecDeque<String>,
    /// A Pascal program's steps come from the debugger instead.
    stepped_port: Option<Port>,
}

impl PageWorld {
    pub fn new(page: Rc<RefCell<Page>>, job: &Job) -> Self {
        Self {
            page,
            typist: if job.has_keyboard { Typist::Keys } else { Typist::Nobody },
            lines: job.input.lines().map(String::from).collect(),
            stepped_port: job.port.as_ref().map(|choice| choice.name).filter(|_| job.is_debugged),
        }
    }
}

impl World for PageWorld {
    fn show(&mut self, output: &Output, activity: Activity) -> Result<Duration, Stop> {
        let mut page = self.page.borrow_mut();
        match (activity, self.stepped_port) {
            (Activity::Running(time), _) => {
                page.pass(output, time);
                if page.in_this_turn >= TURN {
                    page.end_turn(output, false)?;
                }
            }
            (Activity::EndOfStep(step), Some(port)) => page.end_step_of_port(output, step, port)?,
            _ => {}
        }
        Ok(TURN)
    }

    fn idle(&mut self, output: &Output) -> Result<Duration, Stop> {
        let mut page = self.page.borrow_mut();
        page.pass(output, IDLE_TURN);
        page.end_turn(output, true)?;
        Ok(IDLE_TURN)
    }

    fn next_event(&mut self) -> Option<Event> {
        inbox::next_event()
    }

    fn next_line(&mut self) -> Result<ScriptLine, Stop> {
        Ok(self.lines.pop_front().map_or(ScriptLine::Ended, ScriptLine::Ready))
    }

    fn typist(&self) -> Typist {
        self.typist
    }

    fn transcribe(&mut self, text: &str) {
        self.page.borrow_mut().transcribed.text += text;
    }
}
