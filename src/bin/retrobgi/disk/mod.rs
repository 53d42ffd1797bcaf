//! The disk as a DOS program sees it: any letter case, backslashes, drive letters and 8.3 names.
//!
//! The root of every drive is the current folder. What is not there is looked for beside the source.

mod names;
mod sandbox;
mod store;

pub use names::{matches_wildcards, short_name};
pub use sandbox::CAPACITY as SANDBOX_CAPACITY;
pub use store::{Access, Info, OpenFile, Stamp, Store};

use names::DosPath;
use sandbox::Sandbox;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use store::Host;

/// Every PC with Turbo Pascal had such folders, and programs kept their data there. Unless they
/// really exist, a path from the root passes through them as if they were the root.
const BORLAND_FOLDERS: [&str; 5] = ["TP", "TP7", "BP", "BP7", "BGI"];

/// How closely a name must match.
#[derive(Clone, Copy, PartialEq)]
pub enum Matching {
    /// The file has that name, or that name cut to 8.3. What changes a file needs this much.
    Strict,
    /// The two names are alike once both are cut to 8.3, which was all that DOS saw.
    Loose,
}

#[derive(Clone)]
pub struct Disk {
    pub store: Rc<dyn Store>,
    pub is_sandbox: bool,
    source_folder: PathBuf,
    /// The folders from the root down to the one that ChDir chose.
    current: Vec<String>,
}

impl Disk {
    pub fn new(source_folder: PathBuf) -> Self {
        Self { store: Rc::new(Host), is_sandbox: false, source_folder, current: Vec::new() }
    }

    /// It reads only under the current folder, the source's and the `others`, and changes no file.
    pub fn sandbox(source_folder: PathBuf, others: &[PathBuf]) -> io::Result<Self> {
        let store = Sandbox::new(&[std::slice::from_ref(&source_folder), others].concat())?;
        Ok(Self { store: Rc::new(store), is_sandbox: true, source_folder, current: Vec::new() })
    }

    pub fn source_folder(&self) -> &Path {
        &self.source_folder
    }

    /// Of whatever a program means by `name`.
    pub fn info(&self, name: &str) -> Option<Info> {
        self.store.info(&self.find(name, Matching::Loose)?)
    }

    /// The file that `name` means to a compiler or a driver that looks in `folder`.
    pub fn find_file(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        let found = self
            .host_path(name)
            .or_else(|| self.walk(folder, &DosPath::parse(name).parts, Matching::Loose))?;
        self.store.info(&found).is_some_and(|info| !info.is_folder).then_some(found)
    }

    pub fn open_to_read(&self, path: &Path) -> io::Result<impl Read + use<>> {
        Ok(store::Reader::new(self.store.open(path, Access::Read)?))
    }

    /// The file or folder that a running program means by `name`, if it exists.
    pub fn find(&self, name: &str, matching: Matching) -> Option<PathBuf> {
        if let Some(path) = self.host_path(name) {
            return self.store.info(&path).map(|_| path);
        }
        let found = self.find_all(name, matching).next();

        // The folders of the PC that the program was written on are long gone.
        let path = DosPath::parse(name);
        let bare = &path.parts[path.parts.len().saturating_sub(1)..];
        found.or_else(|| {
            self.roots().filter(|_| path.is_rooted).find_map(|root| self.walk(root, bare, matching))
        })
    }

    /// The same in each root that has it. A listing of a folder shows them together.
    pub fn find_all(&self, name: &str, matching: Matching) -> impl Iterator<Item = PathBuf> {
        let parts = self.parts_from_root(name);
        self.roots().filter_map(move |root| self.walk(root, &parts, matching))
    }

    /// Where a new file or folder of that name goes, if the folder for it exists.
    pub fn place_for(&self, name: &str) -> Option<PathBuf> {
        if let Some(path) = self.host_path(name) {
            return Some(path);
        }
        let mut parts = self.parts_from_root(name);
        let last = parts.pop().filter(|last| last != ".." && !last.contains(['*', '?', ':']))?;
        let folder = self.roots().find_map(|root| self.walk(root, &parts, Matching::Loose))?;
        self.store.info(&folder)?.is_folder.then(|| tidy(folder.join(last)))
    }

    /// Says whether there is such a folder.
    pub fn change_folder(&mut self, name: &str) -> bool {
        let found = self.find_all(name, Matching::Loose).next();
        let is_folder =
            found.and_then(|path| self.store.info(&path)).is_some_and(|info| info.is_folder);
        if is_folder {
            self.current = self.parts_from_root(name);
        }
        is_folder
    }

    /// `name` with its drive and all its folders, as in `C:\GAMES\A.DAT`.
    pub fn full_name(&self, name: &str) -> String {
        format!("C:\\{}", self.parts_from_root(name).join("\\").to_ascii_uppercase())
    }

    fn roots(&self) -> impl Iterator<Item = &Path> {
        let here = Path::new(".");
        [here]
            .into_iter()
            .chain(Some(self.source_folder.as_path()).filter(|&source| source != here))
    }

    /// A full path of the real computer, such as one from the command line, means what it says.
    fn host_path(&self, name: &str) -> Option<PathBuf> {
        let path = Path::new(name);
        let folder =
            path.parent().filter(|folder| path.is_absolute() && folder.parent().is_some())?;
        self.store.info(folder).map(|_| path.into())
    }

    fn parts_from_root(&self, name: &str) -> Vec<String> {
        let path = DosPath::parse(name);
        let mut parts = if path.is_rooted { Vec::new() } else { self.current.clone() };
        for part in path.parts {
            if part != ".." {
                parts.push(part);
            } else if parts.last().is_some_and(|last| last != "..") {
                parts.pop();
            } else if !path.is_rooted {
                parts.push(part);
            }
        }

        let is_missing =
            |folder: &[String]| self.walk(Path::new("."), folder, Matching::Loose).is_none();
        let borland = parts
            .iter()
            .take_while(|part| BORLAND_FOLDERS.iter().any(|name| part.eq_ignore_ascii_case(name)));
        let depth = borland.count();
        if path.is_rooted && depth > 0 && is_missing(&parts[..1]) {
            parts.drain(..depth);
        }
        parts
    }

    fn walk(&self, start: &Path, parts: &[String], matching: Matching) -> Option<PathBuf> {
        let mut path = start.to_owned();
        for part in parts {
            let exists = self.store.info(&path.join(part)).is_some();
            // The sandbox finds a change by its path, which must be one where the disk ignores case.
            if exists && !self.is_sandbox {
                path.push(part);
                continue;
            }

            let entries = self.store.names(&path);
            let exact = entries.iter().find(|&entry| entry == part);
            let short = short_name(part);
            let same = entries.iter().find(|entry| entry.eq_ignore_ascii_case(part));
            let cut = || entries.iter().find(|entry| entry.eq_ignore_ascii_case(&short));
            let alike = || {
                entries
                    .iter()
                    .find(|entry| matching == Matching::Loose && short_name(entry) == short)
            };
            path.push(exact.or(same).or(exists.then_some(part)).or_else(cut).or_else(alike)?);
        }
        Some(tidy(path))
    }
}

/// Without a leading `./`, so that a file has one path and messages are short.
fn tidy(path: PathBuf) -> PathBuf {
    match path.strip_prefix(".") {
        Ok(rest) if rest != Path::new("") => rest.into(),
        _ => path,
    }
}
