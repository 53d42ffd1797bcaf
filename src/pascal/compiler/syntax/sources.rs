//! A program's files: its source, and the units and include files that it names.

use super::{FileId, Position, Span};
use crate::pascal::disk::{Disk, folder_of, short_name};
use crate::pascal::project;
use crate::pascal::text::alphabet::{Alphabet, Letters};
use crate::pascal::text::scanner::is_unit;
use crate::pascal::words::Words;
use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// A segment, with the records around it and those for a debugger.
const MAX_OBJECT_BYTES: u64 = 256 << 10;
const MAX_FILES: usize = 256;
/// A file counts each time that it is included, so that a chain of includes cannot explode.
const MAX_TOTAL_BYTES: usize = 16 << 20;

pub struct SourceFile {
    pub path: PathBuf,
    pub text: Rc<str>,
    pub is_built_in: bool,
}

pub struct Sources {
    files: Vec<SourceFile>,
    pub disk: Disk,
    pub alphabet: Alphabet,
    /// Where units and include files are looked for, in order.
    folders: Vec<PathBuf>,
    /// What is in none of those may be anywhere under this folder.
    pub project: PathBuf,
    project_files: OnceCell<Vec<PathBuf>>,
    total_bytes: usize,
    /// How often `{$L}` has come.
    links: usize,
}

impl Sources {
    pub const MAX_FILE_BYTES: u64 = project::MAX_SOURCE_BYTES;
    pub const PROGRAM: FileId = FileId(0);

    pub fn new(
        program: &Path,
        bytes: Vec<u8>,
        unit_folders: &[PathBuf],
        disk: Disk,
        alphabet: Alphabet,
    ) -> Self {
        let folders = [&[folder_of(program)], unit_folders, &[".".into()]].concat();
        let mut sources = Self {
            files: Vec::new(),
            disk,
            alphabet,
            folders,
            project: project::folder_of_project(program),
            project_files: OnceCell::new(),
            total_bytes: 0,
            links: 0,
        };
        sources.add(program.into(), &alphabet.decode(bytes), false);
        sources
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
    pub fn describe(&self, place: Option<Position>, words: &Words) -> String {
        let Some(place) = place else { return String::new() };
        (words.at_line)(place.line, &self.file(place.file).path.display().to_string())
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
        Letters::in_strings_of(self.files.iter().map(|file| &*file.text))
    }

    pub fn add_built_in(&mut self, unit: &str, text: &str) -> FileId {
        self.add(unit.into(), text, true)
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
        let is_named =
            |path: &&PathBuf| path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name));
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
                    .is_ok_and(|bytes| is_unit(&self.alphabet.decode(bytes)))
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

    /// The path of a file that is there, but that the sandbox does not let be read.
    pub fn refused_by_sandbox(&self, name: &str) -> Option<String> {
        let name = name.replace('\\', "/");
        let in_folder = |folder: &PathBuf| {
            let spellings =
                [self.disk.store.names_like(folder, &name), vec![name.clone()]].concat();
            spellings
                .iter()
                .map(|name| folder.join(name))
                .find(|path| self.disk.store.is_refused(path))
        };
        Some(self.folders.iter().find_map(in_folder)?.display().to_string())
    }

    /// A missing file is no error, since drivers and fonts are linked in so and we have our own.
    pub fn read_object_file(&mut self, name: &str) -> Option<Vec<u8>> {
        self.links += 1;
        let path = self.find(name, ".obj").filter(|_| self.links <= MAX_FILES)?;
        self.disk.read(&path, MAX_OBJECT_BYTES).ok()
    }

    /// Or why it cannot be had.
    pub fn load(&mut self, path: PathBuf) -> Result<FileId, String> {
        let id = match self.files.iter().position(|file| file.path == path && !file.is_built_in) {
            Some(known) => FileId(known as u16),
            None if self.user_files().count() == MAX_FILES => {
                return Err(format!("a program has at most {MAX_FILES} files"));
            }
            None => {
                let text = self.alphabet.decode(
                    self.disk
                        .read(&path, Self::MAX_FILE_BYTES)
                        .map_err(|error| error.to_string())?,
                );
                self.add(path, &text, false)
            }
        };

        // Even an empty file takes time to find.
        self.total_bytes += self.file(id).text.len().max(1024);
        if self.total_bytes > MAX_TOTAL_BYTES {
            let limit = MAX_TOTAL_BYTES >> 20;
            return Err(format!("units and include files are over the limit of {limit} MiB"));
        }
        Ok(id)
    }

    fn add(&mut self, path: PathBuf, text: &str, is_built_in: bool) -> FileId {
        self.files.push(SourceFile { path, text: text.into(), is_built_in });
        FileId(self.files.len() as u16 - 1)
    }
}

/// With the extension, as it is, and without its folders.
fn spellings(name: &str, default_extension: &str) -> [String; 3] {
    let bare = name.rsplit(['\\', '/', ':']).next().unwrap_or(name);
    let extension = if bare.contains('.') { "" } else { default_extension };
    [format!("{name}{extension}"), name.into(), format!("{bare}{extension}")]
}
