//! Redirected standard input, read on a thread so that a silent pipe freezes nothing.

use crate::Stop;
use crate::input::script_lines;
use std::io::{BufReader, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

/// Time for the thread to deliver the first line, so that a script that is there counts at once.
const START_UP: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Script {
    /// Left unread until the program first wants input.
    source: Option<Box<dyn Read + Send>>,
    lines: Option<Receiver<Result<String, String>>>,
    pub lines_read: usize,
    pub ended: bool,
}

impl Script {
    pub fn new(source: impl Read + Send + 'static) -> Self {
        Self { source: Some(Box::new(source)), ..Self::default() }
    }

    /// The next line, if one comes within `patience`.
    pub fn next_line(&mut self, mut patience: Duration) -> Result<Option<String>, Stop> {
        if let Some(source) = self.source.take() {
            let (sender, receiver) = sync_channel(16);
            let lines = move || script_lines(BufReader::new(source));
            std::thread::spawn(move || lines().try_for_each(|line| sender.send(line)));
            (self.lines, patience) = (Some(receiver), START_UP);
        }
        match self.lines.as_ref().map(|lines| lines.recv_timeout(patience)) {
            Some(Ok(line)) => {
                self.lines_read += 1;
                let place =
                    |cause| Stop::Error(format!("script line {}: {cause}", self.lines_read));
                return line.map(Some).map_err(place);
            }
            Some(Err(RecvTimeoutError::Timeout)) => {}
            Some(Err(RecvTimeoutError::Disconnected)) | None => self.ended = true,
        }
        Ok(None)
    }
}
