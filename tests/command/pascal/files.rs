//! A program's sources and its data, as DOS names them.

use super::*;

#[test]
fn a_program_is_taken_as_dos_saved_it_and_nothing_is_left_beside_it() {
    let folder = Folder::new()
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

/// Copies a line into a new folder, erases the original, and shows what is left.
const MOVER: &str = r"uses Dos; var F: Text; S: string; Found: SearchRec; begin
    Assign(F, 'A:\DATA\OLD.TXT'); Reset(F); ReadLn(F, S); Close(F); Erase(F);
    MkDir('data\New'); ChDir('DATA\NEW');
    Assign(F, 'Copy.txt'); Rewrite(F); WriteLn(F, S); Close(F);
    Assign(F, 'nul'); Rewrite(F); WriteLn(F, S); Close(F);
    FindFirst('*.TXT', Archive, Found); Write(Found.Name, Found.Size:2);
    FindFirst('..\*.TXT', Archive, Found); Write(DosError:3) end.";

#[test]
fn names_have_any_case_backslashes_and_drive_letters() {
    let folder = program(MOVER).with("Data/old.txt", "one\ntwo\n");
    assert_eq!(folder.run_program("", "").out, "COPY.TXT 5 18\n");
    assert_eq!(folder.read("Data/New/Copy.txt"), "one\r\n");
    assert!(!folder.path("Data/old.txt").exists());
}

#[test]
fn in_the_sandbox_a_program_sees_its_changes_and_the_disk_does_not() {
    let folder = program(MOVER).with("Data/old.txt", "one\ntwo\n");
    assert_eq!(folder.run_program("--sandbox", "").out, "COPY.TXT 5 18\n");
    assert_eq!(folder.read("Data/old.txt"), "one\ntwo\n");
    assert!(!folder.path("Data/New").exists());
}

#[test]
fn eight_byte_reals_are_converted_by_the_changelogs_program() {
    let changelog = include_str!("../../../CHANGELOG.md");
    let source = changelog.split("```pascal").nth(1).unwrap().split("```").next().unwrap();
    let record = |name: &[u8; 8], mark: f64| [*name, mark.to_le_bytes()].concat();
    let old = [record(b"\x03Ana\0\0\0\0", 3.0), record(b"\x03Bob\0\0\0\0", -0.5)].concat();

    let folder = program(source).with("MARKS.DAT", &old);
    assert_eq!(folder.run_program("", ""), Ran { code: 0, out: String::new(), err: String::new() });
    // 3 is binary 0.11 times 2 to the 2, with the exponent counted from 128 and the first 1 left out.
    let new: [&[u8]; 2] = [b"\x03Ana\0\0\0\0\x82\0\0\0\0\x40", b"\x03Bob\0\0\0\0\x80\0\0\0\0\x80"];
    assert_eq!(fs::read(folder.path("MARKS.NEW")).unwrap(), new.concat());
    assert_eq!(fs::read(folder.path("MARKS.DAT")).unwrap(), old);
}

#[test]
fn the_environment_is_that_of_a_dos_and_what_the_user_adds() {
    let folder = program(
        "uses Dos; var I: Integer; begin for I := 1 to EnvCount do WriteLn(EnvStr(I));
        Write('[', GetEnv('TOKEN'), GetEnv('level'), ']') end.",
    );
    let screen = |options: &str| {
        let mut command = folder.command(BINARY, &format!("run A.PAS --display none {options}"));
        finish(command.env("TOKEN", "secret"), "").out
    };
    assert_eq!(screen(""), "COMSPEC=C:\\COMMAND.COM\nPATH=C:\\DOS\n[]\n");
    assert_eq!(
        screen("--env Level=1 --env LEVEL=a=b --env path="),
        "COMSPEC=C:\\COMMAND.COM\nLEVEL=a=b\nPATH=\n[a=b]\n"
    );
    folder.run_program("--env LEVEL", "").is_error("a name and a value");
}

#[test]
fn units_and_include_files_are_found_in_the_named_folders() {
    let folder = Folder::new()
        .with("game/A.PAS", "uses Extra; {$I more} begin Write(One + Two) end.")
        .with("first/EXTRA.PAS", "unit Extra; interface const One = 1; implementation end.")
        .with("second/MORE.PAS", "const Two = 2;");
    folder.run("run game/A.PAS", "").is_error("Extra");
    assert_eq!(folder.run("run game/A.PAS --units first --units second", "").out, "3\n");
}

#[test]
fn eof_becomes_true_at_the_end_of_a_script() {
    let source = "var N, Sum: Integer; begin while not Eof do begin ReadLn(N); Inc(Sum, N) end; Write(Sum) end.";
    let ran = program(source).run_program("", "1\n20\n");
    assert_eq!((ran.code, ran.out.as_str()), (0, "1\n20\n21\n"));
}

#[test]
fn the_transcript_keeps_what_scrolled_away() {
    let folder = program("var I: Integer; begin for I := 1 to 99 do WriteLn('año ', I) end.");
    folder.run_program("--transcript all.txt", "");
    let lines: String = (1..=99).map(|year| format!("año {year}\n")).collect();
    assert_eq!(folder.read("all.txt"), lines);

    folder.run_program("--transcript A.PAS", "").is_error("would overwrite A.PAS");
}

#[test]
fn what_is_printed_is_saved_in_a_file_that_a_note_names() {
    let folder = program(
        "uses Printer; var F: Text; begin WriteLn(Lst, 'one');
        Assign(F, 'lpt1'); Rewrite(F); WriteLn(F, 'two'); Close(F) end.",
    );
    assert!(folder.run_program("", "").err.contains("A.PRN"));
    assert!(folder.read("A.PRN").lines().eq(["one", "two"]));
}
