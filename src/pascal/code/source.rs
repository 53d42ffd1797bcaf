//! How compiled code refers to its source: places and names.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FileId(pub u16);

#[derive(Clone, Copy, Debug, Default)]
pub struct Position {
    pub file: FileId,
    pub line: u32,
    /// In bytes of the file's text.
    pub offset: u32,
}

/// A stretch of one file.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub start: Position,
    /// The offset just after it.
    pub end: u32,
}

/// An identifier. It keeps its spelling, but letter case does not count.
#[derive(Clone, Eq)]
pub struct Name(Rc<str>);

impl Name {
    /// Only so many characters of a name count.
    const SIGNIFICANT: usize = 63;

    pub fn new(spelling: &str) -> Self {
        Self(spelling[..spelling.floor_char_boundary(Self::SIGNIFICANT)].into())
    }

    pub fn is(&self, word: &str) -> bool {
        self.0.eq_ignore_ascii_case(word)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.is(&other.0)
    }
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let mut lower_case = [0; Self::SIGNIFICANT];
        let lower_case = &mut lower_case[..self.0.len()];
        lower_case.copy_from_slice(self.0.as_bytes());
        lower_case.make_ascii_lowercase();
        state.write(lower_case);
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}
