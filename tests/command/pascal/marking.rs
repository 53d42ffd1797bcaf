//! `examples/mark.sh`.

use super::*;

fn mark(folder: &Folder, solutions: &str) -> Ran {
    let path = format!("{}:/usr/bin:/bin", Path::new(BINARY).parent().unwrap().display());
    let mut command = folder.command(example("mark.sh"), &format!("in expected {solutions}"));
    finish(command.env("PATH", path), "")
}

fn class(expected: impl AsRef<[u8]>) -> Folder {
    Folder::new().with("in", everyday("marking/input.txt")).with("expected", expected)
}

#[test]
fn each_kind_of_solution_gets_its_word() {
    let solution =
        |body: &str| format!("uses Crt; var A, B: Integer; begin ReadLn(A, B); {body} end.");
    let folder = class("42\nend\n")
        .with("a.pas", solution("ClrScr; WriteLn(A + B); Write('end'); ReadLn"))
        .with("b.pas", solution("WriteLn(A + B); WriteLn('End')"))
        .with("c.pas", solution("repeat until A = B"))
        .with("d.pas", solution("WriteLn(A + C)"))
        .with("e.pas", solution("WriteLn(A div (B - 22))"))
        .with("f.pas", solution("WriteLn(A + B)"));

    let ran = mark(&folder, "a.pas b.pas c.pas d.pas e.pas f.pas");
    assert_eq!(
        ran.out,
        "a.pas: correct\nb.pas: wrong output\nc.pas: too slow\nd.pas: does not compile\n\
         e.pas: error 200\nf.pas: wrong output\n"
    );
    assert_eq!(
        ran.err,
        "  line 2: expected \"end\", got \"End\"\n  line 2: expected \"end\", got nothing\n"
    );
}

#[test]
fn both_ways_of_answering_are_right_however_the_answer_was_saved() {
    let crlf = everyday("marking/expected-crlf.txt");
    let saved: [&[u8]; 6] =
        [&crlf, b"42", b"42 \t\n\n", b"42\r\n\x1A", b"\xEF\xBB\xBF42\r", b"\xFF\xFE4\x002\x00"];
    for expected in saved {
        let folder = class(expected)
            .with("plain.pas", everyday("marking/plain.pas"))
            .with("files.pas", everyday("marking/by-files.pas"));
        let ran = mark(&folder, "plain.pas files.pas");
        assert_eq!(ran.out, "plain.pas: correct\nfiles.pas: correct\n", "{expected:?}: {ran:?}");
        assert_eq!(folder.file_count(), 4);
    }
}

#[test]
fn an_answer_in_a_file_may_be_in_another_alphabet() {
    let source = "begin Assign(Output, 'OUTPUT.TXT'); Rewrite(Output); WriteLn('ДА') end.";
    assert_eq!(mark(&class("ДА\n").with("a.pas", source), "a.pas").out, "a.pas: correct\n");
}

#[test]
fn a_solution_finds_neither_the_answer_nor_a_classmates_work() {
    let folder = class("42\n").with("good.pas", everyday("marking/by-files.pas"));
    let reader = |name: &str| {
        format!(
            "var F: Text; N: Integer; begin Assign(F, '{name}'); Reset(F); Read(F, N); WriteLn(N) end."
        )
    };
    let whole_path = folder.path("expected").display().to_string();
    let folder = folder
        .with("a.pas", reader("expected"))
        .with("b.pas", reader(r"..\expected"))
        .with("c.pas", reader(&whole_path))
        .with("d.pas", reader("output.txt"))
        .with("e.pas", "{$I good.pas}");

    let ran = mark(&folder, "a.pas b.pas c.pas good.pas d.pas e.pas");
    let correct: Vec<&str> = ran.out.lines().filter(|line| line.ends_with("correct")).collect();
    assert_eq!((ran.out.lines().count(), correct), (6, vec!["good.pas: correct"]));
}
