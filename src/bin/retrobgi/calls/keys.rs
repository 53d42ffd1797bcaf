//! Keys as the BIOS keeps them: a word with the scan code above the character.

use super::units::Units;
use retrobgi::charset::CodePage;
use retrobgi::{Key, Stop};
use std::time::Duration;

/// A special key's character is 0.
pub fn as_word(key: Key, page: CodePage) -> u16 {
    let character = match key {
        Key::Char(c) => page.to_code(c),
        Key::Control(letter) => letter as u8 - b'@',
        Key::Backspace => 8,
        Key::Tab => 9,
        Key::Enter => 13,
        Key::Esc => 27,
        _ => 0,
    };
    u16::from_be_bytes([key.scan_code().unwrap_or(0), character])
}

/// Waits for a key.
pub fn take(units: &mut Units) -> Result<u16, Stop> {
    if let Some(key) = units.keys.pop_front() {
        return Ok(key);
    }
    let Some(batch) = &mut units.batch else {
        return Ok(as_word(units.pc.crt().read_key()?, units.pc.code_page()));
    };

    let code = batch.read_key()?;
    let key = match code {
        b'\r' => Key::Enter,
        0x1B => Key::Esc,
        _ => Key::Char(code.into()),
    };
    Ok(u16::from_be_bytes([key.scan_code().unwrap_or(0), code]))
}

/// Whether the keyboard has a key, or gets one within `time`.
pub fn comes_within(units: &mut Units, time: Duration) -> Result<bool, Stop> {
    match &mut units.batch {
        Some(batch) => Ok(batch.has_key()),
        None => units.pc.crt().wait_for_key(time),
    }
}

/// A special key is 0, and then its scan code.
pub fn take_byte(units: &mut Units) -> Result<u8, Stop> {
    if let Some(scan_code) = units.scan_code.take() {
        return Ok(scan_code);
    }

    let [scan_code, character] = take(units)?.to_be_bytes();
    if character == 0 {
        units.scan_code = Some(scan_code);
    }
    Ok(character)
}

/// The next key, which stays to be read, if it comes within `time`.
pub fn peek(units: &mut Units, time: Duration) -> Result<Option<u16>, Stop> {
    if units.keys.is_empty() && comes_within(units, time)? {
        let key = take(units)?;
        units.keys.push_back(key);
    }
    Ok(units.keys.front().copied())
}
