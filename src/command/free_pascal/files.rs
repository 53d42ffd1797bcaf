//! The compiled program opens its files by itself, and we hear only of the names that it assigns.
//! So a file that is a guess is copied then, and the copy is kept if the file turns out changed.

use crate::pascal::calls::Layer;
use crate::pascal::disk::{Access, Files, Matching};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

#[derive(Default)]
pub struct LentFiles {
    files: Files,
    folder: PathBuf,
    /// For each guess, its copy in that folder.
    copies: BTreeMap<PathBuf, PathBuf>,
}

impl LentFiles {
    pub fn new(temporary_folder: &Path) -> Self {
        Self { folder: temporary_folder.into(), ..Self::default() }
    }

    /// The real path that the program is to use for `name`, unless there is no such file.
    pub fn lend(&mut self, layer: &Layer, name: &str) -> io::Result<Option<PathBuf>> {
        let disk = &layer.disk;
        let Some(found) = disk.find(name, Matching::Strict) else { return Ok(None) };
        if disk.is_folder(&found.path) {
            return Ok(Some(found.path));
        }

        let found = self.files.lend(disk, name, found)?;
        // This also counts it among the files that the run reads.
        let _ = disk.store.open(&found.path, Access::Read);
        if found.is_guess && !self.copies.contains_key(&found.path) {
            let copy = self.folder.join(format!("guess-{}", self.copies.len()));
            disk.store.copy(&found.path, &copy)?;
            self.copies.insert(found.path.clone(), copy);
        }
        Ok(Some(found.path))
    }

    pub fn settle(&mut self, layer: &mut Layer) {
        for (file, copy) in &self.copies {
            if fs::read(file).ok() != fs::read(copy).ok()
                && let Err(cause) = self.files.keep_late(&layer.disk, copy, file)
            {
                layer.note(format!("cannot keep the old contents of {}: {cause}", file.display()));
            }
        }
        for note in self.files.notes(&layer.disk) {
            layer.machine.note(note);
        }
    }
}
