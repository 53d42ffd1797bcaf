//! All that is said to a person, with a folder for each language. A [`Message`] is a sentence with
//! the parts for its `{}` gaps, and becomes text only when it is shown.
//!
//! The build fails if a language lacks a sentence, or if the parts and the gaps differ in number.

macro_rules! sentences {
    ($($Name:ident => $text:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Sentence { $($Name),* }

        pub const fn text(sentence: Sentence) -> &'static str {
            match sentence { $(Sentence::$Name => $text),* }
        }
    };
}

#[path = "english/sentences.rs"]
mod english;
#[path = "spanish/sentences.rs"]
mod spanish;

pub use english::Sentence;

use retrobgi::Language;
use std::fmt::Display;
use std::io::{self, ErrorKind};

impl Sentence {
    pub const fn text_in(self, language: Language) -> &'static str {
        match language {
            Language::Spanish => spanish::text(self),
            _ => english::text(self),
        }
    }

    /// Whether it has so many gaps in every language.
    pub const fn has_gaps(self, count: usize) -> bool {
        let mut index = 0;
        while index < Language::ALL.len() {
            if gaps_in(self.text_in(Language::ALL[index]).as_bytes()) != count {
                return false;
            }
            index += 1;
        }
        true
    }
}

const fn gaps_in(mut text: &[u8]) -> usize {
    let mut count = 0;
    while let [_, rest @ ..] = text {
        count += matches!(text, [b'{', b'}', ..]) as usize;
        text = rest;
    }
    count
}

#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    /// The same in every language, as a name or a number is.
    Plain(String),
    Sentence(Sentence, Vec<Message>),
    /// With commas between them.
    List(Vec<Message>),
}

/// `sentence!(OutOfRange, low, high, value)` is a message with those three parts.
macro_rules! sentence {
    ($Name:ident $(, $part:expr)* $(,)?) => {{
        use $crate::language as all;
        const { assert!(all::Sentence::$Name.has_gaps(<[&str]>::len(&[$(stringify!($part)),*]))) };
        all::Message::Sentence(all::Sentence::$Name, vec![$(all::Part::to_message(&$part)),*])
    }};
}

/// `translate!(language, Caught, steps)` is the text of such a message. With no parts it is a `&str`.
macro_rules! translate {
    ($language:expr, $Name:ident) => {{
        const { assert!($crate::language::Sentence::$Name.has_gaps(0)) };
        $crate::language::Sentence::$Name.text_in($language)
    }};
    ($language:expr, $Name:ident, $($part:expr),+ $(,)?) => {
        $crate::language::sentence!($Name, $($part),+).text_in($language)
    };
}
pub(crate) use {sentence, translate};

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
    /// For a gap that stays empty.
    pub const NONE: Self = Self::Plain(String::new());

    /// The usual errors are translated. A rare one keeps the system's own words.
    pub fn of_error(error: &io::Error) -> Self {
        match error.kind() {
            ErrorKind::NotFound => sentence!(NoSuchFile),
            ErrorKind::PermissionDenied => sentence!(NoPermission),
            ErrorKind::IsADirectory => sentence!(IsAFolder),
            _ => error.to_message(),
        }
    }

    pub fn text_in(&self, language: Language) -> String {
        match self {
            Self::Plain(text) => text.clone(),
            Self::List(items) => {
                items.iter().map(|item| item.text_in(language)).collect::<Vec<_>>().join(", ")
            }
            Self::Sentence(sentence, parts) => {
                let mut parts = parts.iter().map(|part| part.text_in(language));
                let with_part = |piece: &str| piece.to_string() + &parts.next().unwrap_or_default();
                sentence.text_in(language).split("{}").map(with_part).collect()
            }
        }
    }
}
