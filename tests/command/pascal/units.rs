//! The units, and corners of the language, that no recording covers.

use super::*;

#[test]
fn a_users_font_is_found_and_a_damaged_one_is_an_error_code() {
    let source = format!(
        "{GRAPH} SetTextStyle(InstallUserFont('Mine'), HorizDir, 4); Mode := TextHeight('');
        SetTextStyle(GothicFont, HorizDir, 4); Driver := GraphResult; CloseGraph; Write(Mode, Driver) end."
    );
    let font = fs::read(reference("programs/fonts/TRIP.CHR")).unwrap();
    let folder = program(source).with("own/mine.CHR", &font).with("own/Goth.chr", &font[..900]);

    let ran = folder.run("run A.PAS --fonts own", "");
    assert!(ran.out == "34-13\n" && ran.err.to_lowercase().contains("goth.chr"), "{ran:?}");
}

#[test]
fn pixels_keep_their_order_among_other_calls_and_outlast_an_error() {
    let folder = program(format!(
        "{GRAPH} for Mode := 0 to 20 do PutPixel(Mode, 99, Mode);
        PutPixel(0, 99, GetPixel(19, 99)); PutPixel(1, 99, 9); Line(1, 99, 2, 99); PutPixel(2, 99, 7);
        Mode := 0; Driver := 1 div Mode end."
    ));
    assert_eq!(folder.run_program("--screenshot end.png", "").code, 200);
    assert_eq!(Png::open(&folder.path("end.png")).indices[99 * 640..][..5], [3, 15, 7, 3, 4]);

    let ran = program("uses Graph; begin PutPixel(0, 0, 1); Write('on') end.").run_program("", "");
    assert!(ran.code == 1 && ran.out.starts_with("BGI Error"), "{ran:?}");
}

#[test]
fn overlays_and_linked_in_drivers_are_harmless() {
    let source = "{$O+} uses Overlay, Graph, BgiDriv, BgiFont, Turbo3; {$O Graph}
        procedure Own; external; {$L EGAVGA.OBJ}
        begin OvrInit('A.OVR'); OvrSetBuf(OvrGetBuf + 9); Write(OvrResult = ovrOk);
          Write(RegisterBGIdriver(@EGAVGADriverProc) >= 0, RegisterBGIdriver(@Own) >= 0);
          Write(RegisterBGIfont(@GothicFontProc) >= 0) end.";
    assert_eq!(screen_of(source), "TRUE".repeat(4));
}

#[test]
fn the_turtle_walks_a_square_from_the_middle() {
    let folder = program(
        "uses Graph3; var Side: Integer; begin GraphColorMode; SetPenColor(2);
        for Side := 1 to 4 do begin Forwd(40); TurnRight(90) end end.",
    );
    assert_eq!(folder.run_program("--screenshot end.png", "").code, 0);

    let png = Png::open(&folder.path("end.png"));
    let drawn: Vec<usize> = (0..320 * 200).filter(|&at| png.indices[at] == 2).collect();
    assert_eq!(drawn.len(), 4 * 40);
    assert_eq!(drawn[159] - drawn[0], 40 * 320 + 40);
}

#[test]
fn the_heap_is_the_size_of_doss_and_release_frees_it() {
    let source = "var P, Q: Pointer; Before: LongInt; begin Before := MemAvail; Mark(P); GetMem(Q, 9000);
        Write(Before > 500000, Before < 655360, MaxAvail = Before - 9000); Release(P); Write(MemAvail = Before) end.";
    assert_eq!(screen_of(source), "TRUE".repeat(4));
}

#[test]
fn a_typed_constant_of_characters_takes_a_short_string() {
    let source = "const Name: array[0..7] of Char = 'abc'; begin Write(Name[2], Ord(Name[3])) end.";
    assert_eq!(screen_of(source), "c0");
}

#[test]
fn an_open_array_of_characters_takes_a_string_constant() {
    let source = "procedure P(A: array of Char); begin Write(High(A), Ord(A[High(A)]):4, ' ') end;
        begin P('abc'); P('A'); P('') end.";
    assert_eq!(screen_of(source), "2  99 0  65 0   0");
}

#[test]
fn the_compilers_own_folders_are_the_programs() {
    let folder = program(
        r"var F: Text; S: string; begin Assign(F, 'C:\TP\DATA.TXT'); Reset(F); Read(F, S); Write(S) end.",
    );
    assert_eq!(folder.with("data.txt", "here").run_program("", "").out, "here\n");
}
