//! The calls behind a Pascal program's Crt unit, Input and Output.
//!
//! TextAttr, WindMin, WindMax and DirectVideo are variables, which a program may assign at any
//! time. So its Crt unit passes them to `UseCrtVariables` before each call that they bear on.

use super::table::Table;
use super::types::{Boolean, Byte, Char, Integer, LongInt, Text, Word};
use super::{Units, drivers};
use crate::words::words;
use retrobgi::{Stop, TextMode, TurboRng};
use std::time::Duration;

/// These are fitted to `tests/reference/pace-code.tsv`. The calls that were not timed take GotoXY's.
const CALL_TIME: Duration = Duration::from_micros(10);
const POLL_TIME: Duration = Duration::from_micros(5);
const WRITING_TIME: Duration = Duration::from_micros(22);
const CHARACTER_TIME: Duration = Duration::from_micros(6);

pub fn register(table: &mut Table) {
    table.add("ClrEol", clr_eol).time = CALL_TIME;
    table.add("ClrScr", clr_scr).time = CALL_TIME;
    table.add("Delay", delay);
    table.add("DelLine", del_line).time = CALL_TIME;
    table.add("GotoXY", goto_xy).time = CALL_TIME;
    table.add("InsLine", ins_line).time = CALL_TIME;
    table.add("InstallDriver", drivers::install_driver);
    table.add("KeyPressed", key_pressed);
    table.add("NewSeed", new_seed);
    table.add("NoSound", no_sound);
    table.add("ReadKey", read_key);
    table.add("ReadLine", read_line);
    table.add("Sound", sound);
    table.add("TextMode", text_mode);
    table.add("UseCrtVariables", use_crt_variables);
    table.add("WaitForKey", wait_for_key);
    table.add("WhereX", where_x);
    table.add("WhereY", where_y);
    table.add("Window", window).time = CALL_TIME;
    table.add("WriteCodes", write_codes);
    table.add("WriteThroughDos", write_through_dos);
}

fn clr_eol(units: &mut Units) {
    units.pc.crt().clr_eol();
}

fn clr_scr(units: &mut Units) {
    units.pc.crt().clr_scr();
}

pub fn delay(units: &mut Units, milliseconds: Word) -> Result<(), Stop> {
    units.pc.delay(milliseconds.0 as u32)
}

fn del_line(units: &mut Units) {
    units.pc.crt().del_line();
}

fn goto_xy(units: &mut Units, x: Byte, y: Byte) {
    units.pc.crt().goto_xy(x.0, y.0);
}

fn sound(units: &mut Units, hertz: Word) {
    units.pc.crt().sound(hertz.0 as u16);
}

fn no_sound(units: &mut Units) {
    units.pc.crt().no_sound();
}

fn ins_line(units: &mut Units) {
    units.pc.crt().ins_line();
}

/// For Randomize. The first is that of `--seed`. Each later one differs, as the clock made it.
pub fn new_seed(units: &mut Units) -> LongInt {
    let seed = units.pc.rng().seed();
    *units.pc.rng() = TurboRng::new(seed.wrapping_add(0x9E37_79B9));
    LongInt(seed as i32)
}

fn read_key(units: &mut Units) -> Result<Char, Stop> {
    Ok(Char(super::keys::take_byte(units)?.into()))
}

pub fn read_line(units: &mut Units) -> Result<Text, Stop> {
    units.pc.hint(words(units.pc).type_line);
    let from = units.cursor();
    let line = units.pc.crt().read_ln();
    units.pc.hint("");

    let line = Text::in_page(&line?, units.pc.code_page());
    units.transcribe(&[&line.0[..], b"\n"].concat(), from);
    Ok(line)
}

/// Returns the new WindMax.
fn text_mode(units: &mut Units, mode: Integer) -> Word {
    const FONT_8X8: i32 = 256;
    let is_narrow = mode.0 & 255 < 2;
    let mode = match (is_narrow, mode.0 & FONT_8X8 != 0) {
        (true, false) => TextMode::Co40,
        (false, false) => TextMode::Co80,
        (true, true) => TextMode::Co40Font8x8,
        (false, true) => TextMode::Co80Font8x8,
    };

    drivers::restore_crt_mode(units);
    units.pc.crt().text_mode(mode);
    corner_as_word(units.pc.crt().wind_max())
}

fn use_crt_variables(
    units: &mut Units,
    text_attr: Byte,
    wind_min: Word,
    wind_max: Word,
    direct_video: Boolean,
) {
    let corner = |word: Word| (word.0 & 255, word.0 >> 8);
    let mut crt = units.pc.crt();
    crt.set_text_attr(text_attr.0 as u8);
    crt.set_wind_min_max(corner(wind_min), corner(wind_max));
    crt.set_direct_video(direct_video.0 != 0);
}

fn key_pressed(units: &mut Units) -> Result<Boolean, Stop> {
    has_key_within(units, units.on_this_pc(POLL_TIME))
}

fn wait_for_key(units: &mut Units, microseconds: Word) -> Result<Boolean, Stop> {
    has_key_within(units, Duration::from_micros(microseconds.0 as u64))
}

fn has_key_within(units: &mut Units, time: Duration) -> Result<Boolean, Stop> {
    let has_key = units.scan_code.is_some()
        || !units.keys.is_empty()
        || super::keys::comes_within(units, time)?;
    Ok(Boolean(has_key.into()))
}

fn where_x(units: &mut Units) -> Byte {
    Byte(units.pc.crt().where_x())
}

fn where_y(units: &mut Units) -> Byte {
    Byte(units.pc.crt().where_y())
}

/// Returns the new WindMin and WindMax.
fn window(units: &mut Units, x1: Byte, y1: Byte, x2: Byte, y2: Byte) -> (Word, Word) {
    let mut crt = units.pc.crt();
    crt.window(x1.0, y1.0, x2.0, y2.0);
    (corner_as_word(crt.wind_min()), corner_as_word(crt.wind_max()))
}

fn corner_as_word((column, row): (i32, i32)) -> Word {
    Word(row << 8 | column)
}

fn write_codes(units: &mut Units, text: Text) -> Result<(), Stop> {
    units.write(&text.0, |crt| crt.write_bytes(&text.0))?;
    take_writing_time(units, text.0.len())
}

/// Unlike Crt, DOS writes light grey on the whole screen, through the BIOS.
pub fn use_dos_variables(units: &mut Units) {
    use_crt_variables(units, Byte(7), Word(0), Word(0xFFFF), Boolean(0));
}

/// DOS also expands a tab to the next eighth column.
pub fn write_through_dos(units: &mut Units, text: Text) -> Result<(), Stop> {
    put_through_dos(units, &text.0)?;
    take_writing_time(units, text.0.len())
}

/// The same, but it takes no time.
pub fn put_through_dos(units: &mut Units, codes: &[u8]) -> Result<(), Stop> {
    use_dos_variables(units);
    units.write(codes, |crt| {
        for &code in codes {
            match code {
                b'\t' => crt.write(" ".repeat(8 - (crt.where_x() - 1).rem_euclid(8) as usize)),
                _ => crt.write_bytes(&[code]),
            }
        }
    })
}

pub fn take_writing_time(units: &mut Units, length: usize) -> Result<(), Stop> {
    units.pc.wait(units.on_this_pc(WRITING_TIME + CHARACTER_TIME * length as u32))
}
