//! Buscarutas: the article's flood path finder, shown as its "visual debugging".

mod board;
mod digits;
mod paint;
mod panel;
mod pursuit;
mod show;
mod wave;

use crate::language::translate;
use crate::programs::mazes::grid::{Cell, Maze, Moves, Step};
use board::Board;
use paint::Paint;
use pursuit::Pursuit;
use retrobgi::{Color, Key, Machine, Stop};
use show::Show;
use std::fmt;
use std::time::Duration;
use wave::Wave;

const FRAME: Duration = Duration::from_millis(20);
/// Every kind of run lasts this many frames, ten seconds, whatever the maze's size.
const FRAMES: usize = 500;
/// No water has this colour.
const BALL: Color = Color::WHITE;

struct Route(Vec<Cell>);

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("route")?;
        self.0.iter().try_for_each(|cell| write!(f, " {cell}"))
    }
}

pub fn route(
    pc: &mut Machine,
    maze: &Maze,
    moves: Moves,
    [from, to]: [Cell; 2],
) -> Result<(), Stop> {
    let mut show = Show::new(pc, maze, from);
    let (wave, route) = show.find(maze, moves, to)?;
    show.spread(FRAMES / 2, &wave)?;
    show.trace(FRAMES / 5, &wave, &route)?;
    show.walk(FRAMES - FRAMES / 2 - FRAMES / 5, &route)?;
    let steps = route.len() - 1;
    pc.hint(&translate!(pc.language(), ShortestRoute, steps));
    pc.report(format!("steps {steps}"));
    pc.report(Route(route));
    Ok(())
}

pub fn fill(pc: &mut Machine, maze: &Maze, moves: Moves, from: Cell) -> Result<(), Stop> {
    let wave = Wave::flood(maze, moves, from, None);
    Show::new(pc, maze, from).spread(FRAMES, &wave)?;
    pc.hint(&translate!(pc.language(), WaterFilled, wave.order.len()));
    pc.report(format!("filled {}", wave.order.len()));
    Ok(())
}

pub fn chase(pc: &mut Machine, maze: &Maze, moves: Moves, ends: [Cell; 2]) -> Result<(), Stop> {
    let mut show = Show::new(pc, maze, ends[0]);
    let route = show.find(maze, moves, ends[1])?.1;
    let mut board = show.board;
    let first_steps = route.len() - 1;
    let planned = board.paints.water[0];
    let floor = board.paints.floor;
    let mut pursuit = Pursuit::new(maze, moves, route);
    paint_all(pc, &board, &pursuit.route, planned);
    pc.hint(translate!(pc.language(), Steer));

    let mut frame = 0;
    let mut before = ends;
    loop {
        // The ball's pace would cover the first route in the usual time.
        let along = (first_steps * frame) as f64 / FRAMES as f64;
        pursuit.heading = steering(pc).or(pursuit.heading);
        board.lift_balls(&mut pc.graph());
        let steps_before = pursuit.steps;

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
        board.put_ball(&mut pc.graph(), [before[1], pursuit.target()], part, board.paints.target);
        board.put_ball(&mut pc.graph(), [before[0], pursuit.ball()], part, BALL);
        panel::chase(pc, &board.paints, pursuit.steps, pursuit.route.len() - 1);
        if pursuit.steps > steps_before || frame == 0 {
            pc.step()?;
        }

        pc.wait(FRAME)?;
        if pursuit.is_caught() && part == 1.0 {
            break;
        }
        frame += 1;
    }

    pc.hint(&translate!(pc.language(), Caught, pursuit.steps));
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
    for &cell in cells {
        board.paint(&mut graph, cell, paint);
    }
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
    use crate::programs::mazes::read::MazeFile;
    use crate::programs::panels::plain;
    use crate::programs::textbook::pilas::LABERINTO;
    use retrobgi::Mode;

    #[test]
    fn the_start_is_reached_as_index_211() {
        let maze = MazeFile::read(LABERINTO, None).unwrap().maze;
        let start = Cell { x: 0, y: 1 };
        let wave = Wave::flood(&maze, Moves::Rook, Cell { x: 27, y: 18 }, Some(start));
        assert_eq!((wave.index(start), wave.order.len()), (Some(211), 212));
    }

    #[test]
    fn the_panel_has_the_round_the_frontier_and_the_route() {
        let mut pc = Machine::headless(Mode::VgaHi, 0, "").with_panel();
        let maze = Maze { width: 9, height: 3, walls: vec![false; 27] };
        fill(&mut pc, &maze, Moves::Rook, Cell { x: 4, y: 1 }).unwrap();
        // The four corners are reached last, four columns and a row from the middle.
        assert_eq!(plain(pc.panel())[1..4], ["round 5", "frontier 4", "cells reached 27"]);
        route(&mut pc, &maze, Moves::Rook, [0, 8].map(|x| Cell { x, y: 0 })).unwrap();
        assert_eq!([1, 4].map(|row| plain(pc.panel())[row].clone()), ["round 8", "route length 8"]);
    }

    #[test]
    fn on_a_cga_all_cells_are_numbered_or_none() {
        for (width, numbered) in [(10, 10), (11, 0)] {
            let mut pc = Machine::headless(Mode::CgaC3, 0, "");
            let maze = Maze {
                width: width + 1,
                height: 1,
                walls: (0..=width).map(|x| x == width).collect(),
            };

            fill(&mut pc, &maze, Moves::Rook, Cell { x: 0, y: 0 }).unwrap();
            let has_digit =
                |&x: &i32| pc.graph().get_image(8 * x, 8, 8 * x + 7, 15).pixels().contains(&0);

            // The ball hides the first cell's number.
            assert_eq!(
                (2..=i32::from(width)).filter(has_digit).count(),
                0.max(numbered - 1) as usize
            );
        }
    }

    #[test]
    fn the_ball_leaves_no_trace_on_its_route() {
        let mut pc = Machine::headless(Mode::VgaHi, 0, "");
        let maze = MazeFile::read("....", None).unwrap().maze;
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
