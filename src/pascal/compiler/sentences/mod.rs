//! What the compiler says of a source that it refuses, with a file for each language. A message is
//! a sentence with the parts for its `{}` gaps, and becomes text only when it is shown.

macro_rules! sentences {
    ($($Name:ident => $text:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Sentence { $($Name),* }

        #[cfg(test)]
        pub const ALL: &[Sentence] = &[$(Sentence::$Name),*];

        pub fn text(sentence: Sentence) -> &'static str {
            match sentence { $(Sentence::$Name => $text),* }
        }
    };
}

mod english;
mod spanish;

pub use english::Sentence;

use retrobgi::Language;
use std::fmt::Display;

#[derive(Clone, PartialEq)]
pub enum Message {
    /// The same in every language, as a name or a number is.
    Plain(String),
    Sentence(Sentence, Vec<Message>),
}

/// `sentence!(OutOfRange, low, high, value)` is a message with those three parts.
macro_rules! sentence {
    ($Name:ident $(, $part:expr)*) => {{
        use $crate::pascal::compiler::sentences as all;
        all::Message::Sentence(all::Sentence::$Name, vec![$(all::Part::to_message(&$part)),*])
    }};
}
pub(super) use sentence;

/// What can fill a gap.
pub trait Part {
    fn to_message(&self) -> Message;
}

impl<T: Display + ?Sized> Part for T {
    fn to_message(&self) -> Message {
        Message::Plain(self.to_string())
    }
}

impl Part for Message {
    fn to_message(&self) -> Message {
        self.clone()
    }
}

impl Part for Sentence {
    fn to_message(&self) -> Message {
        Message::Sentence(*self, Vec::new())
    }
}

impl Message {
    pub fn text_in(&self, language: Language) -> String {
        let (sentence, parts) = match self {
            Self::Plain(text) => return text.clone(),
            Self::Sentence(sentence, parts) => (*sentence, parts),
        };
        let text = if language == Language::Spanish { spanish::text } else { english::text };

        let mut parts = parts.iter().map(|part| part.text_in(language));
        let with_next_part = |piece: &str| piece.to_string() + &parts.next().unwrap_or_default();
        text(sentence).split("{}").map(with_next_part).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_has_as_many_gaps_in_each_language() {
        for &sentence in english::ALL {
            let gaps = |text: &str| text.matches("{}").count();
            assert_eq!(
                gaps(english::text(sentence)),
                gaps(spanish::text(sentence)),
                "{sentence:?}"
            );
        }
    }
}
