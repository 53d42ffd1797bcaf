//! A sandbox: the user's files are only read, and all changes go to a store that
//! lies over them.

use super::KEPT_FOLDER;
use super::store::{Access, Info, OpenFile, Stamp, Store, copy_contents, flattened};
use crate::language::sentence;
use crate::pascal::notes::Note;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashMap};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// How much one run may write, in how many files and folders.
const CAPACITY: u64 = 8 << 20;
const MAX_CHANGES: usize = 2000;

pub struct Sandbox {
    originals: Rc<dyn Store>,
    changes: Box<dyn Store>,
    source_folder: PathBuf,
    /// For each name that this run has changed, by its key.
    room: RefCell<HashMap<PathBuf, Rc<Room>>>,
    bytes_used: Rc<Cell<u64>>,
}

impl Sandbox {
    pub fn new(originals: Rc<dyn Store>, changes: Box<dyn Store>, source_folder: &Path) -> Self {
        Self {
            originals,
            changes,
            source_folder: source_folder.into(),
            room: RefCell::default(),
            bytes_used: Rc::default(),
        }
    }

    /// Where `path` is among the changes. The source's folder and the current one are both their
    /// root, so that a game finds its saves from wherever it is started.
    fn key(&self, path: &Path) -> PathBuf {
        flattened(path.strip_prefix(&self.source_folder).unwrap_or(path))
    }

    /// An empty file there says that the original has been erased.
    fn erasure_mark(&self, path: &Path) -> PathBuf {
        let mut mark = Path::new(KEPT_FOLDER).join("erased").join(self.key(path)).into_os_string();
        mark.push(".erased");
        mark.into()
    }

    fn original(&self, path: &Path) -> Option<Info> {
        let info = self.originals.info(path)?;
        let is_erased = self.changes.info(&self.erasure_mark(path)).is_some();
        (!is_erased).then_some(Info { is_read_only: false, ..info })
    }

    fn merged(&self, folder: &Path, changed: Vec<String>, originals: Vec<String>) -> Vec<String> {
        let originals = originals
            .into_iter()
            .filter(|name| self.changes.info(&self.erasure_mark(&folder.join(name))).is_none());
        changed.into_iter().chain(originals).collect()
    }

    /// Counts a name as changed, and makes the folders that it is in.
    fn prepare(&self, key: &Path) -> io::Result<Rc<Room>> {
        let mut all = self.room.borrow_mut();
        if all.len() == MAX_CHANGES && !all.contains_key(key) {
            return Err(Note::from(sentence!(TooManyNames)).into_error(ErrorKind::StorageFull));
        }
        self.changes.make_way_for(key)?;

        let empty = || Rc::new(Room { size: Cell::new(0), bytes_used: self.bytes_used.clone() });
        Ok(all.entry(key.into()).or_insert_with(empty).clone())
    }

    /// The same as [`Self::key`], for what is about to be written.
    fn key_for_change(&self, path: &Path) -> io::Result<PathBuf> {
        if self.originals.is_out_of_reach(path) {
            return Err(Note::out_of_reach(path).into_error(ErrorKind::PermissionDenied));
        }
        Ok(self.key(path))
    }

    fn open_change(&self, path: &Path, access: Access) -> io::Result<CountedFile> {
        let key = self.key_for_change(path)?;
        let room = self.prepare(&key)?;
        let file = self.changes.open(&key, access)?;
        room.resize(file.size())?;
        Ok(CountedFile { file, room })
    }

    /// Copies an original among the changes, unless it is there.
    fn make_changeable(&self, path: &Path) -> io::Result<()> {
        if self.changes.info(&self.key(path)).is_some() {
            return Ok(());
        }

        let stamp = self.original(path).ok_or(ErrorKind::NotFound)?.stamp;
        let original = self.originals.open(path, Access::Read)?;
        let copied = copy_contents(original, &mut self.open_change(path, Access::Create)?, stamp);
        if copied.is_err() {
            self.take_back(path)?;
        }
        copied
    }

    fn hide_original(&self, path: &Path) -> io::Result<()> {
        if self.original(path).is_some() {
            let mark = self.erasure_mark(path);
            self.prepare(&mark)?;
            self.changes.open(&mark, Access::Create)?;
        }
        Ok(())
    }
}

impl Store for Sandbox {
    fn info(&self, path: &Path) -> Option<Info> {
        match (self.changes.info(&self.key(path)), self.original(path)) {
            // A folder is among the changes only because something in it is.
            (Some(changed), Some(original)) if changed.is_folder && original.is_folder => {
                Some(original)
            }
            (changed, original) => changed.or(original),
        }
    }

    fn names(&self, folder: &Path) -> Vec<String> {
        let changed = self.changes.names(&self.key(folder));
        let names = self.merged(folder, changed, self.originals.names(folder));
        BTreeSet::from_iter(names).into_iter().collect()
    }

    fn names_like(&self, folder: &Path, name: &str) -> Vec<String> {
        let changed = self.changes.names_like(&self.key(folder), name);
        self.merged(folder, changed, self.originals.names_like(folder, name))
    }

    fn open(&self, path: &Path, access: Access) -> io::Result<Box<dyn OpenFile>> {
        match (self.info(path), access) {
            (Some(info), _) if info.is_folder => return Err(ErrorKind::IsADirectory.into()),
            (_, Access::Create) => {}
            (None, _) => return Err(ErrorKind::NotFound.into()),
            (_, Access::Update | Access::Append) => self.make_changeable(path)?,
            (_, Access::Read) if self.is_only_copy(path) => {
                return self.changes.open(&self.key(path), access);
            }
            (_, Access::Read) => return self.originals.open(path, access),
        }
        Ok(Box::new(self.open_change(path, access)?))
    }

    fn make_folder(&self, path: &Path) -> io::Result<()> {
        let key = self.key_for_change(path)?;
        self.prepare(&key)?;
        self.changes.make_folder(&key)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.key_for_change(path)?;
        if !self.names(path).is_empty() {
            return Err(ErrorKind::DirectoryNotEmpty.into());
        }
        if self.is_only_copy(path) {
            self.take_back(path)?;
        }
        self.hide_original(path)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        if self.info(to).is_some() || self.info(from).is_some_and(|info| info.is_folder) {
            return Err(ErrorKind::PermissionDenied.into());
        }
        let (old_key, new_key) = (self.key(from), self.key_for_change(to)?);
        self.make_changeable(from)?;

        self.prepare(&new_key)?;
        self.changes.rename(&old_key, &new_key)?;
        let moved = self.room.borrow_mut().remove(&old_key);
        self.room.borrow_mut().extend(moved.map(|room| (new_key, room)));
        self.hide_original(from)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.key(path)
    }

    fn is_out_of_reach(&self, path: &Path) -> bool {
        self.originals.is_out_of_reach(path)
    }

    fn is_hidden(&self, path: &Path) -> bool {
        self.originals.is_hidden(path)
    }

    fn is_only_copy(&self, path: &Path) -> bool {
        self.changes.info(&self.key(path)).is_some()
    }

    fn take_back(&self, path: &Path) -> io::Result<()> {
        let key = self.key(path);
        self.changes.remove(&key)?;
        self.room.borrow_mut().remove(&key);
        Ok(())
    }
}

/// A file's share of the capacity. It is given back once the file is both erased and closed.
struct Room {
    size: Cell<u64>,
    bytes_used: Rc<Cell<u64>>,
}

impl Room {
    fn resize(&self, size: u64) -> io::Result<()> {
        let used = self.bytes_used.get() - self.size.get() + size;
        if used > CAPACITY {
            let limit = sentence!(SandboxFull, CAPACITY >> 20);
            return Err(Note::from(limit).into_error(ErrorKind::StorageFull));
        }
        self.bytes_used.set(used);
        self.size.set(size);
        Ok(())
    }
}

impl Drop for Room {
    fn drop(&mut self) {
        self.bytes_used.set(self.bytes_used.get() - self.size.get());
    }
}

struct CountedFile {
    file: Box<dyn OpenFile>,
    room: Rc<Room>,
}

impl OpenFile for CountedFile {
    fn size(&self) -> u64 {
        self.file.size()
    }

    fn read_at(&mut self, position: u64, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read_at(position, buffer)
    }

    fn write_at(&mut self, position: u64, bytes: &[u8]) -> io::Result<()> {
        self.room.resize(self.room.size.get().max(position + bytes.len() as u64))?;
        self.file.write_at(position, bytes)
    }

    fn set_size(&mut self, size: u64) -> io::Result<()> {
        self.room.resize(size)?;
        self.file.set_size(size)
    }

    fn set_stamp(&mut self, stamp: Stamp) -> io::Result<()> {
        self.file.set_stamp(stamp)
    }
}
