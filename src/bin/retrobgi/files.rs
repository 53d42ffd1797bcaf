//! Reading the user's files.

use retrobgi::charset;
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// A file over `limit` is refused unread. A pipe has no size, so it is read that far and no further.
pub fn read_text(path: &Path, limit: u64) -> Result<String, String> {
    let mut bytes = Vec::new();
    let size = File::open(path).and_then(|file| match file.metadata()?.len() {
        size if size > limit => Ok(size),
        _ => file.take(limit + 1).read_to_end(&mut bytes).map(|size| size as u64),
    });
    if size.map_err(|error| format!("cannot be read: {error}"))? > limit {
        return Err(format!("the file is over the limit of {} MiB", limit >> 20));
    }
    Ok(charset::decode(bytes))
}
