//! Signals and full disks at awkward moments.

use crate::*;

/// Whether a thread of the process is stuck on a pipe.
fn is_blocked(process: u32) -> bool {
    let threads = fs::read_dir(format!("/proc/{process}/task")).unwrap().flatten();
    let states =
        threads.map(|thread| fs::read_to_string(thread.path().join("stat")).unwrap_or_default());
    let states: Vec<String> = states.collect();
    states.iter().all(|state| state.contains(") S ")) && catches_sigterm(process)
}

fn catches_sigterm(process: u32) -> bool {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:"));
    caught.is_none_or(|mask| u64::from_str_radix(mask.trim(), 16).unwrap() >> 14 & 1 == 1)
}

#[test]
fn sigterm_ends_a_run_that_is_stuck_on_a_pipe() {
    for arguments in
        ["--maze pipe", "--screenshot pipe", "--record pipe", "buscarutas --maze random:999x999"]
    {
        let folder = Folder::new();
        folder.command("mkfifo", "pipe").status().unwrap();
        // The last run's route is longer than a pipe holds, and nobody reads it.
        let mut child = folder.command(BINARY, &format!("--display none {arguments}"));
        let (_unread, mut full) = std::io::pipe().unwrap();
        full.write_all(&[0; 60_000]).unwrap();
        let mut child = child.stdout(full).spawn().unwrap();
        std::thread::sleep(std::time::Duration::from_millis(200));
        eventually("it blocks", || is_blocked(child.id()));
        folder.command("kill", &child.id().to_string()).status().unwrap();
        eventually(arguments, || child.try_wait().unwrap().is_some());
        assert_eq!(child.wait().unwrap().code(), Some(130), "{arguments}");
    }
}

#[test]
fn a_run_that_cannot_print_keeps_the_old_picture() {
    let folder = Folder::new().with("old.png", "old");
    let mut command = folder.command(BINARY, "--display none --screenshot old.png");
    finish(command.stdout(fs::File::create("/dev/full").unwrap()), "").is_error("standard output");
    assert_eq!((folder.read("old.png"), folder.file_count()), ("old".into(), 1));
}
