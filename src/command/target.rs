//! What `run` was asked for: a source, or the program in a folder or a zip.

use super::files::read_bytes;
use super::launch::Launcher;
use super::messages::{Failure, say};
use super::reach::{Permission, Reach};
use super::real_store::{RealStore, UsedFiles};
use crate::language::{Message, sentence};
use crate::pascal::disk::{Disk, Member, MemoryStore, Stamp, capitals, folder_of};
use crate::pascal::project;
use crate::pascal::project::archive::{self, Unpacked};
use crate::pascal::text::alphabet::Alphabet;
use crate::programs::flaw::Place;
use retrobgi::Language;
use retrobgi::charset::{self, printable};
use std::io::{self, BufRead, Read, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

const COMPILED: [&str; 5] = ["exe", "com", "tpu", "tpl", "ovr"];

#[derive(Clone)]
pub struct Target {
    pub program: PathBuf,
    pub container: Container,
}

#[derive(Clone)]
pub enum Container {
    /// The source was named, and runs in the current folder.
    None,
    Folder(PathBuf),
    Zip {
        /// Each file's path starts with the zip's name, as messages show it.
        members: Vec<(PathBuf, Member)>,
        /// Where the program's saves go, unless the user chooses.
        saves: PathBuf,
        alphabet: Option<Alphabet>,
    },
}

impl Target {
    pub fn find(
        path: &Path,
        alphabet: Option<Alphabet>,
        may_ask: bool,
        launcher: &Launcher,
    ) -> Result<Self, Failure> {
        let language = launcher.options.language;
        if path.is_dir() {
            let disk = view_of(path);
            let program = choose_program(&disk, path, may_ask, language)?;
            return Ok(Self { program, container: Container::Folder(path.into()) });
        }
        if !project::has_extension(path, &["zip"]) {
            return Self::source(path);
        }

        launcher.used_files.all().insert(path.into());
        let root = Path::new(path.file_name().unwrap_or_default());
        let Unpacked { members, alphabet } = unpack(path, root, alphabet)?;
        let store = MemoryStore::with_members(members.clone(), Stamp::default());
        let disk = Disk::new(Rc::new(store), ".".into(), ".".into());
        let program = choose_program(&disk, root, may_ask, language)?;

        // Programs in different folders may have files of one name.
        let mut saves = path.with_extension("saves");
        let folder = folder_of(&program);
        if project::programs(&disk, root).iter().any(|other| folder_of(other) != folder) {
            saves.extend(folder.iter().skip(1));
        }
        Ok(Self { program, container: Container::Zip { members, saves, alphabet } })
    }

    /// A name may lack its `.PAS`, as it could in Turbo Pascal.
    pub fn source(path: &Path) -> Result<Self, Failure> {
        if project::has_extension(path, &COMPILED) {
            let cause = sentence!(CompiledCode, sentence!(NeedsSource));
            return Err(Place::Whole.has(cause).in_input(path.display()));
        }

        let (folder, name) = (folder_of(path), path.file_name().unwrap_or_default());
        let completed = || view_of(&folder).find_file(&folder, &format!("{}.pas", name.display()));
        let completed = if path.exists() { None } else { completed() };
        let program = completed.map_or(path.into(), |found| {
            path.with_file_name(found.file_name().unwrap_or_default())
        });
        Ok(Self { program, container: Container::None })
    }
}

/// For looking through one folder.
fn view_of(folder: &Path) -> Disk {
    let store = RealStore::new(Reach::of(folder, Permission::Read), &UsedFiles::default());
    Disk::new(Rc::new(store), folder.into(), folder.into())
}

fn unpack(path: &Path, root: &Path, alphabet: Option<Alphabet>) -> Result<Unpacked, Failure> {
    let bytes =
        read_bytes(path, archive::MAX_BYTES).map_err(|flaw| flaw.in_input(path.display()))?;
    let Unpacked { members, alphabet } = archive::unpack(&bytes, alphabet)
        .map_err(|cause| Place::Whole.has(cause).in_input(path.display()))?;
    let members = members.into_iter().map(|(name, contents)| (root.join(name), contents));
    Ok(Unpacked { members: members.collect(), alphabet })
}

fn choose_program(
    disk: &Disk,
    root: &Path,
    may_ask: bool,
    language: Language,
) -> Result<PathBuf, Failure> {
    let refuse = |cause: Message| Place::Whole.has(cause).in_input(root.display());
    let mut programs = project::programs(disk, root);
    if programs.len() == 1 {
        return Ok(programs.remove(0));
    }
    if programs.is_empty() {
        return Err(refuse(why_no_program(disk, root)));
    }

    let names: Vec<&Path> =
        programs.iter().map(|path| path.strip_prefix(root).unwrap_or(path)).collect();
    say(&sentence!(SeveralPrograms, root.display(), names.len()), language);
    for (number, name) in (1..).zip(&names) {
        let _ = writeln!(io::stderr(), "{number:4}  {}", printable(&name.display().to_string()));
    }

    let answer = if may_ask { ask_which(language) } else { String::new() };
    let chosen = meant_by(&answer, &names).map(|index| programs[index].clone());
    chosen.ok_or_else(|| refuse(sentence!(NoSuchProgram, names.len())))
}

fn why_no_program(disk: &Disk, root: &Path) -> Message {
    let files = project::files(disk, root);
    let mut sources = files.iter().filter(|file| project::is_source(file));
    if let Some((file, error)) =
        sources.find_map(|file| Some((file, disk.read(file, project::MAX_SOURCE_BYTES).err()?)))
    {
        return sentence!(
            About,
            file.strip_prefix(root).unwrap_or(file).display(),
            error.message()
        );
    }
    match files.iter().find(|file| project::has_extension(file, &COMPILED)) {
        Some(file) => sentence!(OnlyCompiledCode, file.display(), sentence!(NeedsSource)),
        None => sentence!(NoProgram),
    }
}

fn ask_which(language: Language) -> String {
    const MAX_BYTES: u64 = 1024;
    say(&sentence!(WhichProgram), language);
    let mut line = Vec::new();
    let _ = io::stdin().lock().take(MAX_BYTES).read_until(b'\n', &mut line);
    charset::decode(line).trim().into()
}

fn meant_by(answer: &str, names: &[&Path]) -> Option<usize> {
    let is_named = |name: &&Path| {
        let spellings = [Some(name.as_os_str()), name.file_name(), name.file_stem()];
        spellings
            .into_iter()
            .flatten()
            .any(|spelling| capitals(&spelling.to_string_lossy()) == capitals(answer))
    };
    match answer.parse::<usize>() {
        Ok(number) if (1..=names.len()).contains(&number) => Some(number - 1),
        _ => names.iter().position(is_named),
    }
}
