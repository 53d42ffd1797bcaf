//! What the page has sent, until the engine takes it.

use super::files::Files;
use super::job::Pc;
use super::keys::KeyEvent;
use miniserde::Deserialize;
use retrobgi::world::{Event, StepRequest, Turn};
use retrobgi::{Key, MouseEvent};
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::time::Duration;
use ts_rs::TS;

/// One of its fields is given.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct Input {
    key: Option<KeyEvent>,
    text: Option<String>,
    mouse: Option<Mouse>,
    pc: Option<Pc>,
    /// To the next speed of the PC's, up or down.
    faster: Option<bool>,
    /// In milliseconds.
    lag: Option<u32>,
    stop: Option<bool>,
}

#[derive(Deserialize, TS)]
struct Mouse {
    x: f32,
    y: f32,
    /// From the low bit: the left, the right and the middle one.
    buttons: u8,
}

/// Where a program that is debugged is to pause next, and what is to be reported there.
#[derive(Default, Deserialize, TS)]
pub struct Stepping {
    /// With none, only the rest has changed.
    motion: Option<Motion>,
    /// For [`Motion::ToStep`].
    step: u64,
    pub breakpoints: Vec<Breakpoint>,
    pub watches: Vec<String>,
    /// How many times the usual number of variables, parts and blocks.
    pub room: usize,
}

impl Stepping {
    pub fn request(&self) -> Option<StepRequest> {
        Some(match self.motion? {
            Motion::Run => StepRequest::Run,
            Motion::In => StepRequest::In,
            Motion::Over => StepRequest::Over,
            Motion::Out => StepRequest::Out,
            Motion::ToStep => StepRequest::To(self.step),
        })
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize, TS)]
enum Motion {
    Run,
    In,
    Over,
    Out,
    ToStep,
}

#[derive(Deserialize, TS)]
pub struct Breakpoint {
    pub path: String,
    pub line: u32,
    /// It may be empty.
    pub condition: String,
}

thread_local! {
    static FILES: RefCell<Files> = const { RefCell::new(Files(Vec::new())) };
    static EVENTS: RefCell<VecDeque<Event>> = const { RefCell::new(VecDeque::new()) };
    static STEPPINGS: RefCell<VecDeque<Stepping>> = const { RefCell::new(VecDeque::new()) };
    static IS_STOPPED: Cell<bool> = const { Cell::new(false) };
}

pub fn add_file(path: String, contents: Vec<u8>) {
    FILES.with_borrow_mut(|files| files.0.push((path, contents)));
}

pub fn take_files() -> Files {
    FILES.take()
}

pub fn add_input(Input { key, text, mouse, pc, faster, lag, stop }: Input) {
    EVENTS.with_borrow_mut(|events| {
        events.extend(key.iter().flat_map(KeyEvent::events));
        events
            .extend(text.iter().flat_map(|text| text.chars()).map(Key::typing).map(Event::Pasted));
        events.extend(mouse.map(|Mouse { x, y, buttons }| {
            Event::Mouse(MouseEvent::new((x, y), [1, 2, 4].map(|bit| buttons & bit != 0)))
        }));
        events.extend(pc.map(|pc| Event::PcSpeed(pc.into())));
        events.extend(
            faster.map(|is_up| Event::TurnPcSpeed(if is_up { Turn::Up } else { Turn::Down })),
        );
        events.extend(lag.map(|lag| Event::Lag(Duration::from_millis(lag.into()))));
    });
    if stop.is_some() {
        IS_STOPPED.set(true);
    }
}

pub fn next_event() -> Option<Event> {
    EVENTS.with_borrow_mut(VecDeque::pop_front)
}

pub fn is_stopped() -> bool {
    IS_STOPPED.get()
}

pub fn set_stepping(stepping: Stepping) {
    STEPPINGS.with_borrow_mut(|steppings| steppings.push_back(stepping));
}

pub fn next_stepping() -> Option<Stepping> {
    STEPPINGS.with_borrow_mut(VecDeque::pop_front)
}
