//! DOS: its files, its calendar and its environment. Interrupt $21 and the units both use these.

pub mod calendar;
pub mod entries;
pub mod handles;
pub(super) mod services;

use super::console::Console;
use crate::language::{Message, sentence};
use crate::pascal::calls::Layer;
use crate::pascal::calls::types::Text;
use crate::pascal::code::error::RunError;
use crate::pascal::code::memory::Memory;
use crate::pascal::code::program::SystemNames;
use crate::pascal::disk::{capitals, matches_wildcards, short_name};
use crate::pascal::notes::Note;
use crate::pascal::project::{self, Project};
use calendar::Calendar;
use retrobgi::charset;
use std::collections::BTreeMap;
use std::collections::HashSet;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

/// What any use of the disk takes, so that a loop of them meets `--stop-after`.
const DISK_TIME: Duration = Duration::from_micros(20);

const OWN_VARIABLES: [(&str, &str); 2] = [("COMSPEC", r"C:\COMMAND.COM"), ("PATH", r"C:\DOS")];

pub struct State {
    /// What ParamStr gives, from 0.
    pub arguments: Vec<String>,
    /// By their names, in capitals.
    pub environment: BTreeMap<String, String>,
    pub handles: handles::Handles,
    pub console: Console,
    /// The names that are too long for a file variable.
    pub long_names: Vec<Vec<u8>>,
    /// The name of the file that the last I/O error was about.
    pub failed_file: Option<String>,
    /// Which limit the last write that failed with error 101 has met.
    pub limit_met: Option<Message>,
    /// The text files whose encoding has been looked at.
    pub texts_read: HashSet<PathBuf>,
    project_root: PathBuf,
    /// They are listed at the first name that is not found.
    project_files: Option<Vec<PathBuf>>,
    /// Those for which they have been searched.
    missed_names: HashSet<String>,
    calendar: Calendar,
    searches: entries::Searches,
}

impl State {
    pub fn new(
        project: &Project,
        arguments: Vec<String>,
        environment: Vec<(String, String)>,
        calendar: Calendar,
    ) -> Self {
        let stem = project.program.file_stem().unwrap_or_default().to_string_lossy();
        let own_name = format!("C:\\{}", short_name(&format!("{stem}.EXE")));
        let own_variables = OWN_VARIABLES.map(|(name, value)| (name.into(), value.into()));
        let variables = own_variables.into_iter().chain(environment);
        Self {
            arguments: [vec![own_name], arguments].concat(),
            environment: variables.map(|(name, value)| (name.to_uppercase(), value)).collect(),
            handles: handles::Handles::new(format!("{stem}.PRN")),
            console: Console::default(),
            long_names: Vec::new(),
            failed_file: None,
            limit_met: None,
            texts_read: HashSet::new(),
            project_root: project.root.clone(),
            project_files: None,
            missed_names: HashSet::new(),
            calendar,
            searches: entries::Searches::default(),
        }
    }
}

/// DOS, with all that it needs as long as it does not wait.
pub struct Dos<'b, 'a> {
    pub state: &'b mut State,
    pub memory: &'b mut Memory,
    pub layer: &'b mut Layer<'a>,
    pub system: &'b SystemNames,
}

impl Dos<'_, '_> {
    pub fn take_disk_time(&mut self) {
        self.layer.meter.spend(DISK_TIME);
    }

    /// DOS's number for a change that the disk has refused. Why it did is kept to be said.
    pub fn refused(&mut self, error: io::Error) -> RunError {
        let note = Note::in_error(&error).cloned();
        let number = RunError::from(error);
        if number == RunError::DISK_WRITE {
            self.state.limit_met = Some(note.map_or(sentence!(DiskFull), |note| note.message));
        } else if let Some(note) = note {
            self.layer.note(note);
        }
        number
    }

    /// For a name that has led nowhere, since that may be why.
    pub fn note_if_hidden(&mut self, name: &str) {
        if let Some(path) = self.layer.disk.hidden(name) {
            self.layer.note(Note::out_of_reach(&path));
        }
    }

    /// For a file or a pattern that is not where the program has looked. A game may go on without
    /// it, so the status line says this too.
    pub fn note_if_elsewhere(&mut self, name: &str) {
        const MAX_NAMES: usize = 100;
        let State { project_root, project_files, missed_names, .. } = self.state;
        let bare = name.rsplit(['\\', '/', ':']).next().unwrap_or_default();
        let is_new = missed_names.len() < MAX_NAMES && missed_names.insert(capitals(bare));
        if !is_new || bare.is_empty() || matches!(bare, "*" | "*.*") {
            return;
        }

        let disk = &self.layer.disk;
        let files = project_files.get_or_insert_with(|| project::files(disk, project_root));
        let has_name = |path: &&PathBuf| {
            path.file_name().is_some_and(|own| matches_wildcards(bare, &own.to_string_lossy()))
        };
        if let Some(path) =
            files.iter().filter(has_name).find(|path| disk.store.info(path).is_some())
        {
            let message = sentence!(FoundElsewhere, name, path.display());
            self.layer.machine.hint(&message.text_in(self.layer.machine.language()));
            self.layer.note(message);
        }
    }

    /// A name as a program spells it, as the real computer would.
    pub fn host_name(&self, codes: &[u8]) -> String {
        charset::decode_with(codes.into(), |code| self.layer.machine.code_page().to_char(code))
    }

    /// A text of the real computer's, as the program's codes.
    pub fn codes_of(&self, text: &str) -> Vec<u8> {
        Text::in_page(text, self.layer.machine.code_page()).0
    }
}
