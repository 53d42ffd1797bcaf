//! The calls behind a Pascal program's Crt unit, Input and Output.
//!
//! TextAttr, WindMin, WindMax and DirectVideo are variables, which a program may assign at any
//! time. So its Crt unit passes them to `UseCrtVariables` before each call that they bear on.

use super::table::Table;
use super::types::{Boolean, Byte, Integer, LongInt, Text, Word};
use super::{Layer, drivers};
use retrobgi::{Key, Stop, TextMode, TurboRng};
use std::time::Duration;

/// These are fitted to `tests/reference/pace-code.tsv`. The calls that were not timed take GotoXY's.
const CALL_TIME: Duration = Duration::from_micros(10);
const WRITING_TIME: Duration = Duration::from_micros(22);
const CHARACTER_TIME: Duration = Duration::from_micros(6);

pub fn register(table: &mut Table) {
    table.add("ClrEol", clr_eol).time = CALL_TIME;
    table.add("ClrScr", clr_scr).time = CALL_TIME;
    table.add("DelLine", del_line).time = CALL_TIME;
    table.add("GotoXY", goto_xy).time = CALL_TIME;
    table.add("InsLine", ins_line).time = CALL_TIME;
    table.add("InstallDriver", drivers::install_driver);
    table.add("TextMode", text_mode);
    table.add("UseCrtVariables", use_crt_variables);
    table.add("WhereX", where_x);
    table.add("WhereY", where_y);
    table.add("Window", window).time = CALL_TIME;
    table.add("WriteCodes", write_codes);
}

fn clr_eol(layer: &mut Layer) {
    layer.machine.crt().clr_eol();
}

fn clr_scr(layer: &mut Layer) {
    layer.machine.crt().clr_scr();
}

pub fn delay(layer: &mut Layer, milliseconds: Word) -> Result<(), Stop> {
    layer.machine.delay(milliseconds.0 as u32)
}

fn del_line(layer: &mut Layer) {
    layer.machine.crt().del_line();
}

fn goto_xy(layer: &mut Layer, x: Byte, y: Byte) {
    layer.machine.crt().goto_xy(x.0, y.0);
}

fn ins_line(layer: &mut Layer) {
    layer.machine.crt().ins_line();
}

/// For Randomize. The first is the machine's own. Each later one differs, as the clock made it.
pub fn new_seed(layer: &mut Layer) -> LongInt {
    let seed = layer.machine.rng().seed();
    *layer.machine.rng() = TurboRng::new(seed.wrapping_add(0x9E37_79B9));
    LongInt(seed as i32)
}

/// What ReadKey gives first. For a special key that is 0.
pub fn character_of(layer: &mut Layer, key: Key) -> u8 {
    match key {
        Key::Char(c) => layer.codes_of_input(&c.to_string())[0],
        Key::Control(letter) => letter as u8 - b'@',
        Key::Backspace => 8,
        Key::Tab => 9,
        Key::Enter => 13,
        Key::Esc => 27,
        _ => 0,
    }
}

/// Returns the new WindMax.
fn text_mode(layer: &mut Layer, mode: Integer) -> Word {
    const FONT_8X8: i32 = 256;
    let is_narrow = mode.0 & 255 < 2;
    let mode = match (is_narrow, mode.0 & FONT_8X8 != 0) {
        (true, false) => TextMode::Co40,
        (false, false) => TextMode::Co80,
        (true, true) => TextMode::Co40Font8x8,
        (false, true) => TextMode::Co80Font8x8,
    };

    drivers::restore_crt_mode(layer);
    layer.machine.crt().text_mode(mode);
    corner_as_word(layer.machine.crt().wind_max())
}

fn use_crt_variables(
    layer: &mut Layer,
    text_attr: Byte,
    wind_min: Word,
    wind_max: Word,
    direct_video: Boolean,
) {
    let corner = |word: Word| (word.0 & 255, word.0 >> 8);
    let mut crt = layer.machine.crt();
    crt.set_text_attr(text_attr.0 as u8);
    crt.set_wind_min_max(corner(wind_min), corner(wind_max));
    crt.set_direct_video(direct_video.0 != 0);
    crt.keep_colors(false);
}

fn where_x(layer: &mut Layer) -> Byte {
    Byte(layer.machine.crt().where_x())
}

fn where_y(layer: &mut Layer) -> Byte {
    Byte(layer.machine.crt().where_y())
}

/// Returns the new WindMin and WindMax.
fn window(layer: &mut Layer, x1: Byte, y1: Byte, x2: Byte, y2: Byte) -> (Word, Word) {
    let mut crt = layer.machine.crt();
    crt.window(x1.0, y1.0, x2.0, y2.0);
    (corner_as_word(crt.wind_min()), corner_as_word(crt.wind_max()))
}

fn corner_as_word((column, row): (i32, i32)) -> Word {
    Word(row << 8 | column)
}

fn write_codes(layer: &mut Layer, text: Text) -> Result<(), Stop> {
    layer.write(&text.0, |crt| crt.write_bytes(&text.0))?;
    take_writing_time(layer, text.0.len())
}

/// Unlike Crt, DOS writes on the whole screen, through the BIOS: in light grey on a picture, and
/// else in the colours that are there.
pub fn use_dos_variables(layer: &mut Layer) {
    use_crt_variables(layer, Byte(7), Word(0), Word(0xFFFF), Boolean(0));
    layer.machine.crt().keep_colors(true);
}

/// DOS also expands a tab to the next eighth column. This takes no time.
pub fn put_through_dos(layer: &mut Layer, codes: &[u8]) -> Result<(), Stop> {
    use_dos_variables(layer);
    layer.write(codes, |crt| {
        for &code in codes {
            match code {
                b'\t' => crt.write(" ".repeat(8 - (crt.where_x() - 1).rem_euclid(8) as usize)),
                _ => crt.write_bytes(&[code]),
            }
        }
    })
}

pub fn take_writing_time(layer: &mut Layer, length: usize) -> Result<(), Stop> {
    layer.machine.wait(layer.meter.scaled(WRITING_TIME + CHARACTER_TIME * length as u32))
}
