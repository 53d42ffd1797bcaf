//! What a disk needs of the place where its files really are.

use crate::language::{Message, sentence};
use crate::pascal::notes::Note;
use chrono::{Datelike, NaiveDate, NaiveDateTime, Timelike};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Access {
    Read,
    Update,
    /// As that, for writing after whatever the file has by then.
    Append,
    /// It makes the file, or empties it.
    Create,
}

/// A date and a time, packed as DOS packs them.
#[derive(Clone, Copy, Default)]
pub struct Stamp(pub u32);

impl From<NaiveDateTime> for Stamp {
    fn from(time: NaiveDateTime) -> Self {
        let year = (time.year().clamp(1980, 2107) - 1980) as u32;
        let date = year << 9 | time.month() << 5 | time.day();
        Self(date << 16 | time.hour() << 11 | time.minute() << 5 | (time.second() / 2))
    }
}

impl Stamp {
    /// `None` if there is no such day or time.
    pub fn time(self) -> Option<NaiveDateTime> {
        let field = |shift: u32, bits: u32| self.0 >> shift & ((1 << bits) - 1);
        let date = NaiveDate::from_ymd_opt(1980 + field(25, 7) as i32, field(21, 4), field(16, 5))?;
        date.and_hms_opt(field(11, 5), field(5, 6), 2 * field(0, 5))
    }
}

#[derive(Clone, Copy)]
pub struct Info {
    pub is_folder: bool,
    pub is_read_only: bool,
    pub size: u64,
    pub stamp: Stamp,
}

pub trait Store {
    /// `None` if there is no file or folder there. Pipes and devices do not count.
    fn info(&self, path: &Path) -> Option<Info>;
    /// In alphabetical order.
    fn names(&self, folder: &Path) -> Vec<String>;
    /// Those of them that DOS might mean by `name`. It must not take longer in a larger folder.
    fn names_like(&self, folder: &Path, name: &str) -> Vec<String>;
    fn open(&self, path: &Path, access: Access) -> io::Result<Box<dyn OpenFile>>;
    fn make_folder(&self, path: &Path) -> io::Result<()>;
    /// Removes a file or an empty folder.
    fn remove(&self, path: &Path) -> io::Result<()>;
    /// It fails if anything is at `to`.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;
    /// The same for all paths that lead to one file, even one that does not exist yet.
    fn identity(&self, path: &Path) -> PathBuf;

    /// Whether a program may not read there, whatever is there.
    fn is_out_of_reach(&self, _path: &Path) -> bool {
        false
    }

    /// Whether something is there that is out of reach.
    fn is_hidden(&self, _path: &Path) -> bool {
        false
    }

    /// Whether changing this file would lose its contents for good.
    fn is_only_copy(&self, _path: &Path) -> bool {
        true
    }

    /// Undoes the making of a file, or the changing of one that was not the only copy.
    fn take_back(&self, path: &Path) -> io::Result<()> {
        self.remove(path)
    }

    fn copy(&self, from: &Path, to: &Path) -> io::Result<()> {
        let stamp = self.info(from).ok_or(io::ErrorKind::NotFound)?.stamp;
        copy_contents(self.open(from, Access::Read)?, &mut *self.open(to, Access::Create)?, stamp)
    }

    /// Makes the folders that a file is to be in, as far as they are missing.
    fn make_way_for(&self, file: &Path) -> io::Result<()> {
        match file.parent() {
            Some(folder) if folder != Path::new("") && self.info(folder).is_none() => {
                self.make_way_for(folder)?;
                self.make_folder(folder)
            }
            _ => Ok(()),
        }
    }
}

pub trait OpenFile {
    fn size(&self) -> u64;
    /// Fills `buffer`, or as much of it as the file has left. Returns how much that is.
    fn read_at(&mut self, position: u64, buffer: &mut [u8]) -> io::Result<usize>;
    fn write_at(&mut self, position: u64, bytes: &[u8]) -> io::Result<()>;
    fn set_size(&mut self, size: u64) -> io::Result<()>;
    fn set_stamp(&mut self, stamp: Stamp) -> io::Result<()>;
}

pub fn copy_contents(
    mut from: Box<dyn OpenFile>,
    to: &mut dyn OpenFile,
    stamp: Stamp,
) -> io::Result<()> {
    let mut buffer = vec![0; 1 << 16];
    let mut position = 0;
    while let count @ 1.. = from.read_at(position, &mut buffer)? {
        to.write_at(position, &buffer[..count])?;
        position += count as u64;
    }
    to.set_stamp(stamp)
}

/// A relative path that stands for `path`, and cannot lead out of a folder.
pub fn flattened(path: &Path) -> PathBuf {
    let mut flat = PathBuf::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => flat.push(name),
            Component::ParentDir => flat.push("(up)"),
            Component::RootDir => flat.push("(root)"),
            Component::CurDir | Component::Prefix(_) => {}
        }
    }
    flat
}

/// The same, where `..` leads up as far as there are folders.
pub fn resolved(path: &Path) -> PathBuf {
    let mut whole = PathBuf::new();
    for part in path.components() {
        if part != Component::ParentDir || whole.ends_with("(up)") || !whole.pop() {
            whole.extend(&flattened(part.as_ref()));
        }
    }
    whole
}

#[derive(Debug)]
pub enum Unreadable {
    Failed(io::Error),
    /// With that limit, in bytes.
    TooLarge(u64),
}

impl From<io::Error> for Unreadable {
    fn from(error: io::Error) -> Self {
        Self::Failed(error)
    }
}

impl Unreadable {
    pub fn message(&self) -> Message {
        match *self {
            Self::Failed(ref error) => sentence!(CannotRead, Note::of_error(error).message),
            Self::TooLarge(bytes @ ..0x10_0000) => {
                sentence!(FileTooLarge, format!("{} KiB", bytes >> 10))
            }
            Self::TooLarge(bytes) => sentence!(FileTooLarge, format!("{} MiB", bytes >> 20)),
        }
    }
}

/// A pipe has no size, so it is read as far as `limit` and no further.
pub fn read_up_to(stream: impl Read, limit: u64) -> Result<Vec<u8>, Unreadable> {
    let mut bytes = Vec::new();
    let size = stream.take(limit + 1).read_to_end(&mut bytes)?;
    if size as u64 > limit { Err(Unreadable::TooLarge(limit)) } else { Ok(bytes) }
}

/// Reads an open file from its start.
pub struct Reader {
    file: Box<dyn OpenFile>,
    position: u64,
}

impl Reader {
    pub fn new(file: Box<dyn OpenFile>) -> Self {
        Self { file, position: 0 }
    }
}

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read_at(self.position, buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}
