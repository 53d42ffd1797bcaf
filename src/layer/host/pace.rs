//! Keeps emulated time in step with real time, as the presenter steers it.

use crate::Speed;
use crate::language::Phrases;
use crate::world::{Step, StepKind, StepRequest, Stepper};
use std::time::{Duration, Instant};

pub const FRAME: Duration = Duration::from_micros(16_667);
/// A stall longer than this is forgotten instead of being made up for in a rush.
const MAX_LAG: Duration = Duration::from_millis(250);
/// A Space that follows another this soon comes from a key that is held down.
const KEY_REPEAT: Duration = Duration::from_millis(120);
const SLOWEST: f64 = 1.0 / 16.0;
const FASTEST: f64 = 64.0;

pub struct Pace {
    speed: Speed,
    stepper: Stepper,
    has_small_steps: bool,
    last_space: Option<Instant>,
    /// Space was pressed in a pause. The run goes on unless that turns out to be a held key's repeat.
    is_resuming: bool,
    /// Emulated seconds by which the program was ahead of real time at `last_count`.
    lead: f64,
    last_count: Instant,
}

impl Pace {
    pub fn new(speed: Speed) -> Self {
        Self {
            speed,
            stepper: Stepper::default(),
            has_small_steps: false,
            last_space: None,
            is_resuming: false,
            lead: 0.0,
            last_count: Instant::now(),
        }
    }

    /// The program has spent emulated `time`. A single step is taken at once, and owes nothing.
    pub fn owe(&mut self, time: Duration) {
        if !self.is_paused() {
            self.lead += time.as_secs_f64();
        }
    }

    /// Sets the real time that has passed against what is owed.
    pub fn count_real_time(&mut self, now: Instant) {
        if !self.is_paused() {
            let passed = (now - self.last_count).as_secs_f64();
            let speed = self.speed.0;
            let lag = if self.speed == Speed::MAX { 0.0 } else { MAX_LAG.as_secs_f64() * speed };
            self.lead = (self.lead - passed * speed).max(-lag);
        } else if self.is_resuming && !self.is_repeat(now) {
            self.resume();
        }
        self.last_count = now;
    }

    /// How far the program is behind, beyond the frame that it can make up for by itself.
    pub fn lag(&self) -> Duration {
        if self.is_paused() || self.speed == Speed::MAX {
            return Duration::ZERO;
        }
        Duration::try_from_secs_f64(-self.lead - FRAME.as_secs_f64() * self.speed.0)
            .unwrap_or_default()
    }

    /// After real time in which the program was not running, and which it need not make up for.
    pub fn forget_lag(&mut self) {
        self.lead = self.lead.max(0.0);
    }

    /// The program may run a frame ahead, so that there is one sleep a frame however short its
    /// delays are.
    pub fn may_run(&self) -> bool {
        if self.is_paused() {
            self.stepper.may_run()
        } else {
            self.lead <= FRAME.as_secs_f64() * self.speed.0
        }
    }

    /// How much emulated time may pass unannounced without showing as a jump.
    pub fn allowance(&self) -> Duration {
        if self.is_paused() { Duration::ZERO } else { FRAME.mul_f64(self.speed.0.min(1.0) / 4.0) }
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    pub fn is_paused(&self) -> bool {
        self.stepper.is_paused()
    }

    pub fn press_space(&mut self, now: Instant) {
        self.is_resuming = !self.stepper.may_run() && !self.is_resuming && !self.is_repeat(now);
        self.stepper.request(StepRequest::Pause);
        self.last_space = Some(now);
    }

    pub fn resume(&mut self) {
        self.is_resuming = false;
        self.stepper.request(StepRequest::Run);
    }

    pub fn can_step(&self) -> bool {
        self.stepper.count() > 0 && self.is_paused()
    }

    /// A key that the status line does not offer does nothing.
    pub fn step(&mut self, request: StepRequest) {
        let needs_depth = matches!(request, StepRequest::Over | StepRequest::Out);
        if self.can_step() && !self.is_resuming && (self.stepper.knows_depth() || !needs_depth) {
            self.stepper.request(request);
            self.lead = 0.0;
        }
    }

    pub fn end_step(&mut self, step: Step) {
        self.has_small_steps |= step.kind == StepKind::Small;
        self.stepper.end_step(step);
    }

    pub fn speed_up(&mut self) {
        self.speed.0 = (self.speed.0 * 2.0).min(self.speed.0.max(FASTEST));
    }

    pub fn slow_down(&mut self) {
        self.speed.0 = (self.speed.0 / 2.0).clamp(self.speed.0.min(SLOWEST), FASTEST);
    }

    /// The presenter's keys, for the status line.
    pub fn keys(&self, phrases: &Phrases) -> Vec<String> {
        let space = if self.is_paused() { phrases.resume } else { phrases.pause };
        let mut keys = vec![space.into(), (phrases.speed)(self.speed)];
        if self.can_step() {
            keys.push(phrases.one_step.into());
        }
        if self.can_step() && self.stepper.knows_depth() {
            keys.extend([phrases.step_over.into(), phrases.step_out.into()]);
        }
        if self.can_step() && self.has_small_steps {
            keys.push(phrases.next_call.into());
        }
        keys
    }

    fn is_repeat(&self, now: Instant) -> bool {
        self.last_space.is_some_and(|last| now - last < KEY_REPEAT)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether the run is paused at each millisecond of two seconds, with Space at these.
    fn pauses(spaces: &[u64]) -> Vec<bool> {
        let mut pace = Pace::new(Speed::MAX);
        let start = Instant::now();
        let at = |millisecond| {
            let now = start + Duration::from_millis(millisecond);
            pace.count_real_time(now);
            if spaces.contains(&millisecond) {
                pace.press_space(now);
            }
            pace.is_paused()
        };
        (0..2000).map(at).collect()
    }

    #[test]
    fn holding_space_pauses_once_and_a_second_press_resumes() {
        let held: Vec<u64> = [0].into_iter().chain((500..1500).step_by(40)).collect();
        assert!(pauses(&held).iter().all(|&paused| paused));
        let twice = pauses(&[0, 500]);
        assert!(twice[..500].iter().all(|&paused| paused) && !twice[700..].contains(&true));
    }

    #[test]
    fn each_key_allows_one_step_however_long_it_is() {
        let mut pace = Pace::new(Speed(1.0));
        pace.end_step(Step::default());
        pace.press_space(Instant::now());
        for _ in 0..3 {
            pace.step(StepRequest::In);
        }
        let mut steps = 0;
        while pace.may_run() && steps < 9 {
            pace.owe(Duration::from_secs(60));
            pace.end_step(Step::default());
            steps += 1;
        }

        pace.resume();
        assert!(steps == 3 && pace.may_run());
    }
}
