//! The real computer's files.

use crate::command::files::place_of;
use crate::pascal::disk::listing::Listing;
use crate::pascal::disk::{Access, Info, OpenFile, Stamp, Store, folder_of};
use chrono::{DateTime, Local};
use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;

/// The files that a run has read or written, which its output options must leave alone.
pub type UsedFiles = Rc<RefCell<BTreeSet<PathBuf>>>;

#[derive(Default)]
pub struct RealStore {
    /// Where relative paths start. If it is empty, that is the current folder.
    base: PathBuf,
    /// If there are any, all that is not under one of these folders does not exist.
    bounds: Vec<PathBuf>,
    used: UsedFiles,
    /// Each with the time at which its folder had last changed.
    listings: RefCell<HashMap<PathBuf, (Option<SystemTime>, Listing)>>,
}

impl RealStore {
    pub fn new(used: &UsedFiles) -> Self {
        Self { used: used.clone(), ..Self::default() }
    }

    pub fn starting_at(self, base: &Path) -> Self {
        Self { base: base.into(), ..self }
    }

    pub fn confined_to(self, folders: &[PathBuf]) -> io::Result<Self> {
        let bounds = folders.iter().map(fs::canonicalize).collect::<io::Result<_>>()?;
        Ok(Self { bounds, ..self })
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        let path = self.base.join(path);
        if self.bounds.is_empty() {
            return Ok(path);
        }

        let place = place_of(&path)?;
        if !self.bounds.iter().any(|folder| place.starts_with(folder)) {
            return Err(ErrorKind::NotFound.into());
        }
        Ok(path)
    }

    /// A folder is read again only when something else has changed it.
    fn listed<T>(&self, folder: &Path, look: impl FnOnce(&Listing) -> T) -> io::Result<T> {
        let folder = self.real_path(folder)?.canonicalize()?;
        let changed = time_of_change(&folder);
        let mut listings = self.listings.borrow_mut();
        if let Some((_, listing)) = listings.get(&folder).filter(|(time, _)| *time == changed) {
            return Ok(look(listing));
        }

        let mut listing = Listing::default();
        for entry in fs::read_dir(&folder)?.flatten() {
            if let Some(name) = entry.file_name().to_str() {
                listing.add(name);
            }
        }
        let seen = look(&listing);
        listings.insert(folder, (changed, listing));
        Ok(seen)
    }

    /// Does something that may make or remove the entry at `path`, and keeps its listing true.
    fn changing<T>(
        &self,
        path: &Path,
        change: impl FnOnce(&Path) -> io::Result<T>,
    ) -> io::Result<T> {
        let path = self.real_path(path)?;
        let folder = folder_of(&path).canonicalize()?;
        let listed = self.listings.borrow_mut().remove(&folder);
        let listed = listed.filter(|(time, _)| *time == time_of_change(&folder));
        let outcome = change(&path);

        if let Some((_, mut listing)) = listed
            && let Some(name) = path.file_name().and_then(|name| name.to_str())
        {
            if path.exists() {
                listing.add(name)
            } else {
                listing.remove(name)
            }
            self.listings.borrow_mut().insert(folder.clone(), (time_of_change(&folder), listing));
        }
        self.used.borrow_mut().insert(path);
        outcome
    }
}

fn time_of_change(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

impl Store for RealStore {
    fn is_refused(&self, path: &Path) -> bool {
        self.real_path(path).is_err() && self.base.join(path).exists()
    }

    fn info(&self, path: &Path) -> Option<Info> {
        let found = self.real_path(path).ok()?.metadata().ok()?;
        let changed = DateTime::<Local>::from(found.modified().ok()?);
        (found.is_file() || found.is_dir()).then(|| Info {
            is_folder: found.is_dir(),
            is_read_only: found.permissions().readonly(),
            size: found.len(),
            stamp: changed.naive_local().into(),
        })
    }

    fn names(&self, folder: &Path) -> Vec<String> {
        self.listed(folder, Listing::names).unwrap_or_default()
    }

    fn names_like(&self, folder: &Path, name: &str) -> Vec<String> {
        self.listed(folder, |listing| listing.names_like(name)).unwrap_or_default()
    }

    fn open(&self, path: &Path, access: Access) -> io::Result<Box<dyn OpenFile>> {
        // Opening a pipe could block for ever.
        let real_path = self.real_path(path)?;
        if real_path.metadata().is_ok_and(|found| !found.is_file()) {
            return Err(ErrorKind::PermissionDenied.into());
        }

        let mut options = File::options();
        options.read(true).write(access != Access::Read);
        let file = if access == Access::Create {
            self.changing(path, |path| options.create(true).truncate(true).open(path))?
        } else {
            options.open(&real_path)?
        };
        self.used.borrow_mut().insert(real_path);
        Ok(Box::new(file))
    }

    fn make_folder(&self, path: &Path) -> io::Result<()> {
        self.changing(path, |path| fs::create_dir(path))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        let is_folder = self.info(path).is_some_and(|info| info.is_folder);
        self.changing(
            path,
            |path| if is_folder { fs::remove_dir(path) } else { fs::remove_file(path) },
        )
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let target = self.real_path(to)?;
        if target.symlink_metadata().is_ok() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        self.changing(from, |from| fs::rename(from, &target))?;

        // The folder's time may be too coarse to show that, so the new name is listed by hand.
        self.changing(to, |_| Ok(()))
    }

    fn identity(&self, path: &Path) -> PathBuf {
        place_of(&self.base.join(path)).unwrap_or_else(|_| path.into())
    }

    /// The copy is as private as the original.
    fn copy(&self, from: &Path, to: &Path) -> io::Result<()> {
        let from = self.real_path(from)?;
        self.changing(to, |to| fs::copy(&from, to))?;
        if let Some(time) = time_of_change(&from) {
            let copy = File::options().write(true).open(self.real_path(to)?);
            // A copy that is read-only keeps today's date.
            let _ = copy.and_then(|copy| copy.set_modified(time));
        }
        Ok(())
    }
}

impl OpenFile for File {
    fn size(&self) -> u64 {
        self.metadata().map_or(0, |file| file.len())
    }

    fn read_at(&mut self, position: u64, mut buffer: &mut [u8]) -> io::Result<usize> {
        self.seek(SeekFrom::Start(position))?;
        Ok(io::copy(&mut self.take(buffer.len() as u64), &mut buffer)? as usize)
    }

    fn write_at(&mut self, position: u64, bytes: &[u8]) -> io::Result<()> {
        self.seek(SeekFrom::Start(position))?;
        self.write_all(bytes)
    }

    fn set_size(&mut self, size: u64) -> io::Result<()> {
        self.set_len(size)
    }

    fn set_stamp(&mut self, stamp: Stamp) -> io::Result<()> {
        match stamp.time().and_then(|time| time.and_local_timezone(Local).earliest()) {
            Some(time) => self.set_modified(time.into()),
            None => Ok(()),
        }
    }
}
