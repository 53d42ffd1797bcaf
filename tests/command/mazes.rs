//! `buscarutas`, and users' mazes in both maze programs.

use crate::*;

fn on(maze: &str, arguments: &str) -> Ran {
    Folder::new().with("maze.txt", maze).run(&format!("{arguments} --maze maze.txt"), "")
}

#[test]
fn the_default_route_is_the_articles() {
    let route = reference_text("buscarutas/route.txt");
    assert_eq!(run("buscarutas", "").out, format!("steps 84\nroute {}\n", route.trim()));
}

#[test]
fn diagonals_are_one_step_and_cut_no_corner() {
    assert_eq!(on("S..\n...\n..E", "buscarutas --diagonal").out, "steps 2\nroute 0,0 1,1 2,2\n");
    assert_eq!(on("S#\n.E", "buscarutas --diagonal").out, "steps 2\nroute 0,0 0,1 1,1\n");
}

#[test]
fn fill_counts_the_region_and_needs_no_exit() {
    assert_eq!(on("#####\n#..##\n#.#.#\n#####", "buscarutas --fill --from 1,1").out, "filled 3\n");
}

#[test]
fn a_chase_is_repeatable_and_ends_in_a_catch() {
    let [one, again] = [(); 2].map(|()| run("buscarutas --chase --seed 3", ""));
    assert!(one.out.starts_with("steps ") && one == again);
    // The target can only come nearer: one cell, while the ball goes two and then one more.
    assert_eq!(on("S...E", "buscarutas --chase").out, "steps 3\n");
    assert_eq!(on("S.", "buscarutas --chase --to 0,0").out, "steps 0\n");
}

#[test]
fn no_route_is_said_and_exits_with_3() {
    for (program, out) in
        [("buscarutas", ""), ("buscarutas --chase", ""), ("pilas", "moves 3\ndead-ends 2\n")]
    {
        let err = "retrobgi: there is no route from 0,1 to 4,1\n".into();
        assert_eq!(on("#####\n..#..\n#####", program), Ran { code: 3, out: out.into(), err });
    }
}

#[test]
fn a_route_may_be_longer_than_the_articles_100_rounds() {
    assert!(on(&".".repeat(4096), "buscarutas").out.starts_with("steps 4095\n"));
}

#[test]
fn pilas_explores_past_the_exit_and_ends_on_an_inner_start() {
    // Right into a dead end and back; left to the exit, on past it, and all the way home.
    assert_eq!(on("######\n#.ES.#\n######", "pilas").out, "moves 6\nsteps 1\ndead-ends 2\n");
    // From the top it leaves upwards, which is the odd move.
    assert_eq!(on("#.#\n#.#\n#.#", "pilas").out, "moves 5\nsteps 2\ndead-ends 0\n");
}

#[test]
fn the_listings_maze_from_a_file_is_drawn_as_recorded() {
    let spreadsheet = reference_text("pilas/maze.txt").replace('#', "1;").replace('.', "0;");
    let folder = Folder::new().with("maze.csv", spreadsheet);
    folder.run("--maze maze.csv --screenshot end.png", "");
    assert!(Png::open(&folder.path("end.png")) == Png::open(&reference("pilas/vga.end.png")));
}

#[test]
fn pilas_takes_the_longest_corridor_of_the_largest_size_that_it_names() {
    let serpent = |width: usize| {
        let row = |y: usize| match y % 4 {
            1 => format!("{:#>width$}\n", "."),
            3 => format!("{:#<width$}\n", "."),
            _ => ".".repeat(width) + "\n",
        };
        (0..157).map(row).collect::<String>()
    };
    on(&serpent(213), "pilas").is_error("at most 212x157 cells");
    assert!(on(&serpent(212), "pilas").out.contains(&format!("steps {}\n", 79 * 212 + 78 - 1)));
}

#[test]
fn a_random_maze_follows_the_seed() {
    let [one, again, two] =
        [1, 1, 2].map(|seed| run(&format!("buscarutas --maze random --seed {seed}"), ""));
    assert!(one.code == 0 && one == again && one != two);
}

#[test]
fn a_bad_maze_is_named_with_its_place() {
    on("####\n.\x1b\x1b.\n", "pilas").is_error("maze.txt: line 2, cell 2");
    run("buscarutas --from 0,0", "").is_error("line 1, cell 1: --from 0,0 is a wall");
    run("--to -1,-1", "").is_error("--to -1,-1 is off the grid");
    let folder = Folder::new();
    fs::File::create(folder.path("huge")).unwrap().set_len((64 << 20) + 1).unwrap();
    folder.run("--maze huge", "").is_error("limit of 64 MiB");
}

#[test]
fn every_kind_of_maze_file_gives_its_result() {
    let cases = reference_text("mazes/cases.tsv");
    assert_eq!(cases.lines().count(), 1 + 34);
    for case in cases.lines().skip(1) {
        let [file, options, result] = case.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{case}")
        };
        let folder = Folder::new().with(file, fs::read(reference("mazes").join(file)).unwrap());
        let Ran { code, out, err } = folder.run(&format!("buscarutas --maze {file} {options}"), "");
        let is_right = match result.split_once(' ').unwrap() {
            ("steps", _) => out.lines().any(|line| line == result) && err.is_empty(),
            ("exit", expected) => code.to_string() == expected,
            ("says", words) => code != 2 && err.contains(words),
            (_, words) => code == 2 && err.contains(words),
        };
        assert!(is_right, "{case}: {code} {out} {err}");
    }
}

#[test]
fn a_maze_can_come_from_standard_input() {
    assert_eq!(run("buscarutas --maze -", "A.B").out, "steps 2\nroute 0,0 1,0 2,0\n");
    run("--maze -", "").is_error("standard input: line 1, cell 1: there is no maze");
}

#[test]
fn a_random_maze_has_the_size_that_is_asked_for() {
    assert!(run("buscarutas --maze random:9x7", "").out.ends_with(" 8,5\n"));
    assert!(run("buscarutas --maze RANDOM:10x4", "").out.ends_with(" 9,1\n"));
    for bad in ["2x9", "9", "9x4097", "x", "-3x5"] {
        run(&format!("--maze random:{bad}"), "").is_error("from 3 to 4096, as in random:9x7");
    }
}

#[test]
fn every_example_in_the_manual_has_the_route_that_it_says() {
    let manual = include_str!("../../docs/formats.md");
    let examples = manual.split("```").filter_map(|block| block.strip_prefix("maze"));
    assert_eq!(examples.clone().count(), 9);
    for example in examples {
        let Ran { out, err, .. } = run("buscarutas --maze -", example.trim_start());
        assert!(out.starts_with("steps 6\n") && err.is_empty(), "{example}{out}{err}");
    }
}

#[test]
fn dead_ends_are_given_or_refused() {
    for seed in 0..10 {
        let ran = run(&format!("--maze random:9x7 --dead-ends 8 --seed {seed}"), "");
        assert!(ran.out.rsplit(' ').next().unwrap().trim().parse::<u32>().unwrap() >= 8, "{ran:?}");
    }
    run("--maze random:9x7 --dead-ends 13", "").is_error("9x7 more than 12");
    run("--dead-ends 1", "").is_error("needs --maze random");
}
