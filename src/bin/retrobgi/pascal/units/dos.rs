//! The Rust half of the Dos unit. A function that can fail returns what DosError becomes.

use super::files::{HANDLE, name_of};
use super::handles::{self, PATH_NOT_FOUND, host_name};
use super::system::pascal_text;
use super::{Bindings, clock};
use crate::disk::{Info, Matching, Stamp, matches_wildcards, short_name};
use crate::pascal::pc::interrupts;
use crate::pascal::vm::Vm;
use crate::pascal::vm::error::{Fault, RunError};
use crate::pascal::vm::memory::Pointer;
use crate::pascal::vm::native::{Native, Text};
use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

const READ_ONLY: u8 = 0x01;
const HIDDEN: u8 = 0x02;
const VOLUME: u8 = 0x08;
const FOLDER: u8 = 0x10;
const ARCHIVE: u8 = 0x20;
const NO_MORE_FILES: u16 = 18;

/// Asking DOS the time takes this long, which also keeps a loop that waits for it cheap.
const CLOCK_TIME: Duration = Duration::from_micros(50);
/// Searches are never closed, so the oldest is forgotten when there are so many.
const MAX_SEARCHES: usize = 64;

/// What each search has still to find, by the number that is kept at the start of its SearchRec.
#[derive(Default)]
pub struct Searches {
    open: BTreeMap<i32, VecDeque<(String, Info)>>,
    started: i32,
}

pub fn bindings() -> Bindings {
    vec![
        ("ContinueSearch", Native::of(continue_search)),
        ("EnvCount", Native::of(|vm: &mut Vm| environment(vm).len() as u16)),
        ("EnvStr", Native::of(env_str)),
        ("FExpand", Native::of(f_expand)),
        ("GetDate", Native::of(tell(clock::date))),
        ("GetEnv", Native::of(get_env)),
        ("GetTime", Native::of(tell(clock::time))),
        ("Intr", Native::of(interrupts::call_with_record)),
        ("ReadAttributes", Native::of(read_attributes)),
        ("ReadStamp", Native::of(read_stamp)),
        ("RefuseProgram", Native::of(refuse_program)),
        ("SetDate", Native::of(clock::set_date)),
        ("SetTime", Native::of(clock::set_time)),
        ("StartSearch", Native::of(start_search)),
        ("WriteStamp", Native::of(write_stamp)),
    ]
}

/// A routine that stores four fields of the clock in its four variables.
fn tell(
    fields: fn(&Vm) -> [u16; 4],
) -> impl Fn(&mut Vm, Pointer, Pointer, Pointer, Pointer) -> Result<(), Fault> {
    move |vm, first, second, third, fourth| {
        vm.wait(CLOCK_TIME)?;
        for (variable, value) in [first, second, third, fourth].into_iter().zip(fields(vm)) {
            vm.memory.set_word(variable, value);
        }
        Ok(())
    }
}

/// In a sandbox, the real environment is none of the program's business.
fn environment(vm: &mut Vm) -> Vec<String> {
    handles::take_disk_time(vm);
    let real = std::env::vars_os().filter(|_| !vm.units.disk.is_sandbox());
    let real = real.map(|(name, value)| format!("{}={}", name.display(), value.display()));
    real.chain(["COMSPEC=C:\\COMMAND.COM", "PATH=C:\\"].map(String::from)).collect()
}

fn env_str(vm: &mut Vm, index: u16) -> Text {
    let environment = environment(vm);
    pascal_text(vm, environment.get(usize::from(index).wrapping_sub(1)).map_or("", String::as_str))
}

fn get_env(vm: &mut Vm, wanted: Text) -> Text {
    let environment = environment(vm);
    let mut settings = environment.iter().filter_map(|setting| setting.split_once('='));
    pascal_text(
        vm,
        settings
            .find(|(name, _)| name.as_bytes().eq_ignore_ascii_case(&wanted.0))
            .map_or("", |(_, value)| value),
    )
}

fn f_expand(vm: &mut Vm, name: Text) -> Text {
    let name = host_name(vm, &name.0);
    let mut full = vm.units.disk.full_name(&name).to_string();
    if (name.is_empty() || name.ends_with('\\')) && !full.ends_with('\\') {
        full.push('\\');
    }
    pascal_text(vm, &full)
}

fn refuse_program(vm: &mut Vm, name: Text) {
    vm.units.note(format!(
        "Exec cannot start {}, since there is no DOS here; the program gets DosError 2",
        host_name(vm, &name.0)
    ));
}

/// A name that starts with a dot counts as hidden.
pub fn attributes(name: &str, info: Info) -> u8 {
    let kind = if info.is_folder { FOLDER } else { ARCHIVE };
    let hidden = if name.starts_with('.') && !matches!(name, "." | "..") { HIDDEN } else { 0 };
    kind | hidden | if info.is_read_only && !info.is_folder { READ_ONLY } else { 0 }
}

fn read_attributes(vm: &mut Vm, file: Pointer, variable: Pointer) -> u16 {
    handles::take_disk_time(vm);
    let name = name_of(vm, file);
    let info = vm.units.disk.info(&name);
    vm.memory.set_word(variable, info.map_or(0, |info| attributes("", info).into()));
    if info.is_some() { 0 } else { handles::missing(vm, &name).0 }
}

fn read_stamp(vm: &mut Vm, file: Pointer, variable: Pointer) -> u16 {
    match vm.runtime.handles.file(vm.memory.word(file.plus(HANDLE))) {
        Ok(open) => {
            let path = open.map(|open| open.id).and_then(|id| vm.runtime.handles.files.path(id));
            let info = path.and_then(|path| vm.units.disk.store.info(path));
            vm.memory.set_long(variable, info.map_or(0, |info| info.stamp.0 as i32));
            0
        }
        Err(error) => error.0,
    }
}

fn write_stamp(vm: &mut Vm, file: Pointer, stamp: i32) -> u16 {
    let handles = &mut vm.runtime.handles;
    let id = handles.file(vm.memory.word(file.plus(HANDLE))).map(|open| open.map(|open| open.id));
    let written = id.and_then(|id| {
        let Some(id) = id else { return Ok(()) };
        Ok(handles.files.for_changing(&vm.units.disk, id)?.set_stamp(Stamp(stamp as u32))?)
    });
    written.err().map_or(0, |error| error.0)
}

pub fn start_search(vm: &mut Vm, pattern: Text, wanted: u8, record: Pointer) -> u16 {
    let found = match matching_entries(vm, &host_name(vm, &pattern.0), wanted) {
        Ok(found) => found,
        Err(error) => return error.0,
    };

    let searches = &mut vm.runtime.searches;
    if searches.open.len() == MAX_SEARCHES {
        searches.open.pop_first();
    }
    searches.started = searches.started.wrapping_add(1);
    searches.open.insert(searches.started, found.into_iter().collect());
    vm.memory.set_long(record, searches.started);
    continue_search(vm, record)
}

/// By their short names. Folders and hidden files are found only if they are `wanted`.
fn matching_entries(
    vm: &mut Vm,
    pattern: &str,
    wanted: u8,
) -> Result<BTreeMap<String, Info>, RunError> {
    let (folder, pattern) =
        pattern.split_at(pattern.rfind(['\\', '/', ':']).map_or(0, |last| last + 1));
    let folders = vm.units.disk.find_all(folder, Matching::Loose);
    if folders.is_empty() {
        return Err(PATH_NOT_FOUND);
    }

    let is_root = vm.units.disk.is_root(folder);
    let mut found = BTreeMap::new();
    for folder in folders {
        let dots =
            [".", ".."].into_iter().filter(|_| !is_root).map(|dots| (dots.into(), folder.clone()));
        let names = vm.units.disk.search(&folder, pattern);
        let entries = names.into_iter().map(|name| (name.clone(), folder.join(name)));

        for (name, path) in dots.chain(entries) {
            handles::take_disk_time(vm);
            if matches_wildcards(pattern, &name)
                && let Some(info) = vm.units.disk.info_at(&path)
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
pub fn continue_search(vm: &mut Vm, record: Pointer) -> u16 {
    let number = vm.memory.long(record);
    let Some((name, info)) =
        vm.runtime.searches.open.get_mut(&number).and_then(VecDeque::pop_front)
    else {
        vm.runtime.searches.open.remove(&number);
        return NO_MORE_FILES;
    };

    vm.memory.set_byte(record.plus(21), attributes(&name, info));
    vm.memory.set_long(record.plus(22), info.stamp.0 as i32);
    vm.memory.set_long(
        record.plus(26),
        if info.is_folder { 0 } else { info.size.min(i32::MAX as u64) as i32 },
    );
    vm.memory.set_string(record.plus(30), &pascal_text(vm, &name).0, 12);
    0
}
