//! The compiler against what Turbo Pascal 7 did.

use super::*;

/// Its last bits depend on Borland's method.
const ONLY_CLOSE: &str = "real-functions-bits.pas";

fn run_probe(probe: &Path) -> (Ran, Vec<u8>) {
    let mut folder = program(fs::read(probe).unwrap());
    for file in fs::read_dir(probe.with_file_name("files")).into_iter().flatten().flatten() {
        folder = folder.with(file.file_name().to_str().unwrap(), fs::read(file.path()).unwrap());
    }
    (folder.run_program("", ""), fs::read(folder.path("OUT.TXT")).unwrap_or_default())
}

fn check_probe(probe: &Path) -> Result<(), String> {
    let (ran, written) = run_probe(probe);
    let beside = |extension| fs::read_to_string(probe.with_extension(extension));

    if let Ok(error) = beside("error") {
        let place = format!("A.PAS: {}:", error.split('\t').next().unwrap());
        let is_refused_there = ran.code == 2 && ran.err.contains(&place);
        return if is_refused_there { Ok(()) } else { Err(format!("{error}, but {ran:?}")) };
    }

    let recorded = fs::read(probe.with_extension("out")).unwrap();
    if written != recorded {
        let [ours, theirs] = [&written, &recorded].map(|bytes| String::from_utf8_lossy(bytes));
        let first = ours.lines().zip(theirs.lines()).find(|(ours, theirs)| ours != theirs);
        return Err(format!("ours and the recorded line: {first:?}; {ran:?}"));
    }

    let code = beside("code").map_or(0, |code| code.trim().parse().unwrap());
    if ran.code == code { Ok(()) } else { Err(format!("the code was {code}, but {ran:?}")) }
}

#[test]
fn the_probes_of_the_language_and_the_library_match_byte_for_byte() {
    let probes = [references("language", "pas"), references("runtime", "pas")].concat();
    assert_eq!(probes.len(), 110);

    let failures: Vec<String> = probes
        .iter()
        .filter(|probe| !probe.ends_with(ONLY_CLOSE))
        .filter_map(|probe| Some(format!("{}: {}", probe.display(), check_probe(probe).err()?)))
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_probes_of_the_pc_match() {
    check_probes("pc", 38);
}

#[test]
fn the_probes_that_a_release_missed_match() {
    check_probes("misses", 66);
}

#[test]
fn the_probes_of_integer_types_match() {
    check_probes("integers", 11);
}

fn check_probes(folder: &str, count: usize) {
    let probes = references(folder, "pas");
    assert_eq!(probes.len(), count);

    let check = |probe: &PathBuf| {
        if probe.with_extension("png").exists() {
            return scenes::check_against(probe, "run", fs::read(probe).unwrap());
        }
        Some(format!("{}: {}", probe.display(), check_probe(probe).err()?))
    };
    // The unit tests have those that end on a text screen, with its attributes.
    let probes = probes.iter().filter(|probe| !probe.with_extension("screen").exists());
    let failures: Vec<String> = probes.filter_map(check).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// A Real's six bytes in hex: the exponent, then the sign and the fraction from the low byte up.
fn real(hex: &str) -> f64 {
    let bits = u64::from_str_radix(hex, 16).unwrap().swap_bytes() >> 16;
    let (exponent, fraction) = ((bits & 0xFF) as i32, bits >> 8);
    let sign = if fraction >> 39 == 1 { -1.0 } else { 1.0 };
    if exponent == 0 { 0.0 } else { sign * (fraction | 1 << 39) as f64 * 2f64.powi(exponent - 168) }
}

#[test]
fn the_real_functions_agree_to_ten_digits() {
    let probe = reference("runtime").join(ONLY_CLOSE);
    let written = String::from_utf8(run_probe(&probe).1).unwrap();
    let recorded = fs::read_to_string(probe.with_extension("out")).unwrap();
    assert_eq!(written.lines().count(), recorded.lines().count());

    for (ours, theirs) in written.lines().zip(recorded.lines()) {
        let [our_value, their_value] =
            [ours, theirs].map(|line| real(line.rsplit_once(" = ").unwrap().1));
        let error = (our_value - their_value).abs() / their_value.abs().max(1.0);
        assert!(error < 1e-10, "{ours}, recorded {theirs}");
    }
}

#[test]
fn the_recorded_pictures_match_in_indices_and_colours() {
    let pictures = references("programs", "png");
    assert_eq!(pictures.len(), 14);

    let check = |path: &PathBuf| {
        scenes::check_against(path, "run", fs::read(path.with_extension("pas")).unwrap())
    };
    let failures: Vec<String> = pictures.iter().filter_map(check).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
