//! Characters: the PC's code page 437, and text files however an editor saved them.

use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;

/// Ctrl-Z, with which DOS editors end a file.
pub(crate) const END_OF_FILE: u8 = 0x1A;

const CODE_PAGE: [&str; 4] = [
    "\0☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼ !\"#$%&'()*+,-./0123456789:;<=>?",
    "@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~⌂",
    "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐",
    "└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}",
];

static CHARS: LazyLock<Vec<char>> = LazyLock::new(|| CODE_PAGE.concat().chars().collect());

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

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Encoding {
    Bytes,
    Utf16Le,
    Utf16Be,
}

impl Encoding {
    /// From a text's first bytes. Also gives the length of its byte order mark.
    pub fn detect(start: &[u8]) -> (Self, usize) {
        match start {
            [0xEF, 0xBB, 0xBF, ..] => (Self::Bytes, 3),
            [0xFF, 0xFE, ..] => (Self::Utf16Le, 2),
            [0xFE, 0xFF, ..] => (Self::Utf16Be, 2),
            [1..=255, 0, 1..=255, 0, ..] => (Self::Utf16Le, 0),
            [0, 1..=255, 0, 1..=255, ..] => (Self::Utf16Be, 0),
            _ => (Self::Bytes, 0),
        }
    }

    pub fn unit(self, bytes: [u8; 2]) -> u16 {
        if self == Self::Utf16Be { u16::from_be_bytes(bytes) } else { u16::from_le_bytes(bytes) }
    }

    /// `legacy` reads the upper half of bytes that are not UTF-8.
    pub fn decode(self, bytes: Vec<u8>, legacy: fn(u8) -> char) -> String {
        if self == Self::Bytes {
            let old = |&byte: &u8| if byte.is_ascii() { byte.into() } else { legacy(byte) };
            return String::from_utf8(bytes)
                .unwrap_or_else(|error| error.as_bytes().iter().map(old).collect());
        }
        let units = bytes.as_chunks().0.iter().map(|&pair| self.unit(pair));
        char::decode_utf16(units).map(|c| c.unwrap_or('?')).collect()
    }
}

/// The text of a file in UTF-8, UTF-16 or else code page 437. Every kind of line end becomes
/// `\n`, and a byte order mark or a final Ctrl-Z is dropped.
pub fn decode(mut bytes: Vec<u8>) -> String {
    let (encoding, mark) = Encoding::detect(&bytes);
    bytes.drain(..mark);
    let mut text = encoding.decode(bytes, to_char);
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
