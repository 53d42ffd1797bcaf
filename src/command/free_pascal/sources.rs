//! Gathers a program's files: its source, and its own units and include files beside it.

use super::adapt::adapt;
use super::units;
use crate::command::files::{read_bytes, real_disk};
use crate::command::messages::Failure;
use crate::command::real_store::UsedFiles;
use crate::pascal::disk::folder_of;
use crate::pascal::text::alphabet::Alphabet;
use crate::programs::flaw::{Flaw, Place};
use std::path::{Path, PathBuf};

const MAX_BYTES: u64 = 4 << 20;
const MAX_FILES: usize = 256;

/// A user's file, and what the compiler is given in its place.
pub struct Source {
    pub path: PathBuf,
    pub text: String,
    pub copy_name: String,
    pub code: Vec<u8>,
}

/// The program comes first.
pub struct Sources(pub Vec<Source>);

impl Sources {
    pub fn gather(
        program: &Path,
        unit_folders: &[PathBuf],
        alphabet: Alphabet,
    ) -> Result<Self, Failure> {
        let mut sources = Self(Vec::new());
        let folders = [&[folder_of(program)], unit_folders].concat();
        let ours = units::files();
        sources.add(program.into(), "retroprogram.pas".into());
        let mut next = 0;
        while let Some(path) = sources.0.get(next).map(|source| source.path.clone()) {
            let failed = |flaw: Flaw| flaw.in_input(path.display());
            if next == MAX_FILES {
                return Err(failed(
                    Place::Whole.has(format!("a program has at most {MAX_FILES} files")),
                ));
            }

            let text = alphabet.decode(read_bytes(&path, MAX_BYTES).map_err(failed)?);
            let adapted = adapt(&text, alphabet.screen(), |name| {
                let bare = name.rsplit(['\\', '/']).next().unwrap_or(name);
                let found = find(&folders, [name, &format!("{name}.pas"), bare])?;
                Some(sources.add(found, format!("retroinclude{}.inc", sources.0.len())))
            });

            for unit in adapted.units {
                let file = format!("{unit}.pas");

                let is_new = ours.iter().all(|(name, _)| *name != file) && file != "dos.pas";
                if is_new && let Some(found) = find(&folders, [&file]) {
                    sources.add(found, file);
                }
            }

            sources.0[next].code = adapted.code;
            sources.0[next].text = text;
            next += 1;
        }
        Ok(sources)
    }

    /// Returns the name of the file's copy, which is an earlier one if it has been added before.
    fn add(&mut self, path: PathBuf, copy_name: String) -> String {
        if let Some(known) = self.0.iter().find(|source| source.path == path) {
            return known.copy_name.clone();
        }
        self.0.push(Source {
            path,
            text: String::new(),
            copy_name: copy_name.clone(),
            code: Vec::new(),
        });
        copy_name
    }
}

fn find<const N: usize>(folders: &[PathBuf], names: [&str; N]) -> Option<PathBuf> {
    let disk = real_disk(".".into(), &UsedFiles::default());
    folders.iter().find_map(|folder| names.iter().find_map(|name| disk.find_file(folder, name)))
}
