//! The few changes that a copy of the user's source needs. Every line keeps its number.

use super::units::SYSTEM;
use crate::pascal::compiler::code_in_source;
use crate::pascal::text::scanner::{Kind, Piece, pieces};
use retrobgi::charset::CodePage;

/// Starts the message of a compile error that only a full emulator avoids.
pub const NEEDS_EMULATOR: &str = "needs-emulator";

#[derive(Default)]
pub struct Adapted {
    /// In a code page, so that a character is a byte.
    pub code: Vec<u8>,
    /// The names in its `uses` clauses.
    pub units: Vec<String>,
}

/// `include` is given the name in each `{$I name}`, and returns the name of that file's copy.
pub fn adapt(
    source: &str,
    page: CodePage,
    mut include: impl FnMut(&str) -> Option<String>,
) -> Adapted {
    let pieces: Vec<Piece> = pieces(source).collect();
    let lower_case = source.to_lowercase();
    let links_bgi =
        ["registerbgi", "driverproc", "fontproc"].iter().any(|name| lower_case.contains(name));

    let mut adapted = Adapted::default();
    let mut context = Context { links_bgi, ..Context::default() };
    for (index, piece) in pieces.iter().enumerate() {
        let replacement = if piece.kind == Kind::Word {
            context.replace_word(&piece.text.to_lowercase(), code_after(&pieces[index + 1..]))
        } else {
            replace_directive(piece, &mut include)
        };
        encode(replacement.as_deref().unwrap_or(piece.text), piece.kind, page, &mut adapted.code);

        if context.is_in_uses && piece.kind == Kind::Word {
            adapted.units.push(piece.text.to_lowercase());
        }
        if is_code(piece) {
            context.pass(piece);
        }
    }
    adapted
}

fn is_code(piece: &Piece) -> bool {
    !matches!(piece.kind, Kind::Blank | Kind::Directive)
}

/// The first two pieces of code, or empty ones past the end.
fn code_after<'a>(pieces: &[Piece<'a>]) -> [&'a str; 2] {
    let mut code = pieces.iter().filter(|piece| is_code(piece));
    [(); 2].map(|()| code.next().map_or("", |piece| piece.text))
}

/// What came before a piece, as far as that bears on what it means.
#[derive(Default)]
struct Context {
    /// The previous piece of code, in lower case.
    previous: String,
    is_in_uses: bool,
    is_in_declarations: bool,
    /// Whether the source links a driver or a font in.
    links_bgi: bool,
}

impl Context {
    fn pass(&mut self, piece: &Piece) {
        self.previous = piece.text.to_lowercase();
        match self.previous.as_str() {
            "uses" => self.is_in_uses = true,
            ";" => self.is_in_uses = false,
            "const" | "type" | "var" => self.is_in_declarations = true,
            "begin" => self.is_in_declarations = false,
            _ => {}
        }
    }

    fn replace_word(&self, word: &str, [next, after_next]: [&str; 2]) -> Option<String> {
        let follows_heading = self.previous == ";";
        let is_call = next == "(" && !matches!(&*self.previous, "." | "function" | "procedure");
        let refusal = |what: &str| format!("{{$FATAL {NEEDS_EMULATOR} {what}}}");

        Some(match word {
            "asm" => refusal("16-bit assembler"),
            "inline" if next == "(" => refusal("inline machine code"),
            "interrupt" if follows_heading && next == ";" => refusal("an interrupt procedure"),
            "absolute" if self.is_in_declarations && after_next == ":" => {
                refusal("a fixed address")
            }
            "ptr" if is_call && after_next.starts_with('$') => refusal("a fixed address"),

            // A linked-in driver or font is a procedure that is never called.
            "external" if follows_heading && self.links_bgi => "begin end".into(),
            "external" if follows_heading && next == ";" => refusal("a 16-bit object file"),

            // Our Round is a function, which a constant cannot call.
            "round" if is_call && self.is_in_declarations => "System.Round".into(),

            // The compiler loads our System into a program by itself, but not into a unit.
            "uses" if self.previous == "interface" => format!("uses {SYSTEM},"),
            "interface" if !next.eq_ignore_ascii_case("uses") => {
                format!("interface uses {SYSTEM};")
            }
            _ => return None,
        })
    }
}

fn replace_directive(
    piece: &Piece,
    include: impl FnOnce(&str) -> Option<String>,
) -> Option<String> {
    let (name, argument) = piece.directive()?;
    match name.as_str() {
        "I" | "INCLUDE" => Some(format!("{{$I {}}}", include(argument.trim_matches('\''))?)),
        // DOS's memory sizes would overflow at once with today's wider stack frames.
        "M" | "L" | "O" | "C" => Some("\n".repeat(piece.text.matches('\n').count()) + " "),
        _ => None,
    }
}

fn encode(text: &str, kind: Kind, page: CodePage, code: &mut Vec<u8>) {
    const ENDS_LINE_OR_FILE: [u8; 3] = [b'\n', b'\r', 0x1A];
    for c in text.chars() {
        let byte = code_in_source(c, page);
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
        retrobgi::charset::decode(
            adapt(source, CodePage::Dos437, |name| Some(name.to_lowercase())).code,
        )
    }

    #[test]
    fn comments_and_strings_are_not_code() {
        assert_eq!(adapted("{asm} s := 'asm {$M 1}ñ→';"), "      s := 'asm {$M 1}ñ'#26'';");
        assert_eq!(
            adapt("(* uses a; *) uses B, c; var d", CodePage::Dos437, |_| None).units,
            ["b", "c"]
        );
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
            let code = adapt(&source, CodePage::Dos437, |_| None).code;
            prop_assert_eq!(code.iter().filter(|&&byte| byte == b'\n').count(), source.matches('\n').count());
        }
    }
}
