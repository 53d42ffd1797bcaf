//! Signals, all of which end a run with the exit code of Ctrl-C.

use retrobgi::{Options, Stop};
use signal_hook::consts::signal;
use signal_hook::flag;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub struct Signals {
    /// While this is set a signal exits at once, even from a read that is stuck.
    nothing_to_save: Arc<AtomicBool>,
}

impl Signals {
    pub fn catch(options: &Options) -> Self {
        let nothing_to_save = Arc::new(AtomicBool::new(true));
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
            let _ = flag::register_conditional_shutdown(number, code, nothing_to_save.clone());
            let _ = flag::register(number, options.interrupt.clone());
        }
        Self { nothing_to_save }
    }

    /// From now on a signal only sets [`Options::interrupt`], so that the run stops in good order,
    /// with its files saved and the terminal restored.
    pub fn stop_in_good_order(&self) {
        self.nothing_to_save.store(false, Ordering::SeqCst);
    }
}
