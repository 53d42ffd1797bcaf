//! Error 101 says which limit it has met.

use super::*;

const LIMITS: [&str; 4] = ["2,000 names", "8 MiB", "1 GiB", "disk is full"];

#[track_caller]
fn check_limit(ran: Ran, code: i32, limit: &str) {
    let named: Vec<&str> = LIMITS.into_iter().filter(|limit| ran.err.contains(limit)).collect();
    assert_eq!((ran.code, named), (code, vec![limit]), "{ran:?}");
}

fn with_file(body: &str) -> Folder {
    program(format!(
        "var F: file; B: array[1..32768] of Byte; S: string; I: Word; begin Assign(F, 'BIG'); {body} end."
    ))
}

#[test]
fn a_sandbox_has_room_for_so_many_names_and_bytes() {
    let files =
        with_file("repeat Inc(I); Str(I, S); Assign(F, S); Rewrite(F); Close(F) until False");
    check_limit(files.run_program("--sandbox", ""), 101, "2,000 names");
    let folders = with_file("repeat Inc(I); Str(I, S); MkDir(S) until False");
    check_limit(folders.run_program("--sandbox", ""), 101, "2,000 names");

    for options in ["--sandbox", "--saves saves"] {
        let bytes = with_file("Rewrite(F, 1); repeat BlockWrite(F, B, SizeOf(B)) until False");
        check_limit(bytes.run_program(options, ""), 101, "8 MiB");
        let far = with_file("Rewrite(F, 1); Seek(F, MaxLongInt); BlockWrite(F, B, 1)");
        check_limit(far.run_program(options, ""), 101, "8 MiB");
    }
}

#[test]
fn the_real_disk_may_grow_by_so_much_even_if_the_program_hides_the_error() {
    let body = "Rewrite(F, 1); Seek(F, 1 shl 30); BlockWrite(F, B, 1)";
    check_limit(with_file(body).run_program("", ""), 101, "1 GiB");
    check_limit(with_file(&format!("{{$I-}} {body}")).run_program("", ""), 0, "1 GiB");
}

/// These files are sparse, and so take no time.
#[test]
#[cfg(target_os = "linux")]
fn what_is_emptied_or_erased_no_longer_counts() {
    for after in ["", "Erase(F)"] {
        let folder = with_file(&format!(
            "for I := 1 to 5 do begin Rewrite(F, 1); Seek(F, 1 shl 29); Truncate(F); Close(F); {after} end"
        ));
        assert_eq!(folder.run_program("", "").code, 0);
    }
}
