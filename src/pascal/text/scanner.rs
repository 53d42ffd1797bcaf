//! Cuts Pascal source into pieces, all of which together are the source again.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// A name, a keyword or a number.
    Word,
    Text,
    /// White space or a comment.
    Blank,
    Directive,
    Symbol,
}

#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    pub kind: Kind,
    pub text: &'a str,
}

/// Anything that is never closed runs to the end, and is left for the compiler to complain of.
pub fn pieces(mut source: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let first = source.chars().next()?;
        let through = |open: &str, close: &str| {
            source[open.len()..]
                .find(close)
                .map_or(source.len(), |at| open.len() + at + close.len())
        };
        let run = |belongs: fn(char) -> bool| source.find(|c| !belongs(c)).unwrap_or(source.len());
        let comment = |open: &str, close| {
            let is_directive = source[open.len()..].starts_with('$');
            (if is_directive { Kind::Directive } else { Kind::Blank }, through(open, close))
        };
        let (kind, length) = match first {
            '{' => comment("{", "}"),
            '(' if source.starts_with("(*") => comment("(*", "*)"),
            '/' if source.starts_with("//") => (Kind::Blank, through("//", "\n")),
            '\'' => (Kind::Text, source[1..].find(['\'', '\n']).map_or(source.len(), |at| at + 2)),
            _ if first.is_whitespace() => (Kind::Blank, run(char::is_whitespace)),
            _ if is_in_word(first) => (Kind::Word, run(is_in_word)),
            _ => (Kind::Symbol, first.len_utf8()),
        };

        let (text, rest) = source.split_at(length);
        source = rest;
        Some(Piece { kind, text })
    })
}

/// The pieces before a source's end: a Ctrl-Z, or an `end.` that no conditional may leave out.
pub fn pieces_before_end(source: &str) -> impl Iterator<Item = Piece<'_>> {
    let mut open_conditionals = 0;
    let mut is_after_end = false;
    pieces(source).take_while(move |piece| {
        match piece.kind {
            Kind::Blank => return true,
            Kind::Directive => {
                let name = piece.text.trim_start_matches(['{', '(', '*', '$']).to_uppercase();
                open_conditionals += i32::from(name.starts_with("IF"));
                open_conditionals -= i32::from(name.starts_with("ENDIF"));
                return true;
            }
            _ => {}
        }

        let is_final_dot = is_after_end && piece.text == "." && open_conditionals <= 0;
        is_after_end = piece.text.eq_ignore_ascii_case("end");
        !is_final_dot && piece.text != "\x1A"
    })
}

pub fn words(source: &str) -> impl Iterator<Item = &str> {
    pieces(source)
        .filter(|piece| !matches!(piece.kind, Kind::Blank | Kind::Directive))
        .map(|piece| piece.text)
}

pub fn is_unit(source: &str) -> bool {
    words(source).next().is_some_and(|word| word.eq_ignore_ascii_case("unit"))
}

/// Whether a source is neither a unit nor a piece to be included.
pub fn is_program(source: &str) -> bool {
    let mut pairs = words(source).zip(words(source).skip(1));
    !is_unit(source) && pairs.any(|(word, next)| word.eq_ignore_ascii_case("end") && next == ".")
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '$'
}
