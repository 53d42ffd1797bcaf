//! Redirected standard input, read on a thread so that a silent pipe freezes nothing.

use crate::Stop;
use crate::charset::{self, END_OF_FILE, Encoding};
use std::io::{self, BufRead, BufReader, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;
use unicode_normalization::UnicodeNormalization;

/// The longest line of a script, in characters.
const MAX_LINE: usize = 150_000;
/// Time for the thread to deliver the first line, so that a script that is there counts at once.
const START_UP: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Script {
    /// Left unread until the program first wants input.
    source: Option<Box<dyn Read + Send>>,
    lines: Option<Receiver<Result<String, String>>>,
    /// The latest line, as it was saved.
    pub raw_line: String,
    pub lines_read: usize,
    pub ended: bool,
}

impl Script {
    pub fn new(source: impl Read + Send + 'static) -> Self {
        Self { source: Some(Box::new(source)), ..Self::default() }
    }

    /// The latest line, trimmed and with `?` for control characters.
    pub fn line(&self) -> String {
        self.raw_line.trim().replace(char::is_control, "?")
    }

    /// Moves on to the next line if one comes within `patience`, and says whether it did.
    pub fn advance(&mut self, mut patience: Duration) -> Result<bool, Stop> {
        if let Some(source) = self.source.take() {
            let (sender, receiver) = sync_channel(16);
            let lines = move || script_lines(BufReader::new(source));
            std::thread::spawn(move || lines().try_for_each(|line| sender.send(line)));
            (self.lines, patience) = (Some(receiver), START_UP);
        }
        match self.lines.as_ref().map(|lines| lines.recv_timeout(patience)) {
            Some(Ok(line)) => {
                self.lines_read += 1;
                let place =
                    |cause| Stop::Error(format!("script line {}: {cause}", self.lines_read));
                self.raw_line = line.map_err(place)?;
                return Ok(true);
            }
            Some(Err(RecvTimeoutError::Timeout)) => {}
            Some(Err(RecvTimeoutError::Disconnected)) | None => self.ended = true,
        }
        Ok(false)
    }
}

/// A script's lines as they arrive.
fn script_lines(mut source: impl BufRead) -> impl Iterator<Item = Result<String, String>> {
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

/// Reads a byte of a script that is not Unicode. Code page 437 has its Spanish letters below 0xC0
/// and Windows-1252 has them above, so a script from either reads rightly.
fn spanish_letter(byte: u8) -> char {
    if byte < 0xC0 { charset::to_char(byte) } else { byte.into() }
}

fn clean_line(line: &str) -> Result<String, String> {
    if line.chars().count() > MAX_LINE {
        return Err(format!("it is over the limit of {MAX_LINE} characters"));
    }
    Ok(line.trim_end_matches(char::from(END_OF_FILE)).nfc().collect())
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
            let mut script = Script::new(io::Cursor::new(bytes.to_vec()));
            let mut lines = Vec::new();
            while !script.ended {
                lines.extend(script.advance(START_UP).unwrap().then(|| script.line()));
            }
            assert_eq!(lines, ["José", "", "12"], "{bytes:?}");
        }
    }

    #[test]
    fn an_endless_line_is_refused() {
        let first = script_lines(io::BufReader::new(io::repeat(b'7'))).next();
        assert!(first.unwrap().unwrap_err().contains("150000"));
    }
}
