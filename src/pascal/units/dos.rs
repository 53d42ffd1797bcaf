//! The Rust half of the Dos unit. A function that can fail returns what DosError becomes.

use super::Bindings;
use super::files::{HANDLE, name_of};
use super::native::{Text, native};
use super::system::pascal_text;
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
        ("EnvCount", native(|dos: &mut Dos| environment(dos).len() as u16)),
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
    fields: fn(&Dos) -> [u16; 4],
) -> impl Fn(&mut Pc, Pointer, Pointer, Pointer, Pointer) -> Result<(), Fault> {
    move |pc, first, second, third, fourth| {
        pc.wait(CLOCK_TIME)?;
        for (variable, value) in [first, second, third, fourth].into_iter().zip(fields(&pc.dos())) {
            pc.memory.set_word(variable, value);
        }
        Ok(())
    }
}

fn environment(dos: &mut Dos) -> Vec<String> {
    dos.take_disk_time();
    dos.state.environment.clone()
}

fn env_str(dos: &mut Dos, index: u16) -> Text {
    let environment = environment(dos);
    pascal_text(dos, environment.get(usize::from(index).wrapping_sub(1)).map_or("", String::as_str))
}

fn get_env(dos: &mut Dos, wanted: Text) -> Text {
    let environment = environment(dos);
    let mut settings = environment.iter().filter_map(|setting| setting.split_once('='));
    pascal_text(
        dos,
        settings
            .find(|(name, _)| name.as_bytes().eq_ignore_ascii_case(&wanted.0))
            .map_or("", |(_, value)| value),
    )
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
    dos.layer.note(format!(
        "Exec cannot start {}, since there is no DOS here; the program gets DosError 2",
        dos.host_name(&name.0)
    ));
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
        Ok(handles.files.for_changing(&dos.layer.disk, id)?.set_stamp(Stamp(stamp as u32))?)
    });
    written.err().map_or(0, |error| error.0)
}

fn start_search(dos: &mut Dos, pattern: Text, wanted: u8, record: Pointer) -> u16 {
    entries::start_search(dos, &dos.host_name(&pattern.0), wanted, record)
}
