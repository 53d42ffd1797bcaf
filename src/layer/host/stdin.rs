//! Redirected standard input, read on a thread so that a silent pipe freezes nothing.

use crate::charset::CodePage;
use crate::script::Lines;
use crate::world::ScriptLine;
use crate::{Language, Stop};
use std::io::{self, BufReader};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

/// Time for the thread to deliver the first line, so that a script that is there counts at once.
const START_UP: Duration = Duration::from_millis(100);
/// A pipe that gives nothing for so long is taken to be one that nobody writes to.
const SILENCE: Duration = Duration::from_secs(2);

type Line = Result<String, Stop>;

#[derive(Default)]
pub struct StdinScript {
    code_page: CodePage,
    language: Language,
    /// Standard input is left unread until the program first wants input.
    lines: Option<Receiver<Line>>,
    /// A line that came during a wait.
    arrived: Option<Line>,
    has_ended: bool,
    /// How long the next line has been waited for.
    waited: Duration,
}

impl StdinScript {
    pub fn new(code_page: CodePage, language: Language) -> Self {
        Self { code_page, language, ..Self::default() }
    }

    pub fn next_line(&mut self) -> Result<ScriptLine, Stop> {
        self.wait(if self.lines.is_none() { START_UP } else { Duration::ZERO });

        match self.arrived.take() {
            Some(line) => Ok(ScriptLine::Ready(line?)),
            None if self.has_ended => Ok(ScriptLine::Ended),
            None => Ok(ScriptLine::NotYet),
        }
    }

    pub fn is_worth_waiting_for(&self) -> bool {
        self.arrived.is_none() && !self.has_ended && self.waited < SILENCE
    }

    /// Waits until the next line or the end has come, for `patience` at most.
    pub fn wait(&mut self, patience: Duration) {
        if self.arrived.is_some() {
            return;
        }
        let lines = self.lines.get_or_insert_with(|| start_reading(self.code_page, self.language));
        match lines.recv_timeout(patience) {
            Ok(line) => {
                self.arrived = Some(line);
                self.waited = Duration::ZERO;
            }
            Err(RecvTimeoutError::Timeout) => self.waited += patience,
            Err(RecvTimeoutError::Disconnected) => self.has_ended = true,
        }
    }
}

fn start_reading(code_page: CodePage, language: Language) -> Receiver<Line> {
    let (sender, receiver) = sync_channel(16);
    std::thread::spawn(move || {
        Lines::new(BufReader::new(io::stdin()), code_page, language)
            .try_for_each(|line| sender.send(line))
    });
    receiver
}
