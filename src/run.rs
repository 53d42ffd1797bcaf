//! One run from start to exit code: open everything, run the program, report, save, hold.

use crate::host::{
    Console, Host, Interrupt, Outlet, OutputFile, Recorder, Script, cannot_write, open_display,
    write_png,
};
use crate::{Display, Machine, Options, Stop};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

/// Runs `program` on a fresh [`Machine`], holds its last screen until Enter, and returns the exit
/// code for `main`. Errors are printed to standard error. Call it from the main thread.
///
/// Redirected standard input is a script that the keyboard calls read, a line for each thing asked.
pub fn run(options: &Options, program: impl FnOnce(&mut Machine) -> Result<(), Stop>) -> ExitCode {
    let interrupt = Interrupt(options.interrupt.clone());
    let (ending, afterwards) = match Session::open(options, &interrupt) {
        Ok(mut session) => {
            let ending = program(&mut session.pc).and_then(|()| session.pc.tick());
            let afterwards = session.close(&ending);
            (ending, afterwards)
        }
        Err(stop) => (Err(stop), Ok(())),
    };
    let stop = match (ending, afterwards) {
        (Err(Stop::Halt(code)), afterwards) => {
            if let Err(Stop::Error(message)) = afterwards {
                interrupt.say(message);
            }
            Stop::Halt(code)
        }
        // A write that a signal cut short is no error of its own.
        (Err(Stop::Error(_)), _) | (_, Err(Stop::Error(_))) if interrupt.check().is_err() => {
            Stop::Interrupted
        }
        (Err(stop @ Stop::Error(_)), _) | (_, Err(stop)) | (Err(stop), Ok(())) => stop,
        (Ok(()), Ok(())) => return ExitCode::SUCCESS,
    };
    if let Stop::Error(message) = &stop {
        interrupt.say(message);
    }
    stop.exit_code().into()
}

struct Session<'a> {
    pc: Machine,
    options: &'a Options,
    /// The one that opened: never `Auto`.
    display: Display,
    screenshot: Option<OutputFile>,
}

impl<'a> Session<'a> {
    fn open(options: &'a Options, interrupt: &Interrupt) -> Result<Self, Stop> {
        let create = |path: &Option<PathBuf>| {
            path.as_ref().map(|path| OutputFile::create(path, interrupt)).transpose()
        };
        let (screenshot, record) = (create(&options.screenshot)?, create(&options.record)?);
        let drafts: Vec<_> =
            screenshot.iter().chain(&record).filter_map(OutputFile::draft).collect();
        let mut host = Host::default();
        host.interrupt = interrupt.clone();
        host.words.panel = options.panel.then(Vec::new);
        host.recorder = record.map(|file| Recorder::new(file, options)).transpose()?;
        let (display, monitor) = open_display(options, &drafts, interrupt)?;
        host.console = monitor.map(|monitor| Console::new(monitor, options));
        if display == Display::None || !io::stdin().is_terminal() {
            host.script = Script::new(io::stdin());
            host.prompts = io::stdin().is_terminal();
        }
        Ok(Self { pc: Machine::new(options, host), options, display, screenshot })
    }

    /// An error never replaces the user's old files, so all that can fail comes before that.
    fn close(mut self, ending: &Result<(), Stop>) -> Result<(), Stop> {
        let pictures = self.write_pictures(ending);
        let in_terminal = self.display == Display::Terminal;
        let printed = if in_terminal { Ok(()) } else { self.print() };
        let was_interrupted = self.pc.host.interrupt.check().is_err();
        let saved = pictures.and_then(|files| match printed {
            Err(error) if !was_interrupted => Err(error),
            _ => files.into_iter().try_for_each(OutputFile::commit).and(printed),
        });
        let has_finished = matches!(ending, Ok(()) | Err(Stop::Halt(_)));
        let code = ending.as_ref().and(saved.as_ref()).err().map_or(0, Stop::exit_code);
        let hold = self.options.wait && has_finished && saved.is_ok();
        let held = self.pc.host.show_last(&self.pc.screen, code, hold);
        if in_terminal {
            // Only a terminal that has been given back can be printed on. One that is gone cannot.
            self.pc.host.console = None;
            let _ = self.print();
        }
        saved.and(held)
    }

    /// Finishes the drafts of both pictures. A failed run drops them instead.
    fn write_pictures(&mut self, ending: &Result<(), Stop>) -> Result<Vec<OutputFile>, Stop> {
        let (recorder, screenshot) = (self.pc.host.recorder.take(), self.screenshot.take());
        if let Err(Stop::Error(_)) = ending {
            return Ok(Vec::new());
        }
        let (screen, words) = (&self.pc.screen, &self.pc.host.words);
        let gif = recorder.map(|recorder| recorder.finish(screen, words)).transpose()?;
        let png = screenshot.map(|file| write_png(file, screen, self.options)).transpose()?;
        Ok(gif.into_iter().chain(png).collect())
    }

    /// The last screen if it is text, the program's results, and its notes.
    fn print(&self) -> Result<(), Stop> {
        let Machine { screen, host, results, notes, .. } = &self.pc;
        let mut out = BufWriter::with_capacity(1 << 18, Outlet::new(io::stdout(), &host.interrupt));
        let text = if screen.graphics.is_none() { screen.text.to_unicode() } else { String::new() };
        let printed = (out.write_all(text.as_bytes()))
            .and_then(|()| results.iter().try_for_each(|line| writeln!(out, "{line}")))
            .and_then(|()| out.flush());
        notes.iter().for_each(|note| host.interrupt.say(note));
        printed.map_err(|error| cannot_write("standard output", error))
    }
}
