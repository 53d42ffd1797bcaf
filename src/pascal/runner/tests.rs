//! What needs the machine itself: the attributes of a text screen, and damaged sources by the hundred.

use super::{CompileOptions, Outcome, RunOptions};
use crate::pascal::compiler::Diagnostic;
use crate::pascal::disk::{Access, Disk};
use crate::pascal::notes::Remedy;
use crate::pascal::project::Project;
use crate::testing::{check_text_screen, recorded_files, seeded_cases};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use retrobgi::{Machine, Mode, Stop};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A disk in memory, with the files that belong to the probe at `path`.
fn disk_for(path: &Path) -> Disk {
    let disk = Disk::empty();
    let folder = path.parent().unwrap();
    for (folder, inside) in [(folder.join("files"), ""), (folder.join("fonts"), "fonts")] {
        for file in folder.read_dir().into_iter().flatten().flatten() {
            let copy = Path::new(inside).join(file.file_name());
            disk.store.make_way_for(&copy).unwrap();
            let bytes = std::fs::read(file.path()).unwrap();
            disk.store.open(&copy, Access::Create).unwrap().write_at(0, &bytes).unwrap();
        }
    }
    disk
}

fn run(disk: Disk, source: Vec<u8>, time: Duration) -> Result<(Machine, Outcome), Box<Diagnostic>> {
    let program = "A.PAS".into();
    let project = Project {
        disk,
        program,
        source,
        root: ".".into(),
        unit_folders: Vec::new(),
        font_folder: None,
    };
    let executable = super::compile(&project, CompileOptions::default()).executable?;

    let mut machine = Machine::headless(Mode::VgaHi, 0, "");
    let options = RunOptions { stop_after: Some(time), ..RunOptions::default() };
    let outcome = super::run(executable, &project, &mut machine, options);
    Ok((machine, outcome))
}

#[test]
fn every_built_in_unit_has_a_function_for_each_of_its_externals() {
    let source = "uses BgiDriv, BgiFont, Crt, Dos, Graph, Graph3, Overlay, Printer, Strings, Turbo3; begin Halt(7) end.";
    let (_, outcome) = run(Disk::empty(), source.into(), Duration::MAX).unwrap();
    assert_eq!(outcome.result, Err(Stop::Halt(7)));
}

#[test]
fn an_outcome_says_why_and_gives_its_remedy_as_data() {
    let outcome = |body: &str| {
        let source = format!("var N: Byte; begin\n{body} end.");
        run(Disk::empty(), source.into(), Duration::from_millis(1)).unwrap().1
    };
    assert_eq!(outcome("Write(1 div N)").error.unwrap().place.unwrap().line, 2);
    assert_eq!(outcome("ReadLn").result, Ok(()));
    assert_eq!(outcome("ReadLn(N)").result, Err(Stop::Halt(2)));

    let endless = outcome("repeat until N = 1");
    assert_eq!(endless.result, Err(Stop::TimeUp));
    assert_eq!(endless.notes[0].remedies, [Remedy::MoreTime]);
}

#[test]
fn the_recorded_text_programs_match_in_characters_and_attributes() {
    let screens = [recorded_files("programs", "attr"), recorded_files("pc", "attr")].concat();
    assert_eq!(screens.len(), 11 + 2);

    for screen in screens {
        let path = screen.with_extension("pas");
        let text = std::fs::read(&path).unwrap();
        let (mut pc, _) = run(disk_for(&path), text, Duration::from_secs(60)).unwrap();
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

const LIMIT: Duration = Duration::from_millis(20);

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
        let lines = text.iter().filter(|&&byte| byte == b'\n').count() + 1;
        match run(disk_for(&path), text, LIMIT) {
            Ok((machine, Outcome { result: Err(Stop::TimeUp), .. })) => prop_assert_eq!(machine.elapsed(), LIMIT),
            Ok((machine, _)) => prop_assert!(machine.elapsed() <= LIMIT, "it ran on after its time"),
            Err(error) if error.path == Path::new("A.PAS") => prop_assert!((1..=lines).contains(&(error.line as usize))),
            Err(error) => prop_assert!(error.line > 0),
        }
    }
}
