//! PILAS: a ball finds its way through a maze by recursion.

pub mod misleading;
mod stack;
#[cfg(test)]
mod tests;

use super::deeper;
use crate::language::{Message, sentence, translate};
use crate::programs::mazes::grid::{Cell, Maze, Step};
use crate::programs::mazes::layout::{Layout, Look, ball_radius};
use crate::programs::mazes::no_route;
use crate::programs::panels::report_deepest;
use retrobgi::{Color, FillStyle, Image, Machine, Mode, PutMode, Stop};
use stack::{Doing, Stack};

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
    stack: Stack,
    /// Sees the machine as each move starts, which is where the recordings were taken.
    watch: &'a mut dyn FnMut(&mut Machine, Cell, Step),
}

/// Or why the maze does not fit.
pub fn layout(mode: Mode, maze: &Maze) -> Result<Layout, Message> {
    Layout::fit(mode, maze).map_err(|(width, height)| {
        sentence!(TooLargeForPilas, width, height, mode, maze.width, maze.height)
    })
}

pub fn run(pc: &mut Machine, maze: &Maze, ends: [Cell; 2]) -> Result<(), Stop> {
    let layout = layout(pc.detect_graph(), maze);
    let layout = layout.map_err(|cause| Stop::Error(cause.text_in(pc.language())))?;
    watched(pc, maze, layout, ends, &mut |_, _, _| {}).map(drop)
}

/// What the listing chooses for an adapter, for a caption.
pub fn figures(mode: Mode, maze: &Maze) -> Message {
    match (layout(mode, maze), Look::of(mode).retardo) {
        (Ok(layout), 0) => sentence!(CellWithoutDelay, layout.cell),
        (Ok(layout), delay) => sentence!(CellAndDelay, layout.cell, delay),
        (Err(_), _) => Message::NONE,
    }
}

/// How many cells a run would grey. `None` if the maze is too large for it, or has no route.
pub fn dead_ends(maze: &Maze, ends: [Cell; 2]) -> Option<usize> {
    let layout = Layout::fit(Mode::VgaHi, maze).ok()?;
    watched(&mut Machine::headless(Mode::VgaHi, 0, ""), maze, layout, ends, &mut |_, _, _| {}).ok()
}

/// Returns the number of dead ends.
fn watched(
    pc: &mut Machine,
    maze: &Maze,
    layout: Layout,
    [start, exit]: [Cell; 2],
    watch: &mut dyn FnMut(&mut Machine, Cell, Step),
) -> Result<usize, Stop> {
    let look = Look::of(pc.detect_graph());
    let imagen = dibuja_pelota(pc, layout);
    let marks = vec![Mark::Unvisited; maze.walls.len()];
    let stack = Stack::default();
    let mut pilas =
        Pilas { pc, maze, marks, exit, look, layout, imagen, steps: None, moves: 0, stack, watch };
    pilas.pc.hint(translate!(pilas.pc.language(), BallTries));
    pilas.dibuja_laberinto()?;

    let entry = maze.inwards(start);
    // The listing never marks its entrance, so the ball may cross one again. An inner start is marked.
    if entry.is_none() {
        pilas.mark(start, Mark::Visited);
    }

    pilas.realiza_movimiento(start, entry)?;
    pilas.explain(Doing::Nothing);
    let Pilas { moves, steps, marks, stack, .. } = pilas;
    pc.report(format!("moves {moves}"));
    if let Some(steps) = steps {
        pc.report(format!("steps {steps}"));
    }

    let dead_ends = marks.iter().filter(|&&mark| mark == Mark::DeadEnd).count();
    pc.report(format!("dead-ends {dead_ends}"));
    report_deepest(pc, stack.deepest);
    let steps = steps.ok_or_else(|| no_route(pc, start, exit))?;
    pc.hint(&translate!(pc.language(), RouteAndMoves, steps, moves));
    Ok(dead_ends)
}

/// Draws the ball where the first cell will cover it. Its image is a pixel larger than a cell.
fn dibuja_pelota(pc: &mut Machine, layout: Layout) -> Image {
    let (x, y) = layout.corner(Cell { x: 0, y: 0 });
    let longitud = layout.cell;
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

    /// Out of line, so that it does not widen each level of the recursion.
    #[inline(never)]
    fn explain(&mut self, doing: Doing) {
        let mode = self.pc.detect_graph();
        let language = self.pc.language();
        self.pc.set_panel(|| self.stack.panel(mode, language, doing));
    }

    fn mueve_pelota(&mut self, to: Cell, dir: Step) -> Result<(), Stop> {
        self.pc.step()?;
        (self.watch)(self.pc, to, dir);
        self.moves += 1;
        let (x, y) = self.layout.corner(to);

        for remaining in (0..self.layout.cell).rev() {
            let x = x - i32::from(dir.0) * remaining;
            let y = y - i32::from(dir.1) * remaining;
            self.pc.graph().put_image(x, y, &self.imagen, PutMode::Copy);
            self.pc.delay(self.look.retardo)?;
        }
        Ok(())
    }

    /// The exit is noticed only after every way on from it has been tried, as in the listing.
    fn realiza_movimiento(&mut self, cell: Cell, dir: Option<Step>) -> Result<(), Stop> {
        self.stack.push(cell, dir);
        let back = dir.map(Step::reversed);
        for step in [Step::RIGHT, Step::DOWN, Step::UP, Step::LEFT] {
            let next = cell + step;
            if self.is_free(next) && Some(step) != back && self.steps.is_none() {
                self.explain(Doing::Trying(step));
                self.mueve_pelota(next, step)?;
                self.mark(next, Mark::Visited);
                deeper(|| self.realiza_movimiento(next, Some(step)))?;
            }
        }

        if cell == self.exit {
            self.steps = Some(self.stack.calls.len() - 1);
        }

        if let Some(back) = back {
            self.explain(if self.steps.is_some() {
                Doing::GoingHome
            } else {
                Doing::LeavingDeadEnd
            });
            self.mueve_pelota(cell + back, back)?;
        }

        if self.steps.is_none() {
            self.mark(cell, Mark::DeadEnd);
            self.bar(cell, FillStyle::Solid, Color::LIGHT_GRAY);
        }

        self.stack.calls.pop();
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
        let (x, y) = self.layout.corner(cell);
        let longitud = self.layout.cell;
        let mut graph = self.pc.graph();
        graph.set_fill_style(style, color);
        graph.bar(x, y, x + longitud, y + longitud);
    }
}
