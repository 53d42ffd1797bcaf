use super::*;
use crate::programs::mazes::read::MazeFile;
use crate::programs::panels::plain;
use crate::testing::{reference, whole_screen};

const ENDS: [Cell; 2] = [Cell { x: 0, y: 1 }, Cell { x: 27, y: 18 }];

fn watch_listing(mode: Mode, watch: &mut dyn FnMut(&mut Machine, Cell, Step)) -> Machine {
    let mut pc = Machine::headless(mode, 0, "").with_panel();
    let maze = MazeFile::read(LABERINTO, None).unwrap().maze;
    watched(&mut pc, &maze, layout(mode, &maze).unwrap(), ENDS, watch).unwrap();
    pc
}

#[test]
fn every_move_and_screen_is_as_recorded() {
    let checksum = |pc: &mut Machine| format!("{:08x}", crc32fast::hash(whole_screen(pc).pixels()));
    let modes =
        [Mode::VgaHi, Mode::EgaHi, Mode::CgaC0, Mode::CgaC1, Mode::CgaC2, Mode::CgaC3, Mode::CgaHi];

    for (mode, name) in
        modes.into_iter().zip(["vga", "ega", "cga-c0", "cga-c1", "cga-c2", "cga-c3", "cga-mono"])
    {
        let mut moves = Vec::new();
        let mut screens = Vec::new();
        let mut pc = watch_listing(mode, &mut |pc, to, step| {
            let dir =
                [Step::RIGHT, Step::DOWN, Step::LEFT, Step::UP].iter().position(|&dir| dir == step);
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
        let drawn = drawn.unwrap();
        let total = pc.elapsed().as_secs_f64();
        assert!((drawn / drawing - 1.0).abs() < 0.05, "{mode}: drawing took {drawn}");
        assert!(((total - drawn) / walk - 1.0).abs() < 0.01, "{mode}: all took {total}");
    }
}

#[test]
fn the_deepest_recursion_fits_a_small_stack() {
    let width = 212;
    let height = 157;
    let maze = Maze { width, height, walls: vec![false; width as usize * height as usize] };
    assert!(layout(Mode::VgaHi, &Maze { height: height + 1, ..maze.clone() }).is_err());
    let walk = move || {
        let mut pc = Machine::headless(Mode::VgaHi, 0, "");
        let ends = [Cell { x: 0, y: 0 }, Cell { x: 0, y: 156 }];
        let layout = layout(Mode::VgaHi, &maze).unwrap();
        let mut moves = 0;
        watched(&mut pc, &maze, layout, ends, &mut |_, _, _| moves += 1).unwrap();
        moves
    };
    let moves =
        std::thread::Builder::new().stack_size(1 << 20).spawn(walk).unwrap().join().unwrap();
    assert!(moves > 2 * 212 * 156, "{moves}");
}

/// The recording has only the moves. A move to the cell that the ball came from is a return, and
/// any other is a call, so the stack follows from them.
#[test]
fn the_panel_shows_the_stack_that_the_recorded_moves_imply() {
    let moves = reference("pilas/moves.txt");
    let names = ["right", "down", "left", "up"];
    let mut moves = moves.lines();
    let mut stack = vec![[2, 1, 0]];
    let mut deepest = 1;
    let pc = watch_listing(Mode::VgaHi, &mut |pc, _, _| {
        let numbers: Vec<usize> =
            moves.next().unwrap().split(' ').map(|n| n.parse().unwrap()).collect();
        let rows = plain(pc.panel());
        let depth = stack.len();
        let calls =
            stack.iter().rev().map(|[x, y, dir]| format!("({x},{y},{dir}) {}", names[*dir]));
        let expected: Vec<String> = calls.take(retrobgi::PanelLine::MAX_CALLS).collect();
        assert_eq!(rows[1..3], [format!("depth {depth}"), format!("deepest {deepest}")]);
        assert_eq!(rows[5..][..expected.len()], expected);
        if numbers[2] == (stack[depth - 1][2] + 2) % 4 {
            assert!(rows[0].ends_with("returning"), "{rows:?}");
            stack.pop();
        } else {
            assert_eq!(rows[0], format!("Trying {}", names[numbers[2]]));
            stack.push([numbers[0], numbers[1], numbers[2]]);
            deepest = deepest.max(stack.len());
        }
    });
    assert!(stack.is_empty() && moves.next().is_none());
    assert_eq!(plain(pc.panel())[..3], ["Done", "depth 0", &format!("deepest {deepest}")]);
}
