//! The textbook's three small recursions.

use super::{bad_input, deeper};
use retrobgi::{Key, Machine, Stop};
use std::time::Duration;

/// RECURSIVO needs a stack frame for each character of its line.
const MAX_LINE: usize = 150_000;
const MAX_FIBONACCI: u32 = 30;
/// The original's pace was not recorded. This one lets the count be seen to climb.
const FIBONACCI_CALL: Duration = Duration::from_micros(100);

fn read_number(pc: &mut Machine, prompt: &str, hint: &str, max: u32) -> Result<u32, Stop> {
    pc.hint(hint);
    pc.crt().write_ln(prompt);
    let line = pc.crt().read_ln()?;
    pc.hint("");
    let number = line.trim().parse().ok().filter(|&number| number <= max);
    number.ok_or_else(|| bad_input(&pc.crt(), &format!("a whole number from 0 to {max}"), &line))
}

pub fn fibonacci_recursivo(pc: &mut Machine) -> Result<(), Stop> {
    let prompt = "INGRESE EL VALOR PARA BUSCAR EL FIBONACCI";
    let dato = read_number(pc, prompt, "Type a number up to 30, then Enter", MAX_FIBONACCI)?;
    pc.release_keys();
    pc.crt().write("SU FIBONACCI ES");
    let result = fibonacci(pc, dato, &mut 0)?;
    pc.crt().write_ln(pascal_real(result));
    Ok(())
}

fn fibonacci(pc: &mut Machine, num: u32, contador: &mut u32) -> Result<u32, Stop> {
    *contador += 1;
    pc.crt().write_ln(format_args!("LLAMADA A LA FUNCION NUMERO {contador}"));
    pc.wait(FIBONACCI_CALL)?;
    Ok(if num > 1 {
        fibonacci(pc, num - 1, contador)? + fibonacci(pc, num - 2, contador)?
    } else {
        num
    })
}

/// As `Write` shows a `Real`. No result here has an exponent of two digits.
fn pascal_real(value: u32) -> String {
    format!(" {:.10E}", f64::from(value)).replace('E', "E+0")
}

pub fn recursivo(pc: &mut Machine) -> Result<(), Stop> {
    pc.hint("Type anything, then Enter");
    pc.crt().write_ln("ESCRIBA NUMEROS SEGUIDOS, ENTER PARA TERMINAR");
    leer(pc, 0)?;
    pc.hint("");
    Ok(())
}

fn leer(pc: &mut Machine, depth: usize) -> Result<(), Stop> {
    let numero = read_char(pc, depth)?;
    pc.crt().write(numero);
    if numero != '\r' {
        deeper(|| leer(pc, depth + 1))?;
    } else {
        pc.crt().write_ln("");
    }
    pc.crt().write(numero);
    Ok(())
}

/// Kept out of `leer`, whose stack frame is there once for every key.
#[inline(never)]
fn read_char(pc: &mut Machine, depth: usize) -> Result<char, Stop> {
    if depth > MAX_LINE {
        return Err(Stop::Error(format!("the line is over the limit of {MAX_LINE} characters")));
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

pub fn hexadecimal(pc: &mut Machine) -> Result<(), Stop> {
    let num = read_number(
        pc,
        "INGRESE UN NUMERO EN BASE DECIMAL",
        "Type a number, then Enter",
        i32::MAX as u32,
    )?;
    hexa(pc, num);
    Ok(())
}

fn hexa(pc: &mut Machine, num: u32) {
    if num >> 4 > 0 {
        hexa(pc, num >> 4);
    }
    pc.crt().write(format_args!("{:X}", num & 0xF));
}
