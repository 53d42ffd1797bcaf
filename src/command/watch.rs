//! Sees that a run ends when a signal or the time limit says so.
//!
//! Either sets [`Options::interrupt`], and the run stops in good order. A thread of its own gives
//! the Pascal machine its heartbeat meanwhile, and ends the process if the run does not answer in time.

use crate::command::messages::say;
use crate::language::{Message, sentence};
use retrobgi::{Language, Machine, Options, Stop};
use signal_hook::consts::signal;
use signal_hook::flag;
use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock, mpsc};
use std::thread;
use std::time::{Duration, Instant};

pub const OUT_OF_TIME: u8 = 124;

const BEAT: Duration = Duration::from_millis(50);
/// How many of those a run has for stopping by itself. With one more to notice the request, and
/// two for cleaning up, that stays under a second.
const PATIENT_BEATS: u32 = 15;
/// After so many of calculation with no display, a person is told where the program is.
const SILENT_BEATS: u32 = 200;

#[derive(Clone)]
pub struct Watch(Arc<State>);

struct State {
    interrupt: Arc<AtomicBool>,
    heartbeat: Arc<AtomicBool>,
    /// While this is set a signal exits at once, even from a read that is stuck.
    nothing_to_save: Arc<AtomicBool>,
    language: Language,
    time_limit: Option<Duration>,
    is_out_of_time: AtomicBool,
    /// Where the program was stopped, as in ` at line 3 of A.PAS`.
    place: OnceLock<Message>,
    /// The exit code that the program has halted with, which stands whatever happens next.
    own_code: OnceLock<u8>,
}

impl Watch {
    pub fn start(options: &Options, time_limit: Option<Duration>) -> Self {
        let watch = Self(Arc::new(State {
            interrupt: options.interrupt.clone(),
            heartbeat: Arc::default(),
            nothing_to_save: Arc::new(AtomicBool::new(true)),
            language: options.language,
            time_limit,
            is_out_of_time: AtomicBool::new(false),
            place: OnceLock::new(),
            own_code: OnceLock::new(),
        }));
        watch.catch_signals();

        let for_thread = watch.clone();
        thread::spawn(move || for_thread.keep());
        watch
    }

    pub fn interrupt(&self) -> Arc<AtomicBool> {
        self.0.interrupt.clone()
    }

    pub fn heartbeat(&self) -> Arc<AtomicBool> {
        self.0.heartbeat.clone()
    }

    /// From now on there are files to save and a terminal to restore.
    pub fn stop_in_good_order(&self) {
        self.0.nothing_to_save.store(false, Ordering::SeqCst);
    }

    pub fn remember_place(&self, place: Message) {
        self.0.place.get_or_init(|| place);
    }

    pub fn remember_own_code(&self, code: u8) {
        self.0.own_code.get_or_init(|| code);
    }

    pub fn own_code(&self) -> Option<u8> {
        self.0.own_code.get().copied()
    }

    /// If that is what interrupted the run.
    pub fn note_on_time_limit(&self) -> Option<Message> {
        let limit = self.0.time_limit.filter(|_| self.0.is_out_of_time.load(Ordering::SeqCst))?;
        let place = self.0.place.get().cloned().unwrap_or(Message::NONE);
        Some(sentence!(OutOfRealTime, place, limit.as_secs_f64()))
    }

    /// What a Pascal program does at each beat.
    pub fn on_heartbeat(&self) -> impl FnMut(&mut Machine, Message) -> Result<(), Stop> + use<> {
        let interrupt = self.interrupt();
        let mut beats = 0;
        move |pc, place| {
            if interrupt.load(Ordering::Relaxed) {
                return Err(Stop::Interrupted);
            }
            // Only a display is served, so that a run with none does not depend on real time.
            if pc.has_display() {
                return pc.tick();
            }

            beats += 1;
            if beats == SILENT_BEATS && io::stderr().is_terminal() {
                say(&sentence!(StillCalculating, place), pc.language());
            }
            Ok(())
        }
    }

    fn catch_signals(&self) {
        for number in [
            signal::SIGINT,
            signal::SIGTERM,
            #[cfg(unix)]
            signal::SIGHUP,
            #[cfg(unix)]
            signal::SIGQUIT,
            #[cfg(windows)]
            signal::SIGBREAK,
        ] {
            let code = Stop::Interrupted.exit_code().into();
            let _ =
                flag::register_conditional_shutdown(number, code, self.0.nothing_to_save.clone());
            let _ = flag::register(number, self.interrupt());
        }
    }

    fn keep(self) {
        let state = &self.0;
        let start = Instant::now();
        while !state.interrupt.load(Ordering::SeqCst) {
            thread::sleep(BEAT);
            if state.time_limit.is_some_and(|limit| start.elapsed() >= limit) {
                state.is_out_of_time.store(true, Ordering::SeqCst);
                state.interrupt.store(true, Ordering::SeqCst);
            }
            state.heartbeat.store(true, Ordering::Relaxed);
        }

        if !state.nothing_to_save.load(Ordering::SeqCst) {
            state.heartbeat.store(true, Ordering::SeqCst);
            thread::sleep(BEAT * PATIENT_BEATS);
        }
        self.end_process();
    }

    fn end_process(&self) -> ! {
        let note = self.note_on_time_limit();
        let ours = if note.is_some() { OUT_OF_TIME } else { Stop::Interrupted.exit_code() };
        let had_started = !self.0.nothing_to_save.load(Ordering::SeqCst);

        // Cleaning up writes to streams that may be stuck too.
        let language = self.0.language;
        let (done, wait) = mpsc::channel();
        thread::spawn(move || {
            retrobgi::abandon_runs();
            if let Some(note) = note {
                say(&note, language);
            }
            if had_started {
                say(&sentence!(DidNotStop), language);
            }
            done.send(())
        });
        let _ = wait.recv_timeout(BEAT * 2);
        signal_hook::low_level::exit(self.own_code().unwrap_or(ours).into())
    }
}
