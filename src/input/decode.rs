//! Bytes to text, however an editor saved them: UTF-8, UTF-16 or an 8-bit code page.

use crate::video::font;
use std::io::{self, BufRead};
use unicode_normalization::UnicodeNormalization;

/// The longest line of input, in characters. RECURSIVO needs a stack frame for each.
pub const MAX_LINE: usize = 150_000;
/// Ctrl-Z, with which DOS editors end a file.
const END_OF_FILE: u8 = 0x1A;

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    Bytes,
    Utf16Le,
    Utf16Be,
}

impl Encoding {
    /// From a text's first bytes. Also gives the length of its byte order mark.
    fn detect(start: &[u8]) -> (Self, usize) {
        match start {
            [0xEF, 0xBB, 0xBF, ..] => (Self::Bytes, 3),
            [0xFF, 0xFE, ..] => (Self::Utf16Le, 2),
            [0xFE, 0xFF, ..] => (Self::Utf16Be, 2),
            [1..=255, 0, 1..=255, 0, ..] => (Self::Utf16Le, 0),
            [0, 1..=255, 0, 1..=255, ..] => (Self::Utf16Be, 0),
            _ => (Self::Bytes, 0),
        }
    }

    fn unit(self, bytes: [u8; 2]) -> u16 {
        if self == Self::Utf16Be { u16::from_be_bytes(bytes) } else { u16::from_le_bytes(bytes) }
    }

    /// `legacy` reads the upper half of bytes that are not UTF-8.
    fn decode(self, bytes: Vec<u8>, legacy: fn(u8) -> char) -> String {
        if self == Self::Bytes {
            let old = |&byte: &u8| if byte.is_ascii() { byte.into() } else { legacy(byte) };
            return String::from_utf8(bytes)
                .unwrap_or_else(|error| error.as_bytes().iter().map(old).collect());
        }
        let units = bytes.as_chunks().0.iter().map(|&pair| self.unit(pair));
        char::decode_utf16(units).map(|c| c.unwrap_or('?')).collect()
    }
}

/// A whole file, with `\n` for every kind of line end. What is not Unicode is code page 437.
pub fn decode_file(mut bytes: Vec<u8>) -> String {
    let (encoding, mark) = Encoding::detect(&bytes);
    bytes.drain(..mark);
    let mut text = encoding.decode(bytes, font::to_char);
    text.truncate(text.trim_end_matches(char::from(END_OF_FILE)).len());
    if text.contains('\r') {
        text = text.replace("\r\n", "\n");
        text = text.replace('\r', "\n");
    }
    text
}

/// A script's lines as they arrive: trimmed, and with `?` for control characters.
pub fn script_lines(mut source: impl BufRead) -> impl Iterator<Item = Result<String, String>> {
    let (encoding, mark) = Encoding::detect(source.fill_buf().unwrap_or_default());
    source.consume(mark);
    let width = if encoding == Encoding::Bytes { 1 } else { 2 };
    let mut after_return = false;
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        // No character takes over four bytes, so an endless line is cut off here.
        while line.len() <= 4 * MAX_LINE {
            let mut bytes = [0; 2];
            let unit = match source.read_exact(&mut bytes[..width]) {
                Ok(()) => encoding.unit(bytes),
                Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => END_OF_FILE.into(),
                Err(error) => return Some(Err(format!("cannot be read: {error}"))),
            };
            match (u8::try_from(unit), std::mem::replace(&mut after_return, unit == 13)) {
                (Ok(b'\n'), true) => {}
                (Ok(b'\n' | b'\r'), _) => break,
                (Ok(END_OF_FILE), _) if line.is_empty() => return None,
                (Ok(END_OF_FILE), _) if bytes == [0; 2] => break,
                _ => line.extend(&bytes[..width]),
            }
        }
        Some(clean_line(&encoding.decode(line, spanish_letter)))
    })
}

/// DOS has its Spanish letters below 0xC0 and Windows above, so one reading suits both.
fn spanish_letter(byte: u8) -> char {
    if byte < 0xC0 { font::to_char(byte) } else { byte.into() }
}

fn clean_line(line: &str) -> Result<String, String> {
    if line.chars().count() > MAX_LINE {
        return Err(format!("it is over the limit of {MAX_LINE} characters"));
    }
    let line = line.trim_end_matches(char::from(END_OF_FILE)).trim();
    Ok(line.nfc().map(|c| if c.is_control() { '?' } else { c }).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(order).collect()
    }

    #[test]
    fn every_way_of_saving_a_script_reads_alike() {
        let saved: [&[u8]; 10] = [
            "José\n\n12\n".as_bytes(),
            "\u{feff} José\t\r\n \r\n12".as_bytes(),
            "Jose\u{301}\r\r12\r".as_bytes(),
            b"Jos\xE9\r\n\r\n12\r\n",
            b"Jos\x82\r\n\r\n12\r\n\x1A",
            b"Jos\x82\r\n\r\n12\x1A",
            &utf16("\u{feff}José\r\n\r\n12", u16::to_le_bytes),
            &utf16("\u{feff}José\n\n12\n", u16::to_be_bytes),
            &utf16("José\n\n12\n", u16::to_le_bytes),
            &utf16("José\n\n12\n", u16::to_be_bytes),
        ];
        for bytes in saved {
            let lines: Result<Vec<_>, _> = script_lines(bytes).collect();
            assert_eq!(lines.unwrap(), ["José", "", "12"], "{bytes:?}");
        }
    }

    #[test]
    fn an_endless_line_is_refused() {
        let first = script_lines(io::BufReader::new(io::repeat(b'7'))).next();
        assert!(first.unwrap().unwrap_err().contains("150000"));
    }

    #[test]
    fn a_file_that_is_not_unicode_is_code_page_437() {
        assert_eq!(decode_file(b"\xC9\xCD\xBB\r\n\xA4\r\x1A".to_vec()), "╔═╗\nñ\n");
        assert_eq!(decode_file(utf16("\u{feff}ñ\r\n", u16::to_le_bytes)), "ñ\n");
    }
}
