//! The few changes that a copy of the user's source needs. Every line keeps its number.

use super::scanner::{Kind, Piece, pieces};
use super::units::SYSTEM;
use retrobgi::charset;
use unicode_normalization::UnicodeNormalization;

/// Starts the message of a compile error that only a full emulator avoids.
pub const NEEDS_EMULATOR: &str = "needs-emulator";

#[derive(Default)]
pub struct Adapted {
    /// In code page 437, so that a character is a byte.
    pub code: Vec<u8>,
    /// The names in its `uses` clauses.
    pub units: Vec<String>,
}

/// `include` is given the name in each `{$I name}`, and returns the name of that file's copy.
pub fn adapt(source: &str, mut include: impl FnMut(&str) -> Option<String>) -> Adapted {
    let source: String = source.nfc().collect();
    let all = pieces(&source);
    let is_code = |piece: &&Piece| !matches!(piece.kind, Kind::Blank | Kind::Directive);
    let lower_case = source.to_lowercase();
    let links_bgi =
        ["registerbgi", "driverproc", "fontproc"].iter().any(|n| lower_case.contains(n));
    let (mut adapted, mut previous) = (Adapted::default(), "");
    let (mut in_uses, mut in_declarations, mut awaits_uses) = (false, false, false);
    for (index, piece) in all.iter().enumerate() {
        let mut following = all[index + 1..].iter().filter(is_code);
        let mut next = || following.next().map_or("", |piece| piece.text);
        let word = if piece.kind == Kind::Word { piece.text.to_lowercase() } else { String::new() };
        let is_own_name =
            [".", "function", "procedure"].iter().any(|w| w.eq_ignore_ascii_case(previous));
        let refuse = |what: &str| format!("{{$FATAL {NEEDS_EMULATOR} {what}}}");
        let replacement = match word.as_str() {
            "asm" => Some(refuse("16-bit assembler")),
            "inline" if next() == "(" => Some(refuse("inline machine code")),
            "interrupt" if previous == ";" && next() == ";" => {
                Some(refuse("an interrupt procedure"))
            }
            "absolute" if in_declarations && [next(), next()][1] == ":" => {
                Some(refuse("a fixed address"))
            }
            "ptr" if !is_own_name && next() == "(" && next().starts_with('$') => {
                Some(refuse("a fixed address"))
            }
            // A linked-in driver or font is a procedure that is never called.
            "external" if previous == ";" && links_bgi => Some("begin end".into()),
            "external" if previous == ";" && next() == ";" => Some(refuse("a 16-bit object file")),
            // Our Round is a function, which a constant cannot call.
            "round" if in_declarations && !is_own_name && next() == "(" => {
                Some("System.Round".into())
            }
            // The compiler loads our System into a program by itself, but not into a unit.
            "interface" if next().eq_ignore_ascii_case("uses") => {
                awaits_uses = true;
                None
            }
            "interface" => Some(format!("interface uses {SYSTEM};")),
            "uses" if std::mem::take(&mut awaits_uses) => Some(format!("uses {SYSTEM},")),
            _ => piece.directive().and_then(|(name, argument)| match name.as_str() {
                "I" | "INCLUDE" => {
                    include(argument.trim_matches('\'')).map(|copy| format!("{{$I {copy}}}"))
                }
                // DOS's memory sizes would overflow at once with today's wider stack frames.
                "M" | "L" | "O" | "C" => Some("\n".repeat(piece.text.matches('\n').count()) + " "),
                _ => None,
            }),
        };
        encode(replacement.as_deref().unwrap_or(piece.text), piece.kind, &mut adapted.code);
        if in_uses && piece.kind == Kind::Word {
            adapted.units.push(word.clone());
        }
        in_uses = word == "uses" || in_uses && !piece.is(";");
        in_declarations =
            ["const", "type", "var"].contains(&word.as_str()) || in_declarations && word != "begin";
        if is_code(&piece) {
            previous = piece.text;
        }
    }
    adapted
}

fn encode(text: &str, kind: Kind, code: &mut Vec<u8>) {
    const ENDS_LINE_OR_FILE: [u8; 3] = [b'\n', b'\r', 0x1A];
    for c in text.chars() {
        let byte = if c.is_ascii() { c as u8 } else { charset::to_code(c) };
        match (kind, c != '\n' && ENDS_LINE_OR_FILE.contains(&byte)) {
            (Kind::Text, true) => code.extend(format!("'#{byte}'").bytes()),
            (Kind::Blank, _) if c != '\n' => code.push(b' '),
            (_, true) => code.push(b'?'),
            _ => code.push(byte),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded_cases;
    use proptest::prelude::*;

    fn adapted(source: &str) -> String {
        charset::decode(adapt(source, |name| Some(name.to_lowercase())).code)
    }

    #[test]
    fn comments_and_strings_are_not_code() {
        assert_eq!(adapted("{asm} s := 'asm {$M 1}ñ→';"), "      s := 'asm {$M 1}ñ'#26'';");
        assert_eq!(adapt("(* uses a; *) uses B, c; var d", |_| None).units, ["b", "c"]);
    }

    #[test]
    fn only_a_constants_round_is_the_compilers() {
        let source = "const a = Round(1.2); function Round(x: Real): Word; begin b := Round(a)";
        assert_eq!(adapted(source), source.replacen("Round", "System.Round", 1));
    }

    proptest! {
        #![proptest_config(seeded_cases(500))]

        #[test]
        fn every_line_keeps_its_number(source in r"(\{|\}|\(\*|\*\)|'|\$M |\n|//|ñ|◙|asm| |;|interface|uses){0,30}") {
            let code = adapt(&source, |_| None).code;
            prop_assert_eq!(code.iter().filter(|&&byte| byte == b'\n').count(), source.matches('\n').count());
        }
    }
}
