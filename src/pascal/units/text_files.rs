//! Text files. A variable is Dos's TextRec: a buffer, and the four functions of its device.

use super::files::{self, CLOSED, HANDLE, IN_OUT, INPUT, MODE, OUTPUT, name_of};
use super::native::Text;
use crate::language::sentence;
use crate::pascal::code::error::{Fault, RunError, io_outcome};
use crate::pascal::code::memory::{Memory, Pointer};
use crate::pascal::disk::{Access, Matching};
use crate::pascal::notes::Note;
use crate::pascal::pc::dos::handles::{self, Handle, TextOutput};
use crate::pascal::pc::{Dos, Pc, console};
use retrobgi::charset;
use std::path::PathBuf;

// The offsets of TextRec's own fields.
pub const BUFFER_SIZE: u16 = 4;
pub const BUFFER_POSITION: u16 = 8;
pub const BUFFER_END: u16 = 10;
pub const BUFFER_POINTER: u16 = 12;
const OWN_BUFFER: u16 = 128;

pub const END_OF_FILE: u8 = 0x1A;

/// A function of a file's device, by the offset of its address.
#[derive(Clone, Copy)]
pub enum Device {
    Open = 16,
    InOut = 20,
    Flush = 24,
    Close = 28,
}

/// Calls it if there is one, and says whether that went well.
pub fn call_device(pc: &mut Pc, file: Pointer, function: Device) -> Result<bool, Fault> {
    let address = pc.memory.pointer(file.plus(function as u16));
    if address == Pointer::NIL {
        return Ok(true);
    }

    let error = pc.call(address, &[file.segment, file.offset])? as u16;
    if error != 0 {
        fail(&mut pc.dos(), file, RunError(error));
    }
    Ok(error == 0)
}

pub fn fail(dos: &mut Dos, file: Pointer, error: RunError) {
    files::fail(dos, error, name_of(dos, file));
}

/// Whether a file can be read or written now. Nothing is, while an error is pending.
pub fn is_ready(dos: &mut Dos, file: Pointer, mode: u16) -> bool {
    if !files::has_pending_error(dos) && dos.memory.word(file.plus(MODE)) != mode {
        fail(
            dos,
            file,
            if mode == INPUT {
                RunError::NOT_OPEN_FOR_INPUT
            } else {
                RunError::NOT_OPEN_FOR_OUTPUT
            },
        );
    }
    !files::has_pending_error(dos)
}

pub fn assign(dos: &mut Dos, file: Pointer, name: Text) {
    files::assign(dos, file, name);
    set_buffer(dos.memory, file, file.plus(OWN_BUFFER), 128);
    dos.memory.set_pointer(file.plus(Device::Open as u16), dos.system.open_text_file);
}

pub fn set_buffer(memory: &mut Memory, file: Pointer, buffer: Pointer, size: u16) {
    memory.set_pointer(file.plus(BUFFER_POINTER), buffer);
    memory.set_word(file.plus(BUFFER_SIZE), size);
    empty_buffer(memory, file);
}

fn empty_buffer(memory: &mut Memory, file: Pointer) {
    memory.set_word(file.plus(BUFFER_POSITION), 0);
    memory.set_word(file.plus(BUFFER_END), 0);
}

pub fn reset(pc: &mut Pc, file: Pointer) -> Result<(), Fault> {
    open(pc, file, INPUT)
}

pub fn rewrite(pc: &mut Pc, file: Pointer) -> Result<(), Fault> {
    open(pc, file, OUTPUT)
}

pub fn append(pc: &mut Pc, file: Pointer) -> Result<(), Fault> {
    open(pc, file, IN_OUT)
}

fn open(pc: &mut Pc, file: Pointer, mode: u16) -> Result<(), Fault> {
    match pc.memory.word(file.plus(MODE)) {
        CLOSED => {}
        INPUT | OUTPUT => close(pc, file)?,
        _ => {
            fail(&mut pc.dos(), file, RunError::NOT_ASSIGNED);
            return Ok(());
        }
    }

    pc.memory.set_word(file.plus(MODE), mode);
    empty_buffer(&mut pc.memory, file);
    if !call_device(pc, file, Device::Open)? {
        pc.memory.set_word(file.plus(MODE), CLOSED);
    }
    Ok(())
}

pub fn flush(pc: &mut Pc, file: Pointer) -> Result<(), Fault> {
    match pc.memory.word(file.plus(MODE)) {
        INPUT => {}
        OUTPUT => _ = call_device(pc, file, Device::InOut)?,
        _ => fail(&mut pc.dos(), file, RunError::NOT_OPEN),
    }
    Ok(())
}

pub fn close(pc: &mut Pc, file: Pointer) -> Result<(), Fault> {
    flush(pc, file)?;
    if matches!(pc.memory.word(file.plus(MODE)), INPUT | OUTPUT) {
        call_device(pc, file, Device::Close)?;
        pc.memory.set_word(file.plus(MODE), CLOSED);
    }
    Ok(())
}

/// Each Read and Write ends with this, by which the screen shows at once what a disk would buffer.
pub fn end_statement(pc: &mut Pc, file: Pointer) -> Result<(), Fault> {
    if !files::has_pending_error(&pc.dos()) {
        call_device(pc, file, Device::Flush)?;
    }
    Ok(())
}

/// Output is closed for a program that ends.
pub fn flush_output(pc: &mut Pc) {
    let output = pc.program.system.output;
    if pc.memory.word(output.plus(MODE)) == OUTPUT
        && pc.memory.word(output.plus(BUFFER_POSITION)) > 0
    {
        // The program is over, so there is nobody left to tell of a failure.
        let _ = flush(pc, output);
    }
}

/// Keeps DOS's copy of a file's buffer up to date.
pub fn copy_buffer(pc: &mut Pc, file: Pointer) {
    let handle = pc.memory.word(file.plus(HANDLE));
    let Some(copy) = pc.dos.handles.unwritten_text(handle, file) else { return };
    let buffer = pc.memory.pointer(file.plus(BUFFER_POINTER));
    let bytes = pc.memory.bytes(buffer, pc.memory.word(file.plus(BUFFER_POSITION)));

    copy.truncate(bytes.len());
    copy.extend(&bytes[copy.len()..]);
}

/// When a run is over, what the program has written is kept, though it never came to Close.
/// Returns the names of those files.
pub fn write_buffers(dos: &mut Dos) -> Vec<String> {
    let mut names = Vec::new();
    for (handle, TextOutput { name, unwritten, .. }) in dos.state.handles.take_unwritten_text() {
        // The file may have been opened again since, and have grown.
        match go_to_end(dos, handle).and_then(|()| handles::write_file(dos, handle, &unwritten)) {
            Ok(()) => names.push(name),
            Err(_) => dos.layer.note(sentence!(EndNotWritten, name)),
        }
    }
    names
}

fn error_code(outcome: Result<(), RunError>) -> u16 {
    outcome.err().map_or(0, |error| error.0)
}

/// The Open function of files on the disk. `is_device` is set if it is no such file after all.
pub fn open_on_disk(dos: &mut Dos, file: Pointer, is_device: Pointer) -> u16 {
    let mode = dos.memory.word(file.plus(MODE));
    let (access, matching) = match mode {
        INPUT => (Access::Read, Matching::Loose),
        OUTPUT => (Access::Create, Matching::Strict),
        _ => (Access::Append, Matching::Strict),
    };

    error_code(handles::open(dos, &name_of(dos, file), access, matching).and_then(|handle| {
        dos.memory.set_word(file.plus(HANDLE), handle);
        dos.memory.set_byte(
            is_device,
            u8::from(!matches!(dos.state.handles.get(handle)?, Handle::File(_))),
        );
        if mode == INPUT {
            return start_reading(dos, handle);
        }

        let name = name_of(dos, file);
        if let Some(open) = dos.state.handles.file(handle)? {
            open.text = Some(TextOutput { variable: file, name, unwritten: Vec::new() });
        }
        dos.memory.set_word(file.plus(MODE), OUTPUT);
        if mode == IN_OUT { go_to_end(dos, handle) } else { Ok(()) }
    }))
}

/// Today's editors may put a byte order mark before the text, and save it in Unicode.
fn start_reading(dos: &mut Dos, handle: u16) -> Result<(), RunError> {
    const LOOKED_AT: usize = 64 << 10;
    let handles = &mut dos.state.handles;
    let Some(id) = handles.file(handle)?.map(|open| open.id) else { return Ok(()) };
    let path = handles.files.path(id).map(PathBuf::from).unwrap_or_default();
    let is_new = dos.state.texts_read.insert(path.clone());

    let mut start = vec![0; if is_new { LOOKED_AT } else { 3 }];
    let length = handles.files.for_reading(id)?.read_at(0, &mut start)?;
    let start = &start[..length];
    if is_new && let Some(note) = Note::on_text_file(&path, start, dos.layer.machine.code_page()) {
        dos.layer.note(note);
    }
    dos.state.handles.set_position(handle, charset::mark_length(start) as u64)
}

/// A Ctrl-Z among a file's last 128 bytes is where its text ends.
fn go_to_end(dos: &mut Dos, handle: u16) -> Result<(), RunError> {
    let Some((open, _)) = dos.state.handles.for_reading(handle)? else { return Ok(()) };
    let mut tail = [0; 128];
    let start = open.size().saturating_sub(tail.len() as u64);
    let length = open.read_at(start, &mut tail)?;

    let mark = tail[..length].iter().position(|&code| code == END_OF_FILE);
    dos.state.handles.set_position(handle, start + mark.unwrap_or(length) as u64)?;
    if mark.is_some() { handles::truncate(dos, handle) } else { Ok(()) }
}

/// Their InOut function.
pub fn transfer_buffer(pc: &mut Pc, file: Pointer) -> Result<u16, Fault> {
    let handle = pc.memory.word(file.plus(HANDLE));
    if pc.memory.word(file.plus(MODE)) == INPUT {
        return fill_buffer(pc, file, |pc, count| handles::read(pc, handle, count));
    }

    let buffer = pc.memory.pointer(file.plus(BUFFER_POINTER));
    let bytes = pc.memory.bytes(buffer, pc.memory.word(file.plus(BUFFER_POSITION))).to_vec();
    empty_buffer(&mut pc.memory, file);
    copy_buffer(pc, file);
    Ok(if bytes.is_empty() {
        0
    } else {
        error_code(io_outcome(handles::write(pc, handle, &bytes))?)
    })
}

/// Their Close function.
pub fn close_on_disk(dos: &mut Dos, file: Pointer) -> u16 {
    error_code(dos.state.handles.close(dos.memory.word(file.plus(HANDLE))))
}

/// The InOut function of Crt's keyboard.
pub fn read_keyboard(pc: &mut Pc, file: Pointer) -> Result<u16, Fault> {
    fill_buffer(pc, file, console::read)
}

fn fill_buffer(
    pc: &mut Pc,
    file: Pointer,
    read: impl FnOnce(&mut Pc, u16) -> Result<Vec<u8>, Fault>,
) -> Result<u16, Fault> {
    empty_buffer(&mut pc.memory, file);
    let bytes = io_outcome(read(pc, pc.memory.word(file.plus(BUFFER_SIZE))))?;
    Ok(error_code(bytes.map(|bytes| {
        pc.memory.set_bytes(pc.memory.pointer(file.plus(BUFFER_POINTER)), &bytes);
        pc.memory.set_word(file.plus(BUFFER_END), bytes.len() as u16);
    })))
}
