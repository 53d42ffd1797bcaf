//! The stack of REALIZA_MOVIMIENTO's calls, as `--explain` shows it.

use crate::language::{Sentence, translate};
use crate::programs::mazes::grid::{Cell, Step};
use crate::programs::mazes::layout::Look;
use crate::programs::panels::{calls, figure, heading, key, spread, text};
use retrobgi::{Color, Language, Mode, PanelLine, Swatch};

/// By the listing's numbers for them.
const DIRECTION_NAMES: [Sentence; 4] =
    [Sentence::Right, Sentence::Down, Sentence::Left, Sentence::Up];

/// In the order of the listing's numbers for them.
const DIRECTIONS: [Step; 4] = [Step::RIGHT, Step::DOWN, Step::LEFT, Step::UP];

/// What the newest call is doing.
#[derive(Clone, Copy)]
pub enum Doing {
    Trying(Step),
    LeavingDeadEnd,
    GoingHome,
    Nothing,
}

#[derive(Default)]
pub struct Stack {
    /// Each open call's cell, and the direction that it was entered in.
    pub calls: Vec<(Cell, Option<Step>)>,
    pub deepest: usize,
}

fn number_of(step: Step) -> usize {
    DIRECTIONS.iter().position(|&known| known == step).unwrap_or_default()
}

impl Stack {
    pub fn push(&mut self, cell: Cell, dir: Option<Step>) {
        self.calls.push((cell, dir));
        self.deepest = self.deepest.max(self.calls.len());
    }

    /// The arguments are the listing's: a row and a column from 1, and the direction's number.
    pub fn panel(&self, mode: Mode, language: Language, doing: Doing) -> Vec<PanelLine> {
        let call = |&(Cell { x, y }, dir): &(Cell, Option<Step>)| match dir.map(number_of) {
            Some(number) => spread(
                &format!("({},{},{number})", y + 1, x + 1),
                DIRECTION_NAMES[number].text_in(language),
            ),
            None => format!("({},{},-)", y + 1, x + 1),
        };
        let now = match doing {
            Doing::Trying(step) => translate!(language, Trying, DIRECTION_NAMES[number_of(step)]),
            Doing::LeavingDeadEnd => translate!(language, LeavingDeadEnd).into(),
            Doing::GoingHome => translate!(language, GoingHome).into(),
            Doing::Nothing => translate!(language, Done).into(),
        };

        let mut lines = vec![
            heading(now),
            figure(translate!(language, Depth), self.calls.len()),
            figure(translate!(language, Deepest), self.deepest),
            heading("REALIZA_MOVIMIENTO"),
            heading(translate!(language, MazeArguments)),
            calls(&self.calls, call),
            text(""),
        ];
        lines.extend(legend(mode, language));
        lines
    }
}

fn legend(mode: Mode, language: Language) -> Vec<PanelLine> {
    let mut entries = vec![
        (Swatch::Solid(Look::of(mode).floor), translate!(language, NotYetTried)),
        (Swatch::Solid(Color::BLACK), translate!(language, TheRoute)),
        (Swatch::Ball(Color::BLUE), translate!(language, TheBall)),
        (Swatch::Solid(Color::LIGHT_GRAY), translate!(language, ADeadEnd)),
        (Swatch::Chequer(Color::YELLOW), translate!(language, AWall)),
    ];
    // In two colours the listing paints a dead end just like the floor.
    if mode == Mode::CgaHi {
        entries.remove(3);
        entries[0].1 = translate!(language, Floor);
    }
    entries.into_iter().map(|(swatch, meaning)| key(mode, &[swatch], meaning)).collect()
}
