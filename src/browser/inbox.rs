//! What the page has sent, until the engine takes it.

use super::keys::KeyEvent;
use miniserde::Deserialize;
use retrobgi::stage::Signal;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

pub type Files = Vec<(PathBuf, Vec<u8>)>;

/// One of its fields is given.
#[derive(Deserialize)]
pub struct Input {
    key: Option<KeyEvent>,
    text: Option<String>,
    mouse: Option<Mouse>,
    /// 0 stands for the usual speed.
    cycles: Option<u32>,
    /// In milliseconds.
    lag: Option<u32>,
    stop: Option<bool>,
}

#[derive(Deserialize)]
struct Mouse {
    x: f32,
    y: f32,
    /// From the low bit: the left, the right and the middle one.
    buttons: u8,
}

/// Where a program that is debugged is to pause next.
#[derive(Deserialize)]
pub struct Aim {
    /// With none, only the breakpoints have changed.
    pub motion: Option<Motion>,
    /// For [`Motion::ToStep`].
    pub step: u64,
    pub breakpoints: Vec<Breakpoint>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub enum Motion {
    Run,
    In,
    Over,
    Out,
    ToStep,
}

#[derive(Deserialize)]
pub struct Breakpoint {
    pub path: String,
    pub line: u32,
}

thread_local! {
    static FILES: RefCell<Files> = const { RefCell::new(Vec::new()) };
    static SIGNALS: RefCell<VecDeque<Signal>> = const { RefCell::new(VecDeque::new()) };
    static AIMS: RefCell<VecDeque<Aim>> = const { RefCell::new(VecDeque::new()) };
    static IS_STOPPED: Cell<bool> = const { Cell::new(false) };
}

pub fn add_file(path: PathBuf, contents: Vec<u8>) {
    FILES.with_borrow_mut(|files| files.push((path, contents)));
}

pub fn take_files() -> Files {
    FILES.take()
}

pub fn add_input(Input { key, text, mouse, cycles, lag, stop }: Input) {
    SIGNALS.with_borrow_mut(|signals| {
        signals.extend(key.iter().flat_map(KeyEvent::signals));
        signals.extend(text.iter().flat_map(|text| text.chars()).map(Signal::Typed));
        signals.extend(mouse.map(|Mouse { x, y, buttons }| Signal::Mouse {
            place: (x, y),
            buttons: [1, 2, 4].map(|bit| buttons & bit != 0),
        }));
        signals.extend(cycles.map(|cycles| Signal::Cycles(NonZeroU32::new(cycles))));
        signals.extend(lag.map(|lag| Signal::Lag(Duration::from_millis(lag.into()))));
    });
    if stop.is_some() {
        IS_STOPPED.set(true);
    }
}

pub fn next_signal() -> Option<Signal> {
    SIGNALS.with_borrow_mut(VecDeque::pop_front)
}

pub fn is_stopped() -> bool {
    IS_STOPPED.get()
}

pub fn set_aim(aim: Aim) {
    AIMS.with_borrow_mut(|aims| aims.push_back(aim));
}

pub fn next_aim() -> Option<Aim> {
    AIMS.with_borrow_mut(VecDeque::pop_front)
}
