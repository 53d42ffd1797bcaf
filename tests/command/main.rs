//! Tests of the `retrobgi` command, run as users run it.

mod architecture;
mod arguments;
#[cfg(target_os = "linux")]
mod endings;
mod format_1;
mod format_2;
mod format_3;
mod format_4;
mod mazes;
mod page;
mod pascal;
mod pictures;
mod scenes;
mod side_by_side;
#[cfg(unix)]
mod terminal;
mod text_programs;
#[cfg(target_os = "linux")]
mod window;

use proptest::test_runner::{Config, RngSeed};
use std::fs;
use std::io::{BufReader, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const BINARY: &str = env!("CARGO_BIN_EXE_retrobgi");

fn reference(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reference").join(file)
}

fn reference_text(file: &str) -> String {
    fs::read_to_string(reference(file)).unwrap()
}

/// An empty folder to run the command in.
struct Folder(tempfile::TempDir);

#[derive(Debug, PartialEq)]
struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    fn file_count(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }

    /// With no X server and nothing on standard input. Arguments are split at spaces.
    fn command(&self, program: impl AsRef<std::ffi::OsStr>, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments.split(' ').filter(|word| !word.is_empty()))
            .current_dir(&self.0)
            .env_remove("DISPLAY");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, arguments: &str, script: &str) -> Ran {
        finish(&mut self.command(BINARY, &format!("--display none {arguments}")), script)
    }
}

fn finish(command: &mut Command, script: &str) -> Ran {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(script.as_bytes()).and_then(|()| file.rewind()).unwrap();
    let output = command.stdin(file).output().unwrap();
    let [out, err] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into());
    Ran { code: output.status.code().expect("an exit code"), out, err }
}

fn run(arguments: &str, script: &str) -> Ran {
    Folder::new().run(arguments, script)
}

impl Ran {
    #[track_caller]
    fn is_error(&self, message: &str) {
        assert!(self.code == 2 && self.err.contains(message), "expected {message:?}: {self:?}");
        assert!(self.err.chars().all(|c| c == '\n' || !c.is_control()), "{self:?}");
    }
}

/// Property tests try the same cases on every run.
fn seeded_cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1992), failure_persistence: None, ..Config::default() }
}

fn example(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("examples").join(file)
}

/// The files of a folder of recordings that have this extension.
fn references(folder: &str, extension: &str) -> Vec<PathBuf> {
    let files = fs::read_dir(reference(folder)).unwrap().map(|entry| entry.unwrap().path());
    files.filter(|path| path.extension().is_some_and(|kind| kind == extension)).collect()
}

/// Waits for something that another process is about to do.
#[cfg(unix)]
#[track_caller]
fn eventually(what: &str, mut happened: impl FnMut() -> bool) {
    use std::time::{Duration, Instant};
    let start = Instant::now();
    while !happened() {
        assert!(start.elapsed() < Duration::from_secs(30), "never happened: {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// An indexed PNG.
#[derive(PartialEq)]
struct Png {
    width: usize,
    indices: Vec<u8>,
    colors: Vec<[u8; 3]>,
}

impl Png {
    fn open(path: &Path) -> Self {
        let mut reader =
            png::Decoder::new(BufReader::new(fs::File::open(path).unwrap())).read_info().unwrap();
        let mut packed = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut packed).unwrap();
        let (width, bits) = (info.width as usize, info.bit_depth as usize);
        let index = |row: &[u8], x: usize| row[x * bits / 8] << (x * bits % 8) >> (8 - bits);
        let indices: Vec<u8> = packed
            .chunks(info.line_size)
            .flat_map(|row| (0..width).map(move |x| index(row, x)))
            .collect();
        let palette = reader.info().palette.as_ref().unwrap().as_chunks().0;
        Self {
            width,
            colors: indices.iter().map(|&index| palette[usize::from(index)]).collect(),
            indices,
        }
    }
}
