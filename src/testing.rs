//! What the unit tests of several programs share.

use proptest::test_runner::{Config, RngSeed};
use retrobgi::{Image, Machine};
use std::path::{Path, PathBuf};

/// Property tests try the same cases on every run.
pub fn seeded_cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1992), failure_persistence: None, ..Config::default() }
}

pub fn reference(file: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/reference/{file}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

pub fn whole_screen(pc: &mut Machine) -> Image {
    let graph = pc.graph();
    graph.get_image(0, 0, graph.get_max_x(), graph.get_max_y())
}

/// As a recorded `.attr` file has them, without its line ends.
pub fn attributes_in_hex(pc: &mut Machine) -> String {
    pc.crt().screen_attributes().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The files of a folder of recordings that have this extension, in the order of their names.
pub fn recorded_files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reference").join(folder);
    let mut files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    files.retain(|path| path.extension().is_some_and(|kind| kind == extension));
    files.sort();
    files
}

/// Compares the characters and the attributes with those recorded beside `path`.
pub fn check_text_screen(pc: &mut Machine, path: &Path) {
    let recorded = |extension| std::fs::read_to_string(path.with_extension(extension)).unwrap();
    assert_eq!(pc.crt().screen_text(), recorded("screen"), "{path:?}");
    assert_eq!(attributes_in_hex(pc), recorded("attr").replace('\n', ""), "{path:?}");
}
