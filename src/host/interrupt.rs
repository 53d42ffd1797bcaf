//! The request to stop that a signal makes, and output that gives way to it.

use crate::Stop;
use crate::charset::printable;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// After an interrupt, how long a write may take before it counts as stuck.
const GRACE: Duration = Duration::from_millis(300);

#[derive(Clone, Default)]
pub struct Interrupt(pub Arc<AtomicBool>);

impl Interrupt {
    pub fn check(&self) -> Result<(), Stop> {
        if self.0.load(Ordering::Relaxed) { Err(Stop::Interrupted) } else { Ok(()) }
    }

    /// Does something that may block for ever, such as opening a pipe that nobody reads.
    /// It runs on a thread of its own, which is left behind if the run is interrupted.
    pub fn unless_stuck<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> io::Result<T> + Send + 'static,
    ) -> io::Result<T> {
        let (sender, receiver) = channel();
        std::thread::Builder::new().spawn(move || sender.send(work()))?;
        loop {
            match receiver.recv_timeout(GRACE) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Timeout) if self.check().is_ok() => {}
                Err(_) => return Err(io::Error::other(Stop::Interrupted)),
            }
        }
    }

    /// A line on standard error. If that is closed too there is nobody to tell.
    pub fn say(&self, message: impl AsRef<str>) {
        let line = format!("retrobgi: {}\n", printable(message.as_ref()));
        let _ = Outlet::new(io::stderr(), self).write_all(line.as_bytes());
    }
}

/// Writes to a pipe, a terminal or a device in such a way that an interrupt ends a stuck write.
pub struct Outlet {
    target: Arc<Mutex<dyn Write + Send>>,
    interrupt: Interrupt,
}

impl Outlet {
    pub fn new(target: impl Write + Send + 'static, interrupt: &Interrupt) -> Self {
        Self { target: Arc::new(Mutex::new(target)), interrupt: interrupt.clone() }
    }
}

impl Write for Outlet {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (target, bytes) = (self.target.clone(), bytes.to_vec());
        self.interrupt.unless_stuck(move || {
            let mut target = target.lock().map_err(|_| io::ErrorKind::BrokenPipe)?;
            target.write_all(&bytes).and_then(|()| target.flush()).map(|()| bytes.len())
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
