//! A ball after a moving target.

use super::wave::Wave;
use crate::programs::mazes::grid::{Cell, Maze, Moves, Step};
use retrobgi::TurboRng;
use std::collections::VecDeque;

/// Between floods the route just follows the target's trail, which may be a detour.
/// It is planned afresh once the trail is this fraction of it, so floods are few on a huge maze.
const TRAIL_FRACTION: usize = 16;

pub struct Pursuit<'a> {
    maze: &'a Maze,
    moves: Moves,
    /// From the ball to the target. It is never empty.
    pub route: VecDeque<Cell>,
    /// The target's moves since the last flood.
    trail: usize,
    came_from: Cell,
    /// Where the user last steered the target; until then it wanders.
    pub heading: Option<Step>,
    pub steps: usize,
}

impl<'a> Pursuit<'a> {
    /// `route` leads from the ball to the target.
    pub fn new(maze: &'a Maze, moves: Moves, route: Vec<Cell>) -> Self {
        Self {
            maze,
            moves,
            came_from: route[0],
            route: route.into(),
            trail: 0,
            heading: None,
            steps: 0,
        }
    }

    pub fn ball(&self) -> Cell {
        self.route[0]
    }

    pub fn target(&self) -> Cell {
        self.route[self.route.len() - 1]
    }

    pub fn is_caught(&self) -> bool {
        self.route.len() == 1
    }

    /// Moves the ball, and every second time the target. If that led to a new plan, returns the old.
    pub fn advance(&mut self, rng: &mut TurboRng) -> Option<VecDeque<Cell>> {
        self.route.pop_front();
        self.steps += 1;
        if self.is_caught() || self.steps % 2 == 1 {
            return None;
        }

        let next = self.target_move(rng)?;
        self.came_from = self.target();
        if next == self.route[self.route.len() - 2] {
            self.route.pop_back();
            return None;
        }

        self.route.push_back(next);
        self.trail += 1;
        if self.trail * TRAIL_FRACTION < self.route.len() {
            return None;
        }

        self.trail = 0;
        let route =
            Wave::flood(self.maze, self.moves, next, Some(self.ball())).route(self.ball())?;
        Some(std::mem::replace(&mut self.route, route.into()))
    }

    /// A wanderer turns back only at a dead end.
    fn target_move(&self, rng: &mut TurboRng) -> Option<Cell> {
        if let Some(heading) = self.heading {
            return Some(self.target() + heading).filter(|&cell| self.maze.is_open(cell));
        }
        let near = self.maze.neighbours(self.target(), Moves::Rook);
        let (back, onwards): (Vec<Cell>, Vec<Cell>) =
            near.partition(|&cell| cell == self.came_from);
        rng.pick(&onwards).or(back.first().copied())
    }
}

#[cfg(test)]
mod tests {
    use super::super::wave::tests::{is_legal, random_cases};
    use super::*;

    #[test]
    fn the_ball_moves_legally_and_catches_the_target_however_it_is_steered() {
        let mut rng = TurboRng::new(3);
        let headings =
            [None, Some(Step::LEFT), Some(Step::UP), Some(Step::RIGHT), Some(Step::DOWN)];

        for (maze, moves, from, to) in random_cases(2000) {
            let Some(route) = Wave::flood(&maze, moves, to, Some(from)).route(from) else {
                continue;
            };

            let limit = 2 * route.len();
            let mut pursuit = Pursuit::new(&maze, moves, route);
            while !pursuit.is_caught() {
                let ball = pursuit.ball();
                let target = pursuit.target();
                let heading = rng.pick(&headings).flatten();
                pursuit.heading = heading;
                pursuit.advance(&mut rng);
                assert!(is_legal(&maze, moves, ball, pursuit.ball()) && pursuit.steps <= limit);
                if pursuit.target() != target {
                    assert!(is_legal(&maze, Moves::Rook, target, pursuit.target()));
                    assert!(heading.is_none_or(|heading| target + heading == pursuit.target()));
                }
            }
        }
    }
}
