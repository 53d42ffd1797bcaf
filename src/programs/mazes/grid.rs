//! A grid of walls and floor.

use retrobgi::TurboRng;
use std::fmt;

/// A column and a row, from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    pub x: i16,
    pub y: i16,
}

/// One move, as a change of column and row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step(pub i16, pub i16);

impl Step {
    pub const LEFT: Self = Self(-1, 0);
    pub const UP: Self = Self(0, -1);
    pub const RIGHT: Self = Self(1, 0);
    pub const DOWN: Self = Self(0, 1);

    pub fn reversed(self) -> Self {
        Self(-self.0, -self.1)
    }
}

impl std::ops::Add<Step> for Cell {
    type Output = Self;

    fn add(self, step: Step) -> Self {
        Self { x: self.x + step.0, y: self.y + step.1 }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moves {
    Rook,
    /// Diagonals too, but never past a wall's corner.
    King,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Maze {
    pub width: i16,
    pub height: i16,
    /// Row by row.
    pub walls: Vec<bool>,
}

impl Maze {
    pub const MAX_SIDE: usize = 4096;
    /// The size of `--maze random`.
    pub const RANDOM_SIZE: (i16, i16) = (27, 19);

    /// Where a cell is in a row-by-row list; `None` off the grid.
    pub fn slot(&self, Cell { x, y }: Cell) -> Option<usize> {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        inside.then(|| y as usize * self.width as usize + x as usize)
    }

    /// Off the grid is wall.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.slot(cell).is_some_and(|slot| !self.walls[slot])
    }

    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Cell { x, y }))
    }

    /// The step that leads away from the border, for a cell on it.
    pub fn inwards(&self, cell: Cell) -> Option<Step> {
        let steps = [Step::RIGHT, Step::DOWN, Step::LEFT, Step::UP];
        steps.into_iter().find(|step| self.slot(cell + step.reversed()).is_none())
    }

    /// The open cells of the border, in reading order.
    pub fn openings(&self) -> Vec<Cell> {
        let row = |y| {
            let stride = if y == 0 || y == self.height - 1 { 1 } else { (self.width - 1).max(1) };
            (0..self.width).step_by(stride as usize).map(move |x| Cell { x, y })
        };
        (0..self.height).flat_map(row).filter(|&cell| self.is_open(cell)).collect()
    }

    /// The cells one move away, in the article's order: left, up, right, down, then diagonals.
    pub fn neighbours(&self, cell: Cell, moves: Moves) -> impl Iterator<Item = Cell> {
        const STEPS: [Step; 8] = [
            Step::LEFT,
            Step::UP,
            Step::RIGHT,
            Step::DOWN,
            Step(-1, -1),
            Step(1, -1),
            Step(1, 1),
            Step(-1, 1),
        ];

        let clear = move |&&Step(x, y): &&Step| {
            let open = |step| self.is_open(cell + step);
            open(Step(x, y)) && (x == 0 || y == 0 || open(Step(x, 0)) && open(Step(0, y)))
        };
        STEPS[..if moves == Moves::Rook { 4 } else { 8 }]
            .iter()
            .filter(clear)
            .map(move |&step| cell + step)
    }

    /// Corridors dug at random to every room, with an opening at the top left and bottom right.
    /// A few more walls are knocked through, so that there is a choice of routes.
    /// Rooms lie at odd places, so a side of even length gets a wall that is two cells thick.
    pub fn random(rng: &mut TurboRng, (width, height): (i16, i16)) -> Self {
        const CELLS_PER_SHORTCUT: usize = 60;
        let cells = width as usize * height as usize;
        let mut maze = Self { width, height, walls: vec![true; cells] };

        maze.dig_corridors(rng, vec![Cell { x: 1, y: 1 }]);

        let divides_rooms = |&cell: &Cell| (cell.x + cell.y) % 2 == 1 && maze.is_among_rooms(cell);
        let dividers: Vec<Cell> =
            maze.cells().filter(|&cell| !maze.is_open(cell)).filter(divides_rooms).collect();
        for cell in (0..cells / CELLS_PER_SHORTCUT).filter_map(|_| rng.pick(&dividers)) {
            maze.dig(cell);
        }
        maze.dig_doors();
        maze
    }

    /// The bottom right one.
    pub fn last_room(&self) -> Cell {
        Cell { x: (self.width - 3) | 1, y: (self.height - 3) | 1 }
    }

    fn is_among_rooms(&self, Cell { x, y }: Cell) -> bool {
        let last = self.last_room();
        (1..=last.x).contains(&x) && (1..=last.y).contains(&y)
    }

    /// From the rooms of `trail`, the last one first, to every room that is still solid.
    pub fn dig_corridors(&mut self, rng: &mut TurboRng, mut trail: Vec<Cell>) {
        while let Some(&room) = trail.last() {
            self.dig(room);
            let undug = |&step: &Step| {
                self.is_among_rooms(room + step + step) && !self.is_open(room + step + step)
            };
            let ways: Vec<Step> =
                [Step::LEFT, Step::UP, Step::RIGHT, Step::DOWN].into_iter().filter(undug).collect();

            if let Some(step) = rng.pick(&ways) {
                self.dig(room + step);
                trail.push(room + step + step);
            } else {
                trail.pop();
            }
        }
    }

    /// Where a random maze is entered and left.
    pub fn doors(&self) -> [Cell; 2] {
        [Cell { x: 0, y: 1 }, Cell { x: self.width - 1, ..self.last_room() }]
    }

    pub fn dig_doors(&mut self) {
        let [entrance, exit] = self.doors();
        self.dig(entrance);
        for x in self.last_room().x..=exit.x {
            self.dig(Cell { x, ..exit });
        }
    }

    pub fn dig(&mut self, cell: Cell) {
        if let Some(slot) = self.slot(cell) {
            self.walls[slot] = false;
        }
    }
}
