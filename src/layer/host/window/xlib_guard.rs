//! Xlib calls `exit(1)` when the server dies or the window is destroyed from outside, and to a
//! batch file 1 means cheating. minifb has no hook for that, so an `atexit` handler swaps the code.
//! This is the crate's only `unsafe`. Its state is global, since a C handler takes no argument.

use crate::Stop;
use std::ffi::c_int;
use std::io::Write;
use std::sync::{Mutex, Once};

// SAFETY: these are the C library's signatures, and neither function has a precondition.
#[allow(unsafe_code)]
unsafe extern "C" {
    safe fn atexit(handler: extern "C" fn()) -> c_int;
    safe fn _exit(code: c_int) -> !;
}

/// Set only during calls into minifb, so that any other exit keeps its own code.
static ARMED: Mutex<Option<Guard>> = Mutex::new(None);

#[derive(Clone)]
pub struct Guard {
    pub exit_code: u8,
}

impl Guard {
    pub fn new() -> Self {
        static REGISTER: Once = Once::new();
        // Elsewhere there is no Xlib, and an exit inside minifb is the user's own, as by Cmd-Q.
        if cfg!(all(unix, not(target_os = "macos"))) {
            REGISTER.call_once(|| _ = atexit(on_exit));
        }
        Self { exit_code: Stop::ERROR_CODE }
    }

    pub fn around<T>(&self, call: impl FnOnce() -> T) -> T {
        arm(Some(self.clone()));
        let result = call();
        arm(None);
        result
    }
}

fn arm(guard: Option<Guard>) -> Option<Guard> {
    std::mem::replace(&mut *ARMED.lock().ok()?, guard)
}

extern "C" fn on_exit() {
    if let Some(guard) = arm(None) {
        crate::abandon_runs();
        let _ = writeln!(std::io::stderr(), "retrobgi: the display was lost");
        _exit(guard.exit_code.into());
    }
}
