//! All that the WebAssembly module imports and exports.
//!
//! To pass bytes in, the page calls `reserve`, fills what that returns, and calls what takes them.
#![allow(unsafe_code)]

use super::inbox;
use super::reports::Report;
use miniserde::{Deserialize, json};
use std::cell::RefCell;

// SAFETY: `page/engine/instance.ts` gives these, with these types. Only `report` touches memory,
// and it only reads.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// The emulated time has got so far. Input comes only during this call, so a run can be
    /// repeated from the times at which it came. Says whether the engine should rest now.
    pub safe fn end_turn(milliseconds: f64, steps: f64, is_idle: bool) -> bool;

    /// Whether the engine should rest now, between two turns.
    pub safe fn needs_rest() -> bool;

    /// Whether the coming rest may be a long one, so that nothing should be kept back.
    pub safe fn wants_all() -> bool;

    /// How fast emulated time is to pass. It is 0 while the page repeats what it has seen.
    pub safe fn watched_speed() -> f64;

    /// Gives the browser its thread back, until the page resumes the run.
    pub safe fn rest(steps: f64, is_paused: bool);

    fn report(json: *const u8, json_length: usize, bytes: *const u8, length: usize);
}

thread_local! {
    static RESERVED: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

pub fn send(json: &str, bytes: &[u8]) {
    // SAFETY: both are whole slices, which the page copies before it returns.
    unsafe { report(json.as_ptr(), json.len(), bytes.as_ptr(), bytes.len()) }
}

fn reserved_json<T: Deserialize>() -> T {
    json::from_str(&String::from_utf8_lossy(&RESERVED.take()))
        .expect("the page keeps to the protocol")
}

#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    RESERVED.set(vec![0; length]);
    RESERVED.with_borrow_mut(|bytes| bytes.as_mut_ptr())
}

/// Leaves the bytes to the page for good.
#[unsafe(no_mangle)]
extern "C" fn give_away() {
    RESERVED.take().leak();
}

/// The bytes are its path, and then its contents.
#[unsafe(no_mangle)]
extern "C" fn add_file(path_length: usize) {
    let mut path = RESERVED.take();
    let contents = path.split_off(path_length);
    inbox::add_file(String::from_utf8_lossy(&path).into_owned(), contents);
}

#[unsafe(no_mangle)]
extern "C" fn add_input() {
    inbox::add_input(reserved_json());
}

#[unsafe(no_mangle)]
extern "C" fn set_stepping() {
    inbox::set_stepping(reserved_json());
}

#[unsafe(no_mangle)]
extern "C" fn perform() {
    std::panic::set_hook(Box::new(|panic| Report::Crashed(panic.to_string()).send()));
    super::perform(&reserved_json(), &inbox::take_files());
}

/// Only the build calls this, and then takes it out.
#[unsafe(no_mangle)]
extern "C" fn describe_protocol() {
    send(&super::typescript::protocol(), &[]);
}
