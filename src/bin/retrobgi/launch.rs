//! Starts a program, once its input files are read and its output files are known to be safe.

use crate::alphabet::{Alphabet, Letters};
use crate::messages::{Failure, say};
use crate::signals::Signals;
use retrobgi::{Machine, Options, Stop};
use same_file::Handle;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

pub struct Launcher {
    pub options: Options,
    pub signals: Signals,
    /// The files that the run reads.
    pub inputs: Vec<PathBuf>,
    /// A file that it writes, beside those in the options.
    pub transcript: Option<PathBuf>,
    lost_letters: Option<String>,
}

impl Launcher {
    pub fn new(options: Options) -> Self {
        Self {
            signals: Signals::catch(&options),
            options,
            inputs: Vec::new(),
            transcript: None,
            lost_letters: None,
        }
    }

    /// Reads sources in the `chosen` alphabet, and gives the screen theirs. With none chosen it
    /// finds the one that fits their strings, which may take a second reading.
    pub fn read_sources<T>(
        &mut self,
        chosen: Option<Alphabet>,
        mut read: impl FnMut(Alphabet) -> (T, Letters),
    ) -> T {
        let first_try = chosen.unwrap_or_default();
        let (mut sources, mut letters) = read(first_try);
        let alphabet = chosen.unwrap_or_else(|| letters.best_alphabet());
        if alphabet != first_try {
            (sources, letters) = read(alphabet);
        }

        self.options.code_page = alphabet.screen();
        self.lost_letters = letters.note_on_losses(alphabet);
        sources
    }

    pub fn launch(
        mut self,
        name: &str,
        program: impl FnOnce(&mut Machine) -> Result<(), Stop>,
    ) -> Result<ExitCode, Failure> {
        self.check_outputs()?;
        if let Some(note) = &self.lost_letters {
            say(note);
        }
        self.signals.stop_in_good_order();
        self.options.title = format!("retrobgi {name}");
        Ok(retrobgi::run(&self.options, program))
    }

    fn check_outputs(&self) -> Result<(), Failure> {
        let outputs = [
            ("--screenshot", &self.options.screenshot, Some("PNG")),
            ("--record", &self.options.record, Some("GIF")),
            ("--record-sound", &self.options.record_sound, Some("WAV")),
            ("--page", &self.options.page, Some("HTML")),
            ("--transcript", &self.transcript, None),
        ];
        let inputs = self.inputs.iter().filter_map(|path| handle(path));
        let inputs: Vec<Handle> = inputs.chain(Handle::stdin()).collect();

        for (index, &(option, path, format)) in outputs.iter().enumerate() {
            let Some(path) = path else { continue };
            for (other_option, other, _) in &outputs[index + 1..] {
                if other.as_ref().is_some_and(|other| are_one_file(path, other)) {
                    return Err(Failure::Usage(format!(
                        "{option} and {other_option} name the same file"
                    )));
                }
            }
            if handle(path).is_some_and(|file| inputs.contains(&file)) {
                let clash =
                    format!("{option} would overwrite {}, which this run reads", path.display());
                return Err(Failure::Usage(clash));
            }
            if let Some(format) = format
                && path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case(format))
            {
                let article = if format == "HTML" { "an" } else { "a" };
                say(&format!(
                    "{} will be {article} {format} file, whatever its name says",
                    path.display()
                ));
            }
        }
        Ok(())
    }
}

fn are_one_file(one: &Path, other: &Path) -> bool {
    place(one) == place(other) || handle(one).is_some_and(|file| Some(file) == handle(other))
}

/// What an existing file is, by whatever name or link. A pipe is not opened, as that could block.
fn handle(path: &Path) -> Option<Handle> {
    if path.is_file() { Handle::from_path(path).ok() } else { None }
}

/// Where a file that may not exist yet would be.
fn place(path: &Path) -> PathBuf {
    let folder = crate::files::folder_of(path).canonicalize();
    folder.map_or(path.into(), |folder| folder.join(path.file_name().unwrap_or_default()))
}
