//! Characters: the PC's code page 437, and text files however an editor saved them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use oem_cp::code_table::DECODING_TABLE_CP437;
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;

/// Ctrl-Z, with which DOS editors end a file.
pub(crate) const END_OF_FILE: u8 = 0x1A;

/// What the screen shows for the codes below 32, which in a file are control characters.
const PICTURES: &str = "\0☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";

static CHARS: LazyLock<Vec<char>> = LazyLock::new(|| {
    PICTURES.chars().chain(' '..='~').chain(['⌂']).chain(DECODING_TABLE_CP437).collect()
});

/// The character that a PC shows for `code`: 1 is `☺` and 164 is `ñ`.
pub fn to_char(code: u8) -> char {
    CHARS[usize::from(code)]
}

/// The code of a character. A letter that the code page lacks loses its accent (Á is A);
/// anything else becomes `?`.
pub fn to_code(c: char) -> u8 {
    match c {
        ' '..='~' => c as u8,
        _ if c.is_control() => b'?',
        _ => match CHARS.iter().position(|&known| known == c) {
            Some(code) => code as u8,
            None => c.nfd().next().filter(char::is_ascii_alphabetic).map_or(b'?', |c| c as u8),
        },
    }
}

/// Puts `?` for control characters, so that a user's text cannot steer the terminal that shows it.
pub fn printable(text: &str) -> String {
    let is_control =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(is_control, "?")
}

/// How bytes that are not Unicode are meant.
#[derive(Clone, Copy)]
pub(crate) enum Legacy {
    /// Code page 437.
    Dos,
    /// That page has its Spanish letters below 0xC0 and Windows has them above, so a script from
    /// either reads rightly.
    DosOrWindows,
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
pub(crate) fn to_text(bytes: Vec<u8>, encoding: &'static Encoding, legacy: Legacy) -> String {
    if encoding != UTF_8 {
        return encoding.decode_without_bom_handling(&bytes).0.into_owned();
    }

    String::from_utf8(bytes).unwrap_or_else(|error| {
        let mut page = DECODING_TABLE_CP437;
        if let Legacy::DosOrWindows = legacy {
            for code in 0xC0..=0xFF_u8 {
                page[usize::from(code - 0x80)] = code.into();
            }
        }
        oem_cp::decode_string_complete_table(error.as_bytes(), &page)
    })
}

/// The text of a file in UTF-8, UTF-16 or else code page 437. Every kind of line end becomes
/// `\n`, and a byte order mark or a final Ctrl-Z is dropped.
pub fn decode(mut bytes: Vec<u8>) -> String {
    let (encoding, mark_length) = encoding_of(&bytes);
    bytes.drain(..mark_length);
    let mut text = to_text(bytes, encoding, Legacy::Dos);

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
        assert!((1..=255).all(|code| to_code(to_char(code)) == code));
        assert_eq!(['ñ', '═', 'Á', 'Ж', '\x1b'].map(to_code), [164, 205, b'A', b'?', b'?']);
    }

    #[test]
    fn a_file_that_is_not_unicode_is_code_page_437() {
        assert_eq!(decode(b"\xC9\xCD\xBB\r\n\xA4\r\x1A".to_vec()), "╔═╗\nñ\n");
        assert_eq!(decode(b"\xFF\xFE\xF1\0\r\0\n\0".to_vec()), "ñ\n");
    }
}
