//! The shapes of code page 437's characters, in cells of several sizes.

use crate::charset::to_char;
use font8x8::{
    BASIC_FONTS, BLOCK_FONTS, BOX_FONTS, GREEK_FONTS, LATIN_FONTS, MISC_FONTS, UnicodeFonts,
};
use std::sync::LazyLock;

/// The characters that font8x8 lacks or has wrong. A line has one, then its rows in hexadecimal.
const DRAWN_8X8: &str = include_str!("../fonts/cells-8x8.txt");

static GLYPHS_8X8: LazyLock<Vec<[u8; 8]>> = LazyLock::new(|| {
    let sets: [&dyn UnicodeFonts; 6] =
        [&BASIC_FONTS, &LATIN_FONTS, &BOX_FONTS, &BLOCK_FONTS, &GREEK_FONTS, &MISC_FONTS];
    let drawn = |c: char| {
        let rows = DRAWN_8X8.lines().find_map(|line| line.strip_prefix(c))?;
        u64::from_str_radix(rows.trim(), 16).ok().map(u64::to_be_bytes)
    };
    let find = |c: char| drawn(c).or_else(|| sets.iter().find_map(|set| set.get(c)));
    (0..=255).map(|code| find(to_char(code)).unwrap_or_default()).collect()
});

/// A bitmap font, named for its cell. The larger ones are Terminus: see `src/fonts/LICENSES.md`.
#[derive(Clone, Copy)]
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
    pub fn row(self, code: u8, y: usize) -> u16 {
        let table: &[u8] = match self {
            Self::Size8x8 => return GLYPHS_8X8[usize::from(code)][y].into(),
            Self::Size8x14 => include_bytes!("../fonts/cells-8x14.bin"),
            Self::Size8x16 => include_bytes!("../fonts/cells-8x16.bin"),
            Self::Size12x24 => include_bytes!("../fonts/cells-12x24.bin"),
        };
        u16::from_le_bytes(table.as_chunks().0[usize::from(code) * self.size().1 as usize + y])
    }
}

#[cfg(test)]
mod tests {
    use super::{CellFont::*, *};

    #[test]
    fn every_character_has_a_shape_of_its_own_in_every_font() {
        for font in [Size8x8, Size8x14, Size8x16, Size12x24] {
            let shape = |code| (0..font.size().1 as usize).map(move |y| font.row(code, y));
            for code in (1..255).filter(|code| !b" ?".contains(code)) {
                let is_missing = shape(code).eq(shape(b' ')) || shape(code).eq(shape(b'?'));
                assert!(!is_missing, "{} in {:?}", to_char(code), font.size());
            }
        }
    }
}
