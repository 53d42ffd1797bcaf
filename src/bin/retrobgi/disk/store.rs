//! Where files really are: the operations that a disk needs, and those of the real computer.

use chrono::{DateTime, Datelike, Local, TimeZone, Timelike};
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::SystemTime;

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Read,
    Update,
    /// It makes the file, or empties it.
    Create,
}

/// A date and a time, packed as DOS packs them.
#[derive(Clone, Copy)]
pub struct Stamp(pub u32);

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
    fn open(&self, path: &Path, access: Access) -> io::Result<Box<dyn OpenFile>>;
    fn make_folder(&self, path: &Path) -> io::Result<()>;
    /// Removes a file or an empty folder.
    fn remove(&self, path: &Path) -> io::Result<()>;
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;
}

pub trait OpenFile {
    fn size(&self) -> u64;
    /// Fills `buffer`, or as much of it as the file has left. Returns how much that is.
    fn read_at(&mut self, position: u64, buffer: &mut [u8]) -> io::Result<usize>;
    fn write_at(&mut self, position: u64, bytes: &[u8]) -> io::Result<()>;
    fn set_size(&mut self, size: u64) -> io::Result<()>;
    fn set_stamp(&mut self, stamp: Stamp) -> io::Result<()>;
}

impl From<SystemTime> for Stamp {
    fn from(time: SystemTime) -> Self {
        let time = DateTime::<Local>::from(time);
        let date =
            ((time.year().clamp(1980, 2107) - 1980) as u32) << 9 | time.month() << 5 | time.day();
        Self(date << 16 | time.hour() << 11 | time.minute() << 5 | (time.second() / 2))
    }
}

impl Stamp {
    fn time(self) -> Option<SystemTime> {
        let field = |shift: u32, bits: u32| self.0 >> shift & ((1 << bits) - 1);
        let year = 1980 + field(25, 7) as i32;
        let time = Local.with_ymd_and_hms(
            year,
            field(21, 4),
            field(16, 5),
            field(11, 5),
            field(5, 6),
            2 * field(0, 5),
        );
        Some(time.earliest()?.into())
    }
}

pub struct Host;

impl Store for Host {
    fn info(&self, path: &Path) -> Option<Info> {
        let found = fs::metadata(path).ok().filter(|found| found.is_file() || found.is_dir())?;
        Some(Info {
            is_folder: found.is_dir(),
            is_read_only: found.permissions().readonly(),
            size: found.len(),
            stamp: found.modified().ok()?.into(),
        })
    }

    fn names(&self, folder: &Path) -> Vec<String> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut names: Vec<String> =
            entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.sort();
        names
    }

    fn open(&self, path: &Path, access: Access) -> io::Result<Box<dyn OpenFile>> {
        // Opening a pipe could block for ever.
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return Err(io::ErrorKind::PermissionDenied.into());
        }

        let creates = access == Access::Create;
        Ok(Box::new(
            File::options()
                .read(true)
                .write(access != Access::Read)
                .create(creates)
                .truncate(creates)
                .open(path)?,
        ))
    }

    fn make_folder(&self, path: &Path) -> io::Result<()> {
        fs::create_dir(path)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        if path.is_dir() { fs::remove_dir(path) } else { fs::remove_file(path) }
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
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
        stamp.time().map_or(Ok(()), |time| self.set_modified(time))
    }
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
