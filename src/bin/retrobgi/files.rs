//! Finding and reading the user's files.

use crate::disk::{Disk, RealStore, UsedFiles, Writes};
use crate::messages::{Flaw, Place};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

fn cannot_read(error: io::Error) -> Flaw {
    Place::Whole.has(format!("cannot be read: {error}"))
}

fn over(limit: u64) -> Flaw {
    let size = if limit < 1 << 20 {
        format!("{} KiB", limit >> 10)
    } else {
        format!("{} MiB", limit >> 20)
    };
    Place::Whole.has(format!("the file is over the limit of {size}"))
}

/// A file over `limit` is refused unread.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, Flaw> {
    let file = File::open(path).map_err(cannot_read)?;
    if file.metadata().is_ok_and(|file| file.len() > limit) {
        return Err(over(limit));
    }
    read_stream(file, limit)
}

/// A pipe has no size, so it is read as far as `limit` and no further.
pub fn read_stream(stream: impl Read, limit: u64) -> Result<Vec<u8>, Flaw> {
    let mut bytes = Vec::new();
    let size = stream.take(limit + 1).read_to_end(&mut bytes).map_err(cannot_read)?;
    if size as u64 > limit { Err(over(limit)) } else { Ok(bytes) }
}

pub fn read_from(disk: &Disk, path: &Path, limit: u64) -> Result<Vec<u8>, Flaw> {
    read_stream(disk.open_to_read(path).map_err(cannot_read)?, limit)
}

/// The folder that a file is in.
pub fn folder_of(file: &Path) -> PathBuf {
    file.parent().filter(|&folder| folder != Path::new("")).unwrap_or(Path::new(".")).into()
}

/// Where a file is or would be, once every link has been followed.
pub fn place_of(path: &Path) -> io::Result<PathBuf> {
    match path.canonicalize() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => match path.read_link() {
            Ok(target) => place_of(&path.with_file_name(target)),
            Err(_) => Ok(folder_of(path).canonicalize()?.join(path.file_name().ok_or(error)?)),
        },
        place => place,
    }
}

/// The user's own, with no sandbox.
pub fn real_disk(source_folder: PathBuf, used: &UsedFiles) -> Disk {
    Disk::new(Rc::new(RealStore::new(used)), Writes::InPlace, source_folder)
}
