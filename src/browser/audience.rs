//! The page as the machine's display: it cuts a run into turns, and reports what there is to see.
//!
//! Where a turn ends depends on the run alone. Whether the engine rests there is up to the page's
//! clock, and changes nothing that the program can notice.

use super::reports::{Output, Report, Status};
use super::watched_store::WatchedDisk;
use super::{boundary, inbox};
use retrobgi::Stop;
use retrobgi::stage::{Ear, Holdup, Picture, Sight, Signal, Stage};
use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

const TURN: Duration = Duration::from_millis(1);
/// The page cuts it short when input comes.
const IDLE_TURN: Duration = Duration::from_millis(50);
const HALF_BLINK: Duration = Duration::from_millis(267);
/// A program that keeps writing to a file has it reported only this often.
const RESTS_PER_SAVE: u32 = 20;

#[derive(Default)]
pub struct Audience {
    pub disk: Option<WatchedDisk>,
    /// How many the debugger has counted.
    pub steps: u64,
    elapsed: Duration,
    in_this_turn: Duration,
    rests: u32,
    ear: Ear,
    output: Output,
    /// As last reported.
    picture: Picture,
    status: Status,
}

/// Why the page is shown the PC.
#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    /// Only what has changed is reported.
    Frame,
    /// All is reported, since the page may have gone back from a later moment.
    Pause,
    End,
}

impl Audience {
    pub fn end_turn(&mut self, sight: &Sight, is_idle: bool) -> Result<(), Stop> {
        let time = std::mem::take(&mut self.in_this_turn);
        if boundary::end_turn(time.as_secs_f64() * 1000.0, is_idle) {
            self.show(sight, Occasion::Frame);
            boundary::rest(self.steps as f64, false);
        }
        if inbox::is_stopped() { Err(Stop::Quit) } else { Ok(()) }
    }

    pub fn show(&mut self, sight: &Sight, occasion: Occasion) {
        let is_whole = occasion != Occasion::Frame;
        if !is_whole && boundary::watched_speed() == 0.0 {
            return;
        }

        let is_blink_on =
            is_whole || (self.elapsed.as_millis() / HALF_BLINK.as_millis()).is_multiple_of(2);
        let picture = sight.picture((occasion != Occasion::End).then_some(is_blink_on));
        if is_whole || picture != self.picture {
            Report::Picture(&picture).send();
            self.picture = picture;
        }

        let holdup = sight.holdup(boundary::watched_speed()).map(|holdup| match holdup {
            Holdup::Drawing => "Drawing",
            Holdup::Delays => "Delays",
        });
        let status = Status { hint: sight.hint().into(), uses_mouse: sight.uses_mouse(), holdup };
        if is_whole || status != self.status {
            Report::Status(&status).send();
            self.status = status;
        }

        if is_whole || !self.output.text.is_empty() {
            Report::Output(&self.output).send();
            self.output.start +=
                std::mem::take(&mut self.output.text).encode_utf16().count() as u64;
        }

        let samples = std::mem::take(&mut self.ear.samples);
        if occasion != Occasion::Pause && !samples.is_empty() {
            Report::Sound(&samples).send();
        }

        self.rests += 1;
        if let Some(disk) = &self.disk
            && (is_whole || self.rests.is_multiple_of(RESTS_PER_SAVE))
        {
            disk.report_changes();
        }
    }

    fn count(&mut self, sight: &Sight, time: Duration) {
        let speed = boundary::watched_speed();
        if speed > 0.0 {
            self.ear.listen(sight, time, speed);
        }
        self.elapsed += time;
        self.in_this_turn += time;
    }
}

/// The debugger has the audience too.
pub struct SharedStage {
    pub audience: Rc<RefCell<Audience>>,
    pub has_keyboard: bool,
}

impl Stage for SharedStage {
    fn pass(&mut self, sight: &Sight, time: Duration) -> Result<(), Stop> {
        let mut audience = self.audience.borrow_mut();
        audience.count(sight, time);
        if audience.in_this_turn < TURN { Ok(()) } else { audience.end_turn(sight, false) }
    }

    fn idle(&mut self, sight: &Sight) -> Result<Duration, Stop> {
        let mut audience = self.audience.borrow_mut();
        audience.count(sight, IDLE_TURN);
        audience.end_turn(sight, true)?;
        Ok(IDLE_TURN)
    }

    fn next_signal(&mut self) -> Option<Signal> {
        inbox::next_signal()
    }

    fn has_keyboard(&self) -> bool {
        self.has_keyboard
    }

    fn transcribe(&mut self, text: &str) {
        self.audience.borrow_mut().output.text += text;
    }
}
