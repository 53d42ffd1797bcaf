//! Cuts a script into lines as its bytes arrive.

use crate::Stop;
use crate::charset::{CodePage, END_OF_FILE, encoding_of, to_text};
use encoding_rs::{Encoding, UTF_8, UTF_16BE};
use std::io::{self, BufRead};
use unicode_normalization::UnicodeNormalization;

/// The longest line of a script, in characters.
const MAX_LINE: usize = 150_000;
/// No character takes over four bytes, so an endless line is cut off here.
const MAX_LINE_BYTES: usize = 4 * MAX_LINE;

#[derive(Debug, thiserror::Error)]
pub enum ScriptError {
    #[error("script line {line}: cannot be read: {cause}")]
    Unreadable { line: usize, cause: io::Error },
    #[error("script line {line}: it is over the limit of {MAX_LINE} characters")]
    TooLong { line: usize },
}

impl From<ScriptError> for Stop {
    fn from(error: ScriptError) -> Self {
        Self::Error(error.to_string())
    }
}

pub struct Lines<R> {
    source: R,
    encoding: &'static Encoding,
    code_page: CodePage,
    lines_read: usize,
    /// A line feed now would only be the rest of the previous line's end.
    is_after_return: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(mut source: R, code_page: CodePage) -> Self {
        let (encoding, mark_length) = encoding_of(source.fill_buf().unwrap_or_default());
        source.consume(mark_length);
        Self { source, encoding, code_page, lines_read: 0, is_after_return: false }
    }

    /// The next line's bytes without its end, or `None` if the script is over.
    fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        let mut unit = vec![0; if self.encoding == UTF_8 { 1 } else { 2 }];

        while line.len() <= MAX_LINE_BYTES {
            match self.source.read_exact(&mut unit) {
                Ok(()) => {}
                Err(error) if error.kind() != io::ErrorKind::UnexpectedEof => return Err(error),
                Err(_) if line.is_empty() => return Ok(None),
                Err(_) => break,
            }

            let code = self.small_code(&unit);
            let was_after_return = self.is_after_return;
            self.is_after_return = code == Some(b'\r');
            match code {
                Some(b'\n') if was_after_return => {}
                Some(b'\n' | b'\r') => break,
                Some(END_OF_FILE) if line.is_empty() => return Ok(None),
                _ => line.extend(&unit),
            }
        }
        Ok(Some(line))
    }

    /// The value of one unit of the encoding, if it fits in a byte.
    fn small_code(&self, unit: &[u8]) -> Option<u8> {
        match (unit, self.encoding == UTF_16BE) {
            (&[code], _) | (&[0, code], true) | (&[code, 0], false) => Some(code),
            _ => None,
        }
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Result<String, ScriptError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.lines_read += 1;
        let line = self.lines_read;
        let bytes = match self.read_line() {
            Ok(bytes) => bytes?,
            Err(cause) => return Some(Err(ScriptError::Unreadable { line, cause })),
        };

        let text = to_text(bytes, self.encoding, |code| match self.code_page {
            // This page has its Spanish letters below 0xC0 and Windows has them above, so a script
            // from either reads rightly.
            CodePage::Dos437 if code >= 0xC0 => code.into(),
            page => page.to_char(code),
        });
        if text.chars().count() > MAX_LINE {
            return Some(Err(ScriptError::TooLong { line }));
        }
        Some(Ok(text.trim_end_matches(char::from(END_OF_FILE)).nfc().collect()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Machine, Mode};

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
            let mut pc = Machine::headless(Mode::VgaHi, 0, bytes);
            let lines: Vec<String> = std::iter::from_fn(|| pc.crt().read_ln().ok()).collect();
            assert_eq!(lines, ["José", "", "12"], "{bytes:?}");
        }
    }

    #[test]
    fn an_endless_line_is_refused() {
        let first = Lines::new(io::BufReader::new(io::repeat(b'7')), CodePage::Dos437).next();
        assert!(first.unwrap().unwrap_err().to_string().contains("150000"));
    }
}
