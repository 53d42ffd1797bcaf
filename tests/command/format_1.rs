//! Files in each form that format version 1 (commit 9ecaa8d) read. They must go on reading alike.

use crate::*;

#[test]
fn its_mazes_give_the_same_route() {
    for maze in [
        "A title\n#####\nS.#.#\n#...E\n#####\n",
        "  #####\r\n    # #\r\n  #    \r\n  #####\r\n\x1A",
        "11111\n00101\n10000\n11111",
        "A;B;C;D;E\n1;1;1;1;1;\nS;0;1;0;1;\n\n1;0;0;0;E;\n1;1;1;1;1;\n;;;;\n",
        "\u{feff}\"1.0\",\"1.0\",1,1,1\n0 0 1 0 1\n1\t0\t0\t0\t0\n11111\n",
        "CONST L : ARRAY [1..4,1..5] OF BYTE = ((1,1,1,1,1), (0,0,1,0,1), {c}\n(1,0,0,0,0),(1,1,1,1,1));",
        "type octile\nheight 4\nwidth 5\nmap\n@@@TT\n.GW.@\n@S...\n@@@@@\n",
    ] {
        let ran = Folder::new().with("maze", maze).run("buscarutas --maze maze", "");
        assert_eq!(ran.out, "steps 5\nroute 0,1 1,1 1,2 2,2 3,2 4,2\n", "{maze}: {ran:?}");
    }
}

#[test]
fn its_scene_draws() {
    let scene = "InitGraph(EGA, EGAHi);  { a comment } (* another *)
        SetFillPattern([$AA, $55, $AA, $55, $AA, $55, $AA, $55], Yellow);
        FillPoly(3, [10,10, 90,-5, 50,80]); SetTextStyle(DefaultFont, HorizDir, 1);
        GetImage(0, 0, 99, 99, Sprite);  Delay(500);  PutImage(200, 0, Sprite^, XorPut);
        OutTextXY(10, 120, 'It''s a '#1)";
    let folder = Folder::new().with("in.scene", scene);
    assert_eq!(folder.run("draw in.scene --screenshot end.png", "").code, 0);
    let pixels = Png::open(&folder.path("end.png")).indices;
    let (drawn, copied) = (&pixels[30 * 640..][..100], &pixels[30 * 640 + 200..][..100]);
    assert!(pixels.len() == 640 * 350 && drawn == copied && drawn.contains(&14));
}

#[test]
fn its_script_plays() {
    let ran = run("adivina --seed 1", "\u{feff} ana \r\n1234\r\n++++\r\n\x1A");
    assert!(ran.code == 0 && ran.out.contains("FUISTE UN BUEN RIVAL...ana"), "{ran:?}");
}
