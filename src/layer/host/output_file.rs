//! Files that replace the old ones only when they are complete.

use super::interrupt::{Interrupt, InterruptibleWriter};
use crate::Stop;
use std::fmt::Display;
use std::fs::{File, Permissions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

pub fn cannot_write(target: impl Display, error: impl Display) -> Stop {
    Stop::Error(format!("cannot write {target}: {error}"))
}

/// Written as a draft beside its place, and moved there by `commit`. Dropping it deletes the draft.
pub struct OutputFile {
    pub path: PathBuf,
    writer: BufWriter<Box<dyn Write + Send>>,
    /// A device or a pipe has none: it is written directly.
    draft: Option<TempPath>,
}

impl OutputFile {
    pub fn create(path: &Path, interrupt: &Interrupt) -> Result<Self, Stop> {
        Self::open(path, interrupt).map_err(|error| cannot_write(path.display(), error))
    }

    fn open(path: &Path, interrupt: &Interrupt) -> io::Result<Self> {
        match interrupt.open_for_writing(path) {
            // Windows has no metadata for a device such as NUL.
            Ok(file) => match file.metadata().ok().filter(|old| old.is_file()) {
                // Through a link, it is the target that gets replaced.
                Some(old) => Self::with_draft(path.canonicalize()?, Some(old.permissions())),
                None => Ok(Self::new(path.into(), InterruptibleWriter::new(file, interrupt), None)),
            },
            Err(error) if error.kind() == io::ErrorKind::NotFound => match path.read_link() {
                Ok(target) => Self::open(&path.with_file_name(target), interrupt),
                Err(_) => Self::with_draft(path.into(), None),
            },
            Err(error) => Err(error),
        }
    }

    fn with_draft(path: PathBuf, permissions: Option<Permissions>) -> io::Result<Self> {
        let is_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        let Some(folder) = path.parent().filter(|_| path.file_name().is_some() && !is_folder)
        else {
            return Err(io::Error::other("that is not a file's name"));
        };

        // Created here and not by tempfile, whose files only their owner can read.
        let (file, draft) = (tempfile::Builder::new().prefix(".retrobgi-").suffix(".part"))
            .make_in(folder, |draft| File::create_new(draft))?
            .into_parts();
        if let Some(permissions) = permissions {
            file.set_permissions(permissions)?;
        }
        Ok(Self::new(path, file, Some(draft)))
    }

    fn new(path: PathBuf, writer: impl Write + Send + 'static, draft: Option<TempPath>) -> Self {
        Self { path, writer: BufWriter::new(Box::new(writer)), draft }
    }

    pub fn draft(&self) -> Option<PathBuf> {
        self.draft.as_deref().map(Path::to_owned)
    }

    pub fn commit(self) -> Result<(), Stop> {
        drop(self.writer);
        let Some(draft) = self.draft else { return Ok(()) };
        draft
            .persist(&self.path)
            .map_err(|failure| cannot_write(self.path.display(), failure.error))
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
