//! Files that replace the old ones only when they are complete.

use super::interrupt::{Interrupt, InterruptibleWriter};
use crate::Stop;
use crate::language::Phrases;
use std::fmt::Display;
use std::fs::{File, Permissions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

/// What a message needs to know of a file, which outlasts whatever writes to that.
#[derive(Clone)]
pub struct Destination {
    pub name: String,
    pub phrases: &'static Phrases,
}

impl Destination {
    pub fn failure(&self, cause: impl Display) -> Stop {
        Stop::Error((self.phrases.cannot_write)(&self.name, &cause))
    }
}

/// Written as a draft beside its place, and moved there by `commit`. Dropping it deletes the draft.
pub struct OutputFile {
    pub destination: Destination,
    writer: BufWriter<Box<dyn Write + Send>>,
    /// With the place where it goes. A device or a pipe has none: it is written directly.
    draft: Option<(TempPath, PathBuf)>,
}

impl OutputFile {
    pub fn create(
        path: &Path,
        phrases: &'static Phrases,
        interrupt: &Interrupt,
    ) -> Result<Self, Stop> {
        let destination = Destination { name: path.display().to_string(), phrases };
        Self::open(path, destination.clone(), interrupt).map_err(|error| destination.failure(error))
    }

    fn open(path: &Path, destination: Destination, interrupt: &Interrupt) -> io::Result<Self> {
        match interrupt.open_for_writing(path) {
            // Windows has no metadata for a device such as NUL.
            Ok(file) => match file.metadata().ok().filter(|old| old.is_file()) {
                // Through a link, it is the target that gets replaced.
                Some(old) => {
                    Self::with_draft(path.canonicalize()?, destination, Some(old.permissions()))
                }
                None => {
                    let writer = Box::new(InterruptibleWriter::new(file, interrupt));
                    Ok(Self { destination, writer: BufWriter::new(writer), draft: None })
                }
            },
            Err(error) if error.kind() == io::ErrorKind::NotFound => match path.read_link() {
                Ok(target) => Self::open(&path.with_file_name(target), destination, interrupt),
                Err(_) => Self::with_draft(path.into(), destination, None),
            },
            Err(error) => Err(error),
        }
    }

    fn with_draft(
        path: PathBuf,
        destination: Destination,
        permissions: Option<Permissions>,
    ) -> io::Result<Self> {
        let is_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        let Some(folder) = path.parent().filter(|_| path.file_name().is_some() && !is_folder)
        else {
            return Err(io::Error::other(destination.phrases.not_a_file_name));
        };

        // Created here and not by tempfile, whose files only their owner can read.
        let (file, draft) = (tempfile::Builder::new().prefix(".retrobgi-").suffix(".part"))
            .make_in(folder, |draft| File::create_new(draft))?
            .into_parts();
        if let Some(permissions) = permissions {
            file.set_permissions(permissions)?;
        }
        Ok(Self { destination, writer: BufWriter::new(Box::new(file)), draft: Some((draft, path)) })
    }

    pub fn draft(&self) -> Option<PathBuf> {
        self.draft.as_ref().map(|(draft, _)| draft.to_path_buf())
    }

    pub fn commit(self) -> Result<(), Stop> {
        drop(self.writer);
        let Some((draft, path)) = self.draft else { return Ok(()) };
        draft.persist(path).map_err(|failure| self.destination.failure(failure.error))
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
