//! All that a program does to files goes through here, so that two rules hold:
//!
//! 1. Two names never share a file while either writes to it, and neither overwrites what the other
//!    wrote. The name that was a guess is *set apart*, in a file of its own.
//! 2. Before a guess changes a file that was there before the run, the old contents are kept.

use super::keeping::Keeper;
use super::names::FullName;
use super::store::{Access, OpenFile};
use super::{Disk, Found, KEPT_FOLDER, Writes};
use crate::language::{Message, sentence};
use crate::pascal::notes::{Note, Remedy};
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// Only so many are named.
const MAX_REFUSALS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct FileId(u64);

/// A name, and the file that it has led to.
#[derive(Clone)]
struct Use {
    name: FullName,
    path: PathBuf,
    identity: PathBuf,
    is_guess: bool,
}

impl Use {
    fn new(disk: &Disk, name: FullName, Found { path, is_guess }: Found) -> Self {
        Self { name, identity: disk.store.identity(&path), path, is_guess }
    }

    fn has_name_of(&self, other: &Self) -> bool {
        self.name.to_string() == other.name.to_string()
    }

    fn is_rival_of(&self, other: &Self) -> bool {
        self.identity == other.identity && !self.has_name_of(other)
    }
}

struct Open {
    user: Use,
    file: Box<dyn OpenFile>,
    /// Reset asks to write as well, and most programs only read. So a file is opened to be read,
    /// and again at its first change.
    is_writing: bool,
}

/// The latest name that changed a file.
struct Claim {
    writer: Use,
    /// Where the contents from before the run are, if they had to be kept.
    kept: Option<PathBuf>,
}

#[derive(Default)]
pub struct Files {
    open: BTreeMap<FileId, Open>,
    opened_so_far: u64,
    /// By the files' identities.
    claims: BTreeMap<PathBuf, Claim>,
    keeper: Keeper,
    /// The names that have files of their own, with those.
    apart: BTreeMap<String, PathBuf>,
    refusals: Vec<Message>,
    first_change: Option<String>,
}

impl Files {
    /// Opens the file that `name` has led to. For an update it is only open to be read.
    pub fn open(
        &mut self,
        disk: &Disk,
        name: &str,
        found: Found,
        access: Access,
    ) -> io::Result<FileId> {
        if disk.is_folder(&found.path) {
            return Err(ErrorKind::IsADirectory.into());
        }
        let mut user = Use::new(disk, disk.full_name(name), found);
        let is_writing = matches!(access, Access::Create | Access::Append);

        let file = if is_writing {
            self.prepare_change(disk, &mut user, access)?;
            self.open_for_change(disk, &user, access)?
        } else {
            self.prepare_reading(disk, &user)?;
            disk.store.open(&user.path, Access::Read)?
        };
        if user.path == disk.own_place(&user.name) {
            self.apart.insert(user.name.to_string(), user.path.clone());
        }

        self.opened_so_far += 1;
        let id = FileId(self.opened_so_far);
        self.open.insert(id, Open { user, file, is_writing });
        Ok(id)
    }

    pub fn close(&mut self, id: FileId) {
        self.open.remove(&id);
    }

    pub fn path(&self, id: FileId) -> Option<&Path> {
        Some(&self.open.get(&id)?.user.path)
    }

    /// Whether two open files are one.
    pub fn are_one(&self, one: FileId, other: FileId) -> bool {
        let identity = |id| self.open.get(&id).map(|open| &open.user.identity);
        identity(one) == identity(other)
    }

    pub fn is_open(&self, disk: &Disk, path: &Path) -> bool {
        let identity = disk.store.identity(path);
        self.open.values().any(|open| open.user.identity == identity)
    }

    pub fn for_reading(&mut self, id: FileId) -> io::Result<&mut dyn OpenFile> {
        Ok(&mut *self.entry(id)?.file)
    }

    pub fn for_changing(&mut self, disk: &Disk, id: FileId) -> io::Result<&mut dyn OpenFile> {
        if !self.entry(id)?.is_writing {
            let mut user = self.entry(id)?.user.clone();
            self.prepare_change(disk, &mut user, Access::Update)?;
            let file = self.open_for_change(disk, &user, Access::Update)?;
            self.open.insert(id, Open { user, file, is_writing: true });
        }
        self.for_reading(id)
    }

    pub fn erase(&mut self, disk: &Disk, name: &str, found: Found) -> io::Result<()> {
        let user = Use::new(disk, disk.full_name(name), found);
        self.prepare_removal(disk, &user)?;
        if self.needs_keeping(disk, &user) {
            let kept = self.keeper.keep_and_remove(disk, &user.path);
            self.note_if_not_kept(&user, kept)?;
        } else {
            disk.store.remove(&user.path)?;
        }

        self.first_change.get_or_insert_with(|| user.name.to_string());
        self.claims.remove(&user.identity);
        Ok(())
    }

    /// Nothing must be at the new place.
    pub fn rename(
        &mut self,
        disk: &Disk,
        old: (&str, Found),
        new: (&str, Found),
    ) -> io::Result<()> {
        let from = Use::new(disk, disk.full_name(old.0), old.1);
        let to = Use::new(disk, disk.full_name(new.0), new.1);
        let is_folder = disk.is_folder(&from.path);
        self.prepare_removal(disk, &from)?;
        if !is_folder {
            self.keep_if_needed(disk, &from)?;
        }
        disk.store.rename(&from.path, &to.path)?;

        for open in self.open.values_mut().filter(|open| open.user.identity == from.identity) {
            open.user = to.clone();
        }
        if is_folder {
            // Other files may come to the paths that those in it had.
            self.claims.retain(|identity, _| !identity.starts_with(&from.identity));
        } else {
            self.claims.remove(&from.identity);
            self.claim(&to, None);
        }
        Ok(())
    }

    /// What the user must know when the run is over.
    pub fn notes(&self, disk: &Disk) -> Vec<Note> {
        let mut notes: Vec<Note> = self.refusals.iter().cloned().map(Note::from).collect();
        if disk.writes == Writes::Dropped {
            let dropped =
                |name| Note::from(sentence!(WritesDropped, name)).with(Remedy::KeepWrites);
            notes.extend(self.first_change.as_ref().map(dropped));
            return notes;
        }

        if let Some((name, path)) = self.apart.first_key_value() {
            let others = match self.apart.len() - 1 {
                0 => Message::NONE,
                count => sentence!(MoreSetApart, count, disk.shown(&disk.in_root(KEPT_FOLDER))),
            };
            notes.push(sentence!(SetApart, name, disk.shown(path), others).into());
        }
        notes.extend(self.keeper.note(disk).map(Note::from));
        notes
    }

    fn entry(&mut self, id: FileId) -> io::Result<&mut Open> {
        self.open.get_mut(&id).ok_or(ErrorKind::NotFound.into())
    }

    /// The other names that have the file open, or have changed it.
    fn rivals_of(&self, user: &Use) -> Vec<Use> {
        let writer = self.claims.get(&user.identity).map(|claim| &claim.writer);
        let mut rivals: Vec<Use> = Vec::new();
        for other in self.open.values().map(|open| &open.user).chain(writer) {
            if other.is_rival_of(user) && !rivals.iter().any(|known| known.has_name_of(other)) {
                rivals.push(other.clone());
            }
        }
        rivals
    }

    /// A guess that is writing to the file leaves it, and it becomes what it was before.
    fn prepare_reading(&mut self, disk: &Disk, reader: &Use) -> io::Result<()> {
        let writing =
            self.open.values().find(|open| open.is_writing && open.user.is_rival_of(reader));
        let Some(writer) = writing.map(|open| open.user.clone()) else { return Ok(()) };
        if !writer.is_guess {
            return Err(self.refuse(reader, &writer));
        }

        self.set_apart(disk, &writer, Access::Update)?;
        match self.claims.remove(&reader.identity).and_then(|claim| claim.kept) {
            Some(kept) => disk.store.copy(&kept, &writer.path),
            None => disk.store.take_back(&writer.path),
        }
    }

    /// Afterwards `user` has its file to itself, though that may be another file.
    fn prepare_change(&mut self, disk: &Disk, user: &mut Use, access: Access) -> io::Result<()> {
        if user.is_guess && !self.rivals_of(user).is_empty() {
            *user = self.set_apart(disk, user, access)?;
        }
        self.send_rivals_away(disk, user)
    }

    /// A guess whose file is another name's has none to erase or rename.
    fn prepare_removal(&mut self, disk: &Disk, user: &Use) -> io::Result<()> {
        if user.is_guess
            && let Some(rival) = self.rivals_of(user).first()
        {
            return Err(self.refuse(user, rival));
        }
        self.send_rivals_away(disk, user)
    }

    /// Two names that are both exact may take turns.
    fn send_rivals_away(&mut self, disk: &Disk, user: &Use) -> io::Result<()> {
        for rival in self.rivals_of(user) {
            if rival.is_guess {
                self.set_apart(disk, &rival, Access::Update)?;
            } else if self
                .open
                .values()
                .any(|open| open.user.is_rival_of(user) && !open.user.is_guess)
            {
                return Err(self.refuse(user, &rival));
            }
        }
        Ok(())
    }

    fn refuse(&mut self, user: &Use, rival: &Use) -> io::Error {
        self.add_refusal(sentence!(NameRefused, user.name, rival.name));
        if user.is_guess { ErrorKind::NotFound.into() } else { ErrorKind::PermissionDenied.into() }
    }

    fn add_refusal(&mut self, message: Message) {
        if self.refusals.len() < MAX_REFUSALS && !self.refusals.contains(&message) {
            self.refusals.push(message);
        }
    }

    /// Gives a guess a file of its own, which is a copy unless it is about to be created.
    fn set_apart(&mut self, disk: &Disk, guess: &Use, access: Access) -> io::Result<Use> {
        let path = disk.own_place(&guess.name);
        disk.store.make_way_for(&path)?;
        let has_file_open =
            |open: &Open| open.user.identity == guess.identity && open.user.has_name_of(guess);
        let is_open = self.open.values().any(has_file_open);
        if (access != Access::Create || is_open) && disk.store.info(&guess.path).is_some() {
            disk.store.copy(&guess.path, &path)?;
        }

        let own = Use::new(disk, guess.name.clone(), Found { path, is_guess: false });
        for open in self.open.values_mut().filter(|open| has_file_open(open)) {
            let access = if open.is_writing { Access::Update } else { Access::Read };
            open.file = disk.store.open(&own.path, access)?;
            open.user = own.clone();
        }
        self.apart.insert(own.name.to_string(), own.path.clone());
        Ok(own)
    }

    fn open_for_change(
        &mut self,
        disk: &Disk,
        user: &Use,
        access: Access,
    ) -> io::Result<Box<dyn OpenFile>> {
        let kept = self.keep_if_needed(disk, user)?;
        let file = disk.store.open(&user.path, access)?;
        self.claim(user, kept);

        // In the sandbox, those that read the original must now read the changed copy.
        for open in self.open.values_mut() {
            if !open.is_writing && open.user.identity == user.identity {
                open.file = disk.store.open(&user.path, Access::Read)?;
            }
        }
        Ok(file)
    }

    fn claim(&mut self, writer: &Use, kept: Option<PathBuf>) {
        self.first_change.get_or_insert_with(|| writer.name.to_string());
        let earlier = self.claims.remove(&writer.identity).and_then(|claim| claim.kept);
        let claim = Claim { writer: writer.clone(), kept: earlier.or(kept) };
        self.claims.insert(writer.identity.clone(), claim);
    }

    fn needs_keeping(&self, disk: &Disk, user: &Use) -> bool {
        user.is_guess
            && !self.claims.contains_key(&user.identity)
            && disk.store.info(&user.path).is_some()
            && disk.store.is_only_copy(&user.path)
    }

    fn keep_if_needed(&mut self, disk: &Disk, user: &Use) -> io::Result<Option<PathBuf>> {
        if !self.needs_keeping(disk, user) {
            return Ok(None);
        }
        let kept = self.keeper.keep_copy(disk, &user.path);
        self.note_if_not_kept(user, kept).map(Some)
    }

    fn note_if_not_kept<T>(&mut self, user: &Use, kept: io::Result<T>) -> io::Result<T> {
        kept.map_err(|cause| {
            let cause = Note::of_error(&cause).message;
            self.add_refusal(sentence!(
                CannotKeep,
                user.name,
                user.path.display(),
                KEPT_FOLDER,
                cause
            ));
            ErrorKind::PermissionDenied.into()
        })
    }
}
