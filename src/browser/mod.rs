//! The front end for a browser: the engine's half of the playground. `page/` has the other half.
//!
//! The page adds a project's files and asks for one [`job`]. All that comes of it goes back as
//! [`reports`]. The build makes TypeScript of these types, in [`typescript`].

#[cfg_attr(test, path = "tests/page.rs")]
mod boundary;
mod call_tree;
mod debugging;
mod editing;
mod files;
mod inbox;
mod job;
mod keys;
mod ports;
mod reading;
mod reports;
mod running;
mod sound;
mod state;
#[cfg(test)]
#[path = "tests/jobs.rs"]
mod tests;
mod typescript;
mod watched_store;
mod watches;
mod world;

use crate::pascal::project;
use files::Files;
use job::{Job, Task};
use reports::{Report, name_of};
use std::path::Path;

fn perform(job: &Job, files: &Files) {
    match job.task {
        Task::Run => running::run(job, files),
        Task::Check => reading::check(job, files),
        Task::Describe | Task::Complete => editing::answer(job, files),
        Task::ListLibrary => editing::list_library(job),
        Task::FindPrograms => {
            let programs = project::programs(&files.disk(), Path::new("."));
            Report::Programs(programs.iter().map(|path| name_of(path)).collect()).send();
        }
        Task::Unzip => files::unzip(files.first_file(), job),
        Task::Zip => match files.zipped(job) {
            Ok(bytes) => Report::File("zip".into()).send_with(&bytes),
            Err(error) => Report::Failed(error.to_string()).send(),
        },
    }
}
