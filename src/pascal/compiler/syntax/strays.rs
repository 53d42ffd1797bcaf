//! What to say of a character that is no Pascal: most often it is another language's, a word
//! processor's, or another alphabet's.

use crate::language::{Message, sentence};
use unicode_normalization::UnicodeNormalization;

/// A longer sign comes before one that it starts with.
const SIGNS: [(&str, &str); 19] = [
    ("!=", "<>"),
    ("!", "not"),
    ("&&", "and"),
    ("&", "and"),
    ("||", "or"),
    ("|", "or"),
    ("%", "mod"),
    ("~", "not"),
    ("≠", "<>"),
    ("≤", "<="),
    ("≥", ">="),
    ("×", "*"),
    ("·", "*"),
    ("∗", "*"),
    ("÷", "/"),
    ("…", ".."),
    ("←", ":="),
    ("↑", "^"),
    ("ˆ", "^"),
];
const DASHES: &str = "‐‑‒–—―−";
pub const CURLY_QUOTES: [char; 9] = ['‘', '’', '‚', '′', '´', '`', '“', '”', '„'];

/// Each letter, and the Latin one that it looks like.
const CYRILLIC: &str = "АAВBЕEКKМMНHОOРPСCТTХXУYІIЅSЈJаaеeоoрpсcуyхxіiѕsјjкk";
const GREEK: &str = "ΑAΒBΕEΖZΗHΙIΚKΜMΝNΟOΡPΤTΥYΧXοoνvιi";

pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{7f}'..='\u{9f}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

fn latin_twin(pairs: &str, letter: char) -> Option<char> {
    pairs.chars().skip_while(|&c| c != letter).nth(1)
}

/// `rest` is the source from `stray` on.
pub fn advice(stray: char, rest: &str) -> Message {
    if let Some((sign, pascal)) = SIGNS.iter().find(|(sign, _)| rest.starts_with(sign)) {
        return sentence!(WrittenAs, sign, pascal);
    }
    if let Some(twin) = latin_twin(CYRILLIC, stray) {
        return sentence!(LookAlike, stray, sentence!(Cyrillic), twin);
    }
    if let Some(twin) = latin_twin(GREEK, stray) {
        return sentence!(LookAlike, stray, sentence!(Greek), twin);
    }

    // This takes off accents, and the width of East Asian forms.
    let plain: String = stray.nfkd().filter(char::is_ascii_graphic).collect();
    match stray {
        '"' | '«' | '»' => sentence!(OtherQuote, stray),
        _ if CURLY_QUOTES.contains(&stray) => sentence!(OtherQuote, stray),
        _ if DASHES.contains(stray) => sentence!(OtherDash, stray),
        _ if is_invisible(stray) => sentence!(Invisible, format!("U+{:04X}", u32::from(stray))),
        '}' => sentence!(StrayBrace),
        '\u{400}'..='\u{4ff}' => sentence!(OtherAlphabet, stray, sentence!(Cyrillic)),
        '\u{391}'..='\u{3c9}' => sentence!(OtherAlphabet, stray, sentence!(Greek)),
        _ if stray.is_ascii() || plain.is_empty() => sentence!(StrayCharacter, stray),
        _ => sentence!(PlainForm, stray, plain),
    }
}
