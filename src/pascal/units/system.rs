//! The routines that `system.pas` declares: which function each is, and those of folders and of
//! the program itself.

use super::heap::{Heap, on_heap};
use super::native::{Text, native};
use super::{Bindings, files, memory, strings, text_files};
use crate::pascal::calls::crt;
use crate::pascal::code::error::{Fault, RunError};
use crate::pascal::code::memory::Pointer;
use crate::pascal::pc::dos::entries;
use crate::pascal::pc::{Bus, Dos, Pc};
use std::rc::Rc;

pub fn bindings(heap: &Rc<Heap>) -> Bindings {
    vec![
        ("Append", native(text_files::append)),
        ("ChDir", native(on_folder(entries::change_folder))),
        ("CloseOnDisk", native(text_files::close_on_disk)),
        ("Copy", native(strings::copy)),
        ("Delete", native(strings::delete)),
        ("Erase", native(files::erase)),
        ("FilePos", native(files::file_pos)),
        ("FileSize", native(files::file_size)),
        ("Flush", native(text_files::flush)),
        ("FreeMem", on_heap!(heap, |pc: &mut Pc, block, size| heap.free(pc, block, size))),
        ("GetDir", native(get_dir)),
        ("GetMem", on_heap!(heap, |pc: &mut Pc, variable, size| heap.get_mem(pc, variable, size))),
        ("Insert", native(strings::insert)),
        ("IOResult", native(files::io_result)),
        ("MaxAvail", on_heap!(heap, |bus: &mut Bus| heap.max_avail(bus))),
        ("MemAvail", on_heap!(heap, |bus: &mut Bus| heap.mem_avail(bus))),
        ("MkDir", native(on_folder(entries::make_folder))),
        ("Move", native(memory::copy)),
        ("OpenOnDisk", native(text_files::open_on_disk)),
        ("ParamCount", native(|pc: &mut Pc| pc.dos.arguments.len() as u16 - 1)),
        ("ParamStr", native(param_str)),
        ("Pos", native(strings::pos)),
        ("Randomize", native(randomize)),
        ("Release", on_heap!(heap, |pc: &mut Pc, mark| heap.release(pc, mark))),
        ("RmDir", native(on_folder(entries::remove_folder))),
        ("Seek", native(files::seek)),
        ("SPtr", native(|pc: &mut Pc| pc.processor.stack.sp())),
        ("SSeg", native(|pc: &mut Pc| pc.processor.stack.running().segment)),
        ("TransferBuffer", native(text_files::transfer_buffer)),
        ("Truncate", native(files::truncate)),
        ("UpCase", native(strings::up_case)),
    ]
}

/// A text of the real computer's, as a Pascal string.
pub fn pascal_text(dos: &Dos, text: &str) -> Text {
    Text(dos.codes_of(text))
}

pub fn halt(code: u16) -> Result<(), Fault> {
    Err(Fault::Halt(code))
}

pub fn run_error(code: u16) -> Result<(), RunError> {
    Err(RunError(code))
}

fn param_str(dos: &mut Dos, index: u16) -> Text {
    pascal_text(dos, dos.state.arguments.get(usize::from(index)).map_or("", String::as_str))
}

fn randomize(dos: &mut Dos) {
    dos.memory.set_long(dos.system.rand_seed, crt::new_seed(dos.layer).0);
}

fn get_dir(dos: &mut Dos, _drive: u8, name: Pointer, capacity: u8) {
    dos.memory.set_string(
        name,
        &pascal_text(dos, &dos.layer.disk.full_name("").to_string()).0,
        capacity,
    );
}

/// A routine that does something to a named folder, and leaves any error for IOResult.
fn on_folder(action: fn(&mut Dos, &str) -> Result<(), RunError>) -> impl Fn(&mut Dos, Text) {
    move |dos, name| {
        let name = dos.host_name(&name.0);
        dos.take_disk_time();
        if let Err(error) = action(dos, &name) {
            files::fail(dos, error, name);
        }
    }
}
