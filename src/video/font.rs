//! Code page 437, and its shapes from font8x8.

use font8x8::{
    BASIC_FONTS, BLOCK_FONTS, BOX_FONTS, GREEK_FONTS, LATIN_FONTS, MISC_FONTS, UnicodeFonts,
};
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;

const CODE_PAGE: [&str; 4] = [
    "\0☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼ !\"#$%&'()*+,-./0123456789:;<=>?",
    "@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~⌂",
    "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐",
    "└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}",
];

static CHARS: LazyLock<Vec<char>> = LazyLock::new(|| CODE_PAGE.concat().chars().collect());

/// Rows from the top; bit 0 is the leftmost pixel.
pub type Glyph = [u8; 8];

static GLYPHS: LazyLock<Vec<Glyph>> = LazyLock::new(|| {
    let sets: [&dyn UnicodeFonts; 6] =
        [&BASIC_FONTS, &LATIN_FONTS, &BOX_FONTS, &BLOCK_FONTS, &GREEK_FONTS, &MISC_FONTS];
    let find = |c: char| sets.iter().find_map(|set| set.get(c));
    CHARS.iter().map(|&c| find(c).or(find('?')).unwrap_or_default()).collect()
});

pub fn glyph(code: u8) -> Glyph {
    GLYPHS[usize::from(code)]
}

pub fn to_char(code: u8) -> char {
    CHARS[usize::from(code)]
}

/// A letter that the code page lacks loses its accent (Á is A); anything else becomes `?`.
pub fn to_code(c: char) -> u8 {
    match c {
        ' '..='~' => c as u8,
        _ if c.is_control() => b'?',
        _ => match CHARS.iter().position(|&known| known == c) {
            Some(code) => code as u8,
            None => c.nfd().next().filter(char::is_ascii_alphabetic).map_or(b'?', |c| c as u8),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_but_nul_survives_unicode() {
        assert!((1..=255).all(|code| to_code(to_char(code)) == code));
        assert_eq!(['ñ', '═', 'Á', 'Ж', '\x1b'].map(to_code), [164, 205, b'A', b'?', b'?']);
    }

    #[test]
    fn a_shape_that_font8x8_lacks_is_a_question_mark() {
        assert_eq!(glyph(to_code('☺')), glyph(b'?'));
    }
}
