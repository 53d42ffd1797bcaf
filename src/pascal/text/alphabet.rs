//! Which code page a program or a scene is written in, and which one its screen gets.

use super::letters::Letters;
use super::lexer;
use encoding_rs::{WINDOWS_1251, WINDOWS_1252};
use retrobgi::charset::{self, CodePage};
use std::collections::BTreeSet;
use unicode_normalization::UnicodeNormalization;

pub struct Decoded {
    pub text: String,
    /// If not, it was read in the alphabet.
    pub is_unicode: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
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
        let alphabet = chosen.unwrap_or_else(|| Self::best_for(&letters.all));
        if alphabet != first_try {
            (sources, letters) = read(alphabet);
        }
        letters.doubt.take_if(|_| chosen.is_some() || alphabet != Self::Dos437);
        letters.codes.retain(|_| chosen.is_none());
        (sources, letters, alphabet)
    }

    /// The first DOS page that loses the fewest of these letters, and then the fewest other signs.
    pub fn best_for(characters: &BTreeSet<char>) -> Self {
        let losses = |alphabet: &Self| {
            let lost = characters.iter().filter(|&&c| alphabet.screen().code_of(c).is_none());
            (lost.clone().filter(|c| c.is_alphabetic()).count(), lost.count())
        };
        let pages = [Self::Dos437, Self::Dos850, Self::Dos852, Self::Dos866];
        pages.into_iter().min_by_key(losses).unwrap_or_default()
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
    pub fn decode(self, bytes: Vec<u8>) -> Decoded {
        let bytes = without_stray_tail(bytes);
        let is_unicode = charset::is_unicode(&bytes);
        let text = composed(charset::decode_with(bytes, |code| self.character(code)));
        Decoded { text, is_unicode }
    }

    pub fn character(self, code: u8) -> char {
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
        let length: usize = lexer::before_end(sound).map(|lexeme| lexeme.text.len()).sum();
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
