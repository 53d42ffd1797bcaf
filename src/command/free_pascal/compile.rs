//! Calls Free Pascal in a folder of this run's own, and puts its errors in the user's terms.

use super::adapt::NEEDS_EMULATOR;
use super::{Sources, units};
use crate::command::messages::Failure;
use crate::programs::flaw::Place;
use std::collections::HashMap;
use std::io::{Read, Seek};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{fs, io};
use tempfile::TempDir;

const OPTIONS: [&str; 6] = [
    "-Mtp",            // Turbo Pascal's language
    "-CPPACKRECORD=1", // and its records, which programs write to files
    "-Ct",             // a stack overflow is a run-time error, not a crash
    "-gl",             // a run-time error knows its line
    "-v0e",
    "-l-",
];
/// What Turbo Pascal has for reaching the hardware and DOS, and Free Pascal lacks.
const HARDWARE: [&str; 12] = [
    "port",
    "portw",
    "mem",
    "memw",
    "meml",
    "registers",
    "intr",
    "msdos",
    "getintvec",
    "setintvec",
    "segb800",
    "sega000",
];
const NO_COMPILER: &str = "--compiler fpc needs it. On Debian \
    or Ubuntu install it with `sudo apt install fp-compiler`; for other systems see freepascal.org";

pub struct Executable {
    pub path: PathBuf,
    /// The user's name for each of the copies that were compiled.
    pub file_names: HashMap<String, String>,
    pub folder: TempDir,
}

pub fn compile(
    sources: &Sources,
    checks_ranges: bool,
    interrupt: &AtomicBool,
) -> Result<Executable, Failure> {
    let folder = write_copies(sources)
        .map_err(|cause| Failure::System { action: "write to the temporary folder", cause })?;
    let program = &sources.0[0];
    let refusal = |cause: &str| Place::Whole.has(cause).in_input(program.path.display());

    let mut command = Command::new("fpc");
    if checks_ranges {
        command.arg("-Cr");
    }
    command.args(OPTIONS).arg(format!("-Fa{}", units::SYSTEM)).arg(&program.copy_name);
    let (status, report) =
        run_to_end(command.current_dir(&folder), interrupt).map_err(cannot_start)?;

    let names =
        sources.0.iter().map(|file| (file.copy_name.clone(), file.path.display().to_string()));
    let file_names: HashMap<String, String> = names.collect();
    if !status.success() {
        let report = retrobgi::charset::decode(report);
        let located = report.lines().find_map(|line| located_error(line, &file_names));
        let first_line = report.lines().find(|line| !line.is_empty()).unwrap_or("fpc failed");
        return Err(located.unwrap_or_else(|| refusal(first_line)));
    }

    let path =
        folder.path().join(&program.copy_name).with_extension(std::env::consts::EXE_EXTENSION);
    if !path.exists() {
        return Err(refusal("this is a unit; run the program that uses it"));
    }
    Ok(Executable { path, file_names, folder })
}

/// Also returns all that it wrote. An interrupt ends it.
fn run_to_end(command: &mut Command, interrupt: &AtomicBool) -> io::Result<(ExitStatus, Vec<u8>)> {
    let mut report = tempfile::tempfile()?;
    command.stdin(Stdio::null()).stdout(report.try_clone()?).stderr(report.try_clone()?);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);

    let mut child = command.spawn()?;
    let status = loop {
        if let Some(status) = child.try_wait()? {
            break status;
        }
        if interrupt.load(Ordering::Relaxed) {
            kill(&mut child)?;
        }
        std::thread::sleep(Duration::from_millis(2));
    };

    let mut bytes = Vec::new();
    report.rewind()?;
    report.read_to_end(&mut bytes)?;
    Ok((status, bytes))
}

/// `fpc` only starts the real compiler, which must end too.
fn kill(child: &mut Child) -> io::Result<()> {
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process_group};
        let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    }
    child.kill()
}

fn cannot_start(cause: io::Error) -> Failure {
    if cause.kind() == io::ErrorKind::NotFound {
        let cause = io::Error::other(NO_COMPILER);
        return Failure::System { action: "find fpc, the Free Pascal compiler", cause };
    }
    Failure::System { action: "start fpc", cause }
}

fn write_copies(sources: &Sources) -> io::Result<TempDir> {
    let folder = tempfile::Builder::new().prefix("retrobgi-").tempdir()?;
    for (name, text) in units::files() {
        fs::write(folder.path().join(name), text)?;
    }

    for source in &sources.0 {
        // With no end to the last line, an error at its last word would have no place.
        fs::write(folder.path().join(&source.copy_name), [&source.code[..], b"\n"].concat())?;
    }
    Ok(folder)
}

/// From a line such as `copy.pas(3,7) Error: Identifier not found "x"`.
fn located_error(report: &str, file_names: &HashMap<String, String>) -> Option<Failure> {
    let (copy, rest) = report.split_once('(')?;
    let (place, message) = rest.split_once(") ")?;
    let cause = message.strip_prefix("Error: ").or(message.strip_prefix("Fatal: "))?;
    let missing = cause.strip_prefix("Identifier not found ").map(|name| name.trim_matches('"'));
    let hardware = missing.filter(|name| HARDWARE.contains(&name.to_lowercase().as_str()));
    let cause = match hardware.or(cause.split_once(NEEDS_EMULATOR).map(|(_, what)| what.trim())) {
        Some(what) => {
            format!("the program uses {what}, which needs a full emulator such as DOSBox")
        }
        None => cause.replace(" used by Program", ""),
    };

    let line = place.split(',').next()?.parse().ok()?;
    Some(Place::Line(line).has(cause).in_input(file_names.get(copy)?))
}
