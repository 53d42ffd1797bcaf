//! Running through an installed Free Pascal. `cargo test -- --ignored` runs these.

use super::*;

#[test]
#[ignore = "needs fpc"]
fn it_draws_ends_and_finds_files_as_the_built_in_compiler_does() {
    recordings::check_pictures("run --compiler fpc");
    endings::check_endings("fpc");
    files::check_old_disk("fpc");
    units::check_fonts("fpc");
}

#[test]
#[ignore = "needs fpc"]
fn it_loses_no_file_either() {
    guesses::check_backup("fpc");
    guesses::check_high_score("fpc");
    guesses::check_rename("fpc");
    outputs::check_open_files("fpc");
}

#[test]
#[ignore = "needs fpc"]
fn a_source_that_only_it_accepts_runs_after_a_note_but_not_in_the_sandbox() {
    let folder = program("var N: Int64; begin N := 5000000000; Write(N) end.");
    let ran = folder.run("run A.PAS", "");
    assert_eq!((ran.code, ran.out.as_str()), (0, "5000000000\n"));
    assert!(ran.err.contains("Int64") && ran.err.contains("runs natively"), "{ran:?}");
    assert!(ran.err.contains("1 | var N: Int64;") && ran.err.contains("^^^^^"), "{ran:?}");

    for option in ["--sandbox", "--saves saves", "--time-limit 9"] {
        folder.run(&format!("run A.PAS {option}"), "").is_error("Int64");
    }
    folder.run("run A.PAS --sandbox --compiler fpc", "").is_error("--sandbox");
}

#[test]
#[ignore = "needs fpc"]
fn it_reads_the_eight_byte_reals_that_version_2_saved() {
    let source = "var F: file of Real; X: Real; begin Assign(F, 'old.dat'); Reset(F); Read(F, X); Write(X:0:2) end.";
    let folder = program(source).with("old.dat", 2.75f64.to_le_bytes());
    assert_eq!(folder.run("run A.PAS --compiler fpc", "").out, "2.75\n");
}

#[test]
#[ignore = "needs fpc"]
fn what_it_refuses_names_its_line() {
    for (source, message) in [
        ("begin\nX := 1 end.", "A.PAS: line 2: Identifier not found \"X\""),
        ("{$I B.INC}", "B.INC: line 3: "),
        ("uses Gone; begin end.", "A.PAS: line 1: Can't find unit Gone"),
        ("begin Mem[$A000:0] := 0 end.", "uses Mem, which needs a full emulator such as DOSBox"),
        ("begin\n\nasm int 10h end end.", "line 3: the program uses 16-bit assembler"),
    ] {
        let folder = program(source).with("B.INC", "\n\nend");
        folder.run("run A.PAS --compiler fpc", "").is_error(message);
    }
}

#[test]
#[ignore = "needs fpc"]
fn release_frees_all_that_was_taken_since_mark() {
    let source =
        "var P, Q: Pointer; Before: LongInt; begin Before := MemAvail; Mark(P); GetMem(Q, 9000);
        Write(MaxAvail <= Before - 9000); Release(P); Write(MemAvail = Before) end.";
    assert_eq!(program(source).run("run A.PAS --compiler fpc", "").out, "TRUETRUE\n");
}

#[test]
#[ignore = "needs fpc"]
#[cfg(target_os = "linux")]
fn a_program_that_hangs_does_not_outlive_us() {
    for (signal, code) in [("TERM", Some(130)), ("KILL", None)] {
        let source = "var F: Text; begin Assign(F, 'pid'); Rewrite(F); Write(F, GetProcessID); Close(F); repeat until False end.";
        let folder = program(source);
        let mut command = folder.command(BINARY, "run A.PAS --compiler fpc --display none");
        let mut child = command.env("TMPDIR", folder.path("")).spawn().unwrap();
        eventually("the program runs", || !folder.read("pid").is_empty());
        folder.command("kill", &format!("-{signal} {}", child.id())).status().unwrap();
        assert_eq!(child.wait().unwrap().code(), code);
        let executable = format!("/proc/{}/exe", folder.read("pid"));
        eventually("the program is gone", || fs::read_link(&executable).is_err());
    }
}
