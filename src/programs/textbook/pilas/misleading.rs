//! Random mazes in which PILAS has to backtrack.

use crate::language::sentence;
use crate::programs::flaw::{Flaw, Place};
use crate::programs::mazes::grid::{Cell, Maze};
use crate::programs::textbook::pilas;
use retrobgi::TurboRng;

/// Ordinary mazes are tried until they have had so many cells in all.
const CELLS_TO_TRY: usize = 30_000;

/// A maze in which PILAS greys at least `wanted` cells.
pub fn maze_with(
    wanted: usize,
    rng: &mut TurboRng,
    (width, height): (i16, i16),
) -> Result<Maze, Flaw> {
    let cells = width as usize * height as usize;
    let solid = Maze { width, height, walls: vec![true; cells] };

    // Each room off the shortest route is a dead end, and so is the passage to it.
    let last = solid.last_room();
    let most = 2 * (last.x as usize / 2) * (last.y as usize / 2);
    if wanted > most {
        return Err(Place::Whole.has(sentence!(TooManyDeadEnds, width, height, most)));
    }

    let has_enough = |maze: &Maze| {
        wanted == 0 || pilas::dead_ends(maze, maze.doors()).is_some_and(|count| count >= wanted)
    };
    let mut ordinary = (0..=CELLS_TO_TRY / cells).map(|_| Maze::random(rng, (width, height)));
    Ok(ordinary.find(has_enough).unwrap_or_else(|| most_misleading(solid, rng)))
}

/// PILAS tries right before down. So the route goes down the left side and along the bottom, and
/// every other corridor branches off the left side.
fn most_misleading(mut maze: Maze, rng: &mut TurboRng) -> Maze {
    let last = maze.last_room();
    for y in 1..=last.y {
        maze.dig(Cell { x: 1, y });
    }
    for x in 1..=last.x {
        maze.dig(Cell { x, ..last });
    }

    let branches: Vec<Cell> = (1..last.y).step_by(2).map(|y| Cell { x: 1, y }).collect();
    let trail = rng.pick(&branches).into_iter().collect();
    maze.dig_corridors(rng, trail);
    maze.dig_doors();
    maze
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_number_up_to_the_most_is_reached_and_one_more_is_refused() {
        // Rooms across and down: 4 and 3, 2 and 2, 7 and 4, 1 and 4.
        for (size, most) in [((9, 7), 12), ((5, 5), 2), ((16, 10), 36), ((3, 9), 0)] {
            for (seed, wanted) in (0..).zip([0, most / 2, most]) {
                let maze = maze_with(wanted, &mut TurboRng::new(seed), size).unwrap();
                assert!(
                    pilas::dead_ends(&maze, maze.doors()).unwrap() >= wanted,
                    "{size:?} {wanted}"
                );
            }
            assert!(maze_with(most + 1, &mut TurboRng::new(0), size).is_err());
        }
    }
}
