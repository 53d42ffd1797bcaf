//! A batch run: the program is a filter, whose keyboard is one stream and whose Output is another.

use retrobgi::Stop;
use retrobgi::charset::CodePage;
use std::collections::{BTreeSet, VecDeque};

const ENTER: u8 = b'\r';
/// `while KeyPressed do ReadKey` would never end, so after so many Enters that nobody sent,
/// KeyPressed is false once.
const MAX_MADE_UP_KEYS: u32 = 1000;

/// The two streams, which a front end lends.
pub trait Streams {
    /// The input's next line with its end, or a piece of a long one. It is empty at the end.
    fn read(&mut self) -> Result<Vec<u8>, Stop>;
    fn write(&mut self, text: &str) -> Result<(), Stop>;
    /// Waits until all that was written has gone out.
    fn flush(&mut self) -> Result<(), Stop>;
}

pub struct Batch {
    streams: Box<dyn Streams>,
    page: CodePage,
    unread: VecDeque<u8>,
    made_up_keys: u32,
    /// A carriage return is held back until it is known whether it is half of a line's end.
    has_held_return: bool,
    /// The characters beyond ASCII that the input has had.
    pub letters: BTreeSet<char>,
}

impl Batch {
    pub fn new(streams: Box<dyn Streams>, page: CodePage) -> Self {
        Self {
            streams,
            page,
            unread: VecDeque::new(),
            made_up_keys: 0,
            has_held_return: false,
            letters: BTreeSet::new(),
        }
    }

    /// Up to `count` bytes, from one line only.
    pub fn read(&mut self, count: usize) -> Result<Vec<u8>, Stop> {
        if self.unread.is_empty() {
            let line = self.streams.read()?;
            self.unread = self.in_page(line).into();
        }
        Ok(self.unread.drain(..count.min(self.unread.len())).collect())
    }

    pub fn has_key(&mut self) -> bool {
        let is_draining = self.made_up_keys >= MAX_MADE_UP_KEYS;
        if is_draining {
            self.made_up_keys = 0;
        }
        !is_draining
    }

    /// A line's end is Enter, and so is all after the input's end.
    pub fn read_key(&mut self) -> Result<u8, Stop> {
        let Some(code) = self.read(1)?.pop() else {
            self.made_up_keys = self.made_up_keys.saturating_add(1);
            return Ok(ENTER);
        };
        if code == ENTER {
            self.unread.pop_front_if(|next| *next == b'\n');
        }
        Ok(if code == b'\n' { ENTER } else { code })
    }

    pub fn write(&mut self, codes: &[u8]) -> Result<(), Stop> {
        let mut text = String::new();
        for &code in codes {
            let was_held = std::mem::replace(&mut self.has_held_return, code == b'\r');
            if was_held && code != b'\n' {
                text.push('\r');
            }
            match code {
                b'\r' => {}
                // These lay text out. The other low codes are the screen's signs, such as ♥.
                0x07..=0x0A | 0x0C => text.push(code.into()),
                _ => text.push(self.page.to_char(code)),
            }
        }
        self.streams.write(&text)
    }

    pub fn finish(&mut self) -> Result<(), Stop> {
        if self.has_held_return {
            self.streams.write("\r")?;
        }
        self.streams.flush()
    }

    /// A line that is not UTF-8 is in the code page already.
    fn in_page(&mut self, line: Vec<u8>) -> Vec<u8> {
        let Ok(text) = str::from_utf8(&line) else { return line };
        let code = |c: char| {
            if c.is_ascii() {
                return c as u8;
            }
            self.letters.insert(c);
            self.page.to_code(c)
        };
        unicode_normalization::UnicodeNormalization::nfc(text).map(code).collect()
    }
}
