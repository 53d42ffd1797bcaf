use super::*;
use proptest::prelude::*;
use retrobgi::charset::decode;

const CLEAN: &str = "#####\n...##\n#.#..\n#####\n";

fn ends(text: &str, from: Option<Cell>, to: Option<Cell>) -> Result<String, String> {
    let file = MazeFile::read(text)?;
    let start = file.start(from, to)?;
    Ok(format!("{start} {}", file.exit(to, start)?))
}

#[test]
fn every_format_and_way_of_saving_reads_alike() {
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
                MazeFile::read(&text).map(|file| file.maze).as_ref(),
                Ok(&expected),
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
    assert!(ends("###\n#.#\n###", None, None).unwrap_err().contains("--from X,Y and --to X,Y"));
    assert_eq!(
        ends(&format!("title\n{CLEAN}"), cell(3, 1), None).unwrap_err(),
        "line 3, cell 4: --from 3,1 is a wall"
    );
    assert!(
        ends(CLEAN, None, cell(5, 2))
            .unwrap_err()
            .starts_with("line 3, cell 6: --to 5,2 is off the grid")
    );
}

#[test]
fn mistakes_name_their_place() {
    let (wide, tall) = ("#".repeat(4097), "#\n".repeat(4097));
    for (text, message) in [
        ("####\n#..\n####", "line 2, cell 4: this row has 3 cells"),
        ("####\n#...#\n####", "line 2, cell 5: this row is longer"),
        ("####\n\n####", "line 2, cell 1: this row has 0 cells"),
        ("#x##\n#..#", "line 1, cell 2: expected #"),
        ("####\n#0.#", "line 2, cell 2: expected #"),
        ("1,1,1\n1,2,1", "line 2, cell 2: expected 1 or 0, found '2'"),
        ("infinity,1,1\n1,0,1", "line 1, cell 1: expected 1 or 0"),
        ("##abc###\n#......#", "line 1, cell 3: expected #"),
        ("1,1,1\n1,,1", "line 2, cell 2: expected 1 or 0, found nothing"),
        ("#S#\n#S#", "line 2, cell 2: there is an S already"),
        ("((1,1),\n(1,7))", "line 2, cell 2: expected 1 or 0"),
        ("((1,1),\n(1,0)", "line 2, column 6: expected ')'"),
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
        let error = MazeFile::read(text).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded_cases(3000))]

    #[test]
    fn any_text_is_a_whole_grid_or_an_error(text in "([#. 01SE,;\t\"é(){}\u{a0}\n]|\n|##|\\(\\(1|width 2\nmap\n){0,14}") {
        match MazeFile::read(&text) {
            Ok(MazeFile { maze, .. }) => prop_assert_eq!(maze.walls.len(), maze.cells().count()),
            Err(error) => prop_assert!(error.starts_with("line ")),
        }
    }
}
