//! Read, ReadLn, Eof and Eoln on a text file.
//!
//! A lone line feed ends a line too, which it did not under DOS, since today's tools save files so.

use super::files::INPUT;
use super::numerals::{self, NotANumber};
use super::text_files::{
    BUFFER_END, BUFFER_POINTER, BUFFER_POSITION, Device, END_OF_FILE, call_device, end_statement,
    fail, is_ready,
};
use crate::pascal::vm::Vm;
use crate::pascal::vm::error::{Fault, RunError};
use crate::pascal::vm::memory::Pointer;

/// Of a longer word, only so much is read as a number.
const MAX_NUMBER_LENGTH: u16 = 80;

fn is_line_end(code: u8) -> bool {
    matches!(code, b'\r' | b'\n' | END_OF_FILE)
}

fn is_blank(code: u8) -> bool {
    code <= b' ' && code != END_OF_FILE
}

/// The next character, which is not taken. `None` at the file's end, or after an error.
fn peek(vm: &mut Vm, file: Pointer) -> Result<Option<u8>, Fault> {
    let buffered = |vm: &Vm| {
        let position = vm.memory.word(file.plus(BUFFER_POSITION));
        let buffer = vm.memory.pointer(file.plus(BUFFER_POINTER));
        (position < vm.memory.word(file.plus(BUFFER_END)))
            .then(|| vm.memory.byte(buffer.plus(position)))
    };

    if !is_ready(vm, file, INPUT) {
        return Ok(None);
    }
    if buffered(vm).is_none() {
        call_device(vm, file, Device::InOut)?;
    }
    Ok(buffered(vm))
}

/// Takes the next character if it is `wanted`.
fn take_if(vm: &mut Vm, file: Pointer, wanted: impl Fn(u8) -> bool) -> Result<Option<u8>, Fault> {
    let code = peek(vm, file)?.filter(|&code| wanted(code));
    if code.is_some() {
        let position = file.plus(BUFFER_POSITION);
        vm.memory.set_word(position, vm.memory.word(position).wrapping_add(1));
        vm.work(20_000);
    }
    Ok(code)
}

fn skip_while(vm: &mut Vm, file: Pointer, wanted: impl Fn(u8) -> bool) -> Result<(), Fault> {
    while take_if(vm, file, &wanted)?.is_some() {}
    Ok(())
}

fn take_while(
    vm: &mut Vm,
    file: Pointer,
    limit: u16,
    wanted: fn(u8) -> bool,
) -> Result<Vec<u8>, Fault> {
    let mut text = Vec::new();
    while text.len() < limit.into()
        && let Some(code) = take_if(vm, file, wanted)?
    {
        text.push(code);
    }
    Ok(text)
}

pub fn character(vm: &mut Vm, file: Pointer) -> Result<u8, Fault> {
    Ok(take_if(vm, file, |_| true)?.unwrap_or(END_OF_FILE))
}

pub fn string(vm: &mut Vm, file: Pointer, string: Pointer, capacity: u8) -> Result<(), Fault> {
    let text = take_while(vm, file, capacity.into(), |code| !is_line_end(code))?;
    vm.memory.set_string(string, &text, capacity);
    Ok(())
}

pub fn zero_ended(vm: &mut Vm, file: Pointer, array: Pointer, capacity: u16) -> Result<(), Fault> {
    let mut text = take_while(vm, file, capacity, |code| !is_line_end(code))?;
    text.push(0);
    vm.memory.set_bytes(array, &text);
    Ok(())
}

/// At the file's end a number is 0, and no error.
fn number<T: Default>(
    vm: &mut Vm,
    file: Pointer,
    parse: impl FnOnce(&[u8]) -> Result<T, NotANumber>,
) -> Result<T, Fault> {
    skip_while(vm, file, is_blank)?;
    let word = take_while(vm, file, MAX_NUMBER_LENGTH, |code| code > b' ')?;
    if word.is_empty() {
        return Ok(T::default());
    }

    Ok(parse(&word).unwrap_or_else(|_| {
        fail(vm, file, RunError::NOT_A_NUMBER);
        T::default()
    }))
}

pub fn integer(vm: &mut Vm, file: Pointer) -> Result<i32, Fault> {
    number(vm, file, numerals::parse_integer)
}

pub fn real(vm: &mut Vm, file: Pointer, uses_coprocessor: bool) -> Result<f64, Fault> {
    number(vm, file, |word| numerals::parse_real(word, numerals::precision(uses_coprocessor)))
}

pub fn skip_line(vm: &mut Vm, file: Pointer) -> Result<(), Fault> {
    skip_while(vm, file, |code| !is_line_end(code))?;
    if take_if(vm, file, |code| code != END_OF_FILE)? == Some(b'\r') {
        take_if(vm, file, |code| code == b'\n')?;
    }
    end_statement(vm, file)
}

/// Passes what is `skipped`, and says whether the file ends there or `is_end` holds.
fn test_for_end(
    vm: &mut Vm,
    file: Pointer,
    skipped: fn(u8) -> bool,
    is_end: fn(u8) -> bool,
) -> Result<bool, Fault> {
    vm.runtime.is_testing_for_end = true;
    let next = skip_while(vm, file, skipped).and_then(|()| peek(vm, file));
    vm.runtime.is_testing_for_end = false;
    Ok(next?.is_none_or(is_end))
}

pub fn eof(vm: &mut Vm, file: Pointer) -> Result<bool, Fault> {
    test_for_end(vm, file, |_| false, |code| code == END_OF_FILE)
}

pub fn eoln(vm: &mut Vm, file: Pointer) -> Result<bool, Fault> {
    test_for_end(vm, file, |_| false, is_line_end)
}

pub fn seek_eof(vm: &mut Vm, file: Pointer) -> Result<bool, Fault> {
    test_for_end(vm, file, is_blank, |code| code == END_OF_FILE)
}

pub fn seek_eoln(vm: &mut Vm, file: Pointer) -> Result<bool, Fault> {
    test_for_end(vm, file, |code| is_blank(code) && !is_line_end(code), is_line_end)
}
