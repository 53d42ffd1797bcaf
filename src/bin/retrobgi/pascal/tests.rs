//! What needs the machine itself: the attributes of a text screen, and damaged sources by the hundred.

use super::check::{self, Settings};
use super::syntax::{Sources, Switches};
use super::units::Runtime;
use super::vm::{Pace, Vm};
use crate::calls::Units;
use crate::disk::{Disk, MemoryStore, RealStore, Sandbox, Writes};
use crate::files::folder_of;
use crate::testing::{check_text_screen, recorded_files, seeded_cases};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use retrobgi::{Machine, Mode};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

/// Runs `text` in the sandbox as if it were the file at `path`. A refusal comes back as its message.
fn run(path: &Path, text: Vec<u8>, time_limit: Duration) -> Result<Machine, String> {
    let unit_folders = [path.with_file_name("files")];
    let folder = folder_of(path);
    let store = Sandbox::new(Box::<RealStore>::default(), Box::<MemoryStore>::default(), &folder);
    let disk = Disk::new(Rc::new(store), Writes::Dropped, folder);
    let sources = Sources::new(path, text, &unit_folders, disk.clone(), Default::default());
    let settings = Settings {
        switches: Switches::default(),
        pace: Pace::Fast,
        explains: false,
        may_be_unit: false,
        language: Default::default(),
    };
    let (sources, outcome) = check::compile(sources, settings);
    let (program, image) =
        outcome.map_err(|error| error.with_excerpt(&sources, Default::default()).to_string())?;

    let mut pc = Machine::headless(Mode::VgaHi, 0, "");
    pc.stop_after(time_limit);
    let units = Units::new(&mut pc, disk, None);
    let runtime = Runtime::new(path, Vec::new(), true);
    // Any ending will do: the callers look at the screen.
    let _ = Vm::new(program, image, Rc::new(sources), units, runtime, Pace::Fast).run();
    Ok(pc)
}

#[test]
fn the_recorded_text_programs_match_in_characters_and_attributes() {
    let screens = [recorded_files("programs", "attr"), recorded_files("pc", "attr")].concat();
    assert_eq!(screens.len(), 11 + 2);

    for screen in screens {
        let path = screen.with_extension("pas");
        let mut pc = run(&path, std::fs::read(&path).unwrap(), Duration::from_secs(60)).unwrap();
        check_text_screen(&mut pc, &screen);
    }
}

/// A change to one of a source's words, numbers or signs.
#[derive(Clone, Debug)]
enum Damage {
    Remove,
    Replace(&'static str),
    /// By the next one after this place that is of its kind, which most often still compiles.
    ReplaceByItsLike(Index),
}

fn damage() -> impl Strategy<Value = (Index, Damage)> {
    let pieces = "0 -1 255 256 32767 -32768 65535 $7FFFFFFF $80000000 1e38 1e-38 '' #0 nil [] ^ @ . .. \
        ( ) ; not - begin end string file object absolute forward virtual { ' {$R+} {$Q+} {$N+} {$I-} {$ENDIF}";
    let kind = prop_oneof![
        1 => Just(Damage::Remove),
        2 => select(pieces.split(' ').collect::<Vec<_>>()).prop_map(Damage::Replace),
        4 => any::<Index>().prop_map(Damage::ReplaceByItsLike),
    ];
    (any::<Index>(), kind)
}

fn damaged(source: &[u8], damages: Vec<(Index, Damage)>) -> Vec<u8> {
    let mut pieces: Vec<&[u8]> =
        source.chunk_by(|a, b| a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric()).collect();
    let kind =
        |piece: &[u8]| piece.first().map(|byte| (byte.is_ascii_digit(), byte.is_ascii_uppercase()));

    for (place, damage) in damages {
        let after = place.index(pieces.len());
        let place = (after..pieces.len()).find(|&at| pieces[at] != b" ").unwrap_or(after);
        pieces[place] = match damage {
            Damage::Remove => b" ",
            Damage::Replace(piece) => piece.as_bytes(),
            Damage::ReplaceByItsLike(from) => {
                let mut later = pieces[from.index(pieces.len())..].iter();
                later.find(|piece| kind(piece) == kind(pieces[place])).unwrap_or(&pieces[place])
            }
        };
    }
    pieces.concat()
}

fn probes() -> Vec<PathBuf> {
    ["language", "runtime", "programs", "pc"].map(|folder| recorded_files(folder, "pas")).concat()
}

proptest! {
    #![proptest_config(seeded_cases(400))]

    #[test]
    fn a_damaged_probe_is_refused_at_a_line_or_runs_within_its_time(
        path in select(probes()),
        damages in prop::collection::vec(damage(), 1..3),
    ) {
        let text = damaged(&std::fs::read(&path).unwrap(), damages);
        match run(&path, text, Duration::from_millis(20)) {
            Ok(pc) => prop_assert!(pc.elapsed() < Duration::from_secs(70)),
            Err(message) => prop_assert!(message.contains(": line "), "{message}"),
        }
    }
}
