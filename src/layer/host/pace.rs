//! Keeps emulated time in step with real time, as the presenter steers it.

use crate::Speed;
use crate::language::Phrases;
use crate::world::StepSize;
use std::time::{Duration, Instant};

pub const FRAME: Duration = Duration::from_micros(16_667);
/// A stall longer than this is forgotten instead of being made up for in a rush.
const MAX_LAG: Duration = Duration::from_millis(250);
/// A Space that follows another this soon comes from a key that is held down.
const KEY_REPEAT: Duration = Duration::from_millis(120);
const SLOWEST: f64 = 1.0 / 16.0;
const FASTEST: f64 = 64.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Motion {
    Running,
    /// It may still take this many steps.
    Paused(u32),
    /// Paused, and on its way past this many large steps.
    Skipping(u32),
    /// Paused, and on its way to a step that has at most this many calls open.
    Rising(usize),
    /// Paused, and Space was pressed. It runs on unless that turns out to be a held key's repeat.
    Resuming,
}

pub struct Pace {
    speed: Speed,
    motion: Motion,
    /// Whether the program marks its steps.
    has_steps: bool,
    has_small_steps: bool,
    /// How many calls were open at the last of them, if it says.
    depth: Option<usize>,
    last_space: Option<Instant>,
    /// Emulated seconds by which the program was ahead of real time at `last_count`.
    lead: f64,
    last_count: Instant,
}

impl Pace {
    pub fn new(speed: Speed) -> Self {
        let motion = Motion::Running;
        let last_count = Instant::now();
        Self {
            speed,
            motion,
            has_steps: false,
            has_small_steps: false,
            depth: None,
            last_space: None,
            lead: 0.0,
            last_count,
        }
    }

    /// The program has spent emulated `time`. A single step is taken at once, and owes nothing.
    pub fn owe(&mut self, time: Duration) {
        if self.motion == Motion::Running {
            self.lead += time.as_secs_f64();
        }
    }

    /// Sets the real time that has passed against what is owed.
    pub fn count_real_time(&mut self, now: Instant) {
        if self.motion == Motion::Running {
            let passed = (now - self.last_count).as_secs_f64();
            let speed = self.speed.0;
            let lag = if self.speed == Speed::MAX { 0.0 } else { MAX_LAG.as_secs_f64() * speed };
            self.lead = (self.lead - passed * speed).max(-lag);
        } else if self.motion == Motion::Resuming && !self.is_repeat(now) {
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
        match self.motion {
            Motion::Running => self.lead <= FRAME.as_secs_f64() * self.speed.0,
            Motion::Paused(steps) => steps > 0,
            Motion::Skipping(_) | Motion::Rising(_) => true,
            Motion::Resuming => false,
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
        self.motion != Motion::Running
    }

    pub fn press_space(&mut self, now: Instant) {
        self.motion = match self.motion {
            Motion::Paused(_) if !self.is_repeat(now) => Motion::Resuming,
            _ => Motion::Paused(0),
        };
        self.last_space = Some(now);
    }

    pub fn resume(&mut self) {
        self.motion = Motion::Running;
    }

    pub fn can_step(&self) -> bool {
        self.has_steps && self.is_paused()
    }

    pub fn allow_step(&mut self) {
        if let Motion::Paused(steps) = &mut self.motion {
            *steps = steps.saturating_add(1);
            self.lead = 0.0;
        }
    }

    pub fn skip_small_steps(&mut self) {
        match self.motion {
            Motion::Paused(_) if self.has_steps => self.motion = Motion::Skipping(1),
            Motion::Skipping(steps) => self.motion = Motion::Skipping(steps.saturating_add(1)),
            _ => return,
        }
        self.lead = 0.0;
    }

    /// Goes on to a step with so many calls fewer: none for stepping over, and one for stepping out.
    pub fn rise(&mut self, calls: usize) {
        if let (Motion::Paused(_), Some(depth)) = (self.motion, self.depth) {
            self.motion = Motion::Rising(depth.saturating_sub(calls));
            self.lead = 0.0;
        }
    }

    pub fn end_step(&mut self, size: StepSize, depth: Option<usize>) {
        self.depth = depth;
        self.has_steps = true;
        self.has_small_steps |= size == StepSize::Small;
        match self.motion {
            Motion::Paused(steps) => self.motion = Motion::Paused(steps.saturating_sub(1)),
            Motion::Skipping(_) if size == StepSize::Small => {}
            Motion::Rising(wanted) if depth <= Some(wanted) => self.pause(),
            Motion::Skipping(1) => self.pause(),
            Motion::Skipping(steps) => self.motion = Motion::Skipping(steps - 1),
            _ => {}
        }
    }

    pub fn pause(&mut self) {
        self.motion = Motion::Paused(0);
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
        if self.can_step() && self.depth.is_some() {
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
    fn each_tab_goes_to_another_large_step() {
        let mut pace = Pace::new(Speed(1.0));
        pace.end_step(StepSize::Large, None);
        pace.pause();
        pace.skip_small_steps();
        pace.skip_small_steps();

        let mut sizes = [StepSize::Small, StepSize::Large].into_iter().cycle().take(9);
        while pace.may_run()
            && let Some(size) = sizes.next()
        {
            pace.end_step(size, None);
        }
        assert_eq!(sizes.count(), 9 - 4);
    }

    #[test]
    fn stepping_over_and_out_pass_the_deeper_steps() {
        for (calls, taken) in [(0, 3), (1, 5)] {
            let mut pace = Pace::new(Speed(1.0));
            pace.end_step(StepSize::Small, Some(2));
            pace.pause();
            pace.rise(calls);

            let is_last = |depth| {
                pace.end_step(StepSize::Large, Some(depth));
                !pace.may_run()
            };
            assert_eq!([3, 4, 2, 3, 1, 0].into_iter().position(is_last), Some(taken - 1));
        }
    }

    #[test]
    fn each_key_allows_one_step_however_long_it_is() {
        let mut pace = Pace::new(Speed(1.0));
        pace.end_step(StepSize::Large, None);
        pace.press_space(Instant::now());
        for _ in 0..3 {
            pace.allow_step();
        }
        let mut steps = 0;
        while pace.may_run() && steps < 9 {
            pace.owe(Duration::from_secs(60));
            pace.end_step(StepSize::Large, None);
            steps += 1;
        }

        pace.resume();
        assert!(steps == 3 && pace.may_run());
    }
}
