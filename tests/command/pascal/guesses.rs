//! A name that is not exactly a file's may still find it, and must destroy nothing.

use super::*;
use proptest::prelude::*;
use proptest::sample::select;
use std::collections::HashMap;

const DATA: &str = "one\r\ntwo\r\n";

impl Folder {
    /// What the note says that the old contents are in.
    fn kept(&self, ran: &Ran) -> PathBuf {
        let notes: Vec<&str> = ran.err.split("the old contents are in ").skip(1).collect();
        assert_eq!(notes.len(), 1, "{ran:?}");
        self.path(notes[0].lines().next().unwrap())
    }
}

#[test]
fn a_copy_to_another_drive_gets_a_file_of_its_own() {
    let folder = fault("files/backup").with("DATA.TXT", DATA);
    let ran = folder.run("run A.PAS", "");
    assert_eq!((ran.code, folder.read("DATA.TXT")), (0, DATA.into()), "{ran:?}");
    assert!(folder.read("retrobgi-kept/A/DATA.TXT").lines().eq(DATA.lines()));
    assert!(ran.err.contains("A:\\DATA.TXT"), "{ran:?}");
}

#[test]
fn a_copy_is_whole_whichever_name_is_the_guess_and_whichever_opens_first() {
    let guesses = [r"A:DATA.TXT", r"C:\BACKUP\DATA.TXT", r"\TP\DATA.TXT", "data.txt2"];
    let pairs = guesses.into_iter().flat_map(|guess| {
        [
            ("DATA.TXT", guess, "Reset(F); Rewrite(G)"),
            ("DATA.TXT", guess, "Rewrite(G); Reset(F)"),
            (guess, "DATA.TXT", "Reset(F); Rewrite(G)"),
            ("B:DATA.TXT", guess, "Rewrite(G); Reset(F)"),
        ]
    });

    for ((from, to, opening), options) in pairs.flat_map(|pair| [(pair, ""), (pair, "--sandbox")]) {
        let source = format!(
            "var F, G: Text; S: string; begin Assign(F, '{from}'); Assign(G, '{to}'); {opening};
            while not Eof(F) do begin ReadLn(F, S); WriteLn(G, S) end; Close(F); Close(G);
            Reset(G); while not Eof(G) do begin ReadLn(G, S); Write(S) end end."
        );
        let folder = program(&source).with("DATA.TXT", DATA);
        assert_eq!(folder.run_program(options, "").out, "onetwo\n", "{source} {options}");
        assert_eq!(folder.read("DATA.TXT"), DATA, "{source}");
    }
}

#[test]
fn a_file_that_was_moved_to_another_drive_is_still_there() {
    let folder = program(
        "var F: Text; S: string; begin Assign(F, 'DATA.TXT'); Reset(F); ReadLn(F, S); Close(F);
        Assign(F, 'A:DATA.TXT'); Rewrite(F); Write(F, S, '!'); Close(F);
        Assign(F, 'DATA.TXT'); Erase(F);
        Assign(F, 'A:DATA.TXT'); Reset(F); ReadLn(F, S); Write(S) end.",
    );
    assert_eq!(folder.with("DATA.TXT", DATA).run_program("", "").out, "one!\n");
}

#[test]
fn a_high_score_in_a_folder_that_is_gone_goes_on_rising() {
    let folder = fault("files/high-score").with("BEST.TXT", "5");
    for best in 6..9 {
        let ran = folder.run("run A.PAS", "");
        assert_eq!(ran.out, format!("{best}\n"));
        assert_eq!(folder.read("BEST.TXT").trim(), best.to_string());
        assert_eq!(fs::read_to_string(folder.kept(&ran)).unwrap().trim(), (best - 1).to_string());
    }
}

#[test]
fn cleaning_a_floppy_keeps_every_file() {
    let folder = fault("files/clean-floppy").with("THESIS.TXT", DATA);
    let kept = folder.kept(&folder.run_program("", ""));
    assert_eq!(fs::read_to_string(kept.join("THESIS.TXT")).unwrap(), DATA);
    assert!(kept.join("A.PAS").exists());
}

#[test]
fn a_name_is_a_guess_beside_the_source_and_after_a_change_of_drive() {
    for (source, data, body) in [
        ("old/B.PAS", "old/DATA.TXT", ""),
        ("B.PAS", "DATA.TXT", "ChDir('A:');"),
        ("B.PAS", "DATA.TXT", r"ChDir('\TP');"),
        ("B.PAS", "DATA.TXT", "asm mov ah, $0E; mov dl, 0; int $21 end;"),
    ] {
        let text = format!("var F: file; begin {body} Assign(F, 'DATA.TXT'); Erase(F) end.");
        let folder = Folder::new().with(source, text).with(data, DATA);
        let kept = folder.kept(&folder.run(&format!("run {source}"), ""));
        assert_eq!(fs::read_to_string(kept).unwrap(), DATA, "{body}");
    }
}

#[test]
fn a_file_that_is_only_alike_is_kept_when_it_is_changed_and_not_when_it_is_read() {
    let folder = fault("files/look-alike").with("students_a.dat", "marks");
    let kept = folder.kept(&folder.run_program("", ""));
    assert_eq!(fs::read_to_string(kept).unwrap(), "marks");

    let reader = program(
        "var F: file of Char; C: Char; begin Assign(F, 'students_b.dat'); Reset(F); Read(F, C); Write(C) end.",
    );
    let reader = reader.with("students_a.dat", "marks");
    assert_eq!(reader.run_program("", ""), Ran { code: 0, out: "m\n".into(), err: String::new() });
    assert_eq!(reader.file_count(), 2);
}

#[test]
fn a_guess_changes_nothing_if_the_old_contents_cannot_be_kept() {
    let folder = fault("files/high-score").with("BEST.TXT", "5").with("retrobgi-kept", "a file");
    assert!(folder.run_program("", "").err.contains("cannot be kept"));
    assert_eq!(folder.read("BEST.TXT"), "5");
}

#[test]
fn rename_replaces_no_file() {
    let source = "var F: Text; begin Assign(F, 'OLD'); Rename(F, ParamStr(1)) end.";
    let folder = program(source).with("OLD", "old").with("NEW", "new");
    for name in ["NEW", "new", "A:NEW", folder.path("NEW").to_str().unwrap()] {
        let ran = folder.run(&format!("run A.PAS -- {name}"), "");
        assert_eq!((ran.code, folder.read("NEW")), (5, "new".into()), "{name}");
    }
}

/// The files that are there at first, by their exact names from the root. Each holds its name.
const FILES: [&str; 5] = ["X.TXT", "LONGNAME.TXT", "longname_a.dat", "SUB/X.TXT", "SRC/Y.TXT"];

#[derive(Clone, Debug)]
enum Operation {
    /// On one of two text variables, which stays open.
    Open(usize, &'static str, String),
    Close(usize),
    /// Rewrites a file with a word of its own, and closes it.
    Save(String),
    Overwrite(String),
    Erase(String),
    Rename(String, String),
}

fn name() -> impl Strategy<Value = String> {
    let folders =
        vec!["", "", "", "A:", r"B:\", r"C:\GONE\", r"\TP\", r"SUB\", r"A:\SUB\", r"SRC\"];
    let files =
        vec!["X.TXT", "X.TXT", "Y.TXT", "Z.TXT", "LONGNAME.TXT", "LONGNAME1.TXT", "LONGNAME_B.DAT"];
    (select(folders), select(files)).prop_map(|(folder, file)| format!("{folder}{file}"))
}

fn operation() -> impl Strategy<Value = Operation> {
    prop_oneof![
        (0..2usize, select(vec!["Reset", "Rewrite", "Append"]), name())
            .prop_map(|(variable, how, name)| Operation::Open(variable, how, name)),
        (0..2usize).prop_map(Operation::Close),
        name().prop_map(Operation::Save),
        name().prop_map(Operation::Overwrite),
        name().prop_map(Operation::Erase),
        (name(), name()).prop_map(|(old, new)| Operation::Rename(old, new)),
    ]
}

impl Operation {
    /// A save that succeeds writes its word on the screen too.
    fn in_pascal(&self, word: &str) -> String {
        let statements = match self {
            Self::Open(n, how, name) => {
                format!("Close(T[{n}]); E := IOResult; Assign(T[{n}], '{name}'); {how}(T[{n}])")
            }
            Self::Close(n) => format!("Close(T[{n}])"),
            Self::Save(name) => format!(
                "Assign(S, '{name}'); Rewrite(S); Write(S, '{word}'); Close(S); if IOResult = 0 then Write('{word}')"
            ),
            Self::Overwrite(name) => {
                format!(
                    "Assign(F, '{name}'); Reset(F, 1); BlockWrite(F, E, 2); Truncate(F); Close(F)"
                )
            }
            Self::Erase(name) => format!("Assign(F, '{name}'); Erase(F)"),
            Self::Rename(old, new) => format!("Assign(F, '{old}'); Rename(F, '{new}')"),
        };
        statements + "; E := IOResult;\n"
    }

    fn changed_name(&self) -> Option<&str> {
        match self {
            Self::Open(_, "Reset", _) | Self::Close(_) => None,
            Self::Open(.., name) | Self::Save(name) | Self::Overwrite(name) => Some(name),
            Self::Erase(name) | Self::Rename(name, _) => Some(name),
        }
    }
}

fn all_contents(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let contents = |path: PathBuf| match fs::read(&path) {
        Ok(bytes) => vec![String::from_utf8_lossy(&bytes).into_owned()],
        Err(_) => all_contents(&path),
    };
    entries.flat_map(contents).collect()
}

proptest! {
    #![proptest_config(seeded_cases(if cfg!(windows) { 20 } else { 150 }))]

    #[test]
    fn no_contents_are_lost_but_through_their_own_name(
        operations in prop::collection::vec(operation(), 1..14),
    ) {
        let mut owned: HashMap<String, String> =
            FILES.iter().map(|file| (file.replace('/', "\\").to_uppercase(), file.to_string())).collect();
        let mut body = String::new();
        for (index, operation) in operations.iter().enumerate() {
            let word = format!("<{index}>");
            body += &operation.in_pascal(&word);
            if let Some(name) = operation.changed_name() {
                owned.remove(name);
            }
            if let Operation::Save(name) = operation {
                owned.insert(name.clone(), word);
            }
        }

        let source = format!("{{$I-}} var T: array[0..1] of Text; S: Text; F: file; E: Integer; begin {body} end.");
        let folder = FILES.iter().fold(Folder::new(), |folder, file| folder.with(file, file));
        let folder = folder.with("SRC/A.PAS", &source);
        let ran = folder.run("run SRC/A.PAS --batch", "");
        prop_assert_eq!(ran.code, 0);

        let contents = all_contents(&folder.path(""));
        for (name, text) in owned {
            let had_it = !text.starts_with('<') || ran.out.contains(&text);
            prop_assert!(!had_it || contents.contains(&text), "{name} lost {text}:\n{body}");
        }
    }
}
