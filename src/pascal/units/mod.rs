//! The built-in units. Each has its interface in Pascal, and a routine that is marked `external`
//! there is a Rust function here. The compiler names others directly, for what no heading describes.

mod crt;
mod dos;
mod files;
mod heap;
mod holes;
mod link;
mod linked_in;
mod memory;
pub(super) mod native;
mod numerals;
mod objects;
mod random;
mod sets;
mod strings;
mod system;
mod table_calls;
mod text_files;
mod text_reading;
mod text_writing;
mod zero_ended;

pub(super) use link::link;
pub(super) use text_files::{flush_output, write_buffers};

use crate::pascal::calls;
use crate::pascal::code::source::Name;
use crate::pascal::pc::Routine;

type Bindings = Vec<(&'static str, Routine)>;

/// The Pascal of a built-in unit.
pub fn source(unit: &Name) -> Option<String> {
    Some(match unit.as_str().to_lowercase().as_str() {
        "bgidriv" => linked_in::drivers(),
        "bgifont" => linked_in::fonts(),
        "crt" => include_str!("crt.pas").into(),
        "dos" => include_str!("dos.pas").into(),
        "graph" => {
            let table = calls::constants::pascal_declarations()
                + &table_calls::headings(&calls::of_graph());
            include_str!("graph.pas").replace("{ The table's calls. }", &table)
        }
        "graph3" => include_str!("graph3.pas").into(),
        "overlay" => include_str!("overlay.pas").into(),
        "printer" => include_str!("printer.pas").into(),
        "retrocalls" => include_str!("retrocalls.pas")
            .replace("{ The table's calls. }", &table_calls::headings(&calls::of_crt())),
        "strings" => include_str!("strings.pas").into(),
        "system" => include_str!("system.pas").into(),
        "turbo3" => include_str!("turbo3.pas").into(),
        _ => return None,
    })
}
