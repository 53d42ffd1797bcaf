//! Sees that a source's strings are unlikely to be in code page 437: another alphabet makes more
//! words of them. This only ever advises.

use super::alphabet::Alphabet;
use retrobgi::charset::CodePage;

/// So many runs of letters are enough to judge by.
const MAX_RUNS: usize = 2000;
const MAX_WORD_LENGTH: usize = 40;

pub struct Doubt {
    /// One of the words, as page 437 shows it.
    pub word: String,
    /// Each likely alphabet, with a word that only it and its like make.
    pub readings: Vec<(Alphabet, String)>,
}

/// `strings` have been read in page 437.
pub fn doubt_about(strings: &[&str]) -> Option<Doubt> {
    // A letter that stands alone, with no words around it, is a game's piece.
    let has_words = |text: &&&str| text.chars().filter(|c| c.is_alphabetic()).count() > 2;
    let runs = strings.iter().filter(has_words).flat_map(|text| text.split(is_between_words));
    let runs = runs.map(without_frame).filter(|run| !run.is_ascii()).take(MAX_RUNS);
    let (usual, odd): (Vec<&str>, Vec<&str>) = runs.partition(|run| is_usual(run));

    let words =
        |runs: &[&str], alphabet| runs.iter().filter_map(|run| word_in(alphabet, run)).count();
    let scores = Alphabet::ALL.map(|alphabet| words(&usual, alphabet) + words(&odd, alphabet));
    let best = scores.into_iter().max().filter(|&best| best > usual.len())?;

    let likely = Alphabet::ALL.into_iter().zip(scores).filter(|&(_, score)| score == best);
    let samples: Vec<_> = likely
        .filter(|&(alphabet, _)| alphabet != Alphabet::Dos437)
        .filter_map(|(alphabet, _)| {
            odd.iter().find_map(|&run| Some((run, (alphabet, word_in(alphabet, run)?))))
        })
        .collect();
    let word = samples.first()?.0.into();
    Some(Doubt { word, readings: samples.into_iter().map(|(_, reading)| reading).collect() })
}

fn is_between_words(c: char) -> bool {
    c.is_ascii() && !c.is_ascii_alphabetic()
}

fn is_piece_of_frame(c: char) -> bool {
    ('\u{2500}'..='\u{259f}').contains(&c)
}

/// Straight lines and blocks often touch a word, and units have their signs.
fn without_frame(run: &str) -> &str {
    let run = run.trim_matches(|c| "─│═║░▒▓█▄▌▐▀".contains(c));
    let bare = run.trim_matches(|c| "°²±√■".contains(c));
    if bare.is_ascii() { bare } else { run }
}

/// Whether someone who wrote in page 437 may well have meant this as a word.
fn is_usual(run: &str) -> bool {
    let is_latin = |c: char| c.is_alphabetic() && c <= 'ÿ' || "¿¡«»".contains(c);
    let is_all_spanish = run.chars().all(|c| "áéíóúüñÑÉ¿¡ªº".contains(c));

    // Windows has á there, which follows a consonant as a rule.
    let mut before_sharp_s = run.match_indices('ß').map(|(at, _)| &run[..at]);
    let is_german = before_sharp_s.all(|start| start.ends_with(|c| "aeiouäöüAEIOUÄÖÜ".contains(c)));

    let has_plain_letter = run.contains(|c: char| c.is_ascii()) || ["à", "è"].contains(&run);
    is_all_spanish || run.chars().all(is_latin) && has_plain_letter && is_german
}

/// What the codes of `run` are in another alphabet, if that is a word.
fn word_in(alphabet: Alphabet, run: &str) -> Option<String> {
    let shown: Vec<char> = run.chars().take(MAX_WORD_LENGTH + 1).collect();
    let codes = shown.iter().filter_map(|&c| CodePage::Dos437.code_of(c));
    let reading: String = codes.map(|code| alphabet.character(code)).collect();
    let word = reading.trim_matches(|c| "¿¡«»".contains(c));
    let letters: Vec<char> = word.to_lowercase().chars().collect();

    let is_frame = shown.windows(2).any(|pair| pair.iter().all(|&c| is_piece_of_frame(c)))
        || shown.last().is_some_and(|&c| is_piece_of_frame(c))
        || run.replace(is_piece_of_frame, "").is_ascii() && run.contains(['─', '│', '═', '║']);
    let is_ornament = letters.windows(3).any(|three| three[0] == three[1] && three[1] == three[2]);
    let has_usual_case = word.chars().skip(1).all(char::is_lowercase)
        || word.chars().all(char::is_uppercase) && !run.starts_with(is_piece_of_frame);

    let is_latin = letters.iter().all(|&c| c.is_alphabetic() && matches!(c, 'a'..='z' | 'ß'..='ž'))
        && match letters[..] {
            [only] => "éàè".contains(only),
            [_, _] => word.contains(['á', 'é', 'í']),
            _ => word.contains(|c: char| c.is_ascii()),
        };
    let is_cyrillic = letters.len() > 2
        && letters.iter().all(|c| matches!(c, 'а'..='ґ'))
        && letters.iter().any(|&c| "аеёиоуыэюяії".contains(c));

    let is_word = (is_latin || is_cyrillic) && has_usual_case && !is_ornament && !is_frame;
    (is_word && shown.len() <= MAX_WORD_LENGTH).then_some(reading)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is suggested for `text` when it was saved in `alphabet`.
    fn advice(text: &str, alphabet: Alphabet) -> Vec<(&'static str, String)> {
        let code = |c: char| (0..=255).rfind(|&code| alphabet.character(code) == c).unwrap();
        let shown: String = text.chars().map(|c| CodePage::Dos437.to_char(code(c))).collect();
        let readings = doubt_about(&[&shown]).map(|doubt| doubt.readings).unwrap_or_default();
        readings.into_iter().map(|(alphabet, word)| (alphabet.number(), word)).collect()
    }

    #[test]
    fn the_alphabet_that_a_text_was_saved_in_is_named_with_a_word() {
        for (text, alphabet, word) in [
            ("Escribe un número: ", Alphabet::Windows1252, "número"),
            ("Uno más", Alphabet::Windows1252, "más"),
            ("¿Otra vez?", Alphabet::Windows1252, "¿Otra"),
            ("O dobro é ", Alphabet::Windows1252, "é"),
            ("Größe", Alphabet::Windows1252, "Größe"),
            ("Привет, мир!", Alphabet::Windows1251, "Привет"),
            ("Скільки днів", Alphabet::Windows1251, "Скільки"),
            ("Привет, мир!", Alphabet::Dos866, "Привет"),
            ("║КОНЕЦ ИГРЫ║", Alphabet::Dos866, "КОНЕЦ"),
            ("A opção não existe", Alphabet::Dos850, "opção"),
            ("Błąd: wyjście, książka, też", Alphabet::Dos852, "książka"),
        ] {
            let expected = (alphabet.number(), word.to_string());
            assert!(
                advice(text, alphabet).contains(&expected),
                "{text}: {:?}",
                advice(text, alphabet)
            );
        }
    }

    #[test]
    fn frames_signs_and_the_letters_of_page_437_raise_no_doubt() {
        for text in [
            "└─┴─┘ ╔════╗ ░▒▓█ ╠═╬═╣",
            "║Nombre║Edad║ │N│S│ ┌MENU┐ ─┤ A ├─ ═MENU═ N─S",
            "¿Qué año? ¡Adiós! OPCIóN AñO 1º",
            "áíóú áéíóúñÑ",
            "Straße Größe çà où",
            "Bienvenue à bord",
            "α",
            "21°C 3 cm² 2πr ±x √x Σ",
        ] {
            assert_eq!(advice(text, Alphabet::Dos437), [], "{text}");
        }
    }
}
