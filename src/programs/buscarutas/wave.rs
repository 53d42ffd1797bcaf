//! The article's path finder: flood the grid from the destination, then walk down the indices.

use crate::programs::mazes::grid::{Cell, Maze, Moves};

pub struct Wave<'a> {
    maze: &'a Maze,
    moves: Moves,
    /// The cells as the water reached them. A cell's place here is its index.
    pub order: Vec<Cell>,
    /// Each cell's index plus one. Dry cells are 0, so that memory far from the water stays untouched.
    marks: Vec<u32>,
}

impl<'a> Wave<'a> {
    /// Floods from `source` until the water reaches `goal` or has nowhere to go.
    pub fn flood(maze: &'a Maze, moves: Moves, source: Cell, goal: Option<Cell>) -> Self {
        let mut wave = Self { maze, moves, order: Vec::new(), marks: vec![0; maze.walls.len()] };
        let mut reaches_goal = wave.wet(source) && Some(source) == goal;
        let mut next = 0;
        while !reaches_goal && let Some(&cell) = wave.order.get(next) {
            reaches_goal =
                maze.neighbours(cell, moves).any(|near| wave.wet(near) && Some(near) == goal);
            next += 1;
        }
        wave
    }

    /// Gives a cell the next index if it is dry, and says whether it was.
    fn wet(&mut self, cell: Cell) -> bool {
        let Some(slot) = self.maze.slot(cell).filter(|&slot| self.marks[slot] == 0) else {
            return false;
        };
        self.order.push(cell);
        self.marks[slot] = self.order.len() as u32;
        true
    }

    pub fn index(&self, cell: Cell) -> Option<usize> {
        (self.marks[self.maze.slot(cell)?] as usize).checked_sub(1)
    }

    /// How many cells are wet after each round. Round 0 wets the source, and each later round the
    /// neighbours of the one before.
    pub fn round_ends(&self) -> Vec<usize> {
        let mut start = 0;
        let mut ends = vec![1];
        while let Some(&end) = ends.last().filter(|&&end| end < self.order.len()) {
            let near = self.order[start..end]
                .iter()
                .flat_map(|&cell| self.maze.neighbours(cell, self.moves));
            ends.push(near.filter_map(|cell| self.index(cell)).fold(end, usize::max) + 1);
            start = end;
        }
        ends
    }

    /// A shortest route from `start` to the source, both included, if the water reached `start`.
    pub fn route(&self, start: Cell) -> Option<Vec<Cell>> {
        self.index(start)?;
        Some(std::iter::successors(Some(start), |&cell| self.downhill(cell)).collect())
    }

    /// The article takes the highest lower index, which with rook moves is always a step nearer.
    /// With diagonals it may be just as far; the lowest is the cell that the water came from.
    fn downhill(&self, cell: Cell) -> Option<Cell> {
        let here = self.index(cell)?;
        let near = self.maze.neighbours(cell, self.moves);
        let lower = near.filter_map(|near| self.index(near)).filter(|&index| index < here);
        let index = if self.moves == Moves::Rook { lower.max() } else { lower.min() };
        Some(self.order[index?])
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use retrobgi::TurboRng;

    /// Small grids with open borders and any density of walls, each with two open cells.
    pub fn random_cases(count: u32) -> impl Iterator<Item = (Maze, Moves, Cell, Cell)> {
        let mut rng = TurboRng::new(7);
        (0..count).filter_map(move |_| {
            let width = 1 + rng.below(12);
            let height = 1 + rng.below(12);
            let density = rng.below(55);
            let walls = (0..width * height).map(|_| rng.below(100) < density).collect();
            let maze = Maze { width: width as i16, height: height as i16, walls };
            let open: Vec<Cell> = maze.cells().filter(|&cell| maze.is_open(cell)).collect();
            Some((maze, rng.pick(&[Moves::Rook, Moves::King])?, rng.pick(&open)?, rng.pick(&open)?))
        })
    }

    pub fn is_legal(maze: &Maze, moves: Moves, a: Cell, b: Cell) -> bool {
        let dx = (a.x - b.x).abs();
        let dy = (a.y - b.y).abs();
        let corners = [a, b, Cell { x: a.x, y: b.y }, Cell { x: b.x, y: a.y }];
        (if moves == Moves::Rook { dx + dy } else { dx.max(dy) }) == 1
            && corners.iter().all(|&c| maze.is_open(c))
    }

    /// By growing the set of reached cells a whole step at a time: no queue and no indices.
    fn distance(maze: &Maze, moves: Moves, from: Cell, to: Cell) -> Option<usize> {
        let (mut front, mut rest): (Vec<Cell>, Vec<Cell>) =
            maze.cells().partition(|&cell| cell == from);
        let mut steps = 0;
        while !front.contains(&to) {
            (front, rest) =
                rest.iter().partition(|&&b| front.iter().any(|&a| is_legal(maze, moves, a, b)));
            front.first()?;
            steps += 1;
        }
        Some(steps)
    }

    #[test]
    fn routes_are_legal_shortest_and_found_whenever_there_is_one() {
        let mut outcomes = [0, 0];
        for (maze, moves, from, to) in random_cases(3000) {
            let route = Wave::flood(&maze, moves, to, Some(from)).route(from);
            let steps = route.as_ref().map(|route| route.len() - 1);
            assert_eq!(steps, distance(&maze, moves, from, to), "{maze:?} {moves:?} {from} {to}");
            outcomes[usize::from(route.is_some())] += 1;
            if let Some(route) = route {
                assert_eq!((route[0], route[route.len() - 1]), (from, to));
                assert!(route.windows(2).all(|pair| is_legal(&maze, moves, pair[0], pair[1])));
            }
        }
        assert!(outcomes.iter().all(|&count| count > 300), "{outcomes:?}");
    }

    #[test]
    fn a_flood_with_no_goal_fills_the_region() {
        for (maze, moves, from, _) in random_cases(100) {
            let region = maze.cells().filter(|&cell| distance(&maze, moves, from, cell).is_some());
            assert_eq!(Wave::flood(&maze, moves, from, None).order.len(), region.count());
        }
    }

    #[test]
    fn each_round_wets_the_cells_that_are_one_step_further() {
        for (maze, moves, from, _) in random_cases(100) {
            let wave = Wave::flood(&maze, moves, from, None);
            let ends = wave.round_ends();
            for (index, &cell) in wave.order.iter().enumerate() {
                let round = ends.iter().position(|&end| index < end);
                assert_eq!(round, distance(&maze, moves, from, cell));
            }
        }
    }

    #[test]
    fn random_mazes_of_every_size_are_solvable() {
        for seed in 0..100 {
            let maze = Maze::random(
                &mut TurboRng::new(seed),
                (3 + seed as i16 % 10, 3 + seed as i16 / 10),
            );
            let [from, to] = maze.openings()[..] else { panic!("seed {seed}: not two openings") };
            assert!(distance(&maze, Moves::Rook, from, to).is_some(), "seed {seed}");
        }
    }
}
