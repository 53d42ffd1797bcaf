//! PILAS: a ball finds its way through a maze by recursion.

use super::deeper;
use crate::mazes::grid::{Cell, Maze, Step};
use crate::mazes::layout::{Layout, Look, ball_radius};
use crate::mazes::no_route;
use retrobgi::{Color, FillStyle, Image, Machine, Mode, PutMode, Stop};

/// The listing's maze.
pub const LABERINTO: &str = include_str!("laberinto.txt");

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Unvisited,
    Visited,
    DeadEnd,
}

struct Pilas<'a> {
    pc: &'a mut Machine,
    maze: &'a Maze,
    marks: Vec<Mark>,
    exit: Cell,
    look: Look,
    layout: Layout,
    imagen: Image,
    /// The route's length, once the exit is found: the listing's FIN.
    steps: Option<usize>,
    moves: usize,
    /// Sees the machine as each move starts, which is where the recordings were taken.
    watch: &'a mut dyn FnMut(&mut Machine, Cell, Step),
}

pub fn layout(mode: Mode, maze: &Maze) -> Result<Layout, String> {
    Layout::fit(mode, maze).map_err(|(width, height)| {
        let size = format!("{}x{}", maze.width, maze.height);
        format!("pilas draws at most {width}x{height} cells on {mode}, not {size}; buscarutas takes any size")
    })
}

pub fn run(pc: &mut Machine, maze: &Maze, layout: Layout, ends: [Cell; 2]) -> Result<(), Stop> {
    watched(pc, maze, layout, ends, &mut |_, _, _| {})
}

fn watched(
    pc: &mut Machine,
    maze: &Maze,
    layout: Layout,
    [start, exit]: [Cell; 2],
    watch: &mut dyn FnMut(&mut Machine, Cell, Step),
) -> Result<(), Stop> {
    let (look, imagen) = (Look::of(pc.detect_graph()), dibuja_pelota(pc, layout));
    let marks = vec![Mark::Unvisited; maze.walls.len()];
    let mut pilas =
        Pilas { pc, maze, marks, exit, look, layout, imagen, steps: None, moves: 0, watch };
    pilas.dibuja_laberinto()?;
    let entry = maze.inwards(start);
    // The listing never marks its entrance, so the ball may cross one again. An inner start is marked.
    if entry.is_none() {
        pilas.mark(start, Mark::Visited);
    }
    pilas.realiza_movimiento(start, entry, 0)?;
    let Pilas { moves, steps, marks, .. } = pilas;
    pc.report(format!("moves {moves}"));
    steps.inspect(|steps| pc.report(format!("steps {steps}")));
    pc.report(format!("dead-ends {}", marks.iter().filter(|&&mark| mark == Mark::DeadEnd).count()));
    if steps.is_some() { Ok(()) } else { Err(no_route(pc, start, exit)) }
}

/// Draws the ball where the first cell will cover it. Its image is a pixel larger than a cell.
fn dibuja_pelota(pc: &mut Machine, layout: Layout) -> Image {
    let ((x, y), longitud) = (layout.corner(Cell { x: 0, y: 0 }), layout.cell);
    let radio = ball_radius(longitud);
    let mut graph = pc.graph();
    graph.set_fill_style(FillStyle::Solid, Color::BLUE);
    graph.fill_ellipse(x + longitud / 2, y + longitud / 2, radio, radio);
    graph.get_image(x, y, x + longitud, y + longitud)
}

impl Pilas<'_> {
    fn dibuja_laberinto(&mut self) -> Result<(), Stop> {
        self.layout.announce(self.pc, self.maze);
        let title_x = (i32::from(self.maze.width) / 2 - 1).max(0) * self.layout.cell;
        self.pc.graph().out_text_xy(title_x, 0, "LABERINTO");
        self.maze.cells().try_for_each(|cell| {
            if self.maze.is_open(cell) {
                self.bar(cell, FillStyle::Solid, self.look.floor);
            } else {
                self.bar(cell, FillStyle::Interleave, Color::YELLOW);
            }
            self.pc.tick()
        })
    }

    fn mueve_pelota(&mut self, to: Cell, dir: Step) -> Result<(), Stop> {
        (self.watch)(self.pc, to, dir);
        self.moves += 1;
        let (x, y) = self.layout.corner(to);
        for remaining in (0..self.layout.cell).rev() {
            let (x, y) = (x - i32::from(dir.0) * remaining, y - i32::from(dir.1) * remaining);
            self.pc.graph().put_image(x, y, &self.imagen, PutMode::Copy);
            self.pc.delay(self.look.retardo)?;
        }
        Ok(())
    }

    /// The exit is noticed only after every way on from it has been tried, as in the listing.
    fn realiza_movimiento(
        &mut self,
        cell: Cell,
        dir: Option<Step>,
        depth: usize,
    ) -> Result<(), Stop> {
        let back = dir.map(Step::reversed);
        for step in [Step::RIGHT, Step::DOWN, Step::UP, Step::LEFT] {
            let next = cell + step;
            if self.is_free(next) && Some(step) != back && self.steps.is_none() {
                self.mueve_pelota(next, step)?;
                self.mark(next, Mark::Visited);
                deeper(|| self.realiza_movimiento(next, Some(step), depth + 1))?;
            }
        }
        if cell == self.exit {
            self.steps = Some(depth);
        }
        if let Some(back) = back {
            self.mueve_pelota(cell + back, back)?;
        }
        if self.steps.is_none() {
            self.mark(cell, Mark::DeadEnd);
            self.bar(cell, FillStyle::Solid, Color::LIGHT_GRAY);
        }
        Ok(())
    }

    fn is_free(&self, cell: Cell) -> bool {
        self.maze.is_open(cell)
            && self.maze.slot(cell).is_some_and(|slot| self.marks[slot] == Mark::Unvisited)
    }

    fn mark(&mut self, cell: Cell, mark: Mark) {
        if let Some(slot) = self.maze.slot(cell) {
            self.marks[slot] = mark;
        }
    }

    fn bar(&mut self, cell: Cell, style: FillStyle, color: Color) {
        let ((x, y), longitud) = (self.layout.corner(cell), self.layout.cell);
        let mut graph = self.pc.graph();
        graph.set_fill_style(style, color);
        graph.bar(x, y, x + longitud, y + longitud);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mazes::read::MazeFile;
    use crate::testing::{reference, whole_screen};

    const ENDS: [Cell; 2] = [Cell { x: 0, y: 1 }, Cell { x: 27, y: 18 }];

    fn watch_listing(mode: Mode, watch: &mut dyn FnMut(&mut Machine, Cell, Step)) -> Machine {
        let (mut pc, maze) =
            (Machine::headless(mode, 0, ""), MazeFile::read(LABERINTO, None).unwrap().maze);
        watched(&mut pc, &maze, layout(mode, &maze).unwrap(), ENDS, watch).unwrap();
        pc
    }

    #[test]
    fn every_move_and_screen_is_as_recorded() {
        let checksum =
            |pc: &mut Machine| format!("{:08x}", crc32fast::hash(whole_screen(pc).pixels()));
        let modes = [
            Mode::VgaHi,
            Mode::EgaHi,
            Mode::CgaC0,
            Mode::CgaC1,
            Mode::CgaC2,
            Mode::CgaC3,
            Mode::CgaHi,
        ];
        for (mode, name) in modes
            .into_iter()
            .zip(["vga", "ega", "cga-c0", "cga-c1", "cga-c2", "cga-c3", "cga-mono"])
        {
            let (mut moves, mut screens) = (Vec::new(), Vec::new());
            let mut pc = watch_listing(mode, &mut |pc, to, step| {
                let dir = [Step::RIGHT, Step::DOWN, Step::LEFT, Step::UP]
                    .iter()
                    .position(|&dir| dir == step);
                moves.push(format!("{} {} {}", to.y + 1, to.x + 1, dir.unwrap()));
                screens.push(checksum(pc));
            });
            screens.push(checksum(&mut pc));
            assert_eq!(moves, reference("pilas/moves.txt").lines().collect::<Vec<_>>(), "{name}");
            assert_eq!(
                screens,
                reference(&format!("pilas/{name}.crc")).lines().collect::<Vec<_>>(),
                "{name}"
            );
        }
    }

    #[test]
    fn the_maze_and_the_walk_take_the_recorded_time() {
        for (mode, drawing, walk) in [
            (Mode::CgaHi, 2.0, 11.7),
            (Mode::CgaC3, 2.0, 11.7),
            (Mode::EgaHi, 0.3, 40.8),
            (Mode::VgaHi, 0.4, 36.6),
        ] {
            let mut drawn = None;
            let pc = watch_listing(mode, &mut |pc, _, _| {
                _ = drawn.get_or_insert(pc.elapsed().as_secs_f64())
            });
            let (drawn, total) = (drawn.unwrap(), pc.elapsed().as_secs_f64());
            assert!((drawn / drawing - 1.0).abs() < 0.05, "{mode}: drawing took {drawn}");
            assert!(((total - drawn) / walk - 1.0).abs() < 0.01, "{mode}: all took {total}");
        }
    }

    #[test]
    fn the_deepest_recursion_fits_a_small_stack() {
        let (width, height) = (212, 157);
        let maze = Maze { width, height, walls: vec![false; width as usize * height as usize] };
        assert!(layout(Mode::VgaHi, &Maze { height: height + 1, ..maze.clone() }).is_err());
        let walk = move || {
            let mut pc = Machine::headless(Mode::VgaHi, 0, "");
            let ends = [Cell { x: 0, y: 0 }, Cell { x: 0, y: 156 }];
            let (layout, mut moves) = (layout(Mode::VgaHi, &maze).unwrap(), 0);
            watched(&mut pc, &maze, layout, ends, &mut |_, _, _| moves += 1).unwrap();
            moves
        };
        let moves =
            std::thread::Builder::new().stack_size(1 << 20).spawn(walk).unwrap().join().unwrap();
        assert!(moves > 2 * 212 * 156, "{moves}");
    }
}
