//! What a run would leave behind if the process had to exit with no destructor running.
//! It is global, since those who exit so are a C handler and another thread.

use std::fs;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

static PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Files that are listed for as long as this lives.
pub struct Leftovers(Vec<PathBuf>);

fn all() -> MutexGuard<'static, Vec<PathBuf>> {
    PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Leftovers {
    pub fn list(paths: Vec<PathBuf>) -> Self {
        all().extend_from_slice(&paths);
        Self(paths)
    }
}

impl Drop for Leftovers {
    fn drop(&mut self) {
        all().retain(|path| !self.0.contains(path));
    }
}

/// Deletes the drafts of every [`run`](crate::run) that is going on, and gives the terminal back.
/// Call it from another thread before exiting the process, if a run does not answer
/// [`Options::interrupt`](crate::Options::interrupt).
pub fn abandon_runs() {
    for path in all().iter() {
        let _ = fs::remove_file(path);
    }
    #[cfg(feature = "terminal")]
    super::terminal::give_back();
}
