//! Which of the real computer's files a program and its sources can reach.

use super::files::place_of;
use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf, Prefix};

/// From least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Permission {
    None,
    /// For a folder above an allowed one: a path may lead through it, as `..\DATA` does.
    Pass,
    Read,
    Write,
}

#[derive(Default)]
pub struct Reach {
    /// With every link followed.
    folders: Vec<(PathBuf, Permission)>,
}

impl Reach {
    pub fn of(folder: &Path, permission: Permission) -> Self {
        let mut reach = Self::default();
        reach.add(folder, permission);
        reach
    }

    pub fn add(&mut self, folder: &Path, permission: Permission) {
        self.folders.extend(place_of(folder).map(|place| (place, permission)));
    }

    /// `None` if the path leads nowhere, not even into a folder.
    pub fn permission(&self, path: &Path) -> Option<Permission> {
        // Merely looking at such a path would call another computer.
        if is_on_network(path) && !self.folders.iter().any(|(folder, _)| is_on_network(folder)) {
            return Some(Permission::None);
        }

        let place = place_of(path).ok()?;
        let has_hidden_name = path.file_name().is_some_and(is_hidden);
        let by_folder =
            |(folder, permission): &(PathBuf, Permission)| match place.strip_prefix(folder) {
                Ok(rest) if rest == Path::new("") => *permission,
                Ok(rest) if has_hidden_name || rest.iter().any(is_hidden) => Permission::None,
                Ok(_) => *permission,
                Err(_) if folder.starts_with(&place) => Permission::Pass,
                Err(_) => Permission::None,
            };
        self.folders.iter().map(by_folder).max()
    }
}

fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

pub fn is_on_network(path: &Path) -> bool {
    let Some(Component::Prefix(prefix)) = path.components().next() else { return false };
    !matches!(prefix.kind(), Prefix::Disk(_) | Prefix::VerbatimDisk(_))
}
