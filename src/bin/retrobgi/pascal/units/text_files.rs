//! Text files. A variable is Dos's TextRec: a buffer, and the four functions of its device.

use super::files::{self, CLOSED, HANDLE, IN_OUT, INPUT, MODE, OUTPUT, io_outcome, name_of};
use super::handles::{self, Handle};
use crate::disk::{Access, Matching};
use crate::pascal::vm::Vm;
use crate::pascal::vm::error::{Fault, RunError};
use crate::pascal::vm::memory::Pointer;
use crate::pascal::vm::native::Text;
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
pub fn call_device(vm: &mut Vm, file: Pointer, function: Device) -> Result<bool, Fault> {
    let address = vm.memory.pointer(file.plus(function as u16));
    if address == Pointer::NIL {
        return Ok(true);
    }

    let error = vm.call(address, &[file.segment, file.offset])? as u16;
    if error != 0 {
        fail(vm, file, RunError(error));
    }
    Ok(error == 0)
}

pub fn fail(vm: &mut Vm, file: Pointer, error: RunError) {
    files::fail(vm, error, name_of(vm, file));
}

/// Whether a file can be read or written now. Nothing is, while an error is pending.
pub fn is_ready(vm: &mut Vm, file: Pointer, mode: u16) -> bool {
    if !files::has_pending_error(vm) && vm.memory.word(file.plus(MODE)) != mode {
        fail(
            vm,
            file,
            if mode == INPUT {
                RunError::NOT_OPEN_FOR_INPUT
            } else {
                RunError::NOT_OPEN_FOR_OUTPUT
            },
        );
    }
    !files::has_pending_error(vm)
}

pub fn assign(vm: &mut Vm, file: Pointer, name: Text) {
    files::assign(vm, file, name);
    set_buffer(vm, file, file.plus(OWN_BUFFER), 128);
    vm.memory.set_pointer(file.plus(Device::Open as u16), vm.program.system.open_text_file);
}

pub fn set_buffer(vm: &mut Vm, file: Pointer, buffer: Pointer, size: u16) {
    vm.memory.set_pointer(file.plus(BUFFER_POINTER), buffer);
    vm.memory.set_word(file.plus(BUFFER_SIZE), size);
    empty_buffer(vm, file);
}

fn empty_buffer(vm: &mut Vm, file: Pointer) {
    vm.memory.set_word(file.plus(BUFFER_POSITION), 0);
    vm.memory.set_word(file.plus(BUFFER_END), 0);
}

pub fn reset(vm: &mut Vm, file: Pointer) -> Result<(), Fault> {
    open(vm, file, INPUT)
}

pub fn rewrite(vm: &mut Vm, file: Pointer) -> Result<(), Fault> {
    open(vm, file, OUTPUT)
}

pub fn append(vm: &mut Vm, file: Pointer) -> Result<(), Fault> {
    open(vm, file, IN_OUT)
}

fn open(vm: &mut Vm, file: Pointer, mode: u16) -> Result<(), Fault> {
    match vm.memory.word(file.plus(MODE)) {
        CLOSED => {}
        INPUT | OUTPUT => close(vm, file)?,
        _ => {
            fail(vm, file, RunError::NOT_ASSIGNED);
            return Ok(());
        }
    }

    vm.memory.set_word(file.plus(MODE), mode);
    empty_buffer(vm, file);
    if !call_device(vm, file, Device::Open)? {
        vm.memory.set_word(file.plus(MODE), CLOSED);
    }
    Ok(())
}

pub fn flush(vm: &mut Vm, file: Pointer) -> Result<(), Fault> {
    match vm.memory.word(file.plus(MODE)) {
        INPUT => {}
        OUTPUT => _ = call_device(vm, file, Device::InOut)?,
        _ => fail(vm, file, RunError::NOT_OPEN),
    }
    Ok(())
}

pub fn close(vm: &mut Vm, file: Pointer) -> Result<(), Fault> {
    flush(vm, file)?;
    if matches!(vm.memory.word(file.plus(MODE)), INPUT | OUTPUT) {
        call_device(vm, file, Device::Close)?;
        vm.memory.set_word(file.plus(MODE), CLOSED);
    }
    Ok(())
}

/// Each Read and Write ends with this, by which the screen shows at once what a disk would buffer.
pub fn end_statement(vm: &mut Vm, file: Pointer) -> Result<(), Fault> {
    if !files::has_pending_error(vm) {
        call_device(vm, file, Device::Flush)?;
    }
    Ok(())
}

/// Output is closed for a program that ends. Any other file that it leaves open loses its buffer.
pub fn flush_output(vm: &mut Vm) {
    let output = vm.program.system.output;
    if vm.memory.word(output.plus(MODE)) == OUTPUT
        && vm.memory.word(output.plus(BUFFER_POSITION)) > 0
    {
        // The program is over, so there is nobody left to tell of a failure.
        let _ = flush(vm, output);
    }
}

/// For a run that we end: what the program has written is kept, though it never came to Close.
pub fn rescue_buffers(vm: &mut Vm) {
    let stack = vm.processor.stack;
    for (handle, file) in vm.runtime.handles.text_outputs() {
        let buffer = vm.memory.pointer(file.plus(BUFFER_POINTER));
        let count = vm.memory.word(file.plus(BUFFER_POSITION));

        // The variable may be one of a routine that has returned, and hold rubbish by now.
        let is_gone = |at: Pointer| at.segment == stack.segment && at.offset < stack.sp;
        let is_sound = vm.memory.word(file.plus(MODE)) == OUTPUT
            && vm.memory.word(file.plus(HANDLE)) == handle
            && (1..=vm.memory.word(file.plus(BUFFER_SIZE))).contains(&count);
        if is_sound && !is_gone(file) && !is_gone(buffer) {
            let bytes = vm.memory.bytes(buffer, count).to_vec();
            empty_buffer(vm, file);
            if handles::write_file(vm, handle, &bytes).is_err() {
                vm.units.note(format!("the end of {} could not be written", name_of(vm, file)));
            }
        }
    }
}

fn error_code(outcome: Result<(), RunError>) -> u16 {
    outcome.err().map_or(0, |error| error.0)
}

/// The Open function of files on the disk. `is_device` is set if it is no such file after all.
pub fn open_on_disk(vm: &mut Vm, file: Pointer, is_device: Pointer) -> u16 {
    let mode = vm.memory.word(file.plus(MODE));
    let (access, matching) = match mode {
        INPUT => (Access::Read, Matching::Loose),
        OUTPUT => (Access::Create, Matching::Strict),
        _ => (Access::Update, Matching::Strict),
    };

    error_code(handles::open(vm, &name_of(vm, file), access, matching).and_then(|handle| {
        vm.memory.set_word(file.plus(HANDLE), handle);
        vm.memory.set_byte(
            is_device,
            u8::from(!matches!(vm.runtime.handles.get(handle)?, Handle::File(_))),
        );
        if mode == INPUT {
            return skip_byte_order_mark(vm, file, handle);
        }

        if let Some(open) = vm.runtime.handles.file(handle)? {
            open.text = Some(file);
        }
        vm.memory.set_word(file.plus(MODE), OUTPUT);
        if mode == IN_OUT { go_to_end(vm, handle) } else { Ok(()) }
    }))
}

/// Today's editors may put one before the text.
fn skip_byte_order_mark(vm: &mut Vm, file: Pointer, handle: u16) -> Result<(), RunError> {
    let Some((open, _)) = vm.runtime.handles.for_reading(handle)? else { return Ok(()) };
    let mut start = [0; 3];
    let length = open.read_at(0, &mut start)?;
    let Some((encoding, mark_length)) = Encoding::for_bom(&start[..length]) else { return Ok(()) };

    if encoding != UTF_8 {
        let name = name_of(vm, file);
        vm.units.note(format!(
            "{name} is in UTF-16, so the program reads a #0 beside each letter; save it as UTF-8"
        ));
    }
    vm.runtime.handles.set_position(handle, mark_length as u64)
}

/// A Ctrl-Z among a file's last 128 bytes is where its text ends.
fn go_to_end(vm: &mut Vm, handle: u16) -> Result<(), RunError> {
    let Some((open, _)) = vm.runtime.handles.for_reading(handle)? else { return Ok(()) };
    let mut tail = [0; 128];
    let start = open.size().saturating_sub(tail.len() as u64);
    let length = open.read_at(start, &mut tail)?;

    let mark = tail[..length].iter().position(|&code| code == END_OF_FILE);
    vm.runtime.handles.set_position(handle, start + mark.unwrap_or(length) as u64)?;
    if mark.is_some() { handles::truncate(vm, handle) } else { Ok(()) }
}

/// Their InOut function.
pub fn transfer_buffer(vm: &mut Vm, file: Pointer) -> Result<u16, Fault> {
    let handle = vm.memory.word(file.plus(HANDLE));
    if vm.memory.word(file.plus(MODE)) == INPUT {
        return fill_buffer(vm, file, |vm, count| handles::read(vm, handle, count));
    }

    let buffer = vm.memory.pointer(file.plus(BUFFER_POINTER));
    let bytes = vm.memory.bytes(buffer, vm.memory.word(file.plus(BUFFER_POSITION))).to_vec();
    empty_buffer(vm, file);
    Ok(if bytes.is_empty() {
        0
    } else {
        error_code(io_outcome(handles::write(vm, handle, bytes))?)
    })
}

/// Their Close function.
pub fn close_on_disk(vm: &mut Vm, file: Pointer) -> u16 {
    error_code(vm.runtime.handles.close(vm.memory.word(file.plus(HANDLE))))
}

/// The InOut function of Crt's keyboard.
pub fn read_keyboard(vm: &mut Vm, file: Pointer) -> Result<u16, Fault> {
    fill_buffer(vm, file, handles::read_typed)
}

fn fill_buffer(
    vm: &mut Vm,
    file: Pointer,
    read: impl FnOnce(&mut Vm, u16) -> Result<Vec<u8>, Fault>,
) -> Result<u16, Fault> {
    empty_buffer(vm, file);
    let bytes = io_outcome(read(vm, vm.memory.word(file.plus(BUFFER_SIZE))))?;
    Ok(error_code(bytes.map(|bytes| {
        vm.memory.set_bytes(vm.memory.pointer(file.plus(BUFFER_POINTER)), &bytes);
        vm.memory.set_word(file.plus(BUFFER_END), bytes.len() as u16);
    })))
}
