//! Cuts a script into lines as its bytes arrive.

use crate::charset::{CodePage, Content, END_OF_FILE, to_text, without_mark};
use crate::{Language, Stop};
use std::io::{self, BufRead, Read};
use unicode_normalization::UnicodeNormalization;

/// The longest line of a script, in characters.
const MAX_LINE: usize = 150_000;
/// No character takes over four bytes, so an endless line is cut off here.
const MAX_LINE_BYTES: usize = 4 * MAX_LINE;

pub struct Lines {
    source: Box<dyn BufRead>,
    code_page: CodePage,
    language: Language,
    lines_read: usize,
    /// A line feed now would only be the rest of the previous line's end.
    is_after_return: bool,
}

impl Lines {
    pub fn new(source: impl BufRead + 'static, code_page: CodePage, language: Language) -> Self {
        let source = without_mark(source, Content::Text);
        Self { source, code_page, language, lines_read: 0, is_after_return: false }
    }

    /// The next line's bytes without its end, or `None` if the script is over.
    fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        for byte in self.source.by_ref().bytes().take(MAX_LINE_BYTES + 2) {
            let byte = byte?;
            let was_after_return = std::mem::replace(&mut self.is_after_return, byte == b'\r');
            match byte {
                b'\n' if was_after_return => {}
                b'\n' | b'\r' => return Ok(Some(line)),
                END_OF_FILE if line.is_empty() => return Ok(None),
                _ => line.push(byte),
            }
        }
        Ok(Some(line).filter(|line| !line.is_empty()))
    }
}

impl Iterator for Lines {
    type Item = Result<String, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        self.lines_read += 1;
        let (line, phrases) = (self.lines_read, self.language.phrases());
        let bytes = match self.read_line() {
            Ok(bytes) => bytes?,
            Err(cause) => return Some(Err(Stop::Error((phrases.script_unreadable)(line, &cause)))),
        };

        let text = to_text(bytes, |code| match self.code_page {
            // This page has its Spanish letters below 0xC0 and Windows has them above, so a script
            // from either reads rightly.
            CodePage::Dos437 if code >= 0xC0 => code.into(),
            page => page.to_char(code),
        });
        if text.chars().count() > MAX_LINE {
            return Some(Err(Stop::Error((phrases.script_line_too_long)(line, MAX_LINE))));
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
        let first =
            Lines::new(io::BufReader::new(io::repeat(b'7')), CodePage::Dos437, Language::English)
                .next();
        assert!(first.unwrap().unwrap_err().to_string().contains("150000"));
    }
}
