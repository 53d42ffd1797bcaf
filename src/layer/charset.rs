//! Characters: the PC's code pages, and text files however an editor saved them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use oem_cp::code_table;
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;

/// Ctrl-Z, with which DOS editors end a file.
pub(crate) const END_OF_FILE: u8 = 0x1A;

/// What the screen shows for the codes below 32, which in a file are control characters.
const PICTURES: &str = "\0☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";

static CHARS: LazyLock<[Vec<char>; CodePage::ALL.len()]> = LazyLock::new(|| {
    let lower_half = || PICTURES.chars().chain(' '..='~').chain(['⌂']);
    std::array::from_fn(|index| lower_half().chain(CodePage::ALL[index].upper_half()).collect())
});

/// What the codes from 128 up stand for, on the screen and in DOS's files.
///
/// ```
/// # use retrobgi::charset::CodePage;
/// assert_eq!(CodePage::Dos866.to_char(134), 'Ж');
/// assert_eq!(CodePage::Dos437.code_of('Ж'), None);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum CodePage {
    /// The PC's own, with the most signs for boxes.
    #[default]
    Dos437,
    /// Western Europe.
    Dos850,
    /// Central Europe.
    Dos852,
    /// Cyrillic.
    Dos866,
}

impl CodePage {
    /// All of them, by their numbers.
    pub const ALL: &[Self] = &[Self::Dos437, Self::Dos850, Self::Dos852, Self::Dos866];

    /// The character that a PC shows for `code`.
    pub fn to_char(self, code: u8) -> char {
        CHARS[self as usize][usize::from(code)]
    }

    /// The code of a character, if this page has it.
    pub fn code_of(self, c: char) -> Option<u8> {
        match c {
            ' '..='~' => Some(c as u8),
            _ if c.is_control() => None,
            _ => CHARS[self as usize].iter().rposition(|&known| known == c).map(|code| code as u8),
        }
    }

    /// The same, but a letter that the page lacks loses its accent, and anything else becomes `?`.
    pub fn to_code(self, c: char) -> u8 {
        let unaccented = || c.nfd().next().filter(char::is_ascii_alphabetic).map(|c| c as u8);
        self.code_of(c).or_else(unaccented).unwrap_or(b'?')
    }

    fn upper_half(self) -> [char; 128] {
        match self {
            Self::Dos437 => code_table::DECODING_TABLE_CP437,
            Self::Dos850 => code_table::DECODING_TABLE_CP850,
            Self::Dos852 => code_table::DECODING_TABLE_CP852,
            Self::Dos866 => code_table::DECODING_TABLE_CP866,
        }
    }
}

/// [`CodePage::to_char`] for page 437: 1 is `☺` and 164 is `ñ`.
pub fn to_char(code: u8) -> char {
    CodePage::Dos437.to_char(code)
}

/// [`CodePage::to_code`] for page 437, in which Á becomes A.
pub fn to_code(c: char) -> u8 {
    CodePage::Dos437.to_code(c)
}

/// Puts `?` for control characters, so that a user's text cannot steer the terminal that shows it.
pub fn printable(text: &str) -> String {
    let is_control =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(is_control, "?")
}

/// A text's kind of Unicode, from its first bytes, and the length of its byte order mark.
pub(crate) fn encoding_of(start: &[u8]) -> (&'static Encoding, usize) {
    Encoding::for_bom(start).unwrap_or(match start {
        [1..=255, 0, 1..=255, 0, ..] => (UTF_16LE, 0),
        [0, 1..=255, 0, 1..=255, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    })
}

/// The one place where bytes become text.
pub(crate) fn to_text(
    bytes: Vec<u8>,
    encoding: &'static Encoding,
    upper_half: impl Fn(u8) -> char,
) -> String {
    if encoding != UTF_8 {
        return encoding.decode_without_bom_handling(&bytes).0.into_owned();
    }

    String::from_utf8(bytes).unwrap_or_else(|error| {
        let page = std::array::from_fn(|index| upper_half(0x80 + index as u8));
        oem_cp::decode_string_complete_table(error.as_bytes(), &page)
    })
}

/// The text of a file in UTF-8, UTF-16 or else code page 437. Every kind of line end becomes
/// `\n`, and a byte order mark or a final Ctrl-Z is dropped.
pub fn decode(bytes: Vec<u8>) -> String {
    decode_with(bytes, to_char)
}

/// The same, with `upper_half` for the bytes from 128 up of a file that is not Unicode.
pub fn decode_with(mut bytes: Vec<u8>, upper_half: impl Fn(u8) -> char) -> String {
    let (encoding, mark_length) = encoding_of(&bytes);
    bytes.drain(..mark_length);
    let mut text = to_text(bytes, encoding, upper_half);

    text.truncate(text.trim_end_matches(char::from(END_OF_FILE)).len());
    if text.contains('\r') {
        text = text.replace("\r\n", "\n");
        text = text.replace('\r', "\n");
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_but_nul_survives_unicode() {
        for page in CodePage::ALL {
            // Two pages have the signs for a paragraph twice.
            let survives =
                |code| page.to_code(page.to_char(code)) == code || code == 20 || code == 21;
            assert!((1..=255).all(survives));
        }
        assert_eq!(['ñ', '═', 'Á', 'Ж', '\x1b'].map(to_code), [164, 205, b'A', b'?', b'?']);
    }

    #[test]
    fn a_file_that_is_not_unicode_is_code_page_437() {
        assert_eq!(decode(b"\xC9\xCD\xBB\r\n\xA4\r\x1A".to_vec()), "╔═╗\nñ\n");
        assert_eq!(decode(b"\xFF\xFE\xF1\0\r\0\n\0".to_vec()), "ñ\n");
    }
}
