//! What goes through the pipes. `units/retrolink.pas` is the other end.
//!
//! A number has 32 bits, in this machine's byte order, and any other value is a count and that many
//! bytes. A message is a call's place in the table, and then a value for each of its parameters.
//! A reply is its own length, and then a value for each result.

use crate::pascal::calls::{Call, Kind, Layer, Value, image_bytes};

/// Stands in a call's place, and only tries whether the pipe is still open.
const SIGN_OF_LIFE: i32 = -1;
/// More than a FillPoly of 65,535 points needs.
const MAX_BYTES: usize = 1 << 20;

pub enum Unreadable {
    Incomplete,
    Garbled,
}

/// Takes the message at the start of `bytes` off them. Its arguments go into `arguments`.
pub fn take_message<'a>(
    bytes: &mut &[u8],
    calls: &'a [Call],
    layer: &Layer,
    arguments: &mut Vec<Value>,
) -> Result<Option<&'a Call>, Unreadable> {
    let mut rest = *bytes;
    let call = match take_number(&mut rest)? {
        SIGN_OF_LIFE => None,
        number => Some(calls.get(number as usize).ok_or(Unreadable::Garbled)?),
    };

    arguments.clear();
    for kind in call.iter().flat_map(|call| &call.parameters) {
        arguments.push(match kind {
            Kind::Number(_) | Kind::Driver | Kind::Mode => Value::Number(take_number(&mut rest)?),
            Kind::Image => Value::Image(layer.stored_image(take_bytes(&mut rest)?)),
            _ => Value::Bytes(take_bytes(&mut rest)?.into()),
        });
    }

    *bytes = rest;
    Ok(call)
}

fn take_number(bytes: &mut &[u8]) -> Result<i32, Unreadable> {
    let (number, rest) = bytes.split_first_chunk().ok_or(Unreadable::Incomplete)?;
    *bytes = rest;
    Ok(i32::from_ne_bytes(*number))
}

fn take_bytes<'a>(bytes: &mut &'a [u8]) -> Result<&'a [u8], Unreadable> {
    let count = take_number(bytes)? as usize;
    if count > MAX_BYTES {
        return Err(Unreadable::Garbled);
    }
    bytes.split_off(..count).ok_or(Unreadable::Incomplete)
}

pub fn reply(results: &[Value]) -> Vec<u8> {
    let counted = |bytes: &[u8]| [&(bytes.len() as i32).to_ne_bytes(), bytes].concat();
    let encoded = |result: &Value| match result {
        Value::Number(number) => number.to_ne_bytes().into(),
        // No result is so long, but for a script's line, which a Pascal string cuts short anyway.
        Value::Bytes(bytes) => counted(&bytes[..bytes.len().min(255)]),
        Value::Image(image) => counted(&image_bytes(image)),
    };

    let body: Vec<u8> = results.iter().flat_map(encoded).collect();
    let length = (size_of::<i32>() + body.len()) as i32;
    [&length.to_ne_bytes(), &body[..]].concat()
}
