//! Typed and untyped files, and what all kinds of file share. A file variable is Dos's FileRec.

use super::handles::{self, ACCESS_DENIED, host_name};
use crate::disk::{Access, Matching};
use crate::pascal::pc::bus;
use crate::pascal::vm::Vm;
use crate::pascal::vm::error::{Fault, RunError};
use crate::pascal::vm::memory::Pointer;
use crate::pascal::vm::native::Text;

// The offsets of FileRec's fields. A TextRec has the first two and the name at the same ones.
pub const HANDLE: u16 = 0;
pub const MODE: u16 = 2;
const RECORD_SIZE: u16 = 4;
const NAME: u16 = 48;
const MAX_NAME: usize = 79;
/// In the part that Borland kept private: which of the long names this file has, counted from 1.
const LONG_NAME: u16 = 46;

// The values of its mode.
pub const CLOSED: u16 = 0xD7B0;
pub const INPUT: u16 = 0xD7B1;
pub const OUTPUT: u16 = 0xD7B2;
pub const IN_OUT: u16 = 0xD7B3;

/// BlockRead or BlockWrite: the file, the buffer, how many records, and where to say how many were done.
pub type Transfer = fn(&mut Vm, Pointer, Pointer, u16, Pointer) -> Result<(), Fault>;

pub fn has_pending_error(vm: &Vm) -> bool {
    vm.memory.word(vm.program.system.in_out_res) != 0
}

/// Leaves an error for IOResult.
pub fn fail(vm: &mut Vm, error: RunError, name: String) {
    vm.memory.set_word(vm.program.system.in_out_res, error.0);
    vm.runtime.failed_file = Some(name).filter(|name| !name.is_empty());
}

/// Runs `action`. If it fails, that is left for IOResult, and the result is 0.
pub fn attempt<T: Default>(
    vm: &mut Vm,
    file: Pointer,
    action: impl FnOnce(&mut Vm) -> Result<T, RunError>,
) -> T {
    action(vm).unwrap_or_else(|error| {
        fail(vm, error, name_of(vm, file));
        T::default()
    })
}

/// Tells an I/O error, which a program may survive, from whatever else ended a transfer.
pub fn io_outcome<T>(outcome: Result<T, Fault>) -> Result<Result<T, RunError>, Fault> {
    match outcome {
        Err(Fault::Error(error)) if error.is_about_a_file() => Ok(Err(error)),
        outcome => outcome.map(Ok),
    }
}

/// What `{$I+}` adds after a call. It passes the call's result on.
pub fn check_result(vm: &mut Vm, result: i32) -> Result<i32, RunError> {
    match io_result(vm) {
        0 => Ok(result),
        error => Err(RunError(error)),
    }
}

pub fn io_result(vm: &mut Vm) -> u16 {
    let error = vm.memory.word(vm.program.system.in_out_res);
    vm.memory.set_word(vm.program.system.in_out_res, 0);
    error
}

pub fn name_of(vm: &Vm, file: Pointer) -> String {
    let stored = vm.memory.zero_ended(file.plus(NAME));
    let stored = &stored[..stored.len().min(MAX_NAME)];
    let long = vm
        .runtime
        .long_names
        .get(usize::from(vm.memory.word(file.plus(LONG_NAME))).wrapping_sub(1));
    host_name(
        vm,
        long.filter(|long| stored.len() == MAX_NAME && long.starts_with(stored))
            .map_or(stored, Vec::as_slice),
    )
}

/// Today's paths can be longer than a file variable has room for, so those are kept beside it.
fn set_name(vm: &mut Vm, file: Pointer, name: &[u8]) {
    const MAX_LONG_NAMES: usize = 1000;
    vm.memory.set_bytes(file.plus(NAME), &[&name[..name.len().min(MAX_NAME)], &[0]].concat());

    let long_names = &mut vm.runtime.long_names;
    if name.len() > MAX_NAME {
        let index = long_names.iter().position(|known| known == name).unwrap_or(long_names.len());
        if index == long_names.len() && index < MAX_LONG_NAMES {
            long_names.push(name.into());
        }
        vm.memory.set_word(file.plus(LONG_NAME), index as u16 + 1);
    }
}

pub fn assign(vm: &mut Vm, file: Pointer, name: Text) {
    vm.memory.bytes_mut(file, NAME).fill(0);
    vm.memory.set_word(file.plus(MODE), CLOSED);
    set_name(vm, file, &name.0);
}

/// A FileMode of 0 is for reading only.
pub fn reset(vm: &mut Vm, file: Pointer, record_size: u16) {
    let access = if vm.memory.byte(vm.program.system.file_mode) & 3 == 0 {
        Access::Read
    } else {
        Access::Update
    };
    open(vm, file, record_size, access, Matching::Loose);
}

pub fn rewrite(vm: &mut Vm, file: Pointer, record_size: u16) {
    open(vm, file, record_size, Access::Create, Matching::Strict);
}

fn open(vm: &mut Vm, file: Pointer, record_size: u16, access: Access, matching: Matching) {
    attempt(vm, file, |vm| {
        match vm.memory.word(file.plus(MODE)) {
            CLOSED => {}
            IN_OUT => close(vm, file),
            _ => return Err(RunError::NOT_ASSIGNED),
        }

        let handle = handles::open(vm, &name_of(vm, file), access, matching)?;
        vm.memory.set_word(file.plus(HANDLE), handle);
        vm.memory.set_word(file.plus(MODE), IN_OUT);
        vm.memory.set_word(file.plus(RECORD_SIZE), record_size);
        Ok(())
    });
}

/// An open file's handle, and the size of its records.
fn opened(vm: &Vm, file: Pointer) -> Result<(u16, u64), RunError> {
    if vm.memory.word(file.plus(MODE)) != IN_OUT {
        return Err(RunError::NOT_OPEN);
    }
    Ok((vm.memory.word(file.plus(HANDLE)), vm.memory.word(file.plus(RECORD_SIZE)).max(1).into()))
}

pub fn close(vm: &mut Vm, file: Pointer) {
    attempt(vm, file, |vm| {
        let (handle, _) = opened(vm, file)?;
        vm.memory.set_word(file.plus(MODE), CLOSED);
        vm.runtime.handles.close(handle)
    });
}

pub fn block_read(
    vm: &mut Vm,
    file: Pointer,
    buffer: Pointer,
    records: u16,
    done: Pointer,
) -> Result<(), Fault> {
    transfer(vm, file, records, done, RunError::DISK_READ, |vm, handle, size| {
        let bytes = handles::read(vm, handle, size)?;
        bus::write(vm, buffer, &bytes);
        Ok(bytes.len() as u16)
    })
}

pub fn block_write(
    vm: &mut Vm,
    file: Pointer,
    buffer: Pointer,
    records: u16,
    done: Pointer,
) -> Result<(), Fault> {
    transfer(vm, file, records, done, RunError::DISK_WRITE, |vm, handle, size| {
        let bytes = bus::bytes(vm, buffer, size)?;
        handles::write(vm, handle, bytes)?;
        Ok(size)
    })
}

/// Too few records are the error `short`, unless the program has asked how many were `done`.
fn transfer(
    vm: &mut Vm,
    file: Pointer,
    records: u16,
    done: Pointer,
    short: RunError,
    move_bytes: impl FnOnce(&mut Vm, u16, u16) -> Result<u16, Fault>,
) -> Result<(), Fault> {
    let moved = match opened(vm, file) {
        Ok(_) if records == 0 => Ok(0),
        Ok((handle, record_size)) => {
            let moved =
                io_outcome(move_bytes(vm, handle, records.wrapping_mul(record_size as u16)))?;
            moved.map(|bytes| bytes / record_size as u16)
        }
        Err(error) => Err(error),
    };

    let moved = attempt(vm, file, |_| {
        if done == Pointer::NIL && moved? < records { Err(short) } else { moved }
    });
    if done != Pointer::NIL {
        vm.memory.set_word(done, moved);
    }
    Ok(())
}

/// A file's position and size in bytes, and the size of its records.
fn extent(vm: &mut Vm, file: Pointer) -> Result<[u64; 3], RunError> {
    handles::take_disk_time(vm);
    let (handle, record_size) = opened(vm, file)?;
    let open = vm.runtime.handles.for_reading(handle)?;
    Ok(open.map_or([0, 0, record_size], |(file, position)| [position, file.size(), record_size]))
}

pub fn eof(vm: &mut Vm, file: Pointer) -> bool {
    !attempt(vm, file, |vm| extent(vm, file).map(|[position, size, _]| position < size))
}

pub fn file_pos(vm: &mut Vm, file: Pointer) -> i32 {
    attempt(vm, file, |vm| extent(vm, file).map(|[position, _, record]| (position / record) as i32))
}

pub fn file_size(vm: &mut Vm, file: Pointer) -> i32 {
    attempt(vm, file, |vm| extent(vm, file).map(|[_, size, record]| (size / record) as i32))
}

pub fn seek(vm: &mut Vm, file: Pointer, record: i32) {
    attempt(vm, file, |vm| {
        let (handle, record_size) = opened(vm, file)?;
        let position = (record as u32).wrapping_mul(record_size as u32);
        vm.runtime.handles.set_position(handle, position.into())
    });
}

pub fn truncate(vm: &mut Vm, file: Pointer) {
    attempt(vm, file, |vm| handles::truncate(vm, opened(vm, file)?.0));
}

pub fn erase(vm: &mut Vm, file: Pointer) {
    attempt(vm, file, |vm| erase_named(vm, &name_of(vm, file)));
}

pub fn erase_named(vm: &mut Vm, name: &str) -> Result<(), RunError> {
    handles::take_disk_time(vm);
    let disk = &vm.units.disk;
    let found = disk.find(name, Matching::Strict).ok_or_else(|| handles::missing(vm, name))?;
    if disk.is_folder(&found.path) {
        return Err(ACCESS_DENIED);
    }
    Ok(vm.runtime.handles.files.erase(disk, name, found)?)
}

pub fn rename(vm: &mut Vm, file: Pointer, new_name: Text) {
    attempt(vm, file, |vm| {
        rename_named(vm, &name_of(vm, file), &host_name(vm, &new_name.0))?;
        set_name(vm, file, &new_name.0);
        Ok(())
    });
}

pub fn rename_named(vm: &mut Vm, old: &str, new: &str) -> Result<(), RunError> {
    handles::take_disk_time(vm);
    let disk = &vm.units.disk;
    let from = disk.find(old, Matching::Strict).ok_or_else(|| handles::missing(vm, old))?;
    if disk.is_taken(new) {
        return Err(ACCESS_DENIED);
    }
    let to = disk.place_for(new).ok_or(handles::PATH_NOT_FOUND)?;
    Ok(vm.runtime.handles.files.rename(disk, (old, from), (new, to))?)
}
