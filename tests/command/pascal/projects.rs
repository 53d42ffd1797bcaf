//! From a folder or a zip to a running program.

use super::*;

const GAME: [(&str, &str); 4] = [
    (
        "game/SRC/GAME.PAS",
        "uses Dice; var F: Text; S: string; begin {$I TITLE.INC}
        Assign(F, 'LEVEL.TXT'); Reset(F); ReadLn(F, S); Close(F); WriteLn(S, Throw);
        Append(F); Write(F, 'seen'); Close(F) end.",
    ),
    ("game/SRC/LEVEL.TXT", "level\r\n"),
    ("game/LIB/DICE.PAS", "unit Dice; interface const Throw = 6; implementation end."),
    ("game/RES/TEXT/TITLE.INC", "Write('A ');"),
];

fn folder_with(files: &[(&str, &str)]) -> Folder {
    files.iter().fold(Folder::new(), |folder, (name, text)| folder.with(name, text))
}

pub fn zip_of(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_folders_one_program_finds_its_parts_and_runs_in_its_own_folder() {
    let folder = folder_with(&GAME);
    assert_eq!(folder.run("run game --sandbox", "").out, "A level6\n");
    assert_eq!(folder.read("game/SRC/LEVEL.TXT"), "level\r\n");

    let ran = folder.run("run game", "");
    assert_eq!((ran.code, &*ran.out, &*ran.err), (0, "A level6\n", ""));
    assert_eq!((&*folder.read("game/SRC/LEVEL.TXT"), folder.file_count()), ("level\r\nseen", 1));
}

#[test]
fn what_a_zips_program_writes_is_kept_beside_the_zip() {
    let folder = Folder::new().with("G.ZIP", zip_of(&GAME));
    assert!(folder.run("run G.ZIP --sandbox", "").err.contains("dropped"));
    assert_eq!(folder.file_count(), 1);

    let ran = folder.run("run G.ZIP", "");
    assert!(ran.out == "A level6\n" && ran.err.contains("kept in G.saves"), "{ran:?}");
    folder.run("run G.ZIP", "");
    assert_eq!(folder.read("G.saves/LEVEL.TXT"), "level\r\nseenseen");

    assert_eq!(folder.run("G.ZIP --saves kept", "").code, 0);
    assert_eq!(folder.read("kept/LEVEL.TXT"), "level\r\nseen");
}

#[test]
fn a_zips_saves_are_made_at_the_first_write_and_kept_apart_by_folder() {
    let writer =
        "var F: Text; begin Assign(F, 'BEST'); Rewrite(F); Write(F, ParamStr(1)); Close(F) end.";
    let zip = zip_of(&[("one/A.PAS", writer), ("two/B.PAS", writer), ("two/C.PAS", "begin end.")]);
    let folder = Folder::new().with("G.ZIP", zip);
    assert_eq!((folder.run("run G.ZIP", "c").code, folder.file_count()), (0, 1));

    folder.run("run G.ZIP -- 1", "a");
    folder.run("run G.ZIP -- 2", "b");
    assert_eq!([folder.read("G.saves/one/BEST"), folder.read("G.saves/two/BEST")], ["1", "2"]);
}

#[test]
fn of_several_programs_one_is_chosen_by_its_number_or_its_name() {
    let folder =
        folder_with(&[("d/A.PAS", "begin Halt(5) end."), ("d/more/B.PAS", "begin Halt(6) end.")]);
    let codes = ["1\n", "2\r\n", "b\n", "a.pas"].map(|answer| folder.run("run d", answer).code);
    assert_eq!(codes, [5, 6, 6, 5]);

    for answer in ["", "3\n"] {
        let ran = folder.run("run d", answer);
        ran.is_error("a number from 1 to 2");
        assert!(ran.err.contains("   1  A.PAS\n") && ran.err.contains("B.PAS"), "{ran:?}");
    }
    assert_eq!(folder.run("run d --batch", "1\n").code, 125);
}

#[test]
fn run_and_the_extension_may_be_left_out() {
    let folder = Folder::new().with("GAME.PAS", "begin Halt(9) end.");
    for arguments in ["GAME.PAS", "--sandbox GAME.PAS --mode ega", "run game", "run GAME"] {
        assert_eq!(folder.run(arguments, "").code, 9, "{arguments}");
    }
    assert_eq!(folder.run("check game", "").code, 0);
}

#[test]
fn what_cannot_run_is_named_as_what_it_is() {
    let folder = Folder::new()
        .with("old/GAME.EXE", b"MZ\x90\0")
        .with("bad.zip", "PK, and no more")
        .with("wrong.zip", zip_of(&[("A.PAS", "begin\nX end.")]))
        .with("units/U.PAS", "unit U; interface implementation end.")
        .with("THREE.PAS", "var C: Char; begin ClrScr; Read(Kbd, C) end.")
        .with("SEVEN.PAS", "var Aux: Char; begin ClrScr; Read(Aux) end.");
    for (arguments, message) in [
        ("run old/GAME.EXE", "this is compiled code"),
        ("run old", "only compiled code, such as old"),
        ("run bad.zip", "bad.zip: it is not a zip"),
        ("run wrong.zip", "A.PAS: line 2: unknown identifier"),
        ("run units", "no Pascal program"),
        ("check THREE.PAS", "with Kbd and no 'uses' this is Turbo Pascal 3's dialect"),
        ("check SEVEN.PAS", "it is in the unit Crt"),
    ] {
        folder.run(arguments, "").is_error(message);
    }
}
