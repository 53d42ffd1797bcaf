//! A display and its keyboard in real time: it shows a frame, and hands out the keys that came.

use super::monitor::{GLUE, Monitor, MonitorEvent, View};
use super::pace::{FRAME, Pace};
use super::panel::Panel;
use super::screenshot::save_under_new_name;
use super::sound::Player;
use crate::charset::printable;
use crate::devices::KeyMode;
use crate::language::Phrases;
use crate::video::Blink;
use crate::world::{Event, Output, PaceAdvice, Step, StepRequest, Turn};
use crate::{Key, Options, PcSpeed, Speed, Stop};
use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// Half a blink of the cursor. An idle window is repainted this often, as it gets no expose events.
const BLINK: Duration = Duration::from_millis(267);
const NEWS_TIME: Duration = Duration::from_secs(3);

pub struct Console {
    pub monitor: Box<dyn Monitor>,
    pub pace: Pace,
    player: Option<Player>,
    /// On their way to the PC.
    pub events: VecDeque<Event>,
    /// A single step has led to a read, so the program gets keys although it is paused.
    pub is_asked_while_paused: bool,
    pauses_at_next_step: bool,
    panel: Option<Panel<'static>>,
    phrases: &'static Phrases,
    options: Options,
    /// Whether keys have changed the pace.
    is_tuned: bool,
    notes: Vec<String>,
    /// The latest of those, which the status line has for a moment.
    news: Option<(String, Instant)>,
    next_frame: Instant,
    blink: Blink,
    next_blink: Instant,
    /// The monitor may not show the latest output.
    is_stale: bool,
    /// Keys have come faster than fingers type, and have not stopped since.
    is_pasting: bool,
}

impl Console {
    pub fn new(monitor: Box<dyn Monitor>, options: &Options) -> Self {
        Self {
            is_asked_while_paused: false,
            pauses_at_next_step: options.paused && monitor.has_keyboard(),
            panel: Panel::shown_by(options),
            phrases: options.language.phrases(),
            monitor,
            pace: Pace::new(options.speed),
            player: (!options.mute).then(Player::default),
            events: VecDeque::new(),
            options: options.clone(),
            is_tuned: false,
            notes: Vec::new(),
            news: None,
            next_frame: Instant::now() + FRAME,
            blink: Blink::On,
            next_blink: Instant::now() + BLINK,
            is_stale: true,
            is_pasting: false,
        }
    }

    /// The program has run, and spent emulated `time`.
    pub fn owe(&mut self, output: &Output, time: Duration) {
        // Space now goes to the program, and could never end a pause. So that waits.
        if output.key_mode == KeyMode::Typing && self.pace.is_paused() {
            self.pauses_at_next_step = true;
            self.pace.resume();
        }
        if let Some(player) = &mut self.player {
            player.play(output.speaker, time, self.pace.speed());
        }
        self.pace.owe(time);
        self.is_stale = true;
    }

    pub fn end_step(&mut self, output: &Output, mut step: Step) {
        self.is_asked_while_paused = false;
        self.pauses_at_next_step |= step.is_breakpoint && self.monitor.has_keyboard();
        step.is_breakpoint =
            output.key_mode != KeyMode::Typing && std::mem::take(&mut self.pauses_at_next_step);
        self.pace.end_step(step);
    }

    /// Sleeps for a frame at most, and says whether the program may go on.
    pub fn catch_up(&mut self, output: &Output) -> Result<bool, Stop> {
        if !self.pace.may_run() || Instant::now() >= self.next_frame {
            self.frame(output, self.pace.is_paused())?;
            self.events.retain(|event| !matches!(event, Event::Lag(_)));
            self.events.push_back(Event::Lag(self.pace.lag()));
        }
        Ok(self.pace.may_run())
    }

    /// A frame spent waiting for input.
    pub fn idle(&mut self, output: &Output) -> Result<(), Stop> {
        self.frame(output, true)?;
        self.pace.forget_lag();
        Ok(())
    }

    pub fn show(&mut self, output: &Output) -> Result<(), Stop> {
        let screen = output.screen;
        let cells = screen.text.bounds();
        let mode = match &screen.graphics {
            Some(frame) => frame.mode.to_string(),
            None if !screen.panes.is_empty() => "CGA, EGA, VGA".into(),
            None => format!("{}x{}", cells.width(), cells.height()),
        };

        let status = self.status(output);

        self.is_stale = false;
        self.monitor.show(&View {
            screen,
            blink: self.blink,
            panel: self.panel.map(|panel| panel.of(output)),
            title: &printable(&format!("{} - {mode}", self.options.title)),
            status: &printable(&status),
        })
    }

    /// The hint, and then the keys that work now.
    fn status(&self, output: &Output) -> String {
        let phrases = self.phrases;
        let keys = match output.key_mode {
            KeyMode::Presenter => [self.pace.keys(phrases), vec![phrases.quit.into()]].concat(),
            KeyMode::Typing => vec![phrases.quit.into()],
            KeyMode::All if !self.pace.is_paused() => {
                let speed = (phrases.program_speed)(self.pace.speed());
                vec![phrases.pause_program.into(), speed, phrases.stop.into()]
            }
            KeyMode::All if self.is_asked_while_paused => {
                vec![phrases.paused_for_input.into(), phrases.stop.into()]
            }
            KeyMode::All => [self.pace.keys(phrases), vec![phrases.stop.into()]].concat(),
        };

        let glued = |phrase: &str| phrase.replace(' ', GLUE);
        let news = self.news.iter().filter(|(_, since)| since.elapsed() < NEWS_TIME);
        let mut sentences: Vec<String> = news.map(|(note, _)| note.clone()).collect();
        sentences.push(output.caption.hint.clone());
        sentences.push(match output.pace_advice(self.pace.speed().0) {
            Some(PaceAdvice::Drawing) => phrases.held_by_drawing.into(),
            Some(PaceAdvice::Delays) => phrases.held_by_delays.into(),
            Some(PaceAdvice::TooFast) => phrases.too_fast.into(),
            None => String::new(),
        });
        if self.pace.is_paused() && !output.caption.is_held {
            sentences.push(output.caption.place.clone());
        }
        if output.caption.is_held {
            sentences.push(glued(phrases.finish));
        }
        sentences.push(keys.iter().map(|key| glued(key)).collect::<Vec<_>>().join(", "));
        if output.key_mode == KeyMode::All && !self.pace.is_paused() {
            sentences.push(phrases.other_keys.into());
            sentences.push(glued(
                &output
                    .pc_speed
                    .drawing_cycles()
                    .map_or(phrases.usual_cycles.into(), phrases.cycles),
            ));
        }
        sentences.retain(|sentence| !sentence.is_empty());
        sentences.join(". ")
    }

    fn frame(&mut self, output: &Output, is_waiting: bool) -> Result<(), Stop> {
        std::thread::sleep(self.next_frame.saturating_duration_since(Instant::now()));
        let now = Instant::now();
        let was_paused = self.pace.is_paused();
        self.pace.count_real_time(now);
        if let Some(player) = &mut self.player {
            player.set_paused(self.pace.is_paused());
        }

        if now >= self.next_blink {
            self.blink = if self.blink == Blink::On { Blink::Off } else { Blink::On };
            self.next_blink = now + BLINK;
            self.is_stale = true;
        }
        if self.is_stale || was_paused != self.pace.is_paused() {
            self.show(output)?;
        }
        let events = self.monitor.poll()?;

        // Frames are most of the cost, and text or a wait for a key needs only half as many.
        let has_graphics = output.screen.graphics.is_some() || !output.screen.panes.is_empty();
        let period = if is_waiting || !has_graphics { 2 * FRAME } else { FRAME };
        // However slow the display is, the program gets a share of the time.
        self.next_frame = (now + period).max(Instant::now() + FRAME / 4);

        let keys = events.iter().filter(|event| matches!(event, MonitorEvent::Key(_))).count();
        self.is_pasting = self.monitor.can_paste() && (keys > 2 || self.is_pasting && keys > 0);

        for event in events {
            self.is_stale = true;
            match event {
                // A release always counts, or a key would stay down through a pause.
                MonitorEvent::Scan(code) if code < Key::RELEASED && self.pace.is_paused() => {}
                MonitorEvent::Scan(code) => self.events.push_back(Event::Scan(code)),
                MonitorEvent::Mouse(event) => self.events.push_back(Event::Mouse(event)),
                MonitorEvent::Key(key) => self.handle_key(key, output.key_mode)?,
                MonitorEvent::Stop(stop) => return Err(stop),
                MonitorEvent::Pause => self.pace.press_space(Instant::now()),
                MonitorEvent::Speed(turn) => self.turn_speed(turn),
                MonitorEvent::Cycles(turn) => self.turn_cycles(turn, output),
                MonitorEvent::FillScreen => self.monitor.fill_screen(),
                MonitorEvent::Screenshot => self.take_screenshot(output),
                MonitorEvent::Exposed => {}
            }
        }
        Ok(())
    }

    fn turn_speed(&mut self, turn: Turn) {
        self.is_tuned = true;
        match turn {
            Turn::Down => self.pace.slow_down(),
            Turn::Up => self.pace.speed_up(),
        }
    }

    /// Only a program that has all keys has a PC whose speed can be set.
    fn turn_cycles(&mut self, turn: Turn, output: &Output) {
        if output.key_mode == KeyMode::All {
            self.is_tuned = true;
            self.events.push_back(Event::TurnPcSpeed(turn));
        }
    }

    fn take_screenshot(&mut self, output: &Output) {
        let note = match save_under_new_name(output.screen, &self.options) {
            Ok(name) => (self.phrases.saved_picture)(&name),
            Err(cause) => (self.phrases.cannot_save_picture)(&cause),
        };
        self.news = Some((note.clone(), Instant::now()));
        self.notes.push(note);
    }

    /// What there is to say at the end.
    pub fn take_notes(&mut self, output: &Output) -> Vec<String> {
        let of_sound = self.player.take().and_then(|player| player.finish(self.phrases));
        let options = options_for(output.pc_speed, self.pace.speed());
        let of_pace =
            (self.is_tuned && !options.is_empty()).then(|| (self.phrases.chosen_pace)(&options));
        self.notes.drain(..).chain(of_sound).chain(of_pace).collect()
    }

    /// How a key is to be taken, or `None` if a pause swallows it.
    fn mode_for(&self, key: Key, mode: KeyMode) -> Option<KeyMode> {
        if mode != KeyMode::All || !self.pace.is_paused() {
            return Some(mode);
        }
        if self.is_asked_while_paused {
            // Right may still be down from the steps that led here.
            return if key == Key::Right { None } else { Some(KeyMode::All) };
        }

        // A paused program gets no keys, so they are the presenter's, but Esc must not end it.
        match key {
            Key::Char(' ' | '.')
            | Key::Up
            | Key::Down
            | Key::Right
            | Key::Tab
            | Key::Function(6..=8) => Some(KeyMode::Presenter),
            _ => None,
        }
    }

    fn handle_key(&mut self, key: Key, mode: KeyMode) -> Result<(), Stop> {
        let Some(mode) = self.mode_for(key, mode) else { return Ok(()) };
        match (mode, key) {
            (KeyMode::All, _) if self.is_pasting => self.events.push_back(Event::Pasted(key)),
            (KeyMode::All, _) => self.events.push_back(Event::Pressed(key)),
            (_, Key::Esc) => return Err(Stop::Quit),
            (_, Key::Control('Z')) => self.monitor.suspend(),
            (KeyMode::Presenter, Key::Char(' ')) => self.pace.press_space(Instant::now()),
            (KeyMode::Presenter, Key::Up) => self.pace.speed_up(),
            (KeyMode::Presenter, Key::Down) => self.pace.slow_down(),
            (KeyMode::Presenter, Key::Tab) => self.pace.step(StepRequest::NextLarge),
            (KeyMode::Presenter, Key::Function(8)) => self.pace.step(StepRequest::Over),
            (KeyMode::Presenter, Key::Function(6)) => self.pace.step(StepRequest::Out),
            (_, Key::Right | Key::Char('.') | Key::Function(7)) if self.pace.can_step() => {
                self.pace.step(StepRequest::In)
            }
            _ => self.events.push_back(Event::Pressed(key)),
        }
        Ok(())
    }
}

/// Those that would start a run at this pace. Each has a space before it.
fn options_for(pc_speed: PcSpeed, speed: Speed) -> String {
    let cycles = match pc_speed {
        PcSpeed::Usual => String::new(),
        PcSpeed::Cycles(cycles) => format!(" --cycles {cycles}"),
        PcSpeed::DrawingCycles(cycles) => format!(" --drawing-cycles {cycles}"),
    };
    match speed {
        Speed::MAX => cycles + " --speed max",
        Speed(1.0) => cycles,
        Speed(times) => format!("{cycles} --speed {times}"),
    }
}
