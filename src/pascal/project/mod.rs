//! A folder or a zip as a whole: which files it has, and which of them are programs.

pub mod archive;

use super::disk::{Disk, KEPT_FOLDER};
use super::text::alphabet::Alphabet;
use super::text::lexer::is_program;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};

/// A search of a folder ends after so many names, since that may be a whole disk.
pub const MAX_FILES: usize = 5000;
pub const MAX_SOURCE_BYTES: u64 = 4 << 20;

/// A program or a scene, with the files around it.
pub struct Project {
    pub disk: Disk,
    pub program: PathBuf,
    /// Its bytes. They may have come from a pipe, which a disk does not open.
    pub source: Vec<u8>,
    /// Its units and include files may be anywhere under this folder.
    pub root: PathBuf,
    pub unit_folders: Vec<PathBuf>,
    pub font_folder: Option<PathBuf>,
}

/// Its files and folders, but for hidden ones.
pub fn files_in(disk: &Disk, folder: &Path) -> Vec<PathBuf> {
    let names = disk
        .store
        .names(folder)
        .into_iter()
        .filter(|name| !name.starts_with('.') && name != KEPT_FOLDER);
    names.map(|name| folder.strip_prefix(".").unwrap_or(folder).join(name)).collect()
}

/// Those in `root` and its subfolders, shallowest first.
pub fn files(disk: &Disk, root: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let mut folders = VecDeque::from([root.to_owned()]);
    let mut names_left = MAX_FILES;

    while let Some(folder) = folders.pop_front().filter(|_| names_left > 0) {
        for path in files_in(disk, &folder).into_iter().take(names_left) {
            names_left -= 1;
            match disk.store.info(&path) {
                Some(info) if info.is_folder => folders.push_back(path),
                Some(_) => files.push(path),
                None => {}
            }
        }
    }
    files
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|one| own.eq_ignore_ascii_case(one)))
}

pub fn is_source(path: &Path) -> bool {
    has_extension(path, &["pas", "pp", "p"])
}

/// The sources among those that can be run.
pub fn programs(disk: &Disk, root: &Path) -> Vec<PathBuf> {
    let can_run = |path: &PathBuf| {
        let bytes = disk.read(path, MAX_SOURCE_BYTES);
        bytes.is_ok_and(|bytes| is_program(&Alphabet::default().decode(bytes).text))
    };
    files(disk, root).into_iter().filter(|path| is_source(path)).filter(can_run).collect()
}

/// The first of those that have most folders in common with `neighbour`.
pub fn nearest<'a>(
    files: impl DoubleEndedIterator<Item = &'a PathBuf>,
    neighbour: &Path,
) -> Option<&'a PathBuf> {
    files.rev().max_by_key(|path| path.iter().zip(neighbour).take_while(|(a, b)| a == b).count())
}
