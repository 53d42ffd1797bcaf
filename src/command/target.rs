//! What `run` was asked for: a source, or the program in a folder or a zip.

use super::files::{read_bytes, real_disk};
use super::messages::{Failure, say};
use super::real_store::{RealStore, UsedFiles};
use crate::pascal::disk::{Disk, MemoryStore, Stamp, Store, Writes, folder_of};
use crate::pascal::project::{self, archive};
use crate::programs::flaw::Place;
use retrobgi::charset::printable;
use std::io::{self, BufRead, Read, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

const COMPILED: [&str; 5] = ["exe", "com", "tpu", "tpl", "ovr"];
const NEEDS_SOURCE: &str =
    "retrobgi runs Pascal sources, and that needs an emulator such as DOSBox";

pub struct Target {
    pub program: PathBuf,
    pub container: Container,
}

pub enum Container {
    /// The source was named, and runs in the current folder.
    None,
    Folder(PathBuf),
    /// Each file's path starts with the zip's name, as messages show it.
    Zip(Vec<(PathBuf, Vec<u8>)>),
}

impl Target {
    pub fn find(path: &Path, may_ask: bool, used: &UsedFiles) -> Result<Self, Failure> {
        let disk = real_disk(folder_of(path), used);
        if path.is_dir() {
            let program = choose_program(&disk, path, may_ask)?;
            return Ok(Self { program, container: Container::Folder(path.into()) });
        }
        if !project::has_extension(path, &["zip"]) {
            return Ok(Self { program: source_called(path, &disk)?, container: Container::None });
        }

        used.borrow_mut().insert(path.into());
        let root = Path::new(path.file_name().unwrap_or_default());
        let files = unpack(path, root)?;
        let program = choose_program(&disk_of_zip(&files), root, may_ask)?;
        Ok(Self { program, container: Container::Zip(files) })
    }

    /// Under this folder are its units and include files.
    pub fn root(&self) -> PathBuf {
        match &self.container {
            Container::None => project::folder_of_project(&self.program),
            Container::Folder(folder) => folder.clone(),
            Container::Zip(_) => self.program.iter().take(1).collect(),
        }
    }

    /// Its files, with paths that start in `base`. With `bounds`, a real disk has no others.
    pub fn store(
        &self,
        base: &Path,
        bounds: &[PathBuf],
        used: &UsedFiles,
    ) -> io::Result<Box<dyn Store>> {
        Ok(match &self.container {
            Container::Zip(files) => {
                Box::new(MemoryStore::with_files(files, Stamp::default()).starting_at(base))
            }
            _ => Box::new(RealStore::new(used).starting_at(base).confined_to(bounds)?),
        })
    }
}

/// A name may lack its `.PAS`, as it could in Turbo Pascal.
pub fn source_called(path: &Path, disk: &Disk) -> Result<PathBuf, Failure> {
    if project::has_extension(path, &COMPILED) {
        let cause = format!("this is compiled code for DOS; {NEEDS_SOURCE}");
        return Err(Place::Whole.has(cause).in_input(path.display()));
    }

    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let completed = || disk.find_file(&folder_of(path), &format!("{name}.pas"));
    let completed = if path.exists() { None } else { completed() };
    Ok(completed
        .map_or(path.into(), |found| path.with_file_name(found.file_name().unwrap_or_default())))
}

fn unpack(path: &Path, root: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>, Failure> {
    let bytes =
        read_bytes(path, archive::MAX_BYTES).map_err(|flaw| flaw.in_input(path.display()))?;
    let files = archive::unpack(&bytes)
        .map_err(|cause| Place::Whole.has(cause.to_string()).in_input(path.display()))?;
    Ok(files.into_iter().map(|(name, contents)| (root.join(name), contents)).collect())
}

fn disk_of_zip(files: &[(PathBuf, Vec<u8>)]) -> Disk {
    Disk::new(
        Rc::new(MemoryStore::with_files(files, Stamp::default())),
        Writes::Dropped,
        ".".into(),
    )
}

fn choose_program(disk: &Disk, root: &Path, may_ask: bool) -> Result<PathBuf, Failure> {
    let refuse = |cause: String| Place::Whole.has(cause).in_input(root.display());
    let mut programs = project::programs(disk, root);
    if programs.len() == 1 {
        return Ok(programs.remove(0));
    }
    if programs.is_empty() {
        let mut files = project::files(disk, root).into_iter();
        return Err(refuse(match files.find(|file| project::has_extension(file, &COMPILED)) {
            Some(file) => {
                format!("it has only compiled code, such as {}; {NEEDS_SOURCE}", file.display())
            }
            None => "it has no Pascal program; expected a .PAS file that is no unit".into(),
        }));
    }

    let names: Vec<&Path> =
        programs.iter().map(|path| path.strip_prefix(root).unwrap_or(path)).collect();
    say(&format!("{} has {} programs:", root.display(), names.len()));
    for (number, name) in (1..).zip(&names) {
        let _ = writeln!(io::stderr(), "{number:4}  {}", printable(&name.display().to_string()));
    }

    let answer = if may_ask { ask_which() } else { String::new() };
    let chosen = meant_by(&answer, &names).map(|index| programs[index].clone());
    chosen.ok_or_else(|| {
        refuse(format!(
            "expected the name of one of its programs, or a number from 1 to {}",
            names.len()
        ))
    })
}

fn ask_which() -> String {
    const MAX_BYTES: u64 = 1024;
    say("which one? Type its number or its name");
    let mut line = Vec::new();
    let _ = io::stdin().lock().take(MAX_BYTES).read_until(b'\n', &mut line);
    String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().into()
}

fn meant_by(answer: &str, names: &[&Path]) -> Option<usize> {
    let is_named = |name: &&Path| {
        let spellings = [Some(name.as_os_str()), name.file_name(), name.file_stem()];
        spellings.into_iter().flatten().any(|spelling| spelling.eq_ignore_ascii_case(answer))
    };
    match answer.parse::<usize>() {
        Ok(number) if (1..=names.len()).contains(&number) => Some(number - 1),
        _ => names.iter().position(is_named),
    }
}
