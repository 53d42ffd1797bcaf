//! Reads a zip.

use super::MAX_FILES;
use crate::language::{Message, sentence};
use crate::pascal::disk::{Unreadable, read_up_to};
use std::io::Cursor;
use std::path::PathBuf;
use zip::ZipArchive;

/// For a zip, and for all that is in it together.
pub const MAX_BYTES: u64 = 64 << 20;

/// No path leads out of the zip.
pub fn unpack(bytes: &[u8]) -> Result<Vec<(PathBuf, Vec<u8>)>, Message> {
    let mut archive =
        ZipArchive::new(Cursor::new(bytes)).map_err(|cause| sentence!(ZipDamaged, cause))?;
    if archive.len() > MAX_FILES {
        return Err(sentence!(ZipTooManyFiles, MAX_FILES));
    }

    let mut files = Vec::new();
    let mut room = MAX_BYTES;
    for index in 0..archive.len() {
        let name = archive.name_for_index(index).unwrap_or_default().to_owned();
        let parts = name.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part));
        let path: PathBuf = parts.collect();
        // A Mac adds that folder, with a twin of each file.
        if name.ends_with(['/', '\\']) || path.file_name().is_none() || path.starts_with("__MACOSX")
        {
            continue;
        }

        let failed = |cause: String| sentence!(MemberDamaged, name, cause);
        let entry = archive.by_index(index).map_err(|error| failed(error.to_string()))?;
        let contents = read_up_to(entry, room).map_err(|error| match error {
            Unreadable::TooLarge(_) => sentence!(ZipTooLarge, MAX_BYTES >> 20),
            Unreadable::Failed(cause) => failed(cause.to_string()),
        })?;
        room -= contents.len() as u64;
        files.push((path, contents));
    }
    Ok(files)
}
