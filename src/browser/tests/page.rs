//! Stands in for `boundary.rs` in unit tests: a page that never waits, and plays a list of moves.

use super::inbox;
use miniserde::json::{self, Value};
use std::cell::RefCell;
use std::collections::VecDeque;

thread_local! {
    pub static REPORTS: RefCell<Vec<(Value, Vec<u8>)>> = const { RefCell::new(Vec::new()) };
    /// As JSON: an input for each wait for one, and a stepping for each pause.
    pub static MOVES: RefCell<VecDeque<String>> = const { RefCell::new(VecDeque::new()) };
}

fn play_next_move() {
    let text = MOVES.with_borrow_mut(VecDeque::pop_front).unwrap_or(r#"{"stop":true}"#.into());
    match json::from_str(&text) {
        Ok(stepping) => inbox::set_stepping(stepping),
        Err(_) => inbox::add_input(json::from_str(&text).unwrap()),
    }
}

pub fn end_turn(_milliseconds: f64, _steps: f64, is_idle: bool) -> bool {
    if is_idle {
        play_next_move();
    }
    false
}

pub fn needs_rest() -> bool {
    false
}

pub fn wants_all() -> bool {
    false
}

pub fn watched_speed() -> f64 {
    1.0
}

pub fn rest(_steps: f64, _is_paused: bool) {
    play_next_move();
}

pub fn send(report: &str, bytes: &[u8]) {
    REPORTS.with_borrow_mut(|all| all.push((json::from_str(report).unwrap(), bytes.into())));
}
