//! What the unit tests of several programs share.

use proptest::test_runner::{Config, RngSeed};
use retrobgi::{Image, Machine};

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
