//! What goes through the pipes. `units/retrolink.pas` is the other end.
//!
//! A message is three 32-bit numbers in this machine's byte order: the call's place in the table,
//! how many numbers follow, and how many bytes follow those. A reply is always seven numbers, so
//! that one read gets them, then a count of bytes, and the bytes.

use crate::calls::Values;

const HEADER: usize = 12;
const REPLY_NUMBERS: usize = 7;
/// More than a FillPoly of 65,535 points needs.
const MAX_MESSAGE: u64 = 1 << 20;

pub enum Parsed {
    /// The call's place in the table, and the message's length.
    Call(usize, usize),
    Incomplete,
    Garbled,
}

/// Reads the message at the start of `bytes` into `values`.
pub fn parse(bytes: &[u8], values: &mut Values) -> Parsed {
    let Some(header) = bytes.as_chunks().0.first_chunk() else { return Parsed::Incomplete };
    let [call, numbers, byte_count] = header.map(u32::from_ne_bytes);
    let length = 4 * u64::from(numbers) + u64::from(byte_count);
    if length > MAX_MESSAGE {
        return Parsed::Garbled;
    }
    let Some(body) = bytes[HEADER..].get(..length as usize) else { return Parsed::Incomplete };
    let (numbers, rest) = body.split_at(4 * numbers as usize);
    values.numbers.clear();
    values.numbers.extend(numbers.as_chunks().0.iter().map(|&number| i32::from_ne_bytes(number)));
    rest.clone_into(&mut values.bytes);
    Parsed::Call(call as usize, HEADER + body.len())
}

pub fn reply(values: &Values) -> Vec<u8> {
    let header = (0..REPLY_NUMBERS).map(|index| values[index]).chain([values.bytes.len() as i32]);
    header.flat_map(i32::to_ne_bytes).chain(values.bytes.iter().copied()).collect()
}
