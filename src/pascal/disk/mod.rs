//! The disk as a DOS program sees it: any letter case, backslashes, drive letters and 8.3 names.
//!
//! This file finds what a name means. The root of drive C is where the program starts, and a name that
//! leads nowhere from there may still lead to a *guess*. `files.rs` sees that no guess does harm.

mod files;
mod keeping;
pub mod listing;
mod memory;
mod names;
mod sandbox;
mod store;

pub use files::{FileId, Files};
pub use memory::{Member, MemoryStore};
pub use names::{Drive, capitals, matches_wildcards, short_name};
pub use store::{Access, Info, OpenFile, Stamp, Store, Unreadable, copy_contents, read_up_to};
#[cfg(any(target_family = "wasm", test))]
pub use {sandbox::Sandbox, store::resolved};

use names::{DosPath, FullName};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// Where old contents are kept, and the files of names that must not share one. No search finds it.
pub const KEPT_FOLDER: &str = "retrobgi-kept";

/// Every PC with Turbo Pascal had such folders, and programs kept their data there. Unless they
/// really exist, a path from the root passes through them as if they were the root.
const BORLAND_FOLDERS: [&str; 5] = ["TP", "TP7", "BP", "BP7", "BGI"];

/// How closely a name must match, from most to least.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Matching {
    /// The file has that name, in any letter case.
    Exact,
    /// Or it has that name cut to 8.3. What replaces or erases a file needs this much.
    Strict,
    /// Or the two names are alike once both are cut to 8.3, which was all that DOS saw.
    Loose,
}

/// What becomes of the files that a program writes.
#[derive(Clone, PartialEq)]
pub enum Writes {
    InPlace,
    /// They live in memory until the run ends.
    Dropped,
    /// They go to this folder.
    Saved(PathBuf),
}

/// Where a name leads.
#[derive(Clone)]
pub struct Found {
    pub path: PathBuf,
    pub is_guess: bool,
}

#[derive(Clone)]
pub struct Disk {
    pub store: Rc<dyn Store>,
    pub writes: Writes,
    /// The folder that stands for `C:\`.
    root: PathBuf,
    source_folder: PathBuf,
    /// The drive and the folder that ChDir chose.
    current: FullName,
    /// A real folder gets the real time whenever a file is made in it, so its stamp is kept here.
    folder_stamps: HashMap<PathBuf, Stamp>,
}

impl Disk {
    pub fn new(store: Rc<dyn Store>, root: PathBuf, source_folder: PathBuf) -> Self {
        let current = FullName { drive: Drive::C, parts: Vec::new() };
        let writes = Writes::InPlace;
        Self { store, writes, root, source_folder, current, folder_stamps: HashMap::new() }
    }

    /// The same files, which are only read. All that is written goes to `changes`.
    pub fn in_sandbox(self, changes: Box<dyn Store>, writes: Writes) -> Self {
        let store = Rc::new(sandbox::Sandbox::new(self.store, changes, &self.source_folder));
        Self { store, writes, ..self }
    }

    /// One with no files, whose own live in memory.
    #[cfg(test)]
    pub fn empty() -> Self {
        Self::new(Rc::new(MemoryStore::default()), ".".into(), ".".into())
    }

    pub fn is_sandbox(&self) -> bool {
        self.writes != Writes::InPlace
    }

    pub fn source_folder(&self) -> &Path {
        &self.source_folder
    }

    /// The path of a file that we put in the root ourselves.
    pub fn in_root(&self, name: &str) -> PathBuf {
        tidy(self.root.join(name))
    }

    pub fn drive(&self) -> Drive {
        self.current.drive
    }

    pub fn change_drive(&mut self, drive: Drive) {
        self.current.drive = drive;
    }

    /// Of whatever a program means by `name`.
    pub fn info(&self, name: &str) -> Option<Info> {
        self.info_at(&self.find(name, Matching::Loose)?.path)
    }

    pub fn info_at(&self, path: &Path) -> Option<Info> {
        let mut info = self.store.info(path)?;
        if info.is_folder
            && let Some(&stamp) = self.folder_stamps.get(&self.store.identity(path))
        {
            info.stamp = stamp;
        }
        Some(info)
    }

    pub fn stamp_folder(&mut self, path: &Path, stamp: Stamp) {
        self.folder_stamps.insert(self.store.identity(path), stamp);
    }

    /// The names in a folder that a search for `pattern` must look at.
    pub fn search(&self, folder: &Path, pattern: &str) -> Vec<String> {
        let mut names = if pattern.contains(['*', '?']) {
            self.store.names(folder)
        } else {
            self.store.names_like(folder, pattern)
        };
        names.retain(|name| name != KEPT_FOLDER);
        names
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        self.store.info(path).is_some_and(|info| info.is_folder)
    }

    /// The file that `name` means to a compiler or a driver that looks in `folder`.
    pub fn find_file(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        let found = self
            .host_path(name)
            .or_else(|| self.walk(folder, &DosPath::parse(name).parts, Matching::Loose))?;
        self.store.info(&found).is_some_and(|info| !info.is_folder).then_some(found)
    }

    /// What `name` would lead to from `folder`, if that is there and out of reach.
    pub fn hidden_in(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        self.hidden_under(folder, name, &DosPath::parse(name).parts)
    }

    /// The same for a running program's name.
    pub fn hidden(&self, name: &str) -> Option<PathBuf> {
        let parts = self.parts_in_roots(name);
        self.roots().find_map(|root| self.hidden_under(root, name, &parts))
    }

    fn hidden_under(&self, start: &Path, name: &str, parts: &[String]) -> Option<PathBuf> {
        if let Some(path) = self.host_path(name) {
            return self.store.is_out_of_reach(&path).then_some(path);
        }

        let mut path = start.to_owned();
        for (index, part) in parts.iter().enumerate() {
            let Some(entry) = self.entry(&path, part, Matching::Loose) else {
                let spellings = [vec![part.clone()], self.store.names_like(&path, part)].concat();
                let mut paths = spellings.iter().map(|spelling| path.join(spelling));
                let mut hidden = paths.find(|path| self.store.is_hidden(path))?;
                hidden.extend(&parts[index + 1..]);
                return Some(tidy(hidden));
            };
            path.push(entry);
        }
        self.store.is_hidden(&path).then(|| tidy(path))
    }

    pub fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, Unreadable> {
        read_up_to(store::Reader::new(self.store.open(path, Access::Read)?), limit)
    }

    /// The file or folder that a running program means by `name`, if it exists.
    pub fn find(&self, name: &str, matching: Matching) -> Option<Found> {
        if let Some(path) = self.host_path(name) {
            return self.store.info(&path).map(|_| Found { path, is_guess: false });
        }

        let full_name = self.full_name(name);
        let own_file = || self.find_own(&full_name).filter(|path| !self.is_folder(path));
        if let Some(path) = self.find_exactly(&full_name).or_else(own_file) {
            return Some(Found { path, is_guess: false });
        }

        // The folders of the PC that the program was written on are long gone.
        let given = DosPath::parse(name);
        let bare = &given.parts[given.parts.len().saturating_sub(1)..];
        let mut guess = self.find_in_roots(name, matching).next();
        if guess.is_none() && given.is_rooted {
            guess = self.roots().find_map(|root| self.walk(root, bare, matching));
        }
        guess.map(|path| Found { path, is_guess: true })
    }

    /// All that `name` leads to with its folders as they are. A listing shows such folders together.
    pub fn find_all(&self, name: &str, matching: Matching) -> Vec<PathBuf> {
        let own = self.find_own(&self.full_name(name));
        own.into_iter().chain(self.find_in_roots(name, matching)).collect()
    }

    /// Whether `name` has a file or a folder already, so that no other can get that name.
    pub fn is_taken(&self, name: &str) -> bool {
        match self.host_path(name) {
            Some(path) => self.store.info(&path).is_some(),
            None => !self.find_all(name, Matching::Strict).is_empty(),
        }
    }

    /// Where a new file or folder of that name goes, if the folder for it exists.
    pub fn place_for(&self, name: &str) -> Option<Found> {
        if let Some(path) = self.host_path(name) {
            return Some(Found { path, is_guess: false });
        }
        let mut parts = self.parts_in_roots(name);
        let last = parts.pop().filter(|last| last != ".." && !last.contains(['*', '?', ':']))?;
        let folder = self.roots().find_map(|root| self.walk(root, &parts, Matching::Loose))?;
        if !self.is_folder(&folder) {
            return None;
        }

        let mut folder_name = self.full_name(name);
        folder_name.parts.pop();
        let is_guess = self.find_exactly(&folder_name).is_none();
        Some(Found { path: tidy(folder.join(last)), is_guess })
    }

    /// Where the file of `name` goes once it cannot share its guess with another name.
    fn own_place(&self, name: &FullName) -> PathBuf {
        let drive = self.in_root(KEPT_FOLDER).join(char::from(name.drive.0).to_string());
        let path = store::flattened(Path::new(&name.parts.join("/").to_ascii_uppercase()));
        let parts: Vec<String> = path.iter().map(|part| part.to_string_lossy().into()).collect();
        self.walk(&drive, &parts, Matching::Exact).unwrap_or_else(|| drive.join(path))
    }

    /// Says whether there is such a folder.
    pub fn change_folder(&mut self, name: &str) -> bool {
        let exists = self.find_all(name, Matching::Loose).iter().any(|path| self.is_folder(path));
        if exists {
            self.current = self.full_name(name);
        }
        exists
    }

    pub fn full_name(&self, name: &str) -> FullName {
        let given = DosPath::parse(name);
        let mut parts = if given.is_rooted { Vec::new() } else { self.current.parts.clone() };
        for part in given.parts {
            if part != ".." {
                parts.push(part);
            } else if parts.last().is_some_and(|last| last != "..") {
                parts.pop();
            } else if !given.is_rooted {
                parts.push(part);
            }
        }
        FullName { drive: given.drive.unwrap_or(self.current.drive), parts }
    }

    /// On whatever drive, since all have one root.
    pub fn is_current_folder(&self, name: &str) -> bool {
        let [named, current] =
            [name, ""].map(|name| capitals(&self.parts_in_roots(name).join("/")));
        named == current
    }

    /// Whether `name` is taken for the root of its drive.
    pub fn is_root(&self, name: &str) -> bool {
        self.parts_in_roots(name).is_empty()
    }

    /// A path of the store's, as the user would type it.
    pub fn shown(&self, path: &Path) -> String {
        match &self.writes {
            Writes::Saved(folder) => folder.join(self.store.identity(path)).display().to_string(),
            _ => path.display().to_string(),
        }
    }

    fn find_exactly(&self, name: &FullName) -> Option<PathBuf> {
        if name.drive != Drive::C {
            return None;
        }
        self.walk(&self.root, &name.parts, Matching::Exact)
    }

    fn find_own(&self, name: &FullName) -> Option<PathBuf> {
        let path = self.own_place(name);
        self.store.info(&path).map(|_| path)
    }

    fn find_in_roots(&self, name: &str, matching: Matching) -> impl Iterator<Item = PathBuf> {
        let parts = self.parts_in_roots(name);
        self.roots().filter_map(move |root| self.walk(root, &parts, matching))
    }

    /// What is not in the current folder is looked for beside the source.
    fn roots(&self) -> impl Iterator<Item = &Path> {
        let here = self.root.as_path();
        let source = Some(self.source_folder.as_path()).filter(|&source| source != here);
        [here].into_iter().chain(source)
    }

    /// A full path of the real computer, such as one from the command line, means what it says.
    fn host_path(&self, name: &str) -> Option<PathBuf> {
        let path = Path::new(name);
        let folder =
            path.parent().filter(|folder| path.is_absolute() && folder.parent().is_some())?;
        (self.store.info(folder).is_some() || self.store.is_hidden(folder)).then(|| path.into())
    }

    /// The parts of its full name, without the folders that stood above the program on its old PC:
    /// Borland's, and any that lead to one of its own.
    fn parts_in_roots(&self, name: &str) -> Vec<String> {
        let mut parts = self.full_name(name).parts;
        let is_from_root = DosPath::parse(name).is_rooted || !self.current.parts.is_empty();
        let found = |part: &String| {
            self.roots()
                .find_map(|root| self.walk(root, std::slice::from_ref(part), Matching::Loose))
        };
        if !is_from_root || parts.first().is_none_or(|first| found(first).is_some()) {
            return parts;
        }

        let is_borlands =
            |part: &&String| BORLAND_FOLDERS.iter().any(|name| part.eq_ignore_ascii_case(name));
        let own_folder =
            parts.iter().position(|part| found(part).is_some_and(|path| self.is_folder(&path)));
        parts.drain(..own_folder.unwrap_or(parts.iter().take_while(is_borlands).count()));
        parts
    }

    fn walk(&self, start: &Path, parts: &[String], matching: Matching) -> Option<PathBuf> {
        let mut path = start.to_owned();
        for part in parts {
            path.push(self.entry(&path, part, matching)?);
        }
        Some(tidy(path))
    }

    /// The name in `folder` that matches best, as the folder spells it.
    fn entry(&self, folder: &Path, wanted: &str, matching: Matching) -> Option<String> {
        let exists = |name: &str| self.store.info(&folder.join(name)).is_some();
        // The sandbox finds a change by its path, which must be one where the disk ignores case.
        if !self.is_sandbox() && exists(wanted) {
            return Some(wanted.into());
        }

        let mut names = self.store.names_like(folder, wanted);
        names.retain(|name| name != KEPT_FOLDER && exists(name));
        let first = |spelling: &str| names.iter().find(|name| capitals(name) == capitals(spelling));

        if exists(wanted) && (first(wanted).is_none() || names.iter().any(|name| name == wanted)) {
            return Some(wanted.into());
        }
        let cut = first(&short_name(wanted)).filter(|_| matching >= Matching::Strict);
        let alike = names.first().filter(|_| matching == Matching::Loose);
        first(wanted).or(cut).or(alike).cloned()
    }
}

/// The folder that a file is in.
pub fn folder_of(file: &Path) -> PathBuf {
    file.parent().filter(|&folder| folder != Path::new("")).unwrap_or(Path::new(".")).into()
}

/// Without a leading `./`, so that a file has one path and messages are short.
fn tidy(path: PathBuf) -> PathBuf {
    match path.strip_prefix(".") {
        Ok(rest) if rest != Path::new("") => rest.into(),
        _ => path,
    }
}
