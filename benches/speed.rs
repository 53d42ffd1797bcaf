//! `cargo bench`: drawing against plain loops, and the path finder's growth with the maze.

use retrobgi::{Color, Display, FillStyle, Graph, Options, PutMode, run};
use std::hint::black_box;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const WIDTH: usize = 640;
const CELL: usize = 22;

fn fastest(runs: usize, mut work: impl FnMut()) -> Duration {
    let timed = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    (0..runs).map(timed).min().unwrap()
}

fn compare(name: &str, ours: impl FnMut(), plain: impl FnMut()) {
    let (ours, plain) = (fastest(200, ours), fastest(200, plain));
    println!(
        "{name}: {ours:.1?}, plain loop {plain:.1?}, ratio {:.2}",
        ours.div_duration_f64(plain)
    );
}

/// Where PILAS puts its ball on a VGA, from the recorded moves.
fn ball_places() -> Vec<(usize, usize)> {
    let places = |line: &str| {
        let numbers: Vec<usize> = line.split(' ').map(|number| number.parse().unwrap()).collect();
        let (x, y, dir) = (numbers[1] * CELL, numbers[0] * CELL, numbers[2]);
        (0..CELL).rev().map(move |left| match dir {
            0 => (x - left, y),
            1 => (x, y - left),
            2 => (x + left, y),
            _ => (x, y + left),
        })
    };
    include_str!("../tests/reference/pilas/moves.txt").lines().flat_map(places).collect()
}

fn drawing(graph: &mut Graph) {
    let (places, side) = (ball_places(), black_box(CELL + 1));
    let (image, sprite) = (graph.get_image(0, 0, CELL as i32, CELL as i32), vec![1; side * side]);
    let mut screen = vec![0u8; WIDTH * 480];
    let put = || {
        places.iter().for_each(|&(x, y)| graph.put_image(x as i32, y as i32, &image, PutMode::Copy))
    };
    compare(&format!("{} PutImage calls", places.len()), put, || {
        for &(x, y) in &places {
            for (row, source) in sprite.chunks(side).enumerate() {
                screen[(y + row) * WIDTH + x..][..side].copy_from_slice(source);
            }
            black_box(&mut screen);
        }
    });
    for style in [FillStyle::Solid, FillStyle::Interleave] {
        graph.set_fill_style(style, Color::RED);
        for (width, height) in black_box([(side, side), (600, 400)]) {
            let bars = || {
                (0..40).for_each(|x| graph.bar(x, x, x + width as i32 - 1, x + height as i32 - 1))
            };
            compare(&format!("40 {style:?} bars of {width}x{height}"), bars, || {
                for x in 0..40 {
                    (x..x + height).for_each(|y| screen[y * WIDTH + x..][..width].fill(4));
                    black_box(&mut screen);
                }
            });
        }
    }
    compare("ClearDevice", || graph.clear_device(), || black_box(&mut screen).fill(0));
}

/// The whole `buscarutas` process, from reading the file to printing the route. Needs GNU time.
fn path_finding(name: &str, is_wall: fn(usize, usize, usize) -> bool) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let [small, large] = [1000, 3163].map(|side| {
        let row =
            |y| (0..side).map(move |x| if is_wall(x, y, side) { '#' } else { '.' }).chain(['\n']);
        std::fs::write(&file, (0..side).flat_map(row).collect::<String>()).unwrap();
        let mut command = Command::new("time");
        command.args([
            "-f",
            "%M",
            env!("CARGO_BIN_EXE_retrobgi"),
            "buscarutas",
            "--display",
            "none",
            "--maze",
        ]);
        command.arg(file.path()).stdout(Stdio::null());
        let mut kibibytes = 0.0;
        let time = fastest(5, || {
            let report = command.output().expect("GNU time is installed").stderr;
            kibibytes =
                String::from_utf8_lossy(&report).trim().parse().expect("a run with no message");
        });
        let cells = side * side;
        println!(
            "{name}, {cells} cells: {time:.1?}, {:.1} bytes a cell",
            kibibytes * 1024.0 / cells as f64
        );
        time
    });
    println!("{name}: grows {:.1} times", large.div_duration_f64(small));
}

fn main() {
    let mut options = Options::default();
    options.display = Display::None;
    run(&options, |pc| {
        drawing(&mut pc.graph());
        Ok(())
    });
    path_finding("open field", |_, _, _| false);
    path_finding("one corridor", |x, y, side| {
        y % 2 == 1 && x != if y % 4 == 1 { side - 1 } else { 0 }
    });
}
