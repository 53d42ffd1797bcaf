//! Keeps runs that go on at the same time from losing or mixing what they write.
//!
//! A file is locked for as long as a run has it open for writing. And a run may not write over a
//! file that has changed since it read it, since what it writes may rest on the old contents.

use super::reach::{Permission, Reach};
use crate::language::{Message, sentence};
use crate::pascal::disk::Access;
use crate::pascal::notes::Note;
use same_file::Handle;
use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};
use std::time::{Duration, Instant, SystemTime};

/// How long another run may take to close a file.
const PATIENCE: Duration = Duration::from_secs(2);
const RETRY: Duration = Duration::from_millis(1);
/// Its name keeps it out of every program's reach.
const LOCK_FILE: &str = ".retrobgi-lock";

#[derive(Clone, Copy, PartialEq)]
struct Version {
    size: u64,
    changed: Option<SystemTime>,
}

impl Version {
    fn of(file: &File) -> io::Result<Self> {
        file.metadata().map(|file| Self { size: file.len(), changed: file.modified().ok() })
    }
}

#[derive(Default)]
pub struct Sharing {
    /// A second opening by this run shares the first, whose lock would shut it out.
    locked: RefCell<Vec<Weak<Handle>>>,
    /// By the files' places.
    last_read: RefCell<HashMap<PathBuf, Version>>,
}

impl Sharing {
    /// Lets `file`, which has just been opened at `path`, be used so. It has not been emptied yet.
    pub fn admit(&self, file: File, path: &Path, access: Access) -> io::Result<Rc<Handle>> {
        let handle = Handle::from_file(file)?;
        let mut locked = self.locked.borrow_mut();
        locked.retain(|open| open.strong_count() > 0);
        if let Some(own) = locked.iter().filter_map(Weak::upgrade).find(|own| **own == handle) {
            return Ok(own);
        }

        let (handle, place) = (Rc::new(handle), path.canonicalize()?);
        let mut last_read = self.last_read.borrow_mut();
        if access == Access::Read {
            last_read.insert(place, Version::of(handle.as_file())?);
            return Ok(handle);
        }

        if !lock(handle.as_file(), PATIENCE) {
            return Err(refusal(sentence!(FileInUse, path.display())));
        }
        let now = Version::of(handle.as_file())?;
        if access != Access::Append && last_read.get(&place).is_some_and(|&read| read != now) {
            return Err(refusal(sentence!(FileChanged, path.display())));
        }
        last_read.remove(&place);
        locked.push(Rc::downgrade(&handle));
        Ok(handle)
    }

    /// Before this run erases or renames what is at `path`.
    pub fn forget(&self, path: &Path) {
        let Ok(place) = path.canonicalize() else { return };
        let mut last_read = self.last_read.borrow_mut();
        if last_read.remove(&place).is_none() && place.is_dir() {
            last_read.retain(|read, _| !read.starts_with(&place));
        }
    }
}

/// A folder of saves. It is made at the first write, and from then on no other run may write in it.
pub struct Saves {
    pub folder: PathBuf,
    lock: OnceCell<File>,
    reach: OnceCell<Reach>,
}

impl Saves {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, lock: OnceCell::new(), reach: OnceCell::new() }
    }

    /// `None` while there is no such folder.
    pub fn reach(&self) -> Option<&Reach> {
        let only_folder = || Reach::of(&self.folder, Permission::Write);
        self.folder.is_dir().then(|| self.reach.get_or_init(only_folder))
    }

    pub fn is_written(&self) -> bool {
        self.lock.get().is_some()
    }

    pub fn prepare_for_writing(&self) -> io::Result<()> {
        if self.is_written() {
            return Ok(());
        }

        let folder = self.folder.display();
        let file = fs::create_dir_all(&self.folder)
            .and_then(|()| {
                File::options()
                    .read(true)
                    .append(true)
                    .create(true)
                    .open(self.folder.join(LOCK_FILE))
            })
            .map_err(|cause| refusal(sentence!(CannotWrite, folder, Message::of_error(&cause))))?;
        if !lock(&file, Duration::ZERO) {
            return Err(refusal(sentence!(SavesInUse, folder)));
        }
        self.lock.get_or_init(|| file);
        Ok(())
    }
}

/// Says whether it may be written. So it may where the file system has no locks.
fn lock(file: &File, patience: Duration) -> bool {
    let start = Instant::now();
    while let Err(TryLockError::WouldBlock) = file.try_lock() {
        if start.elapsed() >= patience {
            return false;
        }
        std::thread::sleep(RETRY);
    }
    true
}

fn refusal(message: Message) -> io::Error {
    Note::from(message).into_error(ErrorKind::PermissionDenied)
}
