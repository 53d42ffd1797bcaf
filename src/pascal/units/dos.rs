//! The Rust half of the Dos unit. A function that can fail returns what DosError becomes.

use super::Bindings;
use super::files::{HANDLE, name_of};
use super::native::{Text, native};
use super::system::pascal_text;
use crate::language::sentence;
use crate::pascal::code::error::Fault;
use crate::pascal::code::memory::Pointer;
use crate::pascal::disk::Stamp;
use crate::pascal::pc::dos::{entries, handles};
use crate::pascal::pc::{Dos, Pc, interrupts};
use std::time::Duration;

/// Asking DOS the time takes this long, which also keeps a loop that waits for it cheap.
const CLOCK_TIME: Duration = Duration::from_micros(50);

pub fn bindings() -> Bindings {
    vec![
        ("ContinueSearch", native(entries::continue_search)),
        ("EnvCount", native(env_count)),
        ("EnvStr", native(env_str)),
        ("FExpand", native(f_expand)),
        ("GetDate", native(tell(|dos| dos.date()))),
        ("GetEnv", native(get_env)),
        ("GetTime", native(tell(|dos| dos.time()))),
        ("Intr", native(interrupts::call_with_record)),
        ("ReadAttributes", native(read_attributes)),
        ("ReadStamp", native(read_stamp)),
        ("RefuseProgram", native(refuse_program)),
        ("SetDate", native(|dos: &mut Dos, year, month, day| dos.set_date(year, month, day))),
        (
            "SetTime",
            native(|dos: &mut Dos, hour, minute, second, part| {
                dos.set_time(hour, minute, second, part)
            }),
        ),
        ("StartSearch", native(start_search)),
        ("WriteStamp", native(write_stamp)),
    ]
}

/// A routine that stores four fields of the clock in its four variables.
fn tell(
    fields: fn(&mut Dos) -> [u16; 4],
) -> impl Fn(&mut Pc, Pointer, Pointer, Pointer, Pointer) -> Result<(), Fault> {
    move |pc, first, second, third, fourth| {
        pc.wait(CLOCK_TIME)?;
        for (variable, value) in
            [first, second, third, fourth].into_iter().zip(fields(&mut pc.dos()))
        {
            pc.memory.set_word(variable, value);
        }
        Ok(())
    }
}

fn env_count(dos: &mut Dos) -> u16 {
    dos.take_disk_time();
    dos.state.environment.len() as u16
}

fn env_str(dos: &mut Dos, index: u16) -> Text {
    dos.take_disk_time();
    let variable = dos.state.environment.iter().nth(usize::from(index).wrapping_sub(1));
    pascal_text(dos, &variable.map(|(name, value)| format!("{name}={value}")).unwrap_or_default())
}

fn get_env(dos: &mut Dos, name: Text) -> Text {
    dos.take_disk_time();
    let value = dos.state.environment.get(&dos.host_name(&name.0).to_uppercase());
    pascal_text(dos, value.map_or("", String::as_str))
}

fn f_expand(dos: &mut Dos, name: Text) -> Text {
    let name = dos.host_name(&name.0);
    let mut full = dos.layer.disk.full_name(&name).to_string();
    if (name.is_empty() || name.ends_with('\\')) && !full.ends_with('\\') {
        full.push('\\');
    }
    pascal_text(dos, &full)
}

fn refuse_program(dos: &mut Dos, name: Text) {
    dos.layer.note(sentence!(NoExec, dos.host_name(&name.0)));
}

fn read_attributes(dos: &mut Dos, file: Pointer, variable: Pointer) -> u16 {
    dos.take_disk_time();
    let name = name_of(dos, file);
    let info = dos.layer.disk.info(&name);
    dos.memory.set_word(variable, info.map_or(0, |info| entries::attributes("", info).into()));
    if info.is_some() { 0 } else { handles::missing(dos, &name).0 }
}

fn read_stamp(dos: &mut Dos, file: Pointer, variable: Pointer) -> u16 {
    match dos.state.handles.file(dos.memory.word(file.plus(HANDLE))) {
        Ok(open) => {
            let path = open.map(|open| open.id).and_then(|id| dos.state.handles.files.path(id));
            let info = path.and_then(|path| dos.layer.disk.store.info(path));
            dos.memory.set_long(variable, info.map_or(0, |info| info.stamp.0 as i32));
            0
        }
        Err(error) => error.0,
    }
}

fn write_stamp(dos: &mut Dos, file: Pointer, stamp: i32) -> u16 {
    let handles = &mut dos.state.handles;
    let id = handles.file(dos.memory.word(file.plus(HANDLE))).map(|open| open.map(|open| open.id));
    let written = id.and_then(|id| {
        let Some(id) = id else { return Ok(()) };
        let file = dos.state.handles.files.for_changing(&dos.layer.disk, id);
        file.and_then(|file| file.set_stamp(Stamp(stamp as u32)))
            .map_err(|error| dos.refused(error))
    });
    written.err().map_or(0, |error| error.0)
}

fn start_search(dos: &mut Dos, pattern: Text, wanted: u8, record: Pointer) -> u16 {
    entries::start_search(dos, &dos.host_name(&pattern.0), wanted, record)
}
