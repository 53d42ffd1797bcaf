//! Opens what `run`, `check` or `draw` was given, with the disk that its options ask for.

use super::arguments::FolderArgs;
use super::files::read_bytes;
use super::messages::Failure;
use super::reach::{Permission, Reach};
use super::real_store::{RealStore, UsedFiles};
use super::sharing::Saves;
use super::target::{Container, Target};
use crate::language::sentence;
use crate::pascal::disk::{Disk, MemoryStore, Stamp, Writes, folder_of};
use crate::pascal::project::Project;
use crate::programs::flaw::Place;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// What becomes of the files that the program writes.
pub enum Keeping {
    InPlace,
    Dropped,
    In(Rc<Saves>),
}

/// A program's source, and all that it takes to give that a disk. Each machine needs its own.
#[derive(Clone)]
pub struct Origin {
    target: Target,
    folders: FolderArgs,
    used: UsedFiles,
    source: Vec<u8>,
}

impl Origin {
    /// `limit` is for the source's size.
    pub fn read(
        target: Target,
        folders: FolderArgs,
        limit: u64,
        used: &UsedFiles,
    ) -> Result<Self, Failure> {
        if matches!(target.container, Container::Zip { .. }) && folders != FolderArgs::default() {
            return Err(sentence!(ZipRunsAlone).into());
        }
        let mut origin = Self { target, folders, used: used.clone(), source: Vec::new() };
        let Target { program, container } = &origin.target;

        // The user has named a lone source, so it may be a pipe, a link or a hidden file.
        let source = if let Container::None = container {
            used.all().insert(program.clone());
            read_bytes(program, limit)
        } else {
            let (_, disk) = origin.root_and_disk(&Keeping::InPlace);
            disk.read(program, limit).map_err(|error| Place::Whole.has(error.message()))
        };
        origin.source = source.map_err(|flaw| flaw.in_input(program.display()))?;
        Ok(origin)
    }

    pub fn open(&self, keeping: &Keeping) -> Project {
        let (root, disk) = self.root_and_disk(keeping);
        let disk = match keeping {
            Keeping::InPlace => disk,
            Keeping::Dropped => disk.in_sandbox(Box::new(MemoryStore::default()), Writes::Dropped),
            Keeping::In(saves) => {
                let store = Box::new(RealStore::of_saves(saves.clone(), &self.used));
                disk.in_sandbox(store, Writes::Saved(saves.folder.clone()))
            }
        };
        Project {
            disk,
            program: self.target.program.clone(),
            source: self.source.clone(),
            root,
            unit_folders: self.folders.units.clone(),
            font_folder: self.folders.fonts.clone(),
        }
    }

    fn root_and_disk(&self, keeping: &Keeping) -> (PathBuf, Disk) {
        let Target { program, container } = &self.target;
        let own_folder = folder_of(program);
        let real_store = |root: &Path, has_current_folder| {
            Rc::new(RealStore::new(reach(root, has_current_folder, &self.folders), &self.used))
        };

        match container {
            Container::None => {
                // A pipe has no folder of its own.
                let own_folder = if program.is_file() { own_folder } else { ".".into() };
                let root = root_around(&own_folder);
                let disk = Disk::new(real_store(&root, true), ".".into(), own_folder);
                (root, disk)
            }
            Container::Folder(root) => {
                let store = real_store(root, matches!(keeping, Keeping::InPlace));
                (root.clone(), Disk::new(store, own_folder.clone(), own_folder))
            }
            Container::Zip { members, .. } => {
                let store = Rc::new(MemoryStore::with_members(members.clone(), Stamp::default()));
                (program.iter().take(1).collect(), Disk::new(store, own_folder.clone(), own_folder))
            }
        }
    }
}

fn reach(root: &Path, has_current_folder: bool, folders: &FolderArgs) -> Reach {
    let mut reach = Reach::of(root, Permission::Write);
    if has_current_folder {
        reach.add(Path::new("."), Permission::Write);
    }
    for folder in &folders.allow {
        reach.add(folder, Permission::Write);
    }
    for folder in folders.units.iter().chain(&folders.fonts) {
        reach.add(folder, Permission::Read);
    }
    reach
}

/// The project of a source that was named alone: its own folder, or the one above a folder of
/// sources. A person's home and a disk's root are no project.
fn root_around(folder: &Path) -> PathBuf {
    let place = folder.canonicalize().unwrap_or_default();
    let name = place.file_name().unwrap_or_default();
    let has_only_sources =
        ["src", "source", "sources"].iter().any(|one| name.eq_ignore_ascii_case(one));

    let home = std::env::home_dir().and_then(|home| home.canonicalize().ok());
    let is_project = |above: &Path| above.parent().is_some() && Some(above) != home.as_deref();
    if !has_only_sources || !place.parent().is_some_and(is_project) {
        return folder.into();
    }

    // The shorter spelling is the one for messages, unless a link makes it another folder.
    let above = folder_of(folder);
    let is_above = above.canonicalize().ok().as_deref() == place.parent();
    if is_above { above } else { folder.join("..") }
}
