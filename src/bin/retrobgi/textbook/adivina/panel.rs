//! The rules and the machine's progress, as `--explain` shows them.

use super::bulls::Number;
use super::guesser::Turn;
use crate::explain::{figure, heading, newest, text};
use retrobgi::PanelLine;

const RULES: [&str; 7] = [
    "We each think of 4",
    "different digits,",
    "and guess in turn.",
    "+ a digit in place",
    "@ a digit elsewhere",
    "A lie ends the game.",
    "",
];

pub fn lines(history: &[Turn]) -> Vec<PanelLine> {
    let mut lines = vec![heading("THE RULES")];
    lines.extend(RULES.map(text));
    lines.extend([heading("NUMBERS THAT FIT"), figure("at first", Number::secrets().count())]);
    let (turns, _) = newest(history, PanelLine::ROWS - lines.len());
    lines.extend(
        turns.iter().map(|turn| figure(&format!("{} {}", turn.guess, turn.answer), turn.fitting)),
    );
    lines
}
