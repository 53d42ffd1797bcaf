//! Buscarutas: the article's flood path finder, shown as its "visual debugging".

mod board;
mod pursuit;
mod wave;

use crate::mazes::grid::{Cell, Maze, Moves, Step};
use crate::mazes::no_route;
use board::{Board, Paint};
use pursuit::Pursuit;
use retrobgi::{Color, Graph, Key, Machine, Stop};
use std::fmt;
use std::time::Duration;
use wave::Wave;

const FRAME: Duration = Duration::from_millis(20);
/// Every kind of run lasts this many frames, ten seconds, whatever the maze's size.
const FRAMES: usize = 500;
/// How many times the water changes colour on its way.
const BANDS: usize = 12;
const BALL: Color = Color::BLUE;
const TARGET: Color = Color::LIGHT_MAGENTA;

struct Route(Vec<Cell>);

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("route")?;
        self.0.iter().try_for_each(|cell| write!(f, " {cell}"))
    }
}

fn new_board(pc: &mut Machine, maze: &Maze) -> Board {
    pc.draw_instantly();
    Board::draw(pc, maze, "BUSCARUTAS")
}

/// Shares `count` things out over `frames`, while the ball waits on its cell.
fn animate(
    pc: &mut Machine,
    board: &mut Board,
    ball: Cell,
    frames: usize,
    count: usize,
    draw: impl Fn(&mut Graph, &Board, usize),
) -> Result<(), Stop> {
    let share = |frame: usize| (count as u64 * frame as u64).div_ceil(frames as u64) as usize;
    (0..frames).try_for_each(|frame| {
        let mut graph = pc.graph();
        board.lift_balls(&mut graph);
        (share(frame)..share(frame + 1)).for_each(|thing| draw(&mut graph, board, thing));
        board.put_ball(&mut graph, [ball; 2], 0.0, BALL);
        pc.wait(FRAME)
    })
}

fn spread(
    pc: &mut Machine,
    board: &mut Board,
    ball: Cell,
    frames: usize,
    wave: &Wave,
) -> Result<(), Stop> {
    let count = wave.order.len();
    animate(pc, board, ball, frames, count, |graph, board, index| {
        let paint = board.paints.water[index * BANDS / count % board.paints.water.len()];
        board.soak(graph, wave.order[index], paint);
        board.label(graph, wave.order[index], index, count - 1, paint);
    })
}

/// Floods from `to`. If the water never reaches `from`, that flood is the whole show.
fn find<'a>(
    pc: &mut Machine,
    board: &mut Board,
    maze: &'a Maze,
    moves: Moves,
    [from, to]: [Cell; 2],
) -> Result<(Wave<'a>, Vec<Cell>), Stop> {
    let wave = Wave::flood(maze, moves, to, Some(from));
    let Some(route) = wave.route(from) else {
        spread(pc, board, from, FRAMES, &wave)?;
        return Err(no_route(pc, from, to));
    };
    Ok((wave, route))
}

pub fn route(pc: &mut Machine, maze: &Maze, moves: Moves, ends: [Cell; 2]) -> Result<(), Stop> {
    let mut board = new_board(pc, maze);
    let (wave, route) = find(pc, &mut board, maze, moves, ends)?;
    spread(pc, &mut board, route[0], FRAMES / 2, &wave)?;
    animate(pc, &mut board, route[0], FRAMES / 5, route.len(), |graph, board, step| {
        let (cell, paint) = (route[step], board.paints.route);
        board.paint(graph, cell, paint);
        board.label(graph, cell, wave.index(cell).unwrap_or_default(), wave.order.len() - 1, paint);
    })?;
    let (steps, frames) = (route.len() - 1, FRAMES - FRAMES / 2 - FRAMES / 5);
    for frame in 1..=frames {
        let along = (steps * frame) as f64 / frames as f64;
        board.lift_balls(&mut pc.graph());
        board.put_ball(
            &mut pc.graph(),
            [along.floor(), along.ceil()].map(|i| route[i as usize]),
            along.fract(),
            BALL,
        );
        pc.wait(FRAME)?;
    }
    pc.report(format!("steps {steps}"));
    pc.report(Route(route));
    Ok(())
}

pub fn fill(pc: &mut Machine, maze: &Maze, moves: Moves, from: Cell) -> Result<(), Stop> {
    let (mut board, wave) = (new_board(pc, maze), Wave::flood(maze, moves, from, None));
    spread(pc, &mut board, from, FRAMES, &wave)?;
    pc.report(format!("filled {}", wave.order.len()));
    Ok(())
}

pub fn chase(pc: &mut Machine, maze: &Maze, moves: Moves, ends: [Cell; 2]) -> Result<(), Stop> {
    let mut board = new_board(pc, maze);
    let route = find(pc, &mut board, maze, moves, ends)?.1;
    let (first_steps, (planned, floor)) =
        (route.len() - 1, (board.paints.water[0], board.paints.floor));
    let mut pursuit = Pursuit::new(maze, moves, route);
    paint_all(pc, &board, &pursuit.route, planned);
    pc.hint("WASD: steer");
    let (mut frame, mut before) = (0, ends);
    loop {
        // The ball's pace would cover the first route in the usual time.
        let along = (first_steps * frame) as f64 / FRAMES as f64;
        pursuit.heading = steering(pc).or(pursuit.heading);
        board.lift_balls(&mut pc.graph());
        while (pursuit.steps as f64) < along && !pursuit.is_caught() {
            before = [pursuit.ball(), pursuit.target()];
            paint_all(pc, &board, &before, floor);
            if let Some(old_plan) = pursuit.advance(pc.rng()) {
                paint_all(pc, &board, &old_plan, floor);
                paint_all(pc, &board, &pursuit.route, planned);
            }
            paint_all(pc, &board, pursuit.route.iter().rev().take(2), planned);
        }
        let part = (along + 1.0 - pursuit.steps as f64).min(1.0);
        board.put_ball(&mut pc.graph(), [before[1], pursuit.target()], part, TARGET);
        board.put_ball(&mut pc.graph(), [before[0], pursuit.ball()], part, BALL);
        pc.wait(FRAME)?;
        if pursuit.is_caught() && part == 1.0 {
            break;
        }
        frame += 1;
    }
    pc.hint("Caught");
    pc.report(format!("steps {}", pursuit.steps));
    Ok(())
}

fn paint_all<'a>(
    pc: &mut Machine,
    board: &Board,
    cells: impl IntoIterator<Item = &'a Cell>,
    paint: Paint,
) {
    let mut graph = pc.graph();
    cells.into_iter().for_each(|&cell| board.paint(&mut graph, cell, paint));
}

/// The last of W, A, S and D typed since the previous frame.
fn steering(pc: &mut Machine) -> Option<Step> {
    let heading = |key| match key {
        Key::Char('w' | 'W') => Some(Step::UP),
        Key::Char('a' | 'A') => Some(Step::LEFT),
        Key::Char('s' | 'S') => Some(Step::DOWN),
        Key::Char('d' | 'D') => Some(Step::RIGHT),
        _ => None,
    };
    std::iter::from_fn(|| pc.crt().typed_key()).filter_map(heading).last()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mazes::read::MazeFile;
    use crate::textbook::pilas::LABERINTO;
    use retrobgi::Mode;

    #[test]
    fn the_start_is_reached_as_index_211() {
        let (maze, start) = (MazeFile::read(LABERINTO, None).unwrap().maze, Cell { x: 0, y: 1 });
        let wave = Wave::flood(&maze, Moves::Rook, Cell { x: 27, y: 18 }, Some(start));
        assert_eq!((wave.index(start), wave.order.len()), (Some(211), 212));
    }

    #[test]
    fn the_ball_leaves_no_trace_on_its_route() {
        let (mut pc, maze) =
            (Machine::headless(Mode::VgaHi, 0, ""), MazeFile::read("....", None).unwrap().maze);
        route(&mut pc, &maze, Moves::Rook, [0, 3].map(|x| Cell { x, y: 0 })).unwrap();
        let behind = pc.graph().get_image(22, 22, 4 * 22 - 1, 2 * 22 - 1);
        let route_or_index = [Color::LIGHT_GREEN, Color::BLACK];
        assert!(behind.pixels().iter().all(|&pixel| route_or_index.contains(&Color(pixel.into()))));
    }

    #[test]
    fn a_run_takes_ten_seconds_and_shows_its_route_at_any_size() {
        for (width, height) in [(2, 1), (28, 20), (300, 40), (4096, 1), (1, 4096), (700, 700)] {
            let maze = Maze { width, height, walls: vec![false; width as usize * height as usize] };
            let ends = [Cell { x: 0, y: 0 }, Cell { x: width - 1, y: height - 1 }];
            let cells = Wave::flood(&maze, Moves::Rook, ends[1], None).route(ends[0]).unwrap();
            for (mode, color) in [
                (Mode::VgaHi, Color::LIGHT_GREEN),
                (Mode::EgaHi, Color::LIGHT_GREEN),
                (Mode::CgaC3, Color(0)),
                (Mode::CgaHi, Color(1)),
            ] {
                let mut pc = Machine::headless(mode, 0, "");
                route(&mut pc, &maze, Moves::Rook, ends).unwrap();
                assert_eq!(pc.elapsed(), Duration::from_secs(10));
                let board = Board::draw(&mut Machine::headless(mode, 0, ""), &maze, "");
                // The ball ends on the route's last part, and hides some of it.
                for &cell in &cells[..cells.len() / 2] {
                    let corner = board.area(cell);
                    let shown = pc.graph().get_pixel(corner.left, corner.top);
                    assert_eq!(shown, color, "{mode} {width}x{height} at {cell}");
                }
            }
        }
    }
}
