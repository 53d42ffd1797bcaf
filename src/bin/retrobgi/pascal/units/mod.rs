//! The built-in units. Each has its interface in Pascal, and a routine that is marked `external`
//! there is a Rust function here. The checker calls others directly, for what no heading describes.

pub mod clock;
pub mod dos;
pub mod files;
pub mod handles;
pub mod heap;
mod holes;
pub mod memory;
pub mod numbers;
pub mod numerals;
pub mod objects;
pub mod sets;
pub mod strings;
pub mod system;
mod table_calls;
pub mod text_files;
pub mod text_reading;
pub mod text_writing;
pub mod zero_ended;

pub use text_files::{flush_output, rescue_buffers};

use super::linked_in;
use super::pc::interrupts;
use super::syntax::Name;
use super::vm::native::Native;
use crate::calls;
use std::collections::VecDeque;
use std::path::Path;

/// A source of the user's cannot replace these.
pub const MAIN_UNITS: [&str; 5] = ["System", "Crt", "Graph", "Dos", "RetroCalls"];
pub const TURBO_VISION: [&str; 15] = [
    "App", "ColorSel", "Dialogs", "Drivers", "Editors", "HistList", "Memory", "Menus", "MsgBox",
    "Objects", "Outline", "StdDlg", "TextView", "Validate", "Views",
];

type Bindings = Vec<(&'static str, Native)>;

/// What the units keep outside the program's memory.
pub struct Runtime {
    /// What ParamStr gives, from 0.
    arguments: Vec<String>,
    clock: clock::Calendar,
    holes: holes::Holes,
    pub handles: handles::Handles,
    searches: dos::Searches,
    /// The names that are too long for a file variable.
    long_names: Vec<Vec<u8>>,
    /// The rest of a typed line that did not fit a file's buffer.
    typed: VecDeque<u8>,
    /// Whether the keyboard is being read only to see whether its input has ended.
    is_testing_for_end: bool,
    /// The name of the file that the last I/O error was about.
    pub failed_file: Option<String>,
}

impl Runtime {
    /// A `repeatable` run starts at a fixed date and time.
    pub fn new(source: &Path, arguments: Vec<String>, is_repeatable: bool) -> Self {
        let stem = source.file_stem().unwrap_or_default().to_string_lossy();
        let own_name = format!("C:\\{}", crate::disk::short_name(&format!("{stem}.EXE")));
        Self {
            arguments: [vec![own_name], arguments].concat(),
            clock: clock::Calendar::new(is_repeatable),
            holes: holes::Holes::default(),
            handles: handles::Handles::new(format!("{stem}.PRN")),
            searches: dos::Searches::default(),
            long_names: Vec::new(),
            typed: VecDeque::new(),
            is_testing_for_end: false,
            failed_file: None,
        }
    }
}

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

/// The Rust function of a routine that a built-in unit marks as `external`.
pub fn native(unit: &Name, routine: &Name) -> Option<Native> {
    let bindings = match unit.as_str().to_lowercase().as_str() {
        "dos" => dos::bindings(),
        "graph" => return table_calls::native(calls::of_graph(), routine),
        "retrocalls" if routine.is("ReadKeyboard") => {
            return Some(Native::of(text_files::read_keyboard));
        }
        "crt" if routine.is("HasHandlers") => {
            return Some(Native::of(interrupts::has_handlers).taking(0));
        }
        "crt" | "retrocalls" => return table_calls::native(calls::of_crt(), routine),
        "strings" => zero_ended::bindings(),
        _ => system::bindings(),
    };
    bindings.into_iter().find(|(name, _)| routine.is(name)).map(|(_, native)| native)
}
