//! What goes through the pipes. `units/retrolink.pas` is the other end.
//!
//! A message is three 32-bit numbers in this machine's byte order: the call's place in the table,
//! how many numbers follow, and how many bytes follow those. A reply has the same form.

use crate::calls::Values;

const HEADER: usize = 12;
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
    let header = [0, values.numbers.len() as i32, values.bytes.len() as i32];
    let numbers = header.iter().chain(&values.numbers).flat_map(|number| number.to_ne_bytes());
    numbers.chain(values.bytes.iter().copied()).collect()
}
