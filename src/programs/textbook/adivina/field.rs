//! The two things that the game asks for. The keyboard gives one key by key, a script as a line.

use crate::language::{Part, Sentence};
use crate::programs::textbook::bad_input;
use retrobgi::{Crt, Input, Key, Machine, Stop};
use std::time::Duration;

/// A field ends by itself at this many characters.
const FULL: usize = 4;
/// People press Enter after a full field too. Taken as the next answer, it would make them cheats.
const HABITUAL_ENTER: Duration = Duration::from_millis(500);

pub struct Field {
    description: Sentence,
    characters: &'static str,
    fewest: usize,
}

pub const GUESS: Field =
    Field { description: Sentence::AGuess, characters: "0123456789", fewest: FULL };
pub const MARKS: Field = Field { description: Sentence::AnAnswer, characters: "+@", fewest: 0 };

impl Field {
    pub fn read(&self, pc: &mut Machine) -> Result<String, Stop> {
        let language = pc.language();
        let crt = &mut pc.crt();
        let mut typed = String::new();
        while typed.len() < FULL {
            match crt.read_input()? {
                Input::Line(line) if self.suits(&line) => {
                    rub_out(crt, typed.len());
                    crt.write(&line);
                    return Ok(line);
                }
                Input::Line(line) => {
                    return Err(bad_input(crt, language, self.description.to_message(), &line));
                }
                Input::Key(Key::Enter) if self.suits(&typed) => break,
                Input::Key(Key::Backspace) if typed.pop().is_some() => rub_out(crt, 1),
                Input::Key(Key::Char(c)) if self.characters.contains(c) => {
                    typed.push(c);
                    crt.write(c);
                    let guard = if typed.len() == FULL { HABITUAL_ENTER } else { Duration::ZERO };
                    crt.ignore_key(Key::Enter, guard);
                }
                Input::Key(_) => {}
            }
        }
        Ok(typed)
    }

    fn suits(&self, text: &str) -> bool {
        (self.fewest..=FULL).contains(&text.len())
            && text.chars().all(|c| self.characters.contains(c))
    }
}

fn rub_out(crt: &mut Crt, count: usize) {
    crt.write("\x08 \x08".repeat(count));
}
