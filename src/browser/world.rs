//! The page as the machine's world: it cuts a run into turns, and reports what there is to see.
//!
//! Where a turn ends depends on the run alone. Whether the engine rests there is up to the page's
//! clock, and changes nothing that the program can notice.

use super::reports::{self, Report, Status, Transcribed};
use super::sound::{self, Sampler};
use super::watched_store::WatchedDisk;
use super::{boundary, inbox};
use retrobgi::Stop;
use retrobgi::world::{Activity, Blink, Event, Output, Picture, Stepper, Typist, World};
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
pub struct Page {
    pub disk: Option<WatchedDisk>,
    pub stepper: Stepper,
    elapsed: Duration,
    in_this_turn: Duration,
    rests: u32,
    sampler: Sampler,
    transcribed: Transcribed,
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

impl Page {
    pub fn end_turn(&mut self, output: &Output, is_idle: bool) -> Result<(), Stop> {
        let time = std::mem::take(&mut self.in_this_turn);
        if boundary::end_turn(time.as_secs_f64() * 1000.0, is_idle) {
            self.show(output, Occasion::Frame);
            boundary::rest(self.stepper.count() as f64, false);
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

        self.rests += 1;
        if let Some(disk) = &self.disk
            && (is_whole || self.rests.is_multiple_of(RESTS_PER_SAVE))
        {
            disk.report_changes();
        }
    }

    fn blink(&self, occasion: Occasion) -> Blink {
        let is_off = self.elapsed.as_millis() / HALF_BLINK.as_millis() % 2 == 1;
        match occasion {
            Occasion::Frame if is_off => Blink::Off,
            Occasion::Frame | Occasion::Pause => Blink::On,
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
    pub page: Rc<RefCell<Page>>,
    pub typist: Typist,
}

impl World for PageWorld {
    fn show(&mut self, output: &Output, activity: Activity) -> Result<Duration, Stop> {
        if let Activity::Running(time) = activity {
            let mut page = self.page.borrow_mut();
            page.pass(output, time);
            if page.in_this_turn >= TURN {
                page.end_turn(output, false)?;
            }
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

    fn typist(&self) -> Typist {
        self.typist
    }

    fn transcribe(&mut self, text: &str) {
        self.page.borrow_mut().transcribed.text += text;
    }
}
