//! The request to stop that a signal makes, and output that gives way to it.

use crate::Stop;
use crate::charset::printable;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

/// After an interrupt, how long a write may take before it counts as stuck.
const GRACE: Duration = Duration::from_millis(300);

#[derive(Clone, Default)]
pub struct Interrupt(pub Arc<AtomicBool>);

impl Interrupt {
    pub fn check(&self) -> Result<(), Stop> {
        if self.0.load(Ordering::Relaxed) { Err(Stop::Interrupted) } else { Ok(()) }
    }

    /// Opens an existing file. A pipe that nobody reads would block for ever, so a thread does it.
    pub fn open_for_writing(&self, path: &Path) -> io::Result<File> {
        let path = path.to_owned();
        let (sender, opened) = channel();
        std::thread::Builder::new()
            .spawn(move || sender.send(File::options().write(true).open(path)))?;
        self.wait_for(&opened)
    }

    /// A line on standard error. If that is closed too there is nobody to tell.
    pub fn say(&self, message: impl AsRef<str>) {
        let line = format!("retrobgi: {}\n", printable(message.as_ref()));
        let _ = InterruptibleWriter::new(io::stderr(), self).write_all(line.as_bytes());
    }

    /// Waits for a thread's result. If the run is interrupted, a thread that is stuck is left behind.
    fn wait_for<T>(&self, results: &Receiver<io::Result<T>>) -> io::Result<T> {
        loop {
            match results.recv_timeout(GRACE) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Timeout) if self.check().is_ok() => {}
                Err(_) => return Err(io::Error::other(Stop::Interrupted)),
            }
        }
    }
}

/// Writes to a pipe, a terminal or a device in such a way that an interrupt ends a stuck write.
/// One thread does all of its writing.
pub struct InterruptibleWriter {
    chunks: Sender<Vec<u8>>,
    results: Receiver<io::Result<()>>,
    interrupt: Interrupt,
}

impl InterruptibleWriter {
    pub fn new(mut target: impl Write + Send + 'static, interrupt: &Interrupt) -> Self {
        let (chunks, chunks_to_write) = channel::<Vec<u8>>();
        let (finished, results) = channel();

        // If the thread cannot start, its channels close, and every write fails.
        let _ = std::thread::Builder::new().spawn(move || {
            for chunk in chunks_to_write {
                let _ = finished.send(target.write_all(&chunk).and_then(|()| target.flush()));
            }
        });
        Self { chunks, results, interrupt: interrupt.clone() }
    }
}

impl Write for InterruptibleWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.chunks.send(bytes.to_vec()).map_err(|_| io::ErrorKind::BrokenPipe)?;
        self.interrupt.wait_for(&self.results)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
