//! The calls behind a Pascal program's Crt unit, Input and Output.
//!
//! A program may assign Crt's variables at any time, so the first four numbers of each call are
//! TextAttr, WindMin, WindMax and DirectVideo.

use super::Action::{Ask, Do, Text};
use super::queries::query;
use super::{Call, Stage, Values};
use retrobgi::{Crt, Key, Stop, TextMode};
use std::time::Duration;

/// A call, and each character that it writes, take about this long on the emulated PC.
const CALL_TIME: Duration = Duration::from_micros(80);
const CHARACTER_TIME: Duration = Duration::from_micros(10);
/// What a text device's buffer holds, less the line's end.
const MAX_LINE: usize = 254;

#[rustfmt::skip]
pub const CALLS: &[Call] = &[
    query("Alive", Do(|_, _| Ok(()))),
    query("ClrEol", Text(|crt, _| crt.clr_eol())),
    query("ClrScr", Text(|crt, _| crt.clr_scr())),
    query("DelLine", Text(|crt, _| crt.del_line())),
    query("GotoXY", Text(|crt, a| crt.goto_xy(a[4], a[5]))),
    query("InsLine", Text(|crt, _| crt.ins_line())),
    query("KeyPressed", Ask(key_pressed)),
    query("ReadKey", Ask(|stage, a| Ok(codes(stage.crt_for(a).read_key()?).into()))),
    query("ReadLine", Ask(read_line)),
    query("RunTimeError", Do(run_time_error)),
    // Its reply shows the program that all before it is done.
    query("Sync", Ask(|_, _| Ok(Values::default()))),
    query("TextMode", Ask(text_mode)),
    query("Where", Ask(where_xy)),
    query("Write", Text(|crt, a| crt.write_bytes(&a.bytes))),
    query("WriteThroughDos", Text(write_through_dos)),
];

impl Stage<'_> {
    /// Crt, with its variables as the program has them.
    pub(super) fn crt_for(&mut self, args: &Values) -> Crt<'_> {
        let mut crt = self.pc.crt();
        let corner = |word: i32| (word & 255, word >> 8 & 255);
        crt.set_text_attr(args[0] as u8);
        crt.set_wind_min_max(corner(args[1]), corner(args[2]));
        crt.set_direct_video(args[3] != 0);
        crt
    }

    pub(super) fn write_text(
        &mut self,
        write: fn(&mut Crt, &Values),
        args: &Values,
    ) -> Result<(), Stop> {
        write(&mut self.crt_for(args), args);
        self.pc.wait(CALL_TIME + CHARACTER_TIME * args.bytes.len() as u32)
    }
}

/// A program that does nothing but ask for a key must not keep a real processor busy. So the time
/// of many questions passes at once, and the reply's second number says how many those were.
fn key_pressed(stage: &mut Stage, _: &Values) -> Result<Values, Stop> {
    const PATIENT_AFTER: u32 = 100;
    const NAP: Duration = Duration::from_millis(50);
    stage.idle_polls = stage.idle_polls.saturating_add(1);
    let before = stage.pc.elapsed();
    let is_pressed = stage.pc.crt().key_pressed()?;
    if is_pressed || stage.idle_polls <= PATIENT_AFTER {
        return Ok([is_pressed.into()].into());
    }
    let poll_time = stage.pc.elapsed() - before + super::QUESTION_TIME;
    stage.pc.wait(NAP)?;
    Ok([0, NAP.div_duration_f32(poll_time) as i32].into())
}

/// What ReadKey gives: one code, or 0 and then the key's scan code.
fn codes(key: Key) -> Vec<u8> {
    let scan_code = match key {
        Key::Char(c) => return vec![retrobgi::charset::to_code(c)],
        Key::Control(letter) => return vec![letter as u8 - b'@'],
        Key::Backspace => return vec![8],
        Key::Tab => return vec![9],
        Key::Enter => return vec![13],
        Key::Esc => return vec![27],
        Key::Function(number) => 58 + number,
        Key::Home => 71,
        Key::Up => 72,
        Key::PageUp => 73,
        Key::Left => 75,
        Key::Right => 77,
        Key::End => 79,
        Key::Down => 80,
        Key::PageDown => 81,
        Key::Insert => 82,
        Key::Delete => 83,
        _ => 0,
    };
    vec![0, scan_code]
}

fn read_line(stage: &mut Stage, args: &Values) -> Result<Values, Stop> {
    stage.pc.hint("Type a line, then Enter");
    let line = stage.crt_for(args).read_ln();
    stage.pc.hint("");
    let mut reply = Values::from(line?.as_str());
    reply.bytes.truncate(MAX_LINE);
    reply.bytes.extend(b"\r\n");
    Ok(reply)
}

fn run_time_error(stage: &mut Stage, args: &Values) -> Result<(), Stop> {
    // Free Pascal gives the place as, for example, `$00401A2B  main,  line 5 of copy.pas`.
    let report = args.name();
    let place = report.rsplit_once("line ").and_then(|(_, place)| {
        let (line, copy) = place.split_once(" of ")?;
        Some(format!(" at line {line} of {}", stage.file_names.get(copy)?))
    });
    let message = format!("Runtime error {}{}.", args[0], place.unwrap_or_default());
    let mut crt = stage.pc.crt();
    crt.set_direct_video(false);
    crt.write_ln(&message);
    stage.note(message);
    Ok(())
}

/// Replies with the new screen's last column and row.
fn text_mode(stage: &mut Stage, args: &Values) -> Result<Values, Stop> {
    const FONT_8X8: i32 = 256;
    let is_narrow = args[0] & 255 < 2;
    let mode = match (is_narrow, args[0] & FONT_8X8 != 0) {
        (true, false) => TextMode::Co40,
        (false, false) => TextMode::Co80,
        (true, true) => TextMode::Co40Font8x8,
        (false, true) => TextMode::Co80Font8x8,
    };
    super::drivers::restore_crt_mode(stage, args)?;
    stage.pc.crt().text_mode(mode);
    Ok(<[i32; 2]>::from(stage.pc.crt().wind_max()).into())
}

fn where_xy(stage: &mut Stage, args: &Values) -> Result<Values, Stop> {
    let crt = stage.crt_for(args);
    Ok([crt.where_x(), crt.where_y()].into())
}

/// Unlike Crt, DOS expands a tab to the next eighth column.
fn write_through_dos(crt: &mut Crt, args: &Values) {
    for &code in &args.bytes {
        match code {
            b'\t' => crt.write(" ".repeat(8 - (crt.where_x() - 1).rem_euclid(8) as usize)),
            _ => crt.write_bytes(&[code]),
        }
    }
}
