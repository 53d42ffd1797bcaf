//! The stack of REALIZA_MOVIMIENTO's calls, as `--explain` shows it.

use crate::programs::mazes::grid::{Cell, Step};
use crate::programs::mazes::layout::Look;
use crate::programs::panels::{calls, figure, heading, key, spread, text};
use crate::programs::words::Words;
use retrobgi::{Color, Mode, PanelLine, Swatch};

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
    pub fn panel(&self, mode: Mode, words: &Words, doing: Doing) -> Vec<PanelLine> {
        let call = |&(Cell { x, y }, dir): &(Cell, Option<Step>)| match dir.map(number_of) {
            Some(number) => {
                spread(&format!("({},{},{number})", y + 1, x + 1), words.directions[number])
            }
            None => format!("({},{},-)", y + 1, x + 1),
        };
        let now = match doing {
            Doing::Trying(step) => (words.trying)(words.directions[number_of(step)]),
            Doing::LeavingDeadEnd => words.leaving_dead_end.into(),
            Doing::GoingHome => words.going_home.into(),
            Doing::Nothing => words.done.into(),
        };

        let mut lines = vec![
            heading(now),
            figure(words.depth, self.calls.len()),
            figure(words.deepest, self.deepest),
            heading("REALIZA_MOVIMIENTO"),
            heading(words.maze_arguments),
            calls(&self.calls, call),
            text(""),
        ];
        lines.extend(legend(mode, words));
        lines
    }
}

fn legend(mode: Mode, words: &Words) -> Vec<PanelLine> {
    let mut entries = vec![
        (Swatch::Solid(Look::of(mode).floor), words.not_yet_tried),
        (Swatch::Solid(Color::BLACK), words.the_route),
        (Swatch::Ball(Color::BLUE), words.the_ball),
        (Swatch::Solid(Color::LIGHT_GRAY), words.a_dead_end),
        (Swatch::Chequer(Color::YELLOW), words.a_wall),
    ];
    // In two colours the listing paints a dead end just like the floor.
    if mode == Mode::CgaHi {
        entries.remove(3);
        entries[0].1 = words.floor;
    }
    entries.into_iter().map(|(swatch, meaning)| key(mode, &[swatch], meaning)).collect()
}
