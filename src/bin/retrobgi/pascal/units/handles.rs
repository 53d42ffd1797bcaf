//! DOS's file handles: files on the disk, the screen and keyboard, the printer, and NUL.

use crate::calls::crt;
use crate::calls::types::Text;
use crate::disk::{Access, Matching, OpenFile, SANDBOX_CAPACITY};
use crate::pascal::vm::Vm;
use crate::pascal::vm::error::{Fault, RunError};
use retrobgi::charset;
use std::io;
use std::path::PathBuf;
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
    pub file: Box<dyn OpenFile>,
    pub path: PathBuf,
    pub position: u64,
    is_read_only: bool,
}

pub struct Handles {
    open: Vec<Option<Handle>>,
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
        Self { open: STANDARD.map(Some).into(), printer_file, growth: 0 }
    }

    pub fn get(&mut self, number: u16) -> Result<&mut Handle, RunError> {
        self.open.get_mut(usize::from(number)).and_then(Option::as_mut).ok_or(INVALID_HANDLE)
    }

    /// `None` for a device.
    pub fn file(&mut self, number: u16) -> Result<Option<&mut DiskFile>, RunError> {
        Ok(if let Handle::File(file) = self.get(number)? { Some(file) } else { None })
    }

    pub fn close(&mut self, number: u16) -> Result<(), RunError> {
        self.get(number)?;
        if usize::from(number) >= STANDARD.len() {
            self.open[usize::from(number)] = None;
        }
        Ok(())
    }

    fn add(&mut self, handle: Handle) -> Result<u16, RunError> {
        let number = self.open.iter().position(Option::is_none).unwrap_or(self.open.len());
        if number == MAX_HANDLES {
            return Err(TOO_MANY_FILES);
        }
        self.open.resize_with(self.open.len().max(number + 1), || None);
        self.open[number] = Some(handle);
        Ok(number as u16)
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
pub fn new_path(vm: &mut Vm, name: &str) -> Result<PathBuf, RunError> {
    let path = vm.units.disk.place_for(name).ok_or(PATH_NOT_FOUND)?;
    vm.runtime.handles.grow(CLUSTER)?;
    Ok(path)
}

/// Returns the new handle's number. `matching` is for a file that must exist.
pub fn open(vm: &mut Vm, name: &str, access: Access, matching: Matching) -> Result<u16, RunError> {
    take_disk_time(vm);
    let bare = name.trim().trim_end_matches(':').rsplit(['\\', '/']).next().unwrap_or_default();
    let handle = match bare.split('.').next().unwrap_or_default().to_ascii_uppercase().as_str() {
        _ if name.is_empty() => return Ok(if access == Access::Read { 0 } else { 1 }),
        "CON" => Handle::Console,
        "NUL" | "AUX" | "COM1" | "COM2" | "COM3" | "COM4" => Handle::Null,
        "PRN" | "LPT1" | "LPT2" | "LPT3" => Handle::Printer,
        _ => Handle::File(open_file(vm, name, access, matching)?),
    };
    vm.runtime.handles.add(handle)
}

fn open_file(
    vm: &mut Vm,
    name: &str,
    access: Access,
    matching: Matching,
) -> Result<DiskFile, RunError> {
    let path = match vm.units.disk.find(name, matching) {
        Some(path) => path,
        None if access == Access::Create => new_path(vm, name)?,
        None => return Err(missing(vm, name)),
    };

    // Reset asks to write as well, unless FileMode is changed, and most programs only read.
    let store = &vm.units.disk.store;
    let (file, is_read_only) = match store.open(&path, access) {
        Err(_) if access == Access::Update => (store.open(&path, Access::Read)?, true),
        opened => (opened?, access == Access::Read),
    };
    Ok(DiskFile { file, path, position: 0, is_read_only })
}

pub fn read(vm: &mut Vm, number: u16, count: u16) -> Result<Vec<u8>, Fault> {
    take_disk_time(vm);
    match vm.runtime.handles.get(number)? {
        Handle::Console => {
            crt::use_dos_variables(&mut vm.units);
            read_typed(vm, count)
        }
        Handle::Null | Handle::Printer => Ok(Vec::new()),
        Handle::File(DiskFile { file, position, .. }) => {
            let mut bytes = vec![0; count.into()];
            let length = file.read_at(*position, &mut bytes).map_err(RunError::from)?;
            bytes.truncate(length);
            *position += length as u64;
            Ok(bytes)
        }
    }
}

/// Up to `count` bytes of a line from the keyboard, with its end. Eof gets none at a script's end.
pub fn read_typed(vm: &mut Vm, count: u16) -> Result<Vec<u8>, Fault> {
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
        Handle::Console => crt::write_through_dos(&mut vm.units, Text(bytes))?,
        Handle::Null => take_disk_time(vm),
        Handle::Printer => print(vm, &bytes)?,
        Handle::File(_) => write_file(vm, number, &bytes)?,
    }
    Ok(())
}

fn write_file(vm: &mut Vm, number: u16, bytes: &[u8]) -> Result<(), RunError> {
    take_disk_time(vm);
    let end = vm.runtime.handles.file(number)?.map_or(0, |open| open.position) + bytes.len() as u64;
    let written = writable(vm, number, end)?.map_or(Ok(()), |open| {
        open.file.write_at(open.position, bytes)?;
        open.position = end;
        Ok(())
    });

    if written == Err(RunError::DISK_WRITE) && vm.units.disk.is_sandbox {
        vm.units
            .note(format!("under --sandbox a program may write {} MiB", SANDBOX_CAPACITY >> 20));
    }
    written
}

/// Cuts a file off at its position.
pub fn truncate(vm: &mut Vm, number: u16) -> Result<(), RunError> {
    take_disk_time(vm);
    let position = vm.runtime.handles.file(number)?.map_or(0, |open| open.position);
    writable(vm, number, position)?.map_or(Ok(()), |open| Ok(open.file.set_size(position)?))
}

/// The file, once it is known that it may be changed and may reach `size`.
fn writable<'a>(
    vm: &'a mut Vm,
    number: u16,
    size: u64,
) -> Result<Option<&'a mut DiskFile>, RunError> {
    let handles = &mut vm.runtime.handles;
    let growth = match handles.file(number)? {
        Some(open) if open.is_read_only => return Err(ACCESS_DENIED),
        open => open.map_or(0, |open| size.saturating_sub(open.file.size())),
    };
    handles.grow(growth)?;
    handles.file(number)
}

/// Adds to the printer's file, in UTF-8.
fn print(vm: &mut Vm, codes: &[u8]) -> Result<(), RunError> {
    take_disk_time(vm);
    if codes.is_empty() {
        return Ok(());
    }
    if vm.units.disk.is_sandbox {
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

    vm.units.note(format!("what the program printed is in {name}"));
    Ok(())
}
