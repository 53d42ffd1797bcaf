//! DOS's file handles: files on the disk, the screen and keyboard, the printer, and NUL.

use super::Dos;
use crate::language::sentence;
use crate::pascal::calls::crt;
use crate::pascal::code::error::{Fault, RunError};
use crate::pascal::code::memory::Pointer;
use crate::pascal::disk::{Access, Disk, FileId, Files, Found, Matching, OpenFile, Writes};
use crate::pascal::notes::{Note, Remedy};
use crate::pascal::pc::{Pc, console};
use std::io;

pub const FILE_NOT_FOUND: RunError = RunError(2);
pub const PATH_NOT_FOUND: RunError = RunError(3);
const TOO_MANY_FILES: RunError = RunError(4);
pub const ACCESS_DENIED: RunError = RunError(5);
const INVALID_HANDLE: RunError = RunError(6);

const MAX_HANDLES: usize = 255;
/// How much one run may add to the real disk. A new file or folder counts as a cluster.
const MAX_GROWTH: u64 = 1 << 30;
const CLUSTER: u64 = 32 << 10;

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
    pub text: Option<TextOutput>,
}

/// For a file that a Text variable writes to.
pub struct TextOutput {
    pub variable: Pointer,
    pub name: String,
    /// A copy of its buffer, since the variable may be gone when the program ends.
    pub unwritten: Vec<u8>,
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
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::DISK_WRITE,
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

    /// The copy of the buffer of a Text variable that has this number, if it writes to the disk.
    pub fn unwritten_text(&mut self, number: u16, variable: Pointer) -> Option<&mut Vec<u8>> {
        let text = self.file(number).ok()??.text.as_mut()?;
        (text.variable == variable).then_some(&mut text.unwritten)
    }

    /// Of each file that has some, with its number, in the order in which they were opened.
    pub fn take_unwritten_text(&mut self) -> Vec<(u16, TextOutput)> {
        let mut all = Vec::new();
        for (number, handle) in (0..).zip(&mut self.open) {
            if let Some(Handle::File(file)) = handle
                && let Some(text) = file.text.take_if(|text| !text.unwritten.is_empty())
            {
                all.push((file.id, number, text));
            }
        }
        all.sort_by_key(|&(id, ..)| id);
        all.into_iter().map(|(_, number, text)| (number, text)).collect()
    }

    /// What was meant for a file before it was emptied does not belong in it.
    fn forget_unwritten_text(&mut self, emptied: FileId) {
        for handle in &mut self.open {
            if let Some(Handle::File(DiskFile { id, text: Some(text), .. })) = handle
                && self.files.are_one(*id, emptied)
            {
                text.unwritten.clear();
            }
        }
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

    pub fn shrink(&mut self, bytes: u64) {
        self.growth = self.growth.saturating_sub(bytes);
    }
}

/// Why `name` was not found.
pub fn missing(dos: &mut Dos, name: &str) -> RunError {
    dos.note_if_hidden(name);
    dos.note_if_elsewhere(name);
    let has_folder = dos.layer.disk.place_for(&name.replace(['*', '?'], "_")).is_some();
    if has_folder { FILE_NOT_FOUND } else { PATH_NOT_FOUND }
}

/// For a name whose folder was not found.
pub fn no_path(dos: &mut Dos, name: &str) -> RunError {
    dos.note_if_hidden(name);
    PATH_NOT_FOUND
}

/// What the disk gets back when that file is gone. A guess's old contents may be kept.
pub fn room_of(disk: &Disk, found: &Found) -> u64 {
    let info = disk.store.info(&found.path).filter(|_| !found.is_guess);
    info.map_or(0, |info| info.size + CLUSTER)
}

fn grow(dos: &mut Dos, bytes: u64) -> Result<(), RunError> {
    let growth = dos.state.handles.growth.saturating_add(bytes);
    // A sandbox has lower limits of its own.
    if growth > MAX_GROWTH && !dos.layer.disk.is_sandbox() {
        dos.state.limit_met = Some(sentence!(TooMuchGrowth, MAX_GROWTH >> 30));
        return Err(RunError::DISK_WRITE);
    }
    dos.state.handles.growth = growth;
    Ok(())
}

/// Where something new of that name goes.
pub fn new_place(dos: &mut Dos, name: &str) -> Result<Found, RunError> {
    let place = dos.layer.disk.place_for(name).ok_or_else(|| no_path(dos, name))?;
    grow(dos, CLUSTER)?;
    Ok(place)
}

/// Returns the new handle's number. `matching` is for a file that must exist.
pub fn open(
    dos: &mut Dos,
    name: &str,
    access: Access,
    matching: Matching,
) -> Result<u16, RunError> {
    dos.take_disk_time();
    if name.is_empty() {
        return Ok(if access == Access::Read { 0 } else { 1 });
    }

    let number = dos.state.handles.free_number()?;
    let bare = name.trim().trim_end_matches(':').rsplit(['\\', '/']).next().unwrap_or_default();
    let handle = match bare.split('.').next().unwrap_or_default().to_ascii_uppercase().as_str() {
        "CON" => Handle::Console,
        "NUL" | "AUX" | "COM1" | "COM2" | "COM3" | "COM4" => Handle::Null,
        "PRN" | "LPT1" | "LPT2" | "LPT3" => Handle::Printer,
        _ => Handle::File(open_file(dos, name, access, matching)?),
    };
    dos.state.handles.open[number] = Some(handle);

    if access == Access::Create {
        change(dos, number as u16, 0, |_, _| Ok(()))?;
    }
    Ok(number as u16)
}

fn open_file(
    dos: &mut Dos,
    name: &str,
    access: Access,
    matching: Matching,
) -> Result<DiskFile, RunError> {
    let found = match dos.layer.disk.find(name, matching) {
        Some(found) => found,
        None if access == Access::Create => new_place(dos, name)?,
        None => return Err(missing(dos, name)),
    };

    let is_emptied = access == Access::Create;
    let freed =
        if is_emptied { room_of(&dos.layer.disk, &found).saturating_sub(CLUSTER) } else { 0 };
    let opened = dos.state.handles.files.open(&dos.layer.disk, name, found, access);
    let id = opened.map_err(|error| dos.refused(error))?;

    if is_emptied {
        dos.state.handles.shrink(freed);
        dos.state.handles.forget_unwritten_text(id);
    }
    Ok(DiskFile { id, position: 0, is_read_only: access == Access::Read, text: None })
}

pub fn read(pc: &mut Pc, number: u16, count: u16) -> Result<Vec<u8>, Fault> {
    pc.dos().take_disk_time();
    if let Handle::Console = pc.dos.handles.get(number)? {
        crt::use_dos_variables(&mut pc.layer);
        return console::read(pc, count);
    }

    let handles = &mut pc.dos.handles;
    let Some((file, position)) = handles.for_reading(number)? else { return Ok(Vec::new()) };
    let mut bytes = vec![0; count.into()];
    let length = file.read_at(position, &mut bytes).map_err(RunError::from)?;
    bytes.truncate(length);
    handles.set_position(number, position + length as u64)?;
    Ok(bytes)
}

pub fn write(pc: &mut Pc, number: u16, bytes: &[u8]) -> Result<(), Fault> {
    match pc.dos.handles.get(number)? {
        Handle::Console => console::write(pc, bytes)?,
        Handle::Null => pc.dos().take_disk_time(),
        Handle::Printer => print(&mut pc.dos(), bytes)?,
        Handle::File(_) => write_file(&mut pc.dos(), number, bytes)?,
    }
    Ok(())
}

pub fn write_file(dos: &mut Dos, number: u16, bytes: &[u8]) -> Result<(), RunError> {
    dos.take_disk_time();
    let end = dos.state.handles.file(number)?.map_or(0, |open| open.position) + bytes.len() as u64;
    change(dos, number, end, |file, position| file.write_at(position, bytes))?;
    dos.state.handles.set_position(number, end)
}

/// Cuts a file off at its position.
pub fn truncate(dos: &mut Dos, number: u16) -> Result<(), RunError> {
    dos.take_disk_time();
    let position = dos.state.handles.file(number)?.map_or(0, |open| open.position);
    change(dos, number, position, |file, position| file.set_size(position))
}

/// Gives `action` a file and its position, if it may be changed and may reach `size`.
fn change(
    dos: &mut Dos,
    number: u16,
    size: u64,
    action: impl FnOnce(&mut dyn OpenFile, u64) -> io::Result<()>,
) -> Result<(), RunError> {
    let stamp = dos.stamp_for_files();
    let handles = &mut dos.state.handles;
    let Some(&mut DiskFile { id, position, is_read_only, .. }) = handles.file(number)? else {
        return Ok(());
    };
    if is_read_only {
        return Err(ACCESS_DENIED);
    }
    let growth = size.saturating_sub(handles.files.for_reading(id)?.size());
    grow(dos, growth)?;

    let changed = dos.state.handles.files.for_changing(&dos.layer.disk, id).and_then(|file| {
        action(file, position)?;
        // Only its owner may stamp a real file, and the change stands all the same.
        let _ = stamp.map(|stamp| file.set_stamp(stamp));
        Ok(())
    });
    changed.map_err(|error| dos.refused(error))
}

/// Adds to the printer's file, in UTF-8.
fn print(dos: &mut Dos, codes: &[u8]) -> Result<(), RunError> {
    dos.take_disk_time();
    if codes.is_empty() {
        return Ok(());
    }
    if dos.layer.disk.writes == Writes::Dropped {
        dos.layer.note(Note::from(sentence!(PrintingDropped)).with(Remedy::KeepWrites));
        return Ok(());
    }

    let text: String = codes
        .iter()
        .map(|&code| {
            if code.is_ascii() { code.into() } else { dos.layer.machine.code_page().to_char(code) }
        })
        .collect();
    grow(dos, text.len() as u64)?;

    let disk = &dos.layer.disk;
    let path = disk.in_root(&dos.state.handles.printer_file);
    let access = if disk.store.info(&path).is_some() { Access::Append } else { Access::Create };
    let paper = disk.store.open(&path, access);
    let printed = paper.and_then(|mut paper| paper.write_at(paper.size(), text.as_bytes()));
    printed.map_err(|error| dos.refused(error))?;

    dos.layer.note(sentence!(PrintedIn, dos.layer.disk.shown(&path)));
    Ok(())
}
