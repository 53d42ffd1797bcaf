//! The routines that `system.pas` declares: which function each is, and those of folders and of
//! the program itself.

use super::handles::{self, ACCESS_DENIED, PATH_NOT_FOUND, host_name};
use super::{Bindings, clock, files, heap, memory, strings, text_files};
use crate::calls::{crt, types};
use crate::disk::Matching;
use crate::pascal::vm::Vm;
use crate::pascal::vm::error::{Fault, RunError};
use crate::pascal::vm::memory::Pointer;
use crate::pascal::vm::native::{Native, Text};

pub fn bindings() -> Bindings {
    vec![
        ("Append", Native::of(text_files::append)),
        ("ChDir", Native::of(on_folder(change_folder))),
        ("CloseOnDisk", Native::of(text_files::close_on_disk)),
        ("Copy", Native::of(strings::copy)),
        ("Delete", Native::of(strings::delete).taking(50_000)),
        ("Erase", Native::of(files::erase)),
        ("FilePos", Native::of(files::file_pos)),
        ("FileSize", Native::of(files::file_size)),
        ("Flush", Native::of(text_files::flush)),
        ("FreeMem", Native::of(heap::free).taking(40_000)),
        ("GetDir", Native::of(get_dir)),
        ("GetMem", Native::of(heap::get_mem).taking(40_000)),
        ("Insert", Native::of(strings::insert).taking(50_000)),
        ("IOResult", Native::of(files::io_result).taking(1000)),
        ("MaxAvail", Native::of(heap::max_avail)),
        ("MemAvail", Native::of(heap::mem_avail)),
        ("MkDir", Native::of(on_folder(make_folder))),
        ("Move", Native::of(memory::copy)),
        ("OpenOnDisk", Native::of(text_files::open_on_disk)),
        ("ParamCount", Native::of(|vm: &mut Vm| vm.runtime.arguments.len() as u16 - 1)),
        ("ParamStr", Native::of(param_str)),
        ("Pos", Native::of(strings::pos)),
        ("Randomize", Native::of(randomize)),
        ("Release", Native::of(heap::release)),
        ("RmDir", Native::of(on_folder(remove_folder))),
        ("Seek", Native::of(files::seek)),
        ("SPtr", Native::of(|vm: &mut Vm| vm.processor.stack.sp)),
        ("SSeg", Native::of(|vm: &mut Vm| vm.processor.stack.segment)),
        ("TransferBuffer", Native::of(text_files::transfer_buffer)),
        ("Truncate", Native::of(files::truncate)),
        ("UpCase", Native::of(strings::up_case).taking(3000)),
    ]
}

/// A text of the real computer's, as a Pascal string.
pub fn pascal_text(vm: &Vm, text: &str) -> Text {
    Text(types::Text::in_page(text, vm.units.pc.code_page()).0)
}

pub fn halt(_: &mut Vm, code: u16) -> Result<(), Fault> {
    Err(Fault::Halt(code))
}

pub fn run_error(_: &mut Vm, code: u16) -> Result<(), RunError> {
    Err(RunError(code))
}

fn param_str(vm: &mut Vm, index: u16) -> Text {
    pascal_text(vm, vm.runtime.arguments.get(usize::from(index)).map_or("", String::as_str))
}

fn randomize(vm: &mut Vm) {
    vm.memory.set_long(vm.program.system.rand_seed, crt::new_seed(&mut vm.units).0);
}

fn get_dir(vm: &mut Vm, _drive: u8, name: Pointer, capacity: u8) {
    vm.memory.set_string(
        name,
        &pascal_text(vm, &vm.units.disk.full_name("").to_string()).0,
        capacity,
    );
}

/// A routine that does something to a named folder, and leaves any error for IOResult.
fn on_folder(action: fn(&mut Vm, &str) -> Result<(), RunError>) -> impl Fn(&mut Vm, Text) {
    move |vm, name| {
        let name = host_name(vm, &name.0);
        handles::take_disk_time(vm);
        if let Err(error) = action(vm, &name) {
            files::fail(vm, error, name);
        }
    }
}

pub fn change_folder(vm: &mut Vm, name: &str) -> Result<(), RunError> {
    if vm.units.disk.change_folder(name) { Ok(()) } else { Err(PATH_NOT_FOUND) }
}

pub fn make_folder(vm: &mut Vm, name: &str) -> Result<(), RunError> {
    if vm.units.disk.is_taken(name) {
        return Err(ACCESS_DENIED);
    }
    let path = handles::new_place(vm, name)?.path;
    vm.units.disk.store.make_folder(&path)?;
    if let Some(stamp) = clock::stamp_for_files(vm) {
        vm.units.disk.stamp_folder(&path, stamp);
    }
    Ok(())
}

pub fn remove_folder(vm: &mut Vm, name: &str) -> Result<(), RunError> {
    const CURRENT_FOLDER: RunError = RunError(16);
    let disk = &vm.units.disk;
    if disk.is_current_folder(name) {
        return Err(CURRENT_FOLDER);
    }

    let folder =
        disk.find_all(name, Matching::Strict).into_iter().find(|path| disk.is_folder(path));
    Ok(disk.store.remove(&folder.ok_or(PATH_NOT_FOUND)?)?)
}
