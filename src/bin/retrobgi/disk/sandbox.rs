//! `--sandbox`: real files are only read, and only under some folders. All changes live in memory.

use super::store::{Access, Info, OpenFile, Reader, Stamp, Store};
use cap_std::fs::Dir;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

/// How much a program may write, in how many files and folders.
pub const CAPACITY: usize = 8 << 20;
const MAX_CHANGES: usize = 2000;
/// The first of January 1993, so that a run does not depend on when it was made.
const NEW_STAMP: Stamp = Stamp(0x1A21_0000);

enum Change {
    File(Vec<u8>, Stamp),
    Folder,
    Removed,
}

struct State {
    /// Each readable folder with the path that leads to it. The last one is the current folder.
    roots: Vec<(PathBuf, Dir)>,
    changes: BTreeMap<PathBuf, Change>,
    bytes_used: usize,
}

pub struct Sandbox(Rc<RefCell<State>>);

/// One spelling for each path.
fn key(path: &Path) -> PathBuf {
    path.components().filter(|&part| part != Component::CurDir).collect()
}

impl Sandbox {
    pub fn new(folders: &[PathBuf]) -> io::Result<Self> {
        let mut roots = Vec::new();
        for folder in folders
            .iter()
            .map(PathBuf::as_path)
            .filter(|&folder| folder != ".")
            .chain([Path::new(".")])
        {
            roots.push((key(folder), Dir::open_ambient_dir(folder, cap_std::ambient_authority())?));
        }
        Ok(Self(Rc::new(RefCell::new(State { roots, changes: BTreeMap::new(), bytes_used: 0 }))))
    }
}

impl State {
    /// Tries `action` in each root that `path` starts with. A root refuses what would lead out of it.
    fn in_roots<T>(&self, path: &Path, action: impl Fn(&Dir, &Path) -> io::Result<T>) -> Option<T> {
        self.roots.iter().find_map(|(start, root)| {
            action(root, &Path::new(".").join(path.strip_prefix(start).ok()?)).ok()
        })
    }

    fn info(&self, path: &Path) -> Option<Info> {
        let new = |is_folder, size: usize, stamp| {
            Some(Info { is_folder, is_read_only: false, size: size as u64, stamp })
        };

        match self.changes.get(path) {
            Some(Change::File(bytes, stamp)) => new(false, bytes.len(), *stamp),
            Some(Change::Folder) => new(true, 0, NEW_STAMP),
            Some(Change::Removed) => None,
            None => {
                let found = self.in_roots(path, |root, path| root.metadata(path))?;
                let stamp = found.modified().ok()?.into_std().into();
                new(found.is_dir(), found.len() as usize, stamp)
                    .filter(|_| found.is_dir() || found.is_file())
            }
        }
    }

    fn open_original(&self, path: &Path) -> io::Result<std::fs::File> {
        let file = self.in_roots(path, |root, path| root.open(path));
        Ok(file.ok_or(ErrorKind::NotFound)?.into_std())
    }

    /// Returns what was there before.
    fn change(&mut self, path: &Path, change: Change) -> io::Result<Option<Change>> {
        let size =
            |change: &Change| if let Change::File(bytes, _) = change { bytes.len() } else { 0 };
        if self.bytes_used + size(&change) > CAPACITY
            || self.changes.len() == MAX_CHANGES && !self.changes.contains_key(path)
        {
            return Err(ErrorKind::StorageFull.into());
        }

        self.bytes_used += size(&change);
        let is_needless = matches!(change, Change::Removed)
            && self.in_roots(path, |root, path| root.metadata(path)).is_none();
        let old = if is_needless {
            self.changes.remove(path)
        } else {
            self.changes.insert(path.into(), change)
        };
        self.bytes_used -= old.as_ref().map_or(0, size);
        Ok(old)
    }

    /// A file's bytes and stamp in memory, with room to grow to `size`.
    fn writable(&mut self, path: &Path, size: u64) -> io::Result<(&mut Vec<u8>, &mut Stamp)> {
        if !self.changes.contains_key(path) {
            let mut bytes = Vec::new();
            Reader::new(Box::new(self.open_original(path)?))
                .take(CAPACITY as u64 + 1)
                .read_to_end(&mut bytes)?;
            self.change(path, Change::File(bytes, NEW_STAMP))?;
        }
        let Some(Change::File(bytes, stamp)) = self.changes.get_mut(path) else {
            return Err(ErrorKind::NotFound.into());
        };

        let growth = size.saturating_sub(bytes.len() as u64);
        if growth > (CAPACITY - self.bytes_used) as u64 {
            return Err(ErrorKind::StorageFull.into());
        }
        self.bytes_used += growth as usize;
        bytes.resize(bytes.len() + growth as usize, 0);
        Ok((bytes, stamp))
    }
}

impl Store for Sandbox {
    fn info(&self, path: &Path) -> Option<Info> {
        self.0.borrow().info(&key(path))
    }

    fn names(&self, folder: &Path) -> Vec<String> {
        let state = self.0.borrow();
        let folder = key(folder);
        let real = state
            .in_roots(&folder, |root, path| root.read_dir(path))
            .into_iter()
            .flatten()
            .flatten();
        let changed = state.changes.keys().filter(|path| path.parent() == Some(&folder));

        let names = real
            .map(|entry| entry.file_name())
            .chain(changed.filter_map(|path| Some(path.file_name()?.into())));
        let names = names
            .filter(|name| !matches!(state.changes.get(&folder.join(name)), Some(Change::Removed)));
        names
            .filter_map(|name| name.into_string().ok())
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect()
    }

    fn open(&self, path: &Path, access: Access) -> io::Result<Box<dyn OpenFile>> {
        let path = key(path);
        let mut state = self.0.borrow_mut();
        match state.info(&path) {
            Some(info) if info.is_folder => return Err(ErrorKind::PermissionDenied.into()),
            _ if access == Access::Create => {
                _ = state.change(&path, Change::File(Vec::new(), NEW_STAMP))?
            }
            None => return Err(ErrorKind::NotFound.into()),
            Some(_) => {}
        }

        let original = if state.changes.contains_key(&path) {
            None
        } else {
            Some(state.open_original(&path)?)
        };
        Ok(Box::new(SandboxFile { state: self.0.clone(), path, original }))
    }

    fn make_folder(&self, path: &Path) -> io::Result<()> {
        self.0.borrow_mut().change(&key(path), Change::Folder).map(drop)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        if !self.names(path).is_empty() {
            return Err(ErrorKind::DirectoryNotEmpty.into());
        }
        self.0.borrow_mut().change(&key(path), Change::Removed).map(drop)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let mut state = self.0.borrow_mut();
        state.writable(&key(from), 0)?;
        let file = state.change(&key(from), Change::Removed)?.ok_or(ErrorKind::NotFound)?;
        state.change(&key(to), file).map(drop)
    }
}

/// It reads the real file until something is written to it.
struct SandboxFile {
    state: Rc<RefCell<State>>,
    path: PathBuf,
    original: Option<std::fs::File>,
}

impl OpenFile for SandboxFile {
    fn size(&self) -> u64 {
        match self.state.borrow().changes.get(&self.path) {
            Some(Change::File(bytes, _)) => bytes.len() as u64,
            _ => self.original.as_ref().map_or(0, OpenFile::size),
        }
    }

    fn read_at(&mut self, position: u64, buffer: &mut [u8]) -> io::Result<usize> {
        match (self.state.borrow().changes.get(&self.path), &mut self.original) {
            (Some(Change::File(bytes, _)), _) => {
                bytes.get(position as usize..).unwrap_or_default().read(buffer)
            }
            (_, Some(original)) => original.read_at(position, buffer),
            (_, None) => Ok(0),
        }
    }

    fn write_at(&mut self, position: u64, new: &[u8]) -> io::Result<()> {
        let mut state = self.state.borrow_mut();
        let (bytes, _) = state.writable(&self.path, position + new.len() as u64)?;
        bytes[position as usize..][..new.len()].copy_from_slice(new);
        Ok(())
    }

    fn set_size(&mut self, size: u64) -> io::Result<()> {
        let mut state = self.state.borrow_mut();
        let (bytes, _) = state.writable(&self.path, size)?;
        let freed = bytes.len() - size as usize;
        bytes.truncate(size as usize);
        bytes.shrink_to_fit();
        state.bytes_used -= freed;
        Ok(())
    }

    fn set_stamp(&mut self, stamp: Stamp) -> io::Result<()> {
        *self.state.borrow_mut().writable(&self.path, 0)?.1 = stamp;
        Ok(())
    }
}
