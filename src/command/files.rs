//! Finding and reading the user's files.

use crate::pascal::disk::{Unreadable, folder_of, read_up_to};
use crate::programs::flaw::{Flaw, Place};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

fn flaw(error: Unreadable) -> Flaw {
    Place::Whole.has(error.message())
}

/// A file over `limit` is refused unread.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, Flaw> {
    let file = File::open(path).map_err(|error| flaw(error.into()))?;
    if file.metadata().is_ok_and(|file| file.len() > limit) {
        return Err(flaw(Unreadable::TooLarge(limit)));
    }
    read_stream(file, limit)
}

pub fn read_stream(stream: impl Read, limit: u64) -> Result<Vec<u8>, Flaw> {
    read_up_to(stream, limit).map_err(flaw)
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
