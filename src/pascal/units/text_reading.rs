//! Read, ReadLn, Eof and Eoln on a text file.
//!
//! A lone line feed ends a line too, which it did not under DOS, since today's tools save files so.

use super::files::INPUT;
use super::numerals::{self, NotANumber};
use super::text_files::{
    BUFFER_END, BUFFER_POINTER, BUFFER_POSITION, Device, END_OF_FILE, call_device, end_statement,
    fail, is_ready,
};
use crate::pascal::code::error::{Fault, RunError, Wanted};
use crate::pascal::code::memory::Pointer;
use crate::pascal::pc::Pc;

/// Of a longer word, only so much is read as a number.
const MAX_NUMBER_LENGTH: u16 = 80;

fn is_line_end(code: u8) -> bool {
    matches!(code, b'\r' | b'\n' | END_OF_FILE)
}

fn is_blank(code: u8) -> bool {
    code <= b' ' && code != END_OF_FILE
}

/// The next character, which is not taken. `None` at the file's end, or after an error.
fn peek(pc: &mut Pc, file: Pointer) -> Result<Option<u8>, Fault> {
    let buffered = |pc: &Pc| {
        let position = pc.memory.word(file.plus(BUFFER_POSITION));
        let buffer = pc.memory.pointer(file.plus(BUFFER_POINTER));
        (position < pc.memory.word(file.plus(BUFFER_END)))
            .then(|| pc.memory.byte(buffer.plus(position)))
    };

    if !is_ready(&mut pc.dos(), file, INPUT) {
        return Ok(None);
    }
    if buffered(pc).is_none() {
        call_device(pc, file, Device::InOut)?;
    }
    Ok(buffered(pc))
}

/// Takes the next character if it is `wanted`.
fn take_if(pc: &mut Pc, file: Pointer, wanted: impl Fn(u8) -> bool) -> Result<Option<u8>, Fault> {
    let code = peek(pc, file)?.filter(|&code| wanted(code));
    if code.is_some() {
        let position = file.plus(BUFFER_POSITION);
        pc.memory.set_word(position, pc.memory.word(position).wrapping_add(1));
        pc.layer.meter.work(20_000);
    }
    Ok(code)
}

fn skip_while(pc: &mut Pc, file: Pointer, wanted: impl Fn(u8) -> bool) -> Result<(), Fault> {
    while take_if(pc, file, &wanted)?.is_some() {}
    Ok(())
}

fn take_while(
    pc: &mut Pc,
    file: Pointer,
    limit: u16,
    wanted: fn(u8) -> bool,
) -> Result<Vec<u8>, Fault> {
    let mut text = Vec::new();
    while text.len() < limit.into()
        && let Some(code) = take_if(pc, file, wanted)?
    {
        text.push(code);
    }
    Ok(text)
}

fn rest_of_line(pc: &mut Pc, file: Pointer, limit: u16) -> Result<Vec<u8>, Fault> {
    let line_feeds = u16::from(limit > 0 && is_inside_line_end(pc, file)?);
    let start = take_while(pc, file, line_feeds, |_| true)?;
    Ok([start, take_while(pc, file, limit - line_feeds, |code| !is_line_end(code))?].concat())
}

pub fn character(pc: &mut Pc, file: Pointer) -> Result<u8, Fault> {
    Ok(take_if(pc, file, |_| true)?.unwrap_or(END_OF_FILE))
}

pub fn string(pc: &mut Pc, file: Pointer, string: Pointer, capacity: u8) -> Result<(), Fault> {
    let text = rest_of_line(pc, file, capacity.into())?;
    pc.bus().set_string(string, &text, capacity);
    Ok(())
}

pub fn zero_ended(pc: &mut Pc, file: Pointer, array: Pointer, capacity: u16) -> Result<(), Fault> {
    let mut text = rest_of_line(pc, file, capacity)?;
    text.push(0);
    pc.bus().set_bytes(array, &text);
    Ok(())
}

/// At the file's end a number is 0, and no error.
fn number<T: Default>(
    pc: &mut Pc,
    file: Pointer,
    parse: impl FnOnce(&[u8]) -> Result<T, NotANumber>,
) -> Result<T, Fault> {
    skip_while(pc, file, is_blank)?;
    let word = take_while(pc, file, MAX_NUMBER_LENGTH, |code| code > b' ')?;
    if word.is_empty() {
        return Ok(T::default());
    }

    Ok(parse(&word).unwrap_or_else(|_| {
        fail(&mut pc.dos(), file, RunError::NOT_A_NUMBER);
        T::default()
    }))
}

pub fn integer(pc: &mut Pc, file: Pointer) -> Result<i32, Fault> {
    number(pc, file, numerals::parse_integer)
}

pub fn real(pc: &mut Pc, file: Pointer, uses_coprocessor: bool) -> Result<f64, Fault> {
    number(pc, file, |word| numerals::parse_real(word, numerals::precision(uses_coprocessor)))
}

/// Whether a program has read a CR as a character. The line feed after it then ends no line.
fn is_inside_line_end(pc: &mut Pc, file: Pointer) -> Result<bool, Fault> {
    let position = pc.memory.word(file.plus(BUFFER_POSITION));
    let buffer = pc.memory.pointer(file.plus(BUFFER_POINTER));
    let has_read_return = position > 0 && pc.memory.byte(buffer.plus(position - 1)) == b'\r';
    Ok(has_read_return && peek(pc, file)? == Some(b'\n'))
}

pub fn skip_line(pc: &mut Pc, file: Pointer) -> Result<(), Fault> {
    if is_inside_line_end(pc, file)? {
        character(pc, file)?;
    }
    wanting(pc, Wanted::Pause, |pc| skip_while(pc, file, |code| !is_line_end(code)))?;
    if take_if(pc, file, |code| code != END_OF_FILE)? == Some(b'\r') {
        take_if(pc, file, |code| code == b'\n')?;
    }
    end_statement(pc, file)
}

/// For reading that is not after a value.
fn wanting<T>(pc: &mut Pc, wanted: Wanted, read: impl FnOnce(&mut Pc) -> T) -> T {
    pc.dos.console.wanted = wanted;
    let outcome = read(pc);
    pc.dos.console.wanted = Wanted::Value;
    outcome
}

/// Passes what is `skipped`, and says whether the file ends there or `is_end` holds.
fn test_for_end(
    pc: &mut Pc,
    file: Pointer,
    skipped: fn(u8) -> bool,
    is_end: fn(u8) -> bool,
) -> Result<bool, Fault> {
    let next = wanting(pc, Wanted::EndOfInput, |pc| {
        skip_while(pc, file, skipped).and_then(|()| peek(pc, file))
    });
    Ok(next?.is_none_or(is_end))
}

pub fn eof(pc: &mut Pc, file: Pointer) -> Result<bool, Fault> {
    test_for_end(pc, file, |_| false, |code| code == END_OF_FILE)
}

pub fn eoln(pc: &mut Pc, file: Pointer) -> Result<bool, Fault> {
    Ok(test_for_end(pc, file, |_| false, is_line_end)? && !is_inside_line_end(pc, file)?)
}

pub fn seek_eof(pc: &mut Pc, file: Pointer) -> Result<bool, Fault> {
    test_for_end(pc, file, is_blank, |code| code == END_OF_FILE)
}

pub fn seek_eoln(pc: &mut Pc, file: Pointer) -> Result<bool, Fault> {
    if is_inside_line_end(pc, file)? {
        character(pc, file)?;
    }
    test_for_end(pc, file, |code| is_blank(code) && !is_line_end(code), is_line_end)
}
