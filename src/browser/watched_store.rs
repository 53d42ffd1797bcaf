//! Notices which files a program changes, so that the page can keep them.

use super::reports::{Report, name_of};
use crate::pascal::disk::{Access, Disk, Info, OpenFile, Stamp, Store, Writes, resolved};
use crate::pascal::project::archive::MAX_BYTES;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// Changes to more bytes than this are reported only at every so many rests.
const FEW_BYTES: u64 = 256 << 10;
const RESTS_PER_LARGE_SAVE: u32 = 20;

type Changed = Rc<RefCell<BTreeSet<PathBuf>>>;

/// A program's disk, and what has changed on it since the page last heard.
pub struct WatchedDisk {
    pub disk: Disk,
    changed: Changed,
    rests_waited: u32,
}

impl WatchedDisk {
    /// The program starts in `folder`.
    pub fn new(inner: impl Store + 'static, folder: PathBuf) -> Self {
        let changed = Changed::default();
        let store = WatchedStore { inner, changed: changed.clone() };
        let mut disk = Disk::new(Rc::new(store), folder.clone(), folder);
        disk.writes = Writes::Saved(PathBuf::new());
        Self { disk, changed, rests_waited: 0 }
    }

    /// At each rest.
    pub fn report_changes(&mut self, is_urgent: bool) {
        let store = &self.disk.store;
        let size: u64 = self
            .changed
            .borrow()
            .iter()
            .filter_map(|path| store.info(path))
            .map(|info| info.size)
            .sum();
        self.rests_waited += 1;
        if !is_urgent && size > FEW_BYTES && self.rests_waited < RESTS_PER_LARGE_SAVE {
            return;
        }

        self.rests_waited = 0;
        for path in self.changed.take() {
            let in_project = name_of(&resolved(&path));
            match (store.info(&path), self.disk.read(&path, MAX_BYTES)) {
                (None, _) => Report::Erased(in_project).send(),
                (Some(info), _) if info.is_folder => Report::File(in_project + "/").send(),
                (_, Ok(bytes)) => Report::File(in_project).send_with(&bytes),
                (_, Err(_)) => {}
            }
        }
    }
}

struct WatchedStore<Inner> {
    inner: Inner,
    changed: Changed,
}

impl<Inner> WatchedStore<Inner> {
    fn note(&self, path: &Path) {
        self.changed.borrow_mut().insert(path.into());
    }
}

impl<Inner: Store> Store for WatchedStore<Inner> {
    fn info(&self, path: &Path) -> Option<Info> {
        self.inner.info(path)
    }

    fn names(&self, folder: &Path) -> Vec<String> {
        self.inner.names(folder)
    }

    fn names_like(&self, folder: &Path, name: &str) -> Vec<String> {
        self.inner.names_like(folder, name)
    }

    fn open(&self, path: &Path, access: Access) -> io::Result<Box<dyn OpenFile>> {
        let file = self.inner.open(path, access)?;
        if access == Access::Create {
            self.note(path);
        }
        Ok(Box::new(WatchedFile { file, path: path.into(), changed: self.changed.clone() }))
    }

    fn make_folder(&self, path: &Path) -> io::Result<()> {
        self.inner.make_folder(path).inspect(|()| self.note(path))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.inner.remove(path).inspect(|()| self.note(path))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.inner.rename(from, to)?;
        self.note(from);
        self.note(to);
        Ok(())
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.inner.identity(path)
    }
}

struct WatchedFile {
    file: Box<dyn OpenFile>,
    path: PathBuf,
    changed: Changed,
}

impl OpenFile for WatchedFile {
    fn size(&self) -> u64 {
        self.file.size()
    }

    fn read_at(&mut self, position: u64, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read_at(position, buffer)
    }

    fn write_at(&mut self, position: u64, bytes: &[u8]) -> io::Result<()> {
        self.changed.borrow_mut().insert(self.path.clone());
        self.file.write_at(position, bytes)
    }

    fn set_size(&mut self, size: u64) -> io::Result<()> {
        self.changed.borrow_mut().insert(self.path.clone());
        self.file.set_size(size)
    }

    fn set_stamp(&mut self, stamp: Stamp) -> io::Result<()> {
        self.file.set_stamp(stamp)
    }
}
