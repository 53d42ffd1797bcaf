//! The front end for a browser: the engine's half of the playground. `page/` has the other half.
//!
//! The page adds a project's files and asks for one [`job`]. All that comes of it goes back as
//! [`reports`]. The build makes TypeScript of these types, in [`typescript`].

#[cfg_attr(test, path = "tests/page.rs")]
mod boundary;
mod call_tree;
mod debugging;
mod inbox;
mod job;
mod keys;
mod reports;
mod running;
mod sound;
mod state;
#[cfg(test)]
#[path = "tests/jobs.rs"]
mod tests;
mod typescript;
mod watched_store;
mod world;

use crate::pascal::project::{self, archive};
use inbox::Files;
use job::{Job, Task};
use reports::{Report, name_of};
use std::io::{Cursor, Write};
use std::path::Path;
use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

fn perform(job: &Job, files: &Files) {
    let first_file = || files.first().map(|(_, bytes)| bytes.clone()).unwrap_or_default();
    match job.task {
        Task::Run => running::run(job, files),
        Task::Check => running::check(job, files),
        Task::FindPrograms => {
            let disk = running::disk_of_sources(files);
            let programs = project::programs(&disk, Path::new("."));
            Report::Programs(programs.iter().map(|path| name_of(path)).collect()).send();
        }
        Task::Decode => {
            Report::Decoded(job.alphabet().unwrap_or_default().decode(first_file()).text).send()
        }
        Task::Unzip => match archive::unpack(&first_file(), job.alphabet()) {
            Ok(members) => {
                for (path, member) in members {
                    if let crate::pascal::disk::Member::File(bytes) = member {
                        Report::File(name_of(&path)).send_with(&bytes)
                    }
                }
            }
            Err(message) => Report::Failed(message.text_in(job.language())).send(),
        },
        Task::Zip => match zipped(files) {
            Ok(bytes) => Report::File("zip".into()).send_with(&bytes),
            Err(error) => Report::Failed(error.to_string()).send(),
        },
    }
}

fn zipped(files: &Files) -> ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(name_of(path), SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
