//! A signal or a limit ends any run.

use super::*;

/// What is said when the run had to be cut off from outside.
const FORCED: &str = "did not stop in time";

fn endless_programs() -> Vec<(Folder, &'static str)> {
    let in_graphics = |body: &str| {
        program(format!(
            "uses Dos; var R: Registers; F: file; B: array[1..60000] of Char; begin
            FillChar(B, 60000, 10); R.AX := $12; Intr($10, R);\nrepeat {body} until False end."
        ))
    };
    vec![
        (fault("stopping/endless-device"), "line "),
        (fault("stopping/endless-scrolling"), "line 3 "),
        (fault("stopping/endless-search"), "line 5 "),
        (program("begin Write(1);\nrepeat\nuntil False end."), "line 3 "),
        (in_graphics("R.AH := 9; R.DS := Seg(B); R.DX := Ofs(B); MsDos(R)"), "line 3 "),
        (in_graphics("Assign(F, 'CON'); Rewrite(F, 1); BlockWrite(F, B, 60000)"), "line 3 "),
    ]
}

#[test]
fn the_time_limit_ends_any_run_in_good_order_and_names_the_line() {
    for (folder, line) in endless_programs() {
        let options = "--stop-after 100000 --screenshot end.png --time-limit";
        given_time(
            |seconds| folder.run_program(&format!("{options} {seconds}"), ""),
            |ran| {
                let is_in_order = !ran.err.contains(FORCED) && folder.path("end.png").exists();
                ran.code == 124 && ran.err.contains(&format!("stopped at {line}")) && is_in_order
            },
        );
    }
}

#[test]
fn emulated_time_passes_in_a_text_device_and_in_a_search() {
    for name in ["stopping/endless-device", "stopping/endless-search"] {
        let ran = fault(name).run_program("--stop-after 0.01", "");
        assert!(ran.code == 0 && ran.err.contains("after 0.01 emulated"), "{ran:?}");
    }
}

#[test]
#[cfg(unix)]
fn the_time_limit_ends_a_line_that_never_ends() {
    let folder = program("var F: Text; begin Assign(F, 'BIG'); Reset(F); ReadLn(F) end.");
    fs::File::create(folder.path("BIG")).unwrap().set_len(2 << 30).unwrap();
    given_time(
        |seconds| folder.run_program(&format!("--time-limit {}", f64::from(seconds) / 4.0), ""),
        |ran| ran.code == 124 && !ran.err.contains(FORCED),
    );
}

#[test]
fn the_time_limit_ends_a_run_that_is_stuck_on_a_pipe() {
    for body in ["ReadLn", "repeat WriteLn(1) until False"] {
        let folder = program(format!("begin {body} end."));
        let run = |seconds| {
            let mut command =
                folder.command(BINARY, &format!("run A.PAS --batch --time-limit {seconds}"));
            let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
            let _open = (child.stdin.take(), child.stdout.take());
            let output = child.wait_with_output().unwrap();
            let err = String::from_utf8_lossy(&output.stderr).into();
            Ran { code: output.status.code().unwrap(), out: String::new(), err }
        };
        given_time(run, |ran| ran.code == 124 && ran.err.contains("stopped at line 1 "));
    }
}

#[test]
#[cfg(unix)]
fn a_fifo_is_no_file_to_a_program_and_no_source_that_outlasts_the_limit() {
    let folder = program(
        "{$I-} var F: file; begin Assign(F, 'PIPE'); Reset(F); Write(IOResult); Rename(F, 'NEW'); Write(IOResult) end.",
    );
    folder.command("mkfifo", "PIPE").status().unwrap();
    for options in ["", "--sandbox"] {
        assert_eq!(folder.run_program(options, "").out, "22\n");
    }
    assert_eq!(folder.run("run PIPE --time-limit 0.1", "").code, 124);
}

#[test]
fn a_run_that_does_not_answer_is_ended_from_outside_and_leaves_no_draft() {
    // At this speed the one Delay is an hour of sound to save.
    let folder = program("uses Crt; begin Sound(440); Delay(9000); repeat until False end.")
        .with("old.wav", "old");
    let ran = folder.run_program("--speed 0.001 --record-sound old.wav --time-limit 0.3", "");
    assert_eq!((ran.code, folder.file_count()), (124, 2), "{ran:?}");
}
