//! The stack of REALIZA_MOVIMIENTO's calls, as `--explain` shows it.

use crate::explain::{figure, heading, legend, newest, text};
use crate::mazes::grid::{Cell, Step};
use crate::mazes::layout::Look;
use retrobgi::{Color, Mode, PanelLine};

const CALL_ROWS: usize = 9;
/// In the order of the listing's numbers for them.
const DIRECTIONS: [(Step, &str); 4] =
    [(Step::RIGHT, "right"), (Step::DOWN, "down"), (Step::LEFT, "left"), (Step::UP, "up")];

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

fn direction(step: Option<Step>) -> Option<(usize, &'static str)> {
    let number = DIRECTIONS.iter().position(|&(known, _)| Some(known) == step)?;
    Some((number, DIRECTIONS[number].1))
}

impl Stack {
    pub fn push(&mut self, cell: Cell, dir: Option<Step>) {
        self.calls.push((cell, dir));
        self.deepest = self.deepest.max(self.calls.len());
    }

    /// The arguments are the listing's: a row and a column from 1, and the direction's number.
    pub fn panel(&self, mode: Mode, doing: Doing) -> Vec<PanelLine> {
        let call = |&(Cell { x, y }, dir): &(Cell, Option<Step>)| match direction(dir) {
            Some((number, name)) => figure(&format!("({},{},{number})", y + 1, x + 1), name),
            None => text(format!("({},{},-)", y + 1, x + 1)),
        };
        let now = match doing {
            Doing::Trying(step) => {
                format!("Trying {}", direction(Some(step)).unwrap_or_default().1)
            }
            Doing::LeavingDeadEnd => "Dead end: returning".into(),
            Doing::GoingHome => "Found it: returning".into(),
            Doing::Nothing => "Done".into(),
        };

        let mut lines = vec![
            heading(now),
            figure("depth", self.calls.len()),
            figure("deepest", self.deepest),
            heading("REALIZA_MOVIMIENTO"),
            heading("(row,column,dir)"),
        ];
        let (top, hidden) = newest(&self.calls, CALL_ROWS);
        let end = lines.len() + CALL_ROWS;
        lines.extend(top.iter().rev().map(call));
        if hidden > 0 {
            lines.push(text(format!("and {hidden} below")));
        }
        lines.resize(end + 1, text(""));
        lines.extend([
            legend(mode, Look::of(mode).floor, " not yet tried"),
            legend(mode, Color::BLACK, " the route"),
            legend(mode, Color::BLUE, " the ball"),
            legend(mode, Color::LIGHT_GRAY, " a dead end"),
            legend(mode, Color::YELLOW, " wall (chequer)"),
        ]);
        lines
    }
}
