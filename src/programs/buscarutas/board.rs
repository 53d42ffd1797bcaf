//! A maze of any size on the screen, in PILAS's look, with sprites that leave it as it was.

use super::digits::Digits;
use super::paint::{Paint, Paints};
use crate::programs::mazes::grid::{Cell, Maze};
use crate::programs::mazes::layout::{Layout, Look, ball_radius};
use retrobgi::{Color, FillStyle, Graph, Image, Machine, PutMode, Rect};

/// The room left for the title above a maze that is too large for whole cells.
const TOP: i32 = 10;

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
        if let Some(layout) = layout {
            layout.announce(pc, maze);
        }

        let width = i32::from(maze.width);
        let height = i32::from(maze.height);
        let room_across = mode.size().0;
        let room_down = mode.size().1 - TOP;
        let is_wider_than_screen = room_across * height < room_down * width;
        let (origin, pixels, cells) = match layout {
            Some(layout) => (layout.corner(Cell { x: 0, y: 0 }), layout.cell, 1),
            None if is_wider_than_screen => ((0, TOP), room_across, width),
            None => (((room_across - room_down * width / height) / 2, TOP), room_down, height),
        };

        let mut graph = pc.graph();
        let tiny = layout.is_none();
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
        let all_walls = maze.walls.iter().filter(|&&wall| wall).count();
        let column_groups = self.sharing_a_pixel(maze.width);

        for rows in self.sharing_a_pixel(maze.height) {
            for columns in &column_groups {
                let cells = rows.iter().flat_map(|&y| columns.iter().map(move |&x| Cell { x, y }));
                let walls = cells.filter(|&cell| !maze.is_open(cell)).count();
                let has_usual_share =
                    walls * maze.walls.len() >= all_walls * columns.len() * rows.len();

                let paint =
                    if walls > 0 && has_usual_share { self.paints.wall } else { self.paints.floor };
                self.paint(graph, Cell { x: columns[0], y: rows[0] }, paint);
            }
        }
    }

    /// Groups `count` columns, or rows, by the pixel that they start in.
    fn sharing_a_pixel(&self, count: i16) -> Vec<Vec<i16>> {
        let all: Vec<i16> = (0..count).collect();
        all.chunk_by(|&a, &b| self.scaled(a) == self.scaled(b)).map(<[i16]>::to_vec).collect()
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

    pub fn paint(&self, graph: &mut Graph, cell: Cell, paint: Paint) {
        let Rect { left, top, right, bottom } = self.area(cell);
        graph.set_fill_style(paint.style, paint.color);
        graph.bar(left, top, right, bottom);
    }

    /// Like `paint`, but leaves a pixel that the cell shares with a wall or an earlier cell.
    pub fn soak(&self, graph: &mut Graph, cell: Cell, paint: Paint) {
        let area = self.area(cell);
        if !self.tiny || graph.get_pixel(area.left, area.top) == self.paints.floor.color {
            self.paint(graph, cell, paint);
        }
    }

    /// Writes `number` on a cell, in digits of the largest size in which every number up to `highest`
    /// fits. So either all the cells are numbered, or none.
    pub fn label(&self, pc: &mut Machine, cell: Cell, number: usize, highest: usize, paint: Paint) {
        let side = self.pixels / self.cells;
        if let Some(digits) = Digits::fitting(highest, side) {
            let area = self.area(cell);
            digits.write(&mut pc.graph(), number, (area.left, area.top), side, paint.ink);
            pc.label_tile((area.left, area.top), number.to_string(), paint.ink);
        }
    }

    /// Draws a ball `part` of the way, 0 to 1, from one cell to another.
    pub fn put_ball(&mut self, graph: &mut Graph, [from, to]: [Cell; 2], part: f64, color: Color) {
        let from = self.area(from);
        let to = self.area(to);
        let side = self.pixels / self.cells;
        let between = |from: i32, to: i32| from + (f64::from(to - from) * part) as i32 + side / 2;
        let x = between(from.left, to.left);
        let y = between(from.top, to.top);
        let radius = ball_radius(side).max(3);
        let square = Rect::spanning((x - radius, y - radius), (x + radius, y + radius));
        let screen = Rect::spanning((0, 0), (graph.get_max_x(), graph.get_max_y()));

        if let Some(area) = square.overlap(screen) {
            self.covered
                .push((area, graph.get_image(area.left, area.top, area.right, area.bottom)));
        }

        // In two colours only a black ball shows on the white route.
        let style =
            if graph.get_max_color() == Color(1) { FillStyle::Empty } else { FillStyle::Solid };
        graph.set_fill_style(style, color);
        graph.fill_ellipse(x, y, radius, radius);
    }

    pub fn lift_balls(&mut self, graph: &mut Graph) {
        while let Some((area, image)) = self.covered.pop() {
            graph.put_image(area.left, area.top, &image, PutMode::Copy);
        }
    }
}
