//! Which code page a program or a scene is written in, and which one its screen gets.

use super::cyrillic;
use crate::pascal::text::scanner::{Kind, pieces_before_end};
use encoding_rs::{WINDOWS_1251, WINDOWS_1252};
use retrobgi::charset::{self, CodePage};
use std::collections::BTreeSet;
use unicode_normalization::UnicodeNormalization;

/// A note names no more lost characters than this.
const MAX_NAMED: usize = 20;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Alphabet {
    #[default]
    Dos437,
    Dos850,
    Dos852,
    Dos866,
    Windows1251,
    Windows1252,
}

impl Alphabet {
    pub const ALL: [Self; 6] = [
        Self::Dos437,
        Self::Dos850,
        Self::Dos852,
        Self::Dos866,
        Self::Windows1251,
        Self::Windows1252,
    ];

    /// Reads sources in the `chosen` alphabet. With none it finds the one that fits their strings,
    /// which may take a second reading.
    pub fn read_with<T>(
        chosen: Option<Self>,
        mut read: impl FnMut(Self) -> (T, Letters),
    ) -> (T, Letters, Self) {
        let first_try = chosen.unwrap_or_default();
        let (mut sources, mut letters) = read(first_try);
        let alphabet = chosen.unwrap_or_else(|| letters.best_alphabet());
        if alphabet != first_try {
            (sources, letters) = read(alphabet);
        }
        letters.likely.take_if(|_| chosen.is_some() || alphabet != Self::Dos437);
        (sources, letters, alphabet)
    }

    pub fn number(self) -> &'static str {
        match self {
            Self::Dos437 => "437",
            Self::Dos850 => "850",
            Self::Dos852 => "852",
            Self::Dos866 => "866",
            Self::Windows1251 => "1251",
            Self::Windows1252 => "1252",
        }
    }

    pub fn screen(self) -> CodePage {
        match self {
            Self::Dos437 => CodePage::Dos437,
            Self::Dos850 | Self::Windows1252 => CodePage::Dos850,
            Self::Dos852 => CodePage::Dos852,
            Self::Dos866 | Self::Windows1251 => CodePage::Dos866,
        }
    }

    /// A file in Unicode needs no code page, and reads alike in all.
    pub fn decode(self, bytes: Vec<u8>) -> String {
        composed(charset::decode_with(without_stray_tail(bytes), |code| self.character(code)))
    }

    pub(super) fn character(self, code: u8) -> char {
        let windows_page = match self {
            Self::Windows1251 => WINDOWS_1251,
            Self::Windows1252 => WINDOWS_1252,
            _ => return self.screen().to_char(code),
        };
        windows_page.decode_without_bom_handling(&[code]).0.chars().next().unwrap_or('?')
    }
}

/// Editors and old disks left rubbish after a source's end, which must not decide how it is read.
fn without_stray_tail(mut bytes: Vec<u8>) -> Vec<u8> {
    let sound = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    if sound.len() < bytes.len() && !sound.is_ascii() {
        let length: usize = pieces_before_end(sound).map(|piece| piece.text.len()).sum();
        if length < sound.len() {
            bytes.truncate(sound.len());
        }
    }
    bytes
}

/// A Mac may save a letter and its accent as two characters.
fn composed(text: String) -> String {
    if text.is_ascii() { text } else { text.nfc().collect() }
}

/// The characters beyond ASCII in some sources' strings. Those in comments never show.
pub struct Letters {
    all: BTreeSet<char>,
    /// Another alphabet, with a word that they make in it.
    likely: Option<(Alphabet, String)>,
}

impl Letters {
    pub fn in_strings_of<'a>(sources: impl IntoIterator<Item = &'a str>) -> Self {
        let pieces =
            sources.into_iter().filter(|source| !source.is_ascii()).flat_map(pieces_before_end);
        let strings: Vec<&str> =
            pieces.filter(|piece| piece.kind == Kind::Text).map(|piece| piece.text).collect();
        Self {
            all: strings.iter().flat_map(|text| text.chars()).filter(|c| !c.is_ascii()).collect(),
            likely: cyrillic::likely_alphabet(&strings),
        }
    }

    /// The first DOS page that loses the fewest letters, and then the fewest other signs.
    pub fn best_alphabet(&self) -> Alphabet {
        let losses = |alphabet: &Alphabet| {
            let lost = self.lost_in(*alphabet);
            (lost.iter().filter(|c| c.is_alphabetic()).count(), lost.len())
        };
        let pages = [Alphabet::Dos437, Alphabet::Dos850, Alphabet::Dos852, Alphabet::Dos866];
        pages.into_iter().min_by_key(losses).unwrap_or_default()
    }

    /// What the user should know of how they will look.
    pub fn note(&self, alphabet: Alphabet) -> Option<String> {
        let advice = self.likely.as_ref().map(|(likely, word)| {
            format!(
                "the text looks like Russian, as in {word}; --codepage {} shows it so",
                likely.number()
            )
        });
        advice.or_else(|| self.note_on_losses(alphabet))
    }

    pub fn note_on_losses(&self, alphabet: Alphabet) -> Option<String> {
        let lost = self.lost_in(alphabet);
        if lost.is_empty() {
            return None;
        }

        let page = alphabet.screen();
        let change = |&c: &char| format!("{c} as {}", char::from(page.to_code(c)));
        let mut changes: Vec<String> = lost.iter().take(MAX_NAMED).map(change).collect();
        if lost.len() > MAX_NAMED {
            changes.push(format!("and {} more", lost.len() - MAX_NAMED));
        }

        let number = match page {
            CodePage::Dos850 => 850,
            CodePage::Dos852 => 852,
            CodePage::Dos866 => 866,
            _ => 437,
        };
        Some(format!("code page {number} lacks some characters, and shows {}", changes.join(", ")))
    }

    /// The first line of `source` with a string that loses a character.
    pub fn line_of_first_loss(source: &str, alphabet: Alphabet) -> Option<usize> {
        let mut line = 1;
        for piece in pieces_before_end(source) {
            let is_lost = |c: char| !c.is_ascii() && alphabet.screen().code_of(c).is_none();
            if piece.kind == Kind::Text && piece.text.contains(is_lost) {
                return Some(line);
            }
            line += piece.text.matches('\n').count();
        }
        None
    }

    fn lost_in(&self, alphabet: Alphabet) -> Vec<char> {
        self.all.iter().copied().filter(|&c| alphabet.screen().code_of(c).is_none()).collect()
    }
}
