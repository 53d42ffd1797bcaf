//! Standard input and output under `--batch`. A thread serves each, so that a pipe which is stuck
//! cannot keep the run from stopping.

use crate::language::{sentence, translate};
use crate::pascal::calls::batch::Streams;
use crate::pascal::notes::Note;
use retrobgi::charset::{Content, without_mark};
use retrobgi::{Language, Stop};
use std::io::{self, BufRead, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

/// How often a wait looks for an interrupt.
const GLANCE: Duration = Duration::from_millis(50);
/// A longer line is passed on in pieces, and so much output may wait for its pipe.
const PIECE: usize = 1 << 16;

type Line = io::Result<Vec<u8>>;

pub struct StandardStreams {
    /// Standard input is left unread until the program first wants it.
    lines: Option<Receiver<Line>>,
    outbox: Arc<Outbox>,
    interrupt: Arc<AtomicBool>,
    language: Language,
}

#[derive(Default)]
struct Outbox {
    state: Mutex<Unsent>,
    has_changed: Condvar,
}

#[derive(Default)]
struct Unsent {
    text: String,
    is_sending: bool,
    failure: Option<String>,
}

impl StandardStreams {
    pub fn open(interrupt: Arc<AtomicBool>, language: Language) -> Self {
        let outbox = Arc::<Outbox>::default();
        let for_thread = outbox.clone();
        thread::spawn(move || for_thread.send_all());
        Self { lines: None, outbox, interrupt, language }
    }

    fn check_interrupt(&self) -> Result<(), Stop> {
        if self.interrupt.load(Ordering::Relaxed) { Err(Stop::Interrupted) } else { Ok(()) }
    }

    fn wait_until(&self, is_ready: fn(&Unsent) -> bool) -> Result<MutexGuard<'_, Unsent>, Stop> {
        let mut unsent = self.outbox.lock();
        loop {
            if let Some(cause) = &unsent.failure {
                return Err(Stop::Error(translate!(
                    self.language,
                    CannotWrite,
                    sentence!(StandardOutput),
                    cause
                )));
            }
            if is_ready(&unsent) {
                return Ok(unsent);
            }

            let waited = self.outbox.has_changed.wait_timeout(unsent, GLANCE);
            let (changed, timeout) = waited.unwrap_or_else(PoisonError::into_inner);
            if timeout.timed_out() {
                self.check_interrupt()?;
            }
            unsent = changed;
        }
    }
}

impl Streams for StandardStreams {
    fn read(&mut self) -> Result<Vec<u8>, Stop> {
        loop {
            match self.lines.get_or_insert_with(start_reading).recv_timeout(GLANCE) {
                Ok(line) => {
                    return line.map_err(|cause| {
                        Stop::Error(translate!(
                            self.language,
                            CannotReadInput,
                            Note::of_error(&cause).message
                        ))
                    });
                }
                Err(RecvTimeoutError::Disconnected) => return Ok(Vec::new()),
                Err(RecvTimeoutError::Timeout) => self.check_interrupt()?,
            }
        }
    }

    fn write(&mut self, text: &str) -> Result<(), Stop> {
        let mut unsent = self.wait_until(|unsent| unsent.text.len() < PIECE)?;
        if unsent.text.is_empty() && !unsent.is_sending {
            self.outbox.has_changed.notify_all();
        }
        unsent.text += text;
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Stop> {
        self.wait_until(|unsent| unsent.text.is_empty() && !unsent.is_sending).map(drop)
    }
}

impl Outbox {
    fn lock(&self) -> MutexGuard<'_, Unsent> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn send_all(&self) {
        loop {
            let waited = self.has_changed.wait_while(self.lock(), |unsent| unsent.text.is_empty());
            let mut unsent = waited.unwrap_or_else(PoisonError::into_inner);
            let text = std::mem::take(&mut unsent.text);
            unsent.is_sending = true;
            drop(unsent);

            let sent = io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush());
            let mut unsent = self.lock();
            unsent.is_sending = false;
            unsent.failure = unsent.failure.take().or(sent.err().map(|cause| cause.to_string()));
            self.has_changed.notify_all();
        }
    }
}

fn start_reading() -> Receiver<Line> {
    let (sender, receiver) = sync_channel(256);
    thread::spawn(move || {
        if let Err(error) = read_lines(&sender) {
            let _ = sender.send(Err(error));
        }
    });
    receiver
}

fn read_lines(sender: &SyncSender<Line>) -> io::Result<()> {
    let mut input = without_mark(io::stdin().lock(), Content::Unknown);
    loop {
        let mut line = Vec::new();
        input.by_ref().take(PIECE as u64).read_until(b'\n', &mut line)?;

        // A piece must not end inside a character of UTF-8, which has up to three more bytes.
        while (PIECE..PIECE + 3).contains(&line.len())
            && let Some(&next @ 0x80..0xC0) = input.fill_buf()?.first()
        {
            line.push(next);
            input.consume(1);
        }
        if line.is_empty() || sender.send(Ok(line)).is_err() {
            return Ok(());
        }
    }
}
