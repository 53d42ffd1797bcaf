//! The rules and the machine's progress, as `--explain` shows them.

use super::bulls::Number;
use super::guesser::Turn;
use crate::programs::panels::{figure, heading, text};
use crate::programs::words::words;
use retrobgi::{Machine, PanelLine};

pub fn show(pc: &mut Machine, history: &[Turn]) {
    let words = words(pc);
    pc.set_panel(|| {
        let mut lines = vec![heading(words.the_rules)];
        lines.extend(words.rules.map(text));
        lines.push(text(""));
        lines.push(heading(words.numbers_that_fit));
        lines.push(figure(words.at_first, Number::secrets().count()));

        let too_old = history.len().saturating_sub(PanelLine::ROWS - lines.len());
        for turn in &history[too_old..] {
            lines.push(figure(&format!("{} {}", turn.guess, turn.answer), turn.fitting));
        }
        lines
    });
}
