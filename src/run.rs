//! One run from start to exit code: open everything, run the program, save, report, hold.

use crate::host::{Console, Host, OutputFile, Recorder, Script, cannot_write, say, write_png};
use crate::{Display, Machine, Options, Stop};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::process::ExitCode;

/// Runs `program` on a fresh [`Machine`], holds its last screen until Enter, and returns the exit
/// code for `main`. Errors are printed to standard error. Call it from the main thread.
///
/// Redirected standard input is a script that the keyboard calls read, a line for each thing asked.
pub fn run(options: &Options, program: impl FnOnce(&mut Machine) -> Result<(), Stop>) -> ExitCode {
    let mut session = match Session::open(options) {
        Ok(session) => session,
        Err(stop) => return exit(&Err(stop)),
    };
    let ending = program(&mut session.pc).and_then(|()| session.pc.tick());
    let saved = session.save(&ending);
    let hold = options.wait && saved.is_ok() && matches!(ending, Ok(()) | Err(Stop::Halt(_)));
    if let (Err(Stop::Halt(code)), Some(console)) = (&ending, &mut session.pc.host.console) {
        console.monitor.outcome_stands(*code);
    }
    let afterwards = saved.and(session.close(hold));
    match ending {
        Err(Stop::Halt(code)) => {
            exit(&afterwards);
            code.into()
        }
        Err(Stop::Error(_)) => exit(&ending),
        _ => exit(&afterwards.and(ending)),
    }
}

/// Prints the error, if it is one, and gives the exit code.
fn exit(ending: &Result<(), Stop>) -> ExitCode {
    if let Err(Stop::Error(message)) = ending {
        say(message);
    }
    ending.as_ref().err().map_or(0, Stop::exit_code).into()
}

struct Session {
    pc: Machine,
    /// The one that opened: never `Auto`.
    display: Display,
    screenshot: Option<OutputFile>,
}

impl Session {
    fn open(options: &Options) -> Result<Self, Stop> {
        let create = |path: &Option<_>| path.clone().map(OutputFile::create).transpose();
        let (screenshot, record) = (create(&options.screenshot)?, create(&options.record)?);
        let unfinished = screenshot.iter().chain(&record).filter_map(OutputFile::draft).collect();
        let mut host = Host::default();
        host.interrupt = options.interrupt.clone();
        host.recorder = record.map(|file| Recorder::new(file, options.speed)).transpose()?;
        let display;
        (display, host.console) = Console::open(options, unfinished)?;
        if display == Display::None || !io::stdin().is_terminal() {
            host.script = Script::new(io::stdin());
            host.prompts = io::stdin().is_terminal();
        }
        Ok(Self { pc: Machine::new(options, host), display, screenshot })
    }

    /// Writes both pictures before replacing either file. A failed run drops them instead.
    fn save(&mut self, ending: &Result<(), Stop>) -> Result<(), Stop> {
        let (recorder, screenshot) = (self.pc.host.recorder.take(), self.screenshot.take());
        if let Err(Stop::Error(_)) = ending {
            return Ok(());
        }
        let screen = &self.pc.screen;
        let gif = recorder.map(|recorder| recorder.finish(screen)).transpose()?;
        let png = screenshot.map(|file| write_png(file, screen)).transpose()?;
        gif.into_iter().chain(png).try_for_each(OutputFile::commit)
    }

    fn close(mut self, hold: bool) -> Result<(), Stop> {
        let pc = &mut self.pc;
        if self.display == Display::Window {
            pc.notes.drain(..).for_each(say);
            return pc.host.show_last(&pc.screen, hold);
        }
        let held = pc.host.show_last(&pc.screen, hold);
        // Dropping the console gives the terminal back, and only then can anything be printed.
        pc.host.console = None;
        let printed = print_results(pc).map_err(|error| cannot_write("standard output", error));
        pc.notes.drain(..).for_each(say);
        held.and(printed)
    }
}

fn print_results(pc: &Machine) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    if pc.screen.graphics.is_none() {
        out.write_all(pc.screen.text.to_unicode().as_bytes())?;
    }
    pc.results.iter().try_for_each(|line| writeln!(out, "{line}"))?;
    out.flush()
}
