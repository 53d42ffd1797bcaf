//! The screen and the keyboard as a file: DOS's CON, and the line that Crt reads.

use super::key_buffer::{self, KeyCodes};
use super::{Pc, keyboard};
use crate::pascal::calls::crt;
use crate::pascal::code::error::{Fault, Wanted};
use retrobgi::{Crt, Input, InputState};
use std::collections::VecDeque;

/// What Turbo Pascal's line editor takes.
const MAX_TYPED: usize = 126;

#[derive(Default)]
pub struct Console {
    /// The rest of a finished line, which did not fit a file's buffer.
    line: VecDeque<u8>,
    /// What it is being read for.
    pub wanted: Wanted,
}

/// In pieces, since each character may scroll a whole picture.
pub fn write(pc: &mut Pc, bytes: &[u8]) -> Result<(), Fault> {
    for piece in bytes.chunks(128) {
        pc.check_heartbeat()?;
        crt::put_through_dos(&mut pc.layer, piece)?;
    }
    Ok(crt::take_writing_time(&mut pc.layer, bytes.len())?)
}

/// Up to `count` bytes of a line, with its end. Eof gets none at a script's end.
pub fn read(pc: &mut Pc, count: u16) -> Result<Vec<u8>, Fault> {
    if pc.dos.console.line.is_empty() {
        if let Some(batch) = &mut pc.layer.batch {
            // Nothing is edited or echoed, and what the program has peeked at comes first.
            return Ok(match key_buffer::take(&mut pc.memory) {
                Some(KeyCodes { character: KeyCodes::ENTER, .. }) => vec![b'\n'],
                Some(key) => vec![key.character],
                None => batch.read(count.into())?,
            });
        }

        pc.let_time_pass()?;
        if pc.dos.console.wanted == Wanted::EndOfInput && is_at_end(pc)? {
            return Ok(Vec::new());
        }
        let line = read_line(pc)?;
        pc.dos.console.line.extend(line.iter().chain(b"\r\n"));
    }

    let line = &mut pc.dos.console.line;
    Ok(line.drain(..line.len().min(count.into())).collect())
}

fn is_at_end(pc: &mut Pc) -> Result<bool, Fault> {
    let has_key = |pc: &Pc| !key_buffer::is_empty(&pc.memory);
    pc.wait_for_input(|pc, input_state| input_state != InputState::Later || has_key(pc))?;
    Ok(!has_key(pc) && pc.layer.machine.crt().input_state()? != InputState::Ready)
}

fn read_line(pc: &mut Pc) -> Result<Vec<u8>, Fault> {
    pc.layer.ask_for_line();
    let from = pc.layer.cursor();
    let line = edit_line(pc);
    pc.layer.machine.hint("");

    let line = line?;
    pc.layer.transcribe(&[&line[..], b"\n"].concat(), from);
    Ok(line)
}

/// With echo, Backspace and Esc, up to Enter. A script gives a whole line at once.
fn edit_line(pc: &mut Pc) -> Result<Vec<u8>, Fault> {
    let mut typed = Vec::new();
    loop {
        keyboard::wait_for_key(pc, pc.dos.console.wanted)?;
        let key = match key_buffer::take(&mut pc.memory) {
            Some(key) => key,
            None => match pc.layer.machine.crt().read_input()? {
                Input::Key(key) => KeyCodes::of(&mut pc.layer, key),
                Input::Line(line) => {
                    let mut crt = pc.layer.machine.crt();
                    rub_out(&mut crt, typed.len());
                    crt.write_ln(&line);
                    return Ok(pc.layer.codes_of_input(&line));
                }
            },
        };

        let mut crt = pc.layer.machine.crt();
        match key.character {
            KeyCodes::ENTER => {
                crt.write_ln("");
                return Ok(typed);
            }
            KeyCodes::BACKSPACE => rub_out(&mut crt, typed.pop().into_iter().count()),
            KeyCodes::ESC => rub_out(&mut crt, typed.drain(..).count()),
            code @ b' '.. if typed.len() < MAX_TYPED => {
                typed.push(code);
                crt.write_bytes(&[code]);
            }
            _ => {}
        }
    }
}

fn rub_out(crt: &mut Crt, count: usize) {
    for _ in 0..count {
        crt.rub_out();
    }
}
