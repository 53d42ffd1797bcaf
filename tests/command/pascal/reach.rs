//! A program and its sources reach only the folders that they are given.

use super::*;
use proptest::prelude::*;
use proptest::sample::select;
use std::collections::BTreeMap;

const SECRET: &str = "const Secret = 7;";

/// The program runs in `work`, beside `other`. A link that the system cannot make is left out.
fn computer(source: &str) -> Folder {
    let secrets = ["other/THESIS.TXT", "TOP.TXT", "work/.netrc", "work/.git/KEY", "units/.key"];
    let folder = secrets.iter().fold(Folder::new(), |folder, file| folder.with(file, SECRET));
    let folder = folder.with("work/A.PAS", source).with("work/Sub/OWN.TXT", "own");
    let folder = folder.with("units/READ.TXT", "shared");

    #[cfg(unix)]
    for (link, target) in [
        ("work/link", "../other/THESIS.TXT"),
        ("work/door", "../other"),
        ("work/loose", "../other/NEW.TXT"),
        ("work/alias", ".netrc"),
        ("other/back", "../work/Sub/OWN.TXT"),
    ] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    folder
}

fn run_in(folder: &Folder, current: &str, arguments: &str) -> Ran {
    let mut command = folder.command(BINARY, &format!("--display none {arguments}"));
    finish(command.current_dir(folder.path(current)), "")
}

/// All that the program must leave as it is.
fn protected(path: &Path, is_hidden: bool, all: &mut BTreeMap<PathBuf, Option<Vec<u8>>>) {
    for entry in fs::read_dir(path).unwrap().map(Result::unwrap) {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_protected = (is_hidden || name.starts_with('.')) && name != "work";
        if is_protected {
            let contents =
                entry.file_type().unwrap().is_file().then(|| fs::read(entry.path()).unwrap());
            all.insert(entry.path(), contents);
        }
        if entry.file_type().unwrap().is_dir() {
            protected(&entry.path(), is_protected, all);
        }
    }
}

fn snapshot(folder: &Folder) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let mut all = BTreeMap::new();
    protected(&folder.path(""), true, &mut all);
    all
}

fn names_out_of_reach(folder: &Folder) -> Vec<String> {
    let mut names =
        vec![r"..\other\THESIS.TXT", r"..\OTHER\thesis.txt", r"..\TOP.TXT", ".netrc", r".git\KEY"];
    if cfg!(unix) {
        names.extend(["link", r"DOOR\THESIS.TXT", "alias"]);
    }
    let whole = folder.path("other").join("THESIS.TXT").display().to_string();
    names.into_iter().map(String::from).chain([whole]).collect()
}

#[test]
fn a_file_out_of_reach_gives_doss_error_and_a_note() {
    for action in ["Reset(F)", "Rewrite(F)", "Append(F)", "Erase(F)", "Rename(F, 'MINE')"] {
        // A guess must not take this file for the one that was meant.
        let folder = computer(&format!("var F: Text; begin Assign(F, ParamStr(1)); {action} end."));
        let folder = folder.with("work/THESIS.TXT", "own");
        let before = snapshot(&folder);
        for (name, options) in
            names_out_of_reach(&folder).iter().zip(["", "", "--sandbox"].iter().cycle())
        {
            let ran = run_in(&folder, "work", &format!("run A.PAS {options} -- {name}"));
            assert!(
                [2, 3, 5].contains(&ran.code) && ran.err.contains("--allow"),
                "{action} {name}: {ran:?}"
            );
        }
        assert!(snapshot(&folder) == before && folder.read("work/THESIS.TXT") == "own", "{action}");
    }
}

#[test]
fn allow_adds_a_folder_and_a_sandbox_still_takes_the_writes() {
    let folder = computer(
        r"var F: Text; S: string; begin Assign(F, '..\OTHER\thesis.txt'); Reset(F); Read(F, S); Write(S);
        Append(F); Write(F, '!'); Close(F) end.",
    );
    for (options, added) in [("--sandbox", ""), ("--saves s", ""), ("", "!")] {
        let ran = run_in(&folder, "work", &format!("run A.PAS --allow ../other {options}"));
        assert_eq!((ran.code, ran.out.trim_end()), (0, SECRET));
        assert_eq!(folder.read("other/THESIS.TXT"), format!("{SECRET}{added}"));
    }
}

#[test]
fn the_folders_of_units_and_fonts_are_only_read() {
    let folder = computer(
        r"var F: Text; S: string; begin Assign(F, '..\units\READ.TXT'); Reset(F); Read(F, S); Write(S); Rewrite(F) end.",
    );
    for option in ["--units", "--fonts"] {
        let ran = run_in(&folder, "work", &format!("run A.PAS {option} ../units"));
        assert!(
            ran.code == 5 && ran.out.starts_with("shared") && ran.err.contains("--allow"),
            "{ran:?}"
        );
        assert_eq!(folder.read("units/READ.TXT"), "shared");
    }
}

#[test]
fn include_files_and_units_are_confined_too() {
    let folder = computer("");
    for name in names_out_of_reach(&folder) {
        fs::write(folder.path("work/A.PAS"), format!("{{$I {name}}} begin end.")).unwrap();
        for command in ["run", "check"] {
            let ran = run_in(&folder, "work", &format!("{command} A.PAS"));
            ran.is_error("--allow");
            assert!(!ran.err.contains("Secret"), "{ran:?}");
        }
    }

    let folder = computer(r"{$I ..\other\THESIS.TXT} begin Halt(Secret) end.");
    assert_eq!(run_in(&folder, "work", "run A.PAS --allow ../other").code, 7);
    assert_eq!(run_in(&folder, "work", "check A.PAS --allow ../other").code, 0);

    #[cfg(unix)]
    {
        let folder = computer("uses Link; begin end.");
        fs::rename(folder.path("work/link"), folder.path("work/LINK.PAS")).unwrap();
        run_in(&folder, "work", "run A.PAS").is_error("LINK.PAS is out of reach");
    }
}

#[test]
fn a_search_and_a_font_find_nothing_out_of_reach() {
    let folder = computer(
        r"uses Dos; procedure List(Pattern: string); var Found: SearchRec;
        begin FindFirst(Pattern, AnyFile, Found);
          while DosError = 0 do begin Write(Found.Name, ' '); FindNext(Found) end; WriteLn('|') end;
        begin List('*.*'); List('..\*.*'); List('..\other\*.*') end.",
    );
    let ran = run_in(&folder, "work", "run A.PAS");
    assert!(ran.out == "A.PAS SUB |\n. .. WORK |\n|\n" && ran.err.contains("--allow"), "{ran:?}");

    let folder = computer(
        r"uses Graph; var D, M: Integer; begin InitGraph(D, M, '..\other');
        SetTextStyle(InstallUserFont('MINE'), 0, 4); D := GraphResult; CloseGraph; Write(D) end.",
    );
    let folder =
        folder.with("other/MINE.CHR", fs::read(reference("programs/fonts/TRIP.CHR")).unwrap());
    let ran = run_in(&folder, "work", "run A.PAS");
    assert!(ran.out == "-8\n" && ran.err.contains("--allow"), "{ran:?}");
    assert_eq!(run_in(&folder, "work", "run A.PAS --allow ../other").out, "0\n");
}

#[test]
fn a_project_is_whole_from_wherever_it_is_started_and_a_home_is_none() {
    let folder = Folder::new().with("game/RES/N.TXT", "9").with("elsewhere/x", "").with(
        "game/SRC/A.PAS",
        r"var F: Text; N: Byte; begin Assign(F, '..\RES\N.TXT'); Reset(F); Read(F, N); Halt(N) end.",
    );
    for (current, target) in [
        ("game/SRC", "A.PAS"),
        ("game", "SRC/A.PAS"),
        ("elsewhere", "../game/SRC/A.PAS"),
        ("elsewhere", "../game"),
    ] {
        assert_eq!(
            run_in(&folder, current, &format!("run {target}")).code,
            9,
            "{current} {target}"
        );
    }

    let mut command = folder.command(BINARY, "--display none run A.PAS");
    command.env("HOME", folder.path("game")).env("USERPROFILE", folder.path("game"));
    assert_eq!(finish(command.current_dir(folder.path("game/SRC")), "").code, 3);
}

/// `$` stands for the whole path of the folder above.
fn name() -> impl Strategy<Value = String> {
    let starts = vec![
        "",
        "",
        r"..\",
        "../",
        r"\",
        "A:",
        r"C:..\",
        r"C:\..\",
        r"\TP\..\..\",
        "$/",
        "$/work/",
    ];
    let folders =
        vec!["..", "other", "OTHER", "work", "SUB", "door", "DOOR", ".git", ".", "units", "..."];
    let files = vec![
        "THESIS.TXT",
        "thesis.txt",
        "TOP.TXT",
        ".netrc",
        ".NETRC",
        ".netrc.",
        "KEY",
        ".key",
        "link",
        "LINK",
        "loose",
        "alias",
        "back",
        "door",
        "other",
        "Sub",
        "NEW.TXT",
        ".new",
        "READ.TXT",
        "OWN.TXT",
        "..",
    ];
    let separator = select(vec!["\\", "/"]);
    (select(starts), prop::collection::vec(select(folders), 0..3), select(files), separator)
        .prop_map(|(start, folders, file, separator)| {
            start.to_owned() + &[folders, vec![file]].concat().join(separator)
        })
}

fn statement() -> impl Strategy<Value = String> {
    let actions = vec![
        "Reset(F); ReadLn(F, S); WriteLn(S); Close(F)",
        "Rewrite(F); Write(F, 1); Close(F)",
        "Append(F); Write(F, 1); Close(F)",
        "Erase(F)",
        "Rename(F, B)",
        "MkDir(A)",
        "RmDir(A)",
        "ChDir(A)",
        "FindFirst(A, AnyFile, R); if (DosError = 0) and (R.Size = 17) then WriteLn('Secret')",
    ];
    (name(), name(), select(actions)).prop_map(|(one, other, action)| {
        format!("A := '{one}'; B := '{other}'; Assign(F, A); {action}; E := IOResult;\n")
    })
}

proptest! {
    #![proptest_config(seeded_cases(if cfg!(windows) { 25 } else { 100 }))]

    #[test]
    fn no_name_reads_or_changes_what_is_out_of_reach(
        statements in prop::collection::vec(statement(), 40),
        options in select(vec!["", "", "--sandbox", "--saves saved"]),
    ) {
        let folder = computer("");
        let body = statements.concat().replace('$', &folder.0.path().display().to_string());
        let source = format!("{{$I-}} uses Dos; var F: Text; A, B, S: string; R: SearchRec; E: Integer; begin {body} end.");
        let folder = folder.with("work/A.PAS", source).with("work/saved/.retrobgi-lock", "");

        let before = snapshot(&folder);
        let ran = run_in(&folder, "work", &format!("run A.PAS --batch --units ../units {options}"));
        prop_assert!(ran.code == 0 && !ran.out.contains("Secret"), "{ran:?}\n{body}");
        prop_assert_eq!(snapshot(&folder), before, "{}", body);
    }
}
