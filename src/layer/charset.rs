//! Characters: the PC's code pages, and text files however an editor saved them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use oem_cp::code_table;
use std::io::{BufRead, BufReader, Read};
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

    /// As DOS's `CHCP` has it, such as 437.
    pub fn number(self) -> u16 {
        match self {
            Self::Dos437 => 437,
            Self::Dos850 => 850,
            Self::Dos852 => 852,
            Self::Dos866 => 866,
        }
    }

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

/// Puts `?` for control characters, so that a user's text cannot steer the terminal that shows it.
pub fn printable(text: &str) -> String {
    let is_control =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(is_control, "?")
}

/// What is known of some bytes before they are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// They are text, so a zero after each letter shows UTF-16 even with no byte order mark.
    Text,
    /// They may be anything.
    Unknown,
}

/// The kind of Unicode that the first bytes show, if any, and the length of its byte order mark.
fn encoding_of(start: &[u8], content: Content) -> (&'static Encoding, usize) {
    Encoding::for_bom(start).unwrap_or(match (content, start) {
        (Content::Text, [1..=255, 0, 1..=255, 0, ..]) => (UTF_16LE, 0),
        (Content::Text, [0, 1..=255, 0, 1..=255, ..]) => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    })
}

/// Drops a byte order mark, and turns UTF-16 into UTF-8. All other bytes stay as they are.
///
/// ```
/// # use retrobgi::charset::*;
/// let saved: &[u8] = b"\xFF\xFE\xF1\0";
/// assert_eq!(std::io::read_to_string(without_mark(saved, Content::Text)).unwrap(), "ñ");
/// ```
pub fn without_mark<'a>(mut source: impl BufRead + 'a, content: Content) -> Box<dyn BufRead + 'a> {
    // An error here comes again at the first read.
    let (encoding, mark_length) = encoding_of(source.fill_buf().unwrap_or_default(), content);
    source.consume(mark_length);
    if encoding == UTF_8 {
        return Box::new(source);
    }
    let decoder = DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(source);
    Box::new(BufReader::new(decoder))
}

/// The length of the byte order mark that a file starts with: 3 for UTF-8, 2 for UTF-16, or 0.
pub fn mark_length(start: &[u8]) -> usize {
    encoding_of(start, Content::Unknown).1
}

/// Whether a file is in UTF-8 or UTF-16, and so needs no code page.
pub fn is_unicode(bytes: &[u8]) -> bool {
    encoding_of(bytes, Content::Text).0 != UTF_8 || str::from_utf8(bytes).is_ok()
}

/// The one place where bytes become text. They have been through [`without_mark`].
pub(crate) fn to_text(bytes: Vec<u8>, upper_half: impl Fn(u8) -> char) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| {
        let page = std::array::from_fn(|index| upper_half(0x80 + index as u8));
        oem_cp::decode_string_complete_table(error.as_bytes(), &page)
    })
}

/// The text of a file in UTF-8, UTF-16 or else code page 437. Every kind of line end becomes
/// `\n`, and a byte order mark or a final Ctrl-Z is dropped.
pub fn decode(bytes: Vec<u8>) -> String {
    decode_with(bytes, |code| CodePage::Dos437.to_char(code))
}

/// The same, with `upper_half` for the bytes from 128 up of a file that is not Unicode.
pub fn decode_with(bytes: Vec<u8>, upper_half: impl Fn(u8) -> char) -> String {
    let mut plain = Vec::with_capacity(bytes.len());
    without_mark(&bytes[..], Content::Text).read_to_end(&mut plain).expect("memory can be read");
    let mut text = to_text(plain, upper_half);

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
        assert_eq!(
            ['ñ', '═', 'Á', 'Ж', '\x1b'].map(|c| CodePage::Dos437.to_code(c)),
            [164, 205, b'A', b'?', b'?']
        );
    }

    #[test]
    fn a_file_that_is_not_unicode_is_code_page_437() {
        assert_eq!(decode(b"\xC9\xCD\xBB\r\n\xA4\r\x1A".to_vec()), "╔═╗\nñ\n");
        assert_eq!(decode(b"\xFF\xFE\xF1\0\r\0\n\0".to_vec()), "ñ\n");
    }
}
