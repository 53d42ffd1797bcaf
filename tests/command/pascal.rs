//! `retrobgi run`. All but the first of these need `fpc`: `cargo test -- --ignored` runs them.

use crate::*;

const GRAPH: &str = "uses Crt, Graph; var Driver, Mode: Integer;
    begin Driver := Detect; InitGraph(Driver, Mode, 'C:\\BP\\BGI');";

/// Writes the code of each key up to a q.
pub const KEY_CODES: &str = "uses Crt; var C: Char; begin Write('Keys'); repeat C := ReadKey; Write(' ', Ord(C)) until C = 'q' end.";
/// For Esc, Tab, Ctrl-A, Space, Up, Left, Home, End, PgUp, PgDn, Ins, Del, F1 and F10.
pub const CODES_OF_KEYS: &str = "Keys 27 9 1 32 0 72 0 75 0 71 0 79 0 73 0 81 0 82 0 83 0 59 0 68";

fn run_source(source: &str, arguments: &str, script: &str) -> Ran {
    Folder::new().with("A.PAS", source).run(&format!("run A.PAS {arguments}"), script)
}

#[test]
fn with_no_compiler_it_says_how_to_get_one() {
    let folder = Folder::new().with("A.PAS", "begin end.");
    finish(folder.command(BINARY, "run A.PAS").env("PATH", "/nowhere"), "")
        .is_error("apt install fp-compiler");
}

#[test]
#[ignore = "needs fpc"]
fn the_recorded_pictures_match_in_indices_and_colours() {
    let pictures = references("programs", "png");
    assert_eq!(pictures.len(), 14);
    let check = |path: &PathBuf| {
        scenes::check_against(path, "run", fs::read(path.with_extension("pas")).unwrap())
    };
    let failures: Vec<String> = pictures.iter().filter_map(check).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
#[ignore = "needs fpc"]
fn a_program_is_taken_as_dos_saved_it_and_nothing_is_left_beside_it() {
    let folder = Folder::new();
    fs::create_dir(folder.path("old disk")).unwrap();
    let folder = folder
        .with("old disk/MAIN.PAS", b"{$M 16384,0,655360}\r\nuses Dos, Greetings;\r\n{$I Sign.inc}\r\nbegin Greet(Sign + ParamStr(1)) end.\r\n\x1A")
        .with("old disk/SIGN.INC", "const Sign = 'ñ♥';")
        .with("old disk/GREETING.PAS", b"unit Greetings; interface procedure Greet(S: string); implementation\r\n\
            procedure Greet(S: string); var F: Text; begin Assign(F, 'name.txt'); Reset(F); Write(S, Length(S));\r\n\
            ReadLn(F, S); WriteLn('\xC9', S, Round(2.5)) end; end.")
        .with("old disk/NAME.TXT", "ana\r\n");
    let mut command = folder.command(BINARY, "--display none run");
    let ran = finish(command.args(["old disk/MAIN.PAS", "--", "!"]), "");
    assert_eq!(ran, Ran { code: 0, out: "ñ♥!3╔ana3\n".into(), err: String::new() });
    assert_eq!((folder.file_count(), folder.path("old disk").read_dir().unwrap().count()), (1, 4));
}

#[test]
#[ignore = "needs fpc"]
fn what_does_not_compile_names_its_line_and_keeps_old_files() {
    for (source, message) in [
        ("begin\nX := 1 end.", "A.PAS: line 2: Identifier not found \"X\""),
        ("{$I B.INC}", "B.INC: line 3: "),
        ("uses Gone; begin end.", "A.PAS: line 1: Can't find unit Gone"),
        (
            "begin\nPort[$3C8] := 0 end.",
            "line 2: the program uses Port, which needs a full emulator",
        ),
        ("begin Mem[$A000:0] := 0 end.", "uses Mem, which needs a full emulator such as DOSBox"),
        ("uses Dos; var R: Registers; begin Intr($33, R) end.", "DOSBox"),
        ("begin\n\nasm int 10h end end.", "line 3: the program uses 16-bit assembler"),
    ] {
        let folder =
            Folder::new().with("A.PAS", source).with("B.INC", "\n\nend").with("old.png", "old");
        folder.run("run A.PAS --screenshot old.png", "").is_error(message);
        assert_eq!(folder.read("old.png"), "old");
    }
}

#[test]
#[ignore = "needs fpc"]
fn each_ending_has_its_exit_code_and_its_last_screen() {
    for (body, arguments, script, code, out, err) in [
        ("Halt(7)", "", "", 7, "hi", ""),
        ("I := 0;\nWrite(1 div I)", "", "", 200, "hiRuntime error 200 at line 2 of A.PAS.", "200"),
        ("ReadLn(I)", "", "", 0, "hi", "waits for input"),
        ("ReadLn(I); Write(I + 1)", "", "41\n", 0, "hi41\n42", ""),
        ("ReadLn(I); ReadLn(I)", "", "1\n", 2, "hi1", "ran out at line 2"),
        ("repeat until KeyPressed", "", "", 0, "hi", "after 60 emulated seconds"),
        ("for I := 1 to 20000 do if KeyPressed then Halt(9)", "--stop-after 4", "", 0, "hi", ""),
        ("repeat until False", "--stop-after 0.3", "", 0, "hi", "after 0.3 emulated seconds"),
        ("repeat I := GetX until False", "--stop-after 0.1", "", 0, "hi", "after 0.1"),
        ("Delay(900); Write(1); Delay(900); Write(2)", "--stop-after 1.5", "", 0, "hi1", "1.5"),
        ("for I := 1 to 3 do Write(' ', Ord(ReadKey))", "", "a\x1b\n", 0, "hi 97 27 13", ""),
        ("Randomize; Write(RandSeed, #27'[2J')", "--seed 5", "", 0, "hi5←[2J", ""),
    ] {
        let source = format!("uses Crt, Graph; var I: Integer; begin Write('hi'); {body} end.");
        let ran = run_source(&source, arguments, script);
        assert_eq!((ran.code, ran.out.trim_end()), (code, out), "{body}");
        assert!(ran.err.contains(err) && ran.err.is_empty() == err.is_empty(), "{ran:?}");
    }
}

#[test]
#[ignore = "needs fpc"]
fn the_picture_before_close_graph_is_the_last_screen_in_the_detected_mode() {
    let folder = Folder::new()
        .with("A.PAS", format!("{GRAPH} PutPixel(GetMaxX, GetMaxY, 1); CloseGraph end."));
    folder.run("run A.PAS --mode ega --screenshot end.png", "");
    let png = Png::open(&folder.path("end.png"));
    assert_eq!((png.indices.len(), png.indices.last()), (640 * 350, Some(&1)));
}

#[test]
#[ignore = "needs fpc"]
fn a_users_font_is_found_and_a_damaged_one_is_an_error_code() {
    let source = format!(
        "{GRAPH} SetTextStyle(InstallUserFont('Mine'), HorizDir, 4); Mode := TextHeight('');
        SetTextStyle(GothicFont, HorizDir, 4); Driver := GraphResult; CloseGraph; Write(Mode, Driver) end."
    );
    let (fonts, font) = (Folder::new(), fs::read(reference("programs/fonts/TRIP.CHR")).unwrap());
    let fonts = fonts.with("mine.CHR", &font).with("Goth.chr", &font[..900]);
    let ran = run_source(&source, &format!("--fonts {}", fonts.path("").display()), "");
    assert!(ran.out == "34-13\n" && ran.err.contains("Goth.chr"), "{ran:?}");
}

#[test]
#[ignore = "needs fpc"]
fn release_frees_all_that_was_taken_since_mark() {
    let source =
        "var P, Q: Pointer; Before: LongInt; begin Before := MemAvail; Mark(P); GetMem(Q, 9000);
        Write(MaxAvail <= Before - 9000); Release(P); Write(MemAvail = Before) end.";
    assert_eq!(run_source(source, "", "").out, "TRUETRUE\n");
}

#[test]
#[ignore = "needs fpc"]
#[cfg(target_os = "linux")]
fn a_program_that_hangs_does_not_outlive_us() {
    for (signal, code) in [("TERM", Some(130)), ("KILL", None)] {
        let source = "var F: Text; begin Assign(F, 'pid'); Rewrite(F); Write(F, GetProcessID); Close(F); repeat until False end.";
        let folder = Folder::new().with("A.PAS", source);
        let mut command = folder.command(BINARY, "run A.PAS --display none");
        let mut child = command.env("TMPDIR", folder.path("")).spawn().unwrap();
        eventually("the program runs", || !folder.read("pid").is_empty());
        folder.command("kill", &format!("-{signal} {}", child.id())).status().unwrap();
        assert_eq!(child.wait().unwrap().code(), code);
        let executable = format!("/proc/{}/exe", folder.read("pid"));
        eventually("the program is gone", || fs::read_link(&executable).is_err());
    }
}
