//! One run from start to exit code: open everything, run the program, report, save, hold.

use crate::devices::KeyMode;
use crate::host::{
    Console, Host, Interrupt, InterruptibleWriter, Leftovers, OutputFile, Page, Recorder,
    SoundRecorder, StdinScript, Transcript, open_display, write_screenshot,
};
use crate::video::Scrollback;
use crate::world::{Activity, Typist};
use crate::{Display, Input, Key, Machine, Options, Stop};
use std::cell::RefCell;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::rc::Rc;
use std::time::{Duration, Instant};

/// How a program, or a part of a run, came to its end.
type Ending = Result<(), Stop>;

/// Runs `program` on a fresh [`Machine`], holds its last screen until Enter, and returns the exit
/// code for `main`. Errors are printed to standard error. Call it from the main thread.
///
/// Redirected standard input is a script that the keyboard calls read, a line for each thing asked.
pub fn run(options: &Options, program: impl FnOnce(&mut Machine) -> Result<(), Stop>) -> ExitCode {
    let interrupt = Interrupt(options.interrupt.clone());
    let mut run = match Run::open(options, &interrupt) {
        Ok(run) => run,
        Err(stop) => return conclude(Err(stop), Ok(()), &interrupt),
    };

    let ending = program(&mut run.pc).and_then(|()| run.pc.tick());
    let closing = run.close(&ending);
    conclude(ending, closing, &interrupt)
}

/// Decides whether the program's ending or that of the closing counts, and reports an error.
fn conclude(ending: Ending, closing: Ending, interrupt: &Interrupt) -> ExitCode {
    if let Err(Stop::Halt(code)) = ending {
        if let Err(Stop::Error(message)) = closing {
            interrupt.say(message);
        }
        return code.into();
    }

    let has_failed = matches!(ending, Err(Stop::Error(_)));
    let decisive = if has_failed || closing.is_ok() { ending } else { closing };
    match decisive {
        Ok(()) => ExitCode::SUCCESS,
        // A write that a signal cut short is no error of its own.
        Err(Stop::Error(_)) if interrupt.check().is_err() => Stop::Interrupted.exit_code().into(),
        Err(Stop::Error(message)) => {
            interrupt.say(message);
            Stop::ERROR_CODE.into()
        }
        Err(stop) => stop.exit_code().into(),
    }
}

struct Run<'a> {
    pc: Machine,
    host: Rc<RefCell<Host>>,
    options: &'a Options,
    interrupt: &'a Interrupt,
    /// The one that opened: never `Auto`.
    display: Display,
    screenshot: Option<OutputFile>,
    _leftovers: Leftovers,
}

impl<'a> Run<'a> {
    fn open(options: &'a Options, interrupt: &'a Interrupt) -> Result<Self, Stop> {
        let create = |path: &Option<PathBuf>| {
            path.as_ref()
                .map(|path| OutputFile::create(path, options.language.phrases(), interrupt))
                .transpose()
        };
        let screenshot = create(&options.screenshot)?;
        let recording = create(&options.record)?;
        let sound = create(&options.record_sound)?;
        let page = create(&options.page)?;
        let transcript = create(&options.transcript)?;
        let files = [&screenshot, &recording, &sound, &page, &transcript].into_iter().flatten();
        let drafts = files.filter_map(OutputFile::draft);
        let _leftovers = Leftovers::list(drafts.collect());

        let recorder = recording.map(|file| Recorder::new(file, options)).transpose()?;
        let sound_recorder = sound.map(|file| SoundRecorder::new(file, options)).transpose()?;
        let (display, monitor) = open_display(options, interrupt)?;
        let has_script = display == Display::None || !io::stdin().is_terminal();
        let host = Rc::new(RefCell::new(Host {
            console: monitor.map(|monitor| Console::new(monitor, options)),
            script: has_script.then(|| StdinScript::new(options.code_page, options.language)),
            recorder,
            sound_recorder,
            page: page.map(|file| Page::new(file, options)),
            transcript: transcript.map(Transcript::new),
            shows_panel: options.panel,
            usual_panel_room: options.panel_room(),
            interrupt: interrupt.clone(),
            prompts: has_script && io::stdin().is_terminal(),
            started: Instant::now(),
        }));

        let pc = Machine::new(options, Box::new(host.clone()));
        Ok(Self { pc, host, options, interrupt, display, screenshot, _leftovers })
    }

    fn close(mut self, ending: &Ending) -> Ending {
        if let Some(console) = &mut self.host.borrow_mut().console {
            let notes = console.take_notes(&self.pc.hardware.output());
            self.pc.notes.extend(notes);
        }
        self.note_what_is_missing();
        let saved = self.print_and_save(ending);

        let exit_code = match (ending, &saved) {
            (Err(stop), _) | (_, Err(stop)) => stop.exit_code(),
            _ => 0,
        };
        let has_finished = matches!(ending, Ok(()) | Err(Stop::Halt(_)));
        let held = self.show_last(exit_code, self.options.wait && has_finished && saved.is_ok());

        // Only a terminal that has been given back can be printed on. One that is gone cannot.
        if self.display == Display::Terminal {
            self.host.borrow_mut().console = None;
            let _ = self.print();
        }
        saved.and(held)
    }

    fn note_what_is_missing(&mut self) {
        let phrases = self.options.language.phrases();
        let screen = &self.pc.hardware.screen;
        if screen.scrollback.as_ref().is_some_and(|scrollback| scrollback.is_cut) {
            self.pc.notes.push((phrases.scrollback_is_cut)(Scrollback::MAX_BYTES >> 20));
        }
        if screen.graphics.is_some() && self.options.is_screenshot_text() {
            self.pc.notes.push(phrases.screenshot_has_no_text.into());
        }
    }

    /// An error never replaces the user's old files, so all that can fail comes before that.
    fn print_and_save(&mut self, ending: &Ending) -> Ending {
        let files = self.write_files(ending);
        let printed = if self.display == Display::Terminal { Ok(()) } else { self.print() };
        let files = files?;

        let was_interrupted = self.interrupt.check().is_err();
        if printed.is_ok() || was_interrupted {
            for file in files {
                file.commit()?;
            }
        }
        printed
    }

    /// Finishes the drafts of all files. A failed run drops them instead.
    fn write_files(&mut self, ending: &Ending) -> Result<Vec<OutputFile>, Stop> {
        let recorder = self.host.borrow_mut().recorder.take();
        let sound_recorder = self.host.borrow_mut().sound_recorder.take();
        let page = self.host.borrow_mut().page.take();
        let transcript = self.host.borrow_mut().transcript.take();
        let screenshot = self.screenshot.take();
        let mut files = Vec::new();
        if let Err(Stop::Error(_)) = ending {
            return Ok(files);
        }

        if let Some(transcript) = transcript {
            self.pc.notes.extend(transcript.note_if_cut());
            files.push(transcript.finish()?);
        }
        if let Some(recorder) = sound_recorder {
            self.pc.notes.extend(recorder.note_if_cut());
            files.push(recorder.finish()?);
        }
        if let Some(page) = page {
            let (file, note) = page.finish(&self.pc.hardware.output())?;
            self.pc.notes.extend(note);
            files.push(file);
        }
        let output = self.pc.hardware.output();
        if let Some(recorder) = recorder {
            files.push(recorder.finish(&output)?);
        }
        if let Some(file) = screenshot {
            files.push(write_screenshot(file, output.screen, self.options)?);
        }
        Ok(files)
    }

    /// Shows the last screen and, if asked to `hold` it for a person, waits for Enter.
    /// The run has ended with `exit_code`, which the loss of the display no longer changes.
    fn show_last(&mut self, exit_code: u8, hold: bool) -> Ending {
        let hardware = &mut self.pc.hardware;
        let has_viewer =
            hardware.world.typist() == Typist::Keys && !hardware.keyboard.script.gave_last_input;
        hardware.keyboard.mode = KeyMode::Typing;

        if let Some(console) = &mut self.host.borrow_mut().console {
            console.monitor.outcome_stands(exit_code);
            if !(hold && has_viewer) {
                let _ = console.show(&hardware.output());
            }
        }
        if !(hold && has_viewer) {
            return Ok(());
        }

        hardware.caption.is_held = true;
        hardware.clock.limit = None;
        hardware.show(Activity::Running(Duration::ZERO))?;
        while !matches!(hardware.read_input()?, Input::Key(Key::Enter) | Input::Line(_)) {}
        Ok(())
    }

    fn print(&self) -> Ending {
        let printed = if self.options.prints_results { self.print_results() } else { Ok(()) };
        for note in &self.pc.notes {
            self.interrupt.say(note);
        }
        let phrases = self.options.language.phrases();
        printed
            .map_err(|error| Stop::Error((phrases.cannot_write)(phrases.standard_output, &error)))
    }

    fn print_results(&self) -> io::Result<()> {
        let stdout = InterruptibleWriter::new(io::stdout(), self.interrupt);
        let mut out = BufWriter::with_capacity(1 << 18, stdout);
        self.pc.write_results(&mut out)?;
        out.flush()
    }
}
