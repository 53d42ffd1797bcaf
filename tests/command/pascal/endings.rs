//! How a run ends, and what is said about it.

use super::*;

#[test]
fn each_ending_has_its_exit_code_and_its_last_screen() {
    for (body, arguments, script, code, out, err) in [
        ("Halt(7)", "", "", 7, "hi", ""),
        ("I := 0;\nWrite(1 div I)", "", "", 200, "hiRuntime error 200 at line 2 of A.PAS.", "200"),
        ("ReadLn", "", "", 0, "hi", "waits for input"),
        ("I := Ord(ReadKey)", "", "", 0, "hi", "waits for input"),
        ("ReadLn(I)", "", "", 2, "hi", "reads a value at line 1"),
        ("Read(Char(Mem[0:999]))", "", "", 2, "hi", "reads a value"),
        ("ReadLn(I); Write(I + 1)", "", "41\n", 0, "hi41\n42", ""),
        ("ReadLn(I); ReadLn(I)", "", "1\n", 2, "hi1", "ran out at line 2"),
        ("repeat Delay(1) until KeyPressed", "", "", 124, "hi", "after 60 emulated seconds"),
        ("for I := 1 to 20000 do if KeyPressed then Halt(9)", "--stop-after 4", "", 0, "hi", ""),
        ("repeat until False", "--stop-after 0.3", "", 0, "hi", "after 0.3 emulated seconds"),
        ("repeat I := GetX until False", "--stop-after 0.1", "", 0, "hi", "after 0.1"),
        ("Delay(900); Write(1); Delay(900); Write(2)", "--stop-after 1.5", "", 0, "hi1", "1.5"),
        ("for I := 1 to 3 do Write(' ', Ord(ReadKey))", "", "a\x1b\n", 0, "hi 97 27 13", ""),
        ("Randomize; Write(RandSeed, #27'[2J')", "--seed 5", "", 0, "hi5←[2J", ""),
    ] {
        let source = format!("uses Crt, Graph; var I: Integer; begin Write('hi'); {body} end.");
        let ran = program(source).run(&format!("run A.PAS {arguments}"), script);
        assert_eq!((ran.code, ran.out.trim_end()), (code, out), "{body}");
        assert!(ran.err.contains(err) && ran.err.is_empty() == err.is_empty(), "{ran:?}");
    }
}

#[test]
fn a_run_time_error_names_its_meaning_its_line_and_its_routine() {
    for (body, code, words) in [
        ("Write(1 div N)", 200, ["ivision by zero", "in Work"]),
        ("Assign(F, 'gone.txt'); Reset(F)", 2, ["(gone.txt)", "in Work"]),
        ("Work(N + 1)", 202, ["tack overflow", "Work kept calling"]),
        ("repeat New(P) until False", 203, ["eap", "in Work"]),
        ("P^[N] := 1", 201, ["ange", "in Work"]),
    ] {
        let source = format!(
            "type Row = array[1..9] of Byte; var F: Text; P: ^Row; procedure Work(N: Integer);
            begin {body} end;
            begin New(P); Work(0) end."
        );
        let ran = program(source).run_program("--range-check", "");
        assert_eq!(ran.code, code, "{ran:?}");
        assert!(ran.err.contains("line 2 of A.PAS"), "{ran:?}");
        assert!(words.iter().all(|word| ran.err.contains(word)), "{ran:?}");
    }
}

#[test]
fn nothing_that_a_program_does_outlasts_its_time() {
    for source in [
        "label L; begin L: goto L end.",
        "procedure P; far; begin ExitProc := @P end; begin ExitProc := @P end.",
        "var S: string; begin repeat S := S + 'x'; WriteLn(S) until False end.",
    ] {
        let ran = program(source).run_program("--stop-after 0.05", "");
        assert!(ran.code == 0 && ran.err.contains("after 0.05 emulated"), "{source}: {ran:?}");
    }
}

#[test]
fn a_wild_write_harms_only_the_program() {
    let source = "procedure P; var B: Byte; begin FillChar(B, 65535, 255) end;
        begin P; FillChar(Mem[$FFFF:$FFFF], 65535, 1); Halt(5) end.";
    assert_eq!(program(source).run_program("", "").code, 5);
}

#[test]
fn the_picture_before_close_graph_is_the_last_screen_in_the_detected_mode() {
    let folder = program(format!("{GRAPH} PutPixel(GetMaxX, GetMaxY, 1); CloseGraph end."));
    folder.run_program("--mode ega --screenshot end.png", "");
    let png = Png::open(&folder.path("end.png"));
    assert_eq!((png.indices.len(), png.indices.last()), (640 * 350, Some(&1)));
}

#[test]
fn a_run_that_is_cut_short_fails_and_still_saves_its_pictures() {
    for (body, code) in [("ReadLn(Mode)", 2), ("repeat Delay(9000) until False", 124)] {
        let folder = program(format!("{GRAPH} PutPixel(0, 0, 4); {body} end."));
        assert_eq!(folder.run_program("--screenshot a.png --page a.html", "").code, code);
        assert!(Png::open(&folder.path("a.png")).indices[0] == 4 && folder.path("a.html").exists());
    }
}

#[test]
fn a_read_key_is_a_pause_even_while_a_timer_procedure_runs() {
    let source = "uses Crt, Dos; procedure Tick; interrupt; begin end; begin SetIntVec($1C, @Tick); ReadKey end.";
    assert_eq!(program(source).run_program("", "").code, 0);
}
