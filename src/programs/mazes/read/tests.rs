use super::*;
use proptest::prelude::*;
use retrobgi::TurboRng;
use retrobgi::charset::decode;

const CLEAN: &str = "#####\n...##\n#.#..\n#####\n";

fn read(text: &str) -> Result<MazeFile, Flaw> {
    MazeFile::read(text, None)
}

fn ends(text: &str, from: Option<Cell>, to: Option<Cell>) -> Result<String, Flaw> {
    let mut file = read(text)?;
    let start = file.start(from, to)?;
    Ok(format!("{start} {}", file.exit(to, start)?))
}

#[test]
fn every_form_of_version_1_reads_alike_however_it_was_saved() {
    let numbered = |separator: &str| {
        let row = |row: &str| {
            row.chars()
                .map(|c| if c == '#' { "1" } else { "0" })
                .collect::<Vec<_>>()
                .join(separator)
        };
        CLEAN.lines().map(|line| row(line) + "\n").collect::<String>()
    };
    let mut formats = ["", ",", ";", "\t", " ", ", ", "\",\""].map(numbered).to_vec();
    formats.extend([
        CLEAN.into(),
        numbered(",").replace('\n', "\r\r\n"),
        numbered("e+00 ").replace('\n', ".0\n"),
        CLEAN.replace('.', " "),
        CLEAN.lines().map(|line| format!("  {}  \n", line.replace('.', " "))).collect(),
        format!("A,B,C,D,E\n,,,,\n{},,,,\n", numbered(",").replace('\n', ",\n")),
        "CONST L : ARRAY [1..4,1..5] OF BYTE = ( {it's} (1,1,1,1,1), (0,0,\n0,1,1),\n(1,0,1,0,0),(1,1,1,1,1));\nVAR".into(),
        "type octile\nheight 4\nwidth 5\nmap\n@@@TT\n.GSOW\n@.@..\n@@@@@\n".into(),
    ]);

    let walls = CLEAN.chars().filter(|&c| c != '\n').map(|c| c == '#').collect();
    let expected = Maze { width: 5, height: 4, walls };
    for text in formats {
        let saved = [
            text.trim_end_matches('\n').as_bytes().to_vec(),
            format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            format!("\n \n{text}\n\n").into_bytes(),
            format!("##### Maze #####\nMaze 10 (2024)\nMaze 1\n=======\n\n{text}").into_bytes(),
            [b"Laberinto n\xBA 1\n", text.as_bytes()].concat(),
        ];

        for text in saved.map(decode) {
            assert_eq!(
                read(&text).map(|file| (file.maze, file.warnings)),
                Ok((expected.clone(), vec![])),
                "{text}"
            );
        }
    }
}

#[test]
fn ends_are_the_flags_then_the_letters_then_the_openings() {
    let cell = |x, y| Some(Cell { x, y });
    assert_eq!(ends(CLEAN, None, None).unwrap(), "0,1 4,2");
    assert_eq!(ends(CLEAN, cell(4, 2), None).unwrap(), "4,2 0,1");
    assert_eq!(ends(CLEAN, None, cell(0, 1)).unwrap(), "4,2 0,1");
    assert_eq!(ends("#####\n.E.S.\n#####", None, None).unwrap(), "3,1 1,1");
    assert_eq!(ends("#####\n.E.S.\n#####", cell(2, 1), None).unwrap(), "2,1 1,1");
    assert_eq!(ends("1,1,1,1\n1,200,0,1\n1,0,201,1", None, None).unwrap(), "1,1 2,2");
    assert_eq!(ends("%%%%%\n%G P%\n%   %", None, None).unwrap(), "3,1 1,1");
    assert!(
        ends("###\n#.#\n###", None, None)
            .unwrap_err()
            .in_english()
            .contains("--from X,Y and --to X,Y")
    );
    assert_eq!(
        ends(&format!("title\n{CLEAN}"), cell(3, 1), None).unwrap_err().in_english(),
        "line 3, cell 4: --from 3,1 is a wall"
    );
    assert!(
        ends(CLEAN, None, cell(5, 2))
            .unwrap_err()
            .in_english()
            .starts_with("line 3, cell 6: --to 5,2 is off the grid")
    );
}

#[test]
fn mistakes_name_their_place() {
    let wide = "#".repeat(4097);
    let tall = "#\n".repeat(4097);
    for (text, message) in [
        ("####\n#..\n####", "line 2, cell 4: this row has 3 cells"),
        ("####\n#...#\n####", "line 2, cell 5: this row has 5 cells"),
        ("###\n#..#\n####", "line 1, cell 4: this row has 3 cells"),
        ("11111\n100001\n111111", "line 1, cell 6: this row has 5 cells"),
        ("#####\n#   ##\n#####", "line 2, cell 6: this row has 6 cells"),
        ("#x##\nS..E\n####", "line 1, cell 2: 'x' occurs once"),
        ("1,1,1,1\n0,2,2,0\n1,1,1,1", "line 2, cell 2: '2' could be wall or floor"),
        ("#####\n.***.\n#####", "line 2, cell 2: '*' could be wall or floor"),
        ("infinity,1,1\n1,0,1", "line 1, cell 1: expected one sign"),
        ("1,1,1\n1,0,1\n1,0,#DIV/0!", "line 3, cell 3: expected one sign"),
        ("##abc###\n#......#", "line 1, cell 5: 'c' occurs once"),
        ("#####\n..#..\nhello\n#...#\n#####", "line 3, cell 3: 'l' could be"),
        ("1,1,1\n0,,0", "line 2, cell 2: expected 1 or 0, found nothing"),
        ("#S#\n#S#", "line 2, cell 2: there is an S already"),
        ("((1,1),\n(1,10))", "line 2, cell 2: expected one sign"),
        ("[[1,1,1],\n[1,0],\n[1,1,1]];", "line 2, cell 3: this row has 2 cells"),
        ("((1,1),\n(1,0)", "line 2: the array of line 1 is not closed"),
        ("const { L: array [1..2, 1..2] of Byte = (\n(1,0),\n(1,0)); }", "line "),
        ("", "line 1, cell 1: there is no maze"),
        ("##\n#\0", "line 2, column 2: this is a binary file"),
        (
            "height 99999999999999999999\nwidth 2\nmap\n..",
            "line 1: the height is '99999999999999999999', but a maze has at most",
        ),
        ("height 2\nwidth 2\nmap\n..", "line 1: the height is 2, but the grid's is 1"),
        (&wide, "line 1, cell 4097: a maze has at most 4096"),
        (&tall, "line 4097, cell 1: a maze has at most 4096"),
    ] {
        let error = read(text).unwrap_err().in_english();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn what_is_assumed_is_said() {
    for (text, warning) in [
        ("1111\n0001\n\n1000\n1111", "line 3 is blank"),
        ("####\n....\n####\nAnother:\n#####\n.....\n#####", "line 5 starts another grid"),
        ("101\n1111\n0000\n1111\n1001\n1111", "line 1 is not taken as a row"),
        ("#oops#\n......\n######", "line 1 is not taken as a row"),
        ("OOOO\n    \nOOOO", "'O' is read as wall"),
        ("####\n----\n####", "'-' is read as floor"),
        ("##;#\n....\n####", "';' occurs once, and is read as the start"),
        ("#####\n  # #\n#  #\n#####", "line 3, cell 5: this row is one cell short"),
        ("[[1,1,1],[0,0,0],[1,1,1]]\n[[1,0,1],[1,0,1],[1,0,1]]", "line 2 has another array"),
    ] {
        let warnings = read(text).unwrap().warnings;
        assert!(
            warnings.len() == 1
                && warnings[0].text_in(retrobgi::Language::English).contains(warning),
            "{text}: {warnings:?}"
        );
    }
}

#[test]
fn thin_walls_need_no_posts() {
    let maze = read(" - -\n|.|.|\n -\n|. .|\n - -").unwrap().maze;
    assert_eq!(maze, read("#####\n#.#.#\n###.#\n#...#\n#####").unwrap().maze);
}

#[test]
fn wall_overrides_and_leaves_the_rest_floor() {
    let file = MazeFile::read("~~#~\nA.oB\n~..o", Some("~#")).unwrap();
    assert_eq!(file.maze, read("####\n....\n#...").unwrap().maze);
    assert_eq!((file.start, file.exit), (Some(Cell { x: 0, y: 1 }), Some(Cell { x: 3, y: 1 })));
}

#[test]
fn a_png_is_measured_before_it_is_decoded() {
    let mut header = Vec::new();
    drop(png::Encoder::new(&mut header, 4097, 2_000_000_000).write_header());
    assert!(
        MazeFile::read(header, None)
            .unwrap_err()
            .in_english()
            .contains("at most 4096 pixels a side")
    );
}

/// The rows of a maze, with `signs` for wall and floor, and `between` its cells.
fn rows(maze: &Maze, [wall, floor]: [&str; 2], between: &str) -> Vec<String> {
    let signs: Vec<&str> =
        maze.walls.iter().map(|&is_wall| if is_wall { wall } else { floor }).collect();
    signs.chunks(maze.width as usize).map(|row| row.join(between)).collect()
}

fn thin_walls(maze: &Maze, room: usize) -> String {
    let part = |cell: Cell| match (maze.is_open(cell), cell.x % 2, cell.y % 2) {
        (true, 0, _) => " ".into(),
        (true, ..) => " ".repeat(room),
        (false, 0, 0) => "+".into(),
        (false, 0, _) => "|".into(),
        (false, ..) => "-".repeat(room),
    };
    let parts: Vec<String> = maze.cells().map(part).collect();
    parts.chunks(maze.width as usize).map(|row| row.concat().trim_end().to_owned() + "\n").collect()
}

/// `sides` are the pixels of the even cells and of the odd ones.
fn picture(maze: &Maze, sides: [usize; 2], margin: usize) -> Vec<u8> {
    let places = |cells: i16| -> Vec<i16> {
        let inner = (0..cells).flat_map(|at| vec![at; sides[at as usize % 2]]);
        [vec![-1; margin], inner.collect(), vec![-1; margin]].concat()
    };
    let xs = places(maze.width);
    let ys = places(maze.height);
    let level = |x, y| if x < 0 || y < 0 || maze.is_open(Cell { x, y }) { 240 } else { 30 };
    let pixels: Vec<u8> = ys.iter().flat_map(|&y| xs.iter().map(move |&x| level(x, y))).collect();
    let mut file = Vec::new();
    let encoder = png::Encoder::new(&mut file, xs.len() as u32, ys.len() as u32);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    file
}

fn in_every_form(maze: &Maze) -> Vec<Vec<u8>> {
    const DIGITS: [&str; 2] = ["1", "0"];
    let width = maze.width;
    let height = maze.height;
    let lines = |signs, between| rows(maze, signs, between).join("\n");
    let array = |signs, open: &str, close: &str| {
        open.to_owned() + &rows(maze, signs, ", ").join(&format!("{close}, \n{open}")) + close
    };
    let labels: String = (0..width).map(|x| format!(",{x}")).collect();
    let labelled =
        rows(maze, DIGITS, ",").into_iter().zip(0..).map(|(row, y)| format!("\n{y},{row}"));
    let trimmed =
        rows(maze, ["#", " "], "").into_iter().map(|row| row.trim_end().to_owned() + "\n");
    let mut grids = vec![
        lines(["#", "."], ""),
        lines(["#", "."], " "),
        lines(["#", " "], " "),
        lines(["#", "."], ","),
        lines(["█", " "], ""),
        lines(["X", "."], ""),
        lines(["%", " "], ""),
        lines(["*", " "], ""),
        lines(DIGITS, ""),
        lines(DIGITS, "  "),
        lines(DIGITS, "\t"),
        lines(["1", " "], ""),
        lines(["1", ""], ";"),
        lines(["1,0", "0,0"], ";"),
        lines(["TRUE", "FALSE"], ","),
        format!("```\n{labels}{}\n,,,\n```", labelled.collect::<String>()),
        trimmed.collect(),
        thin_walls(maze, 2),
        thin_walls(maze, 3),
    ];
    let framed = |grid: &String| {
        [
            format!("My maze\n{height} {width}\n{grid}\n\nMade by hand."),
            format!("{width}\n{height}\n\n{grid}\nThe end"),
        ]
    };
    grids.extend(grids.iter().flat_map(framed).collect::<Vec<_>>());

    let inverse = array(["0", "1"], "(", ")");
    grids.extend([
        format!("{{\"start\": [0, 1], \"maze\": [{}]}}", array(DIGITS, "[", "]")),
        format!("# ({inverse})\nSTEPS = [(0, 1), (1, 0)]\nmaze = ({},)", array(DIGITS, "(", ")")),
        format!(
            "#include <x.h>\nint main() {{ /* ({inverse}) */ int m[][99] = {{{}}}; }}",
            array(DIGITS, "{", "}")
        ),
        format!("char[][] m = {{ {} }};", array(["'#'", "' '"], "new char[] {", "}")),
        format!("let m = vec![{}]; // it's done", array(["true", "false"], "vec![", "]")),
        format!(
            "(* ({inverse}) *) const M: array [0..9] of Row = ({});",
            array(DIGITS, "(", ") {row}")
        ),
        format!("maze = [\"{}\"]", rows(maze, ["#", "."], "").join("\",\n\"")),
        format!("maze = \"\"\"\n{}\n\"\"\"\nprint(maze)", lines(["#", " "], "")),
        format!("[[{}]]", rows(maze, DIGITS, " ").join("]\n [")),
        format!("m = [{}];", rows(maze, DIGITS, " ").join("; ")),
    ]);

    let pictures = [([1, 1], 0), ([5, 5], 0), ([4, 4], 7), ([2, 9], 3)];
    let pictures = pictures.map(|(sides, margin)| picture(maze, sides, margin));
    grids.into_iter().map(String::into_bytes).chain(pictures).collect()
}

#[test]
fn random_mazes_come_back_from_every_form_with_no_warning() {
    let mut rng = TurboRng::new(1992);
    for _ in 0..60 {
        let [width, height] = [(); 2].map(|()| 5 + 2 * rng.below(8) as i16);
        let maze = Maze::random(&mut rng, (width, height));
        for file in in_every_form(&maze) {
            let found = MazeFile::read(&file[..], None).map(|file| (file.maze, file.warnings));
            assert_eq!(found, Ok((maze.clone(), vec![])), "\n{}", String::from_utf8_lossy(&file));
        }
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded_cases(5000))]

    #[test]
    fn any_text_is_a_whole_grid_or_an_error(text in r#"([#. 01SE,;\t"é(){}\[\]|+\u{a0}\n]|\n|##|\+--|\(\(1|word|width 2\nmap\n){0,18}"#) {
        match read(&text) {
            Ok(MazeFile { maze, .. }) => prop_assert_eq!(maze.walls.len(), maze.cells().count()),
            Err(error) => prop_assert!(error.in_english().starts_with("line ")),
        }
    }

    #[test]
    fn a_damaged_png_is_a_whole_grid_or_an_error(at in 8..80usize, byte: u8) {
        let mut file = picture(&read(CLEAN).unwrap().maze, [3, 3], 0);
        file[at] = byte;
        if let Ok(MazeFile { maze, .. }) = MazeFile::read(file, None) {
            prop_assert_eq!(maze, read(CLEAN).unwrap().maze);
        }
    }
}
