//! Starts a program, once its input files are read and its output files are known to be safe.

use crate::command::messages::{Failure, say, with_options};
use crate::command::outputs::Outputs;
use crate::command::real_store::UsedFiles;
use crate::command::watch::{OUT_OF_TIME, Watch};
use crate::language::Message;
use crate::pascal::notes::Note;
use retrobgi::{Machine, Mode, Options, Stop};
use std::process::ExitCode;
use std::time::Duration;

/// The exit code of every error.
pub const ERROR: u8 = 2;
/// Under `--batch`, where 2 is the program's own: a file was not found.
pub const ERROR_IN_BATCH: u8 = 125;

type Ending = Result<(), Stop>;

pub struct Launcher {
    pub options: Options,
    /// Whether `--mode all` was given.
    pub is_side_by_side: bool,
    pub watch: Watch,
    pub used_files: UsedFiles,
    error_code: u8,
    /// For each adapter's caption, under `--mode all`.
    pub remark: Box<dyn Fn(Mode) -> String>,
    /// It is said once the run is sure to start.
    pub first_note: Option<Note>,
}

impl Launcher {
    pub fn new(options: Options, time_limit: Option<Duration>, error_code: u8) -> Self {
        Self {
            watch: Watch::start(&options, time_limit),
            options,
            is_side_by_side: false,
            used_files: UsedFiles::default(),
            error_code,
            remark: Box::new(|_| String::new()),
            first_note: None,
        }
    }

    pub fn say(&self, message: &Message) {
        say(message, self.options.language);
    }

    /// On one adapter or on all.
    pub fn launch(
        mut self,
        name: &str,
        program: impl Fn(&mut Machine) -> Result<(), Stop> + Sync,
    ) -> Result<ExitCode, Failure> {
        if !self.is_side_by_side {
            return self.launch_alone(name, program);
        }
        let conclude = self.prepare(name)?;
        let program = |pc: &mut Machine| conclude(program(pc), pc);
        Ok(self.exit_code_for(retrobgi::run_side_by_side(&self.options, &self.remark, program)))
    }

    pub fn launch_alone(
        mut self,
        name: &str,
        program: impl FnOnce(&mut Machine) -> Result<(), Stop>,
    ) -> Result<ExitCode, Failure> {
        let conclude = self.prepare(name)?;
        Ok(self.exit_code_for(retrobgi::run(&self.options, |pc| conclude(program(pc), pc))))
    }

    /// Returns what a program's ending has to pass through.
    fn prepare(
        &mut self,
        name: &str,
    ) -> Result<impl Fn(Ending, &Machine) -> Ending + use<>, Failure> {
        let outputs = Outputs::of(&self.options);
        outputs.check(&self.used_files.all(), self.options.language)?;
        if let Some(note) = &self.first_note {
            self.say(&with_options(note));
        }
        self.watch.stop_in_good_order();
        self.options.title = format!("retrobgi {name}");

        let (used_files, watch) = (self.used_files.clone(), self.watch.clone());
        Ok(move |ending, pc: &Machine| {
            // An error keeps every old file as it is.
            let clash = outputs.check_against(&used_files.all());
            clash.map_err(|failure| Stop::Error(failure.message.text_in(pc.language())))?;

            if let Err(Stop::Halt(code)) = ending {
                watch.remember_own_code(code);
            }
            ending
        })
    }

    /// The library knows neither the time limit nor `--batch`.
    fn exit_code_for(&self, code: ExitCode) -> ExitCode {
        if self.watch.own_code().is_some() {
            return code;
        }
        if code == Stop::Interrupted.exit_code().into()
            && let Some(note) = self.watch.note_on_time_limit()
        {
            self.say(&note);
            return OUT_OF_TIME.into();
        }
        if code == ERROR.into() { self.error_code.into() } else { code }
    }
}
