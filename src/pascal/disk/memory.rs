//! Files and folders that live in memory.

use super::listing::Listing;
use super::store::{Access, Info, OpenFile, Stamp, Store, resolved};
use crate::language::Message;
use crate::pascal::notes::Note;
use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// What a store starts with, under one name.
#[derive(Clone)]
pub enum Member {
    File(Vec<u8>),
    Folder,
    /// A file that cannot be opened, for this reason. It can still be replaced.
    Unreadable(Message),
}

enum Entry {
    File(SharedFile),
    Folder(Listing),
}

/// All that have it open see one another's changes.
#[derive(Clone, Default)]
struct SharedFile(Rc<RefCell<Contents>>);

#[derive(Default)]
struct Contents {
    bytes: Vec<u8>,
    stamp: Stamp,
    flaw: Option<Message>,
}

pub struct MemoryStore {
    entries: RefCell<HashMap<PathBuf, Entry>>,
}

impl Default for MemoryStore {
    fn default() -> Self {
        let root = (PathBuf::new(), Entry::Folder(Listing::default()));
        Self { entries: RefCell::new([root].into()) }
    }
}

impl MemoryStore {
    /// A file whose name is a folder's, or the other way round, is left out.
    pub fn with_members(
        members: impl IntoIterator<Item = (PathBuf, Member)>,
        stamp: Stamp,
    ) -> Self {
        let store = Self::default();
        let file =
            |bytes, flaw| Entry::File(SharedFile(Rc::new(Contents { bytes, stamp, flaw }.into())));
        for (path, member) in members {
            let entry = match member {
                Member::File(bytes) => file(bytes, None),
                Member::Folder => Entry::Folder(Listing::default()),
                Member::Unreadable(flaw) => file(Vec::new(), Some(flaw)),
            };
            let _ = store.make_way_for(&path).and_then(|()| store.add(&path, entry));
        }
        store
    }

    fn file(&self, path: &Path) -> io::Result<SharedFile> {
        match self.entries.borrow().get(&resolved(path)) {
            Some(Entry::File(file)) => Ok(file.clone()),
            Some(Entry::Folder(_)) => Err(ErrorKind::IsADirectory.into()),
            None => Err(ErrorKind::NotFound.into()),
        }
    }

    /// `None` if there is no such folder.
    fn in_folder<T>(&self, folder: &Path, action: impl FnOnce(&mut Listing) -> T) -> Option<T> {
        match self.entries.borrow_mut().get_mut(&resolved(folder)) {
            Some(Entry::Folder(listing)) => Some(action(listing)),
            _ => None,
        }
    }

    fn change_listing(&self, path: &Path, change: fn(&mut Listing, &str)) -> io::Result<()> {
        let name = path.file_name().ok_or(ErrorKind::PermissionDenied)?.to_string_lossy();
        let folder = path.parent().unwrap_or(Path::new(""));
        self.in_folder(folder, |listing| change(listing, &name)).ok_or(ErrorKind::NotFound.into())
    }

    fn add(&self, path: &Path, entry: Entry) -> io::Result<()> {
        if self.info(path).is_some() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        self.change_listing(path, Listing::add)?;
        self.entries.borrow_mut().insert(resolved(path), entry);
        Ok(())
    }
}

impl Store for MemoryStore {
    fn info(&self, path: &Path) -> Option<Info> {
        let (is_folder, size, stamp) = match self.entries.borrow().get(&resolved(path))? {
            Entry::File(file) => (false, file.size(), file.0.borrow().stamp),
            Entry::Folder(_) => (true, 0, Stamp::default()),
        };
        Some(Info { is_folder, is_read_only: false, size, stamp })
    }

    fn names(&self, folder: &Path) -> Vec<String> {
        self.in_folder(folder, |listing| listing.names()).unwrap_or_default()
    }

    fn names_like(&self, folder: &Path, name: &str) -> Vec<String> {
        self.in_folder(folder, |listing| listing.names_like(name)).unwrap_or_default()
    }

    fn open(&self, path: &Path, access: Access) -> io::Result<Box<dyn OpenFile>> {
        if access == Access::Create && self.info(path).is_none() {
            self.add(path, Entry::File(SharedFile::default()))?;
        }

        let mut file = self.file(path)?;
        if access == Access::Create {
            file.0.borrow_mut().flaw = None;
            file.set_size(0)?;
        }
        if let Some(flaw) = file.0.borrow().flaw.clone() {
            return Err(Note::from(flaw).into_error(ErrorKind::InvalidData));
        }
        Ok(Box::new(file))
    }

    fn make_folder(&self, path: &Path) -> io::Result<()> {
        self.add(path, Entry::Folder(Listing::default()))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        if !self.names(path).is_empty() {
            return Err(ErrorKind::DirectoryNotEmpty.into());
        }
        self.change_listing(path, Listing::remove)?;
        self.entries.borrow_mut().remove(&resolved(path)).ok_or(ErrorKind::NotFound)?;
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.add(to, Entry::File(self.file(from)?))?;
        self.remove(from)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        resolved(path)
    }
}

impl OpenFile for SharedFile {
    fn size(&self) -> u64 {
        self.0.borrow().bytes.len() as u64
    }

    fn read_at(&mut self, position: u64, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.borrow().bytes.get(position as usize..).unwrap_or_default().read(buffer)
    }

    fn write_at(&mut self, position: u64, new: &[u8]) -> io::Result<()> {
        let bytes = &mut self.0.borrow_mut().bytes;
        let start = position as usize;
        bytes.resize(bytes.len().max(start + new.len()), 0);
        bytes[start..][..new.len()].copy_from_slice(new);
        Ok(())
    }

    fn set_size(&mut self, size: u64) -> io::Result<()> {
        let bytes = &mut self.0.borrow_mut().bytes;
        bytes.resize(size as usize, 0);
        bytes.shrink_to_fit();
        Ok(())
    }

    fn set_stamp(&mut self, stamp: Stamp) -> io::Result<()> {
        self.0.borrow_mut().stamp = stamp;
        Ok(())
    }
}
