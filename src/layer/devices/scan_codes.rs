//! The numbers that a PC's keyboard gives its keys, by their places in the US layout.

use crate::Key;

/// Each row's first code, and its characters without and with Shift.
const ROWS: [(u8, &str, &str); 5] = [
    (2, "1234567890-=", "!@#$%^&*()_+"),
    (16, "qwertyuiop[]", "QWERTYUIOP{}"),
    (30, "asdfghjkl;'`", "ASDFGHJKL:\"~"),
    (43, "\\zxcvbnm,./", "|ZXCVBNM<>?"),
    (57, " ", " "),
];

/// The keys that are held while another is pressed, for [`Key::with`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Modifiers {
    /// Either Shift.
    pub shift: bool,
    /// Either Ctrl.
    pub control: bool,
    /// Either Alt.
    pub alt: bool,
}

impl Key {
    /// Added to a key's [`scan_code`](Self::scan_code) when it is let go.
    pub const RELEASED: u8 = 0x80;

    /// The number that a PC's keyboard sends for it; `None` if the US layout has no such key.
    ///
    /// ```
    /// assert_eq!(retrobgi::Key::Up.scan_code(), Some(72));
    /// ```
    pub fn scan_code(self) -> Option<u8> {
        Some(match self {
            Self::Char(c) | Self::Control(c) => {
                return ROWS.iter().find_map(|(first, plain, shifted)| {
                    Some(first + plain.find(c).or(shifted.find(c))? as u8)
                });
            }
            Self::Esc => 1,
            Self::Backspace => 14,
            Self::Tab => 15,
            Self::Enter => 28,
            Self::Function(number) => number.saturating_add(58),
            Self::Home => 71,
            Self::Up => 72,
            Self::PageUp => 73,
            Self::Left => 75,
            Self::Right => 77,
            Self::End => 79,
            Self::Down => 80,
            Self::PageDown => 81,
            Self::Insert => 82,
            Self::Delete => 83,
            Self::Combination(code) => code,
        })
    }

    /// What the BIOS makes of this key while those are held.
    pub fn with(self, held: Modifiers) -> Self {
        let Some(code) = self.scan_code() else { return self };
        Self::Combination(match self {
            Self::Char(c) if held.alt && c.is_ascii_alphabetic() => code,
            Self::Char('0'..='9' | '-' | '=') if held.alt => code + 118,
            Self::Function(_) if held.alt => code + 45,
            Self::Function(_) if held.control => code + 35,
            Self::Function(_) if held.shift => code + 25,
            Self::Tab if held.shift => code,
            Self::Left if held.control => 115,
            Self::Right if held.control => 116,
            Self::End if held.control => 117,
            Self::PageDown if held.control => 118,
            Self::Home if held.control => 119,
            Self::PageUp if held.control => 132,
            _ => return self,
        })
    }
}
