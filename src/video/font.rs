//! Code page 437, and its shapes from font8x8.

use font8x8::{
    BASIC_FONTS, BLOCK_FONTS, BOX_FONTS, GREEK_FONTS, LATIN_FONTS, MISC_FONTS, UnicodeFonts,
};
use std::sync::LazyLock;

/// Rows from the top; bit 0 is the leftmost pixel.
pub type Glyph = [u8; 8];

static GLYPHS: LazyLock<Vec<Glyph>> = LazyLock::new(|| {
    let sets: [&dyn UnicodeFonts; 6] =
        [&BASIC_FONTS, &LATIN_FONTS, &BOX_FONTS, &BLOCK_FONTS, &GREEK_FONTS, &MISC_FONTS];
    let find = |c: char| sets.iter().find_map(|set| set.get(c));
    (0..=255)
        .map(crate::charset::to_char)
        .map(|c| find(c).or(find('?')).unwrap_or_default())
        .collect()
});

pub fn glyph(code: u8) -> Glyph {
    GLYPHS[usize::from(code)]
}
