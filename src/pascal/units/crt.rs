//! The routines of Crt that wait. The others are in the table of calls.

use super::native::native;
use super::{Bindings, text_files};
use crate::pascal::calls::LEAST_TIME;
use crate::pascal::code::error::Fault;
use crate::pascal::pc::{Pc, keyboard};
use retrobgi::Pacing;
use std::time::Duration;

/// Fitted to `tests/reference/pace-code.tsv`.
const POLL_TIME: Duration = Duration::from_micros(5);

pub fn bindings() -> Bindings {
    vec![
        ("KeyPressed", native(key_pressed)),
        ("ReadKeyboard", native(text_files::read_keyboard)),
        ("Wait", native(wait)),
        ("WaitForKey", native(wait_for_key)),
    ]
}

fn wait(pc: &mut Pc, milliseconds: u16) -> Result<(), Fault> {
    let time = Duration::from_millis(milliseconds.into());
    pc.layer.machine.note_pacing(Pacing::Delay(time));
    pc.wait(time + pc.layer.meter.scaled(LEAST_TIME))
}

fn key_pressed(pc: &mut Pc) -> Result<bool, Fault> {
    let has_key = keyboard::has_byte(pc, pc.layer.meter.scaled(POLL_TIME))?;
    wait(pc, 0)?;
    Ok(has_key)
}

fn wait_for_key(pc: &mut Pc) -> Result<u8, Fault> {
    let code = keyboard::read_byte(pc)?;
    wait(pc, 0)?;
    Ok(code)
}
