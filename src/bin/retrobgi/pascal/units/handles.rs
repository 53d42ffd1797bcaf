//! DOS's file handles: files on the disk, the screen and keyboard, the printer, and NUL.

use super::clock;
use crate::calls::crt;
use crate::disk::{Access, FileId, Files, Found, Matching, OpenFile, SANDBOX_CAPACITY, Writes};
use crate::pascal::vm::Vm;
use crate::pascal::vm::error::{Fault, RunError};
use crate::pascal::vm::memory::Pointer;
use retrobgi::charset;
use std::io;
use std::time::Duration;

pub const FILE_NOT_FOUND: RunError = RunError(2);
pub const PATH_NOT_FOUND: RunError = RunError(3);
const TOO_MANY_FILES: RunError = RunError(4);
pub const ACCESS_DENIED: RunError = RunError(5);
const INVALID_HANDLE: RunError = RunError(6);

const MAX_HANDLES: usize = 255;
/// How much one run may add to the real disk. A new file or folder counts as a cluster.
const MAX_GROWTH: u64 = 1 << 30;
const CLUSTER: u64 = 32 << 10;
/// What any use of the disk takes, so that a loop of them meets `--stop-after`.
const DISK_TIME: Duration = Duration::from_micros(20);

/// Input, output, errors, the serial port and the printer are open from the start.
const STANDARD: [Handle; 5] =
    [Handle::Console, Handle::Console, Handle::Console, Handle::Null, Handle::Printer];

pub enum Handle {
    Console,
    Null,
    Printer,
    File(DiskFile),
}

pub struct DiskFile {
    pub id: FileId,
    pub position: u64,
    is_read_only: bool,
    /// The Text variable that buffers what is written to it, if there is one.
    pub text: Option<Pointer>,
}

pub struct Handles {
    open: Vec<Option<Handle>>,
    pub files: Files,
    printer_file: String,
    growth: u64,
}

impl From<io::Error> for RunError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => FILE_NOT_FOUND,
            io::ErrorKind::StorageFull => Self::DISK_WRITE,
            _ => ACCESS_DENIED,
        }
    }
}

impl Handles {
    pub fn new(printer_file: String) -> Self {
        Self { open: STANDARD.map(Some).into(), files: Files::default(), printer_file, growth: 0 }
    }

    pub fn get(&mut self, number: u16) -> Result<&mut Handle, RunError> {
        self.open.get_mut(usize::from(number)).and_then(Option::as_mut).ok_or(INVALID_HANDLE)
    }

    /// `None` for a device.
    pub fn file(&mut self, number: u16) -> Result<Option<&mut DiskFile>, RunError> {
        Ok(if let Handle::File(file) = self.get(number)? { Some(file) } else { None })
    }

    /// With its position. `None` for a device.
    pub fn for_reading(
        &mut self,
        number: u16,
    ) -> Result<Option<(&mut dyn OpenFile, u64)>, RunError> {
        let Some(&mut DiskFile { id, position, .. }) = self.file(number)? else { return Ok(None) };
        Ok(Some((self.files.for_reading(id)?, position)))
    }

    pub fn set_position(&mut self, number: u16, position: u64) -> Result<(), RunError> {
        if let Some(open) = self.file(number)? {
            open.position = position;
        }
        Ok(())
    }

    /// Each open file on the disk that a Text variable writes to: its number, and that variable.
    pub fn text_outputs(&self) -> Vec<(u16, Pointer)> {
        let output = |(number, handle): (u16, &Option<Handle>)| match handle {
            Some(Handle::File(file)) => Some((number, file.text?)),
            _ => None,
        };
        (0..).zip(&self.open).filter_map(output).collect()
    }

    pub fn close(&mut self, number: u16) -> Result<(), RunError> {
        if let Some(&mut DiskFile { id, .. }) = self.file(number)? {
            self.files.close(id);
        }
        if usize::from(number) >= STANDARD.len() {
            self.open[usize::from(number)] = None;
        }
        Ok(())
    }

    fn free_number(&mut self) -> Result<usize, RunError> {
        let number = self.open.iter().position(Option::is_none).unwrap_or(self.open.len());
        if number == MAX_HANDLES {
            return Err(TOO_MANY_FILES);
        }
        self.open.resize_with(self.open.len().max(number + 1), || None);
        Ok(number)
    }

    fn grow(&mut self, bytes: u64) -> Result<(), RunError> {
        self.growth = self.growth.saturating_add(bytes);
        if self.growth > MAX_GROWTH { Err(RunError::DISK_WRITE) } else { Ok(()) }
    }
}

/// A name as a program spells it, as the real computer would.
pub fn host_name(vm: &Vm, codes: &[u8]) -> String {
    charset::decode_with(codes.into(), |code| vm.units.pc.code_page().to_char(code))
}

pub fn take_disk_time(vm: &mut Vm) {
    vm.processor.ticks_left -= vm.pace.ticks(DISK_TIME);
}

/// Why `name` was not found.
pub fn missing(vm: &Vm, name: &str) -> RunError {
    if vm.units.disk.place_for(name).is_some() { FILE_NOT_FOUND } else { PATH_NOT_FOUND }
}

/// Where something new of that name goes.
pub fn new_place(vm: &mut Vm, name: &str) -> Result<Found, RunError> {
    let place = vm.units.disk.place_for(name).ok_or(PATH_NOT_FOUND)?;
    vm.runtime.handles.grow(CLUSTER)?;
    Ok(place)
}

/// Returns the new handle's number. `matching` is for a file that must exist.
pub fn open(vm: &mut Vm, name: &str, access: Access, matching: Matching) -> Result<u16, RunError> {
    take_disk_time(vm);
    if name.is_empty() {
        return Ok(if access == Access::Read { 0 } else { 1 });
    }

    let number = vm.runtime.handles.free_number()?;
    let bare = name.trim().trim_end_matches(':').rsplit(['\\', '/']).next().unwrap_or_default();
    let handle = match bare.split('.').next().unwrap_or_default().to_ascii_uppercase().as_str() {
        "CON" => Handle::Console,
        "NUL" | "AUX" | "COM1" | "COM2" | "COM3" | "COM4" => Handle::Null,
        "PRN" | "LPT1" | "LPT2" | "LPT3" => Handle::Printer,
        _ => Handle::File(open_file(vm, name, access, matching)?),
    };
    vm.runtime.handles.open[number] = Some(handle);

    if access == Access::Create {
        change(vm, number as u16, 0, |_, _| Ok(()))?;
    }
    Ok(number as u16)
}

fn open_file(
    vm: &mut Vm,
    name: &str,
    access: Access,
    matching: Matching,
) -> Result<DiskFile, RunError> {
    let found = match vm.units.disk.find(name, matching) {
        Some(found) => found,
        None if access == Access::Create => new_place(vm, name)?,
        None => return Err(missing(vm, name)),
    };

    let id = vm.runtime.handles.files.open(&vm.units.disk, name, found, access)?;
    Ok(DiskFile { id, position: 0, is_read_only: access == Access::Read, text: None })
}

pub fn read(vm: &mut Vm, number: u16, count: u16) -> Result<Vec<u8>, Fault> {
    take_disk_time(vm);
    match vm.runtime.handles.get(number)? {
        Handle::Console => {
            crt::use_dos_variables(&mut vm.units);
            read_typed(vm, count)
        }
        Handle::Null | Handle::Printer => Ok(Vec::new()),
        &mut Handle::File(DiskFile { id, position, .. }) => {
            let handles = &mut vm.runtime.handles;
            let mut bytes = vec![0; count.into()];
            let read =
                handles.files.for_reading(id).and_then(|file| file.read_at(position, &mut bytes));
            bytes.truncate(read.map_err(RunError::from)?);
            handles.set_position(number, position + bytes.len() as u64)?;
            Ok(bytes)
        }
    }
}

/// Up to `count` bytes of a line from the keyboard, with its end. Eof gets none at a script's end.
pub fn read_typed(vm: &mut Vm, count: u16) -> Result<Vec<u8>, Fault> {
    if let Some(batch) = &mut vm.units.batch {
        return Ok(batch.read(count.into())?);
    }
    if vm.runtime.typed.is_empty() {
        vm.let_time_pass()?;
        if vm.runtime.is_testing_for_end && vm.units.pc.crt().is_at_end_of_script()? {
            return Ok(Vec::new());
        }
        vm.runtime.typed.extend(crt::read_line(&mut vm.units)?.0);
        vm.runtime.typed.extend(b"\r\n");
    }

    let typed = &mut vm.runtime.typed;
    Ok(typed.drain(..typed.len().min(count.into())).collect())
}

pub fn write(vm: &mut Vm, number: u16, bytes: Vec<u8>) -> Result<(), Fault> {
    match vm.runtime.handles.get(number)? {
        Handle::Console => write_console(vm, &bytes)?,
        Handle::Null => take_disk_time(vm),
        Handle::Printer => print(vm, &bytes)?,
        Handle::File(_) => write_file(vm, number, &bytes)?,
    }
    Ok(())
}

/// In pieces, since each character may scroll a whole picture.
fn write_console(vm: &mut Vm, bytes: &[u8]) -> Result<(), Fault> {
    for piece in bytes.chunks(128) {
        vm.answer_bell()?;
        crt::put_through_dos(&mut vm.units, piece)?;
    }
    Ok(crt::take_writing_time(&mut vm.units, bytes.len())?)
}

pub fn write_file(vm: &mut Vm, number: u16, bytes: &[u8]) -> Result<(), RunError> {
    take_disk_time(vm);
    let end = vm.runtime.handles.file(number)?.map_or(0, |open| open.position) + bytes.len() as u64;
    change(vm, number, end, |file, position| file.write_at(position, bytes))?;
    vm.runtime.handles.set_position(number, end)
}

/// Cuts a file off at its position.
pub fn truncate(vm: &mut Vm, number: u16) -> Result<(), RunError> {
    take_disk_time(vm);
    let position = vm.runtime.handles.file(number)?.map_or(0, |open| open.position);
    change(vm, number, position, |file, position| file.set_size(position))
}

/// Gives `action` a file and its position, if it may be changed and may reach `size`.
fn change(
    vm: &mut Vm,
    number: u16,
    size: u64,
    action: impl FnOnce(&mut dyn OpenFile, u64) -> io::Result<()>,
) -> Result<(), RunError> {
    let stamp = clock::stamp_for_files(vm);
    let handles = &mut vm.runtime.handles;
    let Some(&mut DiskFile { id, position, is_read_only, .. }) = handles.file(number)? else {
        return Ok(());
    };
    if is_read_only {
        return Err(ACCESS_DENIED);
    }
    let growth = size.saturating_sub(handles.files.for_reading(id)?.size());
    handles.grow(growth)?;

    let changed = handles.files.for_changing(&vm.units.disk, id).and_then(|file| {
        action(file, position)?;
        // Only its owner may stamp a real file, and the change stands all the same.
        let _ = stamp.map(|stamp| file.set_stamp(stamp));
        Ok(())
    });
    let changed = changed.map_err(RunError::from);
    if changed == Err(RunError::DISK_WRITE) && vm.units.disk.is_sandbox() {
        let limit = SANDBOX_CAPACITY >> 20;
        vm.units.note(format!("under --sandbox a program may write {limit} MiB"));
    }
    changed
}

/// Adds to the printer's file, in UTF-8.
fn print(vm: &mut Vm, codes: &[u8]) -> Result<(), RunError> {
    take_disk_time(vm);
    if codes.is_empty() {
        return Ok(());
    }
    if vm.units.disk.writes == Writes::Dropped {
        vm.units.note("under --sandbox, what the program printed is not kept".into());
        return Ok(());
    }

    let text: String = codes
        .iter()
        .map(
            |&code| {
                if code.is_ascii() { code.into() } else { vm.units.pc.code_page().to_char(code) }
            },
        )
        .collect();
    vm.runtime.handles.grow(text.len() as u64)?;
    let name = &vm.runtime.handles.printer_file;
    let store = &vm.units.disk.store;
    let access = if store.info(name.as_ref()).is_some() { Access::Update } else { Access::Create };
    let mut paper = store.open(name.as_ref(), access)?;
    paper.write_at(paper.size(), text.as_bytes())?;

    let name = vm.units.disk.shown(name.as_ref());
    vm.units.note(format!("what the program printed is in {name}"));
    Ok(())
}
