//! What the window's keys are on a PC's keyboard.

use crate::Key;
use minifb::Key as Real;

/// In the order of their scan codes, from 1.
#[rustfmt::skip]
const IN_ORDER: [Real; 83] = {
    use Real::*;
    [
        Escape, Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, Key0, Minus, Equal, Backspace,
        Tab, Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket, Enter,
        LeftCtrl, A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, Backquote,
        LeftShift, Backslash, Z, X, C, V, B, N, M, Comma, Period, Slash, RightShift,
        NumPadAsterisk, LeftAlt, Space, CapsLock, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10,
        NumLock, ScrollLock, Home, Up, PageUp, NumPadMinus, Left, NumPad5, Right, NumPadPlus,
        End, Down, PageDown, Insert, Delete,
    ]
};

/// A key that the first PC lacked has the code of its twin.
pub fn scan_code(real: Real) -> Option<u8> {
    let twin = match real {
        Real::RightCtrl => Real::LeftCtrl,
        Real::RightAlt => Real::LeftAlt,
        Real::NumPadEnter => Real::Enter,
        Real::NumPadSlash => Real::Slash,
        other => other,
    };

    let place = IN_ORDER.iter().position(|&key| key == twin);
    place.map(|place| place as u8 + 1).or_else(|| keypad(real)?.scan_code())
}

pub fn keypad(real: Real) -> Option<Key> {
    Some(match real {
        Real::NumPad0 => Key::Insert,
        Real::NumPad1 => Key::End,
        Real::NumPad2 => Key::Down,
        Real::NumPad3 => Key::PageDown,
        Real::NumPad4 => Key::Left,
        Real::NumPad6 => Key::Right,
        Real::NumPad7 => Key::Home,
        Real::NumPad8 => Key::Up,
        Real::NumPad9 => Key::PageUp,
        Real::NumPadDot => Key::Delete,
        _ => return None,
    })
}
