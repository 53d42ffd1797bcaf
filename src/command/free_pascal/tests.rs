//! The attributes of a text screen, which the command does not print.

use super::*;
use crate::command::files::real_disk;
use crate::pascal::calls::Layer;
use crate::pascal::disk::folder_of;
use crate::pascal::runner::Ending;
use crate::testing::{check_text_screen, recorded_files};
use retrobgi::{Machine, Mode};

#[test]
#[ignore = "needs fpc"]
fn the_recorded_text_programs_match_in_characters_and_attributes() {
    let screens = recorded_files("programs", "attr");
    assert_eq!(screens.len(), 11);

    for screen in screens {
        let sources =
            Sources::gather(&screen.with_extension("pas"), &[], Default::default()).unwrap();
        let executable = compile(&sources, false, &Default::default()).unwrap();
        let mut pc = Machine::headless(Mode::VgaHi, 0, "");

        let disk = real_disk(folder_of(&screen), &Default::default());
        let ending = serve(&mut Layer::new(&mut pc, disk, None), &executable, &[]);
        assert_eq!(ending, Ending::Exited(0), "{screen:?}");
        check_text_screen(&mut pc, &screen);
    }
}
