//! The one buffer of keys, which is the BIOS's ring at $40:$1E. ReadKey, ReadLn, the BIOS, DOS and
//! a program that goes there by hand all read this.

use super::data_area::{KEYS, KEYS_HEAD, KEYS_TAIL};
use crate::pascal::calls::{Layer, crt};
use crate::pascal::code::memory::{Memory, Pointer};
use retrobgi::Key;

/// One of them always stays empty.
const SLOTS: u16 = 16;

/// A special key's character is 0.
#[derive(Clone, Copy)]
pub struct KeyCodes {
    pub scan_code: u8,
    pub character: u8,
}

impl KeyCodes {
    pub const BACKSPACE: u8 = 8;
    pub const ENTER: u8 = 13;
    pub const ESC: u8 = 27;

    pub fn of(layer: &mut Layer, key: Key) -> Self {
        let character = crt::character_of(layer, key);
        Self { scan_code: key.scan_code().unwrap_or(0), character }
    }

    pub fn typing(character: u8) -> Self {
        let key = match character {
            Self::ENTER => Key::Enter,
            Self::ESC => Key::Esc,
            _ => Key::Char(character.into()),
        };
        Self { scan_code: key.scan_code().unwrap_or(0), character }
    }
}

impl From<u16> for KeyCodes {
    fn from(word: u16) -> Self {
        let [scan_code, character] = word.to_be_bytes();
        Self { scan_code, character }
    }
}

impl From<KeyCodes> for u16 {
    fn from(key: KeyCodes) -> Self {
        Self::from_be_bytes([key.scan_code, key.character])
    }
}

/// The slot that lies `count` after the one that the head or the tail points at. A program may
/// have put any number in those.
fn slot(memory: &Memory, end: Pointer, count: u16) -> Pointer {
    KEYS.plus(2 * ((memory.word(end).wrapping_sub(KEYS.offset) / 2 + count) % SLOTS))
}

pub fn is_empty(memory: &Memory) -> bool {
    slot(memory, KEYS_HEAD, 0) == slot(memory, KEYS_TAIL, 0)
}

pub fn first(memory: &Memory) -> Option<KeyCodes> {
    (!is_empty(memory)).then(|| memory.word(slot(memory, KEYS_HEAD, 0)).into())
}

pub fn take(memory: &mut Memory) -> Option<KeyCodes> {
    let key = first(memory)?;
    memory.set_word(KEYS_HEAD, slot(memory, KEYS_HEAD, 1).offset);
    Some(key)
}

/// Says whether there was room.
pub fn add(memory: &mut Memory, key: KeyCodes) -> bool {
    let new_tail = slot(memory, KEYS_TAIL, 1);
    let has_room = new_tail != slot(memory, KEYS_HEAD, 0);
    if has_room {
        memory.set_word(slot(memory, KEYS_TAIL, 0), key.into());
        memory.set_word(KEYS_TAIL, new_tail.offset);
    }
    has_room
}

pub fn clear(memory: &mut Memory) {
    memory.set_word(KEYS_HEAD, memory.word(KEYS_TAIL));
}
