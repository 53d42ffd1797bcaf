//! One program on three adapters at once. Each has a machine of its own in a [`Lane`]. A fourth
//! machine runs nothing: its world is shown the three screens, and its input goes to all of them.

mod lane;

use crate::clock::nanos;
use crate::devices::Speaker;
use crate::hardware::Hardware;
use crate::video::{Adapter, Mode};
use crate::world::{Activity, Event};
use crate::{Machine, Options, Stop, TurboRng};
use lane::{Lane, Progress, Script};
use std::process::ExitCode;
use std::thread;
use std::time::Duration;

/// How far the machines go at a time, while someone watches and while nobody does.
const WATCHED_STRIDE: Duration = Duration::from_millis(10);
const UNWATCHED_STRIDE: Duration = Duration::from_secs(1);

/// Like [`run`](crate::run), but runs `program` on a CGA, an EGA and a VGA, and shows them side by
/// side. They have one clock, one seed and the same input, and the sound is the VGA's.
///
/// `remark` gives a line for each one's caption. The CGA has the mode of `options`, if that is a
/// CGA's. The exit code is the first that is not 0. It needs a window or no display, and there is no
/// panel, page or transcript.
///
/// ```no_run
/// let remark = |mode: retrobgi::Mode| format!("{} pixels across", mode.size().0);
/// retrobgi::run_side_by_side(&retrobgi::Options::default(), remark, |pc| {
///     pc.graph().circle(100, 100, 80);
///     Ok(())
/// });
/// ```
pub fn run_side_by_side(
    options: &Options,
    remark: impl Fn(Mode) -> String,
    program: impl Fn(&mut Machine) -> Result<(), Stop> + Sync,
) -> ExitCode {
    let options = Options {
        is_side_by_side: true,
        seed: Some(TurboRng::seeded(options.seed).seed()),
        panel: false,
        page: None,
        transcript: None,
        ..options.clone()
    };
    let cga = if options.mode.adapter() == Adapter::Cga { options.mode } else { Mode::CgaC3 };

    crate::run::run(&options, |pc| {
        thread::scope(|scope| {
            let lanes = [cga, Mode::EgaHi, Mode::VgaHi].map(|mode| {
                let own = Options { mode, ..options.clone() };
                Lane::start(scope, own, pc.hardware.world.as_ref(), remark(mode), &program)
            });
            let is_watched = pc.has_display() || options.record.is_some();
            let stride = WATCHED_STRIDE.mul_f64(options.speed.0.min(1.0));

            let mut race = Race {
                lanes,
                stride: if is_watched { stride } else { UNWATCHED_STRIDE },
                now: Duration::ZERO,
                script: Script::default(),
                speaker: Speaker::default(),
            };
            let stopped = race.follow(&mut pc.hardware);
            race.conclude(pc, stopped)
        })
    })
}

struct Race<'scope> {
    lanes: [Lane<'scope>; 3],
    stride: Duration,
    /// The emulated time that the world has been shown.
    now: Duration,
    script: Script,
    speaker: Speaker,
}

impl Race<'_> {
    /// Until all have ended, or the world stops them.
    fn follow(&mut self, hardware: &mut Hardware) -> Result<(), Stop> {
        let mut has_stepped = false;

        // The last one that still runs leads: its steps and its questions count for all.
        while let Some(leader) = self.lanes.iter().rposition(Lane::is_running) {
            let stops_at_step = !has_stepped || hardware.world.is_paused();
            let mut target = self.now;
            if self.lanes.iter().all(Lane::is_waiting) {
                let (world, output) = hardware.world_and_output(&self.speaker);
                target += world.idle(&output)?;
                self.now = target;
                self.pass_on_events(hardware);
            } else if !hardware.screen.panes.is_empty() {
                // Strides end at round times, which is where a recording takes its samples.
                let past_round_time = nanos(self.now) % nanos(self.stride);
                target += self.stride - Duration::from_nanos(past_round_time);
            }

            let world = hardware.world.as_mut();
            let progress =
                self.lanes[leader].lead(target, stops_at_step, &mut self.script, world)?;
            if let Progress::Activity(_, time) = progress {
                target = time.clamp(self.now, target);
            }
            for lane in &mut self.lanes[..leader] {
                lane.follow(target, &mut self.script, world)?;
            }

            self.pass_time(hardware, target)?;
            self.update_panes(hardware, leader);
            if let Progress::Activity(activity, _) = progress {
                has_stepped |= matches!(activity, Activity::EndOfStep(_));
                self.show(hardware, activity)?;
                self.show(hardware, Activity::Running(Duration::ZERO))?;
            }
        }
        Ok(())
    }

    /// The screens that were there at its start show for all of that time.
    fn pass_time(&mut self, hardware: &mut Hardware, until: Duration) -> Result<(), Stop> {
        let [.., vga] = &mut self.lanes;
        while let Some((time, tone)) = vga.tones.pop_front_if(|(time, _)| *time < until) {
            self.speaker.set(tone, time.saturating_sub(self.now));
        }

        let time = until - std::mem::replace(&mut self.now, until);
        hardware.clock.advance(nanos(time));
        if !hardware.screen.panes.is_empty() {
            self.show(hardware, Activity::Running(time))?;
        }
        self.speaker.forget_earlier_tones();
        Ok(())
    }

    fn show(&mut self, hardware: &mut Hardware, activity: Activity) -> Result<(), Stop> {
        let (world, output) = hardware.world_and_output(&self.speaker);
        world.show(&output, activity)?;
        self.pass_on_events(hardware);
        Ok(())
    }

    fn pass_on_events(&mut self, hardware: &mut Hardware) {
        let events: Vec<Event> = std::iter::from_fn(|| hardware.world.next_event()).collect();
        self.lanes.iter_mut().for_each(|lane| lane.events.extend(&events));
    }

    fn update_panes(&mut self, hardware: &mut Hardware, leader: usize) {
        if let Some(seen) = &self.lanes[leader].seen {
            hardware.screen.text.clone_from(&seen.screen.text);
            hardware.screen.uses_mouse = seen.screen.uses_mouse;
            hardware.caption.hint.clone_from(&seen.hint);
            hardware.keyboard.mode = seen.key_mode;
            hardware.clock.speed = seen.pc_speed;
        }
        let panes = self.lanes.iter().filter_map(|lane| lane.pane(hardware.language));
        hardware.screen.panes = panes.collect();
    }

    /// Stops those that still run, and gives the fourth machine their results.
    fn conclude(mut self, pc: &mut Machine, stopped: Result<(), Stop>) -> Result<(), Stop> {
        for lane in &mut self.lanes {
            lane.stop(stopped.clone().err().unwrap_or(Stop::Quit));
        }
        self.update_panes(&mut pc.hardware, 2);
        pc.crt().clr_scr();

        let finishes = self.lanes.map(Lane::finish);
        for finish in &finishes {
            pc.report(format!("mode {}\n{}", finish.adapter, finish.printed).trim_end().to_owned());
            pc.hardware.keyboard.script.gave_last_input = finish.script_gave_last_input;

            // What all three have to say is said once.
            for note in &finish.notes {
                if !finishes.iter().all(|other| other.notes.contains(note)) {
                    pc.note(format!("{}: {note}", finish.adapter));
                } else if !pc.notes.contains(note) {
                    pc.note(note);
                }
            }
        }

        let mut endings = finishes.into_iter().map(|finish| finish.ending);
        let has_code = |stop: &Stop| stop.exit_code() != 0;
        endings.find(|ending| ending.as_ref().is_err_and(has_code)).unwrap_or(stopped)
    }
}
