//! The attributes of a text screen, which the command does not print.

use super::*;
use crate::calls::Units;
use crate::testing::reference;
use retrobgi::{Machine, Mode};
use std::path::Path;

#[test]
#[ignore = "needs fpc"]
fn the_recorded_text_programs_match_in_characters_and_attributes() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reference/programs");
    let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let screens: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|kind| kind == "attr")).collect();
    assert_eq!(screens.len(), 11);

    for screen in screens {
        let name = screen.file_stem().unwrap().display();
        let executable =
            compile(&Sources::gather(&screen.with_extension("pas"), &[]).unwrap(), false).unwrap();
        let mut pc = Machine::headless(Mode::VgaHi, 0, "");
        serve(
            &mut Units::new(&mut pc, crate::disk::Disk::new(folder.clone()), None),
            &executable,
            &[],
        )
        .unwrap();
        assert_eq!(pc.crt().screen_text(), reference(&format!("programs/{name}.screen")), "{name}");
        let attributes = crate::testing::attributes_in_hex(&mut pc);
        assert_eq!(
            attributes,
            reference(&format!("programs/{name}.attr")).replace('\n', ""),
            "{name}"
        );
    }
}
