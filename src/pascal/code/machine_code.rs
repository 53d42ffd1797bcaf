//! What the compiler and the x86 agree on.
//!
//! Each unit's machine code lies in a segment of its own, in the order of the source. Pascal's own
//! routines are not in memory, so the code has two ways to them: an *exit*, which is an instruction
//! that no processor has, and a *thunk*, which is a far jump to a routine's make-believe address.

use super::memory::{Pointer, ROM_SEGMENT};
use super::program::RoutineId;

const EXIT: [u8; 2] = [0x0F, 0xFF];
const FAR_JUMP: u8 = 0xEA;

/// Each segment starts with an exit, to which a routine that Pascal has called returns.
pub const WAY_OUT: u16 = 0;

pub fn exit(number: u16) -> Vec<u8> {
    [EXIT, number.to_le_bytes()].concat()
}

/// Its number and its length, if the bytes start with one.
pub fn exit_at(bytes: &[u8]) -> Option<(u16, u8)> {
    Some((u16::from_le_bytes(*bytes.strip_prefix(&EXIT)?.first_chunk()?), 4))
}

pub fn thunk(routine: RoutineId) -> Vec<u8> {
    [&[FAR_JUMP], &i32::from(routine.address()).to_le_bytes()[..]].concat()
}

/// Whether an address is that of a routine of Pascal's or of a service, and so has no bytes.
pub fn is_outside(address: Pointer) -> bool {
    RoutineId::at(address).is_some()
        || address.segment == ROM_SEGMENT && address.offset <= u8::MAX.into()
}
