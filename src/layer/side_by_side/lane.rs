//! One of the machines that run side by side. A program cannot be left in the middle of a call, so
//! each has a thread. Only one runs at a time, and so a run can be repeated exactly.

use crate::devices::{KeyMode, Tone};
use crate::host::Interrupt;
use crate::video::{Mode, Pane, Screen};
use crate::world::{Activity, Event, Output, ScriptLine, Typist, World};
use crate::{Language, Machine, Options, PcSpeed, Stop};
use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, Scope, ScopedJoinHandle};
use std::time::Duration;

/// As much as a main thread has.
const STACK_BYTES: usize = 8 << 20;
/// The most emulated time that passes with no look for Ctrl-C.
const MAX_ALLOWANCE: Duration = Duration::from_millis(1);

/// The lines that any lane has read, since each reads them all.
pub type Script = Vec<String>;

/// Where a lane has got to.
#[derive(Clone, Copy)]
pub enum Progress {
    Running,
    WaitingForInput,
    /// A step or a question, and its time.
    Activity(Activity, Duration),
    Ended(Duration),
}

/// What a lane showed when it last stood still.
pub struct Snapshot {
    pub screen: Arc<Screen>,
    pub hint: String,
    pub key_mode: KeyMode,
    pub pc_speed: PcSpeed,
}

pub struct Finish {
    /// As in `cga`.
    pub adapter: String,
    pub ending: Result<(), Stop>,
    pub printed: String,
    pub notes: Vec<String>,
    pub script_gave_last_input: bool,
}

#[derive(Clone, Copy, Default)]
struct Goal {
    time: Duration,
    stops_at_step: bool,
    stops_at_question: bool,
    is_paused: bool,
}

enum Order {
    Go(Goal, Vec<Event>),
    Line(ScriptLine),
    Stop(Stop),
}

enum Report {
    Still(Progress, Snapshot),
    Tone(Duration, Tone),
    WantsLine(usize),
}

pub struct Lane<'scope> {
    /// On their way to its PC.
    pub events: Vec<Event>,
    /// Each change of its speaker, with its time.
    pub tones: VecDeque<(Duration, Tone)>,
    pub seen: Option<Snapshot>,
    progress: Progress,
    mode: Mode,
    remark: String,
    orders: Sender<Order>,
    reports: Receiver<Report>,
    thread: ScopedJoinHandle<'scope, Finish>,
}

impl<'scope> Lane<'scope> {
    /// Its machine gets a keyboard and a display if `outer` has them.
    pub fn start(
        scope: &'scope Scope<'scope, '_>,
        options: Options,
        outer: &dyn World,
        remark: String,
        program: &'scope (impl Fn(&mut Machine) -> Result<(), Stop> + Sync),
    ) -> Self {
        let (orders, its_orders) = mpsc::channel();
        let (its_reports, reports) = mpsc::channel();
        let world = LaneWorld {
            orders: its_orders,
            reports: its_reports,
            interrupt: Interrupt(options.interrupt.clone()),
            typist: outer.typist(),
            has_display: outer.has_display(),
            goal: Goal::default(),
            stop: None,
            events: VecDeque::new(),
            now: Duration::ZERO,
            tone: Tone::Silent,
            lines_read: 0,
        };

        let mode = options.mode;
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        let thread = builder.spawn_scoped(scope, move || run(&options, world, program));
        Self {
            events: Vec::new(),
            tones: VecDeque::new(),
            seen: None,
            progress: Progress::Running,
            mode,
            remark,
            orders,
            reports,
            thread: thread.expect("a process can have three more threads"),
        }
    }

    pub fn is_running(&self) -> bool {
        !matches!(self.progress, Progress::Ended(_))
    }

    /// Whether nothing will happen in it until input comes.
    pub fn is_waiting(&self) -> bool {
        matches!(self.progress, Progress::WaitingForInput | Progress::Ended(_))
    }

    /// Up to `time`, or to a question or a step that comes sooner.
    pub fn lead(
        &mut self,
        time: Duration,
        stops_at_step: bool,
        script: &mut Script,
        outer: &mut dyn World,
    ) -> Result<Progress, Stop> {
        let is_paused = outer.is_paused();
        self.go(Goal { time, stops_at_step, stops_at_question: true, is_paused }, script, outer)?;
        Ok(self.progress)
    }

    pub fn follow(
        &mut self,
        time: Duration,
        script: &mut Script,
        outer: &mut dyn World,
    ) -> Result<(), Stop> {
        self.go(Goal { time, ..Goal::default() }, script, outer)
    }

    fn go(&mut self, goal: Goal, script: &mut Script, outer: &mut dyn World) -> Result<(), Stop> {
        let events = std::mem::take(&mut self.events);
        if !self.is_running() {
            return Ok(());
        }

        let _ = self.orders.send(Order::Go(goal, events));
        while let Some(number) = self.listen() {
            let line = match script.get(number) {
                Some(line) => ScriptLine::Ready(line.clone()),
                None => outer.next_line()?,
            };
            if let (ScriptLine::Ready(line), None) = (&line, script.get(number)) {
                script.push(line.clone());
            }
            let _ = self.orders.send(Order::Line(line));
        }
        Ok(())
    }

    pub fn stop(&mut self, stop: Stop) {
        while self.is_running() {
            let _ = self.orders.send(Order::Stop(stop.clone()));
            self.listen();
        }
    }

    /// Until it stands still, or wants the script's line of this number.
    fn listen(&mut self) -> Option<usize> {
        loop {
            match self.reports.recv() {
                Ok(Report::Tone(time, tone)) => self.tones.push_back((time, tone)),
                Ok(Report::WantsLine(number)) => return Some(number),
                Ok(Report::Still(progress, snapshot)) => {
                    (self.progress, self.seen) = (progress, Some(snapshot));
                    return None;
                }
                // It has panicked, which `finish` passes on.
                Err(_) => {
                    self.progress = Progress::Ended(Duration::ZERO);
                    return None;
                }
            }
        }
    }

    pub fn pane(&self, language: Language) -> Option<Pane> {
        let screen = self.seen.as_ref()?.screen.clone();
        let mode = screen.graphics.as_ref().map_or(self.mode, |frame| frame.mode);
        let phrases = language.phrases();

        let adapter = format!("{:?}", self.mode.adapter()).to_uppercase();
        let mut figures = (phrases.figures)(&adapter, mode.size(), mode.colors());
        if let Progress::Ended(time) = self.progress {
            figures += &(phrases.ended_after)(time.as_secs_f64());
        }
        Some(Pane { screen, caption: [figures, self.remark.clone()] })
    }

    pub fn finish(self) -> Finish {
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

/// A lane's thread.
fn run(
    options: &Options,
    mut world: LaneWorld,
    program: impl Fn(&mut Machine) -> Result<(), Stop>,
) -> Finish {
    let reports = world.reports.clone();
    let started = world.take_order();
    let mut pc = Machine::new(options, Box::new(world));
    let ending = started.and_then(|_| program(&mut pc)).and_then(|()| pc.tick());

    let _ = reports.send(Report::Tone(pc.elapsed(), Tone::Silent));
    let _ = reports.send(Report::Still(Progress::Ended(pc.elapsed()), snapshot(&pc.output())));

    let mut printed = Vec::new();
    let _ = pc.write_results(&mut printed);
    Finish {
        adapter: format!("{:?}", options.mode.adapter()).to_lowercase(),
        ending,
        printed: String::from_utf8_lossy(&printed).into(),
        script_gave_last_input: pc.hardware.keyboard.script.gave_last_input,
        notes: pc.notes,
    }
}

fn snapshot(output: &Output) -> Snapshot {
    Snapshot {
        screen: Arc::new(output.screen.still()),
        hint: output.hint().into(),
        key_mode: output.key_mode,
        pc_speed: output.pc_speed,
    }
}

struct LaneWorld {
    orders: Receiver<Order>,
    reports: Sender<Report>,
    interrupt: Interrupt,
    typist: Typist,
    has_display: bool,
    goal: Goal,
    stop: Option<Stop>,
    events: VecDeque<Event>,
    now: Duration,
    tone: Tone,
    lines_read: usize,
}

impl LaneWorld {
    /// Waits for one. Returns the line, if that is what came.
    fn take_order(&mut self) -> Result<ScriptLine, Stop> {
        match self.orders.recv().unwrap_or(Order::Stop(Stop::Quit)) {
            Order::Go(goal, events) => {
                self.goal = goal;
                self.events.extend(events);
                Ok(ScriptLine::NotYet)
            }
            Order::Line(line) => Ok(line),
            Order::Stop(stop) => Err(self.stop.insert(stop).clone()),
        }
    }

    fn ask(&mut self, report: Report) -> Result<ScriptLine, Stop> {
        self.stop.clone().map_or(Ok(()), Err)?;
        let _ = self.reports.send(report);
        self.take_order()
    }

    fn stand_still(&mut self, output: &Output, progress: Progress) -> Result<(), Stop> {
        self.ask(Report::Still(progress, snapshot(output))).map(drop)
    }

    fn pass(&mut self, output: &Output, time: Duration) -> Result<(), Stop> {
        for note in output.notes(time) {
            if std::mem::replace(&mut self.tone, note.tone) != note.tone {
                let _ = self.reports.send(Report::Tone(self.now, note.tone));
            }
            self.now = self.now.saturating_add(note.length);
        }
        while self.now > self.goal.time {
            self.stand_still(output, Progress::Running)?;
        }
        Ok(())
    }
}

impl World for LaneWorld {
    fn show(&mut self, output: &Output, activity: Activity) -> Result<Duration, Stop> {
        let is_wanted = match activity {
            Activity::EndOfStep(_) => self.goal.stops_at_step,
            Activity::Asking { .. } => self.goal.stops_at_question,
            _ => false,
        };
        if let Activity::Running(time) = activity {
            self.pass(output, time)?;
        } else if is_wanted {
            self.stand_still(output, Progress::Activity(activity, self.now))?;
        }

        self.interrupt.check()?;
        Ok(self.goal.time.saturating_sub(self.now).min(MAX_ALLOWANCE))
    }

    fn idle(&mut self, output: &Output) -> Result<Duration, Stop> {
        self.stand_still(output, Progress::WaitingForInput)?;
        let waited = self.goal.time.saturating_sub(self.now);
        self.now += waited;
        Ok(waited)
    }

    fn next_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    fn next_line(&mut self) -> Result<ScriptLine, Stop> {
        let line = self.ask(Report::WantsLine(self.lines_read))?;
        self.lines_read += usize::from(matches!(line, ScriptLine::Ready(_)));
        Ok(line)
    }

    fn typist(&self) -> Typist {
        self.typist
    }

    fn has_display(&self) -> bool {
        self.has_display
    }

    fn is_paused(&self) -> bool {
        self.goal.is_paused
    }
}
