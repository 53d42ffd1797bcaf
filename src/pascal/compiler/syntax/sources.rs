//! A program's files: its source, and the units and include files that it names.

use super::{FileId, Position, Span};
use crate::language::{Message, sentence};
use crate::pascal::disk::{Disk, capitals, folder_of, short_name};
use crate::pascal::notes::Note;
use crate::pascal::project::{self, Project};
use crate::pascal::text::alphabet::{Alphabet, Decoded};
use crate::pascal::text::letters::Letters;
use crate::pascal::text::lexer::is_unit;
use std::cell::OnceCell;
use std::path::PathBuf;
use std::rc::Rc;

/// A segment, with the records around it and those for a debugger.
const MAX_OBJECT_BYTES: u64 = 256 << 10;
const MAX_FILES: usize = 256;
/// A file counts each time that it is included, so that a chain of includes cannot explode.
const MAX_TOTAL_BYTES: usize = 16 << 20;

#[derive(Clone)]
pub struct SourceFile {
    pub path: PathBuf,
    pub text: Rc<str>,
    is_unicode: bool,
    pub is_built_in: bool,
}

pub struct Sources {
    files: Vec<SourceFile>,
    disk: Disk,
    pub alphabet: Alphabet,
    /// Where units and include files are looked for, in order.
    folders: Vec<PathBuf>,
    /// What is in none of those may be anywhere under this folder.
    project: PathBuf,
    project_files: OnceCell<Vec<PathBuf>>,
    total_bytes: usize,
    /// How often `{$L}` has come.
    links: usize,
}

impl Sources {
    const MAX_FILE_BYTES: u64 = project::MAX_SOURCE_BYTES;
    pub const PROGRAM: FileId = FileId(0);

    pub fn new(project: &Project, alphabet: Alphabet) -> Self {
        let Project { disk, program, source, root, unit_folders, .. } = project;
        let mut sources = Self {
            files: Vec::new(),
            disk: disk.clone(),
            alphabet,
            folders: [&[folder_of(program)], &unit_folders[..], &[".".into()]].concat(),
            project: root.clone(),
            project_files: OnceCell::new(),
            total_bytes: 0,
            links: 0,
        };
        sources.add(program.clone(), alphabet.decode(source.clone()), false);
        sources
    }

    /// As they were before any was compiled.
    pub fn afresh(&self) -> Self {
        Self {
            files: self.files[..1].into(),
            disk: self.disk.clone(),
            alphabet: self.alphabet,
            folders: self.folders.clone(),
            project: self.project.clone(),
            project_files: self.project_files.clone(),
            total_bytes: 0,
            links: 0,
        }
    }

    pub fn file(&self, id: FileId) -> &SourceFile {
        &self.files[usize::from(id.0)]
    }

    pub fn user_files(&self) -> impl Iterator<Item = &SourceFile> {
        self.files.iter().filter(|file| !file.is_built_in)
    }

    /// One of the user's, by its name with or without the extension.
    pub fn file_called(&self, name: &str) -> Option<FileId> {
        let is_it = |file: &SourceFile| {
            let spellings =
                [file.path.file_stem(), file.path.file_name(), Some(file.path.as_os_str())];
            !file.is_built_in
                && spellings
                    .into_iter()
                    .flatten()
                    .any(|spelling| spelling.eq_ignore_ascii_case(name))
        };
        self.files.iter().position(is_it).map(|index| FileId(index as u16))
    }

    /// As in ` at line 3 of A.PAS`. It is empty for no place.
    pub fn describe(&self, place: Option<Position>) -> Message {
        let Some(place) = place else { return Message::NONE };
        sentence!(AtLine, place.line, self.file(place.file).path.display())
    }

    pub fn text_of(&self, Span { start, end }: Span) -> &str {
        self.file(start.file).text.get(start.offset as usize..end as usize).unwrap_or_default()
    }

    /// What a line has before a place, and from it on. Of a very long one, only what is near.
    pub fn line_around(&self, place: Position) -> (&str, &str) {
        const REACH: usize = 200;
        let (before, after) = self.file(place.file).text.split_at(place.offset as usize);
        let before = &before[before.ceil_char_boundary(before.len().saturating_sub(REACH))..];
        let after = &after[..after.floor_char_boundary(REACH)];
        (
            before.rsplit('\n').next().unwrap_or_default(),
            after.split('\n').next().unwrap_or_default(),
        )
    }

    pub fn letters(&self) -> Letters {
        Letters::in_strings_of(self.user_files().map(|file| (&*file.text, file.is_unicode)))
    }

    pub fn add_built_in(&mut self, unit: &str, text: &str) -> FileId {
        self.add(unit.into(), Decoded { text: text.into(), is_unicode: true }, true)
    }

    /// The file that a source means by `name`. If its folder is not there, that is left out.
    pub fn find(&self, name: &str, default_extension: &str) -> Option<PathBuf> {
        let spellings = spellings(name, default_extension);
        self.find_nearby(&spellings).or_else(|| self.find_in_project(&spellings[2]))
    }

    pub fn find_nearby(&self, spellings: &[String]) -> Option<PathBuf> {
        let in_folders = |spelling: &String| {
            self.folders.iter().find_map(|folder| self.disk.find_file(folder, spelling))
        };
        spellings.iter().find_map(in_folders)
    }

    fn project_files(&self) -> &[PathBuf] {
        self.project_files.get_or_init(|| project::files(&self.disk, &self.project))
    }

    fn find_in_project(&self, name: &str) -> Option<PathBuf> {
        // A dot at the end only says that there is no extension.
        let name = name.trim_end_matches('.');
        let is_named = |path: &&PathBuf| {
            path.file_name().is_some_and(|own| capitals(&own.to_string_lossy()) == capitals(name))
        };
        project::nearest(
            self.project_files().iter().filter(is_named),
            &self.file(Self::PROGRAM).path,
        )
        .cloned()
    }

    /// For a unit that has no `.PAS` nearby. Its author may have compiled it from any extension.
    pub fn find_unit_elsewhere(&self, name: &str) -> Option<PathBuf> {
        let is_its_source = |path: &&PathBuf| {
            path.file_stem()
                .is_some_and(|stem| short_name(&stem.to_string_lossy()) == short_name(name))
                && !project::has_extension(path, &["bak"])
                && self
                    .disk
                    .read(path, Self::MAX_FILE_BYTES)
                    .is_ok_and(|bytes| is_unit(&self.alphabet.decode(bytes).text))
        };
        let in_folder = |folder: &PathBuf| {
            project::files_in(&self.disk, folder).iter().find(is_its_source).cloned()
        };
        let in_project = || {
            project::nearest(
                self.project_files().iter().filter(is_its_source),
                &self.file(Self::PROGRAM).path,
            )
            .cloned()
        };
        self.folders
            .iter()
            .find_map(in_folder)
            .or_else(|| self.find_in_project(&format!("{name}.pas")))
            .or_else(in_project)
    }

    /// What to say if the file that [`Self::find`] has missed is there, but may not be read.
    pub fn out_of_reach(&self, name: &str, default_extension: &str) -> Option<Note> {
        let in_folders = |spelling: &String| {
            self.folders.iter().find_map(|folder| self.disk.hidden_in(folder, spelling))
        };
        spellings(name, default_extension)
            .iter()
            .find_map(in_folders)
            .map(|path| Note::out_of_reach(&path))
    }

    /// A missing file is no error, since drivers and fonts are linked in so and we have our own.
    pub fn read_object_file(&mut self, name: &str) -> Option<Vec<u8>> {
        self.links += 1;
        let path = self.find(name, ".obj").filter(|_| self.links <= MAX_FILES)?;
        self.disk.read(&path, MAX_OBJECT_BYTES).ok()
    }

    /// Or why it cannot be had.
    pub fn load(&mut self, path: PathBuf) -> Result<FileId, Message> {
        let id = match self.files.iter().position(|file| file.path == path && !file.is_built_in) {
            Some(known) => FileId(known as u16),
            None if self.user_files().count() == MAX_FILES => {
                return Err(sentence!(TooManySources, MAX_FILES));
            }
            None => {
                let text = self.alphabet.decode(
                    self.disk.read(&path, Self::MAX_FILE_BYTES).map_err(|error| error.message())?,
                );
                self.add(path, text, false)
            }
        };

        // Even an empty file takes time to find.
        self.total_bytes += self.file(id).text.len().max(1024);
        if self.total_bytes > MAX_TOTAL_BYTES {
            let limit = MAX_TOTAL_BYTES >> 20;
            return Err(sentence!(SourcesTooLarge, limit));
        }
        Ok(id)
    }

    fn add(&mut self, path: PathBuf, source: Decoded, is_built_in: bool) -> FileId {
        let Decoded { text, is_unicode } = source;
        self.files.push(SourceFile { path, text: text.into(), is_unicode, is_built_in });
        FileId(self.files.len() as u16 - 1)
    }
}

/// With the extension, as it is, and without its folders.
fn spellings(name: &str, default_extension: &str) -> [String; 3] {
    let bare = name.rsplit(['\\', '/', ':']).next().unwrap_or(name);
    let extension = if bare.contains('.') { "" } else { default_extension };
    [format!("{name}{extension}"), name.into(), format!("{bare}{extension}")]
}
