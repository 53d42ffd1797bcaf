//! A project's files, as the page has sent them, and as a zip. A folder's path ends with `/`.

use super::job::Job;
use super::reports::{Report, name_of};
use crate::language::translate;
use crate::pascal::disk::{Disk, Member, MemoryStore, Stamp};
use crate::pascal::project::archive::{self, ALPHABET_COMMENT, Unpacked};
use crate::pascal::project::{MAX_SOURCE_BYTES, Project};
use std::io::{Cursor, Write};
use std::rc::Rc;
use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

#[derive(Default)]
pub struct Files(pub Vec<(String, Vec<u8>)>);

impl Files {
    pub fn first_file(&self) -> &[u8] {
        self.0.first().map_or(&[], |(_, bytes)| bytes)
    }

    pub fn get(&self, path: &str) -> Option<&[u8]> {
        self.0.iter().find(|(own, _)| own == path).map(|(_, bytes)| &bytes[..])
    }

    pub fn store(&self, stamp: Stamp) -> MemoryStore {
        let members = self.0.iter().map(|(path, bytes)| match path.strip_suffix('/') {
            Some(folder) => (folder.into(), Member::Folder),
            None => (path.into(), Member::File(bytes.clone())),
        });
        MemoryStore::with_members(members, stamp)
    }

    pub fn disk(&self) -> Disk {
        Disk::new(Rc::new(self.store(Stamp::default())), ".".into(), ".".into())
    }

    /// With `program` as its source. If that cannot be read, the page is told why.
    pub fn project(&self, program: &str, job: &Job) -> Option<Project> {
        let disk = self.disk();
        let source = disk.read(program.as_ref(), MAX_SOURCE_BYTES).inspect_err(|error| {
            Report::Failed(translate!(job.language(), About, program, error.message())).send()
        });
        Some(Project {
            disk,
            program: program.into(),
            source: source.ok()?,
            root: ".".into(),
            unit_folders: Vec::new(),
            font_folder: None,
        })
    }

    pub fn zipped(&self, job: &Job) -> ZipResult<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        if let Some(alphabet) = job.alphabet() {
            zip.set_comment(format!("{ALPHABET_COMMENT}{}", alphabet.number()))?;
        }
        for (path, bytes) in &self.0 {
            if path.ends_with('/') {
                zip.add_directory(path, SimpleFileOptions::default())?;
            } else {
                zip.start_file(path, SimpleFileOptions::default())?;
                zip.write_all(bytes)?;
            }
        }
        Ok(zip.finish()?.into_inner())
    }
}

pub fn unzip(bytes: &[u8], job: &Job) {
    let Unpacked { members, alphabet } = match archive::unpack(bytes, job.alphabet()) {
        Ok(unpacked) => unpacked,
        Err(cause) => return Report::Failed(cause.text_in(job.language())).send(),
    };

    alphabet.into_iter().for_each(|alphabet| Report::Alphabet(alphabet.number().into()).send());
    for (path, member) in members {
        match member {
            Member::File(bytes) => Report::File(name_of(&path)).send_with(&bytes),
            Member::Folder => Report::File(name_of(&path) + "/").send(),
            Member::Unreadable(cause) => Report::LeftOut(cause.text_in(job.language())).send(),
        }
    }
}
