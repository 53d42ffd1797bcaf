//! The shapes of the code pages' characters, in cells of several sizes.

use crate::charset::CodePage;
use font8x8::{
    BASIC_FONTS, BLOCK_FONTS, BOX_FONTS, GREEK_FONTS, LATIN_FONTS, MISC_FONTS, UnicodeFonts,
};
use std::sync::OnceLock;

/// The characters that font8x8 lacks or has wrong. A line has one, then its rows in hexadecimal.
const DRAWN_8X8: &str = include_str!("../fonts/cells-8x8.txt");

/// In the same form, the letters that both of those lack.
const UNSCII_8X8: &str = include_str!("../fonts/cells-8x8-unscii.txt");

static GLYPHS_8X8: [OnceLock<Vec<[u8; 8]>>; CodePage::ALL.len()] =
    [const { OnceLock::new() }; CodePage::ALL.len()];

/// A character, as the fonts know it.
#[derive(Clone, Copy)]
pub struct Letter {
    pub code_page: CodePage,
    pub code: u8,
}

impl Letter {
    /// From whichever page has it, for text outside the PC's screen.
    pub fn of(c: char) -> Self {
        let has_it = |page: &&CodePage| page.code_of(c).is_some();
        let code_page = CodePage::ALL.iter().find(has_it).copied().unwrap_or_default();
        Self { code_page, code: code_page.to_code(c) }
    }

    fn rows_8x8(self) -> [u8; 8] {
        let Self { code_page, code } = self;
        let whole_page = || (0..=255).map(|code| find_8x8(code_page.to_char(code))).collect();
        GLYPHS_8X8[code_page as usize].get_or_init(whole_page)[usize::from(code)]
    }
}

fn find_8x8(c: char) -> [u8; 8] {
    let sets: [&dyn UnicodeFonts; 6] =
        [&BASIC_FONTS, &LATIN_FONTS, &BOX_FONTS, &BLOCK_FONTS, &GREEK_FONTS, &MISC_FONTS];
    let listed_in = |list: &str| {
        let rows = list.lines().find_map(|line| line.strip_prefix(c))?;
        u64::from_str_radix(rows.trim(), 16).ok().map(u64::to_be_bytes)
    };

    listed_in(DRAWN_8X8)
        .or_else(|| sets.iter().find_map(|set| set.get(c)))
        .or_else(|| listed_in(UNSCII_8X8))
        .unwrap_or_default()
}

/// A bitmap font, named for its cell. The larger ones are Terminus: see `src/fonts/LICENSES.md`.
#[derive(Clone, Copy, PartialEq)]
pub enum CellFont {
    Size8x8,
    Size8x14,
    Size8x16,
    Size12x24,
}

impl CellFont {
    /// Of those that an adapter has.
    pub fn of_height(height: i32) -> Option<Self> {
        [Self::Size8x8, Self::Size8x14, Self::Size8x16]
            .into_iter()
            .find(|font| font.size().1 == height)
    }

    pub fn size(self) -> (i32, i32) {
        match self {
            Self::Size8x8 => (8, 8),
            Self::Size8x14 => (8, 14),
            Self::Size8x16 => (8, 16),
            Self::Size12x24 => (12, 24),
        }
    }

    /// Row `y` of a character, counted from the top. Bit 0 is its leftmost pixel.
    pub fn row(self, letter: Letter, y: usize) -> u16 {
        let table: &[u8] = match self {
            Self::Size8x8 => return letter.rows_8x8()[y].into(),
            Self::Size8x14 => include_bytes!("../fonts/cells-8x14.bin"),
            Self::Size8x16 => include_bytes!("../fonts/cells-8x16.bin"),
            Self::Size12x24 => include_bytes!("../fonts/cells-12x24.bin"),
        };
        let number = letter.code_page as usize * 256 + usize::from(letter.code);
        u16::from_le_bytes(table.as_chunks().0[number * self.size().1 as usize + y])
    }
}

#[cfg(test)]
mod tests {
    use super::{CellFont::*, *};

    #[test]
    fn every_character_has_a_shape_of_its_own_in_every_font() {
        for font in [Size8x8, Size8x14, Size8x16, Size12x24] {
            for &code_page in CodePage::ALL {
                let rows = 0..font.size().1 as usize;
                let shape =
                    |code| rows.clone().map(move |y| font.row(Letter { code_page, code }, y));
                for code in (1..255).filter(|code| !b" ?".contains(code)) {
                    let is_missing = shape(code).eq(shape(b' ')) || shape(code).eq(shape(b'?'));
                    assert!(!is_missing, "{} in {:?}", code_page.to_char(code), font.size());
                }
            }
        }
    }
}
