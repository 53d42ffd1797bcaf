//! Tells Russian words among the signs that code page 437 makes of them. It only ever advises.

use super::alphabet::Alphabet;
use retrobgi::charset::CodePage;

const LEAST_LETTERS: usize = 3;
const VOWELS: &str = "аеёиоуыэюя";

/// The alphabet in which most runs of signs in these strings are words, and one of those.
pub fn likely_alphabet(strings: &[&str]) -> Option<(Alphabet, String)> {
    let runs = strings
        .iter()
        .flat_map(|text| text.split(|c: char| c.is_ascii() && !c.is_ascii_alphabetic()));
    let runs: Vec<Vec<u8>> = runs
        .filter(|run| !run.is_ascii())
        .filter_map(|run| run.chars().map(|c| CodePage::Dos437.code_of(c)).collect())
        .collect();

    let readings = [Alphabet::Windows1251, Alphabet::Dos866].map(|alphabet| {
        let read = runs
            .iter()
            .map(|run| run.iter().map(|&code| alphabet.character(code)).collect::<String>());
        (alphabet, read.filter(|word| is_word(word, alphabet)).collect::<Vec<_>>())
    });
    let (alphabet, words) = readings.into_iter().max_by_key(|(_, words)| words.len())?;
    Some((alphabet, words.into_iter().next()?))
}

fn is_word(word: &str, alphabet: Alphabet) -> bool {
    let letters: Vec<char> = word.to_lowercase().chars().collect();
    let vowels = letters.iter().filter(|&&letter| VOWELS.contains(letter)).count();
    let is_cyrillic = letters.iter().all(|letter| matches!(letter, 'а'..='я' | 'ё'));
    let is_ornament = letters.windows(3).any(|three| three[0] == three[1] && three[1] == three[2]);

    // The capitals of Windows have the codes of a frame's pieces.
    let may_be_capitals = alphabet == Alphabet::Dos866;
    let has_usual_case = word.chars().skip(1).all(char::is_lowercase)
        || may_be_capitals && word.chars().all(char::is_uppercase);

    letters.len() >= LEAST_LETTERS
        && (1..letters.len()).contains(&vowels)
        && is_cyrillic
        && has_usual_case
        && !is_ornament
}

#[cfg(test)]
mod tests {
    use super::*;

    fn advice(bytes: &[u8]) -> Option<(&'static str, String)> {
        let text: String = bytes.iter().map(|&code| CodePage::Dos437.to_char(code)).collect();
        likely_alphabet(&[&text]).map(|(alphabet, word)| (alphabet.number(), word))
    }

    #[test]
    fn russian_words_are_told_from_frames_and_accents() {
        assert_eq!(advice(b"'\x8F\xE0\xA8\xA2\xA5\xE2!'"), Some(("866", "Привет".into())));
        assert_eq!(advice(b"'\xCF\xF0\xE8\xE2\xE5\xF2!'"), Some(("1251", "Привет".into())));
        for other in ["└─┴─┘", "╔════╗", "áéíóú äëïöü", "canción añadida", "░▒▓█"]
        {
            assert!(likely_alphabet(&[other]).is_none(), "{other}");
        }
    }
}
