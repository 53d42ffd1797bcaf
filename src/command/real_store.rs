//! The real computer's files. Every path is held against a [`Reach`] here, and nowhere else.

use super::files::place_of;
use super::reach::{Permission, Reach, is_on_network};
use super::sharing::{Saves, Sharing};
use crate::language::sentence;
use crate::pascal::disk::listing::Listing;
use crate::pascal::disk::{Access, Info, OpenFile, Stamp, Store, copy_contents, folder_of};
use crate::pascal::notes::{Note, Remedy};
use chrono::{DateTime, Local};
use same_file::Handle;
use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

/// The files that a run has read or written, which its output options must leave alone.
#[derive(Clone, Default)]
pub struct UsedFiles(Arc<Mutex<BTreeSet<PathBuf>>>);

impl UsedFiles {
    pub fn all(&self) -> MutexGuard<'_, BTreeSet<PathBuf>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Default)]
pub struct RealStore {
    reach: Reach,
    /// With these, paths start in their folder, and else in the current one.
    saves: Option<Rc<Saves>>,
    sharing: Sharing,
    used: UsedFiles,
    /// Each with the time at which its folder had last changed.
    listings: RefCell<HashMap<PathBuf, (Option<SystemTime>, Listing)>>,
}

impl RealStore {
    pub fn new(reach: Reach, used: &UsedFiles) -> Self {
        Self { reach, used: used.clone(), ..Self::default() }
    }

    pub fn of_saves(saves: Rc<Saves>, used: &UsedFiles) -> Self {
        Self { saves: Some(saves), used: used.clone(), ..Self::default() }
    }

    fn located(&self, path: &Path) -> PathBuf {
        self.saves.as_ref().map_or(path.into(), |saves| saves.folder.join(path))
    }

    fn permission(&self, located: &Path) -> Option<Permission> {
        match &self.saves {
            Some(saves) => saves.reach()?.permission(located),
            None => self.reach.permission(located),
        }
    }

    /// Where `path` really is, if the program has that permission there.
    fn real_path(&self, path: &Path, needed: Permission) -> io::Result<PathBuf> {
        if let Some(saves) = self.saves.as_ref().filter(|_| needed == Permission::Write) {
            saves.prepare_for_writing()?;
        }

        let path = self.located(path);
        let note = match self.permission(&path).ok_or(ErrorKind::NotFound)? {
            granted if granted >= needed => return Ok(path),
            Permission::Read => {
                Note::from(sentence!(OnlyReadable, path.display())).with(Remedy::AllowFolder)
            }
            _ => Note::out_of_reach(&path),
        };
        Err(note.into_error(ErrorKind::PermissionDenied))
    }

    /// The same for making, erasing or renaming it, which changes its folder too.
    fn real_entry(&self, path: &Path) -> io::Result<PathBuf> {
        let real_path = self.real_path(path, Permission::Write)?;
        self.real_path(&folder_of(path), Permission::Write)?;
        Ok(real_path)
    }

    fn open_file(&self, path: &Path, access: Access) -> io::Result<Rc<Handle>> {
        let needed = if access == Access::Read { Permission::Read } else { Permission::Write };
        let real_path = self.real_path(path, needed)?;
        // Opening a pipe could block for ever.
        if real_path.metadata().is_ok_and(|found| !found.is_file()) {
            return Err(ErrorKind::PermissionDenied.into());
        }

        let mut options = File::options();
        options.read(true).write(access != Access::Read);
        let file = if access == Access::Create {
            self.changing(path, |path| options.create(true).open(path))?
        } else {
            options.open(&real_path)?
        };

        let file = self.sharing.admit(file, &real_path, access)?;
        if access == Access::Create {
            file.as_file().set_len(0)?;
        }
        self.used.all().insert(real_path);
        Ok(file)
    }

    /// A folder is read again only when something else has changed it.
    fn listed<T>(&self, folder: &Path, look: impl FnOnce(&Listing) -> T) -> io::Result<T> {
        let folder = self.real_path(folder, Permission::Pass)?.canonicalize()?;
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
        let path = self.real_entry(path)?;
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
        self.used.all().insert(path);
        outcome
    }
}

fn time_of_change(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

impl Store for RealStore {
    fn is_out_of_reach(&self, path: &Path) -> bool {
        self.permission(&self.located(path)).is_some_and(|granted| granted < Permission::Read)
    }

    fn is_hidden(&self, path: &Path) -> bool {
        self.is_out_of_reach(path)
            && (is_on_network(path) || self.located(path).symlink_metadata().is_ok())
    }

    fn info(&self, path: &Path) -> Option<Info> {
        let found = self.real_path(path, Permission::Pass).ok()?.metadata().ok()?;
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
        Ok(Box::new(self.open_file(path, access)?))
    }

    fn make_folder(&self, path: &Path) -> io::Result<()> {
        self.changing(path, |path| fs::create_dir(path))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        let is_folder = self.info(path).is_some_and(|info| info.is_folder);
        self.changing(path, |path| {
            self.sharing.forget(path);
            if is_folder { fs::remove_dir(path) } else { fs::remove_file(path) }
        })
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let target = self.real_entry(to)?;
        if target.symlink_metadata().is_ok() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        self.changing(from, |from| {
            self.sharing.forget(from);
            fs::rename(from, &target)
        })?;

        // The folder's time may be too coarse to show that, so the new name is listed by hand.
        self.changing(to, |_| Ok(()))
    }

    fn identity(&self, path: &Path) -> PathBuf {
        place_of(&self.located(path)).unwrap_or_else(|_| path.into())
    }

    /// The copy is as private and as old as the original.
    fn copy(&self, from: &Path, to: &Path) -> io::Result<()> {
        let original = self.open_file(from, Access::Read)?;
        let found = original.as_file().metadata()?;
        let mut copy = self.open_file(to, Access::Create)?;
        copy.as_file().set_permissions(found.permissions())?;

        copy_contents(Box::new(original), &mut copy, Stamp::default())?;
        copy.as_file().set_modified(found.modified()?)
    }
}

impl OpenFile for Rc<Handle> {
    fn size(&self) -> u64 {
        self.as_file().metadata().map_or(0, |file| file.len())
    }

    fn read_at(&mut self, position: u64, mut buffer: &mut [u8]) -> io::Result<usize> {
        self.as_file().seek(SeekFrom::Start(position))?;
        Ok(io::copy(&mut self.as_file().take(buffer.len() as u64), &mut buffer)? as usize)
    }

    fn write_at(&mut self, position: u64, bytes: &[u8]) -> io::Result<()> {
        self.as_file().seek(SeekFrom::Start(position))?;
        self.as_file().write_all(bytes)
    }

    fn set_size(&mut self, size: u64) -> io::Result<()> {
        self.as_file().set_len(size)
    }

    fn set_stamp(&mut self, stamp: Stamp) -> io::Result<()> {
        match stamp.time().and_then(|time| time.and_local_timezone(Local).earliest()) {
            Some(time) => self.as_file().set_modified(time.into()),
            None => Ok(()),
        }
    }
}
