//! Where PILAS puts a maze on the screen, which buscarutas follows.

use super::grid::{Cell, Maze};
use retrobgi::{Adapter, Color, Machine, Mode, Rect};

const MIN_CELL: i32 = 3;
const TITLE_HEIGHT: i32 = 8;

/// What the listing chooses for each adapter.
pub struct Look {
    longitud: i32,
    pub retardo: u32,
    pub floor: Color,
}

impl Look {
    pub fn of(mode: Mode) -> Self {
        match mode.adapter() {
            Adapter::Cga => Self { longitud: 8, retardo: 0, floor: Color::GREEN },
            Adapter::Ega => Self { longitud: 16, retardo: 3, floor: Color::RED },
            _ => Self { longitud: 22, retardo: 0, floor: Color::RED },
        }
    }
}

/// The listing's RADIO, for cells of this side.
pub fn ball_radius(cell: i32) -> i32 {
    cell / 2 - cell / 6
}

/// Whole cells of one size, below the title and a cell in from the left.
#[derive(Clone, Copy)]
pub struct Layout {
    pub cell: i32,
}

impl Layout {
    /// The listing's cell size or the largest below it that fits; else the largest maze that would.
    pub fn fit(mode: Mode, maze: &Maze) -> Result<Self, (i32, i32)> {
        let room = |cell: i32| {
            let (width, height) = mode.size();
            let (left, top) = Self { cell }.corner(Cell { x: 0, y: 0 });
            ((width - 1 - left) / cell, (height - 1 - top) / cell)
        };
        let fits =
            |&cell: &i32| room(cell).0 >= maze.width.into() && room(cell).1 >= maze.height.into();
        (MIN_CELL..=Look::of(mode).longitud)
            .rfind(fits)
            .map(|cell| Self { cell })
            .ok_or(room(MIN_CELL))
    }

    pub fn corner(self, Cell { x, y }: Cell) -> (i32, i32) {
        ((i32::from(x) + 1) * self.cell, i32::from(y) * self.cell + self.cell.max(TITLE_HEIGHT))
    }

    /// Tells the displays where the cells are, with the margin that the ball leaves by.
    pub fn announce(self, pc: &mut Machine, maze: &Maze) {
        let [width, height] =
            [maze.width, maze.height].map(|cells| (i32::from(cells) + 1) * self.cell);
        pc.set_grid(Rect::sized(self.corner(Cell { x: -1, y: -1 }), width, height), self.cell);
    }
}
