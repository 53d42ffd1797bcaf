//! The three acts of the animation: the water spreads, the route is traced, and the ball walks.

use super::board::Board;
use super::wave::Wave;
use super::{BALL, FRAME, FRAMES, panel};
use crate::language::translate;
use crate::programs::mazes::grid::{Cell, Maze, Moves};
use crate::programs::mazes::no_route;
use retrobgi::{Machine, Stop};
use std::ops::Range;

/// How many times the water changes colour on its way.
const BANDS: usize = 12;

/// The machine and the picture on it.
pub struct Show<'a> {
    pc: &'a mut Machine,
    pub board: Board,
    /// Where the ball waits while the water spreads.
    start: Cell,
    round_ends: Vec<usize>,
}

impl<'a> Show<'a> {
    pub fn new(pc: &'a mut Machine, maze: &Maze, start: Cell) -> Self {
        pc.draw_instantly();
        Self { board: Board::draw(pc, maze, "BUSCARUTAS"), pc, start, round_ends: Vec::new() }
    }

    fn explain(&mut self, wet: usize, steps: Option<usize>) {
        panel::flood(self.pc, &self.board.paints, &self.round_ends, wet, steps);
    }

    /// Shares `count` things out over `frames`. `draw` is given a range of them, and `step_end`
    /// says how many are done at the end of the step that a thing belongs to.
    fn animate(
        &mut self,
        frames: usize,
        count: usize,
        step_end: impl Fn(&Self, usize) -> usize,
        draw: impl Fn(&mut Self, Range<usize>),
    ) -> Result<(), Stop> {
        let mut done = 0;
        for frame in 1..=frames {
            let due = (count as u64 * frame as u64).div_ceil(frames as u64) as usize;
            while done < due {
                // Where cells are too small to see, a whole frame is one step.
                let end = if self.board.tiny { due } else { step_end(self, done) };
                self.board.lift_balls(&mut self.pc.graph());
                draw(self, done..end.min(due));
                done = end.min(due);
                if done == end {
                    self.pc.step()?;
                }
            }
            self.pc.wait(FRAME)?;
        }
        Ok(())
    }

    pub fn spread(&mut self, frames: usize, wave: &Wave) -> Result<(), Stop> {
        // In a huge maze the rounds take time to count, and only the panel has a use for them.
        if !self.board.tiny || self.pc.has_panel() {
            self.round_ends = wave.round_ends();
        }

        self.pc.hint(translate!(self.pc.language(), WaterSpreads));
        let round_end = |show: &Self, index| {
            show.round_ends[show.round_ends.partition_point(|&end| end <= index)]
        };
        self.animate(frames, wave.order.len(), round_end, |show, indices| {
            show.explain(indices.end, None);
            let Self { pc, board, start, .. } = show;
            let count = wave.order.len();
            for index in indices {
                let paint = board.paints.water[index * BANDS / count % board.paints.water.len()];
                board.soak(&mut pc.graph(), wave.order[index], paint);
                board.label(pc, wave.order[index], index, count - 1, paint);
            }
            board.put_ball(&mut pc.graph(), [*start; 2], 0.0, BALL);
        })
    }

    /// Floods from `to`. If the water never reaches the start, that flood is the whole show.
    pub fn find<'m>(
        &mut self,
        maze: &'m Maze,
        moves: Moves,
        to: Cell,
    ) -> Result<(Wave<'m>, Vec<Cell>), Stop> {
        let wave = Wave::flood(maze, moves, to, Some(self.start));
        let Some(route) = wave.route(self.start) else {
            self.spread(FRAMES, &wave)?;
            return Err(no_route(self.pc, self.start, to));
        };
        Ok((wave, route))
    }

    pub fn trace(&mut self, frames: usize, wave: &Wave, route: &[Cell]) -> Result<(), Stop> {
        self.pc.hint(translate!(self.pc.language(), RouteFollows));
        self.explain(wave.order.len(), Some(route.len() - 1));
        self.animate(
            frames,
            route.len(),
            |_, step| step + 1,
            |Self { pc, board, start, .. }, steps| {
                let paint = board.paints.route;
                for &cell in &route[steps] {
                    board.paint(&mut pc.graph(), cell, paint);
                    board.label(
                        pc,
                        cell,
                        wave.index(cell).unwrap_or_default(),
                        wave.order.len() - 1,
                        paint,
                    );
                }
                board.put_ball(&mut pc.graph(), [*start; 2], 0.0, BALL);
            },
        )
    }

    /// The ball glides, so each move is cut into as many parts as there are frames.
    pub fn walk(&mut self, frames: usize, route: &[Cell]) -> Result<(), Stop> {
        let move_end = |_: &Self, part: usize| (part / frames + 1) * frames;
        self.animate(
            frames,
            (route.len() - 1) * frames,
            move_end,
            |Self { pc, board, .. }, parts| {
                let cells =
                    [parts.end / frames, parts.end.div_ceil(frames)].map(|step| route[step]);
                board.put_ball(
                    &mut pc.graph(),
                    cells,
                    (parts.end % frames) as f64 / frames as f64,
                    BALL,
                );
            },
        )
    }
}
