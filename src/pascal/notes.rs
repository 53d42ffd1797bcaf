//! What the engine has to say, as data. A front end words each remedy as its own option or control.

use super::text::alphabet::Alphabet;
use super::text::letters::Letters;
use crate::language::{Message, sentence};
use retrobgi::Language;
use retrobgi::charset::{self, CodePage};
use std::collections::BTreeSet;
use std::fmt;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// A note names no more lost characters than this.
const MAX_NAMED: usize = 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub message: Message,
    pub remedies: Vec<Remedy>,
}

/// What the user can change so that there is no cause for a note.
#[derive(Clone, Debug, PartialEq)]
pub enum Remedy {
    /// Another alphabet, with what would then show.
    Alphabet(Alphabet, String),
    /// A data file's text, from UTF-8 or UTF-16 into a code page.
    Recode {
        path: PathBuf,
        from: &'static str,
        to: CodePage,
    },
    AllowFolder,
    UnitFolder,
    KeepWrites,
    MoreTime,
}

impl From<Message> for Note {
    fn from(message: Message) -> Self {
        Self { message, remedies: Vec::new() }
    }
}

impl Note {
    pub fn with(mut self, remedy: Remedy) -> Self {
        self.remedies.push(remedy);
        self
    }

    pub fn out_of_reach(path: &Path) -> Self {
        Self::from(sentence!(OutOfReach, path.display())).with(Remedy::AllowFolder)
    }

    /// On how the strings of some sources will look in `alphabet`, if that may be wrong.
    pub fn on_letters(letters: &Letters, alphabet: Alphabet) -> Option<Self> {
        if let Some(doubt) = &letters.doubt {
            let readings = doubt.readings.iter().cloned();
            return Some(Self {
                message: sentence!(OtherCodePage, doubt.word),
                remedies: readings.map(|(other, word)| Remedy::Alphabet(other, word)).collect(),
            });
        }
        Self::on_losses(&letters.all, alphabet.screen(), |page, changes| {
            sentence!(LettersLost, page, changes)
        })
        .or_else(|| Self::on_codes(letters, alphabet.screen()))
    }

    /// One letter may have moved a source to a `page` in which its codes are other signs.
    fn on_codes(letters: &Letters, page: CodePage) -> Option<Self> {
        let usual = CodePage::Dos437;
        let letter = letters.all.iter().find(|&&c| usual.code_of(c).is_none())?;
        let &code =
            letters.codes.iter().find(|&&code| page.to_char(code) != usual.to_char(code))?;

        let [shown, meant] = [page, usual].map(|page| page.to_char(code));
        let message = sentence!(CodesShowOtherwise, letter, page.number(), code, shown, meant);
        Some(Self::from(message).with(Remedy::Alphabet(Alphabet::Dos437, meant.into())))
    }

    /// On a text file that starts with these bytes, if it is plainly Unicode and so reads wrongly.
    pub fn on_text_file(path: &Path, start: &[u8], page: CodePage) -> Option<Self> {
        const UTF_16_MARK: usize = 2;
        let recode = |from, to| Remedy::Recode { path: path.into(), from, to };
        if charset::mark_length(start) == UTF_16_MARK {
            return Some(
                Self::from(sentence!(TextInUtf16, path.display())).with(recode("UTF-16", page)),
            );
        }

        // The last character may be cut.
        let text = start.utf8_chunks().next()?.valid();
        let is_known =
            |&c: &char| !c.is_ascii() && CodePage::ALL.iter().any(|page| page.code_of(c).is_some());
        let characters: BTreeSet<char> = text.chars().filter(is_known).collect();
        let sample = characters.first().filter(|_| text.len() + 3 >= start.len())?;

        let note = Self::from(sentence!(TextInUtf8, path.display(), sample));
        let lost = characters.iter().find(|&&c| page.code_of(c).is_none());
        Some(match (lost, Alphabet::best_for(&characters)) {
            (Some(&lost), best) if best.screen() != page => {
                note.with(recode("UTF-8", best.screen())).with(Remedy::Alphabet(best, lost.into()))
            }
            _ => note.with(recode("UTF-8", page)),
        })
    }

    /// On those `characters` that `page` lacks. `message` gets its number, and what they become.
    pub fn on_losses(
        characters: &BTreeSet<char>,
        page: CodePage,
        message: fn(u16, Message) -> Message,
    ) -> Option<Self> {
        let lost: Vec<char> =
            characters.iter().copied().filter(|&c| page.code_of(c).is_none()).collect();
        if lost.is_empty() {
            return None;
        }

        let change = |&c: &char| sentence!(LetterAs, c, char::from(page.to_code(c)));
        let mut changes: Vec<Message> = lost.iter().take(MAX_NAMED).map(change).collect();
        if lost.len() > MAX_NAMED {
            changes.push(sentence!(AndMore, lost.len() - MAX_NAMED));
        }
        let note = Self::from(message(page.number(), Message::List(changes)));

        let other = Alphabet::best_for(&lost.iter().copied().collect());
        let found = lost.iter().filter(|&&c| other.screen().code_of(c).is_some());
        let found: String = found.take(MAX_NAMED).collect();
        Some(if found.is_empty() { note } else { note.with(Remedy::Alphabet(other, found)) })
    }

    /// A store says so why it refuses something.
    pub fn into_error(self, kind: ErrorKind) -> io::Error {
        io::Error::new(kind, self)
    }

    pub fn in_error(error: &io::Error) -> Option<&Self> {
        error.get_ref()?.downcast_ref()
    }

    /// The store's own, or else what the system says.
    pub fn of_error(error: &io::Error) -> Self {
        Self::in_error(error).cloned().unwrap_or_else(|| Message::of_error(error).into())
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message.text_in(Language::English))
    }
}

impl std::error::Error for Note {}
