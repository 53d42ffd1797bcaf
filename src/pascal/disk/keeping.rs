//! The old contents of files that guesses changed. Each run that needs one has a numbered folder.

use super::{Disk, KEPT_FOLDER};
use crate::language::{Message, sentence};
use std::io;
use std::path::{Component, Path, PathBuf};

#[derive(Default)]
pub struct Keeper {
    folder: Option<PathBuf>,
    kept: Vec<PathBuf>,
}

impl Keeper {
    /// Says where the copy is.
    pub fn keep_copy(&mut self, disk: &Disk, file: &Path) -> io::Result<PathBuf> {
        let place = self.new_place(disk, file)?;
        disk.store.copy(file, &place)?;
        self.kept.push(place.clone());
        Ok(place)
    }

    /// In place of erasing it.
    pub fn keep_and_remove(&mut self, disk: &Disk, file: &Path) -> io::Result<()> {
        let place = self.new_place(disk, file)?;
        // Moving is quick, but does not work from one real disk to another.
        if disk.store.rename(file, &place).is_ok() {
            self.kept.push(place);
            return Ok(());
        }
        self.keep_copy(disk, file)?;
        disk.store.remove(file)
    }

    pub fn note(&self, disk: &Disk) -> Option<Message> {
        Some(match &self.kept[..] {
            [] => return None,
            [only] => sentence!(KeptOne, disk.shown(only)),
            all => sentence!(KeptMany, all.len(), disk.shown(self.folder.as_ref()?)),
        })
    }

    fn new_place(&mut self, disk: &Disk, file: &Path) -> io::Result<PathBuf> {
        let folder = match &self.folder {
            Some(folder) => folder,
            None => self.folder.insert(new_folder(disk)?),
        };

        let file = file.strip_prefix(disk.source_folder()).unwrap_or(file);
        let names = file.components().filter(|part| matches!(part, Component::Normal(_)));
        let mut place = folder.join(PathBuf::from_iter(names));
        while disk.store.info(&place).is_some() {
            place.as_mut_os_string().push("~");
        }
        disk.store.make_way_for(&place)?;
        Ok(place)
    }
}

/// Another run in the same folder may take a number first.
fn new_folder(disk: &Disk) -> io::Result<PathBuf> {
    let all = &disk.in_root(KEPT_FOLDER);
    let numbers = disk.store.names(all).into_iter().filter_map(|name| name.parse::<u32>().ok());
    let mut number = u64::from(numbers.max().unwrap_or(0));
    loop {
        number += 1;
        let folder = all.join(number.to_string());
        match disk.store.make_way_for(&folder).and_then(|()| disk.store.make_folder(&folder)) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists && disk.is_folder(all) => {}
            made => return made.map(|()| folder),
        }
    }
}
