//! A maze of any size on the screen, in PILAS's look, with sprites that leave it as it was.

use crate::mazes::grid::{Cell, Maze};
use crate::mazes::layout::{Layout, Look, ball_radius};
use retrobgi::{Color, FillStyle, Graph, Image, Machine, PutMode, Rect};

/// Digits of 3x5 pixels, an octal digit a row: three of the 8x8 font would fit no cell.
const DIGITS: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];
const SMALL_DIGIT: (i32, i32) = (3, 5);
const LARGE_DIGIT: (i32, i32) = (5, 10);
/// The room left for the title above a maze that is too large for whole cells.
const TOP: i32 = 10;

/// How a cell is filled, and the colour of a number on it.
#[derive(Clone, Copy)]
pub struct Paint(FillStyle, Color, Color);

impl Paint {
    pub fn color(self) -> Color {
        self.1
    }
}

pub struct Paints {
    wall: Paint,
    pub floor: Paint,
    /// The wave's bands, in turn.
    pub water: Vec<Paint>,
    pub route: Paint,
}

impl Paints {
    /// Tiny cells are too small for the wall's pattern, and get a colour that sets the route off.
    fn new(max_color: Color, floor: Color, tiny: bool) -> Self {
        let solid = |color, ink| Paint(FillStyle::Solid, color, ink);
        let (black, white) = (Color::BLACK, Color::WHITE);
        let wall = if tiny {
            solid(if max_color == white { black } else { white }, black)
        } else {
            Paint(FillStyle::Interleave, Color::YELLOW, black)
        };
        let (floor, water, route) = match max_color.0 {
            1 if tiny => {
                (black, vec![Paint(FillStyle::CloseDot, white, white)], solid(white, black))
            }
            1 => (floor, vec![Paint(FillStyle::WideDot, white, white)], solid(white, black)),
            3 => (floor, vec![solid(Color(1), black)], solid(black, white)),
            _ => {
                let blues = [Color::BLUE, Color::LIGHT_BLUE, Color::CYAN, Color::LIGHT_BLUE];
                (
                    floor,
                    blues.map(|blue| solid(blue, white)).to_vec(),
                    solid(Color::LIGHT_GREEN, black),
                )
            }
        };
        Self { wall, floor: solid(floor, white), water, route }
    }
}

pub struct Board {
    pub paints: Paints,
    origin: (i32, i32),
    /// This many pixels show this many cells.
    pixels: i32,
    cells: i32,
    /// Too small for whole cells, so that a pixel may show several.
    pub tiny: bool,
    /// What the sprites cover, in the order they were drawn.
    covered: Vec<(Rect, Image)>,
}

impl Board {
    pub fn draw(pc: &mut Machine, maze: &Maze, title: &str) -> Self {
        let mode = pc.detect_graph();
        let layout = Layout::fit(mode, maze).ok();
        layout.inspect(|layout| layout.announce(pc, maze));
        let (width, height) = (i32::from(maze.width), i32::from(maze.height));
        let (across, down) = (mode.size().0, mode.size().1 - TOP);
        let (origin, pixels, cells) = match layout {
            Some(layout) => (layout.corner(Cell { x: 0, y: 0 }), layout.cell, 1),
            None if across * height < down * width => ((0, TOP), across, width),
            None => (((across - down * width / height) / 2, TOP), down, height),
        };
        let (mut graph, tiny) = (pc.graph(), layout.is_none());
        let paints = Paints::new(graph.get_max_color(), Look::of(mode).floor, tiny);
        let board = Self { paints, origin, pixels, cells, tiny, covered: Vec::new() };
        let middle = origin.0 + width * pixels / cells / 2;
        graph.out_text_xy((middle - graph.text_width(title) / 2).max(0), 0, title);
        board.draw_walls(&mut graph, maze);
        board
    }

    /// Where cells share a pixel, it is wall if they hold more than the maze's usual share of it.
    /// That keeps both thin walls in an open map and corridors in a dense one.
    fn draw_walls(&self, graph: &mut Graph, maze: &Maze) {
        let groups = |count: i16| -> Vec<Vec<i16>> {
            let all: Vec<i16> = (0..count).collect();
            all.chunk_by(|&a, &b| self.scaled(a) == self.scaled(b)).map(<[i16]>::to_vec).collect()
        };
        let (columns, all_walls) =
            (groups(maze.width), maze.walls.iter().filter(|&&wall| wall).count());
        for ys in groups(maze.height) {
            for xs in &columns {
                let cells = ys.iter().flat_map(|&y| xs.iter().map(move |&x| Cell { x, y }));
                let walls = cells.filter(|&cell| !maze.is_open(cell)).count();
                let is_wall =
                    walls > 0 && walls * maze.walls.len() >= all_walls * xs.len() * ys.len();
                self.paint(
                    graph,
                    Cell { x: xs[0], y: ys[0] },
                    if is_wall { self.paints.wall } else { self.paints.floor },
                );
            }
        }
    }

    fn scaled(&self, cells: i16) -> i32 {
        i32::from(cells) * self.pixels / self.cells
    }

    /// A pixel at least.
    pub fn area(&self, Cell { x, y }: Cell) -> Rect {
        let side = |at: i16| (self.scaled(at + 1) - self.scaled(at)).max(1);
        Rect::sized(
            (self.origin.0 + self.scaled(x), self.origin.1 + self.scaled(y)),
            side(x),
            side(y),
        )
    }

    pub fn paint(&self, graph: &mut Graph, cell: Cell, Paint(style, color, _): Paint) {
        let Rect { left, top, right, bottom } = self.area(cell);
        graph.set_fill_style(style, color);
        graph.bar(left, top, right, bottom);
    }

    /// Like `paint`, but leaves a pixel that the cell shares with a wall or an earlier cell.
    pub fn soak(&self, graph: &mut Graph, cell: Cell, paint: Paint) {
        let area = self.area(cell);
        if !self.tiny || graph.get_pixel(area.left, area.top) == self.paints.floor.1 {
            self.paint(graph, cell, paint);
        }
    }

    /// Writes `number` on a cell, in digits of the largest size in which every number up to `highest`
    /// fits. So either all the cells are numbered, or none.
    pub fn label(
        &self,
        graph: &mut Graph,
        cell: Cell,
        number: usize,
        highest: usize,
        paint: Paint,
    ) {
        let side = self.pixels / self.cells;
        let length =
            |number: usize, width: i32| (number.max(1).ilog10() as i32 + 1) * (width + 1) - 1;
        // The margin keeps a number from running into its neighbour's.
        let fits =
            |number, (width, height): (i32, i32)| length(number, width).max(height) + 3 <= side;
        let sizes = [LARGE_DIGIT, SMALL_DIGIT];
        let Some((width, height)) = sizes.into_iter().find(|&size| fits(highest, size)) else {
            return;
        };
        let area = self.area(cell);
        let (left, top) =
            (area.left + (side - length(number, width)) / 2, area.top + (side - height) / 2);
        for (place, digit) in (0..).zip(number.to_string().bytes()) {
            for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
                let bit = y * 5 / height * 3 + (2 * x + 1) * 3 / (2 * width);
                if DIGITS[usize::from(digit - b'0')] >> (14 - bit) & 1 == 1 {
                    graph.put_pixel(left + place * (width + 1) + x, top + y, paint.2);
                }
            }
        }
    }

    /// Draws a ball `part` of the way, 0 to 1, from one cell to another.
    pub fn put_ball(&mut self, graph: &mut Graph, [from, to]: [Cell; 2], part: f64, color: Color) {
        let (from, to, side) = (self.area(from), self.area(to), self.pixels / self.cells);
        let between = |from: i32, to: i32| from + (f64::from(to - from) * part) as i32 + side / 2;
        let (x, y, radius) =
            (between(from.left, to.left), between(from.top, to.top), ball_radius(side).max(3));
        let square = Rect::spanning((x - radius, y - radius), (x + radius, y + radius));
        let screen = Rect::spanning((0, 0), (graph.get_max_x(), graph.get_max_y()));
        if let Some(area) = square.overlap(screen) {
            self.covered
                .push((area, graph.get_image(area.left, area.top, area.right, area.bottom)));
        }
        // In two colours only a black ball shows on the white route.
        graph.set_fill_style(
            if graph.get_max_color() == Color(1) { FillStyle::Empty } else { FillStyle::Solid },
            color,
        );
        graph.fill_ellipse(x, y, radius, radius);
    }

    pub fn lift_balls(&mut self, graph: &mut Graph) {
        while let Some((area, image)) = self.covered.pop() {
            graph.put_image(area.left, area.top, &image, PutMode::Copy);
        }
    }
}
