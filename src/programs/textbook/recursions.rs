//! The textbook's three small recursions.

use super::trace::Trace;
use super::{bad_input, deeper};
use crate::language::{Part, sentence, translate};
use crate::programs::flaw::excerpt;
use retrobgi::{Key, Language, Machine, Stop};
use std::fmt;
use std::time::Duration;

/// RECURSIVO needs a stack frame for each character of its line.
const MAX_LINE: usize = crate::stack::limit(150_000, 1000);
const MAX_FIBONACCI: u32 = 30;
/// The original's pace was not recorded. This one lets the count be seen to climb.
const FIBONACCI_CALL: Duration = Duration::from_micros(100);

/// There is nothing more to type, so the keys may pause and step again.
fn watch_from_now(pc: &mut Machine) {
    pc.hint("");
    pc.release_keys();
}

/// With no display, a person may type the script's lines, and can be asked again.
#[derive(Clone, Copy, PartialEq)]
pub enum ScriptAuthor {
    Person,
    File,
}

/// A person who types anything else is asked again, and a script that has it is wrong.
fn read_number(
    pc: &mut Machine,
    author: ScriptAuthor,
    prompt: &str,
    max: u32,
) -> Result<u32, Stop> {
    pc.hint(&translate!(pc.language(), TypeNumber, max));
    loop {
        pc.crt().write_ln(prompt);
        let line = pc.crt().read_ln()?;
        if let Some(number) = line.trim().parse().ok().filter(|&number| number <= max) {
            watch_from_now(pc);
            return Ok(number);
        }

        if pc.crt().script_line().is_some()
            && !(pc.has_keyboard() && author == ScriptAuthor::Person)
        {
            let language = pc.language();
            return Err(bad_input(&pc.crt(), language, sentence!(WholeNumberUpTo, max), &line));
        }
        let typed = if line.is_empty() { "''".to_message() } else { excerpt(&line) };
        pc.hint(&translate!(pc.language(), TypeAnother, typed, max));
    }
}

pub fn fibonacci_recursivo(pc: &mut Machine, author: ScriptAuthor) -> Result<(), Stop> {
    let mut trace = Trace::new(pc, translate!(pc.language(), FibonacciTitle));
    let prompt = "INGRESE EL VALOR PARA BUSCAR EL FIBONACCI";
    let dato = read_number(pc, author, prompt, MAX_FIBONACCI)?;
    pc.crt().write("SU FIBONACCI ES");
    let mut contador = 0;
    let result = fibonacci(pc, &mut trace, dato, &mut contador)?;
    pc.crt().write_ln(pascal_real(result));
    trace.finish(pc, &translate!(pc.language(), FibonacciIs, dato, result, contador));
    Ok(())
}

fn fibonacci(
    pc: &mut Machine,
    trace: &mut Trace,
    num: u32,
    contador: &mut u32,
) -> Result<u32, Stop> {
    *contador += 1;
    pc.crt().write_ln(format_args!("LLAMADA A LA FUNCION NUMERO {contador}"));
    trace.enter(pc, format_args!("F({num})"));
    trace.dwell(pc)?;
    pc.wait(FIBONACCI_CALL)?;
    let mut result = num;
    if num > 1 {
        // Turbo Pascal calculated the right operand first, when that was a call.
        let second = fibonacci(pc, trace, num - 2, contador)?;
        trace.update(format_args!("F({num}) = ? + {second}"));
        let first = fibonacci(pc, trace, num - 1, contador)?;
        trace.update(format_args!("F({num}) = {first}+{second}"));
        result = first + second;
    }

    trace.leave(pc, format_args!("{} {result}", translate!(pc.language(), Returns)))?;
    Ok(result)
}

/// As `Write` shows a `Real`. No result here has an exponent of two digits.
fn pascal_real(value: u32) -> String {
    format!(" {:.10E}", f64::from(value)).replace('E', "E+0")
}

pub fn recursivo(pc: &mut Machine) -> Result<(), Stop> {
    let mut trace = Trace::new(pc, "LEER");
    pc.hint(translate!(pc.language(), TypeAnything));
    pc.crt().write_ln("ESCRIBA NUMEROS SEGUIDOS, ENTER PARA TERMINAR");
    leer(pc, &mut trace, 0)?;
    trace.finish(pc, translate!(pc.language(), EachCallWrote));
    Ok(())
}

fn leer(pc: &mut Machine, trace: &mut Trace, depth: usize) -> Result<(), Stop> {
    trace.enter(pc, format_args!("LEER: ?"));
    let numero = read_char(pc, depth)?;
    pc.crt().write(numero);
    trace.update(format_args!("LEER: {}", KeyName(numero, pc.language())));

    // A person who types sets the pace of the way down.
    if pc.crt().script_line().is_some() {
        pc.release_keys();
        trace.dwell_on_update(pc)?;
    }

    if numero != '\r' {
        deeper(|| leer(pc, trace, depth + 1))?;
    } else {
        pc.crt().write_ln("");
        watch_from_now(pc);
    }

    pc.crt().write(numero);
    trace.leave(
        pc,
        format_args!("{} {}", translate!(pc.language(), Writes), KeyName(numero, pc.language())),
    )
}

struct KeyName(char, Language);

impl fmt::Display for KeyName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            '\r' => f.write_str(translate!(self.1, EnterKey)),
            '\x08' => f.write_str(translate!(self.1, BackspaceKey)),
            c => write!(f, "'{c}'"),
        }
    }
}

/// Kept out of `leer`, whose stack frame is there once for every key.
#[inline(never)]
fn read_char(pc: &mut Machine, depth: usize) -> Result<char, Stop> {
    if depth > MAX_LINE {
        return Err(Stop::Error(translate!(pc.language(), LineTooLong, MAX_LINE)));
    }

    loop {
        match pc.crt().read_key()? {
            Key::Char(c) => return Ok(c),
            Key::Enter => return Ok('\r'),
            Key::Backspace => return Ok('\x08'),
            _ => {}
        }
    }
}

pub fn hexadecimal(pc: &mut Machine, author: ScriptAuthor) -> Result<(), Stop> {
    let mut trace = Trace::new(pc, "HEXA");
    let prompt = "INGRESE UN NUMERO EN BASE DECIMAL";
    let num = read_number(pc, author, prompt, i32::MAX as u32)?;
    hexa(pc, &mut trace, num)?;
    trace.finish(pc, &translate!(pc.language(), InHexadecimal, num, format_args!("{num:X}")));
    Ok(())
}

fn hexa(pc: &mut Machine, trace: &mut Trace, num: u32) -> Result<(), Stop> {
    trace.enter(pc, format_args!("HEXA({num})"));
    trace.dwell(pc)?;
    if num >> 4 > 0 {
        hexa(pc, trace, num >> 4)?;
    }
    let digit = num & 0xF;
    pc.crt().write(format_args!("{digit:X}"));
    trace.leave(pc, format_args!("{} {digit}: {digit:X}", translate!(pc.language(), RemainderIs)))
}
