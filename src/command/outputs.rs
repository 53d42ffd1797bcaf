//! Keeps the five output options from replacing a file that matters.

use crate::command::files::place_of;
use crate::command::messages::{Failure, say};
use crate::language::sentence;
use retrobgi::{Language, Options};
use same_file::Handle;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

const PASCAL_EXTENSIONS: [&str; 4] = ["pas", "pp", "p", "inc"];

struct Output {
    option: &'static str,
    path: PathBuf,
    /// The extension that goes with what it gets, if any does.
    format: Option<&'static str>,
}

pub struct Outputs(Vec<Output>);

impl Outputs {
    pub fn of(options: &Options) -> Self {
        let all = [
            ("--screenshot", &options.screenshot, (!options.is_screenshot_text()).then_some("PNG")),
            ("--record", &options.record, Some("GIF")),
            ("--record-sound", &options.record_sound, Some("WAV")),
            ("--page", &options.page, Some("HTML")),
            ("--transcript", &options.transcript, None),
        ];
        let given = all.into_iter().filter_map(|(option, path, format)| {
            Some(Output { option, path: path.clone()?, format })
        });
        Self(given.collect())
    }

    /// Before the run, with the files that have been read so far.
    pub fn check(&self, used_files: &BTreeSet<PathBuf>, language: Language) -> Result<(), Failure> {
        self.check_against(used_files)?;

        for (index, Output { option, path, format }) in self.0.iter().enumerate() {
            let name = path.display();
            if let Some(other) =
                self.0[index + 1..].iter().find(|other| are_one_file(path, &other.path))
            {
                return Err(Failure::from(sentence!(OutputsAlike, option, other.option)));
            }
            if handle(path).is_some_and(|file| Handle::stdin().is_ok_and(|input| input == file)) {
                return Err(Failure::from(sentence!(OverwritesInput, option, name)));
            }
            if is_pascal_source(path) {
                return Err(Failure::from(sentence!(OverwritesSource, option, name)));
            }

            if let Some(format) = *format
                && path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case(format))
            {
                say(&sentence!(OtherFormat, name, format), language);
            }
        }
        Ok(())
    }

    /// Also after the run, since only then is it known what the program opens.
    pub fn check_against(&self, used_files: &BTreeSet<PathBuf>) -> Result<(), Failure> {
        for Output { option, path, .. } in &self.0 {
            if used_files.iter().any(|used| are_one_file(path, used)) {
                let name = path.display();
                return Err(Failure::from(sentence!(OverwritesUsedFile, option, name)));
            }
        }
        Ok(())
    }
}

fn is_pascal_source(path: &Path) -> bool {
    let is_named_so = |path: &Path| {
        let extension = path.extension().unwrap_or_default();
        PASCAL_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
    };
    path.is_file() && (is_named_so(path) || place_of(path).is_ok_and(|place| is_named_so(&place)))
}

fn are_one_file(one: &Path, other: &Path) -> bool {
    let place = |path: &Path| place_of(path).unwrap_or_else(|_| path.into());
    place(one) == place(other) || handle(one).is_some_and(|file| Some(file) == handle(other))
}

/// What an existing file is, by whatever name or link. A pipe is not opened, as that could block.
fn handle(path: &Path) -> Option<Handle> {
    if path.is_file() { Handle::from_path(path).ok() } else { None }
}
