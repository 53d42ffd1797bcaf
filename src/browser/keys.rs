//! A browser's keys as a PC's. The scan code follows a key's place, and the character its layout.

use miniserde::Deserialize;
use retrobgi::world::Event;
use retrobgi::{Key, Modifiers};
use ts_rs::TS;

/// The names of the places, in the order of their scan codes from 1. A later twin follows a `/`.
const PLACES: &str = "Escape Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0 \
    Minus Equal Backspace Tab KeyQ KeyW KeyE KeyR KeyT KeyY KeyU KeyI KeyO KeyP BracketLeft \
    BracketRight Enter/NumpadEnter ControlLeft/ControlRight KeyA KeyS KeyD KeyF KeyG KeyH KeyJ KeyK \
    KeyL Semicolon Quote Backquote ShiftLeft Backslash KeyZ KeyX KeyC KeyV KeyB KeyN KeyM Comma \
    Period Slash/NumpadDivide ShiftRight NumpadMultiply AltLeft/AltRight Space CapsLock \
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 NumLock ScrollLock Numpad7/Home Numpad8/ArrowUp Numpad9/PageUp \
    NumpadSubtract Numpad4/ArrowLeft Numpad5 Numpad6/ArrowRight NumpadAdd Numpad1/End \
    Numpad2/ArrowDown Numpad3/PageDown Numpad0/Insert NumpadDecimal/Delete";

/// The parts of a `KeyboardEvent` that matter.
#[derive(Deserialize, TS)]
pub struct KeyEvent {
    code: String,
    key: String,
    is_down: bool,
    shift: bool,
    control: bool,
    alt: bool,
}

impl KeyEvent {
    pub fn events(&self) -> impl Iterator<Item = Event> {
        let is_here = |names: &str| names.split('/').any(|name| name == self.code);
        let scan_code = PLACES.split(' ').position(is_here).map(|index| index as u8 + 1);
        let scan = scan_code
            .map(|code| Event::Scan(if self.is_down { code } else { code | Key::RELEASED }));

        let held = Modifiers { shift: self.shift, control: self.control, alt: self.alt };
        let press = self.key().filter(|_| self.is_down).map(|key| Event::Pressed(key.with(held)));
        scan.into_iter().chain(press)
    }

    fn key(&self) -> Option<Key> {
        Some(match self.key.as_str() {
            "Enter" => Key::Enter,
            "Backspace" => Key::Backspace,
            "Escape" => Key::Esc,
            "Tab" => Key::Tab,
            "ArrowUp" => Key::Up,
            "ArrowDown" => Key::Down,
            "ArrowLeft" => Key::Left,
            "ArrowRight" => Key::Right,
            "Home" => Key::Home,
            "End" => Key::End,
            "PageUp" => Key::PageUp,
            "PageDown" => Key::PageDown,
            "Insert" => Key::Insert,
            "Delete" => Key::Delete,
            name if let Some(Ok(number @ 1..=10)) = name.strip_prefix('F').map(str::parse) => {
                Key::Function(number)
            }
            _ if self.control => Key::Control(self.latin_letter()?.to_ascii_uppercase()),
            _ if self.alt
                && let Some(letter) = self.latin_letter() =>
            {
                Key::Char(letter)
            }
            character => Key::Char(character.parse().ok()?),
        })
    }

    /// In a layout that has none there, it is that of the key's place.
    fn latin_letter(&self) -> Option<char> {
        let typed = self.key.parse().ok().filter(char::is_ascii_alphabetic);
        typed.or_else(|| self.code.strip_prefix("Key")?.parse().ok())
    }
}
