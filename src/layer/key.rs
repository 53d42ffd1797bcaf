//! What a program can read from the keyboard or from a script.

/// A key. Ctrl-C is never one: it comes as a [`Stop`](crate::Stop).
///
/// Esc quits, and the keys after it in this list are dropped, unless the program has called
/// [`Machine::take_all_keys`](crate::Machine::take_all_keys).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Key {
    /// A printable character.
    Char(char),
    /// Pascal's `#13`.
    Enter,
    /// Pascal's `#8`.
    Backspace,
    /// Pascal's `#0#72`.
    Up,
    /// Pascal's `#0#80`.
    Down,
    /// Pascal's `#0#75`.
    Left,
    /// Pascal's `#0#77`.
    Right,
    /// Pascal's `#27`.
    Esc,
    /// Pascal's `#9`.
    Tab,
    /// Ctrl with a capital letter: `Control('A')` is Pascal's `#1`.
    Control(char),
    /// Pascal's `#0#71`.
    Home,
    /// Pascal's `#0#79`.
    End,
    /// Pascal's `#0#73`.
    PageUp,
    /// Pascal's `#0#81`.
    PageDown,
    /// Pascal's `#0#82`.
    Insert,
    /// Pascal's `#0#83`.
    Delete,
    /// F1 to F10: Pascal's `#0#59` to `#0#68`.
    Function(u8),
    /// A key with Alt, Ctrl or Shift that is Pascal's `#0` and then this code, such as 45 for Alt-X.
    Combination(u8),
}

impl Key {
    /// The key that types a character, which may be a control character.
    pub fn typing(c: char) -> Self {
        match c {
            '\r' | '\n' => Self::Enter,
            '\x08' => Self::Backspace,
            '\t' => Self::Tab,
            '\x1b' => Self::Esc,
            '\x01'..='\x1a' => Self::Control(char::from(b'@' + c as u8)),
            _ => Self::Char(if c.is_control() { '?' } else { c }),
        }
    }

    /// Whether a program gets this key without having asked for all of them.
    pub(crate) fn is_ordinary(self) -> bool {
        use Key::*;
        matches!(self, Char(_) | Enter | Backspace | Up | Down | Left | Right)
    }
}

/// What [`Crt::read_input`](crate::Crt::read_input) found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// One key.
    Key(Key),
    /// A whole line of the script.
    Line(String),
}

/// Whether input is to be had, as [`Crt::input_state`](crate::Crt::input_state) says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputState {
    /// A read would return at once.
    Ready,
    /// Some may come.
    Later,
    /// The script has ended, and a person may still type.
    OnlyTyped,
    /// The script has ended, and there is no keyboard.
    Never,
}
