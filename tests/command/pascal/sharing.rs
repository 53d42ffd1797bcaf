//! Two runs that write the same files lose nothing.

use super::*;
use std::io::Read;
use std::process::Child;

/// Starts `A.PAS`, and waits until it has written a character.
fn started(folder: &Folder, options: &str) -> Child {
    let mut command =
        folder.command(BINARY, &format!("run A.PAS --batch --time-limit 100 {options}"));
    let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    child
}

/// Its input ends, and so it goes on.
fn finished(child: Child) -> (i32, String) {
    let output = child.wait_with_output().unwrap();
    (output.status.code().unwrap(), String::from_utf8_lossy(&output.stderr).into())
}

#[test]
fn lines_that_two_runs_append_are_all_there() {
    let folder = program(
        "var T: Text; I: Integer; begin Write('!'); ReadLn; Assign(T, 'LOG.TXT');
        for I := 1 to 300 do begin Append(T); WriteLn(T, ParamStr(1), I); Close(T) end end.",
    );
    let folder = folder.with("LOG.TXT", "");
    let mut runs = ["-- a", "-- b"].map(|name| started(&folder, name));
    runs.iter_mut().for_each(|run| run.stdin = None);
    assert_eq!(runs.map(|run| finished(run).0), [0, 0]);

    let log = folder.read("LOG.TXT");
    for name in ["a", "b"] {
        let own = log.lines().filter_map(|line| line.strip_prefix(name));
        assert!(own.eq((1..=300).map(|number| number.to_string())), "{log}");
    }
}

const WRITER: &str = "var T: Text; begin Assign(T, 'OUT.TXT'); Rewrite(T); Write(T, ParamStr(1));
    Flush(T); Write('!'); ReadLn; Close(T) end.";

#[test]
fn a_second_writer_of_an_open_file_or_of_a_folder_of_saves_is_refused() {
    for (options, file, cause) in [
        ("", "OUT.TXT", "another run is writing"),
        ("--saves s", "s/OUT.TXT", "another run is saving"),
    ] {
        let folder = program(WRITER);
        let first = started(&folder, &format!("{options} -- first"));
        let second = folder.run_program(&format!("--batch {options} -- 2"), "");
        assert!(second.code == 5 && second.err.contains(cause), "{second:?}");
        assert_eq!((finished(first).0, folder.read(file)), (0, "first".into()));

        assert_eq!(folder.run_program(&format!("--batch {options} -- 3"), "").code, 0);
        assert_eq!(folder.read(file), "3");
    }
}

#[test]
fn a_run_does_not_write_over_what_another_has_added_since_it_looked() {
    let folder = program(
        "var F: file of Char; C: Char; begin Assign(F, 'LIST'); Reset(F); Seek(F, FileSize(F));
        Write('!'); ReadLn; C := 'x'; Write(F, C); Close(F) end.",
    );
    let folder = folder.with("LIST", "a");
    let slow = started(&folder, "");
    assert_eq!(folder.run_program("--batch", "").code, 0);

    let (code, messages) = finished(slow);
    assert!(code == 5 && messages.contains("has been changed since"), "{messages}");
    assert_eq!(folder.read("LIST"), "ax");
}
