//! What DOS does by name: erasing, renaming, folders and searches.

use super::Dos;
use super::handles::{self, ACCESS_DENIED, PATH_NOT_FOUND};
use crate::pascal::code::error::RunError;
use crate::pascal::code::memory::Pointer;
use crate::pascal::disk::{Found, Info, Matching, matches_wildcards, short_name};
use std::collections::{BTreeMap, VecDeque};

const READ_ONLY: u8 = 0x01;
const HIDDEN: u8 = 0x02;
const VOLUME: u8 = 0x08;
const FOLDER: u8 = 0x10;
const ARCHIVE: u8 = 0x20;
const NO_MORE_FILES: u16 = 18;
/// Searches are never closed, so the oldest is forgotten when there are so many.
const MAX_SEARCHES: usize = 64;

/// What each search has still to find, by the number that is kept at the start of its SearchRec.
#[derive(Default)]
pub struct Searches {
    open: BTreeMap<i32, VecDeque<(String, Info)>>,
    started: i32,
}

fn existing(dos: &mut Dos, name: &str) -> Result<Found, RunError> {
    dos.take_disk_time();
    if name.is_empty() {
        return Err(handles::FILE_NOT_FOUND);
    }
    dos.layer.disk.find(name, Matching::Strict).ok_or_else(|| handles::missing(dos, name))
}

pub fn erase(dos: &mut Dos, name: &str) -> Result<(), RunError> {
    let found = existing(dos, name)?;
    if dos.layer.disk.is_folder(&found.path) {
        return Err(ACCESS_DENIED);
    }

    let (disk, handles) = (&dos.layer.disk, &mut dos.state.handles);
    let is_open = handles.files.is_open(disk, &found.path);
    let freed = if is_open { 0 } else { handles::room_of(disk, &found) };
    let erased = handles.files.erase(disk, name, found).inspect(|()| handles.shrink(freed));
    erased.map_err(|error| dos.refused(error))
}

pub fn rename(dos: &mut Dos, old: &str, new: &str) -> Result<(), RunError> {
    let from = existing(dos, old)?;
    if dos.layer.disk.is_taken(new) {
        return Err(ACCESS_DENIED);
    }
    let to = dos.layer.disk.place_for(new).ok_or_else(|| handles::no_path(dos, new))?;
    let renamed = dos.state.handles.files.rename(&dos.layer.disk, (old, from), (new, to));
    renamed.map_err(|error| dos.refused(error))
}

pub fn change_folder(dos: &mut Dos, name: &str) -> Result<(), RunError> {
    if dos.layer.disk.change_folder(name) { Ok(()) } else { Err(handles::no_path(dos, name)) }
}

pub fn make_folder(dos: &mut Dos, name: &str) -> Result<(), RunError> {
    if dos.layer.disk.is_taken(name) {
        return Err(ACCESS_DENIED);
    }
    let path = handles::new_place(dos, name)?.path;
    dos.layer.disk.store.make_folder(&path).map_err(|error| dos.refused(error))?;
    if let Some(stamp) = dos.stamp_for_files() {
        dos.layer.disk.stamp_folder(&path, stamp);
    }
    Ok(())
}

pub fn remove_folder(dos: &mut Dos, name: &str) -> Result<(), RunError> {
    const CURRENT_FOLDER: RunError = RunError(16);
    let disk = &dos.layer.disk;
    if disk.is_current_folder(name) {
        return Err(CURRENT_FOLDER);
    }

    let folder =
        disk.find_all(name, Matching::Strict).into_iter().find(|path| disk.is_folder(path));
    let folder = folder.ok_or_else(|| handles::no_path(dos, name))?;
    dos.layer.disk.store.remove(&folder).map_err(|error| dos.refused(error))
}

/// A name that starts with a dot counts as hidden.
pub fn attributes(name: &str, info: Info) -> u8 {
    let kind = if info.is_folder { FOLDER } else { ARCHIVE };
    let hidden = if name.starts_with('.') && !matches!(name, "." | "..") { HIDDEN } else { 0 };
    kind | hidden | if info.is_read_only && !info.is_folder { READ_ONLY } else { 0 }
}

pub fn start_search(dos: &mut Dos, pattern: &str, wanted: u8, record: Pointer) -> u16 {
    let found = match matching_entries(dos, pattern, wanted) {
        Ok(found) => found,
        Err(error) => return error.0,
    };
    if found.is_empty() && wanted != VOLUME {
        dos.note_if_elsewhere(pattern);
    }

    let searches = &mut dos.state.searches;
    if searches.open.len() == MAX_SEARCHES {
        searches.open.pop_first();
    }
    searches.started = searches.started.wrapping_add(1);
    searches.open.insert(searches.started, found.into_iter().collect());
    dos.memory.set_long(record, searches.started);
    continue_search(dos, record)
}

/// By their short names. Folders and hidden files are found only if they are `wanted`.
fn matching_entries(
    dos: &mut Dos,
    pattern: &str,
    wanted: u8,
) -> Result<BTreeMap<String, Info>, RunError> {
    let (folder, pattern) =
        pattern.split_at(pattern.rfind(['\\', '/', ':']).map_or(0, |last| last + 1));
    dos.note_if_hidden(folder);
    let folders = dos.layer.disk.find_all(folder, Matching::Loose);
    if folders.is_empty() {
        return Err(PATH_NOT_FOUND);
    }

    let is_root = dos.layer.disk.is_root(folder);
    let mut found = BTreeMap::new();
    for folder in folders {
        let dots =
            [".", ".."].into_iter().filter(|_| !is_root).map(|dots| (dots.into(), folder.clone()));
        let names = dos.layer.disk.search(&folder, pattern);
        let entries = names.into_iter().map(|name| (name.clone(), folder.join(name)));

        for (name, path) in dots.chain(entries) {
            dos.take_disk_time();
            if matches_wildcards(pattern, &name)
                && let Some(info) = dos.layer.disk.info_at(&path)
                && attributes(&name, info) & (FOLDER | HIDDEN) & !wanted == 0
                && wanted != VOLUME
            {
                found.entry(short_name(&name)).or_insert(info);
            }
        }
    }
    Ok(found)
}

/// Fills in a SearchRec's attributes, time, size and name, which start at its 21st byte.
pub fn continue_search(dos: &mut Dos, record: Pointer) -> u16 {
    let number = dos.memory.long(record);
    let Some((name, info)) = dos.state.searches.open.get_mut(&number).and_then(VecDeque::pop_front)
    else {
        dos.state.searches.open.remove(&number);
        return NO_MORE_FILES;
    };

    dos.memory.set_byte(record.plus(21), attributes(&name, info));
    dos.memory.set_long(record.plus(22), info.stamp.0 as i32);
    dos.memory.set_long(
        record.plus(26),
        if info.is_folder { 0 } else { info.size.min(i32::MAX as u64) as i32 },
    );
    dos.memory.set_string(record.plus(30), &dos.codes_of(&name), 12);
    0
}
