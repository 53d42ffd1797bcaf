//! DOS's names and wildcards.

use std::fmt;
use unicode_normalization::UnicodeNormalization;

/// A drive's letter, in capitals.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Drive(pub u8);

impl Drive {
    /// The one whose root really is the folder that the program starts in.
    pub const C: Self = Self(b'C');
}

/// A name with its drive and all its folders.
#[derive(Clone)]
pub struct FullName {
    pub drive: Drive,
    pub parts: Vec<String>,
}

/// In capitals, as in `C:\GAMES\A.DAT`.
impl fmt::Display for FullName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:\\{}", char::from(self.drive.0), capitals(&self.parts.join("\\")))
    }
}

/// A name as a program gives it.
pub struct DosPath {
    pub drive: Option<Drive>,
    pub is_rooted: bool,
    pub parts: Vec<String>,
}

impl DosPath {
    pub fn parse(name: &str) -> Self {
        let name = name.trim();
        let (drive, name) = match name.as_bytes() {
            [letter, b':', ..] if letter.is_ascii_alphabetic() => {
                (Some(Drive(letter.to_ascii_uppercase())), &name[2..])
            }
            _ => (None, name),
        };

        // A dot at the end only says that there is no extension.
        let tidy = |part: &str| {
            if part == ".." { part.into() } else { part.trim_end_matches(['.', ' ']).to_owned() }
        };
        let parts = name.split(['\\', '/']).map(tidy).filter(|part| !part.is_empty()).collect();
        Self { drive, is_rooted: name.starts_with(['\\', '/']), parts }
    }
}

fn split_extension(name: &str) -> (&str, &str) {
    if name.starts_with('.') { (name, "") } else { name.rsplit_once('.').unwrap_or((name, "")) }
}

/// The one spelling of all that mean the same name, in any letter case and either Unicode form.
pub fn capitals(name: &str) -> String {
    if name.is_ascii() {
        return name.to_ascii_uppercase();
    }
    let capital =
        |c: char| if c.to_uppercase().len() == 1 { c.to_uppercase().next() } else { Some(c) };
    name.nfc().filter_map(capital).collect()
}

/// As a search shows it: with eight letters at most and three after the dot. Accented letters keep
/// their case, since a code page may lack their capitals.
pub fn short_name(name: &str) -> String {
    let name: String = name.nfc().collect();
    let (stem, extension) = split_extension(&name);
    let dot = if extension.is_empty() { "" } else { "." };
    format!("{stem:.8}{dot}{extension:.3}").to_ascii_uppercase()
}

/// `?` is any one character or none, and `*` all that is left of the stem or the extension.
pub fn matches_wildcards(pattern: &str, name: &str) -> bool {
    let part_matches = |pattern: &str, part: &str, length: usize| {
        let mut wanted = pattern.chars();
        let mut found = part.chars();
        for _ in 0..length {
            match (wanted.next(), found.next()) {
                (Some('*'), _) => return true,
                (Some('?'), _) | (None, None) => {}
                (Some(a), Some(b)) if a == b => {}
                _ => return false,
            }
        }
        true
    };

    let [pattern, name] = [pattern, name].map(capitals);
    let (stem_pattern, extension_pattern) = split_extension(&pattern);
    let (stem, extension) = split_extension(&name);
    part_matches(stem_pattern, stem, 8) && part_matches(extension_pattern, extension, 3)
}
