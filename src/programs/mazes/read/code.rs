//! Splits a program in any common language into what matters for finding its arrays.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    Open,
    Close,
    Comma,
    Semicolon,
    /// What a pair of quotes holds.
    Quoted(&'a str),
    /// A number, a name or an operator.
    Other(&'a str),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    /// Braces hold comments.
    Pascal,
    /// Braces are brackets.
    Other,
}

impl Language {
    /// Pascal declares an array as `array [1..9] of`, and writes it in round brackets.
    pub fn of(text: &str) -> Self {
        let says_of = |(at, _): (usize, &str)| {
            let word = text[at + 1..].trim_start().get(..3);
            word.is_some_and(|word| word.trim_end().eq_ignore_ascii_case("of"))
        };
        let has_comments = text.contains('{') || text.contains("(*");
        let is_bare_constant = has_comments && text.contains("((") && !text.contains('[');

        if is_bare_constant || text.match_indices(']').any(says_of) {
            Self::Pascal
        } else {
            Self::Other
        }
    }
}

#[derive(Clone)]
pub struct Tokens<'a> {
    rest: &'a str,
    language: Language,
    /// The line of the latest token.
    pub line: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, language: Language) -> Self {
        Self { rest: text, language, line: 1 }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn skip_blanks_and_comments(&mut self) {
        const ELSEWHERE: [(&str, &str); 5] =
            [("//", "\n"), ("/*", "*/"), ("#", "\n"), ("--", "\n"), ("%", "\n")];
        const IN_PASCAL: [(&str, &str); 3] = [("//", "\n"), ("{", "}"), ("(*", "*)")];
        let comments = if self.language == Language::Pascal { &IN_PASCAL[..] } else { &ELSEWHERE };

        loop {
            let blank = self.rest.len() - self.rest.trim_start().len();
            let comment = comments.iter().find(|(open, _)| self.rest.starts_with(open));
            let length = comment.map_or(blank, |(_, close)| {
                self.rest.find(close).map_or(self.rest.len(), |at| at + close.len())
            });
            if length == 0 {
                return;
            }
            self.line += self.take(length).matches('\n').count();
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.skip_blanks_and_comments();
        let first = self.rest.chars().next()?;
        let is_in_word = |c: char| c.is_alphanumeric() || "_.+-$!".contains(c);

        if is_in_word(first) {
            let length = self.rest.find(|c| !is_in_word(c)).unwrap_or(self.rest.len());
            return Some(Token::Other(self.take(length)));
        }

        let symbol = self.take(first.len_utf8());
        Some(match first {
            '(' | '[' | '{' => Token::Open,
            ')' | ']' | '}' => Token::Close,
            ',' => Token::Comma,
            ';' => Token::Semicolon,
            '"' | '\'' => {
                let text = self.take(self.rest.find([first, '\n']).unwrap_or(self.rest.len()));
                self.take(self.rest.starts_with(first).into());
                Token::Quoted(text)
            }
            _ => Token::Other(symbol),
        })
    }
}
