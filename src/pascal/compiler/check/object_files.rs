//! Object files that hold only data, as BINOBJ made of a picture or a table.

use super::headings::Definition;
use super::{Checked, Checker};
use crate::pascal::code::memory::Pointer;
use crate::pascal::code::program::RoutineId;
use crate::pascal::compiler::sentences::sentence;
use crate::pascal::compiler::syntax::Position;

// The kinds of record in Intel's object format.
const PUBLIC_NAMES: u8 = 0x90;
const FIXUPS: u8 = 0x9C;
const DATA: u8 = 0xA0;

impl Checker {
    /// For a routine in an object file, or one that is all data, that is the address of its bytes.
    pub(super) fn address_of_routine(
        &mut self,
        routine: RoutineId,
        position: Position,
    ) -> Checked<Pointer> {
        if !matches!(self.heading(routine).definition, Definition::External) {
            return Ok(self.heading(routine).data.unwrap_or(routine.address()));
        }

        self.types.effort.spend_on_bytes(self.sources.object_files.iter().map(Vec::len).sum());
        let name = self.routine_name(routine);
        match self.sources.object_files.iter().find_map(|file| data_named(file, name)) {
            // A driver or a font is only registered, and ours are built in.
            Some(data) if !data.starts_with(b"pk\x08\x08") && !data.starts_with(b"PK\x08\x08") => {
                self.literal(data).map_err(|_| position.refuses(sentence!(ObjectFileTooLarge)))
            }
            _ => Ok(routine.address()),
        }
    }
}

/// From the public `name` to the end. `None` if the file lacks that name, or is code, or is damaged.
fn data_named(mut file: &[u8], name: &str) -> Option<Vec<u8>> {
    let mut data = Vec::new();
    let mut start = None;

    // A record has its kind, its length, its body, and a checksum.
    while let [kind, low, high, rest @ ..] = file {
        let (record, rest) = rest.split_at_checked(u16::from_le_bytes([*low, *high]).into())?;
        file = rest;
        match (*kind, record.split_last()?.1) {
            (FIXUPS, _) => return None,
            (PUBLIC_NAMES, [_group, _segment, names @ ..]) => {
                start = start.or(offset_of(names, name))
            }
            (DATA, [_segment, low, high, bytes @ ..]) => {
                let offset = usize::from(u16::from_le_bytes([*low, *high]));
                data.resize(data.len().max(offset + bytes.len()), 0);
                data[offset..][..bytes.len()].copy_from_slice(bytes);
            }
            _ => {}
        }
    }
    data.get(start?..).map(Vec::from)
}

fn offset_of(mut names: &[u8], wanted: &str) -> Option<usize> {
    loop {
        let (&length, rest) = names.split_first()?;
        let (name, [low, high, _type, rest @ ..]) = rest.split_at_checked(length.into())? else {
            return None;
        };
        if name.eq_ignore_ascii_case(wanted.as_bytes()) {
            return Some(u16::from_le_bytes([*low, *high]).into());
        }
        names = rest;
    }
}
