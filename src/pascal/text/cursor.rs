//! What stands around an editor's cursor, as far as the lexemes tell. The source may be unfinished.

use super::lexer::{self, Kind};

/// A name, with what stands before its dot: `P^.Next^` for the `Key` of `P^.Next^.Key`.
pub struct Mention<'a> {
    pub owner: Option<&'a str>,
    pub name: &'a str,
}

pub struct Cursor<'a> {
    /// Where the word starts that it touches. With none, the word is empty.
    pub start: usize,
    pub word: Mention<'a>,
    /// The word with its owner, and with the indices that follow it.
    pub expression: &'a str,
    /// Outside a statement, the word would be a new name.
    pub may_be_declaration: bool,
    /// What stands before the open bracket around it, and how many commas have come since.
    pub call: Option<(Mention<'a>, usize)>,
}

/// A lexeme that counts, with its offset.
type Token<'a> = (usize, &'a str);

fn is_name(text: &str) -> bool {
    lexer::first(text).kind == Kind::Word
}

fn is_any(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

impl<'a> Cursor<'a> {
    /// There is none inside a comment, a string or a number.
    pub fn at(source: &'a str, offset: usize) -> Option<Self> {
        let mut before = Vec::new();
        let (mut start, mut name) = (0, "");
        for lexeme in lexer::lexemes(source) {
            let end = start + lexeme.text.len();
            if lexeme.kind == Kind::Word && (start..=end).contains(&offset) {
                name = lexeme.text;
                break;
            }
            let is_open_ended = matches!(
                lexeme.kind,
                Kind::UnclosedComment(_) | Kind::Text(Err(_)) | Kind::Number(_)
            ) || lexeme.text.starts_with("//");
            if start < offset && (offset < end || offset == end && is_open_ended) {
                lexeme.text.trim().is_empty().then_some(())?;
            }
            if end > offset {
                break;
            }
            if !matches!(lexeme.kind, Kind::Blank | Kind::Directive) {
                before.push((start, lexeme.text));
            }
            start = end;
        }

        let start = if name.is_empty() { offset } else { start };
        let owner = owner_of(source, &before);
        let after = &source[start + name.len()..];
        let first =
            if owner.is_some() { designator_start(&before[..before.len() - 1]) } else { None };
        let end = start + name.len() + length_of_indices(after);

        let previous = before.last().map_or("", |&(_, text)| text);
        Some(Self {
            start,
            word: Mention { owner, name },
            expression: &source[first.unwrap_or(start)..end],
            may_be_declaration: is_any(lexer::next_word(after).1, &[":", ",", "="])
                || is_any(previous, &["procedure", "function", "program", "unit"]),
            call: open_call(source, &before),
        })
    }
}

fn owner_of<'a>(source: &'a str, before: &[Token]) -> Option<&'a str> {
    let [rest @ .., (dot, ".")] = before else { return None };
    Some(source[designator_start(rest)?..*dot].trim_end())
}

/// The offset of the first name of the designator that `tokens` end with.
fn designator_start(mut tokens: &[Token]) -> Option<usize> {
    loop {
        tokens = match tokens {
            [rest @ .., (_, "^")] => rest,
            [rest @ .., (_, "]" | ")")] => &rest[..open_bracket(rest)?.0],
            [rest @ .., (_, "."), (_, name)] if is_name(name) => rest,
            [.., (start, name)] if is_name(name) => return Some(*start),
            _ => return None,
        }
    }
}

/// The index of the last bracket that is still open in this statement, and the commas in it.
fn open_bracket(tokens: &[Token]) -> Option<(usize, usize)> {
    let (mut depth, mut commas) = (0, 0);
    for (index, &(_, text)) in tokens.iter().enumerate().rev() {
        match text {
            "(" | "[" if depth == 0 => return Some((index, commas)),
            "(" | "[" => depth -= 1,
            ")" | "]" => depth += 1,
            "," if depth == 0 => commas += 1,
            _ if is_any(text, &[";", "begin", "end", "then", "else", "do", "repeat"]) => break,
            _ => {}
        }
    }
    None
}

fn open_call<'a>(source: &'a str, mut tokens: &[Token<'a>]) -> Option<(Mention<'a>, usize)> {
    loop {
        let (index, commas) = open_bracket(tokens)?;
        if let [rest @ .., (_, name), (_, "(")] = &tokens[..=index]
            && is_name(name)
            && !is_any(name, &["and", "or", "not", "div", "mod"])
        {
            let is_heading =
                rest.last().is_some_and(|(_, word)| is_any(word, &["procedure", "function"]));
            return (!is_heading)
                .then(|| (Mention { owner: owner_of(source, rest), name }, commas));
        }
        tokens = &tokens[..index];
    }
}

fn length_of_indices(text: &str) -> usize {
    let (mut depth, mut length, mut closed) = (0, 0, 0);
    for lexeme in lexer::lexemes(text) {
        length += lexeme.text.len();
        match lexeme.text {
            "[" => depth += 1,
            _ if depth == 0 || lexeme.text == ";" => break,
            "]" => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            closed = length;
        }
    }
    closed
}

/// Where a unit's name goes to be used, and whether a `uses` is there already.
pub fn place_for_unit(source: &str) -> (usize, bool) {
    let mut end = 0;
    let ends = lexer::lexemes(source).filter_map(|lexeme| {
        end += lexeme.text.len();
        (!matches!(lexeme.kind, Kind::Blank | Kind::Directive)).then_some((end, lexeme.text))
    });
    let mut tokens = ends.peekable();

    let mut place = 0;
    let mut has_uses = false;
    while let Some((end, word)) =
        tokens.next_if(|(_, word)| is_any(word, &["program", "unit", "interface", "uses"]))
    {
        has_uses = is_any(word, &["uses"]);
        let semicolon =
            if is_any(word, &["interface"]) { None } else { tokens.find(|(_, text)| *text == ";") };
        place = semicolon.map_or(end, |(end, _)| end - usize::from(has_uses));
    }
    (place, has_uses)
}

/// What follows `program`.
pub fn program_name(source: &str) -> Option<&str> {
    let mut words = lexer::words(source);
    words
        .next()
        .filter(|word| is_any(word, &["program"]))
        .and(words.next())
        .filter(|word| is_name(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The owner, the name, the callee and its commas, at the `|`.
    fn around(text: &str) -> Option<String> {
        let source = text.replace('|', "");
        let Cursor { word, call, .. } = Cursor::at(&source, text.find('|')?)?;
        let call = call.map(|(callee, commas)| format!(" in {} {commas}", callee.name));
        Some(format!(
            "{}/{}{}",
            word.owner.unwrap_or_default(),
            word.name,
            call.unwrap_or_default()
        ))
    }

    #[test]
    fn the_owner_and_the_call_are_found() {
        for (text, expected) in [
            ("X := A[I, F(2)]^.Next^.Ke|y", Some("A[I, F(2)]^.Next^/Key")),
            ("begin P^.|", Some("P^/")),
            ("Line(1, Max(2, 3), (4 + A[5, |", Some("/ in Line 2")),
            ("Line(1, ','); Ci|", Some("/Ci")),
            ("procedure P(A, |", Some("/")),
            ("{ Ci| }", None),
            ("Write('Ci|", None),
        ] {
            assert_eq!(around(text).as_deref(), expected, "{text}");
        }
    }

    #[test]
    fn a_unit_is_added_where_pascal_wants_it() {
        for text in
            ["|begin", "program A;| var", "program A; uses Crt|; var", "unit U; interface| const"]
        {
            let expected = (text.find('|').unwrap(), text.contains("uses"));
            assert_eq!(place_for_unit(&text.replace('|', "")), expected, "{text}");
        }
    }
}
