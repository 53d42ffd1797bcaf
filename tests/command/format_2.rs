//! Files in each form that format version 2 (commit 48a4893) added. They must go on reading alike.

use crate::*;

/// A PNG of a drawn maze, four pixels a cell.
fn picture(rows: [&str; 4]) -> Vec<u8> {
    let mut pixels = Vec::new();
    for row in rows {
        let levels = row.bytes().flat_map(|sign| [if sign == b'#' { 0 } else { 255 }; 4]);
        pixels.extend(levels.collect::<Vec<u8>>().repeat(4));
    }

    let mut file = Vec::new();
    let mut writer = png::Encoder::new(&mut file, 20, 16).write_header().unwrap();
    writer.write_image_data(&pixels).unwrap();
    writer.finish().unwrap();
    file
}

#[test]
fn its_mazes_give_the_same_route() {
    let texts = [
        "█████\n  █ █\n█\n█████\n",
        "# # # # #\nS . # . #\n# . . . E\n# # # # #\n",
        "XXXXX\nA.X.X\nX...B\nXXXXX\n",
        "My first maze\n4 5\n#####\nS.#.#\n#...E\n#####\nDrawn on a rainy day.\n",
        ",A,B,C,D,E\n1,1,1,1,1,1\n2,2,0,1,0,1\n3,1,0,0,0,3\n4,1,1,1,1,1\n",
        "1;1;1;1;1\n;;1;;1\n1;;;;\n1;1;1;1;1\n",
        "int m[4][5] = {\n{1,1,1,1,1}, // top\n{0,0,1,0,1},\n{1,0,0,0,0},\n{1,1,1,1,1}};\n",
        "maze = [\n\"#####\",\n\"S.#.#\",\n\"#...E\",\n\"#####\"]\n",
        "[[true,true,true,true,true],[false,false,true,false,true],\n\
         [true,false,false,false,false],[true,true,true,true,true]]",
    ];
    let mut mazes = texts.map(Vec::from).to_vec();
    mazes.push(picture(["#####", "..#.#", "#....", "#####"]));

    for maze in mazes {
        let ran = Folder::new().with("maze", &maze).run("buscarutas --maze maze", "");
        let maze = String::from_utf8_lossy(&maze);
        assert_eq!(ran.out, "steps 5\nroute 0,1 1,1 1,2 2,2 3,2 4,2\n", "{maze}: {ran:?}");
    }
}

#[test]
fn its_thin_walls_are_cells() {
    let folder = Folder::new().with("maze", "+--+--+\n      |\n+--+  +\n|\n+--+--+\n");
    let ran = folder.run("buscarutas --maze maze", "");
    assert_eq!(ran.out, "steps 6\nroute 0,1 1,1 2,1 3,1 3,2 3,3 4,3\n");
}

#[test]
fn its_scene_draws_with_pages_a_palette_and_a_font_of_the_users() {
    let scene = "InitGraph(Detect, 0, 'C:\\BP\\BGI'); SetGraphMode(VGAMed);
        SetAllPalette([-1, 36]); SetActivePage(1); SetVisualPage(1); SetColor(Blue);
        SetTextStyle(TriplexFont, HorizDir, 4); SetUserCharSize(2, 1, 2, 1); OutTextXY(9, 9, 'Año')";
    let font = fs::read(reference("programs/fonts/TRIP.CHR")).unwrap();
    let folder = Folder::new().with("in.scene", scene).with("trip.chr", font);

    let ran = folder.run("draw in.scene --screenshot end.png", "");
    assert_eq!((ran.code, ran.err.as_str()), (0, ""));
    let png = Png::open(&folder.path("end.png"));
    assert!(png.indices.len() == 640 * 350 && png.colors.contains(&[255, 0, 0]));
}

#[test]
fn its_pascal_program_runs_with_its_unit_its_include_file_and_its_data() {
    let folder = Folder::new()
        .with(
            "A.PAS",
            "uses Crt, Scores; {$I sign.inc} // a comment of today
            begin Write(Sign, Best('best.dat'), ReadKey, ParamStr(1)) end.",
        )
        .with("SIGN.INC", "const Sign = 'ñ';")
        .with("BEST.DAT", [3, 0x34, 0x12])
        .with(
            "SCORES.PAS",
            "unit Scores; interface function Best(Name: string): Integer; implementation
            type Score = record Level: Byte; Points: Integer end;
            function Best(Name: string): Integer; var F: file of Score; S: Score;
            begin Assign(F, Name); Reset(F); Read(F, S); Best := S.Points end; end.",
        );
    let ran = folder.run("run A.PAS -- !", "k\n");
    assert_eq!(ran, Ran { code: 0, out: format!("ñ{}k!\n", 0x1234), err: String::new() });
}
