//! Text files. A variable is Dos's TextRec: a buffer, and the four functions of its device.

use super::files::{self, CLOSED, HANDLE, IN_OUT, INPUT, MODE, OUTPUT, name_of};
use super::native::Text;
use crate::pascal::code::error::{Fault, RunError, io_outcome};
use crate::pascal::code::memory::{Memory, Pointer};
use crate::pascal::disk::{Access, Matching};
use crate::pascal::pc::dos::handles::{self, Handle};
use crate::pascal::pc::{Dos, Pc, console};
use encoding_rs::{Encoding, UTF_8};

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

/// Output is closed for a program that ends. Any other file that it leaves open loses its buffer.
pub fn flush_output(pc: &mut Pc) {
    let output = pc.program.system.output;
    if pc.memory.word(output.plus(MODE)) == OUTPUT
        && pc.memory.word(output.plus(BUFFER_POSITION)) > 0
    {
        // The program is over, so there is nobody left to tell of a failure.
        let _ = flush(pc, output);
    }
}

/// For a run that we end: what the program has written is kept, though it never came to Close.
/// `stack` is the top of the stack.
pub fn rescue_buffers(dos: &mut Dos, stack: Pointer) {
    for (handle, file) in dos.state.handles.text_outputs() {
        let buffer = dos.memory.pointer(file.plus(BUFFER_POINTER));
        let count = dos.memory.word(file.plus(BUFFER_POSITION));

        // The variable may be one of a routine that has returned, and hold rubbish by now.
        let is_gone = |at: Pointer| at.segment == stack.segment && at.offset < stack.offset;
        let is_sound = dos.memory.word(file.plus(MODE)) == OUTPUT
            && dos.memory.word(file.plus(HANDLE)) == handle
            && (1..=dos.memory.word(file.plus(BUFFER_SIZE))).contains(&count);
        if is_sound && !is_gone(file) && !is_gone(buffer) {
            let bytes = dos.memory.bytes(buffer, count).to_vec();
            empty_buffer(dos.memory, file);
            if handles::write_file(dos, handle, &bytes).is_err() {
                dos.layer.note(format!("the end of {} could not be written", name_of(dos, file)));
            }
        }
    }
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
        _ => (Access::Update, Matching::Strict),
    };

    error_code(handles::open(dos, &name_of(dos, file), access, matching).and_then(|handle| {
        dos.memory.set_word(file.plus(HANDLE), handle);
        dos.memory.set_byte(
            is_device,
            u8::from(!matches!(dos.state.handles.get(handle)?, Handle::File(_))),
        );
        if mode == INPUT {
            return skip_byte_order_mark(dos, file, handle);
        }

        if let Some(open) = dos.state.handles.file(handle)? {
            open.text = Some(file);
        }
        dos.memory.set_word(file.plus(MODE), OUTPUT);
        if mode == IN_OUT { go_to_end(dos, handle) } else { Ok(()) }
    }))
}

/// Today's editors may put one before the text.
fn skip_byte_order_mark(dos: &mut Dos, file: Pointer, handle: u16) -> Result<(), RunError> {
    let Some((open, _)) = dos.state.handles.for_reading(handle)? else { return Ok(()) };
    let mut start = [0; 3];
    let length = open.read_at(0, &mut start)?;
    let Some((encoding, mark_length)) = Encoding::for_bom(&start[..length]) else { return Ok(()) };

    if encoding != UTF_8 {
        let name = name_of(dos, file);
        dos.layer.note(format!(
            "{name} is in UTF-16, so the program reads a #0 beside each letter; save it as UTF-8"
        ));
    }
    dos.state.handles.set_position(handle, mark_length as u64)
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
