//! What a run writes is kept, and its output options harm no other file.

use super::*;

const OPTIONS: [&str; 5] = ["--screenshot", "--record", "--record-sound", "--page", "--transcript"];

#[test]
fn a_run_that_waits_for_a_key_keeps_what_it_wrote() {
    let folder = fault("files/stopped-before-close");
    assert_eq!(folder.run("run A.PAS", "").code, 0);
    assert_eq!(folder.read("RESULT.TXT").trim(), "the result");
}

#[test]
fn an_open_text_file_gets_its_buffer_when_we_end_the_run() {
    for (ending, options, script) in [
        ("ReadLn; ReadLn", "", "1\n"),
        ("repeat until False", "--stop-after 0.01", ""),
        ("repeat until False", "--time-limit SECONDS", ""),
    ] {
        let folder = program(format!(
            "procedure P; var F: Text; begin Assign(F, 'R'); Rewrite(F); Write(F, 'text'); {ending} end; begin P end."
        ));
        given_time(
            |seconds| folder.run_program(&options.replace("SECONDS", &seconds.to_string()), script),
            |_| fs::read(folder.path("R")).is_ok_and(|text| text == b"text"),
        );
    }
}

#[test]
fn a_text_file_that_is_never_closed_is_written_with_a_note() {
    for (body, contents) in [
        ("Save(1)", "1"),
        ("Save(1); Halt", "1"),
        ("Save(1); Write(1 div N)", "1"),
        ("Save(111); Save(2)", "2"),
        ("Save(1); Add(2); Add(3)", "123"),
        ("Assign(G, 'R'); Rewrite(G); Write(G, 1:200); Assign(G, 'S')", &format!("{:200}", 1)),
    ] {
        let folder = program(format!(
            "var G: Text; N: Integer;
            procedure Save(N: Integer); var F: Text; begin Assign(F, 'R'); Rewrite(F); Write(F, N) end;
            procedure Add(N: Integer); var F: Text; begin Assign(F, 'R'); Append(F); Write(F, N) end;
            begin {body} end."
        ));
        let ran = folder.run_program("", "");
        assert_eq!(folder.read("R"), contents, "{body}");
        assert!(ran.err.contains("did not Close R, so Turbo Pascal would have lost"), "{ran:?}");
    }
}

#[test]
fn standard_output_has_what_scrolled_away_and_a_text_screenshot_has_not() {
    let lines = |first| (first..=100).map(|number| format!("año {number}\n")).collect::<String>();
    for uses in ["", "uses Crt;"] {
        let folder = program(format!(
            "{uses} var I: Byte; begin for I := 1 to 100 do WriteLn('año ', I) end."
        ));
        let ran = folder.run_program("--screenshot last.txt", "");
        assert_eq!(ran, Ran { code: 0, out: lines(1), err: String::new() });
        assert_eq!(folder.read("last.txt"), lines(77));
    }

    let in_window =
        "uses Crt; var I: Byte; begin Window(1, 2, 80, 3); for I := 1 to 9 do WriteLn(I) end.";
    assert_eq!(screen_of(in_window), "\n9");
}

#[test]
fn no_output_option_replaces_a_source_or_what_the_program_uses() {
    let source = "var F: Text; begin Assign(F, 'in.dat'); Reset(F);
        Assign(F, 'out.dat'); Rewrite(F); Write(F, 'out'); Close(F) end.";
    let folder = program(source).with("IN.DAT", "in").with("other.pas", "other");
    for option in OPTIONS {
        for (file, contents) in [("IN.DAT", "in"), ("other.pas", "other"), ("out.dat", "out")] {
            folder.run_program(&format!("{option} {file}"), "").is_error("would overwrite");
            assert_eq!(folder.read(file), contents);
        }
    }
    folder.run_program("--sandbox --transcript IN.DAT", "").is_error("would overwrite");
    folder.run("--screenshot other.pas", "").is_error("Pascal source");
}

#[test]
#[cfg(unix)]
fn every_output_option_writes_through_a_link() {
    for option in OPTIONS {
        let folder = program("begin Write('text') end.").with("old", "").with("B.PAS", "source");
        for (link, target) in [("to-old", "old"), ("to-new", "new"), ("to-source", "B.PAS")] {
            std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
            let ran = folder.run_program(&format!("{option} {link}"), "");
            assert_eq!(ran.code, if target == "B.PAS" { 2 } else { 0 }, "{ran:?}");
            assert!(
                folder.path(link).is_symlink() && folder.path(target).metadata().unwrap().len() > 0
            );
        }
        assert_eq!(folder.read("B.PAS"), "source");
        assert_eq!(folder.run_program(&format!("{option} /dev/null"), "").code, 0);
    }
}

const GAME: &str = "{$I-} var F: Text; Best: Integer; begin
    Assign(F, 'HELLO.TXT'); Erase(F); Write(IOResult);
    Assign(F, 'DATA\\BEST.TXT'); Reset(F); ReadLn(F, Best); Close(F);
    Rewrite(F); WriteLn(F, Best + 1); Close(F); Write(Best:2) end.";

fn game() -> Folder {
    Folder::new()
        .with("game/A.PAS", GAME)
        .with("game/Data/best.txt", "5")
        .with("game/hello.txt", "hi")
}

#[test]
fn saves_are_found_next_time_from_any_folder() {
    let folder = game();
    let first = folder.run("run game/A.PAS --saves saves", "");
    assert_eq!(first, Ran { code: 0, out: "0 5\n".into(), err: String::new() });
    assert_eq!(folder.run("run game/A.PAS --saves saves", "").out, "2 6\n");

    let mut inside = folder.command(BINARY, "--display none run A.PAS --saves ../saves");
    assert_eq!(finish(inside.current_dir(folder.path("game")), "").out, "2 7\n");
    assert_eq!(folder.read("saves/Data/best.txt"), "8\r\n");
    assert_eq!([folder.read("game/Data/best.txt"), folder.read("game/hello.txt")], ["5", "hi"]);
}

#[test]
fn a_plain_sandbox_says_that_it_dropped_what_was_written() {
    let folder = game();
    assert!(folder.run("run game/A.PAS --sandbox", "").err.contains("--saves FOLDER"));
    assert_eq!(folder.file_count(), 1);
    assert_eq!(program("begin end.").run_program("--sandbox", "").err, "");
}

#[test]
fn with_a_seed_what_is_new_has_the_stamp_of_the_emulated_clock() {
    let source = "uses Crt, Dos; var F: Text; Found: SearchRec;
        procedure Show(Time: LongInt); var T: DateTime;
        begin UnpackTime(Time, T); with T do Write(Year:5, Month:2, Day:2, Hour:3, Min:2) end;
        begin Delay(61000); MkDir('NEW'); Assign(F, 'NEW\\F'); Rewrite(F); Delay(60000); Write(F, 1); Close(F);
        FindFirst('NEW', Directory, Found); Show(Found.Time);
        Reset(F); GetFTime(F, Found.Time); Show(Found.Time) end.";
    for options in ["", "--sandbox", "--saves saves"] {
        let ran = program(source).run_program(&format!("--seed 1 --stop-after 200 {options}"), "");
        assert_eq!(ran.out, " 1993 1 1 12 1 1993 1 1 12 2\n", "{options}");
    }
}
