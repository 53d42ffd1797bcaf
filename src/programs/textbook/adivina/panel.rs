//! The rules and the machine's progress, as `--explain` shows them.

use super::bulls::Number;
use super::guesser::Turn;
use crate::language::translate;
use crate::programs::panels::{figure, heading, text};
use retrobgi::{Machine, PanelLine};

pub fn show(pc: &mut Machine, history: &[Turn]) {
    let language = pc.language();
    pc.set_panel(|| {
        let mut lines = vec![heading(translate!(language, TheRules))];
        lines.extend(translate!(language, Rules).lines().map(text));
        lines.push(text(""));
        lines.push(heading(translate!(language, NumbersThatFit)));
        lines.push(figure(translate!(language, AtFirst), Number::secrets().count()));

        let too_old = history.len().saturating_sub(PanelLine::ROWS - lines.len());
        for turn in &history[too_old..] {
            lines.push(figure(&format!("{} {}", turn.guess, turn.answer), turn.fitting));
        }
        lines
    });
}
