//! Typed and untyped files, and what all kinds of file share. A file variable is Dos's FileRec.

use super::native::Text;
use crate::pascal::code::error::{Fault, RunError, io_outcome};
use crate::pascal::code::memory::Pointer;
use crate::pascal::disk::{Access, Matching};
use crate::pascal::pc::dos::{entries, handles};
use crate::pascal::pc::{Dos, Pc};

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

pub fn has_pending_error(dos: &Dos) -> bool {
    dos.memory.word(dos.system.in_out_res) != 0
}

/// Leaves an error for IOResult.
pub fn fail(dos: &mut Dos, error: RunError, name: String) {
    dos.memory.set_word(dos.system.in_out_res, error.0);
    dos.state.failed_file = Some(name).filter(|name| !name.is_empty());
}

/// Runs `action`. If it fails, that is left for IOResult, and the result is 0.
pub fn attempt<T: Default>(
    dos: &mut Dos,
    file: Pointer,
    action: impl FnOnce(&mut Dos) -> Result<T, RunError>,
) -> T {
    action(dos).unwrap_or_else(|error| {
        fail(dos, error, name_of(dos, file));
        T::default()
    })
}

/// What `{$I+}` adds after a call. It passes the call's result on.
pub fn check_result(dos: &mut Dos, result: i32) -> Result<i32, RunError> {
    match io_result(dos) {
        0 => Ok(result),
        error => Err(RunError(error)),
    }
}

pub fn io_result(dos: &mut Dos) -> u16 {
    let error = dos.memory.word(dos.system.in_out_res);
    dos.memory.set_word(dos.system.in_out_res, 0);
    error
}

pub fn name_of(dos: &Dos, file: Pointer) -> String {
    let stored = dos.memory.zero_ended(file.plus(NAME));
    let stored = &stored[..stored.len().min(MAX_NAME)];
    let long = dos
        .state
        .long_names
        .get(usize::from(dos.memory.word(file.plus(LONG_NAME))).wrapping_sub(1));
    dos.host_name(
        long.filter(|long| stored.len() == MAX_NAME && long.starts_with(stored))
            .map_or(stored, Vec::as_slice),
    )
}

/// Today's paths can be longer than a file variable has room for, so those are kept beside it.
fn set_name(dos: &mut Dos, file: Pointer, name: &[u8]) {
    const MAX_LONG_NAMES: usize = 1000;
    dos.memory.set_bytes(file.plus(NAME), &[&name[..name.len().min(MAX_NAME)], &[0]].concat());

    let long_names = &mut dos.state.long_names;
    if name.len() > MAX_NAME {
        let index = long_names.iter().position(|known| known == name).unwrap_or(long_names.len());
        if index == long_names.len() && index < MAX_LONG_NAMES {
            long_names.push(name.into());
        }
        dos.memory.set_word(file.plus(LONG_NAME), index as u16 + 1);
    }
}

pub fn assign(dos: &mut Dos, file: Pointer, name: Text) {
    dos.memory.bytes_mut(file, NAME).fill(0);
    dos.memory.set_word(file.plus(MODE), CLOSED);
    set_name(dos, file, &name.0);
}

/// A FileMode of 0 is for reading only.
pub fn reset(dos: &mut Dos, file: Pointer, record_size: u16) {
    let access =
        if dos.memory.byte(dos.system.file_mode) & 3 == 0 { Access::Read } else { Access::Update };
    open(dos, file, record_size, access, Matching::Loose);
}

pub fn rewrite(dos: &mut Dos, file: Pointer, record_size: u16) {
    open(dos, file, record_size, Access::Create, Matching::Strict);
}

fn open(dos: &mut Dos, file: Pointer, record_size: u16, access: Access, matching: Matching) {
    attempt(dos, file, |dos| {
        match dos.memory.word(file.plus(MODE)) {
            CLOSED => {}
            IN_OUT => close(dos, file),
            _ => return Err(RunError::NOT_ASSIGNED),
        }

        let handle = handles::open(dos, &name_of(dos, file), access, matching)?;
        dos.memory.set_word(file.plus(HANDLE), handle);
        dos.memory.set_word(file.plus(MODE), IN_OUT);
        dos.memory.set_word(file.plus(RECORD_SIZE), record_size);
        Ok(())
    });
}

/// An open file's handle, and the size of its records.
fn opened(dos: &Dos, file: Pointer) -> Result<(u16, u64), RunError> {
    if dos.memory.word(file.plus(MODE)) != IN_OUT {
        return Err(RunError::NOT_OPEN);
    }
    Ok((dos.memory.word(file.plus(HANDLE)), dos.memory.word(file.plus(RECORD_SIZE)).into()))
}

pub fn close(dos: &mut Dos, file: Pointer) {
    attempt(dos, file, |dos| {
        let (handle, _) = opened(dos, file)?;
        dos.memory.set_word(file.plus(MODE), CLOSED);
        dos.state.handles.close(handle)
    });
}

pub fn block_read(
    pc: &mut Pc,
    file: Pointer,
    buffer: Pointer,
    records: u16,
    done: Pointer,
) -> Result<(), Fault> {
    transfer(pc, file, records, done, RunError::DISK_READ, |pc, handle, size| {
        let bytes = handles::read(pc, handle, size)?;
        pc.bus().set_bytes(buffer, &bytes);
        Ok(bytes.len() as u16)
    })
}

pub fn block_write(
    pc: &mut Pc,
    file: Pointer,
    buffer: Pointer,
    records: u16,
    done: Pointer,
) -> Result<(), Fault> {
    transfer(pc, file, records, done, RunError::DISK_WRITE, |pc, handle, size| {
        let bytes = pc.bus().bytes(buffer, size).to_vec();
        handles::write(pc, handle, &bytes)?;
        Ok(size)
    })
}

/// Too few records are the error `short`, unless the program has asked how many were `done`.
fn transfer(
    pc: &mut Pc,
    file: Pointer,
    records: u16,
    done: Pointer,
    short: RunError,
    move_bytes: impl FnOnce(&mut Pc, u16, u16) -> Result<u16, Fault>,
) -> Result<(), Fault> {
    let moved = match opened(&pc.dos(), file) {
        Ok(_) if records == 0 => Ok(0),
        // Turbo Pascal divides by it to count the records.
        Ok((_, 0)) => {
            return Err(RunError::DIVISION_BY_ZERO.into());
        }
        Ok((handle, record_size)) => {
            let moved =
                io_outcome(move_bytes(pc, handle, records.wrapping_mul(record_size as u16)))?;
            moved.map(|bytes| bytes / record_size as u16)
        }
        Err(error) => Err(error),
    };

    let moved = attempt(&mut pc.dos(), file, |_| {
        if done == Pointer::NIL && moved? < records { Err(short) } else { moved }
    });
    if done != Pointer::NIL {
        pc.memory.set_word(done, moved);
    }
    Ok(())
}

/// A file's position and size in bytes, and the size of its records.
fn extent(dos: &mut Dos, file: Pointer) -> Result<[u64; 3], RunError> {
    dos.take_disk_time();
    let (handle, record_size) = opened(dos, file)?;
    let open = dos.state.handles.for_reading(handle)?;
    Ok(open.map_or([0, 0, record_size], |(file, position)| [position, file.size(), record_size]))
}

pub fn eof(dos: &mut Dos, file: Pointer) -> bool {
    !attempt(dos, file, |dos| extent(dos, file).map(|[position, size, _]| position < size))
}

pub fn file_pos(dos: &mut Dos, file: Pointer) -> Result<i32, RunError> {
    in_records(dos, file, |[position, _]| position)
}

pub fn file_size(dos: &mut Dos, file: Pointer) -> Result<i32, RunError> {
    in_records(dos, file, |[_, size]| size)
}

/// Dividing by a record of no bytes is no error for IOResult: it ends the program.
fn in_records(dos: &mut Dos, file: Pointer, bytes: fn([u64; 2]) -> u64) -> Result<i32, RunError> {
    let Some([position, size, record]) = attempt(dos, file, |dos| extent(dos, file).map(Some))
    else {
        return Ok(0);
    };
    Ok(bytes([position, size]).checked_div(record).ok_or(RunError::DIVISION_BY_ZERO)? as i32)
}

pub fn seek(dos: &mut Dos, file: Pointer, record: i32) {
    attempt(dos, file, |dos| {
        let (handle, record_size) = opened(dos, file)?;
        let position = (record as u32).wrapping_mul(record_size as u32);
        dos.state.handles.set_position(handle, position.into())
    });
}

pub fn truncate(dos: &mut Dos, file: Pointer) {
    attempt(dos, file, |dos| handles::truncate(dos, opened(dos, file)?.0));
}

pub fn erase(dos: &mut Dos, file: Pointer) {
    attempt(dos, file, |dos| entries::erase(dos, &name_of(dos, file)));
}

pub fn rename(dos: &mut Dos, file: Pointer, new_name: Text) {
    attempt(dos, file, |dos| {
        entries::rename(dos, &name_of(dos, file), &dos.host_name(&new_name.0))?;
        set_name(dos, file, &new_name.0);
        Ok(())
    });
}
